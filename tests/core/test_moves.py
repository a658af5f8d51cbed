import naive
import pytest
from support import (
    BOB_ROWS,
    PHYSICAL,
    ROWS,
    after_calls,
    ann_daubs,
    ann_wins,
    names,
    refused,
    table,
)

import classic_bingo as bingo


def test_a_call_draws_one_ball_logs_it_and_daubs_nothing():
    game = bingo.call(table(), "Ann")
    assert game.pool.called == (53,)
    assert game.log == (bingo.Call("Ann", 53),)
    assert game.player("Ann").daubed == frozenset()


def test_only_the_caller_calls_and_cannot_pick_the_ball():
    with refused("not_caller", "Ann"):
        bingo.call(table(), "Bob", 12)
    with refused("ball_not_allowed"):
        bingo.call(after_calls(12), "Ann", 12)


def test_a_physical_cage_needs_each_ball_named_once():
    game = bingo.call(table(rules=PHYSICAL), "Ann", "b12")
    assert (game.pool.called, game.log[0].ball) == ((12,), 12)
    assert bingo.can_call(game, "Ann")
    with refused("ball_required"):
        bingo.call(game, "Ann")
    with refused("already_called"):
        bingo.call(game, "Ann", 12)


def test_a_number_can_be_daubed_however_long_ago_it_was_called():
    game = bingo.daub(after_calls(28, 1, 2, 3), "Ann", "I-28")
    ann = game.player("Ann")
    assert [(type(number), number) for number in ann.daubed] == [(int, 28)]
    marked = [(r, c) for r in range(5) for c in range(5) if ann.is_marked(r, c)]
    assert marked == [(0, 1), (2, 2)]


def test_an_uncalled_number_cannot_be_daubed():
    with refused("not_called", "B-6"):
        bingo.daub(after_calls(3), "Ann", 6)


def test_a_number_off_the_card_cannot_be_daubed_called_or_not():
    for ball in 1, 2:
        with refused("not_on_card", f"B-{ball}", "Ann"):
            bingo.daub(after_calls(1), "Ann", ball)


def test_a_double_tap_is_harmless():
    game = ann_daubs(6)
    assert bingo.daub(game, "Ann", 6) is game
    assert bingo.daub(game, "Ann", bingo.FREE) is game


@pytest.mark.parametrize("line", naive.LINES)
def test_each_line_wins_and_no_four_fifths_of_it_does(line):
    numbers = naive.missing(ROWS, [])[line]
    assert names(bingo.declare(ann_daubs(*numbers), "Ann").win.patterns) == [line]
    for left_out in numbers:
        with refused("no_bingo"):
            bingo.declare(ann_daubs(*(n for n in numbers if n != left_out)), "Ann")


def test_a_line_wins_nothing_until_it_is_daubed_and_declared():
    with refused("no_bingo", "Ann"):
        bingo.declare(after_calls(*ROWS[0]), "Ann")
    game = bingo.call(ann_daubs(*ROWS[0]), "Ann")
    assert (game.win, game.is_over) == (None, False)
    assert bingo.declare(game, "Ann").is_over


def test_the_free_centre_does_not_have_to_be_called():
    assert names(bingo.declare(ann_daubs(14, 24, 46, 74), "Ann").win.patterns) == ["row-3"]


def test_the_second_diagonal_is_checked():
    assert names(bingo.declare(ann_daubs(65, 53, 27, 15), "Ann").win.patterns) == ["diagonal-anti"]


def test_a_refused_declare_does_not_make_the_next_one_succeed():
    game = ann_daubs(*ROWS[0][:4])
    for _ in range(3):
        with refused("no_bingo"):
            bingo.declare(game, "Ann")
    assert game == ann_daubs(*ROWS[0][:4])


def test_one_daub_completing_two_lines_reports_both():
    won = bingo.declare(ann_daubs(28, 39, 60, 65, 3, 14, 4, 15, 6), "Ann")
    assert names(won.win.patterns) == ["row-1", "column-B"]
    assert str(won.win) == "Ann wins with row-1 and column-B."


def test_daubs_and_declares_still_work_after_ball_75():
    game = after_calls(*range(1, 76))
    with refused("cage_empty"):
        bingo.call(game, "Ann", 12)
    assert not game.is_over
    assert len(bingo.declare(bingo.daub_all(game, "Bob"), "Bob").win.patterns) == 12


def test_there_is_no_second_winner():
    game = bingo.daub_all(ann_daubs(*ROWS[0], *BOB_ROWS[1]), "Bob")
    assert bingo.can_declare(game, "Ann") and bingo.can_declare(game, "Bob")
    won = bingo.declare(game, "Bob")
    for name in "Ann", "Bob":
        with refused("game_over", "Bob won"):
            bingo.declare(won, name)


def test_after_a_win_nothing_is_called_or_daubed():
    won = ann_wins()
    with refused("game_over"):
        bingo.call(won, "Bob")
    for ball in 6, bingo.FREE:
        with refused("game_over"):
            bingo.daub(won, "Ann", ball)
    assert bingo.daub_all(won, "Bob") is won


@pytest.mark.parametrize("name", ["ann", None, 1, ["Ann"], "\ud800"])
def test_a_stranger_cannot_move(name):
    for move in (
        bingo.call, bingo.declare, bingo.daub_all, bingo.daubable, bingo.completed_lines,
        bingo.to_go, bingo.needs, bingo.Game.player, lambda game, name: bingo.daub(game, name, 6),
    ):  # fmt: skip
        with refused("unknown_player"):
            move(ann_wins(), name)
    assert bingo.can_call(table(), name) is bingo.can_declare(table(), name) is False


def test_a_bad_ball_is_reported_before_an_illegal_move():
    for move in bingo.call, bingo.daub:
        with refused("invalid_ball"):
            move(ann_wins(), "Nobody", 99)
