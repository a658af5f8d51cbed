"""Which of a pack's columns, keys or titles holds the cards' numbers."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from classic_bingo._core.inputs import MAX_NUMBER, show

from ._cells import DATES, Cell

NOUNS = "card|ticket|serial|boleto|cart[oó]n|cartela|carte|karte|board|number|no|n[º°]|id|game"

Numbers = Mapping[str, Cell]

# Names are matched word by word, so that `cardNumber` and `card_no` are alike.
_WORDS = re.compile(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])|#")
_CARD_WORD = re.compile(rf"{NOUNS.removesuffix('|game')}|num|nr|n[uú]mero|key|#")
_OTHER_WORDS = frozenset(
    """
    price cost amount fee paid prize sold phone tel mobile zip age year date time timestamp at
    created updated page of row line game round hall room table seat pack batch series version v
    count size total balls free centre center user owner player holder buyer customer
    """.split()  # noqa: SIM905
)
_IN_A_TITLE = re.compile(
    r"""
    (?: \b(?P<word>[^\W\d_]{2,20}) (?:\ (?:no|number|n[º°]))? [\s.:#=,;|_"]{0,4} | (?P<sign>\#) )??
    (?P<number> (?:\b[^\W\d_]{1,9}-|\b[A-Z])? \d+ (?:[-.,]\d+)* ) (?![^\W_])
    """,
    re.VERBOSE | re.IGNORECASE,
)
_PREFIXED = re.compile(r"(|#|(?:\d{1,6}-)|[^\W\d_][\w #./-]{0,11}?(?<!\d))(\d{1,20})(?:[.,]0+)?")
_NUMERIC = re.compile(r"[-+]?\d[\d.,' ]*|[^\W\d_]{1,9}[ -]?\d+")


def numbers_in(title: str) -> dict[str, Cell]:
    """A title's numbers, each by the word before it: `Game 3 card 40` has two."""
    found = [
        ((match["word"] or match["sign"] or "").lower(), match["number"])
        for match in _IN_A_TITLE.finditer(DATES.sub(" ", title))
    ]
    unknown = [word for word, _ in found if not is_card_noun(word) and not _is_other(word)]
    return {"title" if [word] == unknown or not word else word: number for word, number in found}


def is_card_noun(name: str) -> bool:
    return any(_CARD_WORD.fullmatch(word) for word in _words(name)) and not _is_other(name)


def split_number(value: Cell) -> tuple[str, int] | None:
    """`A-0137` as its prefix and 137."""
    if isinstance(value, int):
        return "", value
    match = _PREFIXED.fullmatch(value)
    return (match[1], int(match[2])) if match and not DATES.search(value) else None


def card_numbers(cards: Sequence[Numbers], number_from: str | None) -> list[int | str]:
    """For each card its number, or else why it has none."""
    names = list(dict.fromkeys(name for numbers in cards for name in numbers))
    if number_from is not None:
        picked = [name for name in names if name.casefold() == number_from.casefold()]
        if not picked:
            choices = f"It has {_listed(names)}." if names else "It gives its cards no numbers."
            raise ValueError(f"The text has no {show(number_from)} to number by. {choices}")
        return _read(cards, number_from if number_from in picked else picked[0])

    common = Counter(name for numbers in cards for name in numbers).most_common(100)
    ranks = {name: _rank(cards, name) for name, _ in common}
    best = max(ranks.values(), default=0)
    if not best:
        return list(range(1, len(cards) + 1))
    readings = {name: _read(cards, name) for name, rank in ranks.items() if rank == best}
    first, *others = readings.values()
    if any(other != first for other in others):
        raise ValueError(
            f"The cards could be numbered by {_listed(list(readings))}, which disagree. "
            "Pick one with number_from."
        )
    return first


def _rank(cards: Sequence[Numbers], name: str) -> int:
    """How good a claim this name has to the cards' numbers, from 0 for none."""
    values = [numbers[name] for numbers in cards if name in numbers]
    found = [split for value in values if (split := split_number(value))]
    prefix, alike = Counter(p for p, _ in found).most_common(1)[0] if found else ("", 0)
    most_have_one = 2 * alike > len(cards)
    different = len(set(found))
    if _is_other(name):
        return 0
    if is_card_noun(name):
        if most_have_one and (different > 1 or len(cards) == 1):
            return 3
        # Repeated or damaged numbers are faults to report, unless a sound column is at hand.
        numeric = [v for v in values if isinstance(v, int) or _NUMERIC.fullmatch(v)]
        return 2 if most_have_one or 2 * len(numeric) >= len(values) else 0
    if not most_have_one or 2 * different <= len(cards):
        return 0
    if prefix or name == "index" or len(cards) == 1 or different < len(found):
        return 1
    return 3


def _read(cards: Sequence[Numbers], name: str) -> list[int | str]:
    found = [split_number(numbers.get(name, "")) for numbers in cards]
    prefixes = Counter(split[0] for split in found if split)
    prefix = prefixes.most_common(1)[0][0] if prefixes else ""
    read: list[int | str] = []
    for numbers, split in zip(cards, found, strict=True):
        if name not in numbers:
            read.append(f"It has no number under {show(name)}.")
        elif split is None or split[1] > MAX_NUMBER:
            read.append(f"Its number, {show(numbers[name])}, is no whole number below 2**53.")
        elif split[0] != prefix:
            read.append(f"Its number, {show(numbers[name])}, differs from others in its prefix.")
        else:
            read.append(split[1])
    return read


def _words(name: str) -> list[str]:
    return [word.lower() for word in _WORDS.findall(name[:64])]


def _is_other(name: str) -> bool:
    """Whether it names something else, as `price` and `user_id` do, but `game_card` does not."""
    words = _words(name)
    return not _OTHER_WORDS.isdisjoint(words) and words[-1] not in ("card", "ticket")


def _listed(names: list[str]) -> str:
    return " or ".join(map(show, names[:6]))
