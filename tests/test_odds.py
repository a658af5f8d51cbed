import itertools
from collections import Counter
from fractions import Fraction
from math import comb, prod

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import CARD, ROWS, Endless, examples, refused

from classic_bingo import SINGLE_LINES, PatternRegistry, strategies
from classic_bingo.odds import chance_by_call, chance_within, expected_calls


def only(*names):
    return PatternRegistry(SINGLE_LINES[name] for name in names)


def test_one_card_has_its_exact_odds():
    assert expected_calls() == 8491934 / 205275
    assert (chance_by_call(3), chance_by_call(4)) == (0, 2 / 607725)
    assert round(chance_by_call(20), 6) == 0.022874
    assert chance_by_call(70) < chance_by_call(71) == 1


@pytest.mark.parametrize(("cards", "mean"), [(8, 26.820406), (100, 16.151902), (1_000, 10.820051)])
def test_many_cards_share_one_draw(cards, mean):
    assert round(expected_calls(cards), 6) == mean


def test_one_line_is_complete_on_the_last_of_its_balls():
    assert expected_calls(patterns=only("row-1")) == 5 * 76 / 6
    assert expected_calls(patterns=only("column-N")) == 4 * 76 / 5


@pytest.mark.parametrize("calls", [5, 12, 30])
def test_several_cards_match_a_sum_in_fractions(calls):
    """With only row 1 to play for, a card needs one given ball of each column."""
    chance = Counter()
    for counts in itertools.combinations_with_replacement(range(16), 5):
        if sum(counts) == calls:
            ways = len(set(itertools.permutations(counts))) * prod(comb(15, k) for k in counts)
            chance[prod(Fraction(k, 15) for k in counts)] += Fraction(ways, comb(75, calls))
    exact = sum(weight * (1 - (1 - one) ** 3) for one, weight in chance.items())
    assert chance_by_call(calls, 3, patterns=only("row-1")) == pytest.approx(exact, rel=1e-12)


@pytest.mark.parametrize("patterns", [SINGLE_LINES, only("column-B", "diagonal-anti")])
def test_chances_stay_within_0_to_1_and_never_fall(patterns):
    curves = [
        [chance_by_call(calls, cards, patterns=patterns) for calls in range(76)]
        for cards in (1, 2, 1_000, 10**9)
    ]
    for curve in curves:
        assert curve == sorted(curve) and (curve[3], curve[75]) == (0, 1)
        assert set(map(type, curve)) == {float}
    assert [curve[20] for curve in curves] == sorted(curve[20] for curve in curves)


@examples(60)
@given(strategies.games(), st.integers(0, 2))
def test_chance_within_matches_brute_force(game, calls):
    card, called, lines = game.players[0].card, set(game.pool.called), game.rules.patterns
    draws = list(itertools.combinations(game.pool.remaining, min(calls, 75 - len(called))))
    gaps = naive.missing(card.rows, called, lines).values()
    wins = sum(any(set(gap) <= set(draw) for gap in gaps) for draw in draws)
    assert chance_within(card, called, calls, patterns=lines) == wins / len(draws)


def test_chance_within_matches_brute_force_to_the_end_of_a_late_game():
    left = [6, 26, 24, 58, 66, 65, 37, 4, 19, 1, 2, 60, 46, 47]
    called = set(range(1, 76)) - set(left)
    assert not naive.full_lines(ROWS, called)
    for calls in 1, 2, 3, 4, 5, 9, 14:
        draws = list(itertools.combinations(left, calls))
        wins = sum(bool(naive.full_lines(ROWS, called.union(draw))) for draw in draws)
        assert chance_within(CARD, called, calls) == wins / len(draws)
    assert chance_within(CARD, called, 75) == 1


def test_before_any_call_every_card_has_the_same_chance():
    assert chance_within(CARD, [], 30) == chance_by_call(30)


def test_bad_arguments_name_their_cause():
    for code, words, ask in [
        ("invalid_argument", "calls", lambda: chance_by_call(76)),
        ("invalid_argument", "calls", lambda: chance_by_call(4.0)),
        ("invalid_argument", "calls", lambda: chance_within(CARD, [], -1)),
        ("invalid_argument", "cards", lambda: chance_by_call(4, 0)),
        ("invalid_argument", "cards", lambda: expected_calls(True)),
        ("invalid_argument", "B-5 is listed twice", lambda: chance_within(CARD, [5, "b5"], 1)),
        ("invalid_argument", "called", lambda: chance_within(CARD, Endless(1), 1)),
        ("invalid_ball", "76", lambda: chance_within(CARD, [76], 1)),
        ("invalid_card", "Card", lambda: chance_within(ROWS, [], 1)),
        ("invalid_pattern", "PatternRegistry", lambda: expected_calls(patterns=[])),
    ]:
        with refused(code, words):
            ask()
