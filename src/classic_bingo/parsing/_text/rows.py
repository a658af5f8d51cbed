"""Putting cards together from records that each hold one row or column."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from .._card.cells import Cell
from .._card.drafts import MAX_FIELDS, Draft, Field, Source
from .._card.junk import rows_unless_junk
from .lines import Line


class Row(NamedTuple):
    cells: list[Cell]
    beside: dict[str, str]  # Its other fields, by name.
    fault: str = ""


def as_row(draft: Draft) -> Row:
    return Row(draft.cells, {name: field.text for name, field in draft.fields.items()}, draft.fault)


def stacked(rows: Iterable[Row], sources: dict[str, Source]) -> list[Draft]:
    """Rows as cards: by the field that most often stays the same for five rows, or in fives."""
    rows = list(rows_unless_junk(rows, lambda five: Draft([row.cells for row in five])))
    names = list(rows[0].beside)[:MAX_FIELDS]
    ways = [_run_lengths(rows, name) for name in names]
    sizes = max(ways, key=lambda lengths: lengths.count(5), default=[])
    if 5 not in sizes:
        sizes = [5] * (len(rows) // 5) if len(rows) % 5 == 0 else [len(rows)]

    cards, start = [], 0
    for size in sizes:
        cards.append(_stack(rows[start : start + size], sources))
        start += size
    return cards


def _run_lengths(rows: list[Row], name: str) -> list[int]:
    """For how many rows this field keeps each of its values. A blank stands for the one above."""
    texts, text = [], ""
    for row in rows:
        text = row.beside.get(name) or text
        texts.append(text)
    return [len(list(run)) for _, run in groupby(texts)]


def _stack(rows: list[Row], sources: dict[str, Source]) -> Draft:
    draft = Draft([row.cells for row in rows])
    draft.is_one = len(rows) in (4, 5, 6)
    for name, text in rows[0].beside.items():
        if counts := _row_counts([row.beside.get(name, "") for row in rows[:5]]):
            draft.line_numbers = counts
        else:
            draft.fields[name] = Field(text, sources[name])
    for row in rows:
        draft.fault = draft.fault or row.fault
    return draft


def _row_counts(texts: list[str]) -> tuple[int, ...]:
    """Their numbers, if those count five rows in any order."""
    if len(set(texts)) == 1:
        return ()
    numbers = [number for number in Line(" ".join(texts)).numbers if isinstance(number, int)]
    lowest = min(numbers, default=0)
    return tuple(numbers) if sorted(numbers) == list(range(lowest, lowest + 5)) else ()
