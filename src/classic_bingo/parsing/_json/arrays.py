"""JSON that spells cards out: lists of cells, rows or records, and keys that name the cells."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from classic_bingo._core.ball import LETTERS

from .._card.cells import MOST_OF_A_CARD, TWO_ROWS, Cell, balls, read_cell
from .._card.drafts import Draft, Field
from .._card.junk import drafts_unless_junk
from .._text.gaps import read_lines
from .._text.headings import are_placeholders, named_places, place_of
from .._text.lines import Line
from .._text.rows import Row, stacked
from .._text.tables import SAMPLE, table_of

_SINGLE = frozenset([int, float, str, bool, type(None)])
_LONGEST_KEY = 64


def spelled_by_items(items: list[Any]) -> list[Draft]:
    """The drafts in a list of cells, of records or of rows. A list of anything else has none."""
    if not items:
        return []
    if is_flat(items):
        draft = Draft([_cells(items)])
        if draft.is_cardlike:
            return [draft]
    if all(map(_is_a_record, items)):
        has_header = bool(named_places(list(map(text_of, items[0]))))
        return _in_table(items[0], items[1:]) if has_header else _in_table([], items)
    if _are_records_under_placeholders(items):
        return _in_table(list(items[0]), [list(item.values()) for item in items])
    return _in_rows(items)


def spelled_by_a_data_frame(members: dict[str, Any]) -> list[Draft]:
    """The drafts in what pandas writes for `orient="split"`."""
    match members:
        case {"columns": list(names), "data": list(records)} if all(map(is_flat, records)):
            index = members.get("index")
            if isinstance(index, list) and len(index) == len(records):
                labelled = [[*record, label] for record, label in zip(records, index, strict=True)]
                return _in_table([*names, "index"], labelled, label=len(names))
            return _in_table(names, records)
    return []


def is_a_table_by_column(members: dict[str, Any]) -> bool:
    """Whether each key holds one cell or column of every card, as pandas writes by default."""
    names = list(members)
    columns = [as_list(members[names[place]]) for place in named_places(names)]
    if not columns or not all(map(is_flat, columns)):
        return False
    return len(columns) > 5 or len(columns[0]) >= TWO_ROWS


def spelled_by_keys(members: dict[str, Any]) -> tuple[Draft | None, dict[str, Any]]:
    """The card or row that an object's keys spell out, if any, and its other members."""
    names = list(members)
    named = [names[place] for place in named_places(names)]
    keys = named or _counted_keys(names)
    if not keys:
        return None, members
    lines = {key: line for key in keys if 1 < len(line := _cells(members[key])) < TWO_ROWS}
    if lines:  # Each key holds a row or a column.
        keys = list(lines)
        letters = tuple(LETTERS[place.column] for place in map(place_of, keys) if place)
        draft = Draft(list(lines.values()), line_letters=letters)
        is_found = draft.is_cardlike and len(lines) < MOST_OF_A_CARD
    else:  # Each key holds a cell.
        draft = Draft([_cells([members[key] for key in keys])])
        is_found = draft.is_cardlike or bool(named and balls(draft.cells))
    if not is_found:
        return None, members
    used = set(keys)
    return draft, {key: value for key, value in members.items() if key not in used}


def fields_in(members: dict[str, Any], path: str = "") -> Iterator[tuple[str, Field]]:
    """The single values in an object, at any depth, under names such as `meta.number`."""
    for key, value in members.items():
        if isinstance(value, list) and len(value) == 1:
            [value] = value
        if isinstance(value, dict):
            yield from fields_in(value, f"{path}{key[:_LONGEST_KEY]}.")
        elif not isinstance(value, list):
            yield path + key, Field(text_of(value), path + key)


def as_list(value: Any) -> Any:
    """An object keyed by place, as a data frame writes one, is a list."""
    if isinstance(value, dict) and all(map(str.isdecimal, value)):
        return [value[key] for key in sorted(value, key=float)]
    return value


def is_flat(value: Any) -> bool:
    """Whether it is a list of single values."""
    return isinstance(value, list) and _SINGLE.issuperset(map(type, value))


def text_of(value: Any) -> str:
    return "" if value is None else str(value)


def _is_a_record(item: Any) -> bool:
    return isinstance(item, list) and len(item) >= MOST_OF_A_CARD and is_flat(item)


def _are_records_under_placeholders(items: list[Any]) -> bool:
    """Whether each is such as `{"V1": 101, "V2": 6, ...}`, with more than 25 keys."""
    if not isinstance(items[0], dict) or len(items[0]) <= 25:
        return False
    names = list(items[0])
    are_alike = all(isinstance(item, dict) and list(item) == names for item in items)
    return are_alike and are_placeholders(names)


def _in_table(names: list[Any], records: list[list[Any]], label: int | None = None) -> list[Draft]:
    sample = [list(map(text_of, record)) for record in records[:SAMPLE]]
    table = table_of(list(map(text_of, names)), sample, label) if records else None
    if table is None:
        return []
    return list(drafts_unless_junk(table.drafts(list(map(text_of, each)) for each in records)))


def _in_rows(items: list[Any]) -> list[Draft]:
    with_balls = filter(balls, map(_cells, items))  # This leaves out a header.
    draft = Draft(list(islice(with_balls, 5)))
    if not draft.is_cardlike:
        return []
    draft.lines += with_balls
    if max(map(len, draft.lines)) >= TWO_ROWS:
        return []
    if len(items) >= 2 * 5:
        return stacked(Row(_cells(item), {}, {}) for item in items)
    if len(items) > len(draft.lines):
        for item in items:
            if not balls(_cells(item)):
                for key, field in fields_in(item if isinstance(item, dict) else {"": item}):
                    draft.add(key or "key", field)
    return [draft]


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
    if not is_flat(items):
        return []
    return [item if type(item) is int else read_cell(text_of(item)) for item in items]
