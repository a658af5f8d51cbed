"""From lines of text to lines of cells, by the gaps between their numbers.

What stands alike in most gaps can only part the cells. Whatever else stands in a gap is kept: as a
cell of its own, such as `FREE` or a blank, or as a smudge on the number that it touches.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from statistics import mode
from typing import TypeAlias

from classic_bingo._core.ball import BALLS

Cell: TypeAlias = int | str  # A number, or else the text that stood in its place.

NUMBER = re.compile(  # 6e+00, 6, 6.0 or 6,0; but 24,0 is two numbers in 14,24,0,46.
    r"(?=\d)(\d(?:[.,]\d+)?[eE][+-]?\d\d?|(?<!\d\.)\d+\.0+(?!\.?\d)|(?<!\d,)\d+,0+(?!,?\d)|\d+)"
)
LINE = re.compile(r"BI.?GO|NN.?NN|B{5}|I{5}|G{5}|O{5}")  # The ranges of a row or a column.
_DAUB = r"[*✓✔√✗✘×✅☑❌⭕●★☆\ufffd]|(?<![^\W\d_])[Xx](?![^\W\d_])"  # noqa: RUF001
_DRESS = re.compile(
    rf"""
      [ ][(#] (?![ ]?free) \D{{4,80}} $ | \band\b               # A remark, or the end of a list.
    | {_DAUB} | ~~ | [][(){{}}<>"'`‘’“”„«»] | [^\S\t]           # What a number may be dressed in.
    """,  # noqa: RUF001
    re.VERBOSE | re.IGNORECASE,
)
_LONE_DAUB = re.compile(rf"(?<!\d)(?:{_DAUB})(?!\d)")
_CALL = re.compile(r"(?i)(?<![^\W_])([BINGO])[ :=-]{0,4}(\d\d?)")
_ITALIC = re.compile(r"(?<!\S)_(\d+)_(?!\S)")
_LETTERS: dict[Cell, str] = {ball: ball.letter for ball in BALLS}
_SLIPS = (" ", ",", ";", "\t")  # Typed for one another, and never for a cell.
_LINES_TO_SHOW_A_MARGIN = 4
_BAR = "\n"  # Parts the cells of a line, which can hold no other.
_MAX_DIGITS = 3  # 006 is a cell, but 0012 is a card's number.


class _Written(int):
    """A number that keeps its spelling: `1.000` is ball 1 in a cell, but may be card 1,000."""

    text: str

    def __str__(self) -> str:
        return self.text


def letters(cells: Iterable[Cell]) -> str:
    """The column that each cell belongs in, with a dot for what is no ball."""
    return "".join([_LETTERS.get(cell, ".") for cell in cells])


def is_number(cell: Cell) -> bool:
    """Whether it is a number, or a smudged one."""
    return isinstance(cell, int) or NUMBER.search(cell) is not None


def count(*texts: str) -> int:
    return len(NUMBER.findall(" ".join(texts)))


def numbers_in(text: str) -> list[Cell]:
    return [read_cell(number) for number in NUMBER.findall(text)]


@lru_cache(maxsize=1_024)
def read_cell(text: str) -> Cell:
    bare = _undressed(text).strip().removeprefix("=").removesuffix(".").strip()
    if bare.isdecimal():
        return int(bare) if len(bare) <= _MAX_DIGITS else bare
    if NUMBER.fullmatch(bare) and (value := float(bare.replace(",", "."))).is_integer():
        number = _Written(value)
        number.text = bare
        return number
    return text.strip()


def read_lines(texts: list[str]) -> list[list[Cell]]:
    """The cells of one card's lines."""
    lines = [NUMBER.split(_undressed(text)) for text in texts]  # Gap, number, gap ... gap.
    usual = mode([_marks(gap) for line in lines for gap in line[2:-1:2]] or " ")
    if len(lines) == 1:
        _even_out_row_ends(lines[0], usual)
    # If the card is one number short, a separator at its very start or end shows the blank cell.
    is_one_short = sum(number != "0" for line in lines for number in line[1::2]) == 23
    left, right = (_margin([line[end] for line in lines], usual, is_one_short) for end in (0, -1))
    for line in lines:
        line[0] = line[0].lstrip(" ").removeprefix(left).lstrip(" ")
        line[-1] = line[-1].rstrip(" ").removesuffix(right).rstrip(" ")
    for end, touching in (0, slice(-1, None)), (-1, slice(1)):
        edge = lines[end][end]
        if _is_remark(edge[touching], edge, usual) and not (is_one_short and edge == usual):
            lines[end][end] = ""
    for line in lines:
        line[::2] = [_parted(gap, usual) for gap in line[::2]]
    return [list(map(read_cell, "".join(line).split(_BAR))) for line in lines]


def daub_in_column_n(text: str) -> bool:
    """Whether a lone daub stands among four N's that have no centre, and so could be it."""
    found = letters(numbers_in(text))
    start = found.find("NNNN")
    if start < 0 or len(found) != 24:
        return False
    daubs = [gap.count("\0") for gap in NUMBER.split(_LONE_DAUB.sub("\0", text))[::2]]
    before, upper, _, lower, after = daubs[start : start + 5]
    return upper + lower > 0 or max(before, after) > min(daubs[5], daubs[-6])


def _undressed(text: str) -> str:
    """With spaces for daubs, brackets and quotes, and less the letters of calls such as B-6."""
    return _CALL.sub(_ball_of_call, _DRESS.sub(" ", _ITALIC.sub(r"\1", text)))


def _ball_of_call(call: re.Match[str]) -> str:
    letter, digits = call.groups()
    return digits if _LETTERS.get(int(digits)) == letter.upper() else call[0]


def _marks(gap: str) -> str:
    return gap.replace(" ", "") or " "


def _even_out_row_ends(line: list[str], usual: str) -> None:
    """A whole card on one line may have another gap between its rows, if all four are alike."""
    ends = (10, 20, -21, -11)  # Counted from each end, since the centre may be no number.
    if len(line) // 2 in (24, 25) and len({_marks(line[end]) for end in ends}) == 1:
        for end in ends:
            line[end] = usual


def _margin(edges: list[str], usual: str, is_one_short: bool) -> str:
    """The bullet or border that most lines have. A few lines are a list, which may be wrapped."""
    if len(edges) >= _LINES_TO_SHOW_A_MARGIN:
        return mode(edge.strip(" ") for edge in edges)
    return "" if is_one_short else usual


def _is_remark(touching: str, edge: str, usual: str) -> bool:
    """Whether what stands before or after a card is neither a smudge nor a misplaced centre."""
    return touching in f"{usual} \t:=,;|.!" and "FREE" not in edge.upper()


def _parted(gap: str, usual: str) -> str:
    """The gap with a bar at each end of the cell in it, or one bar if it has none."""
    if gap == "/" or (gap and _marks(gap) in (usual, *_SLIPS)):
        return _BAR
    on_left, bar, rest = (gap if usual == " " else gap.replace(" ", "")).partition(usual[0])
    cell, second_bar, on_right = rest.rpartition(usual[-1])
    return on_left + _BAR * bool(bar) + cell + _BAR * bool(second_bar) + on_right
