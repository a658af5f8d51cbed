"""Records that run over several lines, because a quoted field holds line breaks."""

import csv
from collections.abc import Iterator
from itertools import chain, islice, tee

from .._card.cells import A_CARD_AND_TWO_ROWS, THREE_ROWS
from .headings import PUNCTUATION_DELIMITERS
from .lines import ROW_OR_COLUMN, Line, count

_MOST_LINES = 1_000
_AS_COMMAS = str.maketrans(dict.fromkeys(PUNCTUATION_DELIMITERS, ","))  # Any ends a field.


def whole_records(lines: Iterator[str]) -> Iterator[str]:
    """The lines, with each record on one."""
    for line in lines:
        if line.count('"') % 2 == 0:
            yield line
            continue
        to_read, to_keep = tee(chain([line], islice(lines, _MOST_LINES)))
        commas = (text.translate(_AS_COMMAS) + "\n" for text in to_read)
        reader = csv.reader(commas, strict=True, skipinitialspace=True)
        try:
            is_one_record = _swallows_no_card(next(reader))
        except csv.Error:
            is_one_record = False
        taken = islice(to_keep, reader.line_num)
        yield from [" ".join(taken)] if is_one_record else taken


def _swallows_no_card(fields: list[str]) -> bool:
    """Two stray quotes make a field too. A true one is a note, or else the record's only card."""
    inside = count(*(field for field in fields if "\n" in field))
    outside = Line(" ".join(field for field in fields if "\n" not in field))
    is_its_card = inside < A_CARD_AND_TWO_ROWS and not ROW_OR_COLUMN.search(outside.letters)
    return inside < THREE_ROWS or is_its_card
