"""Line verification matches the call history.

The first two tests prove it as a pair, and each needs the other:

1. In honest play, a declare wins exactly when a line is all daubed and all called. But `daub`
   takes only called numbers, so this would pass even if `declare` never looked at the calls.
2. So the second forges daubs, which no move can do, and shows that `declare` does look.

Both run with one card and with several, and with and without `last_ball`. Expected values come from
`naive`, which shares no code with the library.
"""

from collections import Counter

import attrs
import naive
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from support import after_calls, examples, names, refused

import classic_bingo as bingo
from classic_bingo import strategies
from classic_bingo.packs import Pack

ORDERS = st.permutations(range(1, 76))
CALLS = st.integers(0, 75) | st.integers(30, 60) | st.just(75)
LINES = st.sampled_from(list(naive.LINES))
EITHER_RULE = pytest.mark.parametrize("last_ball", [False, True], ids=["any line", "last_ball"])
EITHER_HAND = pytest.mark.parametrize(
    "hands",
    [st.lists(strategies.cards(), min_size=n, max_size=n, unique=True) for n in (1, 3)],
    ids=["one card", "three cards"],
)


@pytest.mark.slow
@EITHER_RULE
@EITHER_HAND
def test_a_declare_succeeds_exactly_when_a_line_is_all_daubed_and_all_called(hands, last_ball):
    reached = Counter()

    @examples(250)
    @given(hands, ORDERS, CALLS, st.sets(st.integers(1, 75)))
    def check(hand, order, calls, overlooked):
        called = order[:calls]
        game = ann_holds(hand, called, last_ball)
        daubed = naive.numbers(card.rows for card in hand) & set(called) - overlooked
        for number in daubed:
            game = bingo.daub(game, "Ann", number)
        first, *others = lines = check_against_the_model(game, daubed, called)
        reached.update(
            win=any(lines),
            near_miss=bingo.to_go(game, "Ann") == 1,
            called_but_no_win=not any(lines) and bool(naive.full_lines(hand[0].rows, called)),
            empty_cage=calls == 75,
            a_later_card_wins=not others or (any(others) and not first),
        )

    check()
    assert min(reached.values()) >= 2, reached


@EITHER_RULE
@EITHER_HAND
@given(order=ORDERS, calls=st.integers(0, 70), line=LINES, data=st.data())
def test_a_line_of_forged_daubs_never_wins(hands, last_ball, order, calls, line, data):
    hand = data.draw(hands)
    index = data.draw(st.integers(0, len(hand) - 1))
    uncalled, *rest = data.draw(st.permutations(naive.missing(hand[index].rows, [])[line]))
    # The rest of the line comes last, so that the one uncalled number alone stands in its way.
    called = [n for n in order if n not in (uncalled, *rest)][:calls] + rest
    daubed = {uncalled, *rest, *data.draw(st.sets(st.sampled_from(sorted(hand[0].numbers))))}

    game = forge_daubs(ann_holds(hand, called, last_ball), daubed)

    assert bingo.to_go(game, "Ann", card_index=index) == 0  # By her daubs, she has won.
    assert line not in check_against_the_model(game, daubed, called)[index]


def ann_holds(hand, called, last_ball):
    return after_calls(*called, cards={"Ann": hand}, rules=bingo.Rules(last_ball=last_ball))


def forge_daubs(game, numbers):
    """The game with these numbers marked on Ann's cards, called or not."""
    ann, bob = game.players
    cells = [n for card in ann.cards for row in card.rows for n in row]
    marks = sum(1 << i for i, n in enumerate(cells) if n in numbers or n == bingo.FREE)
    return attrs.evolve(game, players=(attrs.evolve(ann, marks=marks), bob))


def check_against_the_model(game, daubed, called):
    """Hold `declare`, its hints, `called_lines` and `Pack.winners` to the naive model.

    It returns the winning lines of each of Ann's cards.
    """
    hand, last_ball = game.player("Ann").cards, game.rules.last_ball

    def winning(card, numbers):
        lines = naive.full_lines(card.rows, numbers)
        return naive.through(called[-1], card.rows, lines) if last_ball and lines else lines

    marked = set(daubed) & set(called)
    lines = [winning(card, marked) for card in hand]
    for index, card in enumerate(hand):
        assert names(bingo.completed_lines(game, "Ann", card_index=index)) == lines[index]
        assert names(bingo.called_lines(card, called, last_ball=last_ball)) == winning(card, called)
    on_paper = tuple(n for n, card in enumerate(hand, 1) if winning(card, called))
    assert Pack(hand).winners(called, last_ball=last_ball) == on_paper

    assert bingo.can_declare(game, "Ann") is any(lines)
    if any(lines):
        win = bingo.declare(game, "Ann").win
        assert win.card_index == list(map(bool, lines)).index(True)
        assert names(win.patterns) == lines[win.card_index]
    else:
        has_slept = any(naive.full_lines(card.rows, marked) for card in hand)
        with refused("missed_last_ball" if has_slept else "no_bingo"):
            bingo.declare(game, "Ann")
    return lines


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
