"""The rules of American 75-ball bingo, as immutable values and pure functions."""

from ._core.ball import FREE, Ball, BallLike
from ._core.card import Card
from ._core.deal import Seed, deal_card, deal_cards
from ._core.errors import BingoError, ErrorCode, IllegalMoveError, InvalidInputError
from ._core.events import Call, Close, Daub, Event, Join, Leave, Win
from ._core.game import Game
from ._core.hints import can_call, can_declare, completed_lines, daubable, needs, to_go
from ._core.history import correct_call, replay, rewind
from ._core.hosting import close, join, leave
from ._core.moves import call, daub, daub_all, declare
from ._core.names import check_name
from ._core.patterns import SINGLE_LINES, Pattern, PatternRegistry, called_lines
from ._core.player import Player
from ._core.pool import CallPool
from ._core.rules import Rules
from ._core.series import new_game, next_game

__version__: str = "1.7.0"

__all__ = [
    "FREE",
    "SINGLE_LINES",
    "Ball",
    "BallLike",
    "BingoError",
    "Call",
    "CallPool",
    "Card",
    "Close",
    "Daub",
    "ErrorCode",
    "Event",
    "Game",
    "IllegalMoveError",
    "InvalidInputError",
    "Join",
    "Leave",
    "Pattern",
    "PatternRegistry",
    "Player",
    "Rules",
    "Seed",
    "Win",
    "call",
    "called_lines",
    "can_call",
    "can_declare",
    "check_name",
    "close",
    "completed_lines",
    "correct_call",
    "daub",
    "daub_all",
    "daubable",
    "deal_card",
    "deal_cards",
    "declare",
    "join",
    "leave",
    "needs",
    "new_game",
    "next_game",
    "replay",
    "rewind",
    "to_go",
]
