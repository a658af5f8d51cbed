"""A cell as it was written: a number, or a mark that stands in a number's place."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import repeat
from typing import TypeAlias

import attrs

from classic_bingo._core.ball import BALLS

MOST_OF_A_CARD = 20  # So many numbers in one place are meant for a whole card, if a damaged one.
THREE_ROWS = 15  # Fewer are a scrap of a card, or a note.
TWO_ROWS = 10  # Fewer are meant for one row or column.
A_CARD_AND_TWO_ROWS = 35  # So many may be more than one card.

NUMBER = re.compile(
    r"""
    (?=\d) (
        \d++ (?! [.eE] | ,0 | ,\d+[eE] )    # 6, which is the commonest by far
      | \d (?:[.,]\d+)? [eE] [+-]? \d\d?    # 6e+00
      | (?<!\d\.) \d+ \.0+ (?!\.?\d)        # 6.0, but not in 14.24.0.46
      | (?<!\d,)  \d+ ,0+  (?!,?\d)         # 6,0, but not in 14,24,0,46
      | \d+
    )
    """,
    re.VERBOSE,
)
LETTER = r"(?:[^\W\d_]|\ufffd)"  # What an old code page has outside ASCII is decoded as U+FFFD.
DAUB = r"[*✓✔√✗✘×✅☑❌⭕●★☆]|(?<![^\W\d_])[Xx](?![^\W\d_])"  # noqa: RUF001
_DRESS = re.compile(
    rf"""
      [ ] [(#] (?![ ]?free) \D{{4,80}} $    # A remark at the end: `(my lucky card)`.
    | \b and \b                             # The end of a list: `68 and 66`.
    | {DAUB} | ~~
    | [][(){{}}<>"'`‘’“”„«»]                # Brackets and quotes.
    | [^\S\t ]                              # Unusual spaces.
    """,  # noqa: RUF001
    re.VERBOSE | re.IGNORECASE,
)
_CALL = re.compile(r"(?i)(?<![^\W_])([BINGO])[ :=-]{0,4}(\d\d?)")  # B-6
_ITALIC = re.compile(r"(?<!\S)_(\d+)_(?!\S)")  # _6_
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_NOT_A_NUMBER = re.compile(
    rf"""
      \b \d{{4}} [-/.] \d\d? [-/.] \d\d? (?!\d)                         # 2026-12-25
    | \b \d\d? [-/.] \d\d? [-/.] \d{{4}}                                # 25.12.2026
    | (?<![\w/]) \d\d? / \d\d? / \d\d (?![\w/])                         # 12/25/26
    | \b (?: \d\d? [ -] {_MONTH} | {_MONTH} \ \d\d? ,) [ -] \d{{4}} \b  # 25 Dec 2026
    | (?<![\d:]) \d\d? : \d\d (?: :\d\d (?:\.\d+)? )? (?![\d:])         # 19:30
    | \b 1\W15 \D{{1,9}} 16\W30 \D{{1,9}} 31\W45 \D{{1,9}} 46\W60 \D{{1,9}} 61\W75  # The ranges.
    | \b (?=[\d-]{{0,30}}[a-f]) [\da-f]{{8}} (?: -? [\da-f]{{4}} ){{6}} \b  # A UUID.
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MAX_DIGITS = 3  # 006 is a cell, but 0012 is a card's number.


@attrs.frozen
class Mark:
    """What is no number: `FREE`, a smudge such as `1O`, or a blank, whose text is empty."""

    text: str


class Spelled(int):
    """A whole number with a point or an exponent: `1.000` is ball 1, but may be card 1,000."""

    text: str


Cell: TypeAlias = int | Mark

_LETTERS: dict[Cell, str] = {int(ball): ball.letter for ball in BALLS}
_BALLS = frozenset(_LETTERS)


@lru_cache(maxsize=1_024)
def read_cell(text: str) -> Cell:
    bare = text
    if not bare.isdecimal():
        bare = undressed(text).strip().removeprefix("=").removesuffix(".").strip()
    if bare.isdecimal():
        return int(bare) if len(bare) <= _MAX_DIGITS else Mark(bare)
    if NUMBER.fullmatch(bare) and (value := float(bare.replace(",", "."))).is_integer():
        number = Spelled(value)
        number.text = bare
        return number
    return Mark(text.strip())


def spelling(cell: Cell) -> str:
    return cell.text if isinstance(cell, Mark | Spelled) else str(cell)


def is_number(cell: Cell) -> bool:
    """Whether it is a number, or a smudged one."""
    return isinstance(cell, int) or has_a_number(cell.text)


def has_a_number(text: str) -> bool:
    return NUMBER.search(text) is not None


def without_dates(text: str, gap: str = "") -> str:
    """The text less its dates, times and UUIDs, whose digits are neither balls nor numbers."""
    return text if text.isdecimal() else _NOT_A_NUMBER.sub(gap, text)


def letters(cells: Iterable[Cell]) -> str:
    """The column that each cell belongs in, with a dot for what is no ball: `BI.GO`."""
    return "".join(map(_LETTERS.get, cells, repeat(".")))


def balls(cells: Iterable[Cell]) -> frozenset[Cell]:
    return _BALLS.intersection(cells)


def undressed(text: str) -> str:
    """With spaces for daubs, brackets and quotes, and less the letters of calls such as B-6."""
    return _CALL.sub(_ball_of_call, _DRESS.sub(" ", _ITALIC.sub(r"\1", text)))


def _ball_of_call(call: re.Match[str]) -> str:
    letter, digits = call.groups()
    return digits if _LETTERS.get(int(digits)) == letter.upper() else call[0]
