"""What a player could do now. The moves ask these same questions."""

from __future__ import annotations

from collections.abc import Iterable

from .ball import Ball
from .card import to_card_index
from .checks import player_yet_to_win, require_call, verified_lines
from .errors import IllegalMoveError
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
        _, lines = verified_lines(game, game.player(player))
        return bool(lines and player_yet_to_win(game, player))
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


def completed_lines(
    game: Game, player: str, *, card_index: int | None = None
) -> tuple[Pattern, ...]:
    """The lines that a declare would win with: those that are all daubed and all called.

    Under ``last_ball`` they also hold the latest call. They are all on one card: the first that
    has any.

    Args:
        card_index: Which of ``Player.cards`` to ask about. By default, all of them.

    Raises:
        InvalidInputError: ``invalid_argument``.
        IllegalMoveError: ``unknown_player``.

    >>> import classic_bingo as bingo
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7, order=[14, 24, 46, 74])
    >>> for _ in range(4):
    ...     game = bingo.daub_all(bingo.call(game, "Ann"), "Ann")
    >>> [line.name for line in bingo.completed_lines(game, "Ann")]
    ['row-3']
    """
    _, lines = verified_lines(game, *_cards_asked(game, player, card_index))
    return lines


def to_go(game: Game, player: str, *, card_index: int | None = None) -> int:
    """The fewest daubs that the player still lacks in any line.

    Args:
        card_index: Which of ``Player.cards`` to ask about. By default, all of them.

    Raises:
        InvalidInputError: ``invalid_argument``.
        IllegalMoveError: ``unknown_player``.

    >>> import classic_bingo as bingo
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7, order=[14, 24, 46, 74])
    >>> for _ in range(3):
    ...     game = bingo.daub_all(bingo.call(game, "Ann"), "Ann")
    >>> bingo.to_go(game, "Ann")
    1
    """
    holder, indexes = _cards_asked(game, player, card_index)
    return min([holder._to_go(index, game.rules.patterns) for index in indexes])


def needs(game: Game, player: str, *, card_index: int | None = None) -> tuple[Ball, ...]:
    """The balls that are the only uncalled number in one of the player's lines, ascending.

    Args:
        card_index: Which of ``Player.cards`` to ask about. By default, all of them.

    Raises:
        InvalidInputError: ``invalid_argument``.
        IllegalMoveError: ``unknown_player``.

    >>> import classic_bingo as bingo
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7, order=[14, 24, 46, 74])
    >>> for _ in range(3):
    ...     game = bingo.daub_all(bingo.call(game, "Ann"), "Ann")
    >>> bingo.needs(game, "Ann")
    (Ball(74),)
    """
    holder, indexes = _cards_asked(game, player, card_index)
    patterns, called = game.rules.patterns, game.pool.called
    numbers = {n for index in indexes for n in patterns._needs(holder.cards[index], called)}
    return tuple(map(Ball, sorted(numbers)))


def _cards_asked(game: Game, player: str, card_index: int | None) -> tuple[Player, Iterable[int]]:
    if card_index is None:
        holder = game.player(player)
        return holder, range(len(holder.cards))
    to_card_index(card_index)  # Malformed input is reported before a stranger.
    holder = game.player(player)
    return holder, [to_card_index(card_index, len(holder.cards))]
