"""How a card's number may be written, and what only looks like one."""

import re
from typing import NamedTuple

from .._card.cells import NUMBER

_NOT_A_NUMBER = re.compile(
    r"""
      \b \d{4} [-/.] \d\d? [-/.] \d\d? (?!\d)                           # 2026-12-25
    | \b \d\d? [-/.] \d\d? [-/.] \d{4}                                  # 25.12.2026
    | (?<![\w/]) \d\d? / \d\d? / \d\d (?![\w/])                         # 12/25/26
    | (?<![\d:]) \d\d? : \d\d (?: :\d\d (?:\.\d+)? )? (?![\d:])         # 19:30
    | \b 1\W15 \D{1,9} 16\W30 \D{1,9} 31\W45 \D{1,9} 46\W60 \D{1,9} 61\W75  # The columns' ranges.
    | (?P<hash>
          \b (?=[\d-]{0,30}[a-f]) [\da-f-]{24,}                         # A UUID.
        | \b (?=(?:[a-f-]{0,9}\d{1,9}[a-f]){2}) [\da-f-]{8,}            # 3f2a9c1b
      )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_PREFIX_AND_NUMBER = re.compile(
    r"""
    [="']*                                          # Excel's ="0137" and '0137.
    (?P<prefix>
      | [#№]\ ?                                     # #137
      | \d{1,6}-                                    # 26-137
      | [^\W\d_] [\w\ #./\ufffd-]{0,30}?            # A-137 or Card 137.
    )
    (?<!\d) (?<!\d[.,\ ])                           # The prefix takes no part of the number.
    (?P<digits> [1-9]\d{0,2}(?:,\d{3}){1,6} | \d{1,20} )  # 1,000 or 0137.
    (?: (?![.,]000(?!0)) [.,]0* )?                  # 137.0, but not 1.000.
    [")]?
    """,
    re.VERBOSE,
)
_MAX_DIGITS = 20
_WITH_EXPONENT = re.compile(r"\d[.,](?P<decimals>\d+)[eE]\+?(?P<exponent>\d\d)")  # 1.370e+02
_EXPONENT = re.compile(r"(?<![^\W_])\d(?:[.,]\d+)?[eE]\+?\d\d(?![^\W_])")
_UNIX_TIME = re.compile(r"1\d{9}(?:\d{3})?(?:\.\d+)?")  # In seconds or milliseconds.
_DIGITS_AMONG_LETTERS = re.compile(r"(?i)\d(?![oil]\d)[a-z]+\d")  # V1StGXR8, but not a slip: 1O2.


class Numeral(NamedTuple):
    """`A-0137` is the prefix `A-` and the number 137."""

    prefix: str
    number: int


def read_numeral(text: str) -> Numeral | None:
    """None if the text is no whole number, or not surely one."""
    if text.isdecimal() and len(text) <= _MAX_DIGITS:
        return Numeral("", int(text))
    if match := _WITH_EXPONENT.fullmatch(text):
        number = float(text.replace(",", "."))
        has_every_digit = len(match["decimals"]) >= int(match["exponent"])
        return Numeral("", int(number)) if has_every_digit and number.is_integer() else None
    if match := _PREFIX_AND_NUMBER.fullmatch(text):
        return Numeral(match["prefix"], int(match["digits"].replace(",", "")))
    return None


def without_dates(text: str, gap: str = "") -> str:
    """The text less its dates, times and hashes, whose digits are neither balls nor numbers."""
    return text if text.isdecimal() else _NOT_A_NUMBER.sub(gap, text)


def is_rounded(text: str) -> bool:
    """Whether it is such as `4.00638E+12`, to which a spreadsheet rounds many long numbers."""
    return _EXPONENT.search(text) is not None and read_numeral(text) is None


def is_a_unix_time(text: str) -> bool:
    return _UNIX_TIME.fullmatch(text) is not None


def are_random_codes(texts: list[str]) -> bool:
    """Whether most are hashes, or have digits strewn among letters of their own."""
    codes = [text for text in texts if not text.isdecimal() and not _EXPONENT.fullmatch(text)]
    if 2 * sum(map(_is_a_hash, codes)) > len(texts):
        return True
    if not any(map(_DIGITS_AMONG_LETTERS.search, codes)):
        return False
    different_letters = {NUMBER.sub("", code) for code in codes}
    return 2 * len(different_letters) > len(texts)


def _is_a_hash(text: str) -> bool:
    match = _NOT_A_NUMBER.search(text)
    return match is not None and match["hash"] is not None
