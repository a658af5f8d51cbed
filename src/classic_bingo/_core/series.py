"""Dealing a game, and the one after it."""

from collections.abc import Iterable, Mapping

from .ball import BallLike, to_ball
from .card import Card
from .deal import Seed, key_for, order_for
from .errors import ErrorCode, IllegalMoveError, InvalidInputError
from .game import Game, opening
from .inputs import MAX_NUMBER, refuse_repeats, sequence, whole_number
from .pool import CallPool
from .rules import Rules
from .seating import after, hand_out_cards, require_seated, seat_names


def new_game(
    players: Iterable[str] | int,
    *,
    seed: Seed | None = None,
    rules: Rules = Rules(),
    number: int = 1,
    caller: str | None = None,
    cards: Mapping[str, Card] | None = None,
    order: Iterable[BallLike] = (),
) -> Game:
    """Seat the players (names, or a count), deal their cards and fill the cage.

    `caller` defaults to the seat whose turn game `number` is. `cards` are those that players
    bring. `order` lists balls that come out first.

    Raises `invalid_setup`, `invalid_card` or `invalid_ball`.
    """
    names = seat_names(players, rules)
    number = whole_number(number, "A game's number", 1, MAX_NUMBER, ErrorCode.INVALID_SETUP)
    caller = names[(number - 1) % len(names)] if caller is None else require_seated(caller, names)
    key = key_for(seed)
    pool = _fill_cage(order, rules, key, number)
    return opening(rules, number, caller, hand_out_cards(names, cards, key, number), pool)


def next_game(
    game: Game,
    *,
    seed: Seed | None = None,
    players: Iterable[str] | int | None = None,
    rules: Rules | None = None,
    cards: Mapping[str, Card] | None = None,
) -> Game:
    """After a win: a fresh deal with the next caller. Players and rules stay unless given.

    Raises `invalid_setup`, `invalid_card` or `game_not_over`.
    """
    rules = game.rules if rules is None else rules
    old_names = [player.name for player in game.players]
    names = seat_names(old_names if players is None else players, rules)
    caller = _next_caller(game.caller, old_names, names)
    fresh = new_game(
        names, seed=seed, rules=rules, number=game.number + 1, caller=caller, cards=cards
    )
    if not game.is_over:  # Asked last, as malformed input is reported before an illegal move.
        raise IllegalMoveError(ErrorCode.GAME_NOT_OVER, "Nobody has won this game yet.")
    return fresh


def _fill_cage(order: object, rules: Rules, key: bytes, number: int) -> CallPool:
    invalid = ErrorCode.INVALID_SETUP
    first = [to_ball(ball) for ball in sequence(order, "The order", 75, invalid)]
    refuse_repeats(first, "the order", invalid)
    if not rules.physical_cage:
        rest = order_for(key, number)
        for ball in first:
            rest.remove(ball)
        return CallPool((*first, *rest))
    if first:
        raise InvalidInputError(invalid, "A physical cage cannot be given an order.")
    return CallPool._physical()


def _next_caller(last: str, old_names: list[str], names: list[str]) -> str:
    if last in names:
        return after(last, names)[0]
    for name in after(last, old_names):  # The last caller has gone, so go round the old table.
        if name in names:
            return name
    return names[0]
