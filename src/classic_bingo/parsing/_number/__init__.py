"""The cards' numbers: all that could number them agrees, or the reader asks."""

import re
from collections import Counter
from itertools import islice
from typing import NamedTuple

from classic_bingo._core.inputs import show

from .._card import centre_of
from .._card.cells import has_a_number, without_dates
from .._card.drafts import Draft, Field, pool_rare_keys
from .columns import Column, columns_of

_ANSWERS_OFFERED = 12
_VALUES_SHOWN = 3
_LONGEST_KEY = 200
_AROUND_A_DIGIT = re.compile(r"(?s).{0,30}?\d.{0,30}")  # Enough of a long note to know it by.


class Numbering(NamedTuple):
    numbers: list[int | str]  # For each card its number, or else why it has none.
    offer: str  # What else `number_from` could be.
    source: str = "position"  # The `number_from` that gives these numbers.
    are_centres: bool = False


def card_numbers(drafts: list[Draft], number_from: str | None) -> Numbering:
    """Raises `ValueError` if it is in doubt what numbers the cards."""
    if not drafts:
        return Numbering([], "")
    pool_rare_keys([draft.fields for draft in drafts])
    columns = columns_of(drafts)
    possible = [column for column in columns.values() if column.could_be_the_number]
    lists = Counter(draft.list_key for draft in drafts if draft.list_key)
    offer = _note_on_several_lists(lists) + _offer(possible, len(drafts))

    if number_from is None:
        if not possible and not lists:
            return Numbering(_positions(drafts), offer)
        rivals = [each for each in possible if not each.is_no_rival]
        if possible and (agreed := _agreed(rivals or possible)):
            return Numbering(agreed.numbers, offer, agreed.key)
        raise ValueError(f"The cards could be numbered in more than one way. {offer}")

    if asked := _column_called(number_from, columns, drafts[0]):
        return Numbering(asked.numbers, offer, asked.key)
    if number_from == "position":
        return Numbering(_positions(drafts), offer)
    if number_from == "centre":
        centres = Column("centre", drafts)
        texts = enumerate(map(centre_of, drafts))
        centres.fields = {place: Field(text) for place, text in texts if text}
        return Numbering(centres.numbers, offer, "centre", are_centres=True)
    raise ValueError(f"The text has no {show(number_from)} to number by. {offer}")


def _agreed(candidates: list[Column]) -> Column | None:
    """The manual's table: the column that numbers the cards, or none if the reader must ask."""
    first, *others = [column for column in candidates if column.surely_says_card] or candidates
    if any(other.numbers != first.numbers for other in others):
        return None
    return first if any(column.needs_no_question for column in (first, *others)) else None


def _column_called(asked: str, columns: dict[str, Column], first: Draft) -> Column | None:
    """By its very key; in another case, or with letters that an old code page lost; or by place."""
    if asked in columns:
        return columns[asked]
    for key, field in first.fields.items():
        for name in key, field.name or key:
            if re.fullmatch(re.escape(name).replace("\ufffd", "."), asked, re.IGNORECASE):
                return columns[key]
    return columns.get(first.aliases.get(asked.lower(), "")) if first.aliases else None


def _positions(drafts: list[Draft]) -> list[int | str]:
    doubt = "It has no number, and the damage before it leaves its position in doubt."
    numbers: list[int | str] = []
    is_sure = True
    for position, draft in enumerate(drafts, 1):
        is_sure = is_sure and draft.is_one
        numbers.append(position if is_sure else doubt)
    return numbers


def _note_on_several_lists(lists: Counter[str]) -> str:
    if not lists:
        return ""
    counts = [f"{lists[key]:,} under {show(key)}" for key in islice(lists, _ANSWERS_OFFERED)]
    return (
        f"The text has cards under several keys, which have no order: {', '.join(counts)}. "
        "To read only one list, give that list alone, since position counts them all. "
    )


def _offer(columns: list[Column], cards: int) -> str:
    """Such as `Give number_from: 'Sheet' (101, 102, 103) or 'position' (1, 2, 3).`"""
    answers = {"position": [str(position) for position in range(1, cards + 1)[:_VALUES_SHOWN]]}
    for column in reversed(columns[:_ANSWERS_OFFERED]):
        answers[column.key] = _samples(column)
    offered = [f"{key[:_LONGEST_KEY]!r} ({', '.join(shown)})" for key, shown in answers.items()]
    return f"Give number_from: {' or '.join(reversed(offered))}."


def _samples(column: Column) -> list[str]:
    """Its first different texts with digits, and with escapes for what a terminal might obey."""
    texts = dict.fromkeys(field.text for field in column.fields.values())
    not_dates = list(islice((t for t in texts if has_a_number(without_dates(t))), _VALUES_SHOWN))
    parts = islice(filter(None, map(_AROUND_A_DIGIT.search, not_dates or texts)), _VALUES_SHOWN)
    return ["".join(c if c.isprintable() else ascii(c)[1:-1] for c in part[0]) for part in parts]
