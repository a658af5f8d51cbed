"""A game: one moment of play, as a value."""

from __future__ import annotations

from typing import assert_never

import attrs

from .constructors import private_constructor
from .errors import ErrorCode, IllegalMoveError
from .events import Call, Daub, Event, Win
from .inputs import show
from .log import BLANK, Log, Pages, with_event
from .player import Player
from .pool import CallPool
from .rules import Rules
from .table import Table


@private_constructor
@attrs.frozen(repr=False, match_args=False)
class Game:
    """One moment of a game. Get it from ``new_game``, and each later one from a move.

    A game never changes. It knows the undrawn order, so keep it with the host, and send players
    a ``wire.view`` of it.

    Attributes:
        players: Who is at the table, in seat order.
        pool: The cage, with the calls so far.

    >>> import classic_bingo as bingo
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7)
    >>> bingo.call(game, "Ann")
    <Game 1: 2 seated, 1 called, in play>
    >>> game
    <Game 1: 2 seated, 0 called, in play>
    """

    _table: Table
    players: tuple[Player, ...]
    pool: CallPool
    _pages: Pages

    @property
    def rules(self) -> Rules:
        """The rules that this game is played by."""
        return self._table.rules

    @property
    def number(self) -> int:
        """Which game of its series this is, from 1."""
        return self._table.number

    @property
    def caller(self) -> str:
        """The name of whoever calls the balls."""
        return self._table.caller

    @property
    def log(self) -> Log:
        """All that has happened, oldest first. It reads like a tuple of events, and equals one."""
        return Log(*self._pages)

    @property
    def win(self) -> Win | None:
        """The win, or ``None`` while nobody has won."""
        return self._table.win

    @property
    def is_over(self) -> bool:
        """Whether somebody has won. An empty cage does not end a game."""
        return self.win is not None

    def player(self, name: str) -> Player:
        """The player of that name.

        Raises:
            IllegalMoveError: ``unknown_player``.

        >>> import classic_bingo as bingo
        >>> bingo.new_game(["Ann", "Bob"]).player("Bob")
        <Player 'Bob': 0 daubed>
        """
        try:
            return self.players[self._table.indexes[name]]
        except (KeyError, TypeError):
            raise IllegalMoveError(
                ErrorCode.UNKNOWN_PLAYER, f"Nobody called {show(name)} is in this game."
            ) from None

    def __repr__(self) -> str:
        state = f"won by {self.win.player!r}" if self.win else "in play"
        counts = f"{len(self.players)} seated, {len(self.pool.called)} called"
        return f"<Game {self.number}: {counts}, {state}>"

    def _after(self, event: Event) -> Game:
        """The one step from a game to the next. The move has checked that the event is legal."""
        table, players, pool = self._table, self.players, self.pool
        match event:
            case Call():
                pool = pool._after(event.ball)
            case Daub():
                seated, index = list(players), table.indexes[event.player]
                seated[index] = seated[index]._with_daub(event.ball)
                players = tuple(seated)
            case Win():
                table = attrs.evolve(table, win=event)
            case _:
                assert_never(event)
        return Game(table, players, pool, with_event(self._pages, event))

    def _as_dealt(self) -> Game:
        pool = CallPool._physical() if self.rules.physical_cage else self.pool._refilled()
        return opening(self.rules, self.number, self.caller, self._table.dealt, pool)


def opening(
    rules: Rules, number: int, caller: str, players: tuple[Player, ...], pool: CallPool
) -> Game:
    """A game in which nothing has happened yet."""
    indexes = {player.name: index for index, player in enumerate(players)}
    return Game(Table(rules, number, caller, players, indexes), players, pool, BLANK)
