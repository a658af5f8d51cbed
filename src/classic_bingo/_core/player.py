"""A player: a name, a seat, some cards and the daubs on them."""

from __future__ import annotations

import attrs

from .ball import FREE
from .card import ALL_CELLS, Card, to_card_index
from .patterns import Pattern, PatternRegistry


@attrs.frozen(repr=False, match_args=False)
class Player:
    """Somebody at the table. Get them from ``Game.player`` or ``Game.players``.

    Attributes:
        name: What they are called in every move.
        seat: From 1, in order of arrival. No seat is used twice in a game.
        cards: The cards that they hold.
        card: The first of those, which in the classic game is the only one.

    >>> import classic_bingo as bingo
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7)
    >>> ann = bingo.daub(bingo.call(game, "Ann"), "Ann", "G-53").player("Ann")
    >>> ann.daubed, ann.is_marked(1, 3)
    (frozenset({53}), True)
    """

    name: str
    seat: int
    cards: tuple[Card, ...]
    card: Card = attrs.field(eq=False)
    _cells: bytes = attrs.field(eq=False)  # The cards' cells end to end, 25 for each.
    _marks: int  # A bit for each of those cells.

    @property
    def daubed(self) -> frozenset[int]:
        """The daubed numbers, on any of the cards, without ``FREE``."""
        return frozenset(filter(self._has_daubed, set(self._cells) - {FREE}))

    def is_marked(self, row: int, column: int, *, card_index: int = 0) -> bool:
        """Whether that cell is daubed, or is the centre.

        Raises:
            InvalidInputError: ``invalid_argument``, for a card that they do not hold.
        """
        card = self.cards[to_card_index(card_index, len(self.cards))]
        return self._has_daubed(card[row, column])

    def __repr__(self) -> str:
        return f"<Player {self.name!r}: {len(self.daubed)} daubed>"

    def _holds(self, ball: int) -> bool:
        return ball in self._cells

    def _has_daubed(self, ball: int) -> bool:
        """Of a ball that they hold. One daub marks every card, so the first with it will do."""
        return self._marks >> self._cells.index(ball) & 1 == 1

    def _with_marks(self, cells: int) -> Player:
        return Player(self.name, self.seat, self.cards, self.card, self._cells, self._marks | cells)

    def _daubed_lines(self, index: int, patterns: PatternRegistry) -> tuple[Pattern, ...]:
        return patterns._within(self._marks >> 25 * index & ALL_CELLS)

    def _to_go(self, index: int, patterns: PatternRegistry) -> int:
        return patterns._fewest_missing(self._marks >> 25 * index & ALL_CELLS)


def newcomer(name: str, seat: int, cards: tuple[Card, ...]) -> Player:
    cells = b"".join([card._cells for card in cards])
    return Player(name, seat, cards, cards[0], cells, cells_with(FREE, cells))


def cells_with(number: int, cells: bytes) -> int:
    """A bit for each of these cells that holds the number."""
    found, index = 0, cells.find(number)
    while index >= 0:
        found |= 1 << index
        index = cells.find(number, index + 1)
    return found
