"""Balls and card numbers as people type them at a desk, and numbers as the desk lists them."""

import re
from collections.abc import Iterable

import classic_bingo as bingo
from classic_bingo.packs import Pack

from .journal import runs_of

_RANGE = re.compile(r"(?P<first>[0-9]{1,16})(?:-(?P<last>[0-9]{1,16}))?")
_LIKE_THOUSANDS = re.compile(r"(?<![0-9])(?=([1-9][0-9]{0,2})([, ])([0-9]{3})(?![0-9]))")  # 10,001
_A_BALL = re.compile(r"(?:[A-Za-z]-? )?\S+")  # B12, or B 12.


def balls_in(words: list[str], count: int) -> list[bingo.Ball]:
    """A space may stand between a ball's letter and its number."""
    texts = _A_BALL.findall(" ".join(" ".join(words).split()))
    if len(texts) != count:
        wanted = "one ball, such as B-12" if count == 1 else "two balls, such as B-12 I-21"
        raise ValueError(f"Give {wanted}, not {' '.join(words)!r}.")
    return [bingo.Ball(text) for text in texts]


def numbers_in(words: list[str], pack: Pack) -> set[int]:
    """The pack's cards among such as `7` and `101-400`. A range may pass over missing numbers."""
    typed = " ".join(words)
    _refuse_thousands(typed, pack)
    numbers: set[int] = set()
    for text in typed.replace(",", " ").split() or [""]:
        match = _RANGE.fullmatch(text)
        if not match:
            raise ValueError(f"Give a number, or a range such as 101-400, not {text!r}.")
        first, last = int(match["first"]), int(match["last"] or match["first"])
        if first not in pack or last not in pack or first > last:
            raise ValueError(f"{text} is not in the pack, of cards {min(pack)} to {max(pack)}.")
        numbers.update(number for number in pack if first <= number <= last)
    return numbers


def listed(numbers: Iterable[int]) -> str:
    """Every one of them, with any run of more than twenty as a range: `1, 2, 7-40`."""
    texts: list[str] = []
    for first, last in runs_of(numbers):
        texts += [f"{first}-{last}"] if last - first >= 20 else map(str, range(first, last + 1))
    return ", ".join(texts)


def some_of(numbers: list[int]) -> str:
    """The first twenty, where nobody is owed anything."""
    more = f" and {len(numbers) - 20:,} more" if len(numbers) > 20 else ""
    return listed(numbers[:20]) + more


def _refuse_thousands(typed: str, pack: Pack) -> None:
    """`101,102` is two cards, unless the pack has a card 101102. `10,001` never is."""
    for thousands, mark, units in _LIKE_THOUSANDS.findall(typed):
        if units.startswith("0") or (mark == "," and int(thousands + units) in pack):
            raise ValueError(
                f"{thousands}{mark}{units} could be one card or two. "
                f"Write {thousands}{units} for one, or {thousands} {int(units)} for two."
            )
