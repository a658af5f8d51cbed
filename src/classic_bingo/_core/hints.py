"""What a player could do now. The moves ask these same questions."""

from __future__ import annotations

from .ball import Ball
from .errors import ErrorCode, IllegalMoveError
from .game import Game
from .patterns import Pattern
from .player import Player


def can_call(game: Game, player: str) -> bool:
    """Whether ``call`` would succeed, given an uncalled ball if the cage is physical.

    It is false for a stranger.

    >>> import classic_bingo as bingo
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7)
    >>> bingo.can_call(game, "Ann"), bingo.can_call(game, "Bob")
    (True, False)
    """
    try:
        require_call(game, player)
    except IllegalMoveError:
        return False
    return True


def can_declare(game: Game, player: str) -> bool:
    """Whether ``declare`` would succeed. It is false for a stranger.

    >>> import classic_bingo as bingo
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7, order=[14, 24, 46, 74])
    >>> for _ in range(4):
    ...     game = bingo.daub_all(bingo.call(game, "Ann"), "Ann")
    >>> bingo.can_declare(game, "Ann"), bingo.can_declare(game, "Bob")
    (True, False)
    """
    try:
        return bool(completed_lines(game, player)) and not game.is_over
    except IllegalMoveError:
        return False


def daubable(game: Game, player: str) -> tuple[Ball, ...]:
    """The called balls that the player has yet to daub, in call order. None once it is over.

    Raises:
        IllegalMoveError: ``unknown_player``.

    >>> import classic_bingo as bingo
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7)
    >>> bingo.daubable(bingo.call(game, "Ann"), "Ann")
    (Ball(53),)
    """
    holder = game.player(player)
    if game.is_over:
        return ()
    return tuple(b for b in game.pool.called if holder._holds(b) and not holder._has_daubed(b))


def completed_lines(game: Game, player: str) -> tuple[Pattern, ...]:
    """The lines that a declare would win with: those that are all daubed and all called.

    Raises:
        IllegalMoveError: ``unknown_player``.

    >>> import classic_bingo as bingo
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7, order=[14, 24, 46, 74])
    >>> for _ in range(4):
    ...     game = bingo.daub_all(bingo.call(game, "Ann"), "Ann")
    >>> [line.name for line in bingo.completed_lines(game, "Ann")]
    ['row-3']
    """
    holder, patterns = game.player(player), game._table.rules.patterns
    daubed = holder._daubed_lines(patterns)
    if not daubed:
        return ()
    # As in a hall, the daubs only make the claim. The call history decides it.
    called = patterns._called_on(holder.card, game.pool.called)
    return tuple(pattern for pattern in daubed if pattern in called)


def to_go(game: Game, player: str) -> int:
    """The fewest daubs that the player still lacks in any line.

    Raises:
        IllegalMoveError: ``unknown_player``.

    >>> import classic_bingo as bingo
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7, order=[14, 24, 46, 74])
    >>> for _ in range(3):
    ...     game = bingo.daub_all(bingo.call(game, "Ann"), "Ann")
    >>> bingo.to_go(game, "Ann")
    1
    """
    return game.player(player)._to_go(game.rules.patterns)


def needs(game: Game, player: str) -> tuple[Ball, ...]:
    """The balls that are the only uncalled number in one of the player's lines, ascending.

    Raises:
        IllegalMoveError: ``unknown_player``.

    >>> import classic_bingo as bingo
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7, order=[14, 24, 46, 74])
    >>> for _ in range(3):
    ...     game = bingo.daub_all(bingo.call(game, "Ann"), "Ann")
    >>> bingo.needs(game, "Ann")
    (Ball(74),)
    """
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
