"""A game: one moment of play, as a value."""

from __future__ import annotations

from collections.abc import Callable

import attrs

from .errors import ErrorCode, IllegalMoveError
from .events import Event, Win
from .inputs import show
from .log import BLANK, Log, Pages, with_event
from .names import to_name
from .player import Player
from .pool import CallPool
from .rules import Rules
from .table import Table, indexes_of


@attrs.frozen(repr=False, match_args=False)
class Game:
    """One moment of a game. Get it from ``new_game``, and each later one from a move.

    A game never changes. It knows the undrawn order, so keep it with the host, and send players
    a ``wire.view`` of it.

    Attributes:
        players: Who is at the table, in seat order. It follows joins and leaves.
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
    def wins(self) -> tuple[Win, ...]:
        """The wins, in the order declared. ``shared_wins`` and ``play_on`` allow several."""
        return self._table.wins

    @property
    def places(self) -> tuple[tuple[Win, ...], ...]:
        """The wins grouped by prize, from the first.

        Under ``shared_wins``, wins with no call between them share a place.
        """
        return self._table.places

    @property
    def win(self) -> Win | None:
        """The first win, or ``None`` while nobody has won."""
        wins = self._table.wins
        return wins[0] if wins else None

    @property
    def is_over(self) -> bool:
        """Whether no move is possible, as after the win under classic rules, or after ``close``.

        An empty cage does not end a game.
        """
        return self._table.is_over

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
            message = f"Nobody called {show(name)} is in this game."
            if self._is_caller(name):
                message = f"{self.caller} calls this game, and holds no card."
            stranger = to_name(name) if isinstance(name, str) else None
            raise IllegalMoveError(ErrorCode.UNKNOWN_PLAYER, message, player=stranger) from None

    def __repr__(self) -> str:
        if self.is_over:
            state = f"won by {self._winners(repr)}"
        else:
            state = "claims open" if self._claims_are_open else "in play"
        counts = f"{len(self.players)} seated, {len(self.pool.called)} called"
        return f"<Game {self.number}: {counts}, {state}>"

    def _winners(self, write: Callable[[str], str] = str) -> str:
        """Who won, in words that stay short however many did."""
        match self.wins:
            case ():
                return "nobody"
            case (only,):
                return write(only.player)
            case wins:
                return f"{write(wins[0].player)} and {len(wins) - 1} more"

    @property
    def _claims_are_open(self) -> bool:
        """Whether a win has stopped the calls, in a game that goes on for others to share it."""
        return bool(self._table.wins) and not self.rules.play_on

    @property
    def _arrivals(self) -> tuple[Player, ...]:
        """All who have had a seat, leavers included, as they sat down."""
        return self._table.arrivals

    def _is_caller(self, name: object) -> bool:
        return isinstance(name, str) and name == self._table.caller

    def _after(
        self,
        event: Event,
        *,
        player: Player | None = None,
        pool: CallPool | None = None,
        players: tuple[Player, ...] | None = None,
        table: Table | None = None,
    ) -> Game:
        """The one step from a game to the next: log the event, and swap in what it changed."""
        if player:
            seated = list(self.players)
            seated[self._table.indexes[player.name]] = player
            players = tuple(seated)
        elif players is None:
            players = self.players
        return Game(
            table or self._table, players, pool or self.pool, with_event(self._pages, event)
        )

    def _as_dealt(self) -> Game:
        pool = CallPool._physical() if self.rules.physical_cage else self.pool._refilled()
        return opening(self.rules, self.number, self._table.first_caller, self._table.dealt, pool)


def opening(
    rules: Rules, number: int, caller: str, players: tuple[Player, ...], pool: CallPool
) -> Game:
    """A game in which nothing has happened yet."""
    indexes = indexes_of([player.name for player in players])
    table = Table(rules, number, caller, players, players, caller, indexes)
    return Game(table, players, pool, BLANK)
