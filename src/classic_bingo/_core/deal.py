"""From a seed to cards and a cage. The method is fixed for good: see docs/deal.md."""

from __future__ import annotations

import hmac
import secrets
from math import perm
from typing import SupportsIndex, TypeAlias

from .ball import BALLS, COLUMNS, Ball
from .card import CENTRE, MAX_PACK, Card, dealt_card, to_card_index
from .errors import ErrorCode, InvalidInputError
from .inputs import MAX_NUMBER, as_int, show, whole_number

Seed: TypeAlias = SupportsIndex | str | bytes


def _plan(column: int) -> tuple[tuple[int, ...], int, list[tuple[int, int, int]]]:
    """A column's numbers, the ways to fill it, and its picks.

    Dividing a 512-bit number is slow. So it is divided once for each column, and that column's
    picks are read from the small remainder, which gives the same card.
    """
    cells = [cell for cell in range(column, 25, 5) if cell != CENTRE]
    picks = [(cell, perm(15, taken), 15 - taken) for taken, cell in enumerate(cells)]
    return tuple(COLUMNS[column]), perm(15, len(cells)), picks


_DEAL = [_plan(column) for column in range(5)]


def deal_card(number: int, *, seed: Seed, game: int = 1, card_index: int = 0) -> Card:
    """Deal one card of a seed's pack, without the cards before it.

    Args:
        number: The card's number, from 1. Seat K of a game is dealt card K.
        seed: Text, bytes or a whole number.
        game: The number of the game whose deal it is.
        card_index: Which of that seat's cards, as an index into ``Player.cards``.

    Raises:
        InvalidInputError: ``invalid_argument``, or ``invalid_setup`` for a bad seed.

    >>> deal_card(1, seed=7).rows[0]
    (6, 28, 39, 60, 65)
    """
    number = whole_number(number, "A card's number", 1, MAX_NUMBER)
    game = whole_number(game, "A game's number", 1, MAX_NUMBER)
    card_index = to_card_index(card_index)
    if seed is None:
        raise InvalidInputError(ErrorCode.INVALID_SETUP, "A numbered card needs its pack's seed.")
    return card_for(key_for(seed), game, number, card_index)


def deal_cards(count: int, *, seed: Seed | None = None) -> tuple[Card, ...]:
    """Deal the first cards of a seed's pack.

    Args:
        count: How many, up to 1,000,000.
        seed: Leave it out for cards that nobody can predict or deal again.

    Raises:
        InvalidInputError: ``invalid_argument``, or ``invalid_setup`` for a bad seed.

    >>> deal_cards(3, seed=7)[2] == deal_card(3, seed=7)
    True
    """
    count = whole_number(count, "The count of cards", 0, MAX_PACK)
    key = key_for(seed)
    return tuple(card_for(key, 1, number) for number in range(1, count + 1))


def key_for(seed: Seed | None) -> bytes:
    if seed is None:
        return secrets.token_bytes(64)  # The cage has about 2**363 orders: 32 would miss most.
    if isinstance(seed, bytes):
        return seed
    value = seed if isinstance(seed, str) else as_int(seed)
    if value is None:
        raise InvalidInputError(
            ErrorCode.INVALID_SETUP, f"A seed is text, bytes or a whole number, not {show(seed)}."
        )
    try:
        return (value if isinstance(value, str) else str(value)).encode()
    except ValueError:  # A lone surrogate, or more digits than Python will write.
        raise InvalidInputError(
            ErrorCode.INVALID_SETUP, f"The seed, {show(seed)}, cannot be written as UTF-8 text."
        ) from None


def card_for(key: bytes, game: int, number: int, index: int = 0) -> Card:
    label = f"game:{game}:card:{number}"
    n = _digest(key, f"{label}:{index + 1}" if index else label)
    cells = bytearray(25)
    for numbers, ways, picks in _DEAL:
        n, choice = divmod(n, ways)
        pile = list(numbers)
        for cell, earlier_ways, size in picks:
            cells[cell] = pile.pop(choice // earlier_ways % size)
    return dealt_card(bytes(cells))


def order_for(key: bytes, game: int) -> list[Ball]:
    n = _digest(key, f"game:{game}:cage")
    pile = list(BALLS)
    order = []
    for size in range(75, 0, -1):
        n, i = divmod(n, size)
        order.append(pile.pop(i))
    return order


def _digest(key: bytes, label: str) -> int:
    return int.from_bytes(hmac.digest(key, label.encode(), "sha512"))  # Big-endian.
