"""A card: five columns of numbers around a free centre."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, ClassVar

import attrs

from .ball import COLUMNS, FREE, LETTERS, Ball, BallLike, to_ball_or_free
from .errors import ErrorCode, InvalidInputError
from .inputs import instance, refuse_repeats, sequence, show, whole_number

MAX_PACK = 1_000_000
MAX_HAND = 100  # The cards that one player may hold.
CENTRE = 12  # Cells are indexed 0 to 24 in reading order; a set of them is an int's bits.
ALL_CELLS = 2**25 - 1

_COLUMN_OF = ("*" + "".join(letter * 15 for letter in LETTERS)).ljust(256).encode()
_COLUMN_OF_EACH_CELL = b"BINGOBINGOBI*GOBINGOBINGO"
_LISTS = (list, tuple)


@attrs.frozen(init=False, repr=False, match_args=False)
class Card:
    """Five rows of five numbers around a free centre.

    The columns take B 1-15, I 16-30, N 31-45, G 46-60 and O 61-75, with no number twice.
    ``card[row, column]`` counts from 0, and ``ball in card`` is true of ``FREE`` too. ``str()`` is
    the grid, and a card is not iterable.

    Args:
        rows: Numbers or their text, from the top. The centre is ``FREE``, ``"0"`` or ``"FREE"``.

    Raises:
        InvalidInputError: ``invalid_card``, with a message that names the cell.

    >>> card = Card([[6, 28, 39, 60, 65],
    ...              [3, 26, 37, 53, 72],
    ...              [14, 24, "FREE", 46, 74],
    ...              [4, 27, 43, 58, 68],
    ...              [15, 19, 31, 47, 66]])
    >>> card[0, 4], "B-14" in card
    (65, True)
    """

    _cells: bytes

    # Without this, `__getitem__` would make a card look iterable.
    __iter__: ClassVar[None] = None

    def __init__(self, rows: Iterable[Iterable[BallLike]]) -> None:
        object.__setattr__(self, "_cells", _sound_cells(rows) or _checked_cells(rows))

    @classmethod
    def from_columns(cls, columns: Iterable[Iterable[BallLike]]) -> Card:
        """The card with these columns, B to O.

        Raises:
            InvalidInputError: ``invalid_card``.

        >>> import classic_bingo as bingo
        >>> card = bingo.deal_card(1, seed=7)
        >>> bingo.Card.from_columns(card.columns) == card
        True
        """
        return cls(zip(*_grid(columns, "column"), strict=True))

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        """The five rows, from the top."""
        return tuple(tuple(self._cells[start : start + 5]) for start in range(0, 25, 5))

    @property
    def columns(self) -> tuple[tuple[int, ...], ...]:
        """The five columns, B to O."""
        return tuple(tuple(self._cells[start::5]) for start in range(5))

    @property
    def numbers(self) -> frozenset[int]:
        """The 24 numbers, without ``FREE``."""
        return frozenset(self._cells) - {FREE}

    def position(self, ball: BallLike) -> tuple[int, int] | None:
        """The ball's ``(row, column)``, or ``None`` if it is not on the card.

        Raises:
            InvalidInputError: ``invalid_ball``.

        >>> import classic_bingo as bingo
        >>> bingo.deal_card(1, seed=7).position("O-65")
        (0, 4)
        """
        index = self._cells.find(to_ball_or_free(ball))
        return None if index < 0 else divmod(index, 5)

    def __contains__(self, ball: Any) -> bool:
        try:
            return (ball if type(ball) is Ball else to_ball_or_free(ball)) in self._cells
        except InvalidInputError:
            return False

    def __getitem__(self, cell: tuple[int, int]) -> int:
        row, column = cell
        return self.rows[row][column]

    def __str__(self) -> str:
        grid = [LETTERS, *([str(n or "FREE") for n in row] for row in self.rows)]
        return "\n".join(" ".join(f"{cell:>2}".center(4) for cell in row).rstrip() for row in grid)

    def __repr__(self) -> str:
        return f"Card({[list(row) for row in self.rows]})"

    def _number_in(self, cell: int) -> int:
        """The number in the cell with this bit."""
        return self._cells[cell.bit_length() - 1]

    def _cells_holding(self, balls: Iterable[int]) -> int:
        """The cells that these balls cover, and the centre."""
        cells = 1 << CENTRE
        for index in map(self._cells.find, balls):
            if index >= 0:
                cells |= 1 << index
        return cells


def dealt_card(cells: bytes) -> Card:
    """A card that is right by construction. Checking it would cost more than dealing it."""
    card = object.__new__(Card)
    object.__setattr__(card, "_cells", cells)
    return card


def is_a_card(cells: bytes) -> bool:
    """Whether each of these is in its own column's range, and none is there twice."""
    return cells.translate(_COLUMN_OF) == _COLUMN_OF_EACH_CELL and len(set(cells)) == 25


def to_card_index(index: int, cards: int = MAX_HAND) -> int:
    return whole_number(index, "card_index", 0, cards - 1)


def to_hand(cards: Card | Iterable[Card]) -> tuple[Card, ...]:
    """The cards that one player brings."""
    if isinstance(cards, str | bytes) or not isinstance(cards, Iterable):
        return (require_card(cards),)
    listed = sequence(cards, "A player's cards", MAX_HAND, ErrorCode.INVALID_SETUP)
    hand = tuple(map(require_card, listed))
    if not hand:
        raise InvalidInputError(ErrorCode.INVALID_SETUP, "A player needs at least one card.")
    if len(set(hand)) < len(hand):
        raise InvalidInputError(ErrorCode.INVALID_SETUP, "A player has the same card twice.")
    return hand


def require_card(card: object) -> Card:
    return instance(card, Card, "A card", ErrorCode.INVALID_CARD)


def require_cards(cards: object) -> list[Card]:
    """One or more cards, in order."""
    listed = sequence(cards, "cards", MAX_PACK)
    if not listed:
        raise InvalidInputError(ErrorCode.INVALID_ARGUMENT, "cards must hold at least one card.")
    return [require_card(card) for card in listed]


def _sound_cells(rows: Any) -> bytes | None:
    """The cells, if these are five lists of five ints that make a card. All are checked at once."""
    if type(rows) not in _LISTS or len(rows) != 5:
        return None
    numbers: list[int] = []
    for row in rows:
        if type(row) not in _LISTS or len(row) != 5:
            return None
        numbers += row
    for kind in set(map(type, numbers)):
        if kind is bool or not issubclass(kind, int):
            return None
    try:
        cells = bytes(numbers)
    except ValueError:
        return None
    return cells if is_a_card(cells) else None


def _checked_cells(rows: object) -> bytes:
    """One cell at a time, which reads any spelling of a ball and names any fault."""
    values = [value for row in _grid(rows, "row") for value in row]
    cells = [_checked_cell(index, value) for index, value in enumerate(values)]
    for column, letter in enumerate(LETTERS):
        refuse_repeats(cells[column::5], f"column {letter}", ErrorCode.INVALID_CARD)
    return bytes(cells)


def _grid(lines: object, line: str) -> list[list[Any]]:
    labels = LETTERS if line == "column" else "12345"
    return [
        _five(cells, f"{line.title()} {label}", "cells")
        for label, cells in zip(labels, _five(lines, "A card", f"{line}s"), strict=True)
    ]


def _five(values: object, what: str, parts: str) -> list[Any]:
    items = sequence(values, what, 5, ErrorCode.INVALID_CARD)
    if len(items) < 5:
        raise _invalid(f"{what} needs 5 {parts}, but has {len(items)}.")
    return items


def _checked_cell(index: int, value: BallLike) -> int:
    row, column = divmod(index, 5)
    if index == CENTRE and isinstance(value, str) and value.strip().upper() in ("0", "FREE"):
        return FREE
    allowed = (FREE,) if index == CENTRE else COLUMNS[column]
    try:
        if (number := to_ball_or_free(value)) in allowed:
            return number
    except InvalidInputError:
        pass  # The message below says where the cell is.
    letter = LETTERS[column]
    rule = f"{letter} takes {allowed[0]} to {allowed[-1]}"
    raise _invalid(
        f"Row {row + 1}, column {letter} holds {show(value)}, "
        f"but {'the centre is FREE (0)' if index == CENTRE else rule}."
    )


def _invalid(message: str) -> InvalidInputError:
    return InvalidInputError(ErrorCode.INVALID_CARD, message)
