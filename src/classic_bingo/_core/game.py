"""A game: one moment of play, as a value."""

import attrs

from .errors import ErrorCode, IllegalMoveError
from .events import Win
from .inputs import show
from .log import Log
from .player import Player
from .pool import CallPool
from .rules import Rules


@attrs.frozen
class Setup:
    """What no move changes. Every state of a game shares one, so a move need not copy it."""

    rules: Rules
    number: int
    caller: str
    seats: dict[str, int] = attrs.field(eq=False)  # An index into `Game.players`; only ever read.


@attrs.frozen(repr=False, match_args=False)
class Game:
    """A game, from `new_game` or a move. It knows the undrawn order: keep it with the host."""

    _setup: Setup
    players: tuple[Player, ...]
    pool: CallPool
    log: Log
    win: Win | None = None

    @property
    def rules(self) -> Rules:
        """The rules that this game is played by."""
        return self._setup.rules

    @property
    def number(self) -> int:
        """Which game of its series this is, from 1."""
        return self._setup.number

    @property
    def caller(self) -> str:
        """The name of the player who calls this game."""
        return self._setup.caller

    @property
    def is_over(self) -> bool:
        """Whether somebody has won. An empty cage does not end a game."""
        return self.win is not None

    def player(self, name: str) -> Player:
        """The player of that name. Raises `unknown_player`."""
        return self.players[self._seat(name)]

    def __repr__(self) -> str:
        state = f"won by {self.win.player!r}" if self.win else "in play"
        counts = f"{len(self.players)} seated, {len(self.pool.called)} called"
        return f"<Game {self.number}: {counts}, {state}>"

    def _seat(self, name: str) -> int:
        try:
            return self._setup.seats[name]
        except (KeyError, TypeError):
            raise IllegalMoveError(
                ErrorCode.UNKNOWN_PLAYER, f"Nobody called {show(name)} is in this game."
            ) from None
