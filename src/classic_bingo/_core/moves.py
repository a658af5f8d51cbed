"""The moves. Each gives a new game or a refusal, and leaves the old game as it was."""

from __future__ import annotations

from .ball import Ball, BallLike, to_ball, to_ball_or_free
from .checks import false_shout, player_in_play, player_yet_to_win, require_call, verified_lines
from .errors import ErrorCode, IllegalMoveError
from .events import Call, Daub, Win
from .game import Game
from .hints import daubable
from .player import cells_with


def call(game: Game, player: str, ball: BallLike | None = None) -> Game:
    """Draw the next ball. Only the caller may, and a call never daubs.

    Args:
        player: The caller's name.
        ball: With a physical cage, the ball that came out. Otherwise the cage picks it.

    Raises:
        InvalidInputError: ``invalid_ball``.
        IllegalMoveError: ``unknown_player``, ``game_over``, ``claims_open``, ``not_caller``,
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
    pool, drawn = game.pool._draw(ball)
    return game._after(Call(game.caller, drawn), pool=pool)


def daub(game: Game, player: str, ball: BallLike) -> Game:
    """Mark a called number wherever it is on the player's cards.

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
    cells = cells_with(ball, holder._cells)
    if not cells:
        cards = "card" if len(holder.cards) == 1 else "cards"
        message = f"{ball} is not on {holder.name}'s {cards}."
        raise IllegalMoveError(ErrorCode.NOT_ON_CARD, message, player=holder.name, ball=Ball(ball))
    if holder._marks & cells:  # Daubed already.
        return game
    game.pool._require_called(ball)
    return game._after(Daub(holder.name, ball), player=holder._with_marks(cells))


def declare(game: Game, player: str) -> Game:
    """Shout Bingo! The first shout that the call history bears out wins the game.

    A false shout is refused, and costs nothing. Under ``last_ball``, the line must hold the latest
    call. Under ``shared_wins`` or ``play_on``, each other player may win too, until the host
    closes the game.

    Raises:
        IllegalMoveError: ``unknown_player``, ``game_over``, ``already_won``, ``missed_last_ball``
            or ``no_bingo``.

    >>> import classic_bingo as bingo
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7, order=[14, 24, 46, 74])
    >>> for _ in range(4):
    ...     game = bingo.daub_all(bingo.call(game, "Ann"), "Ann")
    >>> print(bingo.declare(game, "Ann").win)
    Ann wins with row-3.
    """
    holder = player_yet_to_win(game, player)
    card_index, lines = verified_lines(game, holder)
    if not lines:
        raise false_shout(game, holder)
    win = Win(holder.name, lines, card_index=card_index)
    return game._after(win, table=game._table.after_win(win, len(game.pool.called)))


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
