"""JSON: finding the cards in lists and objects, and what stands beside each."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from classic_bingo import _json
from classic_bingo._core.ball import LETTERS

from ._drafts import MOST_OF_A_CARD, TWO_ROWS, Draft
from ._gaps import Cell, count, letters, read_cell, read_lines
from ._names import names_a_card, names_its_number
from ._tables import heading_of, named_places, stacked, table_of
from ._text import text_drafts

Found = dict[str, list[Draft]]  # The drafts under each key of an object.

_NO_CARD = "It holds no card."
_FENCED = re.compile(r"[^`]{0,40}```\w*([^`]*)```\D*")  # Markdown, under a short title.
_LAST_COMMA = re.compile(r",(?=\s*+(?:[]}]|$))")
_BARE_KEY = re.compile(r"(?<=[{,])\s*+(\w++)(?=:)")
_AS_JSON = str.maketrans("'()", '"[]')
_CARD_TEXT_LENGTHS = range(2 * 23, 5_000)
_VIEW_OF_A_CARD = re.compile(r"(?i)card|face|grid|rows|columns|cells|numbers")
_NUMBERED_KEY = re.compile(r"\D*\d+")  # 7, card-7 or row1.


def json_drafts(text: str) -> list[Draft] | None:
    """The drafts in JSON or JSON Lines, or None if the text is neither."""
    text = (fenced[1] if (fenced := _FENCED.fullmatch(text)) else text).strip()
    if not text.startswith(("[", "{")):
        return None
    value = _parsed(text)
    if not isinstance(value, Draft):
        return _drafts(value)
    lines = [line for line in text.split("\n") if line.strip()]
    if all(line.startswith(("[", "{")) for line in lines):
        drafts = _drafts(list(map(_parsed, lines)))
        if any(draft.is_cardlike for draft in drafts):
            return drafts
    if '":' in text or _json.too_deep(text):
        raise ValueError(value.fault)
    return None


def _parsed(text: str) -> Any:
    """JSON's value, despite Python's spelling or a spare comma; or else a draft with the fault."""
    try:
        return _json.parse(text)
    except ValueError as error:
        mended = text if '"' in text else _BARE_KEY.sub(r'"\1"', text.translate(_AS_JSON))
        with suppress(ValueError):
            return _json.parse(_LAST_COMMA.sub("", mended.replace("None", "null")))
        return Draft([], fault=f"The text cannot be read: {error}", is_one=False)


def _drafts(value: Any) -> list[Draft]:
    match value:
        case Draft():
            return [value]
        case dict():
            return _in_object(_json.fields(value, (), value))  # This refuses a repeated key.
        case list():
            return _in_arrays(value) or _in_list(value)
        case str() if len(value) in _CARD_TEXT_LENGTHS:
            return [draft for draft in text_drafts(value) if draft.is_cardlike]
    return []


def _in_arrays(items: list[Any]) -> list[Draft]:
    """The drafts in a list of cells, of rows or of records."""
    if _is_flat(items) and (draft := Draft([_line(items)])).is_cardlike:
        return [draft]
    if items and all(_is_flat(item) and len(item) >= MOST_OF_A_CARD for item in items):
        records = [list(map(_text, item)) for item in items]
        names = records.pop(0) if named_places(records[0]) else []
        table = table_of(names, records)
        return table.drafts(records) if table and records else []
    lines = [line for line in map(_line, items) if _balls(line)]
    if any(len(line) >= TWO_ROWS for line in lines) or not Draft(lines[:5]).is_cardlike:
        return []
    return [Draft(lines)] if len(items) < 2 * 5 else stacked([Draft([_line(i)]) for i in items])


def _in_list(items: list[Any]) -> list[Draft]:
    found = list(map(_drafts, items))
    drafts = [draft for each in found for draft in each]
    if drafts and all(len(draft.cells) == 5 for draft in drafts):
        return stacked(drafts)
    beside = {i: str(item) for i, item in enumerate(items, 1) if not found[i - 1]}
    if len(drafts) == 1 and all(isinstance(items[i - 1], int | float | str) for i in beside):
        for i, value in beside.items():  # A record, such as a number and its card.
            drafts[0].fields.setdefault("key" if len(beside) == 1 else f"column {i}", value)
        return drafts
    return (
        [draft for each in found for draft in each or [Draft([], fault=_NO_CARD)]] if drafts else []
    )


def _in_object(members: dict[str, Any]) -> list[Draft]:
    own, rest = _own_card(members)
    found = {key: drafts for key, value in rest.items() if (drafts := _drafts(value))}
    drafts = own + [draft for each in found.values() for draft in each]
    if not drafts:
        return []
    others = {key: value for key, value in rest.items() if key not in found}
    if any(len(each) > 1 for each in found.values()):
        return _with_lists(drafts, others)
    fields = dict(_fields(others))
    by_number = all(_is_numbered(key, rest[key]) for key in found)
    if own or any(map(names_its_number, fields)) or (not by_number and _are_one_card(found)):
        first, *copies = drafts
        first.copies += copies
        first.fields, first.is_headed = fields | first.fields, True
        return [first]
    return list(_by_key(rest, found, by_number))


def _is_numbered(key: str, value: Any) -> bool:
    """Whether the key is its card's number. `v2` over a list of one card is the list's name."""
    is_a_list = isinstance(value, list) and len(value) == 1
    return key.isdecimal() or names_a_card(key) if is_a_list else bool(_NUMBERED_KEY.fullmatch(key))


def _are_one_card(found: Found) -> bool:
    """Whether they are such as `rows` and `columns`, and not two people who share a face."""
    faces = {_balls(draft.cells) for [draft] in found.values()}
    return len(faces) == 1 and (len(found) == 1 or any(map(_VIEW_OF_A_CARD.search, found)))


def _own_card(members: dict[str, Any]) -> tuple[list[Draft], dict[str, Any]]:
    """The card or row that an object's keys spell out, and its other members."""
    names = list(members)
    named = [names[i] for i in named_places(names)]
    counted = (key for key in names if heading_of(key) or key[-1:].isdecimal())  # row1, or n1.
    keys = named or sorted(counted, key=lambda key: (len(key), key))
    lines = {key: line for key in keys if 1 < len(line := _line(members[key])) < TWO_ROWS}
    if lines:
        headings = filter(None, map(heading_of, lines))
        draft = Draft(list(lines.values()), [LETTERS[column] for column, _ in headings])
    else:
        draft = Draft([_line([members[key] for key in keys])])
    if not (draft.is_cardlike or (named and not lines and _balls(draft.cells))):
        return [], members
    used = set(lines or keys)
    return [draft], {key: value for key, value in members.items() if key not in used}


def _by_key(members: dict[str, Any], found: Found, by_number: bool) -> Iterator[Draft]:
    """Cards under numbers or names. A member that should be a card keeps its place."""
    openings = {_opening(members[key]) for key in found}
    for key, value in members.items():
        is_like_a_card = value in (None, [], {}) or _opening(value) in openings - {""}
        is_place = is_like_a_card or (by_number and _NUMBERED_KEY.fullmatch(key))
        for draft in found.get(key, [Draft([], fault=_NO_CARD)] if is_place else []):
            draft.fields.setdefault("key", key)
            yield draft


def _opening(value: Any) -> str:
    """Its text up to its first value: enough to tell a damaged card from a list of calls."""
    return re.split(r"[\d:]", str(value), maxsplit=1)[0] if isinstance(value, list | dict) else ""


def _with_lists(drafts: list[Draft], others: dict[str, Any]) -> list[Draft]:
    """A list of numbers may stand beside a list of cards."""
    for key, value in others.items():
        if _is_flat(values := _listed(value)) and len(values) == len(drafts):
            for draft, number in zip(drafts, values, strict=True):
                draft.fields.setdefault(key.removesuffix("s"), _text(number))
                draft.is_headed = True
    return drafts


def _fields(members: dict[str, Any], path: str = "") -> Iterator[tuple[str, str]]:
    for key, value in members.items():
        if isinstance(value, dict):
            yield from _fields(value, f"{path}{key[:64]}.")
        elif not isinstance(value, list) or (len(value) == 1 and names_its_number(key)):
            yield path + key, _text(value)


def _line(value: Any) -> list[Cell]:
    """The cells of a flat list, of an object keyed by place, or of a line of text."""
    if isinstance(value, str) and count(value) > 2:
        return read_lines([" ".join(value.splitlines())])[0]
    return [read_cell(_text(item)) for item in items] if _is_flat(items := _listed(value)) else []


def _listed(value: Any) -> Any:
    """An object keyed by place, as a data frame writes one, is a list."""
    is_by_place = isinstance(value, dict) and all(map(str.isdecimal, value))
    return [value[key] for key in sorted(value, key=float)] if is_by_place else value


def _balls(cells: list[Cell]) -> frozenset[Cell]:
    return frozenset(cell for cell in cells if letters([cell]) != ".")


def _is_flat(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(x, list | dict | Draft) for x in value)


def _text(value: Any) -> str:
    return "" if value is None else str(value)
