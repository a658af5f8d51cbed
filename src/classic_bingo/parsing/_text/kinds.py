"""What each line of a text is: cells, a header or a title."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import chain, islice

from .._card.cells import LETTER, MOST_OF_A_CARD, Cell, has_a_number, without_dates
from .headings import PUNCTUATION_DELIMITERS, header_places
from .lines import ROW_OR_COLUMN, Line

WORD = re.compile(rf"(?i)(?<!{LETTER})(?!free){LETTER}{{2,}}")

_NUMBERS_TO_A_WORD = 2  # As many as a title may have: `Game 3/10`.
_NUMBERS_IN_OTHER_HEADINGS = 2  # As many as a header may have beside its cells: `Prize 2026`.
_LINES_AHEAD = 3  # Enough to see past a rule and a blank line.
_CELL_COUNTS = frozenset(range(26))  # n0 to n25
_ROWS_AND_COLUMNS = frozenset(10 * row + column for row in range(1, 6) for column in range(1, 6))
_CELL_NAMES = _CELL_COUNTS | _ROWS_AND_COLUMNS
_IN_A_WRAPPED_LINE = (2, 3, *range(7, 13))  # So many numbers are no row, and no whole card.


class Kind(Enum):
    CELLS = auto()  # Blank lines and rules go with the cells.
    HEADER = auto()  # It has numbers, but they name the cells, as in `B1`.
    TITLE = auto()  # Or a footer, or a header with no number in it.


def classified(lines: Iterator[Line]) -> Iterator[tuple[Kind, Line]]:
    """Each line with its kind. Straight under a header of all the cells, no record is a title."""
    cells_above: Line | None = None
    header = delimiter = ""
    below = deque(islice(lines, _LINES_AHEAD))
    for coming in chain(lines, [Line("")] * len(below)):
        line = below.popleft()
        below.append(coming)
        if delimiter and delimiter in line.text and line.text != header and has_a_number(line.text):
            kind = Kind.CELLS
        else:
            kind = _kind(line, cells_above, below)
            header = line.text if kind is Kind.HEADER else ""
            delimiter = _delimiter_of(header) if header else ""
        cells_above = line if kind is Kind.CELLS else None
        yield kind, line


def numbers_the_cells(line: Line, below: Iterable[Line]) -> bool:
    """Whether its numbers count the columns, or are those of `B1` to `O5` or `c11` to `c55`."""
    numbers = line.numbers
    if _count_up(numbers):
        return not _is_column_b(line, below)
    if len(numbers) < MOST_OF_A_CARD:
        return False
    if "G" in line.letters:  # Only `c51` to `c55` name so high a number, unless it is a ball.
        return {11, 55} <= set(numbers) <= _CELL_NAMES
    return sum(number not in _CELL_NAMES for number in numbers) <= _NUMBERS_IN_OTHER_HEADINGS


def _count_up(numbers: list[Cell]) -> bool:
    """Whether they count five columns or more, from 0 or from 1."""
    if len(numbers) < 5 or numbers[0] not in (0, 1):
        return False
    return numbers in (list(range(len(numbers))), list(range(1, len(numbers) + 1)))


def _is_column_b(line: Line, below: Iterable[Line]) -> bool:
    """`1 2 3 4 5` is a card's first column if column I comes next."""
    following = next((each.letters for each in below if each.letters), "")
    if len(line.numbers) == 5:
        return following.startswith("I")
    return "IIIII" in following and "BBBBB" not in following


def _delimiter_of(header: str) -> str:
    """Nothing, unless the header names all the cells."""
    for delimiter in PUNCTUATION_DELIMITERS:
        if header.count(delimiter) >= MOST_OF_A_CARD:
            return delimiter
    return ""


def _kind(line: Line, cells_above: Line | None, below: Iterable[Line]) -> Kind:
    if line.has_a_row_of_csv:
        return Kind.CELLS
    letters = line.letters
    if not letters:
        is_blank = not WORD.search(line.text) and not header_places(line.text)
        return Kind.CELLS if is_blank else Kind.TITLE
    if numbers_the_cells(line, below):
        return Kind.HEADER
    if "BINGO" in letters or len(letters) >= MOST_OF_A_CARD:
        return Kind.CELLS
    return Kind.CELLS if _is_part_of_a_card(line, cells_above) else Kind.TITLE


def _is_part_of_a_card(line: Line, cells_above: Line | None) -> bool:
    """Whether it has a row's balls, has too many numbers for a title, or ends a wrapped list."""
    text = line.text if line.is_bare else without_dates(line.text)
    letters = line.letters if text == line.text else Line(text).letters
    if not letters.strip("."):
        return False
    if ROW_OR_COLUMN.search(letters):
        return True
    words = len(WORD.findall(text))
    cells = len(letters) + 1 if "FREE" in line.text else len(letters)
    if cells > _NUMBERS_TO_A_WORD * max(words, 1):
        return True
    return not words and cells_above is not None and len(cells_above.numbers) in _IN_A_WRAPPED_LINE
