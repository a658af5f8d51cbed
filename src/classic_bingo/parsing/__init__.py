"""Reading cards and packs as people type or save them.

There are four steps, a folder to each. `_text` and `_json` make drafts: lines of cells, and what
stands beside them. `_card` makes a draft into a card, and `_number` says what its number is.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from classic_bingo import Card, ErrorCode, InvalidInputError
from classic_bingo._core.inputs import instance, show
from classic_bingo.packs import Pack

from ._card import card_from
from ._card.cells import TWO_ROWS, without_dates
from ._card.drafts import Draft
from ._json import json_drafts
from ._number import Numbering, card_numbers
from ._number.repeats import without_repeats
from ._text import text_drafts
from ._text.headings import header_places
from ._text.lines import Line
from ._text.source import card_text, is_source_code, pack_text

__all__ = ["parse_card", "parse_pack"]

_FAULTS_NAMED = 10
_EXPORT = "This looks like source code: export the cards as CSV or JSON instead."
_JSON_LAYOUTS = (
    "The reader finds no card in this JSON. The layouts that it reads are a list of cards, an "
    "object that wraps such a list, an object keyed by number or name, and JSON Lines. "
    "From pandas, give orient='records' or 'split'."
)


class _Fault(NamedTuple):
    """Why one card of a pack is bad."""

    message: str
    number: int | None
    is_of_the_number: bool


def parse_card(text: str | bytes, *, free_centre: bool = False) -> Card:
    """The one card in this text, or in a file's bytes.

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
    plain = ""
    try:
        plain = card_text(text)
        return _only_card(json_drafts(plain) or text_drafts(plain), free_centre)
    except ValueError as error:
        raise _invalid(f"{error} {_EXPORT}" if is_source_code(plain) else str(error)) from None


def parse_pack(
    text: str | bytes,
    *,
    number_from: str | None = None,
    free_centre: bool = False,
    on_error: Callable[[InvalidInputError], object] | None = None,
) -> Pack:
    """The pack in this text, or in a file's bytes, of at most 32 MiB.

    Every card comes out once, under its own number, or is reported. If the cards could be
    numbered in more than one way, the refusal offers each answer for ``number_from``.

    Args:
        text: CSV or other plain text, with a card to a line or to a block; or JSON.
        number_from: The column or key that numbers the cards; or ``"position"`` or ``"centre"``.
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
    try:
        drafts = without_repeats(_pack_drafts(pack_text(text)), number_from)
        numbering = card_numbers(drafts, number_from)
    except ValueError as error:
        raise _invalid(str(error)) from None

    cards, faults = _cards_and_faults(drafts, numbering, free_centre)
    if on_error is not None:
        for fault in faults:
            offer = [numbering.offer] if fault.is_of_the_number else []
            on_error(_invalid(" ".join([fault.message, *offer]), fault.number))
    elif faults:
        offer = [numbering.offer] if any(fault.is_of_the_number for fault in faults) else []
        raise _invalid(" ".join([*_summary(faults), *offer, "To read the rest, give on_error."]))
    return Pack(cards)


def _only_card(drafts: list[Draft], free_centre: bool) -> Card:
    if not drafts:
        raise ValueError("The text holds no card: it has no grid, and no list of 24 numbers.")
    first, *others = sorted(drafts, key=lambda draft: not draft.is_cardlike)
    card = card_from(first, free_centre)
    _refuse_a_ball_beside(first)
    for other in others:
        if not other.is_cardlike:
            raise ValueError(f"Beside the card, the text has {len(other.cells)} stray numbers.")
        if not _is_the_card(other, card, free_centre):
            raise ValueError("The text holds more than one card.")
    return card


def _refuse_a_ball_beside(draft: Draft) -> None:
    """With no heading and no other card to go by, a ball beside the cells may be one too many."""
    for name, field in draft.fields.items():
        is_its_number = name == "column 1" and len(draft.lines) == 1 and field.text.isdecimal()
        has_a_ball = any(number in range(76) for number in Line(without_dates(field.text)).numbers)
        if name.startswith("column ") and has_a_ball and not is_its_number:
            raise ValueError(f"A number too many, {show(field.text)}, stands under no heading.")


def _is_the_card(draft: Draft, card: Card, free_centre: bool) -> bool:
    try:
        return card_from(draft, free_centre) == card
    except ValueError:
        return False


def _pack_drafts(text: str) -> list[Draft]:
    drafts = json_drafts(text)
    if drafts is not None:
        if _has_a_card(drafts) or text.strip() == "[]":
            return drafts
        raise ValueError(_JSON_LAYOUTS)

    if is_source_code(text):
        raise ValueError(_EXPORT)
    drafts = text_drafts(text)
    is_a_header_alone = not drafts and "\n" not in text.strip() and header_places(text.strip())
    if _has_a_card(drafts) or is_a_header_alone:
        return drafts
    raise ValueError("The text holds no card. A pack is CSV, plain text or JSON.")


def _has_a_card(drafts: list[Draft]) -> bool:
    return any(len(draft.cells) > TWO_ROWS for draft in drafts)


def _cards_and_faults(
    drafts: list[Draft], numbering: Numbering, free_centre: bool
) -> tuple[dict[int, Card], list[_Fault]]:
    """Every draft ends up in one of the two."""
    cards, faults = {}, []
    uses = Counter(numbering.numbers)
    for position, (draft, number) in enumerate(zip(drafts, numbering.numbers, strict=True), 1):
        try:
            card = card_from(draft, free_centre or numbering.are_centres)
            if isinstance(number, str):
                raise ValueError(number)
            if uses[number] > 1:
                raise ValueError("Its number is repeated on another card.")
            cards[number] = card
        except ValueError as cause:
            if isinstance(number, str):
                faults.append(_Fault(f"The card in position {position}: {cause}", None, True))
            else:
                faults.append(_Fault(f"Card {number}: {cause}", number, uses[number] > 1))
    return cards, faults


def _summary(faults: list[_Fault]) -> list[str]:
    count = "1 bad card" if len(faults) == 1 else f"{len(faults)} bad cards"
    sentences = [f"The pack has {count}.", *(fault.message for fault in faults[:_FAULTS_NAMED])]
    if len(faults) > _FAULTS_NAMED:
        sentences.append(f"And {len(faults) - _FAULTS_NAMED} more.")
    return sentences


def _invalid(message: str, number: int | None = None) -> InvalidInputError:
    sentence = message[:1].upper() + message[1:]
    return InvalidInputError(ErrorCode.INVALID_CARD, sentence, card_number=number)
