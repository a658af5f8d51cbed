"""What can happen in a game.

attrs gives each `__init__` its converters' annotations, and `typing.get_type_hints` looks their
names up here. That is why `Iterable` and `BallLike` are imported.
"""

from __future__ import annotations

from collections.abc import Iterable  # noqa: F401
from typing import TypeAlias

import attrs

from .ball import Ball, BallLike, to_ball  # noqa: F401
from .card import Card, to_card_index, to_hand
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
        patterns: Every line that was complete; under ``last_ball``, those with the latest call.
        card_index: Which of ``Player.cards`` won: the first with a verified line.

    >>> import classic_bingo as bingo
    >>> print(bingo.Win("Ann", [bingo.SINGLE_LINES["row-3"]]))
    Ann wins with row-3.
    """

    player: str = attrs.field(converter=to_name)
    patterns: tuple[Pattern, ...] = attrs.field(converter=awardable)
    card_index: int = attrs.field(default=0, converter=to_card_index, kw_only=True)

    def __str__(self) -> str:
        return f"{self.player} wins with {' and '.join(p.name for p in self.patterns)}."


@attrs.frozen
class Join:
    """In the log: a newcomer sat down.

    It holds their cards so that a replay needs no seed, but never shows them.

    >>> import classic_bingo as bingo
    >>> print(bingo.Join("Cat", bingo.deal_cards(3)))
    Cat joins.
    """

    player: str = attrs.field(converter=to_name)
    cards: tuple[Card, ...] = attrs.field(converter=to_hand, repr=False)

    def __str__(self) -> str:
        return f"{self.player} joins."


@attrs.frozen
class Leave:
    """In the log: a player left the table.

    >>> print(Leave("Bob"))
    Bob leaves.
    """

    player: str = attrs.field(converter=to_name)

    def __str__(self) -> str:
        return f"{self.player} leaves."


@attrs.frozen
class Close:
    """In the log: the host ended the game. ``player`` is the caller.

    >>> print(Close("Desk"))
    Desk closes the game.
    """

    player: str = attrs.field(converter=to_name)

    def __str__(self) -> str:
        return f"{self.player} closes the game."


Event: TypeAlias = Call | Daub | Win | Join | Leave | Close
