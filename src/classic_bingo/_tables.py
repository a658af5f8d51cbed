"""Finding the tables in a card's text. A table is a list of lines of text."""

import csv
import json
import re
from collections.abc import Iterator
from typing import Any

_LETTERS = list("BINGO")
_BRACKETED = re.compile(r"([^\[{]*)([\[{].{48,}[\]}])(.*)", re.DOTALL)
_TRAILING_COMMA = re.compile(r",(?=\s*[\]}])")
_BOX_SIDES = re.compile("[│┃║]")
_BETWEEN_LISTS = re.compile(r"[\])]\s*,\s*[\[(]")
_BETWEEN_CELLS = re.compile(r"(?<=\d)\s+|\s+(?=\d)|(?<=\b[BINGO])\s+|\s+(?=[BINGO]\b)", re.I)
_ROW_KEY = re.compile(r"(?:ROW|LINE|R)?[ _-]?([0-5])")


def tables(text: str) -> list[list[str]]:
    """Plain text is one table. JSON has one for each list that might be a card."""
    if match := _BRACKETED.match(text):  # JSON may come in a code fence, or under a comment.
        before, body, after = match.groups()
        body = _TRAILING_COMMA.sub("", body if '"' in body else body.replace("'", '"'))
        try:
            # Numbers are kept as they were written, and read along with those of plain text.
            data = json.loads(body, object_pairs_hook=_keyed, parse_int=str, parse_float=str)
            return [*_json_tables(data), _text_table(f"{before}\n{after}")]
        except json.JSONDecodeError:
            pass
        except RecursionError:
            raise ValueError("The text is nested too deeply to be a card.") from None
    return [_text_table(text)]


def _text_table(text: str) -> list[str]:
    lines = _BETWEEN_LISTS.sub("\n", _BOX_SIDES.sub("|", text)).splitlines()
    for delimiter in "\t;|,":
        rows = [
            next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)) for line in lines
        ]
        if table := _under_header(rows):
            return table
    return _under_header([_BETWEEN_CELLS.split(" ".join(line.split())) for line in lines]) or lines


def _under_header(rows: list[list[str]]) -> list[str] | None:
    """If a header names the five columns: those, without the ones that it labels otherwise."""
    labels = ([cell.strip(" \t*\"'").upper() for cell in row] for row in rows)
    header = next((row for row in labels if all(row.count(x) == 1 for x in _LETTERS)), None)
    if header is None:
        return None
    # An unlabelled first column is an index. Any other may be part of a card, so it stays.
    keep = [*map(header.index, _LETTERS), *(i for i, label in enumerate(header) if i and not label)]
    full = [row for row in rows if len(row) >= 5 and any(map(str.isdecimal, row))]
    if len(full) == 5 and len(full[2]) + 1 == len(full[1]) == len(header):
        full[2].insert(keep[2], "")  # Between spaces, a blank centre leaves no cell.
    return [" ".join([row[i] for i in keep] if len(row) == len(header) else row) for row in rows]


def _keyed(pairs: list[tuple[str, Any]]) -> object:
    """An object that is keyed by letter or by row, as a list in the keys' order."""
    values = {key.strip().upper(): value for key, value in pairs}
    rows = sorted((m[1], key) for key in values if (m := _ROW_KEY.fullmatch(key)))
    if len(values) < len(pairs) or len(dict(rows)) < len(rows):
        raise ValueError("A key is repeated, so the text could be more than one card.")
    absent = [letter for letter in _LETTERS if letter not in values]
    if len(absent) == 1:
        raise ValueError(f"Column {absent[0]} is missing.")
    if not absent:
        return [values[letter] for letter in _LETTERS]
    return [values[key] for _, key in rows] if len(rows) >= 4 else values


def _json_tables(value: object) -> Iterator[list[str]]:
    if isinstance(value, str):
        yield _text_table(value)
    elif isinstance(value, list) and all(map(_is_line, value)):
        rows = [list(map(str, item)) if isinstance(item, list) else [str(item)] for item in value]
        yield _under_header(rows) or [" ".join(row) for row in rows]
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _json_tables(item)


def _is_line(value: object) -> bool:
    cells = value if isinstance(value, list) else [value]
    return not any(isinstance(cell, list | dict) for cell in cells)
