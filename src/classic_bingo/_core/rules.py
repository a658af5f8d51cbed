"""What a table may choose for itself."""

import attrs

from .errors import ErrorCode, InvalidInputError
from .inputs import show, whole_number
from .patterns import SINGLE_LINES, PatternRegistry


def _seats(count: int) -> int:
    return whole_number(count, "A limit on players", 1, 1_000, ErrorCode.INVALID_SETUP)


@attrs.frozen(kw_only=True)
class Rules:
    """House rules. The defaults are the classic game. Raises `invalid_setup`."""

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
