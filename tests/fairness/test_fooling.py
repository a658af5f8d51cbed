"""Every honest round passes, and one honest player finds out any other."""

import copy
import itertools

import attrs
import naive
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from rounds import ANY_JSON, SECRET, Round, as_sent, ended, holders, rounds, views, won_by
from support import examples, refused

import classic_bingo as bingo
from classic_bingo import fairness, wire


def played_honestly(round_, random):
    """People come and go, miss daubs and shout late. No latecomer shouts."""
    game = fairness.deal(round_.promise, round_.secret, round_.texts)
    for turn in itertools.count():
        if not bingo.can_call(game, game.caller) or (game.wins and random.random() < 0.05):
            return ended(game)
        game = bingo.call(game, game.caller)
        if random.random() < 0.03 and len(game.players) < game.rules.max_players:
            game = bingo.join(game, f"Late {turn}", seed=turn, cards=random.randint(1, 2))
        for name in [player.name for player in game.players]:
            for ball in bingo.daubable(game, name):
                game = bingo.daub(game, name, ball) if random.random() < 0.6 else game
            has_won = name in [win.player for win in game.wins]
            if name in round_.players and bingo.can_declare(game, name) and random.random() < 0.8:
                game = bingo.declare(game, name)
            elif random.random() < 0.005 and game.players[1:] and not (has_won or game.is_over):
                game = bingo.leave(game, name)


RANDOMS = st.randoms(use_true_random=True)


@examples(40)
@given(rounds(), RANDOMS)
def test_an_honest_game_passes_for_every_viewer(round_, random):
    for name, text in round_.texts.items():
        assert fairness.check_promise(round_.promise, name, text) is None
    game = played_honestly(round_, random)
    for view in views(game):
        assert round_.check(as_sent(view)) is None
    for text in round_.texts.values():  # A leaver has only a spectator's view.
        view = wire.view(game)
        fairness.check_deal(view, round_.promise, round_.secret, round_.texts, mine=text)


def leaves(value, path):
    """The path of each value at any depth, and of each list."""
    if not isinstance(value, dict):
        yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            if key != "to_go":  # It is a hint.
                yield from leaves(value[key], (*path, key))


def others(value, names):
    match value:
        case int():
            return [value + 1, value - 1]
        case str():
            return [name for name in (*names, "Zed", "row-1") if name != value]
    changed = [value[1:], value[:-1], value + value[:1], value[::-1]]
    return [each for each in changed if each != value]


@examples(15)
@given(rounds(), RANDOMS)
def test_any_single_change_to_the_balls_the_players_or_the_wins_fails(round_, random):
    view = as_sent(random.choice(views(won_by(round_.deal(), *round_.players))))
    by_part = [list(leaves(view[key], (key,))) for key in ("called", "players", "wins", "win")]
    for *steps, last in [path for paths in by_part for path in random.choices(paths, k=8)]:
        forged = holder = copy.deepcopy(view)
        for step in steps:
            holder = holder[step]
        was = holder[last]
        holder[last] = now = random.choice(others(was, round_.players))
        if last == "lines" and 0 < len(now) < len(was):
            continue  # That may be the view of an honest game, with a missed daub.
        with pytest.raises(bingo.InvalidInputError):
            round_.check(forged)


class Plot:
    """The host and every player but the first. They know her text only once she has the promise."""

    def __init__(self, round_, random, junk):
        self.round, self.random, self.junk = round_, random, junk
        self.honest, *self.pals = round_.players
        self.hers = round_.texts[self.honest]

    def cheats(self):
        return self.random.random() < 0.12

    def promise(self):
        """Her seal may be copied, moved or replaced, any seal spoilt, or any JSON sent instead."""
        self.texts, pal = self.round.texts, self.random.choice(self.pals)
        if self.cheats():
            self.texts[pal] = self.hers
        if self.cheats():
            self.texts[self.honest] = "A text that the host has chosen..."
            if self.random.random() < 0.5:
                self.texts[pal] = self.hers
        seals = [fairness.seal(text) for text in self.texts.values()]
        if self.cheats():
            seat = self.random.randrange(len(seals))
            seals[seat] = self.random.choice([seals[0].upper(), f"{seals[0]}\n", seals[0][1:], ""])
        return self.junk if self.cheats() else {**self.round.promise, "seals": seals}

    def reveal(self):
        """With every text in hand, they may pick another secret, text, order or count."""
        secret, texts = self.round.secret + "!" * self.cheats(), list(self.texts.items())
        if self.cheats():
            texts[-1] = (texts[-1][0], "A last text, chosen with all the others known")
        if self.cheats():
            self.random.shuffle(texts)
        if self.cheats():
            texts.pop()
        if self.cheats():
            texts.append(("Zed", "One more text, chosen with the others known"))
        return secret, dict(texts)

    def play(self, secret, texts):
        pal = self.pals[0]
        rigs = [rig(self.round, pal) for rig in RIGS if self.cheats() and self.cheats()]
        changes = {key: value for rig in rigs for key, value in rig.items()}
        game = self.round.deal(seed=fairness.joint_seed(secret, list(texts.values())), **changes)
        if self.cheats():
            game = bingo.join(game, "Late", seed=1)
            pal = self.random.choice([pal, "Late"])
        return won_by(game, pal)

    def show(self, game):
        """Somebody else's view, a part of the log, or the game before its end."""
        anybody = [None, *(player.name for player in game.players)]
        with_her_text = [name for name, text in self.texts.items() if text == self.hers]
        is_shown_another = self.cheats() or "Late" in anybody
        viewer = self.random.choice(anybody if is_shown_another else with_her_text or anybody)
        if self.cheats():
            game = bingo.rewind(game, keep=len(game.log) - 1)
        return as_sent(wire.view(game, viewer, since=len(game.log) * self.cheats()))


def is_what_the_promise_fixed(view, round_, texts):
    """By the manual's method for a seed, and the naive model's lines."""
    parts = [round_.secret, *texts.values()]
    due = round_.deal(seed="".join(f"{len(part.encode())}:{part}," for part in parts))
    hands = {p.name: [list(map(list, card.rows)) for card in p.cards] for p in due.players}
    called = list(first_calls(due, len(view["called"])))
    you, honest = view["you"], round_.players[0]
    return (
        texts[honest] == round_.texts[honest]  # So nobody could foresee the deal.
        and (view["game"], view["rules"]) == (due.number, wire.view(due)["rules"])
        and view["called"] == called
        and (you is None or [held["card"] for held in you["cards"]] == hands[honest])
        and len(view["wins"]) == 1
        and view["win"]["card"] in hands.get(view["win"]["player"], [])
        and view["win"]["lines"][0]["name"] in naive.full_lines(view["win"]["card"], called)
    )


def test_one_honest_players_check_passes_only_the_game_that_the_promise_fixed():
    outcomes = set()

    @examples(250)
    @given(rounds(), RANDOMS, ANY_JSON)
    def whole_round(round_, random, junk):
        plot = Plot(round_, random, junk)
        kept = plot.promise()
        is_sound = kept == round_.promise
        try:
            fairness.check_promise(kept, plot.honest, plot.hers)
        except bingo.InvalidInputError:
            assert not is_sound
            outcomes.add("no text sent")
            return
        secret, texts = plot.reveal()
        view = plot.show(plot.play(secret, texts))
        try:
            fairness.check_deal(view, kept, secret, texts, mine=plot.hers)
        except bingo.BingoError as refusal:
            outcomes.add(refusal.code)
        else:
            outcomes.add("passed")
            assert is_what_the_promise_fixed(view, round_, plot.texts)
        assert is_sound

    whole_round()
    refusals = {"no text sent", "unfair_deal", "game_not_over", "invalid_argument"}
    assert outcomes == {"passed", *refusals}


def code_of(check, *arguments, **options):
    try:
        check(*arguments, **options)
    except bingo.BingoError as refusal:
        return refusal.code
    return None


@examples(10)
@given(ANY_JSON)
def test_with_any_json_anywhere_in_a_promise_both_checks_refuse_alike_or_it_can_be_dealt(junk):
    round_ = Round()
    view, mine = wire.view(ended(round_.deal()), "Ann"), round_.texts["Ann"]
    sent = [round_.promise]
    for holder, key in list(holders(sent)):
        was, holder[key] = holder[key], junk
        [promise], texts = sent, round_.texts
        if holder is round_.promise["players"] and key == 1 and isinstance(junk, str):
            texts[junk] = texts.pop("Bob")
        if code := code_of(fairness.check_promise, promise, "Ann", mine):
            assert code_of(fairness.check_deal, view, promise, SECRET, texts, mine=mine) == code
        else:
            assert fairness.deal(promise, SECRET, texts).player("Ann").seat == 1
        holder[key] = was


def test_no_order_of_the_texts_but_the_seats_own_passes():
    round_ = Round(players=("Ann", "Bob", "Cy"))
    _, *other_orders = itertools.permutations(round_.texts.items())
    for texts in map(dict, other_orders):
        game = round_.deal(seed=fairness.joint_seed(round_.secret, list(texts.values())))
        view = wire.view(won_by(game, "Bob"), "Ann")
        with refused("unfair_deal"):
            fairness.check_deal(view, round_.promise, round_.secret, texts, mine=texts["Ann"])


def first_calls(game, count):
    for _ in range(count):
        game = bingo.call(game, game.caller)
    return game.pool.called


def a_card(round_, pal):
    return {"cards": {**round_.cards, pal: bingo.deal_card(1, seed="another")}}


def a_seat(round_, pal):
    return {"players": [*round_.players[1:], round_.players[0]]}


def a_count_of_cards(round_, pal):
    """One of the further cards wins, as a host who knows the deal can see."""
    more = {"cards": {**round_.cards, pal: 20}}
    assume(won_by(round_.deal(**more), pal).win.card_index >= len(round_.deal().player(pal).cards))
    return more


def a_ball(round_, pal):
    [first] = first_calls(round_.deal(), 1)
    return {"order": [min(round_.deal().player(pal).card.numbers - {first})]}


def the_games_number(round_, pal):
    return {"number": round_.number + 1}


def the_winning_lines(round_, pal):
    return {"rules": attrs.evolve(round_.rules, patterns=round_.rules.patterns.without("row-1"))}


def the_last_ball_rule(round_, pal):
    return {"rules": attrs.evolve(round_.rules, last_ball=not round_.rules.last_ball)}


RIGS = [
    *[a_card, a_seat, a_count_of_cards, a_ball, the_games_number, the_winning_lines],
    the_last_ball_rule,
]


def assert_fails(round_, seen, *words):
    for view in seen:
        with refused("unfair_deal", *words):
            round_.check(view)


@pytest.mark.parametrize("rig", RIGS, ids=lambda rig: rig.__name__)
@examples(8)
@given(rounds(), st.data())
def test_a_game_with_one_thing_changed_fails_for_every_viewer(rig, round_, data):
    pal = data.draw(st.sampled_from(round_.players))
    assert_fails(round_, views(won_by(round_.deal(**rig(round_, pal)), pal)))


def test_places_cannot_be_swapped_or_taken_twice():
    round_ = Round(rules=bingo.Rules(play_on=True))
    view = wire.view(won_by(round_.deal(), "Ann", "Bob"))
    first, second = view["wins"]
    swapped = [{**second, "place": 1}, {**first, "place": 2}]
    for wins in swapped, [first, {**first, "place": 2}]:
        assert_fails(round_, [{**view, "wins": wins, "win": wins[0]}])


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
        view["win"]["lines"] = view["wins"][0]["lines"] = [forged]
    assert_fails(round_, seen, "has not been called")
