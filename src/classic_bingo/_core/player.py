"""A player: a name, a card and the daubs on it."""

from __future__ import annotations

import attrs

from .card import CENTRE, Card
from .constructors import private_constructor
from .patterns import Pattern, PatternRegistry


@private_constructor
@attrs.frozen(repr=False, match_args=False)
class Player:
    """Somebody at the table. Get them from ``Game.player`` or ``Game.players``.

    Attributes:
        name: What they are called in every move.
        card: The card that they hold.

    >>> import classic_bingo as bingo
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7)
    >>> ann = bingo.daub(bingo.call(game, "Ann"), "Ann", "G-53").player("Ann")
    >>> ann.daubed, ann.is_marked(1, 3)
    (frozenset({53}), True)
    """

    name: str
    card: Card
    _marks: int = 1 << CENTRE

    @property
    def daubed(self) -> frozenset[int]:
        """The daubed numbers, without ``FREE``."""
        return frozenset(filter(self._has_daubed, self.card.numbers))

    def is_marked(self, row: int, column: int) -> bool:
        """Whether that cell is daubed, or is the centre."""
        return self._has_daubed(self.card[row, column])

    def __repr__(self) -> str:
        return f"<Player {self.name!r}: {len(self.daubed)} daubed>"

    def _holds(self, ball: int) -> bool:
        return ball in self.card._cells

    def _has_daubed(self, ball: int) -> bool:
        return self._marks >> self.card._cells.index(ball) & 1 == 1

    def _with_daub(self, ball: int) -> Player:
        return Player(self.name, self.card, self._marks | self.card._cell_of(ball))

    def _daubed_lines(self, patterns: PatternRegistry) -> tuple[Pattern, ...]:
        return patterns._within(self._marks)

    def _to_go(self, patterns: PatternRegistry) -> int:
        return patterns._fewest_missing(self._marks)
