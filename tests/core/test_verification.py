"""A declare succeeds exactly when the daubs and the call history agree on a line."""

from collections import Counter

import attrs
import naive
import pytest
from hypothesis import assume, given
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


HANDS = st.lists(CARDS, min_size=2, max_size=4, unique=True)


def check_every_card(game, hand, daubed, called):
    """Hold each card, and the declare that the first winning one makes, to the naive model."""
    lines = [naive.full_lines(card.rows, set(daubed) & set(called)) for card in hand]
    for index, expected in enumerate(lines):
        assert names(bingo.completed_lines(game, "Ann", card_index=index)) == expected
    assert bingo.can_declare(game, "Ann") is any(lines)
    if any(lines):
        win = bingo.declare(game, "Ann").win
        assert win.card_index == list(map(bool, lines)).index(True)
        assert names(win.patterns) == lines[win.card_index]
    else:
        with refused("no_bingo"):
            bingo.declare(game, "Ann")
    return lines


def test_with_several_cards_a_declare_succeeds_exactly_when_one_has_a_line():
    reached = Counter()

    @examples(150)
    @given(HANDS, ORDERS, CALLS, st.sets(st.integers(1, 75)))
    def check(hand, order, calls, overlooked):
        game = after_calls(*order[:calls], cards={"Ann": hand})
        daubed = naive.numbers(card.rows for card in hand) & set(order[:calls]) - overlooked
        for number in daubed:
            game = bingo.daub(game, "Ann", number)
        first, *others = check_every_card(game, hand, daubed, order[:calls])
        reached[bool(first), any(others)] += 1

    check()
    assert reached[False, True] and reached[True, True] and reached[False, False], reached


@given(HANDS, ORDERS, st.integers(0, 74), st.sampled_from(list(naive.LINES)), st.data())
def test_forged_daubs_win_nothing_on_any_card(hand, order, calls, line, data):
    index = data.draw(st.integers(0, len(hand) - 1))
    daubed = naive.missing(hand[index].rows, [])[line]
    uncalled = data.draw(st.sampled_from(daubed))
    called = [number for number in order if number != uncalled][:calls]

    game = after_calls(*called, cards={"Ann": hand})
    cells = [n for card in hand for row in card.rows for n in row]
    marks = sum(1 << i for i, n in enumerate(cells) if n in daubed or n == 0)
    game = attrs.evolve(game, players=(attrs.evolve(game.players[0], marks=marks), game.players[1]))

    assert bingo.to_go(game, "Ann", card_index=index) == 0
    assert line not in check_every_card(game, hand, daubed, called)[index]


@examples(60)
@given(strategies.games(hosted=True), st.randoms())
def test_after_any_correction_every_daub_and_win_is_borne_out(game, random):
    assume(game.rules.physical_cage and game.pool.called)
    wrong, right = random.choice(game.pool.called), random.choice([None, *game.pool.remaining[:2]])
    mended = bingo.correct_call(game, wrong, right)
    calls = [right if ball == wrong else ball for ball in game.pool.called]
    assert list(mended.pool.called) == list(filter(None, calls))
    for player in game.players:
        assert mended.player(player.name).daubed == player.daubed - {wrong}
    for win in mended.wins:
        winner = mended.player(win.player)
        lines = naive.full_lines(winner.cards[win.card_index].rows, winner.daubed & set(calls))
        assert set(names(win.patterns)) <= set(lines)
    for win in game.wins:
        card = game.player(win.player).cards[win.card_index]
        untouched = all(card[cell] != wrong for line in win.patterns for cell in line.cells)
        assert (win in mended.wins) is untouched
