"""What every kind of text comes to: a card's cells as written, and what stands beside them."""

from collections import Counter
from collections.abc import Mapping
from enum import Enum, auto
from itertools import chain
from operator import eq
from typing import NamedTuple, TypeVar

import attrs

from classic_bingo._core.inputs import show

from .cells import Cell, letters

MAX_FIELDS = 200

_STEPS_ALONG_A_ROW = ("BI", "IN", "NG", "GO", "OB")
_SHARE_THAT_FIT = 0.6  # A card has 0.8 or more, and a list of calls about 0.2.
_FROM_A_SCRAP_TO_TWO_CARDS = range(8, 61)  # A list of all 75 balls is neither.

T = TypeVar("T")


class Role(Enum):
    """Where a field stands."""

    BESIDE_A_CARD = auto()
    UNDER_A_WORD = auto()  # Only spaces part the headings, so its name may be part of another's.
    ROW_LABEL = auto()  # Where a data frame writes its index.
    AROUND_THE_PACK = auto()  # Above the first card, below the last, or in a list's wrapper.


class Field(NamedTuple):
    """Something that stands beside a card, and may be its number."""

    text: str
    name: str = ""  # Its whole heading, key or title, if the file gives it one.
    role: Role = Role.BESIDE_A_CARD
    doubt: str = ""  # Why it may belong to another card.


@attrs.define
class Draft:
    """What the text has where one card should be."""

    lines: list[list[Cell]]  # Five rows or columns, or a list in any other number of lines.
    fields: dict[str, Field] = attrs.Factory(dict)  # By what `number_from` calls them.
    aliases: Mapping[str, str] | None = None  # The same by place: `column 2`.
    line_letters: tuple[str, ...] = ()  # Of the lines that have a label such as `B:`.
    line_numbers: tuple[int, ...] = ()  # Of those that have one such as `Row 1:`.
    copies: tuple["Draft", ...] = ()  # The same card, given again.
    fault: str = ""  # What is wrong with it, if its cells cannot show that.
    is_one: bool = True  # False for a scrap or a tangle, after which no position is sure.
    list_key: str = ""  # If the cards are under several keys, which give them no order.
    repeats_a_face: bool = False  # It stands alone, beside a list that has its face.

    def add(self, key: str, field: Field) -> None:
        """Keep this field too. If its key is taken, it is `id (2)`."""
        free_key, count = key, 1
        while free_key in self.fields:
            count += 1
            free_key = f"{key} ({count})"
        self.fields[free_key] = field

    @property
    def cells(self) -> list[Cell]:
        cells: list[Cell] = []
        for line in self.lines:
            cells += line
        return cells

    @property
    def is_cardlike(self) -> bool:
        """Whether its balls mostly follow one another as a card's do, unlike a list of calls."""
        columns = letters(self.cells).replace(".", "")
        if len(columns) not in _FROM_A_SCRAP_TO_TWO_CARDS or len(set(columns)) <= 2:
            return False
        along_a_row = sum(map(columns.count, _STEPS_ALONG_A_ROW))
        down_a_column = sum(map(eq, columns, columns[1:]))
        return max(along_a_row, down_a_column) >= _SHARE_THAT_FIT * len(columns)


def in_doubt(one: Field, other: str, cause: str) -> Field:
    which = f"{show(one.text)} or {show(other)}"
    return one._replace(doubt=f"Its number could be {which}: {cause}.")


def pool_rare_keys(series: list[dict[str, T]]) -> None:
    """If most have a key that few others have, as `Ann 101` and `Bob 102` do, make those one."""
    uses = Counter(chain.from_iterable(series))
    rare = {key for key, count in uses.items() if 2 * count < len(series)}
    inner = series[1:-1]  # The two ends may have what is said of the whole pack.
    if rare and 2 * sum(not rare.isdisjoint(each) for each in inner) > len(inner):
        for each in series:
            if keys := [key for key in each if key in rare]:
                each["other"] = each.pop(keys[-1])
