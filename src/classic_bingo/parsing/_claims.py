"""How good a claim one column, key or title's word has to number the cards."""

from enum import IntEnum, auto

import attrs

from ._cells import has_a_number
from ._drafts import Draft, Field, Source
from ._names import names_a_card, names_its_number, names_something_else
from ._numerals import are_random_codes, is_rounded, read_numeral, without_dates

_SHORT_PREFIX = 3  # Room for `A-` or `No.`, but not for a word such as `Guest `.


class Claim(IntEnum):
    NONE = auto()  # It is passed over.
    FAINT = auto()  # Text with numbers in it, a data frame's index, or one number for all.
    NUMBERS = auto()  # Different whole numbers, under no name that the reader knows.
    NAMED = auto()  # Its name says that it is the card's number.


@attrs.frozen
class Column:
    """What each card has under one name. A card that has nothing there has an empty field."""

    name: str
    source: Source
    fields: list[Field]
    texts: list[str] = attrs.field(init=False)

    @texts.default
    def _texts(self) -> list[str]:
        return [field.text for field in self.fields]


def column_of(drafts: list[Draft], name: str) -> Column:
    source = next(draft.fields[name].source for draft in drafts if name in draft.fields)
    empty = Field("", source)
    return Column(name, source, [draft.fields.get(name, empty) for draft in drafts])


def claim_of(column: Column, drafts: list[Draft]) -> Claim:
    filled = [text for text in column.texts if text]
    with_digits = [text for text in filled if has_a_number(text)]
    if not with_digits or are_random_codes(filled):
        return Claim.NONE
    if names_its_number(column.name) or all(map(_names_itself, with_digits)):
        return Claim.FAINT if _is_about_the_whole_pack(column, with_digits) else Claim.NAMED
    if names_something_else(column.name):
        return Claim.NONE
    return _claim_of_an_unknown_name(column, with_digits, drafts)


def _names_itself(text: str) -> bool:
    """Whether it is such as `Card 11`, which needs no heading."""
    numeral = None if text.isdecimal() else read_numeral(text)
    return numeral is not None and names_a_card(numeral.prefix)


def _is_about_the_whole_pack(column: Column, with_digits: list[str]) -> bool:
    """Whether every card has the same number, or one title has a number for several cards."""
    cards = len(column.fields)
    is_one_for_all = cards > 1 and len(set(column.texts)) == 1 and not is_rounded(with_digits[0])
    is_one_title = cards > 2 and len(with_digits) == 1 and column.source is not Source.HEADING
    return is_one_for_all or is_one_title


def _claim_of_an_unknown_name(column: Column, with_digits: list[str], drafts: list[Draft]) -> Claim:
    """The name says nothing, or there is none, so only the numbers themselves can tell."""
    numbers = [text for text in with_digits if has_a_number(without_dates(text))]
    if 2 * len(numbers) < len(drafts):
        return Claim.NONE
    are_rounded = any(map(is_rounded, with_digits))  # Different numbers may have become alike.
    are_in_doubt = any(field.doubt for field in column.fields)
    if not are_rounded and not are_in_doubt and _are_mostly_repeats(numbers, drafts):
        return Claim.NONE
    if len(drafts) == 1 or _is_a_data_frames_index(column.name, numbers):
        return Claim.FAINT
    return Claim.NUMBERS if are_rounded or _are_mostly_whole(numbers) else Claim.FAINT


def _are_mostly_repeats(numbers: list[str], drafts: list[Draft]) -> bool:
    different = len(set(numbers))
    if 2 * different > len(numbers):
        return False
    faces = {tuple(draft.cells) for draft in drafts}  # A card given twice has its number twice.
    return 2 * different <= len(faces)


def _is_a_data_frames_index(name: str, numbers: list[str]) -> bool:
    return name == "index" and numbers == [str(row) for row in range(len(numbers))]


def _are_mostly_whole(numbers: list[str]) -> bool:
    numerals = filter(None, map(read_numeral, numbers))
    return 2 * sum(len(numeral.prefix) <= _SHORT_PREFIX for numeral in numerals) > len(numbers)
