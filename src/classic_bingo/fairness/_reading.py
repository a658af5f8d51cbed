"""Reading a promise and a view. They come from the host, so they may hold anything at all."""

import contextlib
import sys
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict

from classic_bingo import Card, ErrorCode, InvalidInputError, wire
from classic_bingo._core.card import MAX_HAND
from classic_bingo._core.history import LONGEST_LOG
from classic_bingo._core.inputs import MAX_NUMBER, whole_number
from classic_bingo._core.rules import MAX_PEOPLE

if sys.version_info < (3, 12) and not TYPE_CHECKING:  # For pydantic, as in `wire`.
    with contextlib.suppress(ImportError):
        from typing_extensions import TypedDict

_KINDS: dict[type, str] = {
    int: "a whole number",
    str: "text",
    bool: "true or false",
    dict: "an object",
    list: "a list",
}
_CHOICES = ("physical_cage", "caller_plays", "shared_wins", "last_ball", "play_on")


class Promise(TypedDict):
    """What a host is held to. ``players`` is in seat order, and ``cards`` has each one's count."""

    sha256: str
    game: int
    rules: wire.Rules
    players: list[str]
    cards: list[int]


class Seat(NamedTuple):
    number: int
    cards: int


class Promised(NamedTuple):
    sha256: str
    game: int
    rules: dict[str, Any]
    seats: dict[str, Seat]  # By name.


class Viewer(NamedTuple):
    name: str
    seat: int
    cards: list[Card]


class Winner(NamedTuple):
    name: str
    card: Card
    lines: list[tuple[str, list[list[int]]]]  # The name and the cells of each.


class Seen(NamedTuple):
    game: int
    rules: dict[str, Any]
    called: list[int]
    players: list[str]
    viewer: Viewer | None
    winners: list[Winner]
    log: list[tuple[str, str]]  # The type and the player of each of the latest events.


def read_promise(promise: object) -> Promised:
    names = _many(promise, "players", str, MAX_PEOPLE)
    counts = _many(promise, "cards", int, MAX_PEOPLE)
    if len(set(names)) < len(names):
        raise _damaged("players", "names that differ")
    if len(counts) != len(names) or not all(1 <= count <= MAX_HAND for count in counts):
        raise _damaged("cards", f"a count from 1 to {MAX_HAND} for each player")
    seats = {name: Seat(index + 1, counts[index]) for index, name in enumerate(names)}
    return Promised(_one(promise, "sha256", str), _game(promise), _rules(promise), seats)


def read_view(view: object) -> Seen:
    you, first_win = _object_or_none(view, "you"), _object_or_none(view, "win")
    wins = _many(view, "wins", dict, MAX_PEOPLE)
    log = _many(view, "log", dict, LONGEST_LOG)
    return Seen(
        game=_game(view),
        rules=_rules(view),
        called=_many(view, "called", int, 75),
        players=[_one(seat, "name", str) for seat in _many(view, "players", dict, MAX_PEOPLE)],
        viewer=None if you is None else _viewer(you),
        winners=list(map(_winner, wins if first_win in [None, *wins[:1]] else [first_win, *wins])),
        log=[(_one(event, "type", str), _one(event, "player", str)) for event in log],
    )


def _viewer(you: object) -> Viewer:
    cards = list(map(_card, _many(you, "cards", dict, MAX_HAND)))
    if cards[:1] != [_card(you)]:
        raise _damaged("cards", "a list that starts with the viewer's card")
    return Viewer(_one(you, "name", str), _one(you, "seat", int), cards)


def _winner(win: object) -> Winner:
    lines = _many(win, "lines", dict, 12)
    named = [(_one(line, "name", str), _many(line, "cells", list, 5)) for line in lines]
    return Winner(_one(win, "player", str), _card(win), named)


def _card(holder: object) -> Card:
    return Card(_many(holder, "card", list, 5))


def _game(holder: object) -> int:
    return whole_number(_one(holder, "game", int), "A game's number", 1, MAX_NUMBER)


def _rules(holder: object) -> dict[str, Any]:
    rules = _one(holder, "rules", dict)
    return {
        **{choice: _one(rules, choice, bool) for choice in _CHOICES},
        "cards_each": _one(rules, "cards_each", int),
        "patterns": set(_many(rules, "patterns", str, 12)),
    }


def _object_or_none(holder: object, key: str) -> object:
    is_null = isinstance(holder, dict) and holder.get(key, "") is None
    return None if is_null else _one(holder, key, dict)


def _one(holder: object, key: str, kind: type) -> Any:
    value = holder.get(key) if isinstance(holder, dict) else None
    if type(value) is not kind:
        raise _damaged(key, _KINDS[kind])
    return value


def _many(holder: object, key: str, kind: type, most: int) -> list[Any]:
    values = holder.get(key) if isinstance(holder, dict) else None
    if type(values) is list and len(values) <= most and set(map(type, values)) <= {kind}:
        return values
    raise _damaged(key, f"a list of up to {most:,}, and each of them {_KINDS[kind]}")


def _damaged(key: str, wanted: str) -> InvalidInputError:
    message = f"The view or the promise is damaged: {key!r} must be {wanted}."
    return InvalidInputError(ErrorCode.INVALID_ARGUMENT, message)
