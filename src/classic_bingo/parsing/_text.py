"""Plain text and CSV: which lines hold cells, and which of those belong together."""

import csv
import re
from collections.abc import Iterator
from itertools import groupby
from typing import Literal, TypeAlias

from ._drafts import A_CARD_AND_TWO_ROWS, MOST_OF_A_CARD, Draft
from ._gaps import LINE, NUMBER, Cell, count, daub_in_column_n, letters, numbers_in, read_lines
from ._names import LETTER, NOUNS
from ._numbering import NOT_NUMBERS
from ._tables import SAMPLE, named_places, table_of
from ._titles import give_titles, title_numbers

# A header names the cells by number, as B1 does. Blank lines and rules go with the cells.
Kind: TypeAlias = Literal["cells", "header", "title"]

_DELIMITERS = "\t;|, "
_SHORT_LINE, _MAX_LINE = 40, 10_000
_THREE_ROWS = 15  # Fewer numbers are a scrap of a card, or a note.
_IN_A_TITLE = 2  # How many numbers may go with each word, as in `Game 3/10`.
_PLACES = frozenset(range(26)) | {10 * r + c for r in range(1, 6) for c in range(1, 6)}  # n25, c55
_QUOTED = re.compile(r'(?<![^,;\t\n])"[^"]{0,500}"(?![^,;\t\n])')
_WORD = re.compile(rf"(?i)(?<!{LETTER})(?!free){LETTER}{{2,}}")
_LABEL = re.compile(
    rf"""
      \W{{0,4}} (?P<letter>[BINGO]) (?: \s?\(\d+\W\d+\) )? (?: \s*[:=,;] | (?=\s) )  # B:
    | \s{{0,9}} \d{{1,9}} [.)] (?=\s) (?!\s*\d+\.\s)                                # 1.
    | \#\d+ (?=\s) (?!.*\#)                                                         # #12
    | (?: [^\d:]{{0,40}} \d++ ){{1,3}} \)?: (?!\d)                                  # Round 1:
    | [^\d:]{{0,40}} {LETTER} \ ?\d++ : (?!\d+:)                                    # Round 1:6
    | \D{{0,40}} \b(?:{NOUNS}|number|no|nr|id|row|line|col|column) [ .#_-]{{0,3}} \d+ (?=\s)
    """,
    re.VERBOSE | re.IGNORECASE,
)


def text_drafts(text: str) -> list[Draft]:
    lines = _QUOTED.sub(_on_one_line, text).split("\n")
    if max(map(len, lines)) > _MAX_LINE:
        raise ValueError("A line is too long to be a card.")
    _refuse_a_split_header(lines[:SAMPLE])
    drafts: list[Draft] = []
    titles: dict[int, list[str]] = {}  # By how many drafts came before.
    heading, is_named = "", False
    for kind, pairs in groupby(_classified(list(_lists_across(lines))), lambda pair: pair[0]):
        run = [line for _, line in pairs]
        if kind == "cells":
            drafts += _in_a_table(run, heading) or _in_blocks(run)
            continue
        for line in run:
            if (names := names_cells(line)) or not is_named:  # Any line may name the other columns.
                heading, is_named = line, names
        if kind == "title":
            titles.setdefault(len(drafts), []).extend([*run, ""])
    give_titles(drafts, titles)
    return drafts


def _refuse_a_split_header(lines: list[str]) -> None:
    """Its columns would lose their names, and a price or a seat could then number the cards."""
    for first, second, record in zip(lines, lines[1:], lines[2:], strict=False):
        delimiter = max("\t;|,", key=record.count)
        upper, lower, whole = (line.count(delimiter) for line in (first, second, record))
        add_up = whole - (upper + lower) in (0, 1) and max(upper, lower) < whole
        are_halves = add_up and bool(upper or (first.strip() and not count(first)))
        joined = first + delimiter + second
        if are_halves and (names_cells(joined) or _counts_places(numbers_in(joined), record)):
            raise ValueError("The header is split over two lines: put it on one.")


def _on_one_line(field: re.Match[str]) -> str:
    """A quoted field may hold line breaks, but a stray quote must not swallow a card."""
    is_note = "\n" in field[0] and count(field[0]) < _THREE_ROWS
    return field[0].replace("\n", " ") if is_note else field[0]


def _lists_across(lines: list[str]) -> Iterator[str]:
    """The lines, with any list that runs down the page put on one."""
    for are_short, group in groupby(lines, _is_a_cell_or_two):
        run = list(group)
        yield from [" ".join(run)] if are_short and count(*run) >= MOST_OF_A_CARD else run


def _is_a_cell_or_two(line: str) -> bool:
    return len(line) < _SHORT_LINE and count(line) <= (0 if _WORD.search(line) else 2)


def _classified(lines: list[str]) -> Iterator[tuple[Kind, str]]:
    """Straight under a header of all the cells, no record is taken for a title."""
    above = header = delimiter = ""
    for index, line in enumerate(lines):
        kind: Kind = "cells"
        if not (delimiter and delimiter in line and NUMBER.search(line)) or line == header:
            kind = _kind(line, above, below=" ".join(lines[index + 1 : index + 4]))
            header = line if kind == "header" else ""
            delimiter = next((d for d in "\t;|," if header.count(d) >= MOST_OF_A_CARD), "")
        above = line if kind == "cells" else ""
        yield kind, line


def _kind(line: str, above: str, below: str) -> Kind:
    numbers = numbers_in(line)
    if not numbers:
        return "title" if _WORD.search(line) or names_cells(line) else "cells"
    if _counts_places(numbers, below):
        return "header"
    is_sound = len(numbers) >= MOST_OF_A_CARD or "BINGO" in letters(numbers)
    return "cells" if is_sound or _is_part_of_a_card(line, above) else "title"


def _counts_places(numbers: list[Cell], below: str) -> bool:
    """Whether they are those of `B1` to `O5`, `n1` to `n25`, `c11` to `c55`, or 1 to 5."""
    if numbers in ([0, 1, 2, 3, 4], [1, 2, 3, 4, 5]):
        return not letters(numbers_in(below)).startswith("I")  # If column I follows, it is B.
    if len(numbers) < MOST_OF_A_CARD:
        return False
    is_a_card_cut_short = "G" in letters(numbers) and not {11, 55} <= set(numbers) <= _PLACES
    return sum(n not in _PLACES for n in numbers) <= _IN_A_TITLE and not is_a_card_cut_short


def _is_part_of_a_card(line: str, above: str) -> bool:
    """Whether it has a row's balls, ends a wrapped list, or has too many numbers for a title."""
    bare = NOT_NUMBERS.sub("", line)
    balls, words = letters(numbers_in(bare)), len(_WORD.findall(bare))
    is_under_a_wrapped_line = count(above) in (2, 3, *range(7, 13))  # No row, and no whole card.
    has_too_many = len(balls) + ("FREE" in line) > _IN_A_TITLE * max(words, 1)
    is_cells = has_too_many or LINE.search(balls) or (is_under_a_wrapped_line and not words)
    return bool(is_cells and balls.strip("."))


def names_cells(line: str) -> bool:
    return any(named_places(_split(line, each)) for each in _DELIMITERS if each in line)


def _split(line: str, delimiter: str) -> list[str]:
    if '"' in line and delimiter != " ":
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return line.split(None if delimiter == " " else delimiter)


def _in_a_table(run: list[str], heading: str) -> list[Draft]:
    lines = list(filter(NUMBER.search, run))
    if all(map(_LABEL.match, lines[:3])):
        return []
    present = [each for each in _DELIMITERS if each in lines[0] + lines[-1]]
    for delimiter in sorted(present, key=lambda each: not named_places(_split(heading, each))):
        sample = [_split(line, delimiter) for line in lines[:SAMPLE]]
        is_alone = delimiter == " " and len(lines) == 1 and not names_cells(heading)
        if is_alone and numbers_in(lines[0])[0] in range(76):
            break  # With no other line to go by, its first ball could be a cell too many.
        table = table_of(_split(heading, delimiter) if delimiter in heading else [], sample)
        if table:
            records = (_split(line, delimiter) for line in lines)
            return table.drafts(records) if table.is_needed(sample) else []
    return []


def _in_blocks(run: list[str]) -> Iterator[Draft]:
    """Blank lines and rules part the cards, unless they part scraps: those are put together."""
    filled = [line for line in run if NUMBER.search(line)]
    pieces = [list(g) for size, g in groupby(filled if len(filled) == 5 else run, _size) if size]
    for are_scraps, group in groupby(pieces, lambda piece: count(*piece) < _THREE_ROWS):
        for block in [[line for piece in group for line in piece]] if are_scraps else group:
            total = count(*block)
            if _size(block[0]) == 2:
                yield from (_draft([line]) for line in block)
            elif len(block) % 5 == 0 and 4 * len(block) <= total:
                yield from (_draft(block[i : i + 5]) for i in range(0, len(block), 5))
            else:
                yield _draft(block, is_one=not are_scraps and total < A_CARD_AND_TWO_ROWS)


def _size(line: str) -> int:
    """0 for a line with no number, 1 for a part of a card and 2 for a whole one."""
    return 2 if (total := count(line)) >= MOST_OF_A_CARD else min(total, 1)


def _draft(lines: list[str], is_one: bool = True) -> Draft:
    labelled = [(_LABEL.match(line), line) for line in lines]
    labels = [label for label, _ in labelled if label]
    texts = [line[label.end() :] if label else line for label, line in labelled]
    marks = [(label["letter"] or "").upper() or numbers_in(label[0])[-1] for label in labels]
    draft = Draft(read_lines(texts), marks, is_one=is_one)
    if len(labels) == 1:
        draft.fields = title_numbers(labels[0][0])
    if len(draft.cells) == 24 and daub_in_column_n("\n".join(texts)):
        draft.fault = "Column N has nothing in its centre, and a mark elsewhere that could be it."
    return draft
