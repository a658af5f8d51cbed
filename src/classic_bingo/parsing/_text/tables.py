"""Tables, whose records hold a card or one of its rows, beside other fields."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise, takewhile
from statistics import mode
from typing import NamedTuple

import attrs

from .._card.cells import (
    A_CARD_AND_TWO_ROWS,
    MOST_OF_A_CARD,
    TWO_ROWS,
    Mark,
    balls,
    has_a_number,
    letters,
    read_cell,
)
from .._card.drafts import MAX_FIELDS, Draft, Field, Role
from .gaps import read_lines
from .headings import are_placeholders, is_a_placeholder, named_places, place_of
from .lines import ROW_OR_COLUMN, Line, count
from .rows import Row, as_row, stacked

SAMPLE = 100  # Enough records to tell a layout from.

_OLD_INDEX = ("Unnamed: 0", "...1")  # As pandas and readr head an index that they read back.
_DATE_AND_TIME = re.compile(r"[\d./-]{8,10} \d\d?:\d\d\S*")
_FIVE_LISTS = re.compile("55[45]55")  # How many numbers each of five fields holds.
_CARD = re.compile(  # The letters of its cells. A record's last one may be damaged.
    r"""
      BINGO BINGO BI.?GO BINGO BING (?: O | \.$ )
    | BBBBB IIIII NN.?NN GGGGG OOOO (?: O | \.$ )
    """,
    re.VERBOSE,
)


class _Side(NamedTuple):
    """A column beside the cells."""

    place: int
    key: str
    name: str = ""
    role: Role = Role.BESIDE_A_CARD


class _Frame(NamedTuple):
    """How many of a record's fields stand on each side of its cells."""

    before: int
    after: int


@attrs.frozen
class Table:
    places: list[int]  # Which fields are cells, in the order to read them.
    sides: list[_Side]
    width: int
    has_header: bool
    ends_in_notes: bool  # They may be left off. A number may not: it could pass for a cell.

    def drafts(self, records: Iterator[list[str]]) -> Iterator[Draft]:
        sample = list(islice(records, SAMPLE))
        records = chain(sample, records)
        drafts: Iterable[Draft] = map(self._draft, records)
        if mode(len(self._draft(record).cells) for record in sample) < TWO_ROWS:
            drafts = stacked(self._rows(records))
        aliases = {f"column {side.place + 1}": side.key for side in self.sides}
        for draft in drafts:
            draft.aliases = aliases
            yield draft

    def cells_of(self, record: list[str]) -> list[str]:
        return [record[place] for place in self.places if place < len(record)]

    def is_needed(self, records: list[list[str]]) -> bool:
        """Whether its records could not be read as plain lines, or not as quickly."""
        if self.places != sorted(self.places) or (self.has_header and len(self.places) > 5):
            return True
        for record in records:
            is_more_than_a_row = len(record) == self.width and count(*record) > 5
            if is_more_than_a_row and any(has_a_number(record[side.place]) for side in self.sides):
                return True
        return False

    def _rows(self, records: Iterator[list[str]]) -> Iterator[Row]:
        blanks = self._fields([""] * self.width)
        for record in records:
            if len(record) == self.width:
                cells = [read_cell(record[place]) for place in self.places]
                beside = {side.key: record[side.place].strip() for side in self.sides}
                yield Row(cells, beside, blanks)
            else:
                yield as_row(self._draft(record))

    def _draft(self, record: list[str]) -> Draft:
        if len(record) != self.width:
            if not (self.ends_in_notes and max(self.places) < len(record) < self.width):
                return self._ragged_draft(record)
            record = record + [""] * (self.width - len(record))
        texts = [record[place] for place in self.places]
        lines = [list(map(read_cell, texts))]
        if isinstance(lines[0][0], Mark) and len(texts) <= 5 and count(*texts) > TWO_ROWS:
            lines = read_lines(list(map(Line, texts)))  # Each field holds a list of cells.
        return Draft(lines, self._fields(record))

    def _fields(self, record: list[str]) -> dict[str, Field]:
        return {key: Field(record[at].strip(), name, role) for at, key, name, role in self.sides}

    def _ragged_draft(self, record: list[str]) -> Draft:
        """The other fields are counted from the two ends, and what is left must be the cells."""
        start, stop = min(self.places), max(self.places) + 1
        fields_after = self.width - stop
        end = max(start, len(record) - fields_after)
        cells = " ".join(text.strip() or "_" for text in record[start:end])
        draft = Draft(read_lines([Line(cells)]))
        draft.is_one = MOST_OF_A_CARD <= len(draft.cells) < A_CARD_AND_TWO_ROWS

        missing = [""] * self.width
        aligned = (record[:start] + missing)[:stop] + record[end:] + missing
        draft.fields = self._fields(aligned)
        if self.places != list(range(start, stop)):
            draft.fault = f"It has {len(record)} fields, but the table has {self.width}."
        return draft


def table_of(
    names: list[str], records: list[list[str]], label: int | None = None, *, is_spaced: bool = False
) -> Table | None:
    """The table that these headings name, or else the one that the records' ranges show.

    `label` is the place of the rows' labels, if the file says where they are. If only spaces part
    the headings, `names` are their words, of which one heading may have several.
    """
    records = records[:SAMPLE]
    if _is_one_short(names, records):
        names, label = ["column 1", *names], 0
    width = mode(map(len, [names, *records]))
    places = named_places(names)
    is_shifted = is_spaced and _is_shifted(places, names, records)
    if is_shifted or not (places and max(places) < width <= len(names)):
        places, width = _found_places(records)
    if not places or width > MAX_FIELDS:
        return None

    has_header = len(names) >= width
    names = [name.strip() for name in names] if has_header else []
    sides = [_side(place, names, label) for place in range(width) if place not in places]
    words_beside = len(names) - len(places) - (label is not None)
    if is_spaced and words_beside > 1:
        spare_words = len(names) - width if len(sides) == 1 else 0  # Or else, whose are they?
        sides = [_under_a_word(side, names, spare_words) for side in sides]
    ends_in_notes = has_header and not _holds_a_number(records, max(places) + 1)
    return Table(places, sides, width, has_header, ends_in_notes)


def _is_one_short(names: list[str], records: list[list[str]]) -> bool:
    """Whether each record starts with a label that has no heading, as R and pandas print it."""
    if not records or any(len(record) != len(names) + 1 for record in records):
        return False
    first, places = records[0], named_places(names)
    if len(records) == 1 and not _is_surely_a_label(first[0], len(names) - len(places)):
        return False
    if any(_DATE_AND_TIME.fullmatch(f"{date} {time}") for date, time in pairwise(first)):
        return False  # The extra field is half of one, parted by its space.
    if places:
        pattern = _CARD if len(places) > 5 else ROW_OR_COLUMN
        shifted = (letters(read_cell(record[place + 1]) for place in places) for record in records)
        return any(map(pattern.fullmatch, shifted))
    is_a_header = len(names) >= MOST_OF_A_CARD or are_placeholders(names)
    return is_a_header and bool(first[-1].strip())  # Or else each line ends with a delimiter.


def _is_shifted(places: list[int], names: list[str], records: list[list[str]]) -> bool:
    """Whether spare words have pushed the cells' headings to the right of the cells."""
    if not places or any(len(record) >= len(names) for record in records):
        return False
    return any(start < min(places) for start, _ in _spans(records[0], len(places) == 5))


def _under_a_word(side: _Side, names: list[str], spare_words: int) -> _Side:
    """With its spare words, its name is `Card price`, and not just `Card`."""
    if side.role is Role.ROW_LABEL:
        return side
    words = names[side.place : side.place + 1 + spare_words]
    before_the_cells = takewhile(lambda word: not (place_of(word) or has_a_number(word)), words)
    return side._replace(name=" ".join(before_the_cells) or side.name, role=Role.UNDER_A_WORD)


def _is_surely_a_label(text: str, other_headings: int) -> bool:
    """With no other record to go by, it could be a cell too many, or a number before one."""
    is_the_first_row = text in ("0", "1")
    return is_the_first_row or (other_headings == 0 and not balls([read_cell(text)]))


def _side(place: int, names: list[str], label: int | None) -> _Side:
    name = names[place] if names else ""
    key = f"{name} ({place + 1})" if name in names[:place] else name
    if place == label or name in _OLD_INDEX or (names and place == 0 and name in ("", "index")):
        return _Side(place, key or "index", "", Role.ROW_LABEL)
    if not name:
        return _Side(place, f"column {place + 1}")
    headings = [name for index, name in enumerate(names) if name and index != label]
    if is_a_placeholder(name, place) or are_placeholders(headings):
        return _Side(place, key)
    return _Side(place, key, name)


def _holds_a_number(records: list[list[str]], place: int) -> bool:
    texts = [record[place] for record in records if place < len(record)]
    return int in map(type, map(read_cell, texts))  # A price of 2.00 is not like a cell.


def _found_places(records: list[list[str]]) -> tuple[list[int], int]:
    """Where the ranges of most records put the cells, and how many fields those records have."""
    widths: dict[_Frame, list[int]] = {}
    for record in records:
        spans = _spans(record, may_be_a_row=len(records) >= 5 and len(record) < MOST_OF_A_CARD)
        if len(spans) > 1:
            raise ValueError("A line holds more than one card: they stand side by side.")
        for start, stop in spans:
            widths.setdefault(_Frame(start, len(record) - stop), []).append(len(record))
    if not widths:
        return [], 0

    usual, *others = sorted(widths, key=lambda frame: len(widths[frame]), reverse=True)
    width = mode(widths[usual])
    if width >= MOST_OF_A_CARD and others and len(widths[others[0]]) == len(widths[usual]):
        raise ValueError("The lines have their cells in different columns.")
    return list(range(usual.before, width - usual.after)), width


def _spans(record: list[str], may_be_a_row: bool) -> list[tuple[int, int]]:
    """Where the record has a card or a row: all in one field, in five, or a cell to a field."""
    counts = list(map(count, record))
    if in_one := [(place, place + 1) for place, n in enumerate(counts) if n >= MOST_OF_A_CARD]:
        return in_one
    last_digits = "".join(str(n % 10) for n in counts)
    if in_five := [run.span() for run in _FIVE_LISTS.finditer(last_digits)]:
        return in_five
    pattern = ROW_OR_COLUMN if may_be_a_row else _CARD
    return [run.span() for run in pattern.finditer(letters(map(read_cell, record)))]
