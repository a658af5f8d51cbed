"""How a card's number may be written."""

import re
from typing import NamedTuple

_PREFIX_AND_NUMBER = re.compile(
    r"""
    [="']*                                          # Excel's ="0137" and '0137.
    (?P<prefix>
      | [#№\ufffd]\ ?                               # #137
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
    if match := _PREFIX_AND_NUMBER.fullmatch(text.replace("°", "º")):  # N° is typed for Nº.
        return Numeral(match["prefix"], int(match["digits"].replace(",", "")))
    return None


def is_rounded(text: str) -> bool:
    """Whether it is such as `4.00638E+12`, to which a spreadsheet rounds many long numbers."""
    return _EXPONENT.search(text) is not None and read_numeral(text) is None


def may_be_a_code(prefix: str) -> bool:
    """Whether it is such as that of `X7K2M9`, which only other cards can show to be a prefix."""
    return prefix[-1:].isalpha() and any(map(str.isdecimal, prefix))
