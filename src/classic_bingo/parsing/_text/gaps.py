"""From one card's lines to its cells, by the gaps between their numbers.

What stands alike in most gaps can only part the cells. Whatever else stands in a gap is kept: as a
cell of its own, such as `FREE` or a blank, or as a smudge on the number that it touches.
"""

import re
from functools import lru_cache
from itertools import chain
from statistics import mode

from .._card.cells import DAUB, Cell, read_cell, undressed
from .lines import Line

_SLIPS = (" ", ",", ";", "\t")  # Typed for one another, and never for a cell.
_PUNCTUATION = " \t:=,;|.!"  # It sets words apart from a number, where a smudge would touch it.
_LINES_TO_SHOW_A_MARGIN = 4  # Fewer are a list, which may be wrapped.
_ENOUGH_TO_SHOW_GAPS = 10_000
_BAR = "\n"  # Parts the cells of a line, which can hold no other.
_LONE_DAUB = re.compile(rf"(?<!\d)(?:{DAUB})(?!\d)")


def read_lines(lines: list[Line]) -> list[list[Cell]]:
    """The cells of each of one card's lines."""
    lines = list(map(_undressed, lines))
    gaps = [line.gaps for line in lines]
    separator = _usual_separator(gaps)
    if len(lines) == 1:
        _even_out_row_ends(gaps[0], separator)

    # If the card is one number short, a separator at its very start or end shows the blank cell.
    spellings = [line.spellings for line in lines]
    is_one_short = sum(len(each) - each.count("0") for each in spellings) == 23
    _remove_margins(gaps, separator, is_one_short)
    _remove_remarks(gaps, separator, is_one_short)
    return _cells(gaps, spellings, separator)


def without_unknown_spaces(text: str) -> str:
    """Less a byte that is not text, if it stands on one side of most delimiters, as a space may."""
    if "\ufffd" not in text:
        return text
    gaps = Line(text[:_ENOUGH_TO_SHOW_GAPS]).gaps
    usual = mode(gaps)
    is_in_most = 2 * gaps.count(usual) > len(gaps)
    delimiter = usual.replace("\ufffd", "", 1)
    return text.replace(usual, delimiter) if is_in_most and delimiter in _SLIPS else text


def has_a_daub_in_column_n(lines: list[Line]) -> bool:
    """Whether a lone daub stands among four N's that have no centre, and so could be it."""
    letters = "".join(line.letters for line in lines)
    first_n = letters.find("NNNN")
    if first_n < 0 or len(letters) != 24:
        return False
    marked = Line(_LONE_DAUB.sub("\0", "\n".join(line.text for line in lines)))
    daubs = [gap.count("\0") for gap in marked.gaps]
    before, upper, _centre, lower, after = daubs[first_n : first_n + 5]
    between_other_columns = min(daubs[5], daubs[-6])  # A border may be drawn in such marks.
    return upper > 0 or lower > 0 or max(before, after) > between_other_columns


def _undressed(line: Line) -> Line:
    if line.is_bare:
        return line
    text = undressed(line.text)
    return line if text == line.text else Line(text)


def _usual_separator(gaps: list[list[str]]) -> str:
    between_numbers = [gap.replace(" ", "") for line in gaps for gap in line[1:-1]]
    return mode(between_numbers or [""]) or " "


def _marks(gap: str) -> str:
    """The gap less its spaces, or one space if it has nothing else."""
    return gap.replace(" ", "") or " "


def _even_out_row_ends(gaps: list[str], separator: str) -> None:
    """A whole card on one line may have another gap between its rows, if all four are alike."""
    numbers = len(gaps) - 1
    if numbers not in (24, 25):
        return
    row_ends = (5, 10, numbers - 10, numbers - 5)  # From each end, as the centre may be no number.
    if len({_marks(gaps[end]) for end in row_ends}) == 1:
        for end in row_ends:
            gaps[end] = separator


def _remove_margins(gaps: list[list[str]], separator: str, is_one_short: bool) -> None:
    """A margin is the bullet or border that most lines have, or the separator in a wrapped list."""
    if len(gaps) >= _LINES_TO_SHOW_A_MARGIN:
        left = mode([line[0].strip(" ") for line in gaps])
        right = mode([line[-1].strip(" ") for line in gaps])
    else:
        left = right = "" if is_one_short else separator
    for line in gaps:
        line[0] = line[0].lstrip(" ").removeprefix(left).lstrip(" ")
        line[-1] = line[-1].rstrip(" ").removesuffix(right).rstrip(" ")


def _remove_remarks(gaps: list[list[str]], separator: str, is_one_short: bool) -> None:
    """Words may stand before a card and after it: `My card is 6, 28 ... 66, thanks`."""

    def is_a_remark(gap: str, touching_the_number: str) -> bool:
        is_a_blank_cell = is_one_short and gap == separator
        is_a_misplaced_centre = "FREE" in gap.upper()
        is_a_smudge = touching_the_number not in separator + _PUNCTUATION
        return not (is_a_blank_cell or is_a_misplaced_centre or is_a_smudge)

    first_line, last_line = gaps[0], gaps[-1]
    if is_a_remark(first_line[0], first_line[0][-1:]):
        first_line[0] = ""
    if is_a_remark(last_line[-1], last_line[-1][:1]):
        last_line[-1] = ""


def _cells(gaps: list[list[str]], spellings: list[list[str]], separator: str) -> list[list[Cell]]:
    """Write each line again with bars between its cells, and read each cell."""
    barred = {gap: _barred(gap, separator) for gap in set(chain.from_iterable(gaps))}
    lines = []
    for line, numbers in zip(gaps, spellings, strict=True):
        pieces = line + numbers
        pieces[0::2], pieces[1::2] = map(barred.__getitem__, line), numbers
        lines.append(list(map(read_cell, "".join(pieces).split(_BAR))))
    return lines


@lru_cache(maxsize=1_024)
def _barred(gap: str, separator: str) -> str:
    """The gap with a bar at each end of the cell in it, or one bar if it has none.

    Between commas, `,FREE,` has a cell in it, and `?,` has a smudge on the number to its left.
    """
    if gap == "/" or (gap and _marks(gap) in (separator, *_SLIPS)):
        return _BAR
    if separator != " ":
        gap = gap.replace(" ", "")
    left_smudge, opening, rest = gap.partition(separator[0])
    cell, closing, right_smudge = rest.rpartition(separator[-1])
    if closing:
        return left_smudge + _BAR + cell + _BAR + right_smudge
    if opening:
        return left_smudge + _BAR + right_smudge
    return left_smudge
