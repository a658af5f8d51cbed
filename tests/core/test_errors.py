"""A host can write any refused move in its own words, from the code and the attributes."""

import pickle

import pytest
from support import ROWS, ann_wins, called, night, refused, table, tie

import classic_bingo as bingo
from classic_bingo import Ball

SLEPT = called(night(last_ball=True), *ROWS[0], 75)
REFUSALS = {  # The code, the move, and the player and ball that it names.
    "a stranger": ("unknown_player", lambda: bingo.declare(table(), "Cy"), "Cy", None),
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
        assert error.args == (code, str(error))
        assert all(str(named) in str(error) for named in (player, error.ball) if named)


def test_a_cards_number_survives_pickling():
    error = bingo.InvalidInputError(bingo.ErrorCode.INVALID_CARD, "Bad.", card_number=0)
    assert pickle.loads(pickle.dumps(error)).card_number == 0


def test_a_lobby_can_check_a_name_before_there_is_a_game():
    assert bingo.check_name("Zoë 🎱") == "Zoë 🎱"
    for name in "", " ", "a\nb", "a" * 65, 7:
        with refused("invalid_setup", "A name"):
            bingo.check_name(name)
