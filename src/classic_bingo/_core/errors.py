"""Refusals: a stable code for programs, and a message for people."""

from __future__ import annotations

from enum import StrEnum, auto
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .ball import Ball


class ErrorCode(StrEnum):
    """Why something was refused. Each code equals its own text, and later releases may add more.

    >>> ErrorCode.NOT_CALLED == "not_called"
    True
    """

    INVALID_BALL = auto()
    INVALID_CARD = auto()
    INVALID_PATTERN = auto()
    INVALID_SETUP = auto()
    INVALID_SAVE = auto()
    INVALID_MESSAGE = auto()
    INVALID_ARGUMENT = auto()
    UNFAIR_DEAL = auto()

    # A move that is illegal in several ways gets the first of these that applies.
    UNKNOWN_PLAYER = auto()
    STALE_MESSAGE = auto()
    GAME_OVER = auto()
    CLAIMS_OPEN = auto()
    NOT_CALLER = auto()
    CAGE_EMPTY = auto()
    BALL_REQUIRED = auto()
    BALL_NOT_ALLOWED = auto()
    ALREADY_CALLED = auto()
    NOT_ON_CARD = auto()
    NOT_CALLED = auto()
    ALREADY_WON = auto()
    MISSED_LAST_BALL = auto()
    NO_BINGO = auto()
    GAME_NOT_OVER = auto()
    ALREADY_JOINED = auto()
    TABLE_FULL = auto()
    LAST_PLAYER = auto()


class BingoError(ValueError):
    """A refusal. ``code`` is for programs, and ``str()`` is fit to show a player.

    The other attributes let a host write the message in its own words. Each is ``None`` unless
    the refusal is about such a thing.

    Attributes:
        player: The name that an ``IllegalMoveError`` holds: the mover's, but the caller's for
            ``not_caller``, and the first winner's for ``game_over`` and ``claims_open``. In
            ``fairness``, the player whose text or seal is missing or wrong.
        ball: The ball, for ``not_on_card``, ``not_called`` and ``already_called``, and the latest
            call for ``missed_last_ball``.
        card_number: A bad card's number, in the errors that ``parse_pack`` gives to ``on_error``.

    >>> import classic_bingo as bingo
    >>> try:
    ...     bingo.call(bingo.new_game(["Ann", "Bob"]), "Bob")
    ... except bingo.BingoError as error:
    ...     print(error.code, "-", error)
    not_caller - Only Ann calls this game.
    """

    __module__ = "classic_bingo"

    def __init__(
        self,
        code: ErrorCode,
        message: str,
        *,
        player: str | None = None,
        ball: Ball | None = None,
        card_number: int | None = None,
    ) -> None:
        super().__init__(code, message)  # Unpickling passes these, and then sets the attributes.
        self.code: ErrorCode = ErrorCode(code)
        self.player: str | None = player
        self.ball: Ball | None = ball
        self.card_number: int | None = card_number

    def __str__(self) -> str:
        return str(self.args[1])


class InvalidInputError(BingoError):
    """The input is wrong in any state of the game. Its code is ``unfair_deal`` or ``invalid_*``."""

    __module__ = "classic_bingo"


class IllegalMoveError(BingoError):
    """The input is well formed, but the rules do not allow the move now."""

    __module__ = "classic_bingo"


def refusal(code: ErrorCode, player: str, what: str) -> IllegalMoveError:
    """A refusal whose message begins with the player's name."""
    return IllegalMoveError(code, f"{player} {what}", player=player)
