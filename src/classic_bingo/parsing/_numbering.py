"""Which of the things beside the cards numbers them."""

import re
from collections import Counter
from enum import IntEnum, auto

from classic_bingo._core.inputs import MAX_NUMBER, show

from ._drafts import MAX_FIELDS, Draft, centre_of
from ._gaps import NUMBER
from ._names import names_a_card, names_its_number, names_something_else

NOT_NUMBERS = re.compile(
    r"""
      \b\d{4}[-/.]\d\d?[-/.]\d\d?(?!\d) | \b\d\d?[-/.]\d\d?[-/.]\d{4}       # Dates,
    | (?<![\w/]) \d\d?/\d\d?/\d\d (?![\w/])
    | (?<![\d:]) \d\d?:\d\d (?::\d\d(?:\.\d+)?)? (?![\d:])                  # times,
    | \b1\W15\D{1,9}16\W30\D{1,9}31\W45\D{1,9}46\W60\D{1,9}61\W75           # the columns' ranges,
    | (?P<hash> \b (?=[\d-]{0,30}[a-f]) [\da-f-]{24,}                       # UUIDs,
      | \b (?=(?:[a-f-]{0,9}\d{1,9}[a-f]){2}) [\da-f-]{8,} )                # and shorter hashes.
    """,
    re.VERBOSE | re.IGNORECASE,
)
_PREFIX_AND_NUMBER = re.compile(
    r"""
    [="']* ( | [#№]\ ? | \d{1,6}- | [^\W\d_][\w\ #./\ufffd-]{0,30}? )  # ="0137" or A-0137
    (?<!\d) (?<!\d[.,\ ]) ( [1-9]\d{0,2}(?:,\d{3}){1,6} | \d{1,20} )   # 1,000
    (?: (?![.,]000(?!0)) [.,]0* )? [")]?                               # 137.0, but not 1.000
    """,
    re.VERBOSE,
)
_WITH_EXPONENT = re.compile(r"\d[.,](\d+)[eE]\+?(\d\d)")
_STREWN = re.compile(r"(?i)\d(?![oil]\d)[a-z]+\d")  # As in V1StGXR8, but not a mistyped 1O2.
_SHORT_PREFIX = 3  # Room for `A-` or `No.`, but not for a word such as `Guest `.


class Doubt(str):
    """In place of a card's number, why it is not known."""


class _Claim(IntEnum):
    """How good a claim a column, a key or a title's word has to number the cards."""

    NONE = auto()
    FAINT = auto()  # Text with numbers in it, a data frame's index, or one number for all.
    NUMBERS = auto()  # Different whole numbers, under no name that the reader knows.
    NAMED = auto()


def card_numbers(drafts: list[Draft], number_from: str | None) -> tuple[list[int | str], bool]:
    """For each card its number, or else why it has none; and whether they are the centres."""
    counts = Counter(name for draft in drafts for name in draft.fields)
    names = [name for name, _ in counts.most_common(MAX_FIELDS)]
    if number_from is None:
        likely = [n for n in names if names_its_number(n) or 2 * counts[n] >= len(drafts)]
        return _inferred(drafts, likely), False
    for name in sorted(names, key=lambda name: name != number_from):
        if re.fullmatch(re.escape(name).replace("\ufffd", "."), number_from, re.IGNORECASE):
            return _read(name, _column(drafts, name)), False
    if number_from == "position":
        return _positions(drafts), False
    if number_from == "centre":
        return _read("centre", list(map(centre_of, drafts))), True
    choices = _listed([*names[:6], "position", "centre"])
    raise ValueError(f"The text has no {show(number_from)} to number by. It has {choices}.")


def _inferred(drafts: list[Draft], names: list[str]) -> list[int | str]:
    is_headed = any(draft.is_headed for draft in drafts)
    claims = {name: _claim(name, drafts, is_headed) for name in names}
    if (best := max(claims.values(), default=_Claim.NONE)) is _Claim.NONE:
        return _positions(drafts)
    readings = {n: _read(n, _column(drafts, n)) for n in names if claims[n] > _Claim.NONE}
    rivals = [name for name in readings if claims[name] is best]
    if best is _Claim.NAMED and not any(map(names_a_card, rivals)):
        # A bare `id` may be a database's own, beside the printed number under an unknown word.
        rivals += [n for n in names if claims[n] is _Claim.NUMBERS and _is_a_series(readings[n])]

    name, numbers = rivals[0], readings[rivals[0]]
    must_ascend = is_headed and not name.startswith("column ")
    if any(readings[rival] != numbers for rival in rivals):
        doubt = f"The cards could be numbered by {_listed(rivals)}, which disagree."
    elif best is _Claim.NAMED or names_its_number(name) or _is_a_series(numbers, must_ascend):
        return numbers
    else:
        doubt = f"{show(name)} could number the cards, but holds no rising series of whole numbers."
    raise ValueError(f"{doubt} Give number_from: a name, or 'position'.")


def _claim(name: str, drafts: list[Draft], is_headed: bool) -> _Claim:
    values = _column(drafts, name)
    with_digits = [value for value in values if NUMBER.search(value)]
    if not with_digits or _are_random_codes([value for value in values if value]):
        return _Claim.NONE
    is_rounded = any("E+" in value for value in with_digits)  # Excel makes long numbers alike.
    if names_its_number(name) or all(map(_names_itself, with_digits)):
        is_one_for_all = len(values) > 1 and len(set(values)) == 1 and not is_rounded
        heads_the_file = not is_headed and len(with_digits) == 1 < len(values) / 2
        return _Claim.FAINT if is_one_for_all or heads_the_file else _Claim.NAMED

    given = [value for value in with_digits if NUMBER.search(NOT_NUMBERS.sub("", value))]
    if names_something_else(name) or 2 * len(given) < len(values):
        return _Claim.NONE
    faces = {tuple(draft.cells) for draft in drafts}  # A card given twice has its number twice.
    are_mostly_repeats = 2 * len(set(given)) <= min(len(given), len(faces))
    if are_mostly_repeats and not is_rounded and Doubt not in map(type, given):
        return _Claim.NONE
    whole = [split for split in map(_split, given) if split and len(split[0]) <= _SHORT_PREFIX]
    is_an_index = name == "index" and given == list(map(str, range(len(given))))
    are_whole = is_rounded or 2 * len(whole) > len(given)
    return _Claim.NUMBERS if are_whole and len(values) > 1 and not is_an_index else _Claim.FAINT


def _names_itself(value: str) -> bool:
    """Whether it is such as `Card 11`, which needs no heading."""
    return not value.isdecimal() and (split := _split(value)) is not None and names_a_card(split[0])


def _are_random_codes(values: list[str]) -> bool:
    """Whether most are hashes, or have digits strewn among letters of their own."""
    codes = [value for value in values if not value.isdecimal()]
    hashes = [value for value in codes if (m := NOT_NUMBERS.search(value)) and m["hash"]]
    spellings = {NUMBER.sub("", code) for code in codes} if any(map(_STREWN.search, codes)) else ()
    return 2 * max(len(hashes), len(spellings)) > len(values)


def _read(name: str, values: list[str]) -> list[int | str]:
    splits = list(map(_split, values))
    prefixes = [split[0] for split in splits if split]
    shared = [prefix for prefix, n in Counter(prefixes).items() if 2 * n > len(prefixes)]
    numbers: list[int | str] = []
    for value, split in zip(values, splits, strict=True):
        if isinstance(value, Doubt) or not value:
            numbers.append(value or f"It has no number under {show(name)}.")
        elif not split or split[1] > MAX_NUMBER:
            numbers.append(f"Its number, {show(value)}, is no whole number, or not surely one.")
        elif split[0] not in shared:
            numbers.append(f"Its number, {show(value)}, differs from others in its prefix.")
        else:
            numbers.append(split[1])
    return numbers


def _split(value: str) -> tuple[str, int] | None:
    """`A-0137` as its prefix and 137."""
    if match := _WITH_EXPONENT.fullmatch(value):
        number = float(value.replace(",", "."))
        has_every_digit = len(match[1]) >= int(match[2]) and number.is_integer()
        return ("", int(number)) if has_every_digit else None
    match = _PREFIX_AND_NUMBER.fullmatch(value)
    return (match[1], int(match[2].replace(",", ""))) if match else None


def _positions(drafts: list[Draft]) -> list[int | str]:
    sure = next((i for i, draft in enumerate(drafts) if not draft.is_one), len(drafts))
    doubt = "It has no number, and the damage before it leaves its position in doubt."
    return [*range(1, sure + 1), *[doubt] * (len(drafts) - sure)]


def _column(drafts: list[Draft], name: str) -> list[str]:
    return [draft.fields.get(name, "") for draft in drafts]


def _is_a_series(numbers: list[int | str], must_ascend: bool = True) -> bool:
    read = [number for number in numbers if isinstance(number, int)]
    return 2 * len(read) > len(numbers) and (not must_ascend or read == sorted(set(read)))


def _listed(names: list[str]) -> str:
    return " or ".join(map(show, names[:8]))
