"""What a player could do now. The moves ask these same questions."""

from .ball import Ball
from .errors import ErrorCode, IllegalMoveError
from .game import Game
from .patterns import Pattern
from .player import Player


def can_call(game: Game, player: str) -> bool:
    """Whether `call` would succeed, given an uncalled ball if the cage is physical."""
    try:
        require_call(game, player)
    except IllegalMoveError:
        return False
    return True


def can_declare(game: Game, player: str) -> bool:
    """Whether `declare` would succeed."""
    try:
        return bool(completed_lines(game, player)) and not game.is_over
    except IllegalMoveError:
        return False


def daubable(game: Game, player: str) -> tuple[Ball, ...]:
    """The called, undaubed balls on the card, in call order. Raises `unknown_player`."""
    holder = game.player(player)
    if game.is_over:
        return ()
    return tuple(b for b in game.pool.called if holder._holds(b) and not holder._has_daubed(b))


def completed_lines(game: Game, player: str) -> tuple[Pattern, ...]:
    """The patterns that are fully daubed and fully called. Raises `unknown_player`."""
    holder, patterns = game.player(player), game._table.rules.patterns
    daubed = holder._daubed_lines(patterns)
    if not daubed:
        return ()
    # As in a hall, the daubs only make the claim. The call history decides it.
    called = patterns._called_on(holder.card, game.pool.called)
    return tuple(pattern for pattern in daubed if pattern in called)


def to_go(game: Game, player: str) -> int:
    """The fewest daubs still missing from any line. Raises `unknown_player`."""
    return game.player(player)._to_go(game.rules.patterns)


def needs(game: Game, player: str) -> tuple[Ball, ...]:
    """The balls that are a line's only uncalled number, ascending. Raises `unknown_player`."""
    card = game.player(player).card
    return tuple(map(Ball, sorted(set(game.rules.patterns._needs(card, game.pool.called)))))


def player_in_play(game: Game, player: str) -> Player:
    """The player of that name, if the game is still there to be played."""
    holder = game.player(player)
    if win := game._table.win:
        raise IllegalMoveError(ErrorCode.GAME_OVER, f"The game is over: {win.player} won.")
    return holder


def require_call(game: Game, player: str) -> None:
    player_in_play(game, player)
    if player != game._table.caller:
        raise IllegalMoveError(ErrorCode.NOT_CALLER, f"Only {game.caller} calls this game.")
    game.pool._require_a_ball_left()
