"""Which of the things beside the cards numbers them, and what number that gives each."""

import re
from collections import Counter
from itertools import pairwise

import attrs

from classic_bingo._core.inputs import MAX_NUMBER, show

from .._card import centre_of
from .._card.drafts import MAX_FIELDS, Doubt, Draft, Field, Source
from .claims import Claim, Column, are_mostly_whole, claim_of, column_of
from .names import may_name_the_number, names_a_card, names_its_number
from .numerals import is_rounded, read_numeral

_NAMES_SHOWN = 8


@attrs.frozen
class Numbering:
    """For each card its number, or else why it has none."""

    numbers: list[int | Doubt]
    are_centres: bool = False


@attrs.frozen
class _Candidate:
    """A column that could number the cards, and the numbers that it would give them."""

    column: Column
    claim: Claim
    numbers: list[int | Doubt]

    @property
    def sure_numbers(self) -> list[int]:
        return [number for number in self.numbers if isinstance(number, int)]

    @property
    def is_mostly_sure(self) -> bool:
        return 2 * len(self.sure_numbers) > len(self.numbers)

    @property
    def ascends(self) -> bool:
        return self.is_mostly_sure and all(a < b for a, b in pairwise(self.sure_numbers))

    @property
    def are_all_different(self) -> bool:
        return self.is_mostly_sure and len(set(self.sure_numbers)) == len(self.sure_numbers)

    @property
    def only_counts(self) -> bool:
        """Whether its numbers are 1, 2, 3 and so on, or the same from 0."""
        cards = len(self.numbers)
        return self.numbers in (list(range(1, cards + 1)), list(range(cards)))


def card_numbers(drafts: list[Draft], number_from: str | None) -> Numbering:
    """Raises `ValueError` if it is in doubt what numbers the cards."""
    if not drafts:
        return Numbering([])
    counts = Counter(name for draft in drafts for name in draft.fields)
    uses = dict(counts.most_common(MAX_FIELDS))
    if number_from is not None:
        return _as_asked(drafts, list(uses), number_from)
    candidates = _candidates(drafts, uses)
    return Numbering(_chosen(candidates).numbers if candidates else _positions(drafts))


def _as_asked(drafts: list[Draft], names: list[str], number_from: str) -> Numbering:
    if name := _name_meant(names, number_from) or drafts[0].aliases.get(number_from.lower()):
        return Numbering(_numbers_in(column_of(drafts, name)))
    if number_from == "position":
        return Numbering(_positions(drafts))
    if number_from == "centre":
        centres = [Field(centre_of(draft), Source.NO_HEADING) for draft in drafts]
        return Numbering(_numbers_in(Column("centre", Source.NO_HEADING, centres)), True)
    choices = _listed([*names[: _NAMES_SHOWN - 2], "position", "centre"])
    raise ValueError(f"The text has no {show(number_from)} to number by. It has {choices}.")


def _name_meant(names: list[str], asked: str) -> str | None:
    """The very name, or else one in another case or with letters that an old code page lost."""
    if asked in names:
        return asked
    for name in names:
        if re.fullmatch(re.escape(name).replace("\ufffd", "."), asked, re.IGNORECASE):
            return name
    return None


def _candidates(drafts: list[Draft], uses: dict[str, int]) -> list[_Candidate]:
    candidates = []
    for name, cards in uses.items():
        if names_its_number(name) or 2 * cards >= len(drafts):
            column = column_of(drafts, name)
            claim = claim_of(column, drafts)
            if claim is not Claim.NONE:
                candidates.append(_Candidate(column, claim, _numbers_in(column)))
    return candidates


def _chosen(candidates: list[_Candidate]) -> _Candidate:
    """The one with the best claim, if it has no rival and its numbers can be trusted."""
    rivals = _rivals(candidates)
    first = rivals[0]
    if any(rival.numbers != first.numbers for rival in rivals):
        names = _listed([rival.column.name for rival in rivals])
        raise _ask(f"The cards could be numbered by {names}, which disagree.")
    if first.claim is not Claim.NAMED and not names_its_number(first.column.name):
        _require_a_series(first)
    return first


def _rivals(candidates: list[_Candidate]) -> list[_Candidate]:
    """Those that must agree, since any of them could be the number."""
    best = max(candidate.claim for candidate in candidates)
    rivals = [candidate for candidate in candidates if candidate.claim is best]
    if any("" not in rival.column.texts for rival in rivals):
        rivals = [rival for rival in rivals if not _is_a_half_blank_extra(rival.column)]
    if best is Claim.NAMED and not any(names_a_card(rival.column.name) for rival in rivals):
        rivals += [other for other in candidates if _rivals_a_bare_id(other, rivals[0])]
    return rivals


def _is_a_half_blank_extra(column: Column) -> bool:
    return column.source is Source.NO_HEADING and column.is_half_blank


def _rivals_a_bare_id(other: _Candidate, bare_id: _Candidate) -> bool:
    """An `id` may be a database's own, beside the printed number under an unknown word."""
    if other.claim is not Claim.NUMBERS:
        return False
    if bare_id.only_counts:
        return other.are_all_different and are_mostly_whole(other.column.texts)
    is_a_series = len(other.numbers) > 1 and other.ascends
    return is_a_series and other.column.source is not Source.ROW_LABEL


def _require_a_series(candidate: _Candidate) -> None:
    """Under a name that the reader does not know, the numbers could be stakes or receipts."""
    column, name = candidate.column, show(candidate.column.name)
    if column.is_outside_a_lone_card:
        raise _ask(f"{name} could number the card, but is not in the card's own object.")
    if not candidate.is_mostly_sure and (rounded := next(filter(is_rounded, column.texts), None)):
        raise _ask(f"{name} could number the cards, but has lost digits, as in {show(rounded)}.")
    is_under_a_key = column.source in (Source.HEADING, Source.OTHER_OBJECT)
    must_ascend = is_under_a_key or may_name_the_number(column.name)
    if not (candidate.ascends if must_ascend else candidate.is_mostly_sure):
        raise _ask(f"{name} could number the cards, but holds no rising series of whole numbers.")


def _numbers_in(column: Column) -> list[int | Doubt]:
    numerals = [read_numeral(text) for text in column.texts]
    prefixes = Counter(numeral.prefix for numeral in numerals if numeral)
    usual = [prefix for prefix, uses in prefixes.items() if 2 * uses > prefixes.total()]
    numbers: list[int | Doubt] = []
    for field, numeral in zip(column.fields, numerals, strict=True):
        if field.doubt:
            numbers.append(field.doubt)
        elif not field.text:
            numbers.append(Doubt(f"It has no number under {show(column.name)}."))
        elif numeral is None or numeral.number > MAX_NUMBER:
            numbers.append(_unsure(field, "is no whole number, or not surely one"))
        elif numeral.prefix not in usual:
            numbers.append(_unsure(field, "differs from others in its prefix"))
        else:
            numbers.append(numeral.number)
    return numbers


def _positions(drafts: list[Draft]) -> list[int | Doubt]:
    doubt = Doubt("It has no number, and the damage before it leaves its position in doubt.")
    numbers: list[int | Doubt] = []
    is_sure = True
    for position, draft in enumerate(drafts, 1):
        is_sure = is_sure and draft.is_one
        numbers.append(position if is_sure else doubt)
    return numbers


def _unsure(field: Field, why: str) -> Doubt:
    return Doubt(f"Its number, {show(field.text)}, {why}.")


def _ask(doubt: str) -> ValueError:
    return ValueError(f"{doubt} Give number_from: a name, or 'position'.")


def _listed(names: list[str]) -> str:
    return " or ".join(map(show, names[:_NAMES_SHOWN]))
