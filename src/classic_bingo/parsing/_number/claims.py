"""How good a claim one column, key or title's word has to number the cards."""

from enum import IntEnum, auto

import attrs

from .._card.cells import has_a_number
from .._card.drafts import Draft, Field, Source
from .._text.titles import NO_WORD
from .names import may_name_the_number, names_a_card, names_its_number, names_something_else
from .numerals import are_random_codes, is_a_unix_time, is_rounded, read_numeral, without_dates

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

    @property
    def is_outside_a_lone_card(self) -> bool:
        """With no series to go by, it could be anything: a reply's `code`, or `image.width`."""
        return len(self.fields) == 1 and self.source is Source.OTHER_OBJECT

    @property
    def is_half_blank(self) -> bool:
        return 2 * self.texts.count("") >= len(self.texts)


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
    if _is_something_else(column):
        return Claim.NONE
    if may_name_the_number(column.name) and not _are_plain_whole_numbers(with_digits):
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
    is_one_title = cards > 2 and len(with_digits) == 1 and column.source is Source.TITLE
    return is_one_for_all or is_one_title


def _is_something_else(column: Column) -> bool:
    if column.source is Source.NO_HEADING:  # The `V` of `V1` is no version.
        return False
    last_key = column.name.rpartition(".")[2]  # `ticket.sale.price` is a price.
    is_nested = column.source is Source.OTHER_OBJECT
    return names_something_else(column.name) or (is_nested and names_something_else(last_key))


def _are_plain_whole_numbers(texts: list[str]) -> bool:
    """Whether most are such as `101`, unlike `Guest 3` or the 0 of a free centre."""
    numerals = filter(None, map(read_numeral, texts))
    plain = sum(not numeral.prefix and numeral.number > 0 for numeral in numerals)
    return 2 * plain >= len(texts) or any(map(is_rounded, texts))


def _claim_of_an_unknown_name(column: Column, with_digits: list[str], drafts: list[Draft]) -> Claim:
    """The name says nothing, or there is none, so only the numbers themselves can tell."""
    numbers = [text for text in with_digits if has_a_number(without_dates(text))]
    if column.source is not Source.NO_HEADING and column.name != NO_WORD:
        numbers = [text for text in numbers if not is_a_unix_time(text)]
    if 2 * len(numbers) < len(drafts):
        return Claim.NONE
    are_rounded = any(map(is_rounded, with_digits))  # Different numbers may have become alike.
    are_in_doubt = any(field.doubt for field in column.fields)
    if not are_rounded and not are_in_doubt and _are_mostly_repeats(numbers, drafts):
        return Claim.NONE
    if _only_counts_the_rows(column, numbers) or column.is_outside_a_lone_card:
        return Claim.FAINT
    is_alone = len(drafts) == 1  # Then a smudged number must not lose to a price.
    return Claim.NUMBERS if is_alone or are_rounded or are_mostly_whole(numbers) else Claim.FAINT


def _are_mostly_repeats(numbers: list[str], drafts: list[Draft]) -> bool:
    different = len(set(numbers))
    if 2 * different > len(numbers):
        return False
    faces = {tuple(draft.cells) for draft in drafts}  # A card given twice has its number twice.
    return 2 * different <= len(faces)


def _only_counts_the_rows(column: Column, numbers: list[str]) -> bool:
    """Whether it is the index that pandas or R makes up, which sorting may have shuffled."""
    from_0 = [str(row) for row in range(len(numbers))]
    from_1 = [*from_0[1:], str(len(numbers))]
    if column.source is Source.ROW_LABEL:
        return set(numbers) in (set(from_0), set(from_1))
    return column.name == "index" and numbers == from_0


def are_mostly_whole(numbers: list[str]) -> bool:
    numerals = filter(None, map(read_numeral, numbers))
    return 2 * sum(len(numeral.prefix) <= _SHORT_PREFIX for numeral in numerals) > len(numbers)
