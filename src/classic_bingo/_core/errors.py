"""Refusals: a stable code for programs, and a message for people."""

from __future__ import annotations

from enum import StrEnum, auto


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
    NO_BINGO = auto()
    GAME_NOT_OVER = auto()
    ALREADY_JOINED = auto()
    TABLE_FULL = auto()
    LAST_PLAYER = auto()


class BingoError(ValueError):
    """A refusal. ``code`` is for programs, and ``str()`` is fit to show a player.

    >>> import classic_bingo as bingo
    >>> try:
    ...     bingo.call(bingo.new_game(["Ann", "Bob"]), "Bob")
    ... except bingo.BingoError as error:
    ...     print(error.code, "-", error)
    not_caller - Only Ann calls this game.
    """

    __module__ = "classic_bingo"

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(code, message)  # Unpickling calls the class with these arguments.
        self.code: ErrorCode = ErrorCode(code)

    def __str__(self) -> str:
        return str(self.args[1])


class InvalidInputError(BingoError):
    """The input is malformed, whatever the state of the game. Its code starts ``invalid_``."""

    __module__ = "classic_bingo"


class IllegalMoveError(BingoError):
    """The input is well formed, but the rules do not allow the move now."""

    __module__ = "classic_bingo"
