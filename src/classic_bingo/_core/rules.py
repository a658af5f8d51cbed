"""What a table may choose for itself."""

from __future__ import annotations

import attrs

from .errors import ErrorCode, InvalidInputError
from .inputs import show, whole_number
from .patterns import SINGLE_LINES, PatternRegistry


def _seats(count: int) -> int:
    return whole_number(count, "A limit on players", 1, 1_000, ErrorCode.INVALID_SETUP)


@attrs.frozen(kw_only=True)
class Rules:
    """House rules. The defaults are the classic game.

    Args:
        min_players: The fewest that a game is dealt to. 1 allows solo play.
        max_players: The most at the table at once, up to 1,000.
        patterns: The lines that win, such as ``SINGLE_LINES.without("row-3")``.
        physical_cage: If true, the balls come from a real cage, and each ``call`` names one.

    Raises:
        InvalidInputError: ``invalid_setup``.

    >>> import classic_bingo as bingo
    >>> bingo.new_game(30, rules=bingo.Rules(max_players=40))
    <Game 1: 30 seated, 0 called, in play>
    """

    min_players: int = attrs.field(default=2, converter=_seats)
    max_players: int = attrs.field(default=8, converter=_seats)
    patterns: PatternRegistry = SINGLE_LINES
    physical_cage: bool = False

    def __attrs_post_init__(self) -> None:
        if self.min_players > self.max_players:
            fault = f"min_players ({self.min_players}) is above max_players ({self.max_players})."
        elif not isinstance(self.patterns, PatternRegistry):
            fault = f"patterns must be a PatternRegistry, not {show(self.patterns)}."
        elif not isinstance(self.physical_cage, bool):
            fault = f"physical_cage must be true or false, not {show(self.physical_cage)}."
        else:
            return
        raise InvalidInputError(ErrorCode.INVALID_SETUP, fault)
