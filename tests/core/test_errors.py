"""A host can write any refused move in its own words, from the code and the attributes."""

import pickle

import pytest
from support import PHYSICAL, ROWS, ann_wins, called, night, refused, table, tie

import classic_bingo as bingo
from classic_bingo import Ball

SLEPT = called(night(last_ball=True), *ROWS[0], 75)
REFUSALS = {  # The code, the move, and the player and ball that it names.
    "a stranger": ("unknown_player", lambda: bingo.declare(table(), "Cy"), "Cy", None),
    "no card": ("unknown_player", lambda: bingo.declare(night(), "Desk"), "Desk", None),
    "no name": ("unknown_player", lambda: bingo.declare(table(), 7), None, None),
    "won": ("game_over", lambda: bingo.declare(ann_wins(), "Bob"), "Ann", None),
    "given up": ("game_over", lambda: bingo.close(bingo.close(table())), None, None),
    "claims": ("claims_open", lambda: bingo.join(bingo.declare(tie(), "Bob"), "Cy"), "Ann", None),
    "not calling": ("not_caller", lambda: bingo.call(table(), "Bob"), "Ann", None),
    "called twice": ("already_called", lambda: called(night(), 6, 6), None, 6),
    "corrected to": ("already_called", lambda: bingo.correct_call(SLEPT, 75, 6), None, 6),
    "off the card": ("not_on_card", lambda: bingo.daub(table(), "Bob", 6), "Bob", 6),
    "uncalled": ("not_called", lambda: bingo.daub(table(), "Ann", 6), None, 6),
    "corrected from": ("not_called", lambda: bingo.correct_call(SLEPT, 1), None, 1),
    "a second win": ("already_won", lambda: bingo.declare(tie(), "Ann"), "Ann", None),
    "slept": ("missed_last_ball", lambda: bingo.declare(SLEPT, "Ann"), "Ann", 75),
    "no line": ("no_bingo", lambda: bingo.declare(table(), "Bob"), "Bob", None),
    "seated": ("already_joined", lambda: bingo.join(table(), "Bob"), "Bob", None),
    "left": ("already_joined", lambda: bingo.join(bingo.leave(table(), "Bob"), "Bob"), "Bob", None),
    "alone": ("last_player", lambda: bingo.leave(bingo.leave(table(), "Ann"), "Bob"), "Bob", None),
    "full": ("table_full", lambda: bingo.join(night(max_players=2), "Cy"), None, None),
}


@pytest.mark.parametrize(("code", "move", "player", "ball"), REFUSALS.values(), ids=REFUSALS)
def test_a_refusal_names_its_player_and_ball_even_after_pickling(code, move, player, ball):
    with pytest.raises(bingo.IllegalMoveError) as caught:
        move()
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert (error.code, error.player, error.card_number) == (code, player, None)
        assert repr(error.ball) == repr(ball and Ball(ball))
        assert not set(str(error)) & set("_=()")  # A player sees it, so it holds no Python.
        assert error.args == (code, str(error))
        assert all(str(named) in str(error) for named in (player, error.ball) if named)


NO_CARD = bingo.Rules(caller_plays=False)
SET_UPS = {  # What a host tries, and the option that its refusal names.
    "sixty names": (lambda: bingo.new_game(map(str, range(60))), "max_players"),
    "a count of sixty": (lambda: bingo.new_game(60), "max_players"),
    "one name": (lambda: bingo.new_game(["Ann"]), "min_players"),
    "a count of one": (lambda: bingo.new_game(1), "min_players"),
    "a next game for one": (lambda: bingo.next_game(ann_wins(), players=1), "min_players"),
    "an empty table": (lambda: bingo.Rules(min_players=0), "caller_plays=False"),
    "a limit that is text": (lambda: bingo.Rules(max_players="60"), "max_players"),
    "a limit below none": (lambda: bingo.Rules(min_players=-1), "min_players"),
    "a caller with no seat": (lambda: table(caller="Desk"), "caller_plays=False"),
    "a caller with a seat": (lambda: table(caller="Ann", rules=NO_CARD), "caller_plays"),
    "no caller": (lambda: table(rules=NO_CARD), "caller_plays"),
    "an order for a real cage": (lambda: table(order=[1], rules=PHYSICAL), "physical_cage"),
}


@pytest.mark.parametrize(("set_up", "option"), SET_UPS.values(), ids=SET_UPS)
def test_a_set_up_that_an_option_would_allow_is_told_that_option(set_up, option):
    with refused("invalid_setup", option):
        set_up()


def test_a_host_who_corrects_a_shuffled_cage_is_told_of_the_option():
    with refused("ball_not_allowed", "physical_cage=True"):
        bingo.correct_call(bingo.call(table(), "Ann"), 53)


def test_a_caller_with_no_card_is_told_so():
    for move in bingo.declare, bingo.leave, lambda game, name: bingo.daub(game, name, 6):
        with refused("unknown_player", "Desk calls this game, and holds no card."):
            move(night(), "Desk")
    with refused("unknown_player", "Nobody called 'Ann'"):
        bingo.declare(bingo.leave(table(), "Ann"), "Ann")


def test_a_cards_number_survives_pickling():
    error = bingo.InvalidInputError(bingo.ErrorCode.INVALID_CARD, "Bad.", card_number=0)
    assert pickle.loads(pickle.dumps(error)).card_number == 0


def test_a_lobby_can_check_a_name_before_there_is_a_game():
    assert bingo.check_name("Zoë 🎱") == "Zoë 🎱"
    for name in "", " ", "a\nb", "a" * 65, 7:
        with refused("invalid_setup", "A name"):
            bingo.check_name(name)
