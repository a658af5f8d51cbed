"""What can happen in a game."""

from __future__ import annotations

from typing import TypeAlias

import attrs

from .ball import Ball, to_ball
from .names import to_name
from .patterns import Pattern, awardable


@attrs.frozen
class Call:
    """In the log: the caller drew a ball.

    >>> print(Call("Ann", 12))
    Ann calls B-12.
    """

    player: str = attrs.field(converter=to_name)
    ball: Ball = attrs.field(converter=to_ball)

    def __str__(self) -> str:
        return f"{self.player} calls {self.ball}."


@attrs.frozen
class Daub:
    """In the log: a player marked a called number.

    >>> print(Daub("Bob", "b12"))
    Bob daubs B-12.
    """

    player: str = attrs.field(converter=to_name)
    ball: Ball = attrs.field(converter=to_ball)

    def __str__(self) -> str:
        return f"{self.player} daubs {self.ball}."


@attrs.frozen
class Win:
    """In the log: a player's declare was verified.

    Args:
        player: The winner's name.
        patterns: Every line that was complete.

    >>> import classic_bingo as bingo
    >>> print(bingo.Win("Ann", [bingo.SINGLE_LINES["row-3"]]))
    Ann wins with row-3.
    """

    player: str = attrs.field(converter=to_name)
    patterns: tuple[Pattern, ...] = attrs.field(converter=awardable)

    def __str__(self) -> str:
        return f"{self.player} wins with {' and '.join(p.name for p in self.patterns)}."


Event: TypeAlias = Call | Daub | Win
