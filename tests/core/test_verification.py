"""A declare succeeds exactly when the daubs and the call history agree on a line."""

from collections import Counter

import attrs
import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import after_calls, examples, names, refused

import classic_bingo as bingo
from classic_bingo import strategies

CARDS = strategies.cards()
ORDERS = st.permutations(range(1, 76))
CALLS = st.integers(0, 75) | st.integers(30, 60) | st.just(75)


def check_declare(game, rows, daubed, called):
    """Hold `declare` and its hints to the naive model, and return the winning lines."""
    lines = naive.full_lines(rows, set(daubed) & set(called))
    assert names(bingo.completed_lines(game, "Ann")) == lines
    assert bingo.can_declare(game, "Ann") is bool(lines)
    assert names(bingo.called_lines(bingo.Card(rows), called)) == naive.full_lines(rows, called)
    if lines:
        assert names(bingo.declare(game, "Ann").win.patterns) == lines
    else:
        with refused("no_bingo"):
            bingo.declare(game, "Ann")
    return lines


@pytest.mark.slow
def test_declare_succeeds_exactly_when_a_line_is_all_daubed_and_all_called():
    reached = Counter()

    @examples(500)
    @given(CARDS, ORDERS, CALLS, st.sets(st.integers(0, 24)))
    def check(card, order, calls, overlooked):
        called = order[:calls]
        game = after_calls(*called, cards={"Ann": card})
        cells = sum(card.rows, ())
        daubed = [n for n in called if n in cells and cells.index(n) not in overlooked]
        for number in daubed:
            game = bingo.daub(game, "Ann", number)
        lines = check_declare(game, card.rows, daubed, called)
        reached.update(
            win=bool(lines),
            near_miss=min(map(len, naive.missing(card.rows, daubed).values())) == 1,
            called_but_not_daubed=not lines and bool(naive.full_lines(card.rows, called)),
            empty_cage=calls == 75,
        )

    check()
    assert min(reached.values()) >= 15, reached


@examples(200)
@given(CARDS, ORDERS, st.integers(0, 74), st.sampled_from(list(naive.LINES)), st.data())
def test_forged_daubs_of_uncalled_numbers_win_nothing(card, order, calls, line, data):
    numbers = naive.missing(card.rows, [])[line]
    uncalled = data.draw(st.sampled_from(numbers))
    called = [number for number in order if number != uncalled][:calls]
    daubed = {*numbers, *data.draw(st.sets(st.sampled_from(sorted(card.numbers))))}

    game = after_calls(*called, cards={"Ann": card})
    marks = sum(1 << i for i, n in enumerate(sum(card.rows, ())) if n in daubed or n == 0)
    forger = attrs.evolve(game.players[0], marks=marks)
    game = attrs.evolve(game, players=(forger, game.players[1]))

    assert (forger.daubed, bingo.to_go(game, "Ann")) == (daubed, 0)
    assert line not in check_declare(game, card.rows, daubed, called)
