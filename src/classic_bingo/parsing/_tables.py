"""Tables, whose records hold a card or one of its rows, beside other fields."""

import re
from collections.abc import Iterable
from itertools import accumulate, groupby
from statistics import mode

import attrs

from classic_bingo._core.ball import LETTERS

from ._drafts import A_CARD_AND_TWO_ROWS, MAX_FIELDS, MOST_OF_A_CARD, TWO_ROWS, Draft
from ._gaps import LINE, NUMBER, count, letters, numbers_in, read_cell, read_lines

SAMPLE = 100  # Enough records to tell a layout from.
_FIVE_LISTS = re.compile("55[45]55")  # How many numbers each of five fields holds.
_CARD = re.compile(r"(?:BINGO){2}BI.?GOBINGOBING(?:O|\.$)|B{5}I{5}NN.?NNG{5}OOOO(?:O|\.$)")
_HEADING = re.compile(  # B, B (1-15), column_b, bColumn, B1 or cell_b1.
    r"(?i)\W*(?:(?:col|column|cell)[ _-]?)?([BINGO])(?:[ _-]?(\d)|[ _-]?col\w*| ?\(\d+\W\d+)?\W*"
)


@attrs.frozen
class Table:
    names: list[str]  # A heading for each field, or none at all.
    places: list[int]  # Which fields are cells, in the order to read them.
    width: int
    ends_in_notes: bool  # They may be left off. A number may not: it could pass for a cell.

    def drafts(self, records: Iterable[list[str]]) -> list[Draft]:
        sides = {i: self._name(i) for i in range(self.width) if i not in self.places}
        drafts = [self._draft(record, sides) for record in records]
        are_rows = mode(len(draft.cells) for draft in drafts[:SAMPLE]) < TWO_ROWS
        return stacked(drafts) if are_rows else drafts

    def is_needed(self, records: list[list[str]]) -> bool:
        """Whether its records could not be read as plain lines, or not as quickly."""
        if self.places != sorted(self.places) or (self.names and len(self.places) > 5):
            return True
        sides = set(range(self.width)).difference(self.places)
        regular = (record for record in records if len(record) == self.width)
        wide = (record for record in regular if count(*record) > 5)
        return any(NUMBER.search(record[i]) for record in wide for i in sides)

    def _name(self, index: int) -> str:
        if not (name := self.names[index].strip() if self.names else ""):
            return "index" if self.names and index == 0 else f"column {index + 1}"
        return f"{name} ({index + 1})" if name in map(str.strip, self.names[:index]) else name

    def _draft(self, record: list[str], sides: dict[int, str]) -> Draft:
        if self.ends_in_notes and max(self.places) < len(record) < self.width:
            record = record + [""] * (self.width - len(record))
        if len(record) != self.width:
            return self._ragged(record, sides)
        texts = [record[i] for i in self.places]
        cells = list(map(read_cell, texts))
        hold_lists = len(texts) <= 5 and isinstance(cells[0], str) and count(*texts) > TWO_ROWS
        lines = read_lines(texts) if hold_lists else [cells]
        fields = {name: record[i].strip() for i, name in sides.items()}
        return Draft(lines, fields=fields, is_headed=bool(self.names))

    def _ragged(self, record: list[str], sides: dict[int, str]) -> Draft:
        """The other fields are counted from the two ends, and what is left must be the cells."""
        start, stop = min(self.places), max(self.places) + 1
        end = max(start, len(record) - (self.width - stop))
        beside = dict(enumerate(record[:start])) | dict(enumerate(record[end:], stop))
        draft = Draft(read_lines([" ".join(text.strip() or "_" for text in record[start:end])]))
        draft.is_one = MOST_OF_A_CARD <= len(draft.cells) < A_CARD_AND_TWO_ROWS
        draft.fields = {name: beside.get(i, "").strip() for i, name in sides.items()}
        if self.places != list(range(start, stop)):
            draft.fault = f"It has {len(record)} fields, but the table has {self.width}."
        return draft


def table_of(names: list[str], records: list[list[str]]) -> Table | None:
    """The table that these headings name, or else the one that the records' ranges show."""
    width = mode(map(len, [names, *records[:SAMPLE]]))
    places = named_places(names)
    if not (places and max(places) < width <= len(names)):
        places, width = _found_places(records[:SAMPLE])
    if not places or width > MAX_FIELDS:
        return None
    names, after = names if len(names) >= width else [], slice(max(places) + 1, max(places) + 2)
    next_fields = [read_cell(field) for record in records[:SAMPLE] for field in record[after]]
    return Table(names, places, width, bool(names) and int not in map(type, next_fields))


def heading_of(name: str) -> tuple[int, str] | None:
    """The column that a heading or key names, and its row if it names a cell."""
    match = _HEADING.fullmatch(name) if len(name) < 40 else None
    return (LETTERS.index(match[1].upper()), match[2] or "") if match else None


def named_places(names: list[str]) -> list[int]:
    """Which of these name a card's cells, or else its five columns, with none named twice."""
    headings = {i: heading for i, name in enumerate(names) if (heading := heading_of(name))}
    cells = {i: heading for i, heading in headings.items() if heading[1]}
    found = (
        cells
        if len(cells) > MOST_OF_A_CARD
        else {i: h for i, h in headings.items() if i not in cells}
    )
    if len(found) < 5 or len(set(found.values())) < len(found):
        return []
    by_row = sorted(found, key=lambda i: found[i][::-1])
    return by_row if by_row == list(found) else sorted(found, key=lambda i: found[i])


def stacked(rows: list[Draft]) -> list[Draft]:
    """Rows as cards: by the field that most often stays the same for five rows, or in fives."""
    names = list(rows[0].fields)[:MAX_FIELDS]
    ways = [_runs([row.fields.get(name, "") for row in rows]) for name in names]
    sizes = max(ways, key=lambda sizes: sizes.count(5), default=[])
    if 5 not in sizes:
        sizes = [5] * (len(rows) // 5) if len(rows) % 5 == 0 else [len(rows)]
    ends = accumulate(sizes)
    return [_stack(rows[end - size : end]) for size, end in zip(sizes, ends, strict=True)]


def _found_places(records: list[list[str]]) -> tuple[list[int], int]:
    """Where the ranges of most records put the cells, and how many fields those records have."""
    frames: dict[tuple[int, int], list[int]] = {}  # By the fields before and after, the widths.
    for record in records:
        spans = _spans(record, may_be_a_row=len(records) >= 5 and len(record) < MOST_OF_A_CARD)
        if len(spans) > 1:
            raise ValueError("A line holds more than one card: they stand side by side.")
        for start, stop in spans:
            frames.setdefault((start, len(record) - stop), []).append(len(record))
    if not frames:
        return [], 0
    ((before, after), widths), *others = sorted(frames.items(), key=lambda item: -len(item[1]))
    width = mode(widths)
    if width >= MOST_OF_A_CARD and any(len(other) == len(widths) for _, other in others):
        raise ValueError("The lines have their cells in different columns.")
    return list(range(before, width - after)), width


def _spans(record: list[str], may_be_a_row: bool) -> list[tuple[int, int]]:
    """Where the record has a card or a row: all in one field, in five, or a cell to a field."""
    counts = list(map(count, record))
    in_one = [(i, i + 1) for i, n in enumerate(counts) if n >= MOST_OF_A_CARD]
    in_five = _FIVE_LISTS.finditer("".join(str(n)[-1] for n in counts))
    in_cells = (LINE if may_be_a_row else _CARD).finditer(letters(map(read_cell, record)))
    return in_one or [run.span() for run in in_five] or [run.span() for run in in_cells]


def _runs(values: list[str]) -> list[int]:
    """The lengths of the runs of one value. A blank stands for the value above it."""
    filled: Iterable[str] = accumulate(values, lambda above, value: value or above)
    return [len(list(run)) for _, run in groupby(filled)]


def _stack(rows: list[Draft]) -> Draft:
    draft = Draft([row.cells for row in rows], is_headed=rows[0].is_headed)
    draft.is_one = abs(len(rows) - 5) <= 1
    for name, value in rows[0].fields.items():
        counts = numbers_in(" ".join(row.fields.get(name, "") for row in rows[:5]))
        numbers = sorted(cell for cell in counts if isinstance(cell, int))
        if numbers and numbers == list(range(numbers[0], numbers[0] + 5)):  # It counts the rows.
            draft.labels = counts
        else:
            draft.fields[name] = value
    draft.fault = next((row.fault for row in rows if row.fault), "")
    return draft
