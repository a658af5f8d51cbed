"""Headings and keys that name a card's columns, such as `B`, or its cells, such as `B1`."""

import re
from collections.abc import Sequence

from classic_bingo._core.ball import LETTERS

_COLUMN = re.compile(r"(?:COL(?:UMN)?[ _-]?)?([BINGO])(?:[ _-]?COL(?:UMN)?| ?\(\d+\W\d+\))?")
_CELL = re.compile(r"(?:[A-Z]{3,6}[ _-]?)?([BINGO])[ _-]?([0-9])")  # B1, cell_b1
_ROW_AND_COLUMN = re.compile(r"R(?:OW)?[ _-]?([0-5])[ _-]?C(?:OL)?[ _-]?([0-5])")  # R1C1


def letter_of(name: str) -> str | None:
    """The letter that a column's heading stands for."""
    match = _COLUMN.fullmatch(_bare(name))
    return match[1] if match else None


def places_of(names: Sequence[str]) -> list[list[int]] | None:
    """Where a record under these names has its cells, as lists of indexes.

    That is one list, B to O, if a record is a row; and five if it is a whole card.
    """
    lines: dict[str, list[tuple[str, int]]] = {}
    for index, name in enumerate(map(_bare, names)):
        if match := _CELL.fullmatch(name) or _ROW_AND_COLUMN.fullmatch(name):
            lines.setdefault(match[1], []).append((match[2], index))
    if sum(map(len, lines.values())) > 20:
        if any(len(dict(line)) < len(line) for line in lines.values()):
            raise ValueError("A cell is named twice, so the text could be more than one card.")
        order = LETTERS if set(lines) == set(LETTERS) else sorted(lines)
        return [[index for _, index in sorted(lines[key])] for key in order]
    found = list(map(letter_of, names))
    if all(found.count(letter) == 1 for letter in LETTERS):
        return [[found.index(letter) for letter in LETTERS]]
    return None


def _bare(name: str) -> str:
    return name.strip(" \t*\"'").upper()
