"""JSON: finding the cards in lists and objects, and what stands beside each."""

import re
from collections.abc import Iterator
from typing import Any, TypeAlias

from classic_bingo import _json

from ._arrays import as_list, is_flat, spelled_by_items, spelled_by_keys, text_of
from ._cells import balls
from ._drafts import Draft, Field, Source
from ._names import names_a_card, names_its_number
from ._rows import as_row, stacked
from ._text import text_drafts

_Members: TypeAlias = dict[str, Any]
_Found: TypeAlias = dict[str, list[Draft]]  # The drafts under each key that has any.

_CARD_TEXT_LENGTHS = range(2 * 23, 5_000)
_LONGEST_KEY = 64
_VIEW_OF_A_CARD = re.compile(r"(?i)card|face|grid|rows|columns|cells|numbers")
_NUMBERED_KEY = re.compile(r"\D*\d+")  # 7, card-7 or row1.


def drafts_in(value: Any) -> list[Draft]:
    match value:
        case Draft():  # A line of JSON Lines that could not be read.
            return [value]
        case dict():
            return _in_object(_json.fields(value, (), value))  # This refuses a repeated key.
        case list():
            return spelled_by_items(value) or _in_list(value)
        case str() if len(value) in _CARD_TEXT_LENGTHS:
            return [draft for draft in text_drafts(value) if draft.is_cardlike]
    return []


def _in_list(items: list[Any]) -> list[Draft]:
    """A list holds rows that are objects, one card beside plain values, or a card in each item."""
    found = list(map(drafts_in, items))
    drafts = [draft for each in found for draft in each]
    if not drafts:
        return []
    if all(len(draft.cells) == 5 for draft in drafts):
        sources = {name: field.source for row in drafts for name, field in row.fields.items()}
        return stacked(list(map(as_row, drafts)), sources)
    others = {place: items[place] for place, each in enumerate(found) if not each}
    if len(drafts) == 1 and all(isinstance(item, int | float | str) for item in others.values()):
        for place, item in others.items():
            name = "key" if len(others) == 1 else f"column {place + 1}"
            drafts[0].fields.setdefault(name, Field(str(item), Source.NO_HEADING))
        return drafts
    return [draft for each in found for draft in each or [_no_card()]]


def _in_object(members: _Members) -> list[Draft]:
    """An object wraps a list of cards, describes one card, or has a card under each key."""
    spelled, members = spelled_by_keys(members)
    found = {key: drafts for key, value in members.items() if (drafts := drafts_in(value))}
    drafts = [spelled] if spelled else []
    drafts += [draft for each in found.values() for draft in each]
    if not drafts:
        return []

    others = {key: value for key, value in members.items() if key not in found}
    if any(len(each) > 1 for each in found.values()):
        return _with_lists_beside(drafts, others)
    fields = dict(_fields(others))
    keys_are_numbers = all(_is_a_cards_number(key, members[key]) for key in found)
    has_its_number = any(map(names_its_number, fields))
    if spelled or has_its_number or (not keys_are_numbers and _are_one_card(found)):
        return [_one_card(drafts, fields)]
    return list(_by_key(members, found, keys_are_numbers))


def _with_lists_beside(drafts: list[Draft], others: _Members) -> list[Draft]:
    """A list that has a value for each card is like a column: `"ids": [7, 8, 9]`."""
    for key, member in others.items():
        values = as_list(member)
        if is_flat(values) and len(values) == len(drafts):
            name = key.removesuffix("s")
            for draft, value in zip(drafts, values, strict=True):
                draft.fields.setdefault(name, Field(text_of(value), Source.HEADING))
    return drafts


def _one_card(drafts: list[Draft], fields: dict[str, Field]) -> Draft:
    first, *copies = drafts
    first.copies += tuple(copies)
    first.fields = fields | first.fields
    return first


def _by_key(members: _Members, found: _Found, keys_are_numbers: bool) -> Iterator[Draft]:
    """Cards under numbers or names. A member that should be a card keeps its place."""
    card_openings = {_opening(members[key]) for key in found} - {""}
    for key, value in members.items():
        is_like_a_card = value in (None, [], {}) or _opening(value) in card_openings
        if key in found:
            [draft] = found[key]
        elif is_like_a_card or (keys_are_numbers and _NUMBERED_KEY.fullmatch(key)):
            draft = _no_card()
        else:
            continue
        draft.fields.setdefault("key", Field(key, Source.NO_HEADING))
        yield draft


def _is_a_cards_number(key: str, value: Any) -> bool:
    if isinstance(value, list) and len(value) == 1:  # `v2` over a list of one is the list's name.
        return key.isdecimal() or names_a_card(key)
    return _NUMBERED_KEY.fullmatch(key) is not None


def _are_one_card(found: _Found) -> bool:
    """Whether they are such as `rows` and `columns`, and not two people who share a face."""
    if len(found) == 1:
        return True
    faces = {balls(draft.cells) for [draft] in found.values()}
    return len(faces) == 1 and any(map(_VIEW_OF_A_CARD.search, found))


def _opening(value: Any) -> str:
    """Its text up to its first value: enough to tell a damaged card from a list of calls."""
    return re.split(r"[\d:]", str(value), maxsplit=1)[0] if isinstance(value, list | dict) else ""


def _fields(members: _Members, path: str = "") -> Iterator[tuple[str, Field]]:
    """The single values in an object, at any depth, under names such as `meta.number`."""
    for key, value in members.items():
        if isinstance(value, dict):
            yield from _fields(value, f"{path}{key[:_LONGEST_KEY]}.")
        elif not isinstance(value, list) or (len(value) == 1 and names_its_number(key)):
            yield path + key, Field(text_of(value), Source.HEADING)


def _no_card() -> Draft:
    return Draft([], fault="It holds no card.")
