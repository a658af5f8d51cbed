"""Reading a line by the gaps between its numbers, however its cells are parted and dressed.

In a sound row, column or card with no number to spare, a mark that stands alike in every gap can
only part the cells. A mark that stands in one gap alone may be a cell.
"""

import re

from ._cells import DAUBS, DELIMITERS, NUMBER_IN_A_LINE, Cell, letters, read_cells

WHOLE_CARD = re.compile(r"(?:BINGO){2}BI.?GO(?:BINGO){2}|B{5}I{5}NN.?NNG{5}O{5}")
ONE_LINE = re.compile(r"BI.GO|NN.NN|([BIGO])\1{4}")

_BULLET = re.compile(r" *[-•>*] ")
_REMARK = re.compile(r"\([^()]{5,80}\)")
_DAUB = re.compile(f"[{DAUBS}]")
_DAUB_ON_A_NUMBER = re.compile(
    rf"""
      (?<=[\d\])>"'`_]) [{DAUBS}] (?![\d{DAUBS}])   # 6X or [6]X
    | (?<![\d{DAUBS}]) [{DAUBS}] (?=[\d\[(<"'`_])   # X6 or X[6]
    """,
    re.VERBOSE,
)
_WRAPPED = re.compile(
    r"""
    (?: (~~|\*\*|[`"']) | [<(\[] )                          # ~~6~~, "B-6" or <6>
    \ * ( _? (?:[BINGO][\ -]?)? \d\d? (?:\.0)? _? ) \ *
    (?(1) \1 | [>)\]] )
    """,
    re.VERBOSE | re.IGNORECASE,
)


def sound_cells(line: str) -> list[Cell] | None:
    """Its cells, or None if it holds anything else, or if a cell's place is in doubt."""
    if bullet := _BULLET.match(line):  # It is kept: only the other lines can show that it is one.
        cells = _sound_cells(line[bullet.end() :])
        return cells and [bullet[0].strip(), *cells]
    return _sound_cells(line)


def centre_is_astray(line: str, above: str) -> bool:
    """Whether column N has nothing in its centre, but something elsewhere that may be it.

    The ranges place every other cell, but not those four numbers.
    """
    found, marks = _marks(line)
    run = re.search("(?<!N)NNNN(?!N)", found)
    if not run:
        return False
    before, upper, centre, lower, after = marks[run.start() : run.end() + 1]
    if centre > min(upper, lower):
        return False
    found_above, marks_above = _marks(above)
    if run.start() >= 10:  # A whole card, which shows what parts one column from the next.
        usual = marks[run.start() - 5], marks[run.start() - 5]
    elif column := re.search("I{5}|[BGO]{5}$", found_above):
        usual = marks_above[column.start()], marks_above[column.end()]
    else:
        usual = before, after
    return upper > centre or lower > centre or before > usual[0] or after > usual[1]


def _marks(line: str) -> tuple[str, list[int]]:
    """The letters of its numbers, and how many marks stand in each gap around them."""
    bare = _unwrapped(_DAUB_ON_A_NUMBER.sub(" ", line))
    gaps = [_REMARK.sub("", gap).replace(" ", "") for gap in NUMBER_IN_A_LINE.split(bare)]
    return letters(read_cells(NUMBER_IN_A_LINE.findall(bare))), list(map(len, gaps))


def _unwrapped(line: str) -> str:
    for _ in "inner", "outer":
        line = _WRAPPED.sub(r" \2 ", line)
    return line


def _sound_cells(line: str) -> list[Cell] | None:
    bare = _unwrapped(_DAUB.sub(" ", line))
    numbers = NUMBER_IN_A_LINE.findall(bare)
    if len(numbers) not in (4, 5, 24, 25) or _has_a_label(numbers):
        return None
    gaps = [gap.replace(" ", "") for gap in NUMBER_IN_A_LINE.split(bare)]
    separator = _alike_between_cells(gaps)
    if separator is None or any(char.isalnum() or char == "?" for char in "".join(_outer(gaps))):
        return None
    if any(edge not in separator or set(edge) & set(DELIMITERS) for edge in (gaps[0], gaps[-1])):
        return None  # It may be a table's empty column.

    cells = read_cells(numbers)
    if len(cells) % 5 == 0:
        return cells if _is_sound(cells) else None
    middle = len(cells) // 2
    centre, whole = gaps[middle], [*cells[:middle], "FREE", *cells[middle:]]
    written = centre if separator else NUMBER_IN_A_LINE.split(bare)[middle]
    is_one_cell = (written[:1], written[-1:]) == (separator[:1] or " ", separator[-1:] or " ")
    if not (_is_sound(whole) and is_one_cell) or (separator and centre.count(separator) > 2):
        return None
    return cells if centre == separator else whole


def _has_a_label(numbers: list[str]) -> bool:
    """Whether a letter stands before only some of them, or one is written like `0012`."""
    lettered = {number[0].isalpha() for number in numbers if number.strip("0")}
    return len(lettered) > 1 or bool(re.match(r"\d{3}", numbers[0]))


def _is_sound(cells: list[Cell]) -> bool:
    return bool((ONE_LINE if len(cells) == 5 else WHOLE_CARD).fullmatch(letters(cells)))


def _outer(gaps: list[str]) -> list[str]:
    """The gaps around the numbers, less the one that holds a centre with no number."""
    middle = len(gaps) // 2
    return gaps[:middle] + gaps[middle + 1 :] if len(gaps) % 5 == 0 else gaps


def _alike_between_cells(gaps: list[str]) -> str | None:
    """The one gap that parts all the cells. A whole card may have another between its rows."""
    inner = _outer(gaps)[1:-1]
    ends_of_rows = {4, 9, len(inner) - 10, len(inner) - 5} if len(inner) > 5 else set()
    within = {gap for index, gap in enumerate(inner) if index not in ends_of_rows}
    between = {inner[index] for index in ends_of_rows}
    return within.pop() if len(within) == 1 and len(between) <= 1 else None
