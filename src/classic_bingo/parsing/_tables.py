"""Finding the tables in a card's text. A table is a list of lines of text.

What a header or a key sets aside is a table too, so that a second card cannot hide in it.
"""

import csv
import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from classic_bingo._json import too_deep

_LETTERS = list("BINGO")
_BRACKETED = re.compile(r"([^\[{]*)([\[{].{48,}[\]}])(.*)", re.DOTALL)
_TRAILING_COMMA = re.compile(r",(?=\s*[\]}])")
_BOX_SIDES = re.compile("[│┃║]")
_BETWEEN_LISTS = re.compile(r"[\])]\s*,\s*[\[(]")
_BETWEEN_CELLS = re.compile(r"(?<=\d)\s+|\s+(?=\d)|(?<=\b[BINGO])\s+|\s+(?=[BINGO]\b)", re.I)
_ROW_KEY = re.compile(r"(?:ROW|LINE|R)?[ _-]?(\d\d?)")
_COLUMN_KEY = re.compile(r"(?:COL(?:UMN)?[ _-]?)?([BINGO])(?: ?\(\d+\W\d+\))?")
_INDEX = ("ROW", "LINE", "#", "")


def tables(text: str) -> list[list[str]]:
    """Each run of text or JSON list that might be a card."""
    if match := _BRACKETED.match(text):  # JSON may come in a code fence, or under a comment.
        before, body, after = match.groups()
        body = _TRAILING_COMMA.sub("", body if '"' in body else body.replace("'", '"'))
        if too_deep(body):
            raise ValueError("The text is nested too deeply to be a card.")
        aside: list[object] = []
        keyed = partial(_keyed, aside=aside)
        try:
            # Numbers are kept as they were written, and read along with those of plain text.
            data = json.loads(body, object_pairs_hook=keyed, parse_int=str, parse_float=str)
            return [*_json_tables(data), *_json_tables(aside), *_text_tables(f"{before}\n{after}")]
        except json.JSONDecodeError:
            pass
    return _text_tables(text)


def _text_tables(text: str) -> list[list[str]]:
    lines = _BETWEEN_LISTS.sub("\n", _BOX_SIDES.sub("|", text)).splitlines()
    for delimiter in "\t;|,":
        rows = [
            next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in lines
        ]
        if found := _under_header(rows):
            return found
    rows = [_BETWEEN_CELLS.split(" ".join(line.split())) for line in lines]
    return _under_header(rows) or [lines]


def _under_header(rows: list[list[str]]) -> list[list[str]]:
    """If a header names the five columns: a table of those, and one of the other columns."""
    labels = (list(map(_label, row)) for row in rows if not _holds_cells(row))
    header = next((row for row in labels if all(row.count(x) == 1 for x in _LETTERS)), None)
    if header is None:
        return []
    # An unlabelled first column is an index. Any other may be part of a card, so it stays.
    keep = [*map(header.index, _LETTERS), *(i for i, label in enumerate(header) if i and not label)]
    full = list(filter(_holds_cells, rows))
    if len(full) == 5 and len(full[2]) + 1 == len(full[1]) == len(header):
        full[2].insert(keep[2], "")  # Between spaces, a blank centre leaves no cell.
    card, aside = [], []
    for row in rows:
        if len(row) == len(header):
            aside.append(" ".join(cell for i, cell in enumerate(row) if i not in keep))
            row = [*_row_label(dict(zip(header, row, strict=True))), *(row[i] for i in keep)]
        card.append(" ".join(row))
    return [card, aside]


def _holds_cells(row: list[str]) -> bool:
    return len(row) >= 5 and any(cell.strip().isdecimal() for cell in row)


def _label(text: str) -> str:
    """A heading or a key in capitals, and a column's as its letter alone."""
    label = text.strip(" \t*\"'").upper()
    return match[1] if (match := _COLUMN_KEY.fullmatch(label)) else label


def _row_label(cells: dict[str, Any]) -> list[str]:
    """A row's own number as a label, which the rows' order is then held to."""
    numbers = (str(cells.get(label)).strip() for label in _INDEX)
    return [f"Row {number}" for number in numbers if number in list("012345")][:1]


def _keyed(pairs: list[tuple[str, Any]], aside: list[object]) -> object:
    """An object that is keyed by letter or by row, as a list in the keys' order."""
    values = {_label(key): value for key, value in pairs}
    rows = sorted((int(m[1]), key) for key in values if (m := _ROW_KEY.fullmatch(key)))
    if len(values) < len(pairs) or len(dict(rows)) < len(rows):
        raise ValueError("A key is repeated, so the text could be more than one card.")
    absent = [letter for letter in _LETTERS if letter not in values]
    if len(absent) == 1:
        raise ValueError(f"Column {absent[0]} is missing.")
    if absent and len(rows) < 4:
        return values
    keys = [key for _, key in rows] if absent else _LETTERS
    aside.append({key: value for key, value in values.items() if key not in keys})
    return [*_row_label(values), *(values[key] for key in keys)]


def _json_tables(value: object) -> Iterator[list[str]]:
    if isinstance(value, str):
        yield from _text_tables(value)
    elif isinstance(value, list) and all(map(_is_line, value)):
        rows = [list(map(str, item)) if isinstance(item, list) else [str(item)] for item in value]
        yield from _under_header(rows) or [[" ".join(row) for row in rows]]
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _json_tables(item)


def _is_line(value: object) -> bool:
    cells = value if isinstance(value, list) else [value]
    return not any(isinstance(cell, list | dict) for cell in cells)
