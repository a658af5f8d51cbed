"""From an untrusted message to a well-formed move."""

import json
from collections.abc import Mapping
from itertools import islice
from typing import Any

from classic_bingo import FREE, Ball, ErrorCode, InvalidInputError
from classic_bingo._core.inputs import as_int
from classic_bingo._json import fields, parse, too_deep

_MAX_CHARACTERS = 1_024
_KEYS = {  # For each move, the keys that it must have and those that it may.
    "call": (["move"], ["game", "ball", "calls_seen"]),
    "daub": (["move", "ball"], ["game"]),
    "declare": (["move"], ["game"]),
}


def read_message(message: object) -> dict[str, Any]:
    """The message's fields, all checked. Raises `invalid_message` or `invalid_ball`."""
    try:
        found = _checked_fields(parse(_text(message)))
    except ValueError as error:
        raise InvalidInputError(ErrorCode.INVALID_MESSAGE, f"Bad message: {error}") from None
    if "ball" in found:
        ball = found["ball"]
        if not (found["move"] == "daub" and type(ball) is int and ball == FREE):
            Ball(ball)  # Now, as a bad ball is reported before a stranger or a stale message.
    return found


def _checked_fields(value: object) -> dict[str, Any]:
    sent = fields(value, ["move"], ["game", "ball", "calls_seen"])
    found = {key: _whole(item) for key, item in sent.items() if item is not None or key == "move"}
    if not isinstance(found["move"], str) or found["move"] not in _KEYS:
        raise ValueError("the move must be call, daub or declare.")
    fields(found, *_KEYS[found["move"]])
    for key in "game", "calls_seen":
        if key in found and type(found[key]) is not int:
            raise ValueError(f"{key} must be a whole number.")
    return found


def _whole(item: Any) -> Any:
    """In JSON Schema `35.0` is an integer, and some engines can write it in no other way."""
    return int(item) if type(item) is float and item.is_integer() else item


def _text(message: object) -> str:
    if isinstance(message, Mapping):
        message = _write(message)
    if isinstance(message, bytes):  # UTF-8 takes up to four bytes for a character.
        message = message[: 4 * _MAX_CHARACTERS + 1].decode(errors="replace")
    if not isinstance(message, str):
        raise ValueError("it must be JSON text or a mapping.")
    if len(message) > _MAX_CHARACTERS:
        raise ValueError("it is longer than 1,024 characters.")
    return message


def _write(message: Mapping[Any, Any]) -> str:
    """A mapping as the text that it stands for, so that both meet the very same checks."""
    pairs = list(islice(message.items(), 5))  # No message has more than four keys.
    encoder = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_stand_in)
    text = ""
    try:
        if len(flat := dict(pairs)) == len(pairs):
            for piece in encoder.iterencode(flat):
                text += piece
                if len(text) > _MAX_CHARACTERS or (piece[:1] in "[{" and too_deep(text)):
                    break  # What is written so far is enough to refuse it.
            return text
    except (TypeError, ValueError):
        raise ValueError("it cannot be written as JSON.") from None
    raise ValueError("a key is repeated.")


def _stand_in(value: Any) -> object:
    """For what JSON lacks: a NumPy integer's number, or else a value that no field takes."""
    number = as_int(value)
    return {} if number is None else number
