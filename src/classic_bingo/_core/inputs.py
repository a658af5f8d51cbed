"""Reading numbers and lists that may be anything at all."""

import operator
from itertools import islice
from typing import Any, TypeVar

from .errors import ErrorCode, InvalidInputError

T = TypeVar("T")

MAX_NUMBER = 2**53 - 1  # The last integer that every JSON reader keeps exactly.

_ARGUMENT = ErrorCode.INVALID_ARGUMENT


def show(value: object) -> str:
    """Quote a bad value in a message: short, printable and sure not to fail."""
    if isinstance(value, str):
        return repr(value[:64]) + ("..." if len(value) > 64 else "")
    if (number := as_int(value)) is not None:
        return str(number) if abs(number) <= MAX_NUMBER else "a huge number"
    if isinstance(value, bool | float | None):
        return str(value)
    return f"a value of type {type(value).__name__}"


def as_int(value: Any) -> int | None:
    """The plain int that an integer of any type stands for. `True` is no integer."""
    if type(value) is int:
        return value
    # Before NumPy 2.3, its own True has an index.
    if isinstance(value, bool) or getattr(getattr(value, "dtype", None), "kind", None) == "b":
        return None
    try:
        return operator.index(value)
    except TypeError:
        return None


def whole_number(value: object, what: str, low: int, high: int, code: ErrorCode = _ARGUMENT) -> int:
    number = as_int(value)
    if number is None or not low <= number <= high:
        raise InvalidInputError(
            code, f"{what} must be a whole number from {low:,} to {high:,}, not {show(value)}."
        )
    return number


def instance(value: object, kind: type[T], what: str, code: ErrorCode = _ARGUMENT) -> T:
    if not isinstance(value, kind):
        raise InvalidInputError(code, f"{what} must be a {kind.__name__}, not {show(value)}.")
    return value


def collection(
    values: Any, what: str, most: int, code: ErrorCode = _ARGUMENT, if_too_long: str = ""
) -> list[Any]:
    """The items of an iterable, which is read no further than it takes to refuse it."""
    try:
        items = None if isinstance(values, str | bytes | bytearray | memoryview) else iter(values)
    except TypeError:
        items = None
    if items is None:
        raise InvalidInputError(code, f"{what} must be a list, not {show(values)}.")
    listed = list(islice(items, most + 1))
    if len(listed) > most:
        message = if_too_long or f"{what} must be a list of no more than {most:,}."
        raise InvalidInputError(code, message)
    return listed


def sequence(
    values: object, what: str, most: int, code: ErrorCode = _ARGUMENT, if_too_long: str = ""
) -> list[Any]:
    """A collection whose order matters."""
    if isinstance(values, set | frozenset):
        raise InvalidInputError(code, f"{what} must be a list: a set has no order.")
    return collection(values, what, most, code, if_too_long)


def refuse_repeats(values: list[Any], what: str, code: ErrorCode) -> None:
    if len(set(values)) < len(values):
        raise InvalidInputError(code, f"{max(values, key=values.count)} is repeated in {what}.")
