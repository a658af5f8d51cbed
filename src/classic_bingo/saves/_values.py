"""The values in a save. Faults are `ValueError`s, for the caller to place."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import Any, TypeVar

from classic_bingo import SINGLE_LINES, Ball, Card, Pattern, PatternRegistry
from classic_bingo._core.ball import BALLS
from classic_bingo._core.card import MAX_HAND, dealt_card, is_a_card

T = TypeVar("T")

_ALL_LINES = list(SINGLE_LINES)
_NUMBERS = {str(number): number for number in range(100)}  # Quicker than `int`.
_ROW = r"[1-9]?[0-9](?: [1-9]?[0-9]){4}"
_CARD = re.compile(rf"{_ROW}(?:/{_ROW}){{4}}")  # 6 28 39 60 65/3 26 37 53 72/...


def whole(value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, int):
        raise ValueError("a whole number is expected.")
    return value


def listed(value: object, most: int) -> list[Any]:
    if not isinstance(value, list) or len(value) > most:
        raise ValueError(f"a list of at most {most:,} items is expected.")
    return value


def name(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("a name must be text.")
    return value


def ball(value: object) -> Ball:
    return BALLS[value - 1] if type(value) is int and 1 <= value <= 75 else Ball(whole(value))


def balls(value: object) -> list[Ball]:
    return list(map(ball, listed(value, 75)))


def seated(seat: object, people: Sequence[T]) -> T:
    """Whoever has this seat."""
    number = seat if type(seat) is int else whole(seat)
    if not 1 <= number <= len(people):
        raise ValueError(f"a seat must be from 1 to {len(people)}.")
    return people[number - 1]


def patterns(value: object) -> list[Pattern]:
    try:
        return [SINGLE_LINES[name] for name in listed(value, len(SINGLE_LINES))]
    except KeyError:
        raise ValueError("the patterns must be named as in SINGLE_LINES.") from None


def registry(value: object) -> PatternRegistry:
    return SINGLE_LINES if value == _ALL_LINES else PatternRegistry(patterns(value))


def grid(value: object) -> Card:
    """A card of format 1: five lists of five."""
    rows = [listed(row, 5) for row in listed(value, 5)]
    if set(map(type, chain(*rows))) == {int}:
        return Card(rows)
    return Card(map(whole, row) for row in rows)


def hand(value: object) -> Card | list[Card]:
    """A player's cards in format 2: a text for each."""
    cards = []
    for text in listed(value, MAX_HAND):
        if not isinstance(text, str) or not _CARD.fullmatch(text):
            raise ValueError("a card must be text: five rows of five numbers, with / between rows.")
        cells = bytes([_NUMBERS[number] for number in text.replace("/", " ").split()])
        rows = (list(cells[start : start + 5]) for start in range(0, 25, 5))
        cards.append(dealt_card(cells) if is_a_card(cells) else Card(rows))  # This names the fault.
    return cards[0] if len(cards) == 1 else cards
