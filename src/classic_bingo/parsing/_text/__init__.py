"""Plain text and CSV: runs of cells, as tables or as blocks, and the titles between them."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice, repeat
from operator import attrgetter, itemgetter
from typing import NamedTuple

import attrs

from classic_bingo._core.inputs import show

from .._card.cells import MOST_OF_A_CARD, NUMBER, has_a_number
from .._card.drafts import Draft
from .._card.junk import drafts_unless_junk, lines_unless_junk
from .blocks import block_drafts, glued_label, label_of
from .gaps import without_unknown_spaces
from .headings import (
    DELIMITERS,
    PUNCTUATION_DELIMITERS,
    are_placeholders,
    fields_of,
    header_places,
    named_places,
)
from .kinds import WORD, Kind, classified, numbers_the_cells
from .lines import Line
from .quotes import whole_records
from .tables import SAMPLE, Table, table_of
from .titles import Titles, give_titles
from .totals import cannot_be_a_card, says_total

_SHORT_LINE = 40
_MAX_LINE = 10_000
_LINES_TO_SHOW_LABELS = 3
_IN_BLANK_LINES_AND_RULES = DELIMITERS + "\n`-=+"
_LINE = re.compile(r"(?m)^.*$")
_ROWS_LEFT_OUT = re.compile(  # As pandas and NumPy print them: `..   ...  ..` or ` ...,`.
    r"""
    \n (?: [ \t,;|"]*+ (?: \.{2,3}+ (?!\.) | […⋮] (?![…⋮]) ) )++ [ \t,;|"]*+ (?= \n \D{0,999} \d )
    """,
    re.VERBOSE,
)


class _Csv(NamedTuple):
    """A table, and what parts its fields."""

    table: Table
    delimiter: str

    def drafts(self, lines: Iterable[Line]) -> Iterator[Draft]:
        texts = filter(NUMBER.search, map(attrgetter("text"), lines))
        return self.table.drafts(map(fields_of, texts, repeat(self.delimiter)))

    def cells_of(self, line: str) -> list[str]:
        return self.table.cells_of(fields_of(line, self.delimiter))


@attrs.define
class _Reading:
    """What has been read so far."""

    drafts: list[Draft] = attrs.Factory(list)
    titles: dict[int, Titles] = attrs.Factory(dict)  # By how many drafts came before.
    heading: str = ""
    csv: _Csv | None = None  # If the latest cells were in a table.


def text_drafts(text: str) -> list[Draft]:
    text = without_unknown_spaces(text)
    if '"' in text:
        text = "\n".join(whole_records(line[0] for line in _LINE.finditer(text)))
    if (first := NUMBER.search(text)) and _ROWS_LEFT_OUT.search(text, first.end()):
        raise ValueError("The text is cut short: a line of dots stands for rows that are left out.")
    above, _, last_line = text.rstrip(_IN_BLANK_LINES_AND_RULES).rpartition("\n")
    if len(last_line) <= _MAX_LINE and says_total(last_line):
        reading = _read(above)
        cells = reading.csv.cells_of(last_line) if reading.csv else None
        if cannot_be_a_card(Line(last_line), cells, reading.drafts):
            return reading.drafts
    return _read(text).drafts


def _read(text: str) -> _Reading:
    _refuse_a_split_header(list(islice(_lines(text), SAMPLE)))
    reading = _Reading()
    reading.drafts = list(drafts_unless_junk(_drafts(text, reading)))
    give_titles(reading.drafts, reading.titles)
    return reading


def _drafts(text: str, reading: _Reading) -> Iterator[Draft]:
    so_far = 0
    for kind, pairs in groupby(classified(_with_lists_across(_lines(text))), itemgetter(0)):
        run = map(itemgetter(1), pairs)
        if kind is Kind.CELLS:
            for draft in _in_a_run(run, reading):
                so_far += 1
                yield draft
        else:
            texts = [line.text for line in lines_unless_junk(run)]
            reading.heading = _latest_heading(reading.heading, texts)
            if kind is Kind.TITLE:
                reading.titles.setdefault(so_far, Titles()).add(texts)


def _lines(text: str) -> Iterator[Line]:
    for line in map(itemgetter(0), _LINE.finditer(text)):
        if len(line) > _MAX_LINE:
            raise ValueError("A line is too long to be a card.")
        yield Line(line)


def _refuse_a_split_header(lines: list[Line]) -> None:
    """Its columns would lose their names, and a price or a seat could then number the cards."""
    for first, second, record in zip(lines, lines[1:], lines[2:], strict=False):
        delimiter = max(PUNCTUATION_DELIMITERS, key=record.text.count)
        upper, lower, whole = (line.text.count(delimiter) for line in (first, second, record))
        add_up = whole - (upper + lower) in (0, 1) and max(upper, lower) < whole
        starts_a_header = upper > 0 or (first.text.strip() and not first.numbers)
        if add_up and starts_a_header:
            joined = Line(first.text + delimiter + second.text)
            if header_places(joined.text) or numbers_the_cells(joined, below=[record]):
                raise ValueError("The header is split over two lines: put it on one.")


def _with_lists_across(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines, with any list that runs down the page put on one."""
    for are_short, group in groupby(lines, _is_a_cell_or_two):
        if not are_short:
            yield from group
            continue
        run = lines_unless_junk(group)
        if sum(len(line.numbers) for line in run) >= MOST_OF_A_CARD:
            yield Line(" ".join(line.text for line in run))
        else:
            yield from run


def _is_a_cell_or_two(line: Line) -> bool:
    if len(line.text) >= _SHORT_LINE or line.has_a_row_of_csv:
        return False
    numbers = len(line.numbers)
    return numbers == 0 or (numbers <= 2 and not WORD.search(line.text))


def _latest_heading(heading: str, lines: list[str]) -> str:
    """The last line that names the cells. Until one does, any line may name the other columns."""
    for line in lines:
        if header_places(line) or not header_places(heading):
            heading = line
    return heading


def _in_a_run(run: Iterator[Line], reading: _Reading) -> Iterable[Draft]:
    """The drafts in the lines between two titles. Their layout is told from the first of them."""
    opening, sample = [], []
    for line in run:
        opening.append(line)
        if has_a_number(line.text):
            sample.append(line)
            if len(sample) == SAMPLE:
                break
    if not sample:
        return []
    if (label := glued_label(sample[0])) and glued_label(sample[-1]):
        raise ValueError(
            f"A label is glued to a cell, in {show(label)}: put a separator between them."
        )

    lines = chain(opening, run)
    reading.csv = _csv_of(sample, reading.heading)
    if reading.csv:
        return reading.csv.drafts(lines)
    if len(sample) == 5:  # These are one card, whatever blank lines stand among them.
        return block_drafts(sample)
    return block_drafts(lines)


def _may_be_a_table(sample: list[Line], heading: str) -> bool:
    """Labelled lines are not. Nor are rows with no other number, unless a header reorders them."""
    places = list(header_places(heading))
    needs_its_header = len(places) > 5 or places != sorted(places)
    if not needs_its_header and all(len(line.numbers) <= 5 for line in sample):
        return False
    return not all(map(label_of, sample[:_LINES_TO_SHOW_LABELS]))


def _csv_of(sample: list[Line], heading: str) -> _Csv | None:
    if not _may_be_a_table(sample, heading):
        return None
    for delimiter in _likely_delimiters(sample, heading):
        names = fields_of(heading, delimiter) if delimiter in heading else []
        has_header = header_places(heading) or are_placeholders(names)
        is_alone = delimiter == " " and len(sample) == 1 and not has_header
        if is_alone and sample[0].numbers[0] in range(76):
            break  # With no other line to go by, its first ball could be a cell too many.
        records = [fields_of(line.text, delimiter) for line in sample]
        if table := table_of(names, records, is_spaced=delimiter == " "):
            return _Csv(table, delimiter) if table.is_needed(records) else None
    return None


def _likely_delimiters(sample: list[Line], heading: str) -> list[str]:
    """Those that the records have, and first any that makes a header of the heading."""
    present = [each for each in DELIMITERS if each in sample[0].text + sample[-1].text]
    return sorted(present, key=lambda each: not named_places(fields_of(heading, each)))
