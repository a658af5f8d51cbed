"""Numbered cards, such as a hall prints and sells, and who has won among them."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from operator import or_

import attrs

from classic_bingo import SINGLE_LINES, Ball, BallLike, Card, PatternRegistry
from classic_bingo._core.ball import COLUMNS, call_history
from classic_bingo._core.card import CENTRE, MAX_PACK, dealt_card, require_card
from classic_bingo._core.inputs import MAX_NUMBER, as_int, instance, sequence, whole_number
from classic_bingo._core.patterns import require_registry

__all__ = ["Pack"]

_IS_NOT_ZERO = b"\0".ljust(256, b"\1")
_BITS = [[bit for bit in range(8) if octet >> bit & 1] for octet in range(256)]


@attrs.frozen(init=False, eq=False, repr=False, match_args=False)
class Pack(Mapping[int, Card]):
    """An immutable mapping from card number to ``Card``, in ascending order.

    It needs no ``Game``: give it the calls, and it says which cards have won or are close.

    Args:
        cards: Up to 1,000,000. A list is numbered from 1, and a mapping keeps its numbers,
            which run from 0 to 2**53 - 1.

    Raises:
        InvalidInputError: ``invalid_card`` or ``invalid_argument``.

    >>> import classic_bingo as bingo
    >>> pack = Pack(bingo.deal_cards(600, seed=7))
    >>> Pack({number: pack[number] for number in range(101, 401)})
    <Pack: 300 cards, 101 to 400>
    """

    _numbers: Sequence[int]  # An array, which takes eight bytes for each.
    _cells: bytes  # 25 for each card.
    # For each cell and ball, the cards that have that ball there. A set of cards is an int with a
    # bit for each, so that one `&` or `|` asks about the whole pack. Only ever read.
    _holders: tuple[dict[int, int], ...]

    def __init__(self, cards: Iterable[Card] | Mapping[int, Card]) -> None:
        if isinstance(cards, Mapping):
            keys = sequence(cards, "cards", MAX_PACK)
            by_number = {
                whole_number(key, "A card's number", 0, MAX_NUMBER): cards[key] for key in keys
            }
            numbers = tuple(sorted(by_number))
            listed = [by_number[number] for number in numbers]
        else:
            listed = sequence(cards, "cards", MAX_PACK)
            numbers = tuple(range(1, len(listed) + 1))
        cells = b"".join([require_card(card)._cells for card in listed])
        object.__setattr__(self, "_numbers", array("q", numbers))
        object.__setattr__(self, "_cells", cells)
        object.__setattr__(self, "_holders", tuple(_holders(cells, cell) for cell in range(25)))

    def winners(
        self,
        called: Iterable[BallLike],
        *,
        patterns: PatternRegistry = SINGLE_LINES,
        last_ball: bool = False,
    ) -> tuple[int, ...]:
        """The ascending numbers of the cards on which these calls complete a line.

        Args:
            last_ball: Count only the lines that hold the last of ``called``, which cannot be a set.

        Raises:
            InvalidInputError: ``invalid_ball``, ``invalid_argument`` or ``invalid_pattern``.

        >>> import classic_bingo as bingo
        >>> Pack(bingo.deal_cards(600, seed=7)).winners([14, 24, 46, 74])
        (1,)
        """
        balls = call_history(called, in_order=instance(last_ball, bool, "last_ball"))
        covered, won = self._covered(balls), 0
        covered_last = self._covered(balls[-1:]) if last_ball else []
        for line in _lines(patterns):
            [complete] = self._lacking_at_most(0, line, covered)
            if last_ball:
                complete &= reduce(or_, [covered_last[cell] for cell in line], 0)
            won |= complete
        return self._numbers_of(won)

    def away(
        self,
        called: Iterable[BallLike],
        calls: int = 1,
        *,
        patterns: PatternRegistry = SINGLE_LINES,
    ) -> tuple[int, ...]:
        """The ascending numbers of the cards whose nearest line lacks exactly so many calls.

        Args:
            called: The balls that are out.
            calls: From 0 to 5.

        Raises:
            InvalidInputError: ``invalid_ball``, ``invalid_argument`` or ``invalid_pattern``.

        >>> import classic_bingo as bingo
        >>> Pack(bingo.deal_cards(3, seed=7)).away([14, 24, 46])
        (1,)
        """
        covered = self._covered(call_history(called))
        calls = whole_number(calls, "calls", 0, 5)
        near = nearer = 0
        for line in _lines(patterns):
            within = self._lacking_at_most(calls, line, covered)
            near |= within[calls]
            nearer |= within[calls - 1] if calls else 0
        return self._numbers_of(near & ~nearer)

    def needs(
        self,
        called: Iterable[BallLike],
        *,
        patterns: PatternRegistry = SINGLE_LINES,
        last_ball: bool = False,
    ) -> Mapping[Ball, tuple[int, ...]]:
        """Each ball that would give some card its first line, with those cards, all ascending.

        Args:
            last_ball: Count a later line too. Each ball's cards are then those that
                ``winners(last_ball=True)`` gives after it.

        Raises:
            InvalidInputError: ``invalid_ball``, ``invalid_argument`` or ``invalid_pattern``.

        >>> import classic_bingo as bingo
        >>> Pack(bingo.deal_cards(3, seed=7)).needs([14, 24, 46])
        {Ball(74): (1,)}
        """
        instance(last_ball, bool, "last_ball")
        covered, won = self._covered(call_history(called)), 0
        waiting = [0] * 25  # For each cell, the cards that lack only it in some line.
        for line in _lines(patterns):
            complete, nearly = self._lacking_at_most(1, line, covered)
            if not last_ball:
                won |= complete
            for cell in line:
                waiting[cell] |= nearly & ~covered[cell]
        needed = dict.fromkeys(range(1, 76), 0)
        for cell, holders in enumerate(self._holders):
            for ball, cards in holders.items():
                needed[ball] |= cards & waiting[cell]
        found = {Ball(ball): self._numbers_of(cards & ~won) for ball, cards in needed.items()}
        return {ball: numbers for ball, numbers in found.items() if numbers}

    @property
    def duplicates(self) -> tuple[tuple[int, ...], ...]:
        """Ascending tuples of the numbers that share a face. Bought packs do have them."""
        faces: dict[bytes, list[int]] = {}
        for index, number in enumerate(self._numbers):
            faces.setdefault(self._face(index), []).append(number)
        return tuple(tuple(numbers) for numbers in faces.values() if len(numbers) > 1)

    def __getitem__(self, number: int) -> Card:
        key = as_int(number)
        index = len(self) if key is None else bisect_left(self._numbers, key)
        if index == len(self) or self._numbers[index] != key:
            raise KeyError(number)
        return dealt_card(self._face(index))

    def __iter__(self) -> Iterator[int]:
        return iter(self._numbers)

    def __len__(self) -> int:
        return len(self._numbers)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Pack):
            return (self._numbers, self._cells) == (other._numbers, other._cells)
        return Mapping.__eq__(self, other)

    def __hash__(self) -> int:
        return hash(self._cells)

    def __repr__(self) -> str:
        span = f", {self._numbers[0]} to {self._numbers[-1]}" if len(self) > 1 else ""
        return f"<Pack: {len(self)} card{'s' * (len(self) != 1)}{span}>"

    def _face(self, index: int) -> bytes:
        return self._cells[25 * index : 25 * index + 25]

    def _covered(self, balls: list[Ball]) -> list[int]:
        """For each cell, the cards on which it has been called."""
        return [
            reduce(or_, [holders[ball] for ball in balls if ball in holders] or [0])
            for holders in self._holders
        ]

    def _lacking_at_most(self, calls: int, line: list[int], covered: list[int]) -> list[int]:
        """For each count from 0 to `calls`, the cards that lack no more of this line than that."""
        everyone = (1 << len(self)) - 1
        within = [everyone] * (calls + 1)  # Before any cell is looked at, nobody lacks anything.
        for cell in line:
            for count in range(calls, 0, -1):
                has_this_cell = within[count] & covered[cell]
                can_spare_it = within[count - 1]
                within[count] = has_this_cell | can_spare_it
            within[0] &= covered[cell]
        return within

    def _numbers_of(self, cards: int) -> tuple[int, ...]:
        octets, numbers = cards.to_bytes(len(self) // 8 + 1, "little"), self._numbers
        flags, found = octets.translate(_IS_NOT_ZERO), []  # So that `find` skips 8 cards at a time.
        index = flags.find(1)
        while index >= 0:
            for bit in _BITS[octets[index]]:
                found.append(numbers[8 * index + bit])
            index = flags.find(1, index + 1)
        return tuple(found)


def _holders(cells: bytes, cell: int) -> dict[int, int]:
    balls = cells[cell::25][::-1]  # The first card is the lowest bit.
    return {
        ball: int(b"0" + balls.translate((b"0" * ball + b"1").ljust(256, b"0")), 2)
        for ball in (() if cell == CENTRE else COLUMNS[cell % 5])
    }


def _lines(patterns: PatternRegistry) -> list[list[int]]:
    """Each pattern's cells, but for the centre."""
    return [
        [5 * row + column for row, column in pattern.cells if 5 * row + column != CENTRE]
        for pattern in require_registry(patterns).values()
    ]
