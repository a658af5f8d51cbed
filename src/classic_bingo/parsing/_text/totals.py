"""A last line of totals, which is the one line among the cells that may be passed over."""

import re
from itertools import zip_longest

from .._card.cells import NUMBER, has_a_number
from .._card.drafts import Draft
from .lines import ROW_OR_COLUMN, Line

_SAYS_TOTAL = re.compile(
    r"""
      ^ \D* \b (?:sub)? totals? \b                              # Total sales,6
    | [,;|\t] [ "]* (?:grand\ |sub)? totals? [ :"]* (?:[,;|\t]|$)  # 6,Total
    """,
    re.VERBOSE | re.IGNORECASE,
)
_THOUSANDS = re.compile(r",(?=\d{3}\b)")


def says_total(line: str) -> bool:
    return _SAYS_TOTAL.search(line) is not None


def cannot_be_a_card(line: Line, cells: list[str] | None, above: list[Draft]) -> bool:
    """Whether its cells are blank or are sums. `cells` are its fields under a table's cells."""
    sums = _sums(above)
    numbers = [_value(spelling) for spelling in line.spellings]
    if sums and list(filter(None, numbers)) == list(filter(None, sums)):
        return True
    if cells is None:
        return False
    if not any(map(has_a_number, cells)):
        return not ROW_OR_COLUMN.search(line.letters)  # A card may be there, in the wrong fields.
    under_each = zip_longest(cells, sums[: len(cells)])
    return all(_value(cell) == total for cell, total in under_each if has_a_number(cell))


def _sums(drafts: list[Draft]) -> list[int]:
    """The sum of each column. One line has none, since its sums would be a sound card."""
    lines = [line for draft in drafts for line in draft.lines]
    if len(lines) < 2:
        return []
    columns = zip_longest(*lines)
    return [sum(cell for cell in column if isinstance(cell, int)) for column in columns]


def _value(text: str) -> float:
    """The number in it, which may have commas between its thousands; or -1, which is no sum."""
    bare = _THOUSANDS.sub("", text.strip())
    return float(bare.replace(",", ".")) if NUMBER.fullmatch(bare) else -1
