"""Lines of cells that are no table: which of them make one card, and what their labels say."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import chain, groupby

from .._card.cells import A_CARD_AND_TWO_ROWS, LETTER, MOST_OF_A_CARD, THREE_ROWS, has_a_number
from .._card.drafts import Draft
from .._card.junk import rows_unless_junk
from .gaps import has_a_daub_in_column_n, read_lines
from .lines import Line
from .rows import as_row, stack
from .titles import title_numbers

_NOUNS = "card|ticket|serial|face|board|boleto|cart.n|cartela|carte|karte"
_LABEL = re.compile(
    rf"""
      \W{{0,4}} (?P<letter>[BINGO]) (?: \s?\(\d+\W\d+\) )? (?: \s*[:=,;] | (?=\s) )  # B:
    | \s{{0,9}} \d{{1,9}} [.)] (?=\s) (?!\s*\d+\.\s)                                # 1.
    | \#\d+ (?=\s) (?!.*\#)                                                         # #12
    | (?: [^\d:]{{0,40}} \d++ ){{1,3}} \)?: (?!\d)                                  # Round 1:
    | [^\d:]{{0,40}} {LETTER} \ ?\d++ : (?!\d+:)                                    # Round 1:6
    | \D{{0,40}} \b(?:{_NOUNS}|number|no|nr|id|row|line|col|column)                 # Card 12
      [ .#_-]{{0,3}} \d+ (?=\s)
    """,
    re.VERBOSE | re.IGNORECASE,
)
_GLUED_LABEL = re.compile(
    rf'[,;|\t][ "]?(?P<field>{LETTER}{{2}}[^,;|\t:]{{0,30}}:(?P<cell>\d\d?))(?=[,;|\t])'
)


class _Holds(Enum):
    NO_NUMBER = auto()
    PART_OF_A_CARD = auto()
    A_CARD = auto()


def block_drafts(lines: Iterable[Line]) -> Iterator[Draft]:
    """Blank lines and rules part the cards, unless they part scraps: those are put together."""
    for are_scraps, blocks in groupby(_blocks(lines), _is_a_scrap):
        if are_scraps:
            yield from _in_a_block(_together(chain.from_iterable(blocks)), is_of_scraps=True)
        else:
            for block in blocks:
                yield from _in_a_block(block, is_of_scraps=False)


def label_of(line: Line) -> re.Match[str] | None:
    return None if line.is_bare else _LABEL.match(line.text)


def glued_label(line: Line) -> str:
    """A field such as `Round 1:6`, if it follows other fields and its number starts a card."""
    for field in _GLUED_LABEL.finditer(line.text):
        starts_a_card = Line(line.text[field.start("cell") :]).letters.startswith(
            ("BINGO", "BBBBBI")
        )
        if starts_a_card and has_a_number(line.text[: field.start()]) and not label_of(line):
            return field["field"]
    return ""


def _blocks(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """The lines that stand together. One that holds a whole card stands alone."""
    for holds, group in groupby(lines, _holds):
        if holds is _Holds.A_CARD:
            yield from ([line] for line in group)
        elif holds is _Holds.PART_OF_A_CARD:
            yield _together(group)


def _together(lines: Iterable[Line]) -> list[Line]:
    return list(rows_unless_junk(lines, _draft))


def _holds(line: Line) -> _Holds:
    numbers = len(line.numbers)
    if numbers >= MOST_OF_A_CARD:
        return _Holds.A_CARD
    return _Holds.PART_OF_A_CARD if numbers else _Holds.NO_NUMBER


def _is_a_scrap(block: list[Line]) -> bool:
    return _count(block) < THREE_ROWS


def _count(block: list[Line]) -> int:
    return sum(len(line.numbers) for line in block)


def _in_a_block(block: list[Line], is_of_scraps: bool) -> Iterator[Draft]:
    numbers = _count(block)
    if _holds(block[0]) is _Holds.A_CARD:
        yield _draft(block)
    elif len(block) % 5 == 0 and numbers >= 4 * len(block):  # Cards with no gaps between them.
        for start in range(0, len(block), 5):
            yield _draft(block[start : start + 5])
    else:
        draft = _draft(block)
        draft.is_one = not is_of_scraps and numbers < A_CARD_AND_TWO_ROWS
        yield draft


def _draft(lines: list[Line]) -> Draft:
    labels, unlabelled = [], []
    for line in lines:
        if label := label_of(line):
            labels.append(label)
            line = Line(line.text[label.end() :])
        unlabelled.append(line)

    draft = Draft(read_lines(unlabelled))
    if labels:
        _read_labels(labels, draft)
    if sum(map(len, draft.lines)) == 24 and has_a_daub_in_column_n(unlabelled):
        draft.fault = "Column N has nothing in its centre, and a mark elsewhere that could be it."
    return draft


def _read_labels(labels: list[re.Match[str]], draft: Draft) -> None:
    """They put the lines in order, and may have the card's number."""
    draft.line_letters = tuple(label["letter"].upper() for label in labels if label["letter"])
    if texts := [label[0] for label in labels if not label["letter"]]:
        draft.fields = stack([as_row(Draft([], title_numbers(text))) for text in texts]).fields
        last_numbers = [Line(text).numbers[-1] for text in texts]
        draft.line_numbers = tuple(number for number in last_numbers if isinstance(number, int))
