"""Reading JSON that nobody vouches for. Faults are plain `ValueError`s for the caller to code."""

import json
import math
from collections.abc import Collection, Mapping
from typing import Any

_MAX_DIGITS = 1_024


class _Ambiguous(dict[str, Any]):
    """An object with a repeated key. `fields` refuses it, when its place is known."""

    repeated: str


def parse(text: str | bytes) -> Any:
    """The value in JSON text, which may have a byte-order mark."""
    try:
        text = text.removeprefix("\ufeff") if isinstance(text, str) else text
        return json.loads(text, object_pairs_hook=_to_object, parse_int=_to_int)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise ValueError(f"it is cut short or not JSON at {place}.") from None
    except UnicodeDecodeError as error:
        raise ValueError(f"it is not text at byte {error.start}.") from None
    except RecursionError:
        raise ValueError("it is nested too deeply.") from None


def _to_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            found = _Ambiguous(pairs)
            found.repeated = key
            break
        found[key] = value
    return found


def fields(value: object, required: Collection[str], optional: Collection[str] = ()) -> Any:
    """The value, if it is an object with these keys and no others."""
    if not isinstance(value, Mapping):
        raise ValueError("it must be a JSON object.")
    if isinstance(value, _Ambiguous):
        raise ValueError(f"the key {_quote(value.repeated)} is repeated.")
    for key in required:
        if key not in value:
            raise ValueError(f"the key {_quote(key)} is missing.")
    for key in value:
        if key not in required and key not in optional:
            raise ValueError(f"the key {_quote(key)} does not belong.")
    return value


def _quote(key: object) -> str:
    return repr(key[:32]) if isinstance(key, str) else f"of type {type(key).__name__}"


def _to_int(digits: str) -> int | float:
    # Long numbers are slow to read. No field takes infinity, so each will refuse it by name.
    return int(digits) if len(digits) <= _MAX_DIGITS else math.inf
