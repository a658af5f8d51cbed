"""All that the cards have under one heading, key or title, and whether it could number them."""

import re
from collections import Counter
from functools import cached_property

from classic_bingo._core.inputs import MAX_NUMBER, show

from .._card.cells import has_a_number, without_dates
from .._card.drafts import Draft, Field, Role
from .numerals import Numeral, is_rounded, may_be_a_code, read_numeral

# Names are matched whole, in small letters and with nothing between their words.
_BETWEEN_WORDS = re.compile(r"""[\s_.:='"()-]+""")
_NUMBER = r"(?: \# | № | n[oº°r\ufffd] | num | number | nummer | n[uú\ufffd]m[eé\ufffd]ro | id )"
_SAYS_CARD = re.compile(
    rf"""
    (?: bingo )? card \ufffd? {_NUMBER}*                                    # Bingo card No.
    | (?: {_NUMBER} (?:d[ae])? )? (?: bingo )?
      (?: cart[oó\ufffd]n | cartela | carte | karten? ) \ufffd? {_NUMBER}*  # Nº de cartón
    """,
    re.VERBOSE,
)
_SAYS_NUMBER = re.compile(
    rf"(?: pk | ticket | serial | board | face | boleto )? {_NUMBER}*", re.VERBOSE
)


class Column:
    """What each card has under one key, which is what `number_from` calls the column."""

    def __init__(self, key: str, drafts: list[Draft]) -> None:
        self.key = key
        self.drafts = drafts
        self.fields: dict[int, Field] = {}  # By the card's place. A blank is left out.

    @property
    def says_card(self) -> bool:
        return all(map(_SAYS_CARD.fullmatch, self._names))

    @property
    def says_number(self) -> bool:
        """Whether it has no name, or one such as `id` or `Ticket No.`."""
        return all(map(_SAYS_NUMBER.fullmatch, self._names))

    @property
    def surely_says_card(self) -> bool:
        return self.says_card and Role.UNDER_A_WORD not in self._roles

    @property
    def needs_no_question(self) -> bool:
        """Whether it is the cards' number if nothing disagrees."""
        if self.counts_from_1 or self._roles & {Role.ROW_LABEL, Role.UNDER_A_WORD}:
            return self.counts_from_1
        if any(self._names):
            return self.says_card or self.says_number
        if Role.AROUND_THE_PACK in self._roles:
            return False  # It may be the seed that the cards were dealt from.
        if 0 in self.numbers and Numeral("", 0) in map(read_numeral, self._values):
            return False  # It may be an index, or what a filter has left of one.
        return 2 * len(self._values) > len(self.drafts) and self._mostly_differs

    @property
    def could_be_the_number(self) -> bool:
        if self.says_card:
            return any(has_a_number(field.text) for field in self.fields.values())
        if self._roles == {Role.AROUND_THE_PACK}:
            return 2 * len(self._values) >= len(self.drafts) and self._mostly_differs
        is_on_every_card = len(self._values) == len(self.drafts)
        varies = len(set(self._values)) > 1 or not is_on_every_card
        return bool(self._values) and (varies or self._mostly_differs)

    @property
    def is_no_rival(self) -> bool:
        """Whether it is said once of the pack, or is an index that only counts the rows."""
        if self._roles == {Role.AROUND_THE_PACK} and len(self.fields) == 1:
            return len(self.drafts) > 1 or not (self.says_card or self.says_number)
        if Role.ROW_LABEL not in self._roles:
            return False
        from_0 = set(map(str, range(len(self.drafts))))  # Sorting shuffles these.
        return set(self._values) == from_0 or self.counts_from_1

    @property
    def counts_from_1(self) -> bool:
        return self.numbers == list(range(1, len(self.drafts) + 1))

    @cached_property
    def numbers(self) -> list[int | str]:
        """For each card its number, or else why it has none."""
        numerals = {place: read_numeral(field.text) for place, field in self.fields.items()}
        prefixes = Counter(numeral.prefix for numeral in numerals.values() if numeral)
        codes = {prefix for prefix, uses in prefixes.items() if uses == 1 and may_be_a_code(prefix)}
        usual = [prefix for prefix, uses in prefixes.items() if 2 * uses > prefixes.total()]
        numbers: list[int | str] = [f"It has no number under {show(self.key)}."] * len(self.drafts)
        for place, field in self.fields.items():
            numeral = numerals[place]
            if field.doubt:
                numbers[place] = field.doubt
            elif numeral is None or numeral.prefix in codes:
                numbers[place] = _unsure(field, "is no whole number, or not surely one")
            elif numeral.number > MAX_NUMBER:
                numbers[place] = _unsure(field, "is too large")
            elif numeral.prefix not in usual:
                numbers[place] = _unsure(field, "differs from others in its prefix")
            else:
                numbers[place] = numeral.number
        return numbers

    @cached_property
    def _roles(self) -> set[Role]:
        return {field.role for field in self.fields.values()}

    @cached_property
    def _names(self) -> list[str]:
        names = {field.name for field in self.fields.values()}
        return [_BETWEEN_WORDS.sub("", name.lower()) for name in names]

    @cached_property
    def _values(self) -> list[str]:
        """Its texts that have digits, less any date. One that is in doubt is like no other."""
        texts = (
            f"{place}?" if field.doubt else without_dates(field.text)
            for place, field in self.fields.items()
        )
        return [text for text in texts if text.isdecimal() or has_a_number(text)]

    @property
    def _mostly_differs(self) -> bool:
        different = set(self._values)
        if 2 * len(different) > len(self._values) or any(map(is_rounded, different)):
            return True
        faces = {tuple(draft.cells) for draft in self.drafts}  # A card given twice counts once.
        return 2 * len(different) > len(faces)


def columns_of(drafts: list[Draft]) -> dict[str, Column]:
    columns: dict[str, Column] = {}
    for place, draft in enumerate(drafts):
        for key, field in draft.fields.items():
            if key not in columns:
                columns[key] = Column(key, drafts)
            if field.text or field.doubt:
                columns[key].fields[place] = field
    return columns


def _unsure(field: Field, why: str) -> str:
    return f"Its number, {show(field.text)}, {why}."
