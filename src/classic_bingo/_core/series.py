"""Dealing a game, and the one after it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from .ball import BallLike, to_ball
from .card import Card
from .deal import Seed, key_for, order_for
from .errors import ErrorCode, IllegalMoveError, InvalidInputError
from .game import Game, opening
from .inputs import MAX_NUMBER, refuse_repeats, sequence, whole_number
from .pool import CallPool
from .rules import Rules
from .seating import hand_out_cards, seat_caller, seat_names
from .table import round_from


def new_game(
    players: Iterable[str] | int,
    *,
    seed: Seed | None = None,
    rules: Rules = Rules(),
    number: int = 1,
    caller: str | None = None,
    cards: Mapping[str, Card | Iterable[Card] | int] | None = None,
    order: Iterable[BallLike] = (),
) -> Game:
    """Seat the players, deal their cards and fill the cage.

    Args:
        players: Names in seat order, or a count, which seats ``"Player 1"`` and so on.
        seed: Fixes the cards and the calls. Leave it out for a real game: a short one can be
            guessed from a card.
        rules: House rules.
        number: Which game of a series this is. Each number has a deal of its own.
        caller: Who calls. By default it is the seat whose turn this game is. If the rules
            give the caller no card, it must be a name that no player has.
        cards: By name, how many cards to deal that player, or the cards that they bring.
        order: Balls that come out before the rest, for tests and demonstrations.

    Raises:
        InvalidInputError: ``invalid_setup``, ``invalid_card`` or ``invalid_ball``.

    >>> game = new_game(["Ann", "Bob"], seed=7)
    >>> game.caller, game.player("Bob").card.rows[0]
    ('Ann', (9, 29, 32, 50, 65))
    """
    names = seat_names(players, rules)
    number = whole_number(number, "A game's number", 1, MAX_NUMBER, ErrorCode.INVALID_SETUP)
    caller = seat_caller(caller, names, rules, number)
    key = key_for(seed)
    pool = _fill_cage(order, rules, key, number)
    return opening(rules, number, caller, hand_out_cards(names, cards, rules, key, number), pool)


def next_game(
    game: Game,
    *,
    seed: Seed | None = None,
    players: Iterable[str] | int | None = None,
    rules: Rules | None = None,
    caller: str | None = None,
    cards: Mapping[str, Card | Iterable[Card] | int] | None = None,
) -> Game:
    """Once a game is over, deal the next, with fresh cards and the next caller.

    Args:
        seed: As in ``new_game``. It does not carry over, and the same one gives a new deal.
        players: Who plays. By default it is those still at the table.
        rules: New house rules, if they change.
        caller: Who calls. By default the next seat does, or a caller with no card stays on.
        cards: As in ``new_game``. They do not carry over.

    Raises:
        InvalidInputError: ``invalid_setup`` or ``invalid_card``.
        IllegalMoveError: ``game_not_over``.

    >>> import classic_bingo as bingo
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7, order=[14, 24, 46, 74])
    >>> for _ in range(4):
    ...     game = bingo.daub_all(bingo.call(game, "Ann"), "Ann")
    >>> game = bingo.next_game(bingo.declare(game, "Ann"))
    >>> game.number, game.caller
    (2, 'Bob')
    """
    rules = game.rules if rules is None else rules
    names = seat_names([p.name for p in game.players] if players is None else players, rules)
    caller = _next_caller(game, names, rules) if caller is None else caller
    fresh = new_game(
        names, seed=seed, rules=rules, number=game.number + 1, caller=caller, cards=cards
    )
    if not game.is_over:  # Asked last, as malformed input is reported before an illegal move.
        why = (
            "Others may still win: close the game." if game.win else "Nobody has won this game yet."
        )
        raise IllegalMoveError(ErrorCode.GAME_NOT_OVER, why)
    return fresh


def _fill_cage(order: object, rules: Rules, key: bytes, number: int) -> CallPool:
    invalid = ErrorCode.INVALID_SETUP
    first = [to_ball(ball) for ball in sequence(order, "The order", 75, invalid)]
    refuse_repeats(first, "the order", invalid)
    if not rules.physical_cage:
        rest = order_for(key, number) if len(first) < 75 else []
        if first:
            rest = [ball for ball in rest if ball not in first]
        return CallPool((*first, *rest))
    if first:
        raise InvalidInputError(invalid, "With physical_cage=True, no order can be given.")
    return CallPool._physical()


def _next_caller(game: Game, names: list[str], rules: Rules) -> str | None:
    if not game.rules.caller_plays:
        return names[0] if rules.caller_plays else game.caller
    if not rules.caller_plays:
        return None  # The host must name one.
    if game.caller in names:
        return round_from(game.caller, names)[0]
    for name in round_from(game.caller, [player.name for player in game.players]):
        if name in names:  # The last caller has gone, and this is the next who stayed.
            return name
    return names[0]
