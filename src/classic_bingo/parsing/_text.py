"""Plain text and CSV: runs of cells, as tables or as blocks, and the titles between them."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from operator import itemgetter

from ._blocks import block_drafts, label_of
from ._cells import has_a_number
from ._drafts import Draft
from ._headings import DELIMITERS, PUNCTUATION_DELIMITERS, fields_of, header_places, named_places
from ._kinds import WORD, Kind, classified, numbers_the_cells
from ._lines import MOST_OF_A_CARD, THREE_ROWS, Line, count
from ._tables import SAMPLE, table_of
from ._titles import Titles, give_titles

_SHORT_LINE = 40
_MAX_LINE = 10_000
_LINES_TO_SHOW_LABELS = 3
_LINE = re.compile(r"(?m)^.*$")
_QUOTED_FIELD = re.compile(r'(?<![^,;\t\n])"[^"]{0,500}"(?![^,;\t\n])')


def text_drafts(text: str) -> list[Draft]:
    if '"' in text:
        text = _QUOTED_FIELD.sub(_on_one_line, text)
    _refuse_a_split_header(list(islice(_lines(text), SAMPLE)))

    drafts: list[Draft] = []
    titles: dict[int, Titles] = {}  # By how many drafts came before.
    heading = ""
    for kind, pairs in groupby(classified(_with_lists_across(_lines(text))), itemgetter(0)):
        run = map(itemgetter(1), pairs)
        if kind is Kind.CELLS:
            drafts += _in_a_run(run, heading)
            continue
        texts = [line.text for line in run]
        heading = _latest_heading(heading, texts)
        if kind is Kind.TITLE:
            titles.setdefault(len(drafts), Titles()).add(texts)
    give_titles(drafts, titles)
    return drafts


def _lines(text: str) -> Iterator[Line]:
    for line in _LINE.finditer(text):
        if len(line[0]) > _MAX_LINE:
            raise ValueError("A line is too long to be a card.")
        yield Line(line[0])


def _on_one_line(field: re.Match[str]) -> str:
    """A quoted field may hold line breaks, but a stray quote must not swallow a card."""
    is_a_note = "\n" in field[0] and count(field[0]) < THREE_ROWS
    return field[0].replace("\n", " ") if is_a_note else field[0]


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
        run = list(group)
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


def _in_a_run(run: Iterator[Line], heading: str) -> Iterable[Draft]:
    """The drafts in the lines between two titles. Their layout is told from the first of them."""
    opening, sample = [], []
    for line in run:
        opening.append(line)
        if has_a_number(line.text):
            sample.append(line)
            if len(sample) == SAMPLE:
                break
    lines = chain(opening, run)

    if _may_be_a_table(sample, heading) and (drafts := _in_a_table(lines, sample, heading)):
        return drafts
    if len(sample) == 5:  # These are one card, whatever blank lines stand among them.
        return block_drafts(sample)
    return block_drafts(lines)


def _may_be_a_table(sample: list[Line], heading: str) -> bool:
    """Labelled lines are not. Nor are rows with no other number, unless a header reorders them."""
    if all(map(label_of, sample[:_LINES_TO_SHOW_LABELS])):
        return False
    places = list(header_places(heading))
    if len(places) > 5 or places != sorted(places):
        return True
    return any(len(line.numbers) > 5 for line in sample)


def _in_a_table(lines: Iterable[Line], sample: list[Line], heading: str) -> list[Draft]:
    """No draft, and no line is read, unless the sample shows a table."""
    for delimiter in _likely_delimiters(sample, heading):
        is_alone = delimiter == " " and len(sample) == 1 and not header_places(heading)
        if is_alone and sample[0].numbers[0] in range(76):
            break  # With no other line to go by, its first ball could be a cell too many.
        names = fields_of(heading, delimiter) if delimiter in heading else []
        records = [fields_of(line.text, delimiter) for line in sample]
        if table := table_of(names, records):
            if not table.is_needed(records):
                break
            texts = (line.text for line in lines if has_a_number(line.text))
            return table.drafts(fields_of(text, delimiter) for text in texts)
    return []


def _likely_delimiters(sample: list[Line], heading: str) -> list[str]:
    """Those that the records have, and first any that makes a header of the heading."""
    present = [each for each in DELIMITERS if each in sample[0].text + sample[-1].text]
    return sorted(present, key=lambda each: not named_places(fields_of(heading, each)))
