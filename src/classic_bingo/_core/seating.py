"""Who sits where, and with which card."""

from collections.abc import Mapping

from .card import Card, require_card
from .deal import card_for
from .errors import ErrorCode, InvalidInputError
from .inputs import as_int, refuse_repeats, sequence, show
from .names import checked_name
from .player import Player
from .rules import Rules

_INVALID = ErrorCode.INVALID_SETUP


def seat_names(players: object, rules: Rules) -> list[str]:
    """The names in seat order, from names or a count."""
    if not isinstance(rules, Rules):
        raise InvalidInputError(_INVALID, f"The rules must be a Rules, not {show(rules)}.")
    count = as_int(players)
    if count is not None:
        _require_room(count, rules)
        return [f"Player {seat}" for seat in range(1, count + 1)]
    listed = sequence(players, "The players", rules.max_players, _INVALID)
    _require_room(len(listed), rules)
    names = [checked_name(name) for name in listed]
    refuse_repeats(names, "the players", _INVALID)
    return names


def hand_out_cards(
    names: list[str], brought: Mapping[str, Card] | None, key: bytes, game: int
) -> tuple[Player, ...]:
    """Seat K is dealt card K, unless that player has brought their own."""
    if brought is None:
        brought = {}
    if not isinstance(brought, Mapping):
        raise InvalidInputError(_INVALID, f"cards must map names to cards, not {show(brought)}.")
    for name in brought:
        require_seated(name, names)
    holders: dict[Card, str] = {}
    for seat, name in enumerate(names, 1):
        card = require_card(brought[name]) if name in brought else card_for(key, game, seat)
        if holders.setdefault(card, name) != name:
            raise InvalidInputError(_INVALID, f"{holders[card]} and {name} have the same card.")
    return tuple(Player(name, card) for card, name in holders.items())


def require_seated(name: object, names: list[str]) -> str:
    if not isinstance(name, str) or name not in names:
        raise InvalidInputError(_INVALID, f"Nobody called {show(name)} is among the players.")
    return checked_name(name)


def after(name: str, names: list[str]) -> list[str]:
    """Everybody round the table, starting with whoever sits after this player."""
    start = names.index(name) + 1
    return names[start:] + names[:start]


def _require_room(count: int, rules: Rules) -> None:
    if not rules.min_players <= count <= rules.max_players:
        raise InvalidInputError(
            _INVALID,
            f"A game takes {rules.min_players} to {rules.max_players} players, not {show(count)}.",
        )
