"""Games as JSON. A save holds the undrawn order, so it stays with the host."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, assert_never

import classic_bingo as bingo
from classic_bingo._json import fields, parse

__all__ = ["dumps", "from_dict", "loads", "to_dict"]

_FORMAT = 1
_MAX_BYTES = 8 * 2**20
_LONGEST_LOG = 24_076  # 75 calls, 24 daubs at each of 1,000 seats, and a win.
_KEYS = ("format", "number", "rules", "players", "caller", "order", "log")
_RULES = ("min_players", "max_players", "patterns", "physical_cage")


def dumps(game: bingo.Game) -> str:
    """The game as compact ASCII JSON, which every later release will open.

    >>> import classic_bingo as bingo
    >>> from classic_bingo import saves
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7)
    >>> saves.dumps(game)[:23]
    '{"format":1,"number":1,'
    """
    return json.dumps(to_dict(game), separators=(",", ":"))


def loads(text: str | bytes) -> bingo.Game:
    """The game that ``dumps`` saved, played again through the rules.

    Raises:
        InvalidInputError: ``invalid_save``, with a message that says where the fault is.

    >>> import classic_bingo as bingo
    >>> from classic_bingo import saves
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7)
    >>> saves.loads(saves.dumps(game)) == game
    True
    """
    with _reading("the text"):
        if not isinstance(text, str | bytes):
            raise ValueError(f"it must be str or bytes, not {type(text).__name__}.")
        if len(text) > _MAX_BYTES or _size(text) > _MAX_BYTES:
            raise ValueError("it is larger than 8 MiB.")
        data = parse(text)
    return from_dict(data)


def to_dict(game: bingo.Game) -> dict[str, Any]:
    """The save as plain dicts, lists, text and numbers, to keep inside data of your own.

    >>> import classic_bingo as bingo
    >>> from classic_bingo import saves
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7)
    >>> saves.to_dict(bingo.call(game, "Ann"))["log"]
    [{'type': 'call', 'seat': 1, 'ball': 53}]
    """
    seats = {player.name: seat for seat, player in enumerate(game.players, 1)}
    return {
        "format": _FORMAT,
        "number": game.number,
        "rules": {
            "min_players": game.rules.min_players,
            "max_players": game.rules.max_players,
            "patterns": list(game.rules.patterns),
            "physical_cage": game.rules.physical_cage,
        },
        "players": [{"name": p.name, "card": list(map(list, p.card.rows))} for p in game.players],
        "caller": seats[game.caller],
        "order": [] if game.rules.physical_cage else game.pool._whole_order(),
        "log": [_write_event(event, seats[event.player]) for event in game.log],
    }


def from_dict(data: Mapping[str, Any]) -> bingo.Game:
    """The game that ``to_dict`` saved, played again through the rules.

    Raises:
        InvalidInputError: ``invalid_save``, with a message that says where the fault is.

    >>> import classic_bingo as bingo
    >>> from classic_bingo import saves
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7)
    >>> saves.from_dict(saves.to_dict(game)) == game
    True
    """
    if isinstance(data, Mapping) and "format" in data:  # First: a later format may have other keys.
        with _reading("format"):
            _check_format(data["format"])
    with _reading("the top level"):
        fields(data, _KEYS)
    game = _read_setup(data)
    with _reading("log"):
        log = _list(data["log"], _LONGEST_LOG)
    for index, entry in enumerate(log):
        with _reading(f"log[{index}]"):
            game = bingo.replay(game, [_read_event(entry, game)])
    return game


def _write_event(event: bingo.Event, seat: int) -> dict[str, Any]:
    match event:
        case bingo.Call():
            return {"type": "call", "seat": seat, "ball": int(event.ball)}
        case bingo.Daub():
            return {"type": "daub", "seat": seat, "ball": int(event.ball)}
        case bingo.Win():
            return {"type": "win", "seat": seat, "patterns": [p.name for p in event.patterns]}
        case _:
            assert_never(event)


@contextmanager
def _reading(place: str) -> Iterator[None]:
    """Turn any refusal into `invalid_save`, and say where in the save it arose."""
    try:
        yield
    except ValueError as error:
        message = f"This save cannot be loaded. In {place}: {error}"
        raise bingo.InvalidInputError(bingo.ErrorCode.INVALID_SAVE, message) from None


def _size(text: str | bytes) -> int:
    return len(text.encode(errors="replace") if isinstance(text, str) else text)


def _check_format(value: object) -> None:
    if _int(value) > _FORMAT:
        raise ValueError("it comes from a later release; upgrade classic-bingo to open it.")
    if value != _FORMAT:
        raise ValueError("there is no such format.")


def _read_setup(data: Mapping[str, Any]) -> bingo.Game:
    with _reading("rules"):
        saved = fields(data["rules"], _RULES)
        patterns = bingo.PatternRegistry(_patterns(saved["patterns"]))
        rules = bingo.Rules(**{**saved, "patterns": patterns})
    with _reading("players"):
        seats = _list(data["players"], rules.max_players)
        if len(seats) < rules.min_players:
            raise ValueError(f"the rules take {rules.min_players} to {rules.max_players} players.")
    names, cards = [], {}
    for index, seat in enumerate(seats):
        with _reading(f"players[{index}]"):
            name = fields(seat, ("name", "card"))["name"]
            if not isinstance(name, str):
                raise ValueError("a name must be text.")
            names.append(name)
            cards[name] = bingo.Card(map(_int, _list(row, 5)) for row in _list(seat["card"], 5))
    with _reading("order"):
        order = [bingo.Ball(_int(ball)) for ball in _list(data["order"], 75)]
        if len(set(order)) != (0 if rules.physical_cage else 75):
            raise ValueError("a shuffled cage lists each of the 75 balls, and a physical one none.")
    with _reading("number"):
        number = _int(data["number"])
    with _reading("caller"):
        caller = names[_index(data["caller"], len(names))]
    with _reading("the set-up"):  # The cards and the order leave nothing to the seed.
        return bingo.new_game(
            names, seed=b"", rules=rules, number=number, caller=caller, cards=cards, order=order
        )


def _read_event(entry: object, game: bingo.Game) -> bingo.Event:
    saved = fields(entry, ("type", "seat"), ("ball", "patterns"))
    name = game.players[_index(saved["seat"], len(game.players))].name
    if saved["type"] == "win":
        return bingo.Win(name, _patterns(fields(saved, ("type", "seat", "patterns"))["patterns"]))
    if saved["type"] not in ("call", "daub"):
        raise ValueError("the type must be call, daub or win.")
    kind = bingo.Call if saved["type"] == "call" else bingo.Daub
    return kind(name, _int(fields(saved, ("type", "seat", "ball"))["ball"]))


def _patterns(names: object) -> list[bingo.Pattern]:
    listed = _list(names, len(bingo.SINGLE_LINES))
    if not all(name in bingo.SINGLE_LINES for name in listed):
        raise ValueError("the patterns must be named as in SINGLE_LINES.")
    return [bingo.SINGLE_LINES[name] for name in listed]


def _index(value: object, seats: int) -> int:
    """Where in a list of the players this seat is."""
    if not 1 <= (seat := _int(value)) <= seats:
        raise ValueError(f"a seat must be from 1 to {seats}.")
    return seat - 1


def _int(value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, int):
        raise ValueError("a whole number is expected.")
    return value


def _list(value: object, most: int) -> list[Any]:
    if not isinstance(value, list) or len(value) > most:
        raise ValueError(f"a list of at most {most:,} items is expected.")
    return value
