"""JSON: finding the cards in lists and objects, and what stands beside each."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise, starmap
from operator import eq
from typing import Any, TypeAlias

from attrs import evolve

from classic_bingo import _json

from .._card import fault_of
from .._card.cells import balls
from .._card.drafts import MAX_FIELDS, Draft, Field, Role
from .._card.junk import MAX_BAD_IN_A_ROW
from .._text import text_drafts
from .._text.headings import named_places
from .._text.rows import as_row, stacked
from .._text.source import with_plain_lines
from .arrays import (
    as_list,
    fields_in,
    is_a_table_by_column,
    is_flat,
    spelled_by_a_data_frame,
    spelled_by_items,
    spelled_by_keys,
    text_of,
)

_Members: TypeAlias = dict[str, Any]
_Found: TypeAlias = dict[str, list[Draft]]  # The drafts under each key that has any.

_CARD_TEXT_LENGTHS = range(2 * 23, 5_000)
_LONG_LIST = 1_000
_LIKE_A_CARD_BY_CHANCE = 5  # Of 5,000 lists of random balls.
_VIEW_OF_A_CARD = re.compile(r"(?i)card|face|grid|rows|columns|cells|numbers")
_NUMBERED_KEY = re.compile(r"\D*\d+")  # 7, card-7 or row1.


def drafts_in(value: Any) -> list[Draft]:
    match value:
        case Draft():  # A line of JSON Lines that could not be read.
            return [value]
        case dict():
            return _in_object(_json.fields(value, (), value))  # This refuses a repeated key.
        case list() if not _is_a_long_list_of_numbers(value):
            return spelled_by_items(value) or _in_list(value)
        case str() if len(value) in _CARD_TEXT_LENGTHS:
            return [draft for draft in text_drafts(with_plain_lines(value)) if draft.is_cardlike]
    return []


def _is_a_long_list_of_numbers(items: list[Any]) -> bool:
    return len(items) > _LONG_LIST and set(map(type, items)) <= {int, float}


def _in_list(items: list[Any]) -> list[Draft]:
    """A list holds rows that are objects, one card beside plain values, or a card in each item."""
    found = list(map(drafts_in, items[:MAX_BAD_IN_A_ROW]))
    if len(items) > len(found) and sum(map(len, found)) <= _LIKE_A_CARD_BY_CHANCE:
        return []  # It is a long list of something else.
    found += map(drafts_in, items[MAX_BAD_IN_A_ROW:])
    drafts = [draft for each in found for draft in each]
    if not drafts:
        return []
    if all(len(draft.cells) == 5 for draft in drafts):
        return stacked(map(as_row, drafts))
    others = {place: items[place] for place, each in enumerate(found) if not each}
    if len(drafts) == 1 and all(isinstance(item, int | float | str) for item in others.values()):
        for place, item in others.items():
            drafts[0].add("key" if len(others) == 1 else f"column {place + 1}", Field(str(item)))
        return drafts
    return [draft for each in found for draft in each or [_no_card()]]


def _in_object(members: _Members) -> list[Draft]:
    """An object wraps a list of cards, describes one card, or has a card under each key."""
    if in_a_data_frame := spelled_by_a_data_frame(members):
        return in_a_data_frame
    if is_a_table_by_column(members):
        return []
    spelled, members = spelled_by_keys(members)
    found = _found_in(members)
    drafts = [spelled] if spelled else []
    drafts += [draft for each in found.values() for draft in each]
    if not drafts:
        return []

    others = {key: value for key, value in members.items() if key not in found}
    repeats = _lone_cards_with_a_listed_face(found, members)
    are_forms = not spelled and not repeats and _are_forms_of_the_same_cards(found, members)
    if are_forms:
        drafts = [_one_card(list(forms)) for forms in zip(*found.values(), strict=True)]
    if repeats or any(len(each) > 1 for each in found.values()):
        if are_forms or (len(found) == 1 and not spelled):
            _give_lists_beside(drafts, others)
        else:
            _mark_several_lists(found, repeats)
        return drafts
    keys_are_numbers = all(_is_a_cards_number(key, members[key]) for key in found)
    if spelled or are_forms or (not keys_are_numbers and _are_one_card(found)):
        drafts = [_one_card(drafts)]
    else:
        drafts = list(_by_key(members, found, keys_are_numbers))

    is_a_wrapper = any(_is_a_list_of_one(members[key]) for key in found)
    if is_a_wrapper:
        _give_lists_beside(drafts, others)
    for key, field in islice(fields_in(others), MAX_FIELDS):
        for draft in drafts:
            draft.add(key, field._replace(role=Role.AROUND_THE_PACK) if is_a_wrapper else field)
    return drafts


def _found_in(members: _Members) -> _Found:
    """A list with a number for each card is no card, though `[1, 2, ... 50]` looks like one."""
    found = {key: drafts for key, value in members.items() if (drafts := drafts_in(value))}
    if len(found) < 2:
        return found
    cards = max(map(len, found.values()))
    return {
        key: drafts
        for key, drafts in found.items()
        if len(drafts) == cards or not _has_a_value_for_each(as_list(members[key]), cards)
    }


def _lone_cards_with_a_listed_face(found: _Found, members: _Members) -> set[str]:
    """Their keys: `winner` in `{"cards": [A, B], "winner": A}`."""
    if len(found) < 2:
        return set()
    lists = {key for key in found if len(found[key]) > 1 or _is_a_list_of_one(members[key])}
    listed = {balls(card.cells): card for key in found if key in lists for card in found[key]}
    keys = set()
    for key in found.keys() - lists:
        [lone] = found[key]
        card = listed.get(balls(lone.cells))
        if card and not fault_of(_one_card([evolve(card, fields={}), evolve(lone, fields={})])):
            keys.add(key)
    return keys


def _mark_several_lists(found: _Found, repeats: set[str]) -> None:
    for key, drafts in found.items():
        for draft in drafts:
            draft.list_key = key
            draft.repeats_a_face |= key in repeats


def _has_a_value_for_each(values: Any, cards: int) -> bool:
    if not is_flat(values) or len(values) != cards:
        return False
    return not named_places(list(map(text_of, values)))  # Headings may be as many, by chance.


def _give_lists_beside(drafts: list[Draft], others: _Members) -> None:
    """A list that has a value for each card is like a column: `"ids": [7, 8, 9]`."""
    for key, member in others.items():
        values = as_list(member)
        if _has_a_value_for_each(values, len(drafts)):
            name = key.removesuffix("s")
            for draft, value in zip(drafts, values, strict=True):
                draft.add(name, Field(text_of(value), name))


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
        draft.add("key", Field(key))
        yield draft


def _is_a_list_of_one(value: Any) -> bool:
    return isinstance(value, list) and len(value) == 1


def _is_a_cards_number(key: str, value: Any) -> bool:
    if _is_a_list_of_one(value):  # `v2` over a list of one is the list's name.
        return key.isdecimal() or (key[-1:].isdecimal() and "card" in key.lower())
    return _NUMBERED_KEY.fullmatch(key) is not None


def _are_one_card(found: _Found) -> bool:
    """Whether they are such as `rows` and `columns`, and not two people who share a face."""
    if len(found) == 1 or any(map(_VIEW_OF_A_CARD.fullmatch, found)):
        return True
    faces = {balls(draft.cells) for [draft] in found.values()}
    return len(faces) == 1 and any(map(_VIEW_OF_A_CARD.search, found))


def _are_forms_of_the_same_cards(found: _Found, members: _Members) -> bool:
    """Whether each key has the same balls, and not all in one form, as two people's cards have."""
    if len(found) < 2:
        return False
    faces = ([balls(draft.cells) for draft in drafts] for drafts in found.values())
    forms = (  # What stands beside a card, such as its holder, is no part of its form.
        [draft.lines for draft in drafts] if drafts[0].fields else members[key]
        for key, drafts in found.items()
    )
    return all(starmap(eq, pairwise(faces))) and not all(starmap(eq, pairwise(forms)))


def _one_card(forms: list[Draft]) -> Draft:
    """The forms must agree, but a sorted list says only which balls the card has."""
    if len(forms) == 1:
        return forms[0]
    card, *copies = sorted(forms, key=_is_a_sorted_list)
    for copy in copies:
        for key, field in copy.fields.items():
            card.add(key, field)
        if not (_is_a_sorted_list(copy) and balls(copy.cells) == balls(card.cells)):
            card.copies += (copy,)
    return card


def _is_a_sorted_list(draft: Draft) -> bool:
    numbers = [cell for cell in draft.cells if isinstance(cell, int) and cell]
    return len(draft.lines) == 1 and numbers == sorted(numbers)


def _opening(value: Any) -> str:
    """Its text up to its first value: enough to tell a damaged card from a list of calls."""
    return re.split(r"[\d:]", str(value), maxsplit=1)[0] if isinstance(value, list | dict) else ""


def _no_card() -> Draft:
    return Draft([], fault="It holds no card.")
