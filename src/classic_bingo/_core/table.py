"""Whole games: starting one, moving on to the next, and going back over one."""

from collections.abc import Iterable, Mapping

from .ball import BallLike, to_ball
from .card import Card
from .deal import Seed, key_for, order_for
from .errors import ErrorCode, IllegalMoveError, InvalidInputError
from .events import Call, Daub, Event
from .game import Game, Setup
from .inputs import MAX_NUMBER, refuse_repeats, sequence, show, whole_number
from .log import Log
from .moves import call, daub, declare
from .player import Player
from .pool import CallPool
from .rules import Rules
from .seating import hand_out_cards, require_seated, seat_names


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
    setup = Setup(rules, number, caller, {name: seat for seat, name in enumerate(names)})
    pool = _fill_cage(order, rules, key, number)
    return Game(setup, hand_out_cards(names, cards, key, number), pool, Log())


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


def rewind(game: Game, *, keep: int) -> Game:
    """The game as it stood after its first `keep` events. Raises `invalid_argument`."""
    keep = whole_number(keep, "keep", 0, len(game.log), ErrorCode.INVALID_ARGUMENT)
    players = tuple(Player(player.name, player.card) for player in game.players)
    pool = CallPool(() if game.rules.physical_cage else game.pool._order)
    return replay(Game(game._setup, players, pool, Log()), game.log[:keep])


def replay(game: Game, events: Iterable[Event]) -> Game:
    """Play events through the rules.

    An event that the rules refuse raises that refusal. One that they would log differently,
    or not at all, raises `invalid_argument`.
    """
    invalid = ErrorCode.INVALID_ARGUMENT
    longest_game = 75 + 24 * len(game.players) + 1
    listed = sequence(events, "The events", longest_game, invalid)
    for event in listed:
        if not isinstance(event, Event):
            raise InvalidInputError(invalid, f"An event is a Call, Daub or Win, not {show(event)}.")
    for event in listed:
        after = _play(game, event)
        if after is game:
            raise InvalidInputError(invalid, f'"{event}" is in the log already.')
        if after.log[-1] != event:
            raise InvalidInputError(invalid, f'"{event}" is not what the rules would log here.')
        game = after
    return game


def _play(game: Game, event: Event) -> Game:
    if isinstance(event, Call):
        return call(game, event.player, event.ball if game.rules.physical_cage else None)
    if isinstance(event, Daub):
        return daub(game, event.player, event.ball)
    return declare(game, event.player)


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
    return CallPool(())


def _next_caller(last: str, old_names: list[str], names: list[str]) -> str:
    table = names if last in names else old_names
    after = table.index(last) + 1
    return next((name for name in table[after:] + table[:after] if name in names), names[0])
