"""JSON that spells cards out: lists of cells, rows or records, and keys that name the cells."""

from typing import Any

from classic_bingo._core.ball import LETTERS

from ._cells import Cell, balls, read_cell
from ._drafts import Draft
from ._gaps import read_lines
from ._headings import named_places, place_of
from ._lines import MOST_OF_A_CARD, TWO_ROWS, Line
from ._rows import Row, stacked
from ._tables import table_of


def spelled_by_items(items: list[Any]) -> list[Draft]:
    """The drafts in a list of cells, of records or of rows. A list of anything else has none."""
    if is_flat(items):
        draft = Draft([_cells(items)])
        if draft.is_cardlike:
            return [draft]
    if items and all(is_flat(item) and len(item) >= MOST_OF_A_CARD for item in items):
        return _in_records([list(map(text_of, item)) for item in items])
    return _in_rows(items)


def spelled_by_keys(members: dict[str, Any]) -> tuple[Draft | None, dict[str, Any]]:
    """The card or row that an object's keys spell out, if any, and its other members."""
    names = list(members)
    named = [names[place] for place in named_places(names)]
    keys = named or _counted_keys(names)
    lines = {key: line for key in keys if 1 < len(line := _cells(members[key])) < TWO_ROWS}
    if lines:  # Each key holds a row or a column.
        keys = list(lines)
        letters = tuple(LETTERS[place.column] for place in map(place_of, keys) if place)
        draft = Draft(list(lines.values()), line_letters=letters)
        is_found = draft.is_cardlike
    else:  # Each key holds a cell.
        draft = Draft([_cells([members[key] for key in keys])])
        is_found = draft.is_cardlike or bool(named and balls(draft.cells))
    if not is_found:
        return None, members
    used = set(keys)
    return draft, {key: value for key, value in members.items() if key not in used}


def as_list(value: Any) -> Any:
    """An object keyed by place, as a data frame writes one, is a list."""
    if isinstance(value, dict) and all(map(str.isdecimal, value)):
        return [value[key] for key in sorted(value, key=float)]
    return value


def is_flat(value: Any) -> bool:
    """Whether it is a list of single values."""
    return isinstance(value, list) and not any(isinstance(x, list | dict | Draft) for x in value)


def text_of(value: Any) -> str:
    return "" if value is None else str(value)


def _in_records(records: list[list[str]]) -> list[Draft]:
    names = records.pop(0) if named_places(records[0]) else []
    table = table_of(names, records)
    return table.drafts(iter(records)) if table and records else []


def _in_rows(items: list[Any]) -> list[Draft]:
    every_line = list(map(_cells, items))
    lines = [line for line in every_line if balls(line)]  # This leaves out a header.
    if any(len(line) >= TWO_ROWS for line in lines) or not Draft(lines[:5]).is_cardlike:
        return []
    if len(items) < 2 * 5:
        return [Draft(lines)]
    return stacked([Row(line, {}) for line in every_line], {})


def _counted_keys(names: list[str]) -> list[str]:
    """Those such as `row1` or `n25`, and any of the five letters, in order."""
    counted = [name for name in names if name[-1:].isdecimal() or place_of(name)]
    return sorted(counted, key=lambda name: (len(name), name))


def _cells(value: Any) -> list[Cell]:
    """The cells of a flat list, of an object keyed by place, or of a line of text."""
    if isinstance(value, str):
        line = Line(" ".join(value.splitlines()))
        return read_lines([line])[0] if len(line.numbers) > 2 else []
    items = as_list(value)
    return [read_cell(text_of(item)) for item in items] if is_flat(items) else []
