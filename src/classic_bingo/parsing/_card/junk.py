"""Stopping early in a long text that is full of numbers, but is no pack."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

from . import fault_of
from .drafts import Draft

MAX_BAD_IN_A_ROW = 5_000  # A real pack may have some hundreds of bad cards.
MAX_LINES_WITH_NO_CARD = 200_000
FEW_CARDS = "The text is long, but holds few cards or none: save the cards alone."

T = TypeVar("T")


def drafts_unless_junk(drafts: Iterable[Draft]) -> Iterator[Draft]:
    return _unless_junk(iter(drafts), 1, lambda one: one[0])


def rows_unless_junk(rows: Iterable[T], draft_of: Callable[[list[T]], Draft]) -> Iterator[T]:
    """For rows that must all be seen before they are put together. `draft_of` takes any five."""
    return _unless_junk(iter(rows), 5, draft_of)


def lines_unless_junk(lines: Iterable[T]) -> list[T]:
    """For lines that cannot be more than one card."""
    listed = list(islice(lines, MAX_LINES_WITH_NO_CARD + 1))
    if len(listed) > MAX_LINES_WITH_NO_CARD:
        raise ValueError(FEW_CARDS)
    return listed


def _unless_junk(
    parts: Iterator[T], size: int, draft_of: Callable[[list[T]], Draft]
) -> Iterator[T]:
    """Pass the parts on in batches, unless a whole batch has no sound card anywhere in it."""
    while batch := list(islice(parts, size * MAX_BAD_IN_A_ROW)):
        drafts = (draft_of(batch[start : start + size]) for start in range(len(batch)))
        if len(batch) == size * MAX_BAD_IN_A_ROW and all(map(fault_of, drafts)):
            raise ValueError(
                f"The text has at least {MAX_BAD_IN_A_ROW:,} bad cards in a row, so the reader "
                f"stopped. The first of them: {fault_of(draft_of(batch[:size]))}"
            )
        yield from batch
