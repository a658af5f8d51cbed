"""Putting cards together from records that each hold one row or column."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from .._card.cells import Cell, has_a_number
from .._card.drafts import MAX_FIELDS, Draft, Field, in_doubt
from .._card.junk import rows_unless_junk
from .lines import Line


class Row(NamedTuple):
    cells: list[Cell]
    beside: dict[str, str]  # The texts of its other fields.
    blanks: dict[str, Field]  # Those fields' names and roles, which a table's rows all share.
    fault: str = ""


def as_row(draft: Draft) -> Row:
    beside = {key: field.text for key, field in draft.fields.items()}
    return Row(draft.cells, beside, draft.fields, draft.fault)


def stacked(rows: Iterable[Row]) -> list[Draft]:
    rows = list(rows_unless_junk(rows, stack))
    cards, start = [], 0
    for size in _sizes(rows):
        cards.append(stack(rows[start : start + size]))
        start += size
    return cards


def stack(rows: list[Row]) -> Draft:
    """A card, with what stands beside any of its rows. A field that counts them gives an order."""
    cells, besides, blanks, faults = zip(*rows, strict=True)
    card = Draft(list(cells), fault=max(faults), is_one=len(rows) in (4, 5, 6))
    for key in dict.fromkeys(chain(*besides)):
        _, name, role, _ = next(each[key] for each in blanks if key in each)
        texts = dict.fromkeys([beside.get(key, "") for beside in besides])
        first, *others = list(filter(has_a_number, texts)) or [max(texts)]
        if not others:
            card.fields[key] = Field(first, name, role)
        elif counts := _row_counts([first, *others], len(rows)):
            card.line_numbers = counts
        else:
            card.fields[key] = in_doubt(Field(first, name, role), others[0], "its rows differ")
    return card


def _sizes(rows: list[Row]) -> list[int]:
    """In fives, unless the field that most often stays the same for five rows says otherwise."""
    keys = [key for key, text in rows[0].beside.items() if text][:MAX_FIELDS]
    ways = ([row.beside.get(key, "") for row in rows] for key in keys)
    runs = ((texts, _run_lengths(texts)) for texts in ways)
    texts, lengths = max(runs, key=lambda way: way[1].count(5), default=([], []))
    if set(lengths) == {5}:
        return lengths
    fives = (set(texts[start : start + 5]) - {""} for start in range(0, len(rows), 5))
    if len(rows) % 5 == 0 and (5 not in lengths or max(map(len, fives)) == 1):
        return [5] * (len(rows) // 5)
    return lengths if 5 in lengths else [len(rows)]


def _run_lengths(texts: list[str]) -> list[int]:
    """For how many rows each text lasts. A blank stands for the one above."""
    lengths: list[int] = []
    latest = None
    for text in texts:
        if text and text != latest:
            lengths.append(0)
            latest = text
        lengths[-1] += 1
    return lengths


def _row_counts(texts: list[str], rows: int) -> tuple[int, ...]:
    """Their numbers, if those count the rows in any order."""
    spelled = Line(" ".join(texts)).spellings
    numbers = [int(number) for number in spelled if number.isdecimal() and len(number) < 10]
    lowest = min(numbers, default=0)
    return tuple(numbers) if sorted(numbers) == list(range(lowest, lowest + rows)) else ()
