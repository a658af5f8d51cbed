"""The numbers in titles and footers, and which card each belongs to."""

import csv
import re
from functools import lru_cache
from itertools import pairwise

import attrs

from classic_bingo._core.inputs import show

from .._card.cells import LETTER, has_a_number, without_dates
from .._card.drafts import Draft, Field, Role, in_doubt, pool_rare_keys

_IS_CSV = re.compile(r"\D,\d|,,")  # Then the comma in `Card,12,100` is not that of a thousand.
_SCRAP_OF_A_RECORD = re.compile(r"\W*(?:[A-Z]-?)?\d+(?:[,;|\t].*)?")  # `102` or `A-102,Ann`
_NUMBER = re.compile(
    rf"""
    (
        (?: (?<!{LETTER}) (?: \b[A-Z]-? | \ufffd ) )? \d++    # A-0137
        (?: [-.,']\d++ | \s\d{{3}}\b )* [A-Z\ufffd]?          # All that could be part of it: 1 000.
    )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LAST_WORD = re.compile(  # `Hall` in `Town Hall no. `
    rf"(?i)(?<!{LETTER})({LETTER}{{2,20}}+)(?: (?:no|nr|number|id))?[\W_]{{0,4}}$"
)
_LAST_PHRASE = re.compile(  # `Town Hall no. ` in `Friday - Town Hall no. `
    rf"""
    {LETTER} (?: (?! \ \  | \ [-\u2013\u2014]\ ) [^,;|\t(] )*+    # No comma, dash or wide gap.
    [\W_]*+ $
    """,
    re.VERBOSE,
)
_FIRST_WORD = re.compile(rf" {LETTER}{{2,}}")
_AFTER_A_NAME = " \t,;|*`~[(\u2013\u2014"
_LONGEST_NAME = 80


@attrs.define
class Titles:
    """The lines between two cards, or above the first or below the last."""

    lines: list[str] = attrs.Factory(list)
    numbers: dict[str, list[Field]] = attrs.Factory(dict)  # By the word before them.
    line_with: dict[str, str] = attrs.Factory(dict)  # By a number's text.
    has_a_split_number: bool = False  # `Card 1` over `02`.

    def add(self, lines: list[str]) -> None:
        """Take in lines that stand straight under one another."""
        self.lines += lines
        for line in filter(has_a_number, lines):
            for word, number in title_numbers(line).items():
                self.numbers.setdefault(word, []).append(number)
                self.line_with.setdefault(number.text, line)
        for upper, lower in pairwise(lines):
            if upper[-1:].isdecimal() and lower.isdecimal():
                self.has_a_split_number = True


def title_numbers(title: str) -> dict[str, Field]:
    """A title's numbers, each by the word before it: `Game 3 card 40` has two."""
    if _IS_CSV.search(title):
        title = ";".join(next(csv.reader([title])))
    pieces = _NUMBER.split(without_dates(title, gap="\t"))
    numbers: dict[str, Field] = {}
    for before, number, after in zip(pieces[0::2], pieces[1::2], pieces[2::2], strict=False):
        word, name = _word_and_name(before[-_LONGEST_NAME:], after[:_LONGEST_NAME])
        numbers[f"{word} ({len(numbers) + 1})" if word in numbers else word] = Field(number, name)
    return numbers


def give_titles(drafts: list[Draft], titles: dict[int, Titles]) -> None:
    """Give each draft its own numbers. `titles` goes by how many drafts came before."""
    if not any(each.numbers for each in titles.values()):
        return
    nothing = Titles()
    gaps = [titles.get(index, nothing) for index in range(len(drafts) + 1)]
    pool_rare_keys([gap.numbers for gap in gaps])
    between_cards = {word for gap in gaps[1:-1] for word in gap.numbers}
    splits_are_rare = 2 * sum(gap.has_a_split_number for gap in gaps) <= len(drafts)
    for draft, (above, below) in zip(drafts, pairwise(gaps), strict=True):
        is_split = splits_are_rare and (above.has_a_split_number or below.has_a_split_number)
        is_cut = bool(draft.fields) and any(map(_is_a_scrap, above.lines + below.lines))
        if is_split or is_cut:
            draft.fault = "A stray number is on the line beside it: a line is split or cut short."
        headings = [field.name for field in draft.fields.values() if field.text]
        for word in above.numbers | below.numbers:
            number = _own_number(word, above, below, gaps[0], gaps[-1])
            if number is None or _is_in_a_heading(number, headings):
                continue
            if word not in between_cards and (len(drafts) > 1 or not number.name):
                number = number._replace(role=Role.AROUND_THE_PACK)
            draft.add(word, number)


@lru_cache(maxsize=256)  # Each card's title has the same words.
def _word_and_name(before: str, after: str) -> tuple[str, str]:
    """`Friday, Town Hall No. 7` gives `hall` and `Town Hall No.`, and `5 dollars` has a name."""
    word, phrase = _LAST_WORD.search(before), _LAST_PHRASE.search(before)
    named = phrase or _FIRST_WORD.match(after)
    name = named[0].strip(_AFTER_A_NAME) if named else ""
    return word[1].lower() if word else "title", name


def _is_in_a_heading(number: Field, headings: list[str]) -> bool:
    """`Card 2,B,I,N,G,O` has a title if its first column is blank, and otherwise a heading."""
    return any(number.text in heading for heading in headings)


def _is_a_scrap(line: str) -> bool:
    return _SCRAP_OF_A_RECORD.fullmatch(line) is not None


def _own_number(
    word: str, above: Titles, below: Titles, opening: Titles, closing: Titles
) -> Field | None:
    """The card's number under this word. The two ends of the text tell titles from footers."""
    over, under = above.numbers.get(word, []), below.numbers.get(word, [])
    opens, closes = word in opening.numbers, word in closing.numbers
    if opens != closes:
        return _the_one(over if opens else under)

    one, other, *_ = [*over[-1:], *under[:1], Field("none")]  # Titles or footers: they must agree.
    if one.text == other.text:
        return one
    if opens:
        first = show(opening.line_with[opening.numbers[word][-1].text])
        last = show(closing.line_with[closing.numbers[word][-1].text])
        cause = f"{first} or {last} is a remark to remove, or has no card, as in a cut file"
    else:
        cause = "the first title or the last footer is lost, or the number is in a remark"
    return in_doubt(one, other.text, cause)


def _the_one(numbers: list[Field]) -> Field | None:
    """The one number in the titles above a card, or in the footers below it."""
    for other in numbers[1:]:
        if other.text != numbers[0].text:
            return in_doubt(numbers[0], other.text, "one is in a remark to remove, or has no card")
    return numbers[0] if numbers else None
