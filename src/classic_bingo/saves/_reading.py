"""From a save to its game, by setting it up and replaying its log through the rules."""

from collections.abc import Mapping
from typing import Any, Literal, assert_never

import classic_bingo as bingo
from classic_bingo._core.history import LONGEST_LOG
from classic_bingo._json import fields, keys, parse
from classic_bingo.saves import _values as values
from classic_bingo.saves._writing import RULES

_Kind = Literal["call", "daub", "win", "join", "leave", "close"]

_MAX_BYTES = 16 * 2**20
_TOP = keys("format", "number", "rules", "players", "caller", "order", "log")

# By format, the keys of each kind of object.
_RULES = {version: keys(*names) for version, names in RULES.items()}
_PLAYER = {1: keys("name", "card"), 2: keys("name", "cards"), 3: keys("name", "cards")}
_EVENTS = {
    1: {
        "call": keys("type", "seat", "ball"),
        "daub": keys("type", "seat", "ball"),
        "win": keys("type", "seat", "patterns"),
    },
    2: {
        "call": keys("type", "ball"),
        "daub": keys("type", "seat", "ball"),
        "join": keys("type", "name", "cards"),
        "leave": keys("type", "seat"),
        "close": keys("type"),
        "win": keys("type", "seat", "patterns", "card_index"),
    },
}
_EVENTS[3] = _EVENTS[2]


class _Reading:
    """Turns any refusal into `invalid_save`, and says where in the save it arose."""

    def __init__(self, place: str) -> None:
        self.place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, ValueError):
            raise _invalid(self.place, error) from None


def read_text(text: object) -> Any:
    with _Reading("the text"):
        if not isinstance(text, str | bytes):
            raise ValueError(f"it must be str or bytes, not {type(text).__name__}.")
        if len(text) > _MAX_BYTES or _size(text) > _MAX_BYTES:
            raise ValueError("it is larger than 16 MiB.")
        return parse(text)


def read_game(data: Mapping[str, Any]) -> bingo.Game:
    if isinstance(data, Mapping) and "format" in data:  # First: a later format may have other keys.
        with _Reading("format"):
            _check_format(data["format"])
    with _Reading("the top level"):
        fields(data, _TOP)
    game, shapes = _read_deal(data), _EVENTS[data["format"]]
    with _Reading("log"):
        log = values.listed(data["log"], LONGEST_LOG)
    try:
        for entry in log:
            game = _play(game, entry, shapes)
    except ValueError as error:
        raise _invalid(f"log[{len(game.log)}]", error) from None
    return game


def _check_format(value: object) -> None:
    if values.whole(value) > max(RULES):
        raise ValueError("it comes from a later release; upgrade classic-bingo to open it.")
    if value not in _EVENTS:
        raise ValueError("there is no such format.")


def _read_deal(data: Mapping[str, Any]) -> bingo.Game:
    version = data["format"]
    with _Reading("rules"):
        saved = fields(data["rules"], _RULES[version])
        rules = bingo.Rules(**{**saved, "patterns": values.registry(saved["patterns"])})
        if rules.min_players == 0 and version < 3:
            raise ValueError("min_players can be 0 only from format 3.")
    with _Reading("players"):
        seats = values.listed(data["players"], rules.max_players)
        if len(seats) < rules.min_players:
            raise ValueError(f"the rules take {rules.min_players} to {rules.max_players} players.")
    names = []
    cards: dict[str, bingo.Card | list[bingo.Card]] = {}
    for index, seat in enumerate(seats):
        with _Reading(f"players[{index}]"):
            names.append(name := values.name(fields(seat, _PLAYER[version])["name"]))
            cards[name] = values.grid(seat["card"]) if version == 1 else values.hand(seat["cards"])
    with _Reading("order"):
        order = values.balls(data["order"])
        if len(set(order)) != (0 if rules.physical_cage else 75):
            raise ValueError("a shuffled cage lists each of the 75 balls, and a physical one none.")
    with _Reading("number"):
        number = values.whole(data["number"])
    with _Reading("caller"):
        caller = values.seated(data["caller"], names) if version == 1 else data["caller"]
        values.name(caller)
    with _Reading("the set-up"):  # The cards and the order leave nothing to the seed.
        return bingo.new_game(
            names, seed=b"", rules=rules, number=number, caller=caller, cards=cards, order=order
        )


def _play(game: bingo.Game, entry: Any, shapes: Mapping[str, Any]) -> bingo.Game:
    """The game after one entry of the log."""
    kind = _kind(entry, shapes)
    if "seat" in entry:
        player = values.seated(entry["seat"], game._arrivals).name
    else:
        player = values.name(entry["name"]) if "name" in entry else game.caller

    # Nearly all of a log is daubs and calls, so those are made directly. If one comes out
    # wrong, `replay` says why.
    event: bingo.Event
    match kind:
        case "daub":
            ball = values.ball(entry["ball"])
            if (after := bingo.daub(game, player, ball)) is not game:
                return after
            event = bingo.Daub(player, ball)
        case "call":
            ball = values.ball(entry["ball"])
            after = bingo.call(game, player, ball if game.rules.physical_cage else None)
            if after.pool.last == ball:
                return after
            event = bingo.Call(player, ball)
        case "win":
            patterns, index = values.patterns(entry["patterns"]), entry.get("card_index", 0)
            event = bingo.Win(player, patterns, card_index=index)
        case "join":
            event = bingo.Join(player, values.hand(entry["cards"]))
        case "leave":
            event = bingo.Leave(player)
        case "close":
            event = bingo.Close(player)
        case _:
            assert_never(kind)
    return bingo.replay(game, [event])


def _kind(entry: Any, shapes: Mapping[str, Any]) -> _Kind:
    """The entry's type, if it has just the keys of that type."""
    if type(entry) is not dict or "type" not in entry:
        fields(entry, ["type"], {key for shape in shapes.values() for key in shape})
    kind: _Kind = entry["type"]
    if not isinstance(kind, str) or kind not in shapes:
        *others, last = shapes
        raise ValueError(f"the type must be {', '.join(others)} or {last}.")
    if type(entry) is not dict or entry.keys() != shapes[kind]:
        fields(entry, shapes[kind])
    return kind


def _size(text: str | bytes) -> int:
    return len(text.encode(errors="replace") if isinstance(text, str) else text)


def _invalid(place: str, error: ValueError) -> bingo.InvalidInputError:
    message = f"This save cannot be loaded. In {place}: {error}"
    return bingo.InvalidInputError(bingo.ErrorCode.INVALID_SAVE, message)
