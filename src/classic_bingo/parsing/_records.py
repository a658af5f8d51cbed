"""Stage 2: splitting text into records. Each line is a title, a header, a gap or some cells."""

import re
from collections.abc import Iterator
from typing import TypeAlias

import attrs

from ._cells import (
    DAUBS,
    DELIMITERS,
    Cell,
    count_numbers,
    has_digits,
    letters,
    read_cells,
    split_fields,
    split_line,
    without_letters,
)
from ._gaps import centre_is_astray, sound_cells
from ._headers import places_of
from ._numbering import NOUNS

_LONGEST_LINE = 10_000
_PLAIN_LINE = re.compile(r"\d+([,;|\t])(?:\w*\1){3,}\w*")  # Most lines of a big file.
_MAY_BE_A_HEADER = re.compile(r"(?i)(?<![a-z])g(?![a-z])|r(?:ow)?.?1.?c(?:ol)?.?1")
_TOTAL = re.compile(r"(?i)\W*totals?\b")
_WORD = re.compile(r"[^\W\d_]{2}")
_ROW_LABEL = r"""
    (?: (?:row|line|r|col|column) [ _#.-]{0,2} \d (?!\d)                     # Row 1
      | (?:col(?:umn)?[ _-]?)? [BINGO] (?:\ ?\(\d+\W\d+\))? (?![\w/]|-\d|'\w) )  # B, or B (1-15)
"""
_LABEL = re.compile(
    rf"""
    (?: \W{{0,9}} {_ROW_LABEL} ["'*]*
      | \D{{0,60}} (?: \b(?:{NOUNS}) \ ? (?:no\.?|number|n[º°])? \ ? \#? | \# )
        [A-Z]{{0,2}} -? \d+\b                                                # Card 12
      | [\s>*-]{{0,9}} (?<!\() \d+ (?P<stop>[.:)]) (?=\s)                    # 1.
        (?!\s*\d+(?P=stop)(?!\d))                                            # but not 1. 26. 37.
      | [^\d:]{{1,60}} (?:\d+(?:,?\ [^\d:,]{{1,20}}\d+)?\ ?)? (?=:(?!\d+:))  # Boleto 12:
      | 0\d\d+ (?=\W{{1,2}}\d\d?\b)                                          # 0012
      | \D{{0,60}} (?:[\[({{=]|\b(?:is|are|numbers|bingo)(?=\ ))             # card = [
    )
    \ * (?:[:=.,;|\t)]|-?>|-(?=\s))?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_IS_ROW_LABEL = re.compile(rf"\W*{_ROW_LABEL}|\W*\d[.:)]", re.VERBOSE | re.IGNORECASE)
_A_CENTRE = re.compile(r"(?i)\b(?:free|null|none)\b(?!\ \w)")
# In the outline of a line, d is a ball or a smudged one, w a word, and a dot anything else.
_RUN_OF_CELLS = re.compile(r"dddd|dd.dd|d.ddd|ddd.d|^d[d.]*w[d.]*d[d.]*d|^dd[d.]*w[d.]*d")


@attrs.define
class Line:
    cells: list[Cell]
    label: str = ""  # What stood before the cells, such as "Row 1:" or "Card 12".
    regular: bool = True  # Whether one delimiter parts all the cells.
    fault: str = ""
    doubt: str = ""  # A fault, unless shaping finds a more exact one.


@attrs.frozen
class Title:
    """Any line that is not cells. It may number a card, or name the columns under it."""

    text: str
    cells: list[Cell]


@attrs.frozen
class Header:
    """Names that say which columns hold the cells."""

    names: list[str]
    delimiter: str


Record: TypeAlias = Line | Title | Header | None  # None is a blank line, or a rule.


def records(text: str) -> list[Record]:
    found: list[Record] = []
    header, columns, above = None, set[int](), ""
    for line in _lines(text):
        if row := header and _row_under(header, columns, line):
            found.append(row)
            continue
        record = _record(line)
        if isinstance(record, Header):
            header, columns = record, {i for line in places_of(record.names) or () for i in line}
        elif isinstance(record, Title) and _is_one_number(record) and found and _wraps(found[-1]):
            record = Line(record.cells)
        if isinstance(record, Line) and _has_four_of_n(record) and centre_is_astray(line, above):
            record.doubt = "Column N has nothing in its centre, but a mark or a blank elsewhere."
        above = line if isinstance(record, Line) else above
        found.append(record)
    down_the_page = sum(map(_is_one_number, found))
    if down_the_page >= 20 and down_the_page > sum(isinstance(r, Line) for r in found):
        return list(_lists_down_the_page(found))
    return found


def record_of(cells: list[Cell], text: str, label: str = "", regular: bool = True) -> Record:
    """A line of cells, however damaged, or else a title."""
    outline = "".join([_outline(cell) for cell in cells if cell != ""])
    numbers = [cell for cell in cells if isinstance(cell, int)]
    counts_columns = any(numbers[i : i + 24] == list(range(1, 25)) for i in (0, 1))
    is_bare = "w" not in outline and (not _WORD.search(label) or _IS_ROW_LABEL.match(label))
    has_cells = _RUN_OF_CELLS.search(outline) or (is_bare and outline.count("d") >= 2)
    if has_cells and numbers and not counts_columns:
        return Line(cells, label, regular)
    return Title(text, cells) if any(map(str.isalnum, text)) else None


def header_of(names: list[str], delimiter: str) -> Record:
    """A header, or None. The five letters alone say nothing that the ranges do not."""
    places = places_of(names)
    if not places or (len(places) == 1 and int in map(type, read_cells(names))):
        return None
    named = [index for index, name in enumerate(names) if name.strip()]
    if places == [named] and (named[0] == 0 or delimiter == "|"):
        return Title("", [])
    return Header([name.strip() for name in names], delimiter)


def _lines(text: str) -> Iterator[str]:
    """The lines, of which a quoted field may span a few."""
    lines, index = text.splitlines(), 0
    while index < len(lines):
        line, index = lines[index].rstrip(" "), index + 1
        if line.count('"') % 2 and re.search(r'(?:^|[,;|\t])"[^"]*$', line[-_LONGEST_LINE:]):
            ends = [i for i, more in enumerate(lines[index : index + 9]) if more.count('"') % 2]
            rest = lines[index : index + ends[0] + 1] if ends else []
            if rest and len(re.findall(r"\d+", " ".join(rest).partition('"')[0])) < 4:
                line, index = " ".join([line, *rest]), index + len(rest)
        if len(line) > _LONGEST_LINE:
            raise ValueError(f"Line {index:,} is too long to be a card.")
        yield line


def _record(line: str) -> Record:
    if plain := _PLAIN_LINE.fullmatch(line):
        cells = read_cells(line.split(plain[1]))
        if len(cells) == 5 and type(cells[1]) is type(cells[3]) is int:
            return Line(cells)
        if line[0] != "0" or len(cells) > 25:
            return record_of(cells, line)
    if _MAY_BE_A_HEADER.search(line):
        for delimiter in *DELIMITERS, " ":
            if header := header_of(split_fields(line, delimiter), delimiter):
                return header
    if _TOTAL.match(line):
        return Title("", [])
    if len(re.findall(r"#\d", line)) >= 4:  # On every cell, and so no sign of a card's number.
        line = line.replace("#", " ")
    end = 0
    for _ in "title", "label":
        if (label := _LABEL.match(line, end)) and not _A_CENTRE.search(label[0]):
            end = label.end()
    for start in sorted({0, end}):
        if sound := sound_cells(line[start:]):
            return Line(sound, line[:start], regular=False)
    cells, regular = split_line(line[end:])
    return record_of(cells, line, line[:end], regular)


def _row_under(header: Header, columns: set[int], line: str) -> Line | None:
    """Split as its header is. What stands in the other columns is kept as it was written."""
    if header.delimiter == " ":
        return None
    fields = split_fields(line, header.delimiter)
    cells = read_cells(fields)
    numbers = [i for i in columns if i < len(cells) and type(cells[i]) is int]
    if len(numbers) < 2 and len(re.findall(r"\d+", line)) < 24:
        return None
    if len(fields) < 5 or _TOTAL.match(line):
        return None
    if len(numbers) <= 5 and _MAY_BE_A_HEADER.search(line) and header_of(fields, header.delimiter):
        return None
    for index in set(range(len(cells))) - columns:
        if isinstance(cells[index], int) and not fields[index].strip()[:1].isdecimal():
            cells[index] = fields[index].strip()
    return Line(cells)


def _outline(cell: Cell) -> str:
    if isinstance(cell, int):
        return "d" if cell <= 75 else "."
    if cell == "FREE" or (len(cell) <= 3 and has_digits(cell)):
        return "d"
    return "w" if _WORD.search(cell) else "."


def _has_four_of_n(line: Line) -> bool:
    found = letters(line.cells)
    return "NN.NN" not in found and "NNNN" in found.replace(".", "")


def _wraps(record: Record) -> bool:
    """Whether it is part of a wrapped list, whose last line may be a single number."""
    width = count_numbers(record.cells) if isinstance(record, Line) and not record.label else 0
    return 1 < width < 4 or 6 < width < 20


def _is_one_number(record: Record) -> bool:
    return isinstance(record, Title) and _one_cell(record) is not None and has_digits(record.text)


def _one_cell(title: Title) -> Cell | None:
    """The cell of a line that is one cell and no more."""
    if not has_digits(title.text):
        return title.text.strip()
    cells = [cell for cell in title.cells if str(cell).strip(f"- {DAUBS}")]
    is_named = _WORD.search(title.text) or "#" in title.text
    return cells[0] if len(cells) == 1 and not is_named else None


def _lists_down_the_page(found: list[Record]) -> Iterator[Record]:
    """Join each run of lines with a cell apiece into one line."""
    run: list[Cell] = []
    for record in *found, Line([]):
        cell = "" if record is None else _one_cell(record) if isinstance(record, Title) else None
        if cell is not None:
            run.append(cell)
            continue
        if any(map(has_digits, run)):
            yield Line(without_letters(run), regular=False)
        run = []
        if record != Line([]):
            yield record
