"""From a file's bytes to plain text, within the limits, and what is no card file at all."""

import json
import math
import re
from itertools import islice

from .._card.drafts import MAX_FIELDS
from .._card.junk import FEW_CARDS

_MAX_CARD_CHARACTERS = 4_096
_MAX_PACK_BYTES = 32 * 2**20

# Reading takes time for each separator, so a text may have only so many for each card in it.
_SEPARATORS = "\n\t ,;|[{"
_SPARE_SEPARATORS = 100_000
_SEPARATORS_PER_CARD = 5_000
_BALLS_OF_TWO_COLUMNS = (  # As 53, or as NumPy writes it: 5.3000e+01.
    re.compile(r"(?:4[6-9]|5[0-9]|60)(?<![1-9]..)(?!\d)|[45][.,]\d{1,20}[eE]"),
    re.compile(r"(?:6[1-9]|7[0-5])(?<![1-9]..)(?!\d)|[67][.,]\d{1,20}[eE]"),
)

_EMPTY_LINES = re.compile(r"\n[\s,;]{200,}\n")  # A spreadsheet may write a million of them.
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060\ufe0f"
_PLAINER = str.maketrans("\r\f│┃║\0\x1a", "\n\n|||\ufffd\ufffd", _INVISIBLE)
_ENDS_OF_A_FILE = "\0\x1a"
_ENOUGH_TO_SHOW_CODE = 100_000
_SOURCE_CODE = re.compile(  # It takes more than a first word, which a title could have too.
    r"""
    ^ [ ]{0,40} (?:
        insert [ ] into [ ] \S{1,80} \s{0,40} (?: \( | values \s{0,40} \( )
      | create [ ] table [ ] (?: if[ ]not[ ]exists[ ] )? \S{1,80} [ ]? \(
      | export [ ] default [ ] [\[{]
      | (?: export[ ] )? (?:const|let|var) [ ] \w{1,80} [ ]? (?: :[^=\n]{1,80} )? =
        \s{0,40} [\w. ]{0,40} [\[{("'`]
      | < (?: !doctype | html | body | table | tr | td | div ) [ >]
    )
    | <\? (?:xml|php) | </td> \s{0,40} <td
    """,
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_WIDE_LINE = re.compile(rf"(?m)^.{{{MAX_FIELDS},}}")
_EMPTY_FIELDS = (",", ";", "\t", "|", ',""', ';""')


def card_text(source: object) -> str:
    return _plain(source, _MAX_CARD_CHARACTERS)


def pack_text(source: object) -> str:
    data = source.encode(errors="replace") if isinstance(source, str) else source
    if isinstance(data, bytes) and len(data) > _MAX_PACK_BYTES:
        raise ValueError("A pack's text can be at most 32 MiB.")
    text = _EMPTY_LINES.sub("\n\n", _plain(source, _MAX_PACK_BYTES)).rstrip(" ")
    if not _has_cards_enough(text):
        raise ValueError(FEW_CARDS)
    return text


def is_source_code(text: str) -> bool:
    return _SOURCE_CODE.search(text[:_ENOUGH_TO_SHOW_CODE]) is not None


def with_plain_lines(text: str) -> str:
    """With one kind of line break and one kind of bar, and nothing invisible."""
    if 4 * text.count("\0") > len(text):  # They stand in most gaps, as in UTF-16 taken for bytes.
        text = text.replace("\0", "")
    return text.rstrip(_ENDS_OF_A_FILE).replace("\r\n", "\n").translate(_PLAINER)


def _plain(text: object, longest: int) -> str:
    if isinstance(text, bytes):
        if text.startswith(_WORKBOOKS):
            raise ValueError("This looks like a workbook: save it as CSV first.")
        enough = text[: 4 * (longest + 2)]  # No encoding takes more than 4 bytes for a character.
        text = enough.decode(json.detect_encoding(enough), errors="replace")
    if not isinstance(text, str):
        raise ValueError(f"The text must be str or bytes, not {type(text).__name__}.")
    if len(text) > longest:
        raise ValueError(f"The text can be at most {longest:,} characters long.")
    return _without_empty_columns(with_plain_lines(text))


def _has_cards_enough(text: str) -> bool:
    """Whether it has the balls of as many cards as its separators call for."""
    separators = sum(map(text.count, _SEPARATORS))
    cards = math.ceil(max(separators - _SPARE_SEPARATORS, 0) / _SEPARATORS_PER_CARD)
    wanted = 5 * cards
    found = (len(list(islice(balls.finditer(text), wanted))) for balls in _BALLS_OF_TWO_COLUMNS)
    return all(count == wanted for count in found)


def _without_empty_columns(text: str) -> str:
    """A spreadsheet may write thousands to the right, which must count towards no limit."""
    for field in _EMPTY_FIELDS:
        if field + "\n" in text or text.endswith(field):
            text = _without_last_columns(text, field)
    return text


def _without_last_columns(text: str, field: str) -> str:
    """From each line of a wide table, cut as many of these empty fields as all of them end with."""

    def is_wide(line: str) -> bool:
        return line.count(field[0]) >= MAX_FIELDS

    def empty_columns(line: str) -> int:
        ending = line[len(line.rstrip(field)) :]
        return ending.count(field) if ending.endswith(field) else 0

    lines = filter(is_wide, _WIDE_LINE.findall(text))
    cut = len(field) * min(map(empty_columns, lines), default=0)
    if not cut:
        return text
    return _WIDE_LINE.sub(lambda line: line[0][:-cut] if is_wide(line[0]) else line[0], text)
