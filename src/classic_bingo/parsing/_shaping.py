"""Stage 4: shaping cells into a card. The ranges tell rows from columns."""

import re
from itertools import chain, takewhile

import attrs

from classic_bingo import FREE, Card
from classic_bingo._core.ball import LETTERS
from classic_bingo._core.card import CENTRE, card_of
from classic_bingo._core.inputs import show

from ._cells import DAUBS, Cell, count_numbers, has_digits, is_cell, letters

_MARKS = {"", *DAUBS}
BY_ROW = LETTERS * 5
BY_COLUMN = "".join(letter * 5 for letter in LETTERS)
_LETTER_LABEL = re.compile(r"(?i)(?<![^\W_])([BINGO])(?: ?\(\d+\W\d+\))?\W*$")
_NUMBER_LABEL = re.compile(r"(\d{1,16})\W*$")


@attrs.define
class Draft:
    """What the text has where a card should be."""

    lines: list[list[Cell]]  # Five rows or columns, or the cells in any other lines.
    labels: list[str] = attrs.Factory(list)  # What stood before each line.
    numbers: dict[str, Cell] = attrs.Factory(dict)  # By name, what may be the card's number.
    copies: list["Draft"] = attrs.Factory(list)  # The same card, given again.
    fault: str = ""
    doubt: str = ""  # A fault, unless shaping finds a more exact one.

    @property
    def count(self) -> int:
        return count_numbers(chain(*self.lines))

    @property
    def is_likely(self) -> bool:
        """Whether it is a card but for a few faults. A list of prices or calls is not."""
        balls = {cell for cell in chain(*self.lines) if isinstance(cell, int) and 0 < cell <= 75}
        long_lines = sum(len(line) >= 4 for line in self.lines)
        return len(balls) > 12 and (self.count in (24, 25) or long_lines >= 4)


def shape(draft: Draft, free_centre: bool) -> Card:
    """The draft's card. Raises `ValueError` with its fault."""
    if draft.fault:
        raise ValueError(draft.fault)
    lines = _in_order(draft.lines, draft.labels)
    cells = _grid(lines) if len(lines) == 5 else _flat(lines)
    card = _card(_in_reading_order(cells), free_centre)
    if draft.doubt:
        raise ValueError(draft.doubt)
    for copy in draft.copies:
        if shape(copy, free_centre) != card:
            raise ValueError("The text holds more than one card where it should give one.")
    return card


def no_card(cells: list[Cell], lines: int = 1) -> ValueError:
    cause = "more than one card" if count_numbers(cells) >= 48 else "no card"
    rows = f" in {lines} rows" if lines > 1 else ""
    return ValueError(
        f"The text holds {cause}: it has {_contents(cells)}{rows}, "
        "where a card has 24 around its free centre."
    )


def is_row_numbering(labels: list[str]) -> bool:
    return len({match[1] for label in labels if (match := _NUMBER_LABEL.search(label))}) > 1


def _in_order(lines: list[list[Cell]], labels: list[str]) -> list[list[Cell]]:
    """Lettered lines go by their letters. Numbered ones could mean either order, so must agree."""
    if not any(labels):
        return lines
    named = [match[1].upper() if (match := _LETTER_LABEL.search(x)) else "" for x in labels]
    if sorted(named) == sorted(LETTERS):
        return [lines[named.index(letter)] for letter in LETTERS]
    for letter, line in zip(named, lines, strict=True):
        if letter and not letters(line).lstrip(".").startswith(letter):
            raise ValueError(f"The line labelled {letter} does not start with a ball of {letter}.")
    numbers = [
        int(match[1])
        for label, letter in zip(labels, named, strict=True)
        if not letter and (match := _NUMBER_LABEL.search(label))
    ]
    if numbers != sorted(numbers):
        raise ValueError("The lines are not in the order of their labels.")
    return lines


def _grid(lines: list[list[Cell]]) -> list[Cell]:
    """Five lines as 25 cells."""
    if all(len(line) == 5 and type(line[0]) is type(line[4]) is int for line in lines):
        return list(chain(*lines))
    margins = list(map(_margins, lines))
    # A margin that most lines have is a bullet or a border. Any other may be a missing number.
    left, right = (sorted(widths)[1] for widths in zip(*margins, strict=True))
    grid = []
    for index, line in enumerate(lines):
        cells = _without_marks(_trimmed(line), 5)
        if len(cells) < 5:
            start, end = margins[index]
            cells = line[min(start, left) : len(line) - min(end, right)]
        if index == 2 and len(cells) == 4:
            cells = [*cells[:2], FREE, *cells[2:]] if count_numbers(cells) == 4 else cells
        grid.append(cells)
    for index, cells in enumerate(grid):
        if len(cells) != 5:
            by_column = sum(len(set(letters(line)) - {"."}) == 1 for line in grid) >= 3
            name = f"Column {LETTERS[index]}" if by_column else f"Row {index + 1}"
            raise ValueError(f"{name} has {_contents(cells)}, but a card is 5 by 5.")
    return list(chain(*grid))


def _flat(lines: list[list[Cell]]) -> list[Cell]:
    """A list, wrapped or not, as 25 cells. By rows or by columns, the centre comes thirteenth."""
    cells = lines[0] if len(lines) == 1 else [c for line in lines for c in _unwrapped(line)]
    if len(cells) != 25 or has_digits(cells[CENTRE]):  # Or its ends are cells too.
        cells = _without_marks(_trimmed(cells), 25)
    if len(cells) == 24 == count_numbers(cells):
        return [*cells[:CENTRE], FREE, *cells[CENTRE:]]
    if len(cells) != 25:
        raise no_card(cells, len(lines))
    return cells


def _in_reading_order(cells: list[Cell]) -> list[Cell]:
    found = letters(cells)
    if found[:10] == BY_ROW[:10]:
        return cells
    if found[:10] != BY_COLUMN[:10]:
        as_rows, as_columns = (sum(map(str.__eq__, found, way)) for way in (BY_ROW, BY_COLUMN))
        if as_rows >= as_columns:
            return cells
    return [*cells[0::5], *cells[1::5], *cells[2::5], *cells[3::5], *cells[4::5]]


def _card(cells: list[Cell], free_centre: bool) -> Card:
    centre = cells[CENTRE]
    numbers = [cell for cell in cells[:CENTRE] + cells[CENTRE + 1 :] if isinstance(cell, int)]
    if len(numbers) < 24:
        index = next(i for i, cell in enumerate(cells) if isinstance(cell, str) and i != CENTRE)
        row, column = divmod(index, 5)
        found = f"holds {show(cells[index])}" if cells[index] else "is blank"
        raise ValueError(f"Row {row + 1}, column {LETTERS[column]} {found}, but needs a number.")
    card = card_of([*numbers[:CENTRE], FREE, *numbers[CENTRE:]])
    if centre != FREE and has_digits(centre) and not free_centre:
        raise ValueError(
            f"Row 3, column N holds {show(centre)}, but the centre is FREE (0). "
            "To take whatever stands there for FREE, give free_centre=True."
        )
    return card


def _margins(line: list[Cell]) -> tuple[int, int]:
    """How much stands before the first sure cell, and how much after the last."""
    left, right = (len(list(takewhile(_is_no_cell, way))) for way in (line, reversed(line)))
    return left, min(right, len(line) - left)


def _is_no_cell(cell: Cell) -> bool:
    return not is_cell(cell)


def _trimmed(line: list[Cell]) -> list[Cell]:
    left, right = _margins(line)
    return line[left : len(line) - right]


def _unwrapped(line: list[Cell]) -> list[Cell]:
    """A wrapped list's line, less the blank after its last comma."""
    return line[:-1] if line[-1:] == [""] else line


def _without_marks(cells: list[Cell], size: int) -> list[Cell]:
    """Less the daubs and spacers that make it too long, if no cell could be one of them."""
    if len(cells) <= size:
        return cells
    kept: list[Cell] = []
    marks_the_centre = False
    for cell in cells:
        if cell not in _MARKS:
            kept.append(cell)
        elif len(kept) == size // 2:
            marks_the_centre = True
    if len(kept) == size - 1 and marks_the_centre:
        kept.insert(size // 2, "")
    return kept if len(kept) >= size or len(cells) - len(kept) >= 3 else cells


def _contents(cells: list[Cell]) -> str:
    count = count_numbers(cells)
    said = f"{count} number{'s' * (count != 1)}"
    odd = [cell for cell in cells if isinstance(cell, str) and cell.upper() != "FREE"]
    smudges = [cell for cell in odd if has_digits(cell)]
    if smudges:
        return f"{said} (one is {show(smudges[0])})"
    return f"{said} and {show(odd[0]) if odd[0] else 'a blank'}" if odd else said
