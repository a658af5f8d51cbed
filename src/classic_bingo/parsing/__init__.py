"""Reading cards and packs as people type or save them.

The text is decoded, split into records, read as cells and shaped into cards. Every cell keeps its
place, and every number is a cell, a label or a card's number. Otherwise the text is refused.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from classic_bingo import Card, ErrorCode, InvalidInputError
from classic_bingo._core.inputs import instance, show
from classic_bingo.packs import Pack

from ._decoding import card_text, pack_text
from ._layouts import drafts_in
from ._numbering import card_numbers
from ._objects import drafts_in_json
from ._records import Header, records
from ._shaping import Draft, no_card, shape

__all__ = ["parse_card", "parse_pack"]

_FAULTS_NAMED = 10
_SOURCE_CODE = re.compile(
    r"""
      ^[ \t]{0,40} (?: INSERT\s+INTO | CREATE\s+TABLE )\s
    | ^[ \t]{0,40} (?: (?:export\s+)?(?:const|let|var)\s+\w+[^=\n]{0,80}= | export\s+default\s )
    | ^[ \t]{0,40} (?: module\.exports | <\?(?:xml|php) )
    | <(?:html|table|td|div)[ >]
    """,
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_EXPORT = "This looks like source code: export the cards as CSV or JSON instead."


def parse_card(text: str | bytes, *, free_centre: bool = False) -> Card:
    """The one card in this text, or in a file's bytes. It never guesses.

    Args:
        text: A grid or a list, by rows or by columns, as plain text, CSV or JSON.
        free_centre: Take whatever stands in the centre for ``FREE``, even a number.

    Raises:
        InvalidInputError: ``invalid_card``, with a message that names the fault, or
            ``invalid_argument`` for a bad option.

    >>> parse_card("6 3 14 4 15 28 26 24 27 19 39 37 43 31 60 53 46 58 47 65 72 74 68 66").rows[2]
    (14, 24, 0, 46, 74)
    """
    instance(free_centre, bool, "free_centre")
    with _refusing():
        text = card_text(text)
    with _refusing(f" {_EXPORT}" if _SOURCE_CODE.search(text) else ""):
        drafts = drafts_in_json(text, many=False) or drafts_in(records(text), many=False)
        drafts.sort(key=lambda draft: not draft.is_likely)
        if not drafts:
            raise no_card([int(digits[:16]) for digits in re.findall(r"\b\d+", text)])
        first, *others = drafts
        card = shape(first, free_centre)
        for other in others:
            if other.count <= 12:
                raise ValueError(f"Beside the card, the text has {other.count} stray numbers.")
            if _card_or_fault(other, free_centre) != card:
                raise ValueError("The text holds more than one card.")
    return card


def parse_pack(
    text: str | bytes,
    *,
    number_from: str | None = None,
    free_centre: bool = False,
    on_error: Callable[[InvalidInputError], object] | None = None,
) -> Pack:
    """The pack in this text, or in a file's bytes, of at most 32 MiB. It never guesses.

    A card keeps the number that the file gives it, and goes by position only if it gives none.

    Args:
        text: CSV or other plain text, with a card to a line or to a block; or JSON.
        number_from: The name of the column or key that numbers the cards, if several could.
        free_centre: Take whatever stands in the centre for ``FREE``, even a number.
        on_error: Is given each bad card's error, and the pack is then the other cards.

    Raises:
        InvalidInputError: ``invalid_card``, which names the bad cards and their faults, or
            ``invalid_argument`` for a bad option.

    >>> pack = parse_pack('''
    ... A-0137,6,3,14,4,15,28,26,24,27,19,39,37,43,31,60,53,46,58,47,65,72,74,68,66
    ... A-0138,9,5,11,2,1,29,25,18,24,17,32,44,37,43,50,58,60,48,52,65,70,66,74,75
    ... ''')
    >>> list(pack), pack[138].rows[0]
    ([137, 138], (9, 29, 32, 50, 65))
    """
    instance(free_centre, bool, "free_centre")
    if number_from is not None:
        instance(number_from, str, "number_from")
    if on_error is not None and not callable(on_error):
        message = f"on_error must be a function, not {show(on_error)}."
        raise InvalidInputError(ErrorCode.INVALID_ARGUMENT, message)
    with _refusing():
        drafts = _pack_drafts(pack_text(text))
        numbers = card_numbers([draft.numbers for draft in drafts], number_from) if drafts else []

    cards, faults, uses = {}, [], Counter(numbers)
    for position, (draft, number) in enumerate(zip(drafts, numbers, strict=True), 1):
        card = _card_or_fault(draft, free_centre)
        if isinstance(number, str):
            fault = card if isinstance(card, str) else number
            faults.append(f"The card in position {position}: {fault}")
        elif isinstance(card, str):
            faults.append(f"Card {number}: {card}")
        elif uses[number] > 1:
            faults.append(f"Card {number}: Its number is repeated, on {uses[number]} cards.")
        else:
            cards[number] = card
    if faults and on_error is None:
        more = len(faults) - _FAULTS_NAMED
        named = " ".join(faults[:_FAULTS_NAMED]) + (f" And {more} more." if more > 0 else "")
        raise _invalid(f"The pack has {len(faults)} bad card{'s' * (len(faults) > 1)}. {named}")
    if on_error is not None:
        for fault in faults:
            on_error(_invalid(fault))
    return Pack(cards)


def _pack_drafts(text: str) -> list[Draft]:
    if text.lstrip()[:1] not in ("[", "{") and _SOURCE_CODE.search(text[:100_000]):
        raise ValueError(_EXPORT)
    drafts = drafts_in_json(text, many=True)
    is_empty = text.strip() == "[]"
    if drafts is None:
        found = records(text)
        drafts = drafts_in(found, many=True)
        is_empty = [type(record) for record in found if record] == [Header]
    if not any(draft.count > 12 for draft in drafts) and (drafts or not is_empty):
        raise ValueError("The text holds no card. A pack is CSV, plain text or JSON.")
    return drafts


def _card_or_fault(draft: Draft, free_centre: bool) -> Card | str:
    try:
        return shape(draft, free_centre)
    except ValueError as error:
        return str(error)


@contextmanager
def _refusing(advice: str = "") -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise _invalid(f"{error}{advice}") from None


def _invalid(message: str) -> InvalidInputError:
    return InvalidInputError(ErrorCode.INVALID_CARD, message)
