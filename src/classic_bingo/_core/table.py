"""The part of a game that calls and daubs never change."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby

import attrs

from .events import Win
from .player import Player
from .rules import Rules


@attrs.frozen(repr=False)
class Table:
    """A game's states share one of these, so that a call or a daub need not copy it."""

    rules: Rules
    number: int
    first_caller: str
    dealt: tuple[Player, ...]  # Those who were there at the deal, with no daubs.
    arrivals: tuple[Player, ...]  # The same and all who have joined, leavers included.
    caller: str
    indexes: dict[str, int] = attrs.field(eq=False)  # Into `Game.players`. Only ever read.
    wins: tuple[Win, ...] = ()
    winners: dict[str, int] = attrs.field(factory=dict, eq=False)  # After how many calls each won.
    is_over: bool = False

    def after_win(self, win: Win, calls: int) -> Table:
        wins, winners = self.wins + (win,), {**self.winners, win.player: calls}
        goes_on = self.rules.shared_wins or self.rules.play_on
        return attrs.evolve(self, wins=wins, winners=winners, is_over=not goes_on)

    def after_join(self, player: Player) -> Table:
        indexes = {**self.indexes, player.name: len(self.indexes)}
        return attrs.evolve(self, arrivals=self.arrivals + (player,), indexes=indexes)

    def after_leave(self, name: str) -> Table:
        names = list(self.indexes)
        caller = round_from(name, names)[0] if name == self.caller else self.caller
        names.remove(name)
        return attrs.evolve(self, caller=caller, indexes=indexes_of(names))

    def after_close(self) -> Table:
        return attrs.evolve(self, is_over=True)

    @property
    def places(self) -> tuple[tuple[Win, ...], ...]:
        if not self.rules.shared_wins:
            return tuple((win,) for win in self.wins)
        on_each_ball = groupby(self.wins, key=lambda win: self.winners[win.player])
        return tuple(tuple(wins) for _, wins in on_each_ball)

    @property
    def next_seat(self) -> int:
        return len(self.arrivals) + 1


def indexes_of(names: Iterable[str]) -> dict[str, int]:
    return {name: index for index, name in enumerate(names)}


def round_from(name: str, names: list[str]) -> list[str]:
    """Everybody round the table, starting with whoever sits after this player."""
    start = names.index(name) + 1
    return names[start:] + names[:start]
