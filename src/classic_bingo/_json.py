"""Reading JSON that nobody vouches for. Faults are plain `ValueError`s for the caller to code."""

import json
import math
from collections import Counter
from collections.abc import Collection, Mapping
from itertools import accumulate
from typing import Any

MAX_DEPTH = 128

_MAX_DIGITS = 1_024
_DIGITS_AS_0 = bytes.maketrans(b"123456789", b"0" * 9)
_AS_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")  # As signed bytes: in, in, out, out.
_NOT_STRUCTURE = bytes(set(range(256)).difference(b'[{]}"'))


class _Ambiguous(dict[str, Any]):
    """An object with a repeated key. `fields` refuses it, when its place is known."""

    repeated: str


def parse(text: str | bytes) -> Any:
    """The value in JSON text, which may have a byte-order mark."""
    try:
        if isinstance(text, bytes):
            text = text.decode(json.detect_encoding(text), "surrogatepass")
        if too_deep(text):
            raise ValueError(f"it is nested too deeply: the limit is {MAX_DEPTH} levels.")
        has_long_number = b"0" * (_MAX_DIGITS + 1) in _bytes(text).translate(_DIGITS_AS_0)
        to_int = _to_int if has_long_number else int
        text = text.removeprefix("\ufeff")
        return json.loads(text, object_pairs_hook=_to_object, parse_int=to_int)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise ValueError(f"it is cut short or not JSON at {place}.") from None
    except UnicodeDecodeError as error:
        raise ValueError(f"it is not text at byte {error.start}.") from None


def too_deep(text: str) -> bool:
    """Ask this before parsing: under Pyodide the stack overflows with no `RecursionError`."""
    unescaped = _bytes(text).replace(b"\\\\", b"").replace(b'\\"', b"")
    # Most strings hold no bracket, and dropping those first leaves few pieces to split.
    marks = unescaped.translate(_AS_STEPS, _NOT_STRUCTURE).replace(b'""', b"")
    steps = b"".join(marks.split(b'"')[::2])
    return MAX_DEPTH + 1 in accumulate(memoryview(steps).cast("b"))


def _to_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        found = _Ambiguous(pairs)
        [(found.repeated, _)] = Counter(key for key, _ in pairs).most_common(1)
    return found


def keys(*names: str) -> Collection[str]:
    """Keys for `fields`: in order for its messages, and a set for its speed."""
    return dict.fromkeys(names).keys()


def fields(value: object, required: Collection[str], optional: Collection[str] = ()) -> Any:
    """The value, if it is an object with these keys and no others."""
    if type(value) is dict and value.keys() == required:
        return value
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


def _bytes(text: str) -> bytes:
    return text.encode(errors="replace")


def _quote(key: object) -> str:
    return repr(key[:32]) if isinstance(key, str) else f"of type {type(key).__name__}"


def _to_int(digits: str) -> int | float:
    # Long numbers are slow to read. No field takes infinity, so each will refuse it by name.
    return int(digits) if len(digits) <= _MAX_DIGITS else math.inf
