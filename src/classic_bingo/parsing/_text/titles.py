"""The numbers in titles and footers, and which card each belongs to."""

import csv
import re
from itertools import pairwise

import attrs

from classic_bingo._core.inputs import show

from .._card.cells import has_a_number
from .._card.drafts import Doubt, Draft, Field, Source
from .._number.names import LETTER
from .._number.numerals import without_dates

NO_WORD = "title"  # The name of a number that has no word before it.

_IS_CSV = re.compile(r"\D,\d|,,")  # Then the comma in `Card,12,100` is not that of a thousand.
_SCRAP_OF_A_RECORD = re.compile(r"\W*(?:[A-Z]-?)?\d+(?:[,;|\t].*)?")  # `102` or `A-102,Ann`
_WORD_AND_NUMBER = re.compile(
    rf"""
    (?:
        (?<!{LETTER}) (?P<word> {LETTER}{{2,20}}+ )     # Card
        (?: \ (?:no|nr|number|id) )? [\W_]{{0,4}}?      # no.
    )?
    (?P<number>
        (?: \b[A-Z]-? )? \d++                           # A-0137
        (?: [-.,']\d++ | \s\d{{3}}\b )* [A-Z]?          # All that could be part of it: 1 000, 7B.
    )
    """,
    re.VERBOSE | re.IGNORECASE,
)


@attrs.define
class Titles:
    """The lines between two cards, or above the first or below the last."""

    lines: list[str] = attrs.Factory(list)
    numbers: dict[str, list[str]] = attrs.Factory(dict)  # By the word before them.
    line_with: dict[str, str] = attrs.Factory(dict)  # The last line that has each word.
    has_a_split_number: bool = False  # `Card 1` over `02`.

    def add(self, lines: list[str]) -> None:
        """Take in lines that stand straight under one another."""
        self.lines += lines
        for line in filter(has_a_number, lines):
            for word, number in title_numbers(line).items():
                self.numbers.setdefault(word, []).append(number)
                self.line_with[word] = line
        for upper, lower in pairwise(lines):
            if upper[-1:].isdecimal() and lower.isdecimal():
                self.has_a_split_number = True


def title_numbers(title: str) -> dict[str, str]:
    """A title's numbers, each by the word before it: `Game 3 card 40` has two."""
    if _IS_CSV.search(title):
        title = ";".join(next(csv.reader([title])))
    numbers: dict[str, str] = {}
    for word, number in _WORD_AND_NUMBER.findall(without_dates(title, gap=" ")):
        name = word.lower() or NO_WORD
        if name in numbers:
            name = f"{name} {len(numbers) + 1}"
        numbers[name] = number
    return numbers


def give_titles(drafts: list[Draft], titles: dict[int, Titles]) -> None:
    """Give each draft its own numbers. `titles` goes by how many drafts came before."""
    if not any(each.numbers for each in titles.values()):
        return
    nothing = Titles()
    opening, closing = titles.get(0, nothing), titles.get(len(drafts), nothing)
    splits_are_rare = 2 * sum(each.has_a_split_number for each in titles.values()) <= len(drafts)
    for index, draft in enumerate(drafts):
        above, below = titles.get(index, nothing), titles.get(index + 1, nothing)
        is_split = splits_are_rare and (above.has_a_split_number or below.has_a_split_number)
        is_cut = bool(draft.fields) and any(map(_is_a_scrap, above.lines + below.lines))
        if is_split or is_cut:
            draft.fault = "A stray number is on the line beside it: a line is split or cut short."
        for word in above.numbers | below.numbers:
            draft.fields.setdefault(word, _own_number(word, above, below, opening, closing))


def _is_a_scrap(line: str) -> bool:
    return _SCRAP_OF_A_RECORD.fullmatch(line) is not None


def _own_number(word: str, above: Titles, below: Titles, opening: Titles, closing: Titles) -> Field:
    """The card's number under this word. The two ends of the text tell titles from footers."""
    over, under = above.numbers.get(word, []), below.numbers.get(word, [])
    opens, closes = word in opening.numbers, word in closing.numbers
    if opens and not closes:
        return _in_titles(over)
    if closes and not opens:
        return _in_titles(under)

    nearest = over[-1:] + under[:1]  # They could be titles or footers, so the two must agree.
    if len(nearest) == 2 and nearest[0] == nearest[1]:
        return Field(nearest[0], Source.TITLE)
    if opens:
        first, last = show(opening.line_with[word]), show(closing.line_with[word])
        cause = f"{first} or {last} is a remark to remove, or has no card, as in a cut file"
    else:
        cause = "the first title or the last footer is lost, or the number is in a remark"
    return _in_doubt([*nearest, "none"][:2], cause)


def _in_titles(numbers: list[str]) -> Field:
    """The one number in the titles above a card, or in the footers below it."""
    if len(set(numbers)) > 1:
        different = list(dict.fromkeys(numbers))
        return _in_doubt(different[:2], "one is in a remark to remove, or has lost its card")
    return Field(numbers[0] if numbers else "", Source.TITLE)


def _in_doubt(numbers: list[str], cause: str) -> Field:
    which = " or ".join(map(show, numbers))
    return Field(which, Source.TITLE, Doubt(f"Its number could be {which}: {cause}."))
