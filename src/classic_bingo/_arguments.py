"""Argument checks for the modules outside the core, which may use only its public names."""

import operator
from itertools import islice
from typing import Any, TypeVar

from classic_bingo import (
    Ball,
    Card,
    ErrorCode,
    InvalidInputError,
    PatternRegistry,
)

T = TypeVar("T")

MAX_CARDS = 1_000_000


def invalid(message: str) -> InvalidInputError:
    return InvalidInputError(ErrorCode.INVALID_ARGUMENT, message)


def whole_number(value: Any, what: str, low: int, high: int = 2**53 - 1) -> int:
    try:
        if not isinstance(value, bool) and low <= (number := operator.index(value)) <= high:
            return number
    except TypeError:
        pass
    raise invalid(f"{what} must be a whole number from {low:,} to {high:,}.")


def listed(values: Any, what: str, most: int) -> list[Any]:
    try:
        items = iter(values)
    except TypeError:
        items = None
    if items is None or isinstance(values, str | bytes | bytearray | memoryview):
        raise invalid(f"{what} must be a list, not {type(values).__name__}.")
    if len(found := list(islice(items, most + 1))) > most:
        raise invalid(f"{what} must be a list of no more than {most:,}.")
    return found


def instance(value: object, kind: type[T], code: ErrorCode) -> T:
    if not isinstance(value, kind):
        raise InvalidInputError(code, f"Expected a {kind.__name__}, not {type(value).__name__}.")
    return value


def one_card(card: object) -> Card:
    return instance(card, Card, ErrorCode.INVALID_CARD)


def some_cards(cards: object) -> list[Card]:
    if isinstance(cards, set | frozenset):
        raise invalid("cards must be a list: a set has no order.")
    if not (found := listed(cards, "cards", MAX_CARDS)):
        raise invalid("cards must hold at least one card.")
    return [one_card(card) for card in found]


def registry(patterns: object) -> PatternRegistry:
    return instance(patterns, PatternRegistry, ErrorCode.INVALID_PATTERN)


def call_history(called: object) -> list[Ball]:
    balls = [Ball(ball) for ball in listed(called, "called", 75)]
    for ball in balls:
        if balls.count(ball) > 1:
            raise invalid(f"{ball} is listed twice in called.")
    return balls
