"""The part of a game that calls and daubs never change."""

import attrs

from .events import Win
from .player import Player
from .rules import Rules


@attrs.frozen(repr=False)
class Table:
    """A game's states share one of these, so that a call or a daub need not copy it."""

    rules: Rules
    number: int
    caller: str
    dealt: tuple[Player, ...]
    indexes: dict[str, int] = attrs.field(eq=False)  # Into `Game.players`. Only ever read.
    win: Win | None = None
