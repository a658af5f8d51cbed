"""The numbers in titles and footers, and which card each belongs to."""

import csv
import re

from classic_bingo._core.inputs import show

from ._drafts import Draft
from ._names import LETTER
from ._numbering import NOT_NUMBERS, Doubt

_IS_CSV = re.compile(r"\D,\d|,,")  # Then the comma in `Card,12,100` is not that of a thousand.
_SCRAP = re.compile(r"\W*(?:[A-Z]-?)?\d+(?:[,;|\t].*)?")
_SPLIT_NUMBER = re.compile(r"(?m)\d\n\d+$")
_WORD_AND_NUMBER = re.compile(
    rf"""
    (?: (?<!{LETTER}) ({LETTER}{{2,20}}+) (?:\ (?:no|nr|number|id))? [\W_]{{0,4}}? )?  # Card no.
    ( (?:\b[A-Z]-?)? \d++ (?: [-.,']\d++ | \s\d{{3}}\b )* [A-Z]? )                     # A-0137
    """,
    re.VERBOSE | re.IGNORECASE,
)


def title_numbers(title: str) -> dict[str, str]:
    """A title's numbers, each by the word before it: `Game 3 card 40` has two."""
    if _IS_CSV.search(title):
        title = ";".join(next(csv.reader([title])))
    numbers: dict[str, str] = {}
    for word, number in _WORD_AND_NUMBER.findall(NOT_NUMBERS.sub(" ", title)):
        name = word.lower() or "title"
        numbers[f"{name} {len(numbers) + 1}" if name in numbers else name] = number
    return numbers


def give_titles(drafts: list[Draft], titles: dict[int, list[str]]) -> None:
    """A word numbers the card below it if it opens the file, and the one above if it closes it."""
    gaps: dict[int, dict[str, list[str]]] = {}  # Like `titles`, by how many drafts came before.
    for index, lines in titles.items():
        for word, number in (pair for line in lines for pair in title_numbers(line).items()):
            gaps.setdefault(index, {}).setdefault(word, []).append(number)
    splits = {i for i, lines in titles.items() if _SPLIT_NUMBER.search("\n".join(lines))}
    opening, closing = gaps.get(0, {}), gaps.get(len(drafts), {})
    for index, draft in enumerate(drafts if gaps else []):
        above, below = gaps.get(index, {}), gaps.get(index + 1, {})
        beside = titles.get(index, []) + titles.get(index + 1, [])
        is_split = 2 * len(splits) <= len(drafts) and not splits.isdisjoint((index, index + 1))
        if is_split or (draft.fields and any(map(_SCRAP.fullmatch, beside))):
            draft.fault = "A stray number is on the line beside it: a line is split or cut short."
        for word in above | below:
            over, under = above.get(word, []), below.get(word, [])
            draft.fields.setdefault(word, _own(over, under, word in opening, word in closing))


def _own(above: list[str], below: list[str], opens: bool, closes: bool) -> str:
    near = (above if opens else below) if opens != closes else above[-1:] + below[:1]
    if len(set(near)) <= 1 and (opens != closes or len(near) == 2):
        return "".join(near[:1])
    which = " or ".join(map(show, near[:2] if len(near) > 1 else [*near, "none"]))
    return Doubt(f"Its number could be {which}: a title is lost, or has no card, as in a cut file.")
