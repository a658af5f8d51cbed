"""Who sits where, and with which cards."""

from collections.abc import Iterable, Mapping
from typing import Any

from .card import Card, to_hand
from .deal import card_for
from .errors import ErrorCode, IllegalMoveError, InvalidInputError, refusal
from .inputs import as_int, instance, refuse_repeats, sequence, show
from .names import check_name
from .player import Player, newcomer
from .rules import MAX_CARDS, MAX_PEOPLE, Rules, cards_count
from .table import Table

_INVALID = ErrorCode.INVALID_SETUP


def seat_names(players: object, rules: Rules) -> list[str]:
    """The names in seat order, from names or a count."""
    instance(rules, Rules, "The rules", _INVALID)
    too_many = (
        f"There are too many players, since max_players is {rules.max_players:,}. "
        f"Rules(max_players=...) sets that limit, up to {MAX_PEOPLE:,}."
    )
    count = as_int(players)
    if count is not None:
        if count > rules.max_players:
            raise InvalidInputError(_INVALID, too_many)
        _require_enough(count, rules)
        return [f"Player {seat}" for seat in range(1, count + 1)]
    listed = sequence(players, "The players", rules.max_players, _INVALID, too_many)
    _require_enough(len(listed), rules)
    names = [check_name(name) for name in listed]
    refuse_repeats(names, "the players", _INVALID)
    return names


def seat_caller(caller: str | None, names: list[str], rules: Rules, game: int) -> str:
    """Whoever is named, or else the player whose turn this game is."""
    if rules.caller_plays:
        if caller is None:
            return names[(game - 1) % len(names)]
        return _seated(caller, names, " A caller with no card needs Rules(caller_plays=False).")
    if caller is None:
        raise InvalidInputError(_INVALID, "With caller_plays=False, name the caller with caller=.")
    if (name := check_name(caller)) in names:
        message = f"{name} calls with no card (caller_plays=False), so cannot be a player too."
        raise InvalidInputError(_INVALID, message)
    return name


def hand_out_cards(
    names: list[str], cards: Mapping[str, Any] | None, rules: Rules, key: bytes, game: int
) -> tuple[Player, ...]:
    if cards is None:
        cards = {}
    if not isinstance(cards, Mapping):
        raise InvalidInputError(_INVALID, f"cards must map names to cards, not {show(cards)}.")
    for name in cards:
        _seated(name, names)
    players = []
    holders: dict[bytes, str] = {}
    for seat, name in enumerate(names, 1):
        hand = hand_for(cards.get(name, rules.cards_each), key, game, seat)
        for card in hand:
            if (other := holders.setdefault(card._cells, name)) != name:
                raise InvalidInputError(_INVALID, f"{other} and {name} have the same card.")
        if len(holders) > MAX_CARDS:
            raise InvalidInputError(_INVALID, f"A game holds at most {MAX_CARDS:,} cards.")
        players.append(newcomer(name, seat, hand))
    return tuple(players)


def hand_for(wanted: Any, key: bytes, game: int, seat: int) -> tuple[Card, ...]:
    """A count of cards dealt to this seat, or else the cards that were brought."""
    if isinstance(wanted, Card):
        return (wanted,)
    if as_int(wanted) is None:
        return to_hand(wanted)
    return tuple([card_for(key, game, seat, index) for index in range(cards_count(wanted))])


def require_new_name(table: Table, name: str) -> None:
    if name in table.indexes or name == table.caller:
        raise refusal(ErrorCode.ALREADY_JOINED, name, "is in this game already.")
    if any(player.name == name for player in table.arrivals):
        raise refusal(
            ErrorCode.ALREADY_JOINED, name, "has left this game, and cannot join it again."
        )


def require_new_cards(table: Table, hand: Iterable[Card]) -> None:
    faces = {card._cells for card in hand}
    if not faces.isdisjoint(card._cells for player in table.arrivals for card in player.cards):
        # Saying whose it is would show their card.
        raise InvalidInputError(_INVALID, "That card has been in this game already.")


def require_space(table: Table, hand: tuple[Card, ...]) -> None:
    if len(table.indexes) >= table.rules.max_players:
        limit = f"it seats {table.rules.max_players:,}"
    elif len(table.arrivals) >= MAX_PEOPLE:
        limit = f"a game takes {MAX_PEOPLE:,} people in all, leavers included"
    elif len(hand) + sum(len(player.cards) for player in table.arrivals) > MAX_CARDS:
        limit = f"a game takes {MAX_CARDS:,} cards in all, leavers' included"
    else:
        return
    raise IllegalMoveError(ErrorCode.TABLE_FULL, f"The table is full: {limit}.")


def _seated(name: object, names: list[str], advice: str = "") -> str:
    if not isinstance(name, str) or name not in names:
        raise InvalidInputError(
            _INVALID, f"Nobody called {show(name)} is among the players.{advice}"
        )
    return names[names.index(name)]


def _require_enough(count: int, rules: Rules) -> None:
    if count < rules.min_players:
        raise InvalidInputError(
            _INVALID,
            f"There are too few players, since min_players is {rules.min_players:,}. "
            "Rules(min_players=...) sets that limit.",
        )
