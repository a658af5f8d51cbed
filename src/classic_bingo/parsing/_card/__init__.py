"""The one strict way from a draft to a card. It never moves a cell, mends one or fills a gap."""

from itertools import chain
from typing import Any

from classic_bingo import FREE, Card, InvalidInputError
from classic_bingo._core.ball import LETTERS
from classic_bingo._core.card import CENTRE
from classic_bingo._core.inputs import show

from .cells import TWO_ROWS, Cell, Mark, is_number, letters, spelling
from .drafts import Draft


def card_from(draft: Draft, free_centre: bool) -> Card:
    """The draft's card. Raises `ValueError` with its fault."""
    cells = _all_25(draft)
    if _is_by_column(cells):
        cells = cells[0::5] + cells[1::5] + cells[2::5] + cells[3::5] + cells[4::5]
    centre, cells[CENTRE] = cells[CENTRE], FREE
    card = _card(cells)
    if not free_centre and is_number(centre) and centre != FREE:
        found = show(centre.text if isinstance(centre, Mark) else centre)
        remedy = "Give free_centre=True, or number_from='centre' for a pack numbered there."
        raise ValueError(f"Row 3, column N holds {found}, but the centre is free. {remedy}")
    for copy in draft.copies:
        if card_from(copy, free_centre) != card:
            raise ValueError("The text holds more than one card where it should give one.")
    return card


def fault_of(draft: Draft) -> str:
    """What is wrong with it, whatever stands in its centre; or nothing."""
    try:
        card_from(draft, free_centre=True)
    except ValueError as fault:
        return str(fault)
    return ""


def centre_of(draft: Draft) -> str:
    """Its centre as written, or nothing if that is 0 or cannot be found."""
    try:
        centre = _all_25(draft)[CENTRE]
    except ValueError:
        return ""
    return "" if centre == FREE else spelling(centre)


def _all_25(draft: Draft) -> list[Cell]:
    if draft.fault:
        raise ValueError(draft.fault)
    lines = _in_order(draft) if draft.line_letters or draft.line_numbers else draft.lines
    return _grid(lines) if len(lines) == 5 else _list(draft.cells, len(lines))


def _in_order(draft: Draft) -> list[list[Cell]]:
    """Lettered lines go by their letters. Numbered ones could mean either order, so must agree."""
    if draft.line_letters:
        missing = [letter for letter in LETTERS if letter not in draft.line_letters]
        if len(missing) == 1:
            raise ValueError(f"Column {missing[0]} is missing.")
        if not missing and len(draft.lines) == 5:
            return [draft.lines[draft.line_letters.index(letter)] for letter in LETTERS]
    if list(draft.line_numbers) != sorted(draft.line_numbers):
        raise ValueError("The lines are not in the order of their labels.")
    return draft.lines


def _grid(lines: list[list[Cell]]) -> list[Cell]:
    lines = [*lines[:2], _with_centre(lines[2], 5), *lines[3:]]
    cells = list(chain.from_iterable(lines))
    for index, line in enumerate(lines):
        if len(line) != 5:
            name = f"Column {LETTERS[index]}" if _is_by_column(cells) else f"Row {index + 1}"
            raise ValueError(f"{name} has {_contents(line)}, but a card is 5 by 5.")
    return cells


def _list(cells: list[Cell], lines: int) -> list[Cell]:
    whole = _with_centre(cells, 25)
    if len(whole) != 25:
        cause = "more than one card" if len(cells) >= 2 * 24 else "no card"
        found = _contents(cells) + (f" in {lines} lines" if lines > 1 else "")
        rule = "a card has 24 around its free centre"
        raise ValueError(f"The text holds {cause}: it has {found}, but {rule}.")
    return whole


def _with_centre(cells: list[Cell], size: int) -> list[Cell]:
    """The centre may be left out, if nothing else could be it."""
    if len(cells) == size - 1 and FREE not in cells and all(map(is_number, cells)):
        return [*cells[: size // 2], FREE, *cells[size // 2 :]]
    return cells


def _is_by_column(cells: list[Cell]) -> bool:
    found = letters(cells[:TWO_ROWS])  # By rows, 4 of these are B's or I's; by columns, all 10.
    return found.count("B") + found.count("I") >= (4 + 10) / 2


def _card(cells: list[Any]) -> Card:
    try:
        return Card([cells[0:5], cells[5:10], cells[10:15], cells[15:20], cells[20:25]])
    except InvalidInputError:
        for index, cell in enumerate(cells):
            if isinstance(cell, Mark):
                row, column = divmod(index, 5)
                found = f"holds {show(cell.text)}" if cell.text else "is blank"
                fault = f"Row {row + 1}, column {LETTERS[column]} {found}, but needs a number."
                raise ValueError(fault) from None
        raise


def _contents(cells: list[Cell]) -> str:
    """Such as `3 numbers and '1?' and a blank`."""
    count = sum(isinstance(cell, int) and cell != FREE for cell in cells)
    marks = [cell.text for cell in cells if isinstance(cell, Mark)]
    shown = [show(mark) if mark else "a blank" for mark in marks[:3]]
    return " and ".join(["1 number" if count == 1 else f"{count} numbers", *shown])
