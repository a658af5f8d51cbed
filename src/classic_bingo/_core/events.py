"""What can happen in a game."""

from typing import TypeAlias

import attrs

from .ball import Ball, to_ball
from .names import to_name
from .patterns import Pattern, awardable


@attrs.frozen
class Call:
    """The caller drew a ball."""

    player: str = attrs.field(converter=to_name)
    ball: Ball = attrs.field(converter=to_ball)

    def __str__(self) -> str:
        return f"{self.player} calls {self.ball}."


@attrs.frozen
class Daub:
    """A player marked a called number."""

    player: str = attrs.field(converter=to_name)
    ball: Ball = attrs.field(converter=to_ball)

    def __str__(self) -> str:
        return f"{self.player} daubs {self.ball}."


@attrs.frozen
class Win:
    """A player's declare was verified. `patterns` is every line that was complete."""

    player: str = attrs.field(converter=to_name)
    patterns: tuple[Pattern, ...] = attrs.field(converter=awardable)

    def __str__(self) -> str:
        return f"{self.player} wins with {' and '.join(p.name for p in self.patterns)}."


Event: TypeAlias = Call | Daub | Win
