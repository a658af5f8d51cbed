"""The host's moves: seating a latecomer, letting a player go, and ending the game."""

from __future__ import annotations

from collections.abc import Iterable

from .card import Card
from .checks import player_yet_to_win, require_calls_going_on, require_in_play
from .deal import Seed, key_for
from .errors import ErrorCode, refusal
from .events import Close, Join, Leave
from .game import Game
from .names import check_name
from .player import newcomer
from .seating import hand_for, require_new_cards, require_new_name, require_space


def join(
    game: Game,
    player: str,
    *,
    seed: Seed | None = None,
    cards: Card | Iterable[Card] | int | None = None,
) -> Game:
    """Seat a newcomer after the others. They may daub all that has been called.

    A name sits only once in a game, so nobody can swap a bad card, and a removal sticks.

    Args:
        player: The newcomer's name.
        seed: Give the game's own, and these cards can be checked like the rest of its deal.
        cards: How many to deal, which by default is the rules' ``cards_each``; or the cards
            themselves. Never let a player pick one: after some calls, it can be made to win.

    Raises:
        InvalidInputError: ``invalid_setup`` (also for a card that is or was in the game) or
            ``invalid_card``.
        IllegalMoveError: ``game_over``, ``claims_open``, ``already_joined`` or ``table_full``.

    >>> import classic_bingo as bingo
    >>> cat = bingo.join(bingo.new_game(["Ann", "Bob"]), "Cat", cards=2).player("Cat")
    >>> cat.seat, len(cat.cards)
    (3, 2)
    """
    name, table = check_name(player), game._table
    wanted = game.rules.cards_each if cards is None else cards
    hand = hand_for(wanted, key_for(seed), game.number, table.next_seat)
    require_calls_going_on(game)
    require_new_name(table, name)
    require_new_cards(table, hand)
    require_space(table, hand)
    seated = newcomer(name, table.next_seat, hand)
    players = game.players + (seated,)
    return game._after(Join(name, hand), players=players, table=table.after_join(seated))


def leave(game: Game, player: str) -> Game:
    """Take a player out of the game for good. If they were calling, the next seat calls.

    A winner stays to the end. So does the last player, unless ``min_players`` is 0.

    Raises:
        IllegalMoveError: ``unknown_player``, ``game_over``, ``already_won`` or ``last_player``.

    >>> import classic_bingo as bingo
    >>> bingo.leave(bingo.new_game(["Ann", "Bob", "Cat"]), "Ann").caller
    'Bob'
    """
    holder = player_yet_to_win(game, player)
    if len(game.players) == 1 and game.rules.min_players > 0:
        advice = "is the last player: close the game instead."
        raise refusal(ErrorCode.LAST_PLAYER, holder.name, advice)
    others = tuple(other for other in game.players if other is not holder)
    return game._after(
        Leave(holder.name), players=others, table=game._table.after_leave(holder.name)
    )


def close(game: Game) -> Game:
    """End the game as it stands: after its last prize or claim, or with no winner.

    Raises:
        IllegalMoveError: ``game_over``.

    >>> import classic_bingo as bingo
    >>> game = bingo.close(bingo.new_game(["Ann", "Bob"]))
    >>> game.is_over, game.wins
    (True, ())
    """
    require_in_play(game)
    return game._after(Close(game.caller), table=game._table.after_close())
