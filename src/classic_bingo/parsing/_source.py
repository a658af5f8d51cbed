"""From a file's bytes to plain text, within the limits, and what is no card file at all."""

import json
import math
import re
from itertools import islice

_MAX_CARD_CHARACTERS = 4_096
_MAX_PACK_BYTES = 32 * 2**20

# Reading takes time for each separator, so a text may have only so many for each card in it.
_SEPARATORS = "\n\t ,;|[{"
_SPARE_SEPARATORS = 100_000
_SEPARATORS_PER_CARD = 5_000
_BALL_OF_COLUMN_O = re.compile(r"(?:6[1-9]|7[0-5])(?<![1-9]..)(?!\d)")

_EMPTY_LINES = re.compile(r"\n[\s,;]{200,}\n")  # A spreadsheet may write a million of them.
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_INVISIBLE = "\0\ufeff\u200b\u200e\u200f\u2060\ufe0f\x1a"
_PLAINER = str.maketrans("\r\f│┃║", "\n\n|||", _INVISIBLE)
_ENOUGH_TO_SHOW_CODE = 100_000
_SOURCE_CODE = re.compile(
    r"(?im)^ {0,40}(?:insert into |create table |export |(?:const|let|var) \w+ ?[=:])"
    r"|<\?(?:xml|php)|<(?:html|table|td|div)[ >]|\A//.*\n[\[{]"
)


def card_text(source: object) -> str:
    return _plain(source, _MAX_CARD_CHARACTERS)


def pack_text(source: object) -> str:
    data = source.encode(errors="replace") if isinstance(source, str) else source
    if isinstance(data, bytes) and len(data) > _MAX_PACK_BYTES:
        raise ValueError("A pack's text can be at most 32 MiB.")
    text = _EMPTY_LINES.sub("\n\n", _plain(source, _MAX_PACK_BYTES)).rstrip(" ")
    if not _has_cards_enough(text):
        raise ValueError("The text is long, but holds few cards or none: save the cards alone.")
    return text


def is_source_code(text: str) -> bool:
    return _SOURCE_CODE.search(text[:_ENOUGH_TO_SHOW_CODE]) is not None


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
    return text.replace("\r\n", "\n").translate(_PLAINER)


def _has_cards_enough(text: str) -> bool:
    """Whether it has the balls of as many cards as its separators call for."""
    separators = sum(map(text.count, _SEPARATORS))
    cards = math.ceil(max(separators - _SPARE_SEPARATORS, 0) / _SEPARATORS_PER_CARD)
    return len(list(islice(_BALL_OF_COLUMN_O.finditer(text), 5 * cards))) == 5 * cards
