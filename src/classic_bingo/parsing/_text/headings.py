"""Headings and keys that name a card's cells, and the delimiters between them."""

import csv
import re
from functools import lru_cache
from typing import NamedTuple

from classic_bingo._core.ball import LETTERS

from .._card.cells import MOST_OF_A_CARD

PUNCTUATION_DELIMITERS = "\t;|,"
DELIMITERS = PUNCTUATION_DELIMITERS + " "

_LONGEST_HEADING = 39
_HEADING = re.compile(
    r"""
    \W* (?: (?:col|column|cell) [ _-]? )?       # column_b
    (?P<letter> [BINGO] )
    (?: [ _-]? (?P<row> \d )                    # B1
      | [ _-]? col\w*                           # bColumn
      | \ ? \( \d+ \W \d+                       # B (1-15)
    )? \W*
    """,
    re.VERBOSE | re.IGNORECASE,
)
_WORD_AND_COUNT = re.compile(r"(?P<word>\D{0,20})(?P<count>\d{1,3})")
_PLACEHOLDER_WORD = re.compile(r"(?i)\W*(?:|v|x|var|col|column|field|unnamed)[\W_]*")


class Place(NamedTuple):
    """What a heading names: a cell, or with no row, a whole column."""

    column: int
    row: str


@lru_cache(maxsize=256)  # Each object in a list has the same keys.
def place_of(name: str) -> Place | None:
    match = _HEADING.fullmatch(name) if len(name) <= _LONGEST_HEADING else None
    return Place(LETTERS.index(match["letter"].upper()), match["row"] or "") if match else None


def named_places(names: list[str]) -> list[int]:
    """Which of these name a card's cells, or else its five columns, in the order to read them."""
    if len(names) < 5:
        return []
    places = {index: place for index, name in enumerate(names) if (place := place_of(name))}
    cells = {index: place for index, place in places.items() if place.row}
    columns = {index: place for index, place in places.items() if not place.row}
    named = cells if len(cells) > MOST_OF_A_CARD else columns
    if len(named) < 5 or len(set(named.values())) < len(named):
        return []
    by_row = sorted(named, key=lambda index: (named[index].row, named[index].column))
    by_column = sorted(named, key=lambda index: named[index])
    return by_row if by_row == list(named) else by_column


@lru_cache(maxsize=16)  # A header may stand above every card.
def header_places(line: str) -> tuple[int, ...]:
    """The places that this line names, whatever its delimiter: none, if it is no header."""
    for delimiter in DELIMITERS:
        if delimiter in line and (places := named_places(fields_of(line, delimiter))):
            return tuple(places)
    return ()


def are_placeholders(names: list[str]) -> bool:
    """Whether they are all one word and a count, as R's `V1` to `V26` are, in any language."""
    matches = [_WORD_AND_COUNT.fullmatch(name.strip()) for name in names]
    words = {match["word"] if match else None for match in matches}
    return len(names) > 5 and len(words) == 1 and None not in words


def is_a_placeholder(name: str, place: int) -> bool:
    """Whether it only says where its column is, as `V1` and `Unnamed: 0` do."""
    match = _WORD_AND_COUNT.fullmatch(name)
    if match is None or abs(int(match["count"]) - place) > 1:
        return False
    return _PLACEHOLDER_WORD.fullmatch(match["word"]) is not None


def fields_of(line: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return line.split()
    if '"' in line:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return line.split(delimiter)
