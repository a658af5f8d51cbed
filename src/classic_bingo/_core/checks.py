"""The checks that a move and its hint share, so that a button cannot disagree with the rule."""

from collections.abc import Iterable

from .errors import ErrorCode, IllegalMoveError, refusal
from .game import Game
from .patterns import Pattern
from .player import Player


def require_in_play(game: Game) -> None:
    if game._table.is_over:
        raise _stopped(game, ErrorCode.GAME_OVER, "The game is over")


def require_calls_going_on(game: Game) -> None:
    """Calls and joins stop at the first win, unless the rules play on."""
    require_in_play(game)
    if game._claims_are_open:
        raise _stopped(game, ErrorCode.CLAIMS_OPEN, "The calls have stopped for claims")


def player_in_play(game: Game, player: str) -> Player:
    """The player of that name, if the game is still there to be played."""
    holder = game.player(player)
    require_in_play(game)
    return holder


def player_yet_to_win(game: Game, player: str) -> Player:
    holder = player_in_play(game, player)
    if holder.name in game._table.winners:
        raise refusal(ErrorCode.ALREADY_WON, holder.name, "has already won this game.")
    return holder


def require_call(game: Game, player: str) -> None:
    is_caller = game._is_caller(player)
    if not is_caller:  # A caller may have no card, but anybody else must.
        game.player(player)
    require_calls_going_on(game)
    if not is_caller:
        message = f"Only {game.caller} calls this game."
        raise IllegalMoveError(ErrorCode.NOT_CALLER, message, player=game.caller)
    game.pool._require_a_ball_left()


def verified_lines(
    game: Game, holder: Player, indexes: Iterable[int] | None = None, however_old: bool = False
) -> tuple[int, tuple[Pattern, ...]]:
    """The first of the player's cards to have lines that would win, and those lines."""
    rules = game._table.rules
    for index in range(len(holder.cards)) if indexes is None else indexes:
        if daubed := holder._daubed_lines(index, rules.patterns):
            # As in a hall, the daubs only make the claim. The call history decides it.
            card, calls = holder.cards[index], game.pool.called
            called = rules.patterns._called_on(card, calls, rules.last_ball and not however_old)
            if lines := tuple(line for line in daubed if line in called):
                return index, lines
    return 0, ()


def false_shout(game: Game, holder: Player) -> IllegalMoveError:
    """The refusal for a player who has no line that would win."""
    _, older_lines = verified_lines(game, holder, however_old=True)
    if not older_lines:
        return refusal(ErrorCode.NO_BINGO, holder.name, "has no completed line.")
    last = game.pool.last
    message = f"{holder.name} has no line through the last ball, {last}."
    return IllegalMoveError(ErrorCode.MISSED_LAST_BALL, message, player=holder.name, ball=last)


def _stopped(game: Game, code: ErrorCode, how: str) -> IllegalMoveError:
    winner = game.win.player if game.win else None
    return IllegalMoveError(code, f"{how}: {game._winners()} won.", player=winner)
