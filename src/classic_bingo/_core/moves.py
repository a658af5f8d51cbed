"""The moves. Each gives a new game or a refusal, and leaves the old game as it was."""

from .ball import BallLike, to_ball, to_ball_or_free
from .errors import ErrorCode, IllegalMoveError
from .events import Call, Daub, Win
from .game import Game
from .hints import completed_lines, daubable, player_in_play, require_call


def call(game: Game, player: str, ball: BallLike | None = None) -> Game:
    """The caller draws the next ball or, with a physical cage, says which `ball` came out.

    Raises `invalid_ball`, `unknown_player`, `game_over`, `not_caller`, `cage_empty`,
    `ball_required`, `ball_not_allowed` or `already_called`.
    """
    ball = None if ball is None else to_ball(ball)
    require_call(game, player)
    if ball and not game.rules.physical_cage:
        raise IllegalMoveError(
            ErrorCode.BALL_NOT_ALLOWED, "The cage picks the ball: call without naming one."
        )
    return game._after(Call(game.caller, game.pool._pick(ball)))


def daub(game: Game, player: str, ball: BallLike) -> Game:
    """Mark a called number. A cell that is marked already gives back the same game.

    Raises `invalid_ball`, `unknown_player`, `game_over`, `not_on_card` or `not_called`.
    """
    ball = to_ball_or_free(ball)
    holder = player_in_play(game, player)
    if not holder._holds(ball):
        raise IllegalMoveError(ErrorCode.NOT_ON_CARD, f"{ball} is not on {holder.name}'s card.")
    if holder._has_daubed(ball):
        return game
    if not game.pool._has_called(ball):
        raise IllegalMoveError(ErrorCode.NOT_CALLED, f"{ball} has not been called.")
    return game._after(Daub(holder.name, ball))


def declare(game: Game, player: str) -> Game:
    """Shout Bingo! The first shout that the call history bears out wins the game.

    Raises `unknown_player`, `game_over` or `no_bingo`.
    """
    name = player_in_play(game, player).name
    lines = completed_lines(game, name)
    if not lines:
        raise IllegalMoveError(ErrorCode.NO_BINGO, f"{name} has no completed line.")
    return game._after(Win(name, lines))


def daub_all(game: Game, player: str) -> Game:
    """Daub all that is `daubable`, which after a win is nothing. Raises `unknown_player`."""
    for ball in daubable(game, player):
        game = daub(game, player, ball)
    return game
