"""Reading a promise and a view. They come from the host, so they may hold anything at all."""

import contextlib
import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypedDict

from classic_bingo import (
    SINGLE_LINES,
    Card,
    ErrorCode,
    InvalidInputError,
    PatternRegistry,
    Rules,
    wire,
)
from classic_bingo._core.card import MAX_HAND
from classic_bingo._core.history import LONGEST_LOG
from classic_bingo._core.inputs import instance
from classic_bingo._core.rules import MAX_PEOPLE

if sys.version_info < (3, 12) and not TYPE_CHECKING:  # For pydantic, as in `wire`.
    with contextlib.suppress(ImportError):
        from typing_extensions import TypedDict

_Object: TypeAlias = Mapping[str, Any]

_KINDS: dict[type, str] = {
    int: "a whole number",
    str: "text",
    bool: "true or false",
    dict: "an object",
    list: "a list",
}
_CHOICES = ("physical_cage", "caller_plays", "shared_wins", "last_ball", "play_on")


class Promise(TypedDict):
    """What a host is held to. ``players``, ``cards`` (a count) and ``seals`` are in seat order."""

    sha256: str
    game: int
    rules: wire.Rules
    min_players: int
    max_players: int
    caller: str
    players: list[str]
    cards: list[int]
    seals: list[str]


class Promised(NamedTuple):
    sha256: str
    number: int
    rules: Rules
    caller: str
    cards: dict[str, int]  # By name, in seat order.
    seals: dict[str, str]  # Likewise.


class Event(NamedTuple):
    type: str
    player: str
    ball: int  # Of a call, and otherwise 0.


class Line(NamedTuple):
    name: str
    kind: str
    cells: list[list[int]]


class Winner(NamedTuple):
    name: str
    card: Card
    lines: list[Line]
    place: int


class Outcome(NamedTuple):
    """All of a view but its log, its daubs and its hints. A refusal uses these names."""

    number: int
    rules: dict[str, Any]
    balls: list[int]
    players: list[str]
    caller: str
    wins: list[Winner]
    first_win: Winner | None
    ending: bool  # Whether it is over.
    viewer: str | None
    own_seat: int | None
    own_cards: list[Card]


def read_promise(promise: _Object) -> Promised:
    instance(promise, dict, "The promise")
    sha256 = _one(promise, "sha256", str)
    names = _many(promise, "players", str, MAX_PEOPLE)
    counts = _many(promise, "cards", int, MAX_PEOPLE)
    seals = _many(promise, "seals", str, MAX_PEOPLE)
    if not len(set(names)) == len(names) == len(counts) == len(seals):
        raise _damaged("players", "names that differ, with a count of cards and a seal for each")
    rules = _rules(promise)
    if not set(rules["patterns"]) <= set(SINGLE_LINES):
        raise _damaged("patterns", "names of single lines")
    rules["patterns"] = PatternRegistry(SINGLE_LINES[name] for name in rules["patterns"])
    limits = {limit: _one(promise, limit, int) for limit in ("min_players", "max_players")}
    return Promised(
        sha256=sha256,
        number=_one(promise, "game", int),
        rules=Rules(**rules, **limits),
        caller=_one(promise, "caller", str),
        cards=dict(zip(names, counts, strict=True)),
        seals=dict(zip(names, seals, strict=True)),
    )


def read_log(view: _Object) -> list[Event]:
    log = _many(view, "log", dict, LONGEST_LOG)
    if len(log) != _one(view, "events", int):
        message = "The check needs the whole log: ask for a view with since=0."
        raise InvalidInputError(ErrorCode.INVALID_ARGUMENT, message)
    return list(map(_event, log))


def read_outcome(view: _Object) -> Outcome:
    instance(view, dict, "The view")
    you, first_win = _object_or_none(view, "you"), _object_or_none(view, "win")
    return Outcome(
        number=_one(view, "game", int),
        rules=_rules(view),
        balls=_many(view, "called", int, 75),
        players=[_one(seat, "name", str) for seat in _many(view, "players", dict, MAX_PEOPLE)],
        caller=_one(view, "caller", str),
        wins=list(map(_winner, _many(view, "wins", dict, MAX_PEOPLE))),
        first_win=None if first_win is None else _winner(first_win),
        ending=_one(view, "is_over", bool),
        viewer=None if you is None else _one(you, "name", str),
        own_seat=None if you is None else _one(you, "seat", int),
        own_cards=[] if you is None else _own_cards(you),
    )


def _event(event: _Object) -> Event:
    kind = _one(event, "type", str)
    ball = _one(event, "ball", int) if kind == "call" else 0
    return Event(kind, _one(event, "player", str), ball)


def _own_cards(you: _Object) -> list[Card]:
    cards = list(map(_card, _many(you, "cards", dict, MAX_HAND)))
    if cards[:1] != [_card(you)]:
        raise _damaged("cards", "a list that starts with the viewer's card")
    return cards


def _winner(win: _Object) -> Winner:
    lines = list(map(_line, _many(win, "lines", dict, 12)))
    return Winner(_one(win, "player", str), _card(win), lines, _one(win, "place", int))


def _line(line: _Object) -> Line:
    return Line(_one(line, "name", str), _one(line, "kind", str), _many(line, "cells", list, 5))


def _card(holder: _Object) -> Card:
    return Card(_many(holder, "card", list, 5))


def _rules(holder: _Object) -> dict[str, Any]:
    rules = _one(holder, "rules", dict)
    return {
        **{choice: _one(rules, choice, bool) for choice in _CHOICES},
        "cards_each": _one(rules, "cards_each", int),
        "patterns": _many(rules, "patterns", str, 12),
    }


def _object_or_none(holder: _Object, key: str) -> _Object | None:
    return None if holder.get(key, "") is None else _one(holder, key, dict)


def _one(holder: _Object, key: str, kind: type) -> Any:
    value = holder.get(key)
    if type(value) is not kind:
        raise _damaged(key, _KINDS[kind])
    return value


def _many(holder: _Object, key: str, kind: type, most: int) -> list[Any]:
    values = holder.get(key)
    if type(values) is list and len(values) <= most and set(map(type, values)) <= {kind}:
        return values
    raise _damaged(key, f"a list of up to {most:,}, and each of them {_KINDS[kind]}")


def _damaged(key: str, wanted: str) -> InvalidInputError:
    message = f"The view or the promise is damaged: {key!r} must be {wanted}."
    return InvalidInputError(ErrorCode.INVALID_ARGUMENT, message)
