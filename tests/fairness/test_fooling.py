"""Every honest game passes, and every game in which the host helped a winner fails."""

import attrs
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from rounds import rounds, views, won_by
from support import examples, refused

import classic_bingo as bingo
from classic_bingo import fairness


@examples(20)
@given(rounds(), st.booleans(), st.booleans(), st.data())
def test_an_honest_game_passes_for_every_viewer(round_, has_a_latecomer, has_a_leaver, data):
    game, stayers = round_.deal(), list(round_.players)
    for view in views(game):
        assert round_.check(view) is None
    game = bingo.call(game, game.caller)
    if has_a_latecomer:
        game = bingo.join(game, "Late", seed=data.draw(st.sampled_from([round_.seed, 1])))
    if has_a_leaver:
        game = bingo.leave(game, stayers.pop(data.draw(st.integers(0, len(stayers) - 1))))
    game = won_by(game, *stayers)
    assert game.wins
    for view in views(game) + views(game, since=data.draw(st.integers(0, len(game.log)))):
        assert round_.check(view) is None


def first_calls(game, count):
    for _ in range(count):
        game = bingo.call(game, game.caller)
    return game.pool.called


def a_card(round_, pal):
    return round_.deal(cards={**round_.cards, pal: bingo.deal_card(1, seed="another")})


def a_seat(round_, pal):
    return round_.deal(players=[*round_.players[1:], round_.players[0]])


def a_count_of_cards(round_, pal):
    """One of the further cards wins, as a host who knows the deal can see."""
    game = round_.deal()
    more = round_.deal(cards={**round_.cards, pal: 20})
    assume(won_by(more, pal).win.card_index >= len(game.player(pal).cards))
    return more


def a_ball(round_, pal):
    [first] = first_calls(round_.deal(), 1)
    return round_.deal(order=[min(round_.deal().player(pal).card.numbers - {first})])


def the_games_number(round_, pal):
    return round_.deal(number=round_.number + 1)


def the_winning_lines(round_, pal):
    fewer = round_.rules.patterns.without("row-1")
    return round_.deal(rules=attrs.evolve(round_.rules, patterns=fewer))


def the_last_ball_rule(round_, pal):
    return round_.deal(rules=attrs.evolve(round_.rules, last_ball=not round_.rules.last_ball))


def a_text(round_, pal):
    texts = [*round_.texts[:-1], round_.texts[-1] + "\0"]
    return round_.deal(seed=fairness.joint_seed(round_.secret, texts))


def the_secret(round_, pal):
    return round_.deal(seed=fairness.joint_seed(round_.secret + "!", round_.texts))


CHANGES = [
    *[a_card, a_seat, a_count_of_cards, a_ball, the_games_number, the_winning_lines],
    *[the_last_ball_rule, a_text, the_secret],
]


def assert_fails(round_, seen, *words):
    for view in seen:
        with refused("unfair_deal", *words):
            round_.check(view)


@pytest.mark.parametrize("change", CHANGES, ids=lambda change: change.__name__)
@examples(10)
@given(rounds(), st.data())
def test_a_game_with_one_thing_changed_fails_for_every_viewer(change, round_, data):
    pal = data.draw(st.sampled_from(round_.players))
    game = won_by(change(round_, pal), pal)
    assert_fails(round_, views(game) + views(game, since=len(game.log)))


@examples(10)
@given(rounds())
def test_another_secret_fails_even_if_the_game_was_dealt_from_it(round_):
    other = attrs.evolve(round_, secret=round_.secret + "!")
    for view in views(other.deal()):
        with refused("unfair_deal", "The secret"):
            fairness.check_deal(view, round_.promise, other.secret, round_.texts)


@examples(10)
@given(rounds())
def test_a_latecomer_who_wins_fails_even_with_the_seeds_own_card(round_):
    game = won_by(bingo.join(round_.deal(), "Pal", seed=round_.seed), "Pal")
    assert_fails(round_, views(game), "'Pal' won, but was promised no seat")


@examples(15)
@given(rounds(), st.data())
def test_a_line_that_was_not_called_fails(round_, data):
    pal = round_.players[0]
    game = won_by(round_.deal(), pal)
    card = game.player(pal).cards[game.win.card_index]
    uncalled = [
        line
        for line in bingo.SINGLE_LINES.values()
        if any(card[cell] and card[cell] not in game.pool.called for cell in line.cells)
    ]
    line = data.draw(st.sampled_from(uncalled))
    seen = views(game)
    for view in seen:
        cells = [list(cell) for cell in line.cells]
        forged = {"name": line.name, "kind": line.kind, "cells": cells}
        [view["win"], *view["wins"]][data.draw(st.integers(0, 1))]["lines"] = [forged]
    assert_fails(round_, seen, line.name)
