"""The moves. Each gives a new game or a refusal, and leaves the old game as it was."""

from __future__ import annotations

from .ball import BallLike, to_ball, to_ball_or_free
from .errors import ErrorCode, IllegalMoveError
from .events import Call, Daub, Win
from .game import Game
from .hints import completed_lines, daubable, player_in_play, require_call


def call(game: Game, player: str, ball: BallLike | None = None) -> Game:
    """Draw the next ball. Only the caller may, and a call never daubs.

    Args:
        player: The caller's name.
        ball: With a physical cage, the ball that came out. Otherwise the cage picks it.

    Raises:
        InvalidInputError: ``invalid_ball``.
        IllegalMoveError: ``unknown_player``, ``game_over``, ``not_caller``,
            ``cage_empty``, ``ball_required``, ``ball_not_allowed`` or ``already_called``.

    >>> import classic_bingo as bingo
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7)
    >>> print(bingo.call(game, "Ann").pool.last)
    G-53
    """
    ball = None if ball is None else to_ball(ball)
    require_call(game, player)
    if ball and not game.rules.physical_cage:
        raise IllegalMoveError(
            ErrorCode.BALL_NOT_ALLOWED, "The cage picks the ball: call without naming one."
        )
    return game._after(Call(game.caller, game.pool._pick(ball)))


def daub(game: Game, player: str, ball: BallLike) -> Game:
    """Mark a called number on the player's card.

    However old the call, it may still be daubed. A second daub of it, or one of ``FREE``, gives
    back the same game, so a double tap does no harm.

    Args:
        player: The name of somebody at the table.
        ball: A number, or a call such as ``"B-12"``.

    Raises:
        InvalidInputError: ``invalid_ball``.
        IllegalMoveError: ``unknown_player``, ``game_over``, ``not_on_card`` or ``not_called``.

    >>> import classic_bingo as bingo
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7)
    >>> bingo.daub(bingo.call(game, "Ann"), "Ann", "G-53").player("Ann").daubed
    frozenset({53})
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

    A false shout is refused, and costs nothing.

    Raises:
        IllegalMoveError: ``unknown_player``, ``game_over`` or ``no_bingo``.

    >>> import classic_bingo as bingo
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7, order=[14, 24, 46, 74])
    >>> for _ in range(4):
    ...     game = bingo.daub_all(bingo.call(game, "Ann"), "Ann")
    >>> print(bingo.declare(game, "Ann").win)
    Ann wins with row-3.
    """
    name = player_in_play(game, player).name
    lines = completed_lines(game, name)
    if not lines:
        raise IllegalMoveError(ErrorCode.NO_BINGO, f"{name} has no completed line.")
    return game._after(Win(name, lines))


def daub_all(game: Game, player: str) -> Game:
    """Daub all that is ``daubable``. If that is nothing, the same game comes back.

    Raises:
        IllegalMoveError: ``unknown_player``.

    >>> import classic_bingo as bingo
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7)
    >>> print(bingo.daub_all(bingo.call(game, "Ann"), "Ann").log[-1])
    Ann daubs G-53.
    """
    for ball in daubable(game, player):
        game = daub(game, player, ball)
    return game
