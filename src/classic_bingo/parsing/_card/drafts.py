"""What every kind of text comes to: a card's cells as written, and what stands beside them."""

from collections.abc import Mapping
from enum import Enum, auto
from itertools import chain, pairwise
from typing import NamedTuple

import attrs

from .cells import Cell, letters

MAX_FIELDS = 200

_STEPS_ALONG_A_ROW = frozenset(pairwise("BINGOB"))
_SHARE_THAT_FIT = 0.6  # A card has 0.8 or more, and a list of calls about 0.2.
_FROM_A_SCRAP_TO_TWO_CARDS = range(8, 61)  # A list of all 75 balls is neither.


@attrs.frozen
class Doubt:
    """In place of a card's number, why it is not known."""

    reason: str


class Source(Enum):
    """Where a field's name comes from."""

    HEADING = auto()  # A table's heading, or a key in JSON.
    OTHER_OBJECT = auto()  # A key in JSON that wraps the card's own object, or is nested in it.
    NO_HEADING = auto()  # The reader or another program made it up: `column 1`, or R's `V1`.
    ROW_LABEL = auto()  # What R and pandas put before each record.
    TITLE = auto()  # The word before a number in a title, a footer or a label.


class Field(NamedTuple):
    """Something that stands beside a card, and may be its number."""

    text: str
    source: Source
    doubt: Doubt | None = None  # If it may belong to another card.


@attrs.define
class Draft:
    """What the text has where one card should be."""

    lines: list[list[Cell]]  # Five rows or columns, or a list in any other number of lines.
    fields: dict[str, Field] = attrs.Factory(dict)  # By name.
    aliases: Mapping[str, str] = attrs.Factory(dict)  # Their names by place: `column 2`.
    line_letters: tuple[str, ...] = ()  # Of the lines that have a label such as `B:`.
    line_numbers: tuple[int, ...] = ()  # Of those that have one such as `Row 1:`.
    copies: tuple["Draft", ...] = ()  # The same card, given again.
    fault: str = ""  # What is wrong with it, if its cells cannot show that.
    is_one: bool = True  # False for a scrap or a tangle, after which no position is sure.

    @property
    def cells(self) -> list[Cell]:
        return list(chain.from_iterable(self.lines))

    @property
    def is_cardlike(self) -> bool:
        """Whether its balls mostly follow one another as a card's do, unlike a list of calls."""
        columns = letters(self.cells).replace(".", "")
        if len(columns) not in _FROM_A_SCRAP_TO_TWO_CARDS or len(set(columns)) <= 2:
            return False
        along_a_row = sum(step in _STEPS_ALONG_A_ROW for step in pairwise(columns))
        down_a_column = sum(this == following for this, following in pairwise(columns))
        return max(along_a_row, down_a_column) >= _SHARE_THAT_FIT * len(columns)
