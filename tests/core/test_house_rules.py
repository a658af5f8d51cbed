"""The last ball, further prizes and an empty table."""

import pytest
from support import BOB_ROWS, CARD, ROWS, called, names, night, refused

import classic_bingo as bingo
from classic_bingo.packs import Pack

BOBS_CARD = bingo.Card(BOB_ROWS)
DESK = bingo.Rules(min_players=0, caller_plays=False, physical_cage=True)


def places(game):
    return [[win.player for win in place] for place in game.places]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"min_players": 0}, "only with caller_plays=False"),
        ({"min_players": -1, "caller_plays": False}, "from 0 to 1,000"),
        ({"min_players": 0, "max_players": 0, "caller_plays": False}, "from 1 to 1,000"),
        ({"last_ball": 1}, "last_ball must be true or false"),
        ({"play_on": None}, "play_on must be true or false"),
    ],
    ids=["nobody to call", "fewer than none", "no seat", "last_ball", "play_on"],
)
def test_bad_rules_are_refused(rules, words):
    with refused("invalid_setup", words):
        bingo.Rules(**rules)


def test_a_line_that_was_slept_on_wins_nothing_but_a_new_one_does():
    game = called(night(last_ball=True), *ROWS[0])
    assert bingo.can_declare(game, "Ann")
    game = called(game, 75)
    assert not bingo.can_declare(game, "Ann") and not bingo.completed_lines(game, "Ann")
    assert (bingo.to_go(game, "Ann"), bingo.needs(game, "Ann")) == (0, ())
    with refused("missed_last_ball", "Ann", "O-75"):
        bingo.declare(game, "Ann")
    with refused("no_bingo"):
        bingo.declare(game, "Bob")
    assert names(bingo.declare(called(game, *ROWS[1]), "Ann").win.patterns) == ["row-2"]


def test_a_fresh_line_on_a_second_card_wins_beside_a_stale_one_on_the_first():
    rules = bingo.Rules(min_players=1, physical_cage=True, last_ball=True)
    game = bingo.new_game(["Ann"], rules=rules, cards={"Ann": [CARD, BOBS_CARD]})
    win = bingo.declare(called(game, *ROWS[0], *BOB_ROWS[4]), "Ann").win
    assert (win.card_index, names(win.patterns)) == (1, ["row-5"])


def test_a_winner_has_already_won_rather_than_missed_the_last_ball():
    game = bingo.declare(called(night(last_ball=True, play_on=True), *ROWS[0]), "Ann")
    with refused("already_won"):
        bingo.declare(called(game, 75), "Ann")


def test_a_correction_can_take_the_last_ball_out_of_a_win():
    game = bingo.declare(called(night(last_ball=True), *ROWS[0]), "Ann")
    assert bingo.correct_call(game, 65, 66).wins == ()


def test_a_paper_card_is_checked_against_the_last_ball():
    calls, pack = [*ROWS[0], *ROWS[1]], Pack([CARD])
    assert names(bingo.called_lines(CARD, iter(calls), last_ball=True)) == ["row-2"]
    assert pack.winners(iter(calls), last_ball=True) == (1,)
    for late in [], [*calls, 75]:
        assert bingo.called_lines(CARD, late, last_ball=True) == ()
        assert pack.winners(late, last_ball=True) == ()
    for check in pack.winners, lambda *calls, **rule: bingo.called_lines(CARD, *calls, **rule):
        assert check(set(calls))
        with refused("invalid_argument", "a set has no order"):
            check(set(calls), last_ball=True)
        with refused("invalid_argument", "last_ball"):
            check(calls, last_ball="no")


def test_under_play_on_a_win_stops_nothing_until_the_host_closes():
    game = bingo.declare(called(night(play_on=True, shared_wins=False), *ROWS[0]), "Ann")
    assert repr(game).endswith("in play>")
    game = bingo.declare(called(bingo.join(game, "Cat", seed=7), *BOB_ROWS[4]), "Bob")
    with refused("game_not_over", "close the game"):
        bingo.next_game(game)
    assert (game.is_over, places(bingo.close(game))) == (False, [["Ann"], ["Bob"]])


@pytest.mark.parametrize(
    ("shared_wins", "between", "expected"),
    [
        (True, [], [["Ann", "Bob"]]),
        (True, [75], [["Ann"], ["Bob"]]),
        (False, [], [["Ann"], ["Bob"]]),
    ],
    ids=["a tie", "a call between", "no ties"],
)
def test_wins_share_a_place_only_if_shared_and_on_one_ball(shared_wins, between, expected):
    game = called(night(play_on=True, shared_wins=shared_wins), *ROWS[0][:4], *BOB_ROWS[0])
    assert game.places == ()
    assert places(bingo.declare(called(bingo.declare(game, "Ann"), *between), "Bob")) == expected


@pytest.mark.parametrize("nobody", [[], 0])
def test_a_table_may_start_empty_fill_and_empty_again(nobody):
    desk = bingo.call(bingo.new_game(nobody, caller="Desk", rules=DESK), "Desk", 21)
    assert bingo.correct_call(desk, 21, 12).pool.called == (12,)
    empty = bingo.leave(bingo.join(desk, "Ann"), "Ann")
    assert (empty.players, bingo.join(empty, "Bob").player("Bob").seat) == ((), 2)
    following = bingo.next_game(bingo.close(empty))
    assert (following.players, following.caller, following.number) == ((), "Desk", 2)
