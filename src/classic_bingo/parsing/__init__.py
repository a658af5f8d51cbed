"""Reading a card as people type or save it.

Text is decoded and cut into tables of cells. A table is boiled down to its lines of numbers,
and those are shaped into a grid. Words and symbols are passed over, so the centre can be anything.
"""

from __future__ import annotations

import re
from collections import Counter

from classic_bingo import FREE, Ball, BingoError, Card, ErrorCode, InvalidInputError
from classic_bingo.parsing._tables import tables

__all__ = ["parse_card"]

_MAX_CHARACTERS = 4_096
_LABEL = re.compile(r"(?i)\W*(?:(?:row|line|r|col|column)[ _-]?([0-5])\b|([0-5])[.:)]\s)")
_EXPONENT = re.compile(r"(?i)\b\d(?:\.\d+)?e[+-]?\d\d?\b")  # As NumPy saves a number.
_NOT_CELLS = re.compile(  # A title's number, dates, times, and a heading of the ranges.
    r"(?i:^[a-z ]*(?:card|game) (?:no\.? |#)?\d+\b|^\s*#\d+\s*$)|"
    r"\b\d{4}[-/.]\d\d?[-/.]\d\d?|\b\d\d?[-/.]\d\d?[-/.]\d{4}"
    r"|(?<![\d:])\d\d?:\d\d(?::\d\d)?(?![\d:])"
    r"|\b1\W15\D+16\W30\D+31\W45\D+46\W60\D+61\W75"
)
_TOKEN = re.compile(r"(?:(?<![^\s,;|\[(\"'])-|[BINGO]-(?=\d))?[^\W_]+(?:\.0+\b)?", re.IGNORECASE)
_NUMBER = re.compile(r"X?([BINGO]?)(?:(?<=[BINGO])-)?(\d{1,4})(?:\.0+)?X?", re.IGNORECASE)

# A token that has digits but is no number, such as 1O or -6, stays text for `Card` to refuse.
_Line = list[int | str]


def parse_card(text: str | bytes) -> Card:
    """The one card in this text, or in a file's bytes. It never guesses.

    Raises:
        InvalidInputError: ``invalid_card``.

    >>> parse_card("6 3 14 4 15 28 26 24 27 19 39 37 43 31 60 53 46 58 47 65 72 74 68 66").rows[2]
    (14, 24, 0, 46, 74)
    """
    try:
        found = [_lines(table) for table in tables(_decode(text))]
        first, *others = list(filter(_could_be_a_card, found)) or [max(found, key=_count)]
        card = _card(first)
        if not all(_reads_as(card, lines) for lines in others):
            raise ValueError("The text holds more than one card.")
    except ValueError as error:
        raise InvalidInputError(ErrorCode.INVALID_CARD, str(error)) from None
    return card


def _decode(text: object) -> str:
    if isinstance(text, bytes):  # No encoding takes more than four bytes for a character.
        data = text[: 4 * (_MAX_CHARACTERS + 2)]
        text = data.decode(_encoding(data), errors="replace")
    if not isinstance(text, str):
        raise ValueError(f"A card's text must be str or bytes, not {type(text).__name__}.")
    if len(text) > _MAX_CHARACTERS:
        raise ValueError("A card's text can be at most 4,096 characters long.")
    return text.removeprefix("\ufeff")


def _encoding(data: bytes) -> str:
    if b"\0\0\0" in data[:12]:
        return "utf-32-be" if data.startswith(b"\0\0") else "utf-32-le"
    if data.count(0) > 20:  # Each digit of UTF-16 has a zero byte, and its side tells the order.
        return "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
    if "\ufffd" not in data.decode(errors="replace"):
        return "utf-8"
    box_sides = data.count(0xB3) + data.count(0xBA)  # In the console's code page.
    return "cp437" if box_sides >= 5 else "cp1252"


def _lines(table: list[str]) -> list[_Line]:
    """The table's lines of numbers, less their labels and any title, header or footer."""
    labels, lines = [], []
    for text in table:
        if label := _LABEL.match(text):
            labels.append(int(label[1] or label[2]))
            text = text[label.end() :]
        text = _EXPONENT.sub(lambda number: str(float(number[0])), text)
        tokens = _TOKEN.findall(_NOT_CELLS.sub("", text))
        if line := [_number(token) for token in tokens if re.search(r"\d", token)]:
            lines.append((line, any(token.isalpha() and len(token) > 1 for token in tokens)))
    if len(labels) == 5 and labels != sorted(labels):
        raise ValueError("The lines are not in the order of their labels.")
    return _trim(lines)


def _trim(lines: list[tuple[_Line, bool]]) -> list[_Line]:
    """Drop titles, footers and a header of numbers. Each line comes with whether it had words."""
    has_grid = any(_could_be_a_line(line) for line, _ in lines)
    for end in 0, -1:
        while lines and not _could_be_a_line(lines[end][0]):
            if not (lines[end][1] or (has_grid and len(lines) > 5)):
                break
            del lines[end]
    if len(lines) == 6 and lines[0][0] in ([0, 1, 2, 3, 4], [1, 2, 3, 4, 5]):
        del lines[0]
    return [line for line, _ in lines]


def _number(token: str) -> int | str:
    if not (match := _NUMBER.fullmatch(token)):
        return token
    letter, digits = match.groups()
    try:
        return Ball(letter + digits) if letter else int(digits)
    except BingoError:
        return token


def _column(number: int | str) -> int | None:
    return (number - 1) // 15 if isinstance(number, int) and 1 <= number <= 75 else None


def _could_be_a_line(line: _Line) -> bool:
    """Whether it spans four columns as a row does, or has four numbers of one."""
    columns = Counter(column for n in set(line) if (column := _column(n)) is not None)
    return max([len(columns), *columns.values()]) >= 4


def _could_be_a_card(lines: list[_Line]) -> bool:
    """Whether it is a card but for a few faults. A grid of daubs or prices has too few balls."""
    balls = {n for line in lines for n in line if _column(n) is not None}
    return len(balls) > 12 and (_count(lines) in (24, 25) or sum(map(_could_be_a_line, lines)) >= 4)


def _reads_as(card: Card, lines: list[_Line]) -> bool:
    try:
        return _card(lines) == card
    except ValueError:
        return False


def _count(lines: list[_Line]) -> int:
    return sum(map(len, lines))


def _card(lines: list[_Line]) -> Card:
    if len(lines) != 5 or _count(lines) == 5:
        lines = _fold(lines)
    if len(lines[2]) == 4:
        lines[2].insert(2, FREE)
    places = [(i, j, _column(n)) for i, line in enumerate(lines) for j, n in enumerate(line)]
    by_column = sum((column == i) - (column == j) for i, j, column in places) > 0
    for label, line in zip("BINGO" if by_column else "12345", lines, strict=True):
        if len(line) != 5:
            name = "Column" if by_column else "Row"
            raise ValueError(f"{name} {label} has {len(line)} numbers, but a card is 5 by 5.")
    return Card.from_columns(lines) if by_column else Card(lines)


def _fold(lines: list[_Line]) -> list[_Line]:
    """A flat list as five lines. By rows or by columns, the centre comes thirteenth."""
    flat = [number for line in lines for number in line]
    if len(flat) not in (24, 25):
        cause = "more than one card" if len(flat) >= 48 else "no card"
        raise ValueError(
            f"The text holds {cause}: it has {len(flat)} number{'s' * (len(flat) != 1)}, "
            "where a card has 24 around its free centre."
        )
    if len(flat) == 24:
        flat.insert(12, FREE)
    return [flat[start : start + 5] for start in range(0, 25, 5)]
