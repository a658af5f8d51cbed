"""Cards that stand in some columns of a table, beside numbers, names and notes."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import TypeVar

import attrs

from ._cells import Cell, count_numbers, has_digits, letters, split_line
from ._headers import letter_of, places_of
from ._numbering import numbers_in, split_number
from ._records import Header, Line
from ._shaping import Draft, is_row_numbering

T = TypeVar("T")

_SAMPLE = 200  # Enough lines to tell a layout from.
_NUMBERS = re.compile(r"\b\d\d?\b")
_ROW_HEADING = re.compile(r"(?i)\W*(?:row|line)\b")


def most_common(values: Iterable[T]) -> T:
    return Counter(values).most_common(1)[0][0]


@attrs.frozen
class Table:
    places: list[list[int]]  # For each line of cells that a record holds, its columns.
    names: list[str]  # Blank where the file gives none.
    numbers_beside: bool = True  # Whether a column with no name may hold a card's number.

    @classmethod
    def around(
        cls, columns: list[int], names: list[str], lines: list[Line], numbers_beside: bool = True
    ) -> Table:
        """A table whose cells were found by their ranges. One name may stand over all of them."""
        width = most_common(len(line.cells) for line in lines[:_SAMPLE])
        before, after = columns[0], max(0, width - columns[-1] - 1)
        if len(names) <= before + after:
            names = [""] * (before + after)
        names = names[:before] + [""] * len(columns) + names[len(names) - after :]
        return cls([columns], names, numbers_beside)

    def drafts(self, lines: list[Line]) -> Iterator[Draft]:
        columns = {index for place in self.places for index in place}
        last = max(columns)
        if len(columns) == 5:
            self._open_blank_centres(lines)
        usual = most_common(_reach(line, last) for line in lines[:_SAMPLE])
        for line in lines:
            if len(line.cells) != usual[0]:
                self._mark_if_askew(line, last, *usual)
        others = [i for i in range(max(usual[0], len(self.names))) if i not in columns]
        in_lists = len(columns) == 5 and len(_NUMBERS.findall(str(_at(lines[0], last)))) >= 4
        is_rows = len(columns) == 5 and not in_lists
        for group in self._fives(lines, others) if is_rows else ([line] for line in lines):
            labels = [line.label for line in group]
            cells = [[_at(line, i) for i in place] for line in group for place in self.places]
            if in_lists:
                cells = [split_line(str(cell))[0] for cell in cells[0]]
            draft = Draft(cells, labels if is_rows else [], doubt=max(x.doubt for x in group))
            if labels[0] and not is_row_numbering(labels):
                draft.numbers |= numbers_in(labels[0])
            self._account_for(others, group, draft)
            draft.fault = next((line.fault for line in group if line.fault), draft.fault)
            yield draft

    def _mark_if_askew(self, line: Line, last: int, width: int, numbers_after: int) -> None:
        """Find a cell that was lost or added. A line may also just stop before an empty note."""
        cells = line.cells
        if len(cells) == len(self.names) and any(self.names[last + 1 :]):
            return
        if len(cells) <= last or _reach(line, last)[1] != numbers_after:
            line.fault = f"A line has {len(cells)} cells, where the others have {width}."
            # Its last columns still say which card it is.
            ends = cells[len(cells) - (width - last - 1) :] if width > last + 1 else []
            line.cells = [_at(line, index) for index in range(last + 1)] + ends

    def _account_for(self, others: list[int], group: list[Line], draft: Draft) -> None:
        """Each other column is a card's number, its rows' labels, or something with a name."""
        balls: set[Cell] = set()
        for index in others:
            name = self.names[index] if index < len(self.names) else ""
            values = [value for line in group if (value := _at(line, index)) != ""]
            for value in values:
                if isinstance(value, int) or len(value) > 40:
                    balls.update(
                        [value] if isinstance(value, int) else map(int, _NUMBERS.findall(value))
                    )
            if len(group) > 1 and _numbers_the_rows(name, values):
                draft.labels = [str(_at(line, index)) for line in group]
            elif len(set(values)) == 1 and (name or self.numbers_beside):
                key = name or f"column {index + 1}"
                draft.numbers[f"{key} ({index + 1})" if key in draft.numbers else key] = values[0]
            elif not name and any(map(has_digits, values)):
                row, line = next(x for x in enumerate(group, 1) if has_digits(_at(x[1], index)))
                count = count_numbers(line.cells)
                what = f"Row {row}" if len(group) > 1 else "Its line"
                draft.fault = f"{what} has {count} numbers, and column {index + 1} has no heading."
        if len(balls) > 12 and any(self.names) + (len(group) == 1):
            own = {cell for line in draft.lines for cell in line}
            if len(letters(balls - own).replace(".", "")) > 9:
                draft.fault = "The text holds more than one card where it should give one."
                draft.numbers = dict(list(draft.numbers.items())[:1])

    def _open_blank_centres(self, lines: list[Line]) -> None:
        """Between spaces, a blank centre leaves no cell."""
        start = self.places[0][0]
        width = most_common(len(line.cells) for line in lines[:_SAMPLE])
        for line in lines:
            if (
                len(line.cells) == width - 1
                and letters(line.cells[start : start + 4]) in _NO_CENTRE
            ):
                line.cells.insert(start + 2, "")

    def _fives(self, lines: list[Line], others: list[int]) -> Iterator[list[Line]]:
        """The rows of each card: by a column that changes about every fifth row, if any does."""
        cards, groups = len(lines) / 5, [lines]
        for index in others:
            split = _where_it_changes(lines, index)
            if abs(len(split) - cards) < abs(len(groups) - cards):
                groups = split
        for group in groups:
            size = len(group) if len(group) % 5 else 5
            yield from (group[start : start + size] for start in range(0, len(group), size))


_NO_CENTRE = ("BIGO", "NNNN")


def under_header(header: Header, lines: list[Line]) -> Table | None:
    """The table that a header heads, unless the lines show that it was only a title."""
    width = most_common(_filled(line.cells) for line in lines[:_SAMPLE])
    names = header.names
    if header.delimiter == " ":  # A name may be two words, and an index has none.
        joined = [
            name
            for is_letter, run in groupby(names, lambda name: bool(letter_of(name)))
            for name in (run if is_letter else [" ".join(run)])
        ]
        fits = [x for x in (names, joined, ["", *names], ["", *joined]) if len(x) == width]
        if not fits:
            return None
        names = fits[0]
    elif width == _filled(names) + 1 and [_at(x, 0) for x in lines[:2]] in ([0, 1], [1, 2]):
        names = ["", *names]  # As R writes its index.
    places = places_of(names)
    if not places or (width <= max(map(max, places)) and not all(x.regular for x in lines[:5])):
        return None
    return Table(places, [names[0] or "index", *names[1:]], numbers_beside=False)


def _at(line: Line, index: int) -> Cell:
    return line.cells[index] if index < len(line.cells) else ""


def _filled(cells: Iterable[Cell]) -> int:
    return max((index for index, cell in enumerate(cells, 1) if cell != ""), default=0)


def _reach(line: Line, last: int) -> tuple[int, int]:
    """A line's length, and how many numbers it has after the card's last column."""
    return len(line.cells), sum(isinstance(cell, int) for cell in line.cells[last + 1 :])


def _numbers_the_rows(name: str, values: list[Cell]) -> bool:
    if len(set(values)) < 2:
        return False
    numbers = sorted(found[1] for value in values if (found := split_number(value)))
    is_a_run = len(numbers) == 5 and numbers == list(range(numbers[0], numbers[0] + 5))
    return is_a_run or bool(_ROW_HEADING.match(name))


def _where_it_changes(lines: list[Line], index: int) -> list[list[Line]]:
    """The lines, split at each new value in this column. A blank keeps the one above."""
    groups: list[list[Line]] = []
    above: Cell | None = None
    for line in lines:
        value = _at(line, index)
        if not groups or value not in ("", above):
            groups.append([])
            above = value
        groups[-1].append(line)
    return groups
