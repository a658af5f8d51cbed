"""Stage 3: reading cells. A cell is an int, or else the text that stood in its place.

Nothing is dropped. `FREE`, a blank and a smudge such as `1?` each stay where they were.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain, groupby, pairwise
from typing import TypeAlias

from classic_bingo._core.ball import BALLS

Cell: TypeAlias = int | str

DAUBS = "Xx*✓✔√✗✘×"  # noqa: RUF001
DELIMITERS = ("\t", ";", "|", ",")
DATES = re.compile(
    r"""
      \b\d{4}[-/.]\d\d?[-/.]\d\d? (?:T[\d:.+Z-]{4,30})?         # 2026-01-02T03:04
    | \b\d\d?[-/.]\d\d?[-/.]\d{4}                               # 2/1/2026
    | (?<![\d/.]) \d\d?([/.])\d\d?\1\d\d (?![\d/.])             # 2/1/26
    | (?<![\d:]) \d\d?:\d\d (?::\d\d(?:\.\d+)?)? (?![\d:])      # 19:30
    | \b1\W15\D{1,9}16\W30\D{1,9}31\W45\D{1,9}46\W60\D{1,9}61\W75  # The columns' ranges.
    | ^\s*\d+\s*/\s*\d+\s*$                                     # A page, as 1/2.
    """,
    re.VERBOSE,
)

_AROUND = " \t\xa0\u3000\u202f\"'`‘’“”„«»<>=*✓✔√✗✘×●★☆"  # noqa: RUF001
_PLAIN: dict[str, Cell] = {
    **{form.format(n): n for n in range(76) for form in ("{}", "{:02}", " {}", "{}.0", "{},0")},
    **{word: word for word in ("", "FREE", "X")},
}
_NUMBER_CELL = re.compile(
    r"""
    (?:[-•]\s+)* (?P<emphasis>[_~]*) (?:X\s*)?       # A bullet, Markdown, a daub.
    (?: (?P<letter>[BINGO]) \s*[-:=]?\s* (?P<call>\d\d?)  # B-6
      | (?P<exponent>\d(?:[.,]\d+)?e[+-]?\d\d?)      # 6.0e+00
      | \+? (?P<whole>\d{1,16}) (?:[.,]0+)? )        # 6, 06, 6.0 or 6,0
    (?P=emphasis) (?:\s*X)? ["']? [.,;|]?
    """,
    re.VERBOSE | re.IGNORECASE,
)
NUMBER_IN_A_LINE = re.compile(
    r"""
    (?:(?<![^\W_])[BINGO]\ ?[-=]?\ {0,3})?
    (?: \d[.,]\d+e[+-]?\d+ | \de[+-]?\d+
      | (?<!\d\.)\d+\.0+(?!\.?\d) | (?<!\d,)\d+,0+(?!,?\d)  # 24,0 but not in 14,24,0,46
      | \d+ )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_FREE = re.compile(r"(?i)\W*free(?:\W?space)?\W*")
_DIGIT = re.compile(r"\d")
_END_OF_HTML_CELL = re.compile(r"</t[dh]>")
_BRACKETS = re.compile(r"[\[\](){}]|\band\b|</?[a-z][^<>]{0,99}>")
_SPACE_OR_LETTER = re.compile(r"(?i)\s|(?<=\W)[BINGO]\b")
_DECIMAL = re.compile(r"\d+[.,]\d+")
_REMARK_THEN_NUMBER = re.compile(r"(\D{0,80}[^\d\s]{2}\D{0,3}|[|/;])\s+([^\d\s]{0,3}\d\S{0,9})")
_NUMBER_THEN_REMARK = re.compile(r"([^\d\s]{0,3}\d\S{0,9})\s+([^\d?]+)")
_LETTER_OF: dict[Cell, str] = {ball: ball.letter for ball in BALLS}


def read_cell(text: str) -> Cell:
    if text in _PLAIN:
        return _PLAIN[text]
    bare = text.strip().rstrip(".,;").strip(_AROUND)
    match = _NUMBER_CELL.fullmatch(bare) if len(bare) <= 40 else None
    if match and match["whole"]:
        return int(match["whole"])
    if match and match["call"] and _LETTER_OF.get(int(match["call"])) == match["letter"].upper():
        return int(match["call"])
    if match and match["exponent"] and (n := float(match["exponent"].replace(",", "."))) % 1 == 0:
        return int(n)
    return text.strip()


def read_cells(texts: Iterable[str]) -> list[Cell]:
    return [_PLAIN[text] if text in _PLAIN else read_cell(text) for text in texts]


def has_digits(cell: Cell) -> bool:
    """Whether it is a number, or a smudged one."""
    return not isinstance(cell, str) or bool(_DIGIT.search(cell))


def is_cell(cell: Cell) -> bool:
    """Whether it can only be a cell, and not a bullet, a border or a remark."""
    return has_digits(cell) or bool(_FREE.fullmatch(str(cell)))


def count_numbers(cells: Iterable[Cell]) -> int:
    return len([cell for cell in cells if type(cell) is int or has_digits(cell)])


def letters(cells: Iterable[Cell]) -> str:
    """The column that each cell's number belongs in, with a dot for what is no ball."""
    return "".join([_LETTER_OF.get(cell, ".") for cell in cells])


def split_fields(line: str, delimiter: str) -> list[str]:
    if '"' in line and delimiter in DELIMITERS:
        line = " ".join(line.splitlines())  # A JSON string may hold a break, which csv refuses.
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return line.split(None if delimiter == " " else delimiter)


def split_line(line: str) -> tuple[list[Cell], bool]:
    """A line's cells, and whether one delimiter parts them all, as a program would write it."""
    line = _BRACKETS.sub(" ", DATES.sub("date", _END_OF_HTML_CELL.sub("|", line)))
    line = _rows_run_together(line)
    separator = _separator(line)
    fields = read_cells(split_fields(line, separator))
    if fields and (ends := _REMARK_THEN_NUMBER.fullmatch(str(fields[0]))):
        fields[:1] = ends[1], read_cell(ends[2])
    if fields and (ends := _NUMBER_THEN_REMARK.fullmatch(str(fields[-1]))):
        fields[-1:] = read_cell(ends[1]), ends[2]
    cells = [cell for field in fields for cell in _unpacked(field, separator)]
    regular = separator in DELIMITERS and len(cells) == len(fields)
    cells = without_letters(cells)
    return _words_joined(cells) if separator in " -/" else cells, regular


def without_letters(cells: list[Cell]) -> list[Cell]:
    """Less the letters that stand before their balls, as in `B 6 I 28`."""
    signs = {
        index
        for index, (cell, ball) in enumerate(pairwise(cells))
        if isinstance(cell, str) and cell.strip(_AROUND + ":-").upper() == _LETTER_OF.get(ball)
    }
    return [cell for i, cell in enumerate(cells) if i not in signs] if len(signs) >= 3 else cells


def _rows_run_together(line: str) -> str:
    """A whole card on one line, less a mark that stands alike between all its rows."""
    numbers, gaps = NUMBER_IN_A_LINE.findall(line), NUMBER_IN_A_LINE.split(line)
    if len(numbers) not in (24, 25):
        return line
    breaks = 5, 10, len(numbers) - 10, len(numbers) - 5
    if len({_SPACE_OR_LETTER.sub("", gaps[index]) for index in breaks}) > 1:
        return line
    [(usual, _)] = Counter(gaps[1:-1]).most_common(1)
    gaps = [usual if index in breaks else gap for index, gap in enumerate(gaps)]
    return "".join(chain(*zip(gaps, [*numbers, ""], strict=True)))


def _separator(line: str) -> str:
    """What most often stands between one number and the next."""
    gaps: Counter[str] = Counter()
    for gap in NUMBER_IN_A_LINE.split(line)[1:-1]:
        core = "".join(gap.split()).strip(_AROUND + DAUBS + "_~")
        core = core or ("\t" if "\t" in gap else gap if gap in ("*", "_", "~") else " ")
        if not any(map(str.isalpha, core)):
            plain = [delimiter for delimiter in DELIMITERS if delimiter in core]
            gaps[plain[0] if len(plain) == 1 else core[0] if len(set(core)) == 1 else core] += 1
    fallback = next((delimiter for delimiter in DELIMITERS if delimiter in line), " ")
    # In a tie, a plain separator wins: the other may be a smudge, as in `1? 24 FREE 46 74`.
    return max(gaps, key=lambda gap: (gaps[gap], gap in DELIMITERS, gap == " "), default=fallback)


def _unpacked(field: Cell, outer: str) -> list[Cell]:
    """The cells of a field that holds several, as in `"6 3 14 4 15"` or `65/3`."""
    if isinstance(field, int) or len(NUMBER_IN_A_LINE.findall(field)) < 2:
        return [field]
    if _DECIMAL.fullmatch(field) and (outer != " " or "." in field):
        return [field]
    separator = _separator(field)
    cells = read_cells(split_fields(field, separator))
    cells = _words_joined(cells) if separator == " " else cells
    numbers = [cell for cell in cells if isinstance(cell, int)]
    is_list = len(numbers) >= 4 and len(cells) <= len(numbers) * 5 // 4 + 1
    is_slip = separator in " ,;|/:" and all(
        cell in _LETTER_OF or str(cell).upper() in ("0", "FREE") for cell in cells
    )
    return cells if is_list or is_slip else [field]


def _words_joined(cells: list[Cell]) -> list[Cell]:
    """`FREE SPACE` and `N/A` are one cell, even between spaces or slashes."""
    joined: list[Cell] = []
    for is_word, run in groupby(cells, lambda cell: not (has_digits(cell) or str(cell) in DAUBS)):
        alike = list(run)
        joined += [" ".join(map(str, alike))] if is_word else alike
    return joined
