"""What every kind of text comes to, and the one strict way from that to a card."""

from contextlib import suppress
from itertools import chain, pairwise

import attrs

from classic_bingo import FREE, Card
from classic_bingo._core.ball import LETTERS
from classic_bingo._core.card import CENTRE, card_of
from classic_bingo._core.inputs import show

from ._gaps import Cell, is_number, letters

MOST_OF_A_CARD = 20  # So many numbers in one place are meant for a whole card, if a damaged one.
TWO_ROWS = 10  # Fewer are meant for one row or column.
A_CARD_AND_TWO_ROWS = 35  # So many may be more than one card.
MAX_FIELDS = 200

_STEPS_ALONG_A_ROW = frozenset(pairwise("BINGOB"))
_SHARE_THAT_FIT = 0.6  # A card has 0.8 or more, and a list of calls about 0.2.
_FROM_A_SCRAP_TO_TWO_CARDS = range(8, 61)  # A list of all 75 balls is neither.


@attrs.define
class Draft:
    """What the text has where one card should be."""

    lines: list[list[Cell]]  # Five rows or columns, or a list in any other number of lines.
    labels: list[Cell] = attrs.Factory(list)  # A letter or a number for each line, or nothing.
    fields: dict[str, str] = attrs.Factory(dict)  # What stands beside it, by name.
    is_headed: bool = False  # Whether those names are a file's headings or keys.
    copies: list["Draft"] = attrs.Factory(list)  # The same card, given again.
    fault: str = ""
    is_one: bool = True  # False for a scrap or a tangle, after which no position is sure.

    @property
    def cells(self) -> list[Cell]:
        return list(chain.from_iterable(self.lines))

    @property
    def is_cardlike(self) -> bool:
        """Whether its balls mostly follow one another as a card's do, unlike a list of calls."""
        balls = letters(self.cells).replace(".", "")
        along = sum(step in _STEPS_ALONG_A_ROW for step in pairwise(balls))
        down = sum(a == b for a, b in pairwise(balls))
        mostly_fit = max(along, down) >= _SHARE_THAT_FIT * len(balls)
        return mostly_fit and len(balls) in _FROM_A_SCRAP_TO_TWO_CARDS and len(set(balls)) > 2


def card_from(draft: Draft, free_centre: bool) -> Card:
    """The draft's card. Raises `ValueError` with its fault."""
    cells = _all_25(draft)
    if _is_by_column(cells):
        cells = [*cells[0::5], *cells[1::5], *cells[2::5], *cells[3::5], *cells[4::5]]
    centre, cells[CENTRE] = cells[CENTRE], FREE
    numbers = [cell for cell in cells if isinstance(cell, int)]
    if len(numbers) < 25:
        i, cell = next(pair for pair in enumerate(cells) if isinstance(pair[1], str))
        found = f"holds {show(cell)}" if cell else "is blank"
        raise ValueError(f"Row {i // 5 + 1}, column {LETTERS[i % 5]} {found}, but needs a number.")
    card = card_of(numbers)
    if centre != FREE and is_number(centre) and not free_centre:
        remedy = "Give free_centre=True, or number_from='centre' for a pack numbered there."
        raise ValueError(f"Row 3, column N holds {show(centre)}, but the centre is free. {remedy}")
    if any(card_from(copy, free_centre) != card for copy in draft.copies):
        raise ValueError("The text holds more than one card where it should give one.")
    return card


def centre_of(draft: Draft) -> str:
    """Its centre as written, or nothing if that is free or cannot be found."""
    with suppress(ValueError):
        return str(_all_25(draft)[CENTRE] or "")
    return ""


def _all_25(draft: Draft) -> list[Cell]:
    if draft.fault:
        raise ValueError(draft.fault)
    lines = _in_order(draft.lines, draft.labels) if draft.labels else draft.lines
    return _grid(lines) if len(lines) == 5 else _list(draft.cells, len(lines))


def _in_order(lines: list[list[Cell]], labels: list[Cell]) -> list[list[Cell]]:
    """Lettered lines go by their letters. Numbered ones could mean either order, so must agree."""
    missing = [letter for letter in LETTERS if letter not in labels]
    if len(missing) == 1:
        raise ValueError(f"Column {missing[0]} is missing.")
    if not missing and len(labels) == len(lines) == 5:
        return [lines[labels.index(letter)] for letter in LETTERS]
    numbers = [label for label in labels if isinstance(label, int)]
    if numbers != sorted(numbers):
        raise ValueError("The lines are not in the order of their labels.")
    return lines


def _grid(lines: list[list[Cell]]) -> list[Cell]:
    lines = [*lines[:2], _with_centre(lines[2], 5), *lines[3:]]
    cells = list(chain.from_iterable(lines))
    for index, line in enumerate(lines):
        if len(line) != 5:
            name = f"Column {LETTERS[index]}" if _is_by_column(cells) else f"Row {index + 1}"
            raise ValueError(f"{name} has {_contents(line)}, but a card is 5 by 5.")
    return cells


def _list(cells: list[Cell], lines: int) -> list[Cell]:
    if len(whole := _with_centre(cells, 25)) != 25:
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


def _contents(cells: list[Cell]) -> str:
    count = sum(isinstance(cell, int) and cell != FREE for cell in cells)
    others = [show(cell) if cell else "a blank" for cell in cells if isinstance(cell, str)]
    return " and ".join([f"{count} number{'s' * (count != 1)}", *others[:3]])
