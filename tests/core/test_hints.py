from support import ROWS, after_calls, ann_daubs, ann_wins, names, table

import classic_bingo as bingo


def test_only_the_caller_can_call_and_only_while_there_is_a_ball_and_no_winner():
    assert [bingo.can_call(table(), name) for name in ("Ann", "Bob")] == [True, False]
    assert not bingo.can_call(after_calls(*range(1, 76)), "Ann")
    assert not bingo.can_call(ann_wins(), "Ann")


def test_daubable_lists_what_is_left_to_daub_in_call_order():
    game = bingo.daub(after_calls(65, 1, 6, 28), "Ann", 6)
    assert bingo.daubable(game, "Ann") == (65, 28)


def test_to_go_counts_daubs_and_needs_counts_calls():
    game = after_calls(14, 24, 46, 28, 39, 60, 65)
    assert (bingo.to_go(game, "Ann"), bingo.to_go(bingo.daub_all(game, "Ann"), "Ann")) == (4, 1)
    assert [str(ball) for ball in bingo.needs(game, "Ann")] == ["B-6", "O-74"]


def test_a_line_that_a_house_rule_leaves_out_gives_no_hint():
    rules = bingo.Rules(patterns=bingo.SINGLE_LINES.without("row-1"))
    game = ann_daubs(*ROWS[0], rules=rules)
    assert (bingo.completed_lines(game, "Ann"), bingo.to_go(game, "Ann")) == ((), 3)


def test_the_winning_line_is_still_shown_but_cannot_be_declared_again():
    assert names(bingo.completed_lines(ann_wins(), "Ann")) == ["row-1"]
    assert not bingo.can_declare(ann_wins(), "Ann")
