"""Reading cards and packs as people type or save them.

Text, CSV and JSON all come to drafts: lines of cells, and what stands beside them. One strict
function makes a draft into a card, and one more says which of the things beside it is its number.
"""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Callable

from classic_bingo import Card, ErrorCode, InvalidInputError
from classic_bingo._core.inputs import instance, show
from classic_bingo.packs import Pack

from ._drafts import TWO_ROWS, Draft, card_from
from ._gaps import numbers_in
from ._numbering import NOT_NUMBERS, card_numbers
from ._objects import json_drafts
from ._text import names_cells, text_drafts

__all__ = ["parse_card", "parse_pack"]

_MAX_CARD_CHARACTERS = 4_096
_MAX_PACK_BYTES = 32 * 2**20
# Reading takes time for each separator, so a text may have only so many for each card in it.
_SEPARATORS = "\n\t ,;|[{"
_SPARE_SEPARATORS, _SEPARATORS_PER_CARD = 100_000, 5_000
_BALL_OF_COLUMN_O = re.compile(r"(?:6[1-9]|7[0-5])(?<![1-9]..)(?!\d)")
_EMPTY_LINES = re.compile(r"\n[\s,;]{200,}\n")  # A spreadsheet may write a million of them.
_FAULTS_NAMED = 10
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PLAINER = str.maketrans("\r\f│┃║", "\n\n|||", "\0\ufeff\u200b\u200e\u200f\u2060\ufe0f\x1a")
_SOURCE_CODE = re.compile(
    r"(?im)^ {0,40}(?:insert into |create table |export |(?:const|let|var) \w+ ?[=:])"
    r"|<\?(?:xml|php)|<(?:html|table|td|div)[ >]|\A//.*\n[\[{]"
)
_EXPORT = "This looks like source code: export the cards as CSV or JSON instead."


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
        plain = _plain(text, _MAX_CARD_CHARACTERS)
        return _only_card(json_drafts(plain) or text_drafts(plain), free_centre)
    except ValueError as error:
        raise _invalid(f"{error} {_EXPORT}" if _SOURCE_CODE.search(plain) else str(error)) from None


def parse_pack(
    text: str | bytes,
    *,
    number_from: str | None = None,
    free_centre: bool = False,
    on_error: Callable[[InvalidInputError], object] | None = None,
) -> Pack:
    """The pack in this text, or in a file's bytes, of at most 32 MiB.

    Every card comes out once, under its own number, or is reported. Cards go by position only if
    nothing beside them could be their number, and a number in doubt is refused.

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
        drafts = _pack_drafts(text)
        numbers, are_centres = card_numbers(drafts, number_from) if drafts else ([], False)
    except ValueError as error:
        raise _invalid(str(error)) from None

    cards, faults, uses = {}, [], Counter(numbers)
    for position, (draft, number) in enumerate(zip(drafts, numbers, strict=True), 1):
        card = _card_or_fault(draft, free_centre or are_centres)
        if isinstance(number, str):
            fault = card if isinstance(card, str) else number
            faults.append(_invalid(f"The card in position {position}: {fault}"))
        elif isinstance(card, str) or uses[number] > 1:
            fault = card if isinstance(card, str) else "Its number is repeated on another card."
            faults.append(_invalid(f"Card {number}: {fault}", number))
        else:
            cards[number] = card
    if on_error is not None:
        for bad_card in faults:
            on_error(bad_card)
    elif faults:
        more = len(faults) - _FAULTS_NAMED
        named = " ".join(map(str, faults[:_FAULTS_NAMED])) + f" And {more} more." * (more > 0)
        count = f"{len(faults)} bad card{'s' * (len(faults) > 1)}"
        raise _invalid(f"The pack has {count}. {named} To read the rest, give on_error.")
    return Pack(cards)


def _only_card(drafts: list[Draft], free_centre: bool) -> Card:
    if not drafts:
        raise ValueError("The text holds no card: it has no grid, and no list of 24 numbers.")
    first, *others = sorted(drafts, key=lambda draft: not draft.is_cardlike)
    card = card_from(first, free_centre)
    # With no heading and no other card to go by, a ball beside the cells may be one too many.
    for name, value in first.fields.items():
        is_its_number = name == "column 1" and len(first.lines) == 1 and value.isdecimal()
        has_ball = any(number in range(76) for number in numbers_in(NOT_NUMBERS.sub("", value)))
        if name.startswith("column ") and has_ball and not is_its_number:
            raise ValueError(f"A number too many, {show(value)}, stands under no heading.")
    for other in others:
        if not other.is_cardlike:
            raise ValueError(f"Beside the card, the text has {len(other.cells)} stray numbers.")
        if _card_or_fault(other, free_centre) != card:
            raise ValueError("The text holds more than one card.")
    return card


def _pack_drafts(source: str | bytes) -> list[Draft]:
    data = source.encode(errors="replace") if isinstance(source, str) else source
    if isinstance(data, bytes) and len(data) > _MAX_PACK_BYTES:
        raise ValueError("A pack's text can be at most 32 MiB.")
    text = _EMPTY_LINES.sub("\n\n", _plain(source, _MAX_PACK_BYTES)).rstrip(" ")
    cards = sum(1 for _ in _BALL_OF_COLUMN_O.finditer(text)) // 5
    if sum(map(text.count, _SEPARATORS)) > _SPARE_SEPARATORS + _SEPARATORS_PER_CARD * cards:
        raise ValueError("The text is long, but holds few cards or none: save the cards alone.")
    if (drafts := json_drafts(text)) is None:
        if _SOURCE_CODE.search(text[:100_000]):
            raise ValueError(_EXPORT)
        drafts = text_drafts(text)
    is_a_header_alone = not drafts and "\n" not in text.strip() and names_cells(text.strip())
    is_empty = text.strip() == "[]" or is_a_header_alone
    if not is_empty and not any(len(draft.cells) > TWO_ROWS for draft in drafts):
        raise ValueError("The text holds no card. A pack is CSV, plain text or JSON.")
    return drafts


def _plain(text: object, longest: int) -> str:
    if isinstance(text, bytes):
        if text.startswith(_WORKBOOKS):
            raise ValueError("This looks like a workbook: save it as CSV first.")
        enough = text[: 4 * (longest + 2)]  # No encoding takes more than 4 bytes for a character.
        text = enough.decode(json.detect_encoding(enough), errors="replace")
    if not isinstance(text, str):
        raise ValueError(f"The text must be str or bytes, not {type(text).__name__}.")
    if len(text) > longest:
        raise ValueError(f"The text can be at most {longest:,} characters long.")
    return text.replace("\r\n", "\n").translate(_PLAINER)


def _card_or_fault(draft: Draft, free_centre: bool) -> Card | str:
    try:
        return card_from(draft, free_centre)
    except ValueError as error:
        return str(error)


def _invalid(message: str, number: int | None = None) -> InvalidInputError:
    sentence = message[:1].upper() + message[1:]
    return InvalidInputError(ErrorCode.INVALID_CARD, sentence, card_number=number)
