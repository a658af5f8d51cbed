"""What can happen in a game."""

from typing import TypeAlias

import attrs

from .ball import Ball, to_ball
from .patterns import Pattern, awardable


@attrs.frozen
class Call:
    """The caller drew a ball."""

    player: str
    ball: Ball = attrs.field(converter=to_ball)

    def __str__(self) -> str:
        return f"{self.player} calls {self.ball}."


@attrs.frozen
class Daub:
    """A player marked a called number."""

    player: str
    ball: Ball = attrs.field(converter=to_ball)

    def __str__(self) -> str:
        return f"{self.player} daubs {self.ball}."


@attrs.frozen
class Win:
    """A player's declare was verified. `patterns` is every line that was complete."""

    player: str
    patterns: tuple[Pattern, ...] = attrs.field(converter=awardable)

    def __str__(self) -> str:
        return f"{self.player} wins with {' and '.join(p.name for p in self.patterns)}."


Event: TypeAlias = Call | Daub | Win
