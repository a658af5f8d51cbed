"""The checks that a move and its hint share, so that a button cannot disagree with the rule."""

from collections.abc import Iterable

from .errors import ErrorCode, IllegalMoveError
from .game import Game
from .patterns import Pattern
from .player import Player


def require_in_play(game: Game) -> None:
    if game._table.is_over:
        raise _game_over(game)


def require_no_win(game: Game) -> None:
    """Calls and joins stop at the first win, even if the game goes on for others to share it."""
    if game._table.is_over:
        raise _game_over(game)
    if game._table.wins:
        raise IllegalMoveError(
            ErrorCode.CLAIMS_OPEN, f"The calls have stopped for claims: {game._winners()} won."
        )


def player_in_play(game: Game, player: str) -> Player:
    """The player of that name, if the game is still there to be played."""
    holder = game.player(player)
    if game._table.is_over:
        raise _game_over(game)
    return holder


def player_yet_to_win(game: Game, player: str) -> Player:
    holder = player_in_play(game, player)
    if holder.name in game._table.winners:
        raise IllegalMoveError(ErrorCode.ALREADY_WON, f"{holder.name} has already won this game.")
    return holder


def require_call(game: Game, player: str) -> None:
    is_caller = game._is_caller(player)
    if not is_caller:  # A caller may have no card, but anybody else must.
        game.player(player)
    require_no_win(game)
    if not is_caller:
        raise IllegalMoveError(ErrorCode.NOT_CALLER, f"Only {game.caller} calls this game.")
    game.pool._require_a_ball_left()


def verified_lines(
    game: Game, holder: Player, indexes: Iterable[int] | None = None
) -> tuple[int, tuple[Pattern, ...]]:
    """The first of the player's cards to have lines all daubed and all called, and those lines."""
    patterns = game._table.rules.patterns
    for index in range(len(holder.cards)) if indexes is None else indexes:
        if daubed := holder._daubed_lines(index, patterns):
            # As in a hall, the daubs only make the claim. The call history decides it.
            called = patterns._called_on(holder.cards[index], game.pool.called)
            if lines := tuple(filter(called.__contains__, daubed)):
                return index, lines
    return 0, ()


def _game_over(game: Game) -> IllegalMoveError:
    return IllegalMoveError(ErrorCode.GAME_OVER, f"The game is over: {game._winners()} won.")
