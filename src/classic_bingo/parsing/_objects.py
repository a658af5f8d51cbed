"""Stage 2 for JSON: finding the cards among lists and objects."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from classic_bingo._core.ball import LETTERS
from classic_bingo._json import MAX_DEPTH, too_deep

from ._cells import Cell, has_digits, read_cell, split_line
from ._headers import letter_of, places_of
from ._layouts import drafts_in
from ._numbering import numbers_in, split_number
from ._records import Header, Line, Record, header_of, records
from ._shaping import Draft

_ROW_KEY = re.compile(r"(?i)(?:row|line|r|col|column|c|cell|n|num|pos)?[ _-]?(\d\d?)")
_NAMES_A_FORM = re.compile(r"(?i)row|col|grid|cell|number|matrix|flat|face|layout")
_REPAIRS = [  # What Python and JavaScript print, and what people leave behind.
    (re.compile(r",(?=\s*[\]}])"), ""),
    (re.compile(r"(?<=[{,])\s{0,99}(\w{1,40})\s?:"), r'"\1":'),
    (re.compile(r"\b(?:None|True|False)\b"), "null"),
]


class _Object(list[tuple[str, Any]]):
    """A JSON object's pairs, in which a key may be repeated."""


def drafts_in_json(text: str, many: bool) -> list[Draft] | None:
    """None if the text is not JSON. It may come in a code fence, or under a title."""
    start = min((i for i in map(text.find, "[{") if i >= 0), default=len(text))
    end = max(map(text.rfind, "]}")) + 1 or len(text)
    if end - start < 48 and text.strip() != "[]" and start:
        return None
    try:
        value = _parse(text[start:end])
    except json.JSONDecodeError as error:
        is_broken = text.count("[") != text.count("]") or '":' in text
        if many and is_broken and not text[:start].strip():
            line = error.lineno + text.count("\n", 0, start)
            raise ValueError(f"The text is cut short or not JSON at line {line:,}.") from None
        return None
    drafts = _find(value, many, is_entry=False)
    if len(drafts) == 1:
        drafts[0].numbers = numbers_in(text[:start][-200:]) | drafts[0].numbers
    around = drafts_in(records(f"{text[:start]}\n{text[end:]}"), many)
    return around + [draft for draft in drafts if draft.is_likely or not around]


def _parse(text: str) -> Any:
    try:
        return _loads(text)
    except json.JSONDecodeError:
        lines = [bare for line in text.splitlines() if (bare := line.strip().rstrip(","))]
        is_json_lines = all(x[0] == "{" or (x[0] == "[" and len(x) >= 48) for x in lines)
        if is_json_lines:
            with suppress(json.JSONDecodeError):
                return _loads(f"[{','.join(lines)}]")
        repaired = text if '"' in text else text.replace("'", '"')
        for fault, mended in _REPAIRS:
            repaired = fault.sub(mended, repaired)
            with suppress(json.JSONDecodeError):
                return _loads(repaired)
        raise


def _loads(text: str) -> Any:
    if too_deep(text):
        raise ValueError(f"The text is nested too deeply: the limit is {MAX_DEPTH} levels.")
    return json.loads(
        text,
        object_pairs_hook=_Object,
        parse_int=read_cell,
        parse_float=read_cell,
        parse_constant=str,
        strict=False,
    )


def _find(value: Any, many: bool, is_entry: bool) -> list[Draft]:
    """The cards in a value. Whatever holds numbers gives a draft, if only an unlikely one."""
    if isinstance(value, _Object):
        return _in_object(value, many, is_entry)
    if isinstance(value, list):
        return _in_list(value, many)
    if isinstance(value, str) and 40 < len(value) <= 4_096:
        return drafts_in(records(value), many)
    return []


def _in_list(items: list[Any], many: bool) -> list[Draft]:
    if not items:
        return []
    if not any(isinstance(item, list) for item in items):
        if any(isinstance(item, str) and len(split_line(item[:999])[0]) >= 4 for item in items[:9]):
            return drafts_in(records("\n".join(map(str, items))), many)
        return [Draft([list(map(_cell, items))])]
    if (rows := _rows(items)) is not None:
        return drafts_in(rows, many)

    found = [_find(item, many, is_entry=True) for item in items]
    if not any(draft.is_likely for drafts in found for draft in drafts):
        return _fullest([draft for drafts in found for draft in drafts])
    beside = [item for item in items if isinstance(item, int | str) and item is not True]
    if len(items) == 2 and len(beside) == 1 and sum(map(len, found)) == 1:  # [137, card]
        return _numbered([*found[0], *found[1]], {"column 1": beside[0]})
    if not many:
        return [draft for drafts in found for draft in drafts if draft.is_likely]
    # Beside cards, an entry with none is a bad card. Passing over it would renumber the rest.
    return [
        draft
        for item, drafts in zip(items, found, strict=True)
        for draft in drafts or [Draft([], numbers=_scalars(item))]
    ]


def _rows(items: list[Any]) -> list[Record] | None:
    """A list of lines, as the records of a table."""
    if not all(isinstance(item, list) and _are_cells(item) for item in items):
        return None
    if not any(isinstance(item, _Object) for item in items):
        header = header_of(list(map(str, items[0])), ",") if isinstance(items[0], list) else None
        lines = [Line(list(map(_cell, item))) for item in items[bool(header) :]]
        return [header, *lines]
    if not all(isinstance(item, _Object) for item in items):
        return None
    names = list(dict.fromkeys(key for item in items[:50] for key, _ in item))
    places = places_of(names)
    if not places or len(places) > 1 or any(len(dict(item)) < len(item) for item in items):
        lines_of_cells = [_keyed_lines(item) for item in items] if len(items) == 5 else [None]
        if all(keyed and len(keyed[0]) == 1 and len(keyed[0][0]) < 9 for keyed in lines_of_cells):
            return [Line(keyed[0][0]) for keyed in lines_of_cells if keyed]
        return None
    rows = [dict(item) for item in items]
    return [Header(names, ","), *(Line([_cell(row.get(n)) for n in names]) for row in rows)]


def _in_object(pairs: _Object, many: bool, is_entry: bool) -> list[Draft]:
    try:
        keyed = _keyed_lines(pairs)
    except ValueError as error:
        return [Draft(_all_lines(pairs), numbers=_scalars(pairs), fault=str(error))]
    own, rest = ([Draft(keyed[0])], keyed[1]) if keyed else ([], pairs)
    found = [(key, _find(value, many, is_entry=bool(split_number(key)))) for key, value in rest]
    likely = [(key, drafts) for key, drafts in found if any(d.is_likely for d in drafts)]
    numbers = _scalars(rest)
    if not own and not likely:
        return _numbered(_fullest([draft for _, drafts in found for draft in drafts]), numbers)

    by_number = all(split_number(key) and len(drafts) == 1 for key, drafts in likely)
    if by_number and not own and not (is_entry and numbers):
        return list(_by_key(found, many))
    cards = own + [draft for _, drafts in likely for draft in drafts]
    is_one_card = is_entry or own or any(_NAMES_A_FORM.search(key) for key, _ in likely)
    if len(cards) == 1 or (is_one_card and all(len(drafts) == 1 for _, drafts in likely)):
        cards[0].copies += cards[1:]
        return _numbered(cards[:1], numbers)
    if many and all(len(drafts) == 1 for _, drafts in likely):  # Keyed by name.
        return [draft for _, drafts in found for draft in drafts if draft.count > 12]
    return cards


def _by_key(found: list[tuple[str, list[Draft]]], many: bool) -> Iterator[Draft]:
    for key, drafts in found:
        if split_number(key) and (many or any(draft.is_likely for draft in drafts)):
            yield from _numbered(drafts or [Draft([])], {"key": key})


def _keyed_lines(pairs: _Object) -> tuple[list[list[Cell]], _Object] | None:
    """The lines of an object that is keyed by cell, by letter or by row; and its other pairs."""
    keys = [key for key, _ in pairs]
    if len(keys) > 99:
        return None
    named = [letter for key in keys if (letter := letter_of(key))]
    rows = sorted((int(m[1]), i) for i, key in enumerate(keys) if (m := _ROW_KEY.fullmatch(key)))
    places = places_of(keys)
    if places is None and len(set(named)) >= 4:
        if len(set(named)) < len(named):
            raise ValueError("A key is repeated, so the text could be more than one card.")
        raise ValueError(f"Column {min(set(LETTERS) - set(named))} is missing.")
    if places is None and len(rows) >= 4 and all(_is_line(pairs[i][1]) for _, i in rows):
        if len(dict(rows)) < len(rows):
            raise ValueError("A key is repeated, so the text could be more than one card.")
        places = [[index for _, index in rows]]
    if places is None:
        return None
    used = {index for place in places for index in place}
    rest = _Object(pair for index, pair in enumerate(pairs) if index not in used)
    lines = [[pairs[index][1] for index in place] for place in places]
    if len(lines) == 1 and any(len(_line(value)) >= 4 for value in lines[0]):
        return list(map(_line, lines[0])), rest
    return [list(map(_cell, line)) for line in lines], rest


def _line(value: Any) -> list[Cell]:
    """The cells of a row or a column, however it is written."""
    if isinstance(value, _Object):
        keyed = _keyed_lines(value)
        return keyed[0][0] if keyed and len(keyed[0]) == 1 else [_cell(v) for _, v in value]
    if isinstance(value, list):
        return list(map(_cell, value))
    return split_line(value)[0] if isinstance(value, str) and len(value) < 1_000 else [_cell(value)]


def _is_line(value: Any) -> bool:
    """Whether it is no more than one line, and so not a whole card."""
    return (not isinstance(value, list) or _are_cells(value)) and len(_line(value)) < 12


def _are_cells(items: list[Any]) -> bool:
    values = [value for _, value in items] if isinstance(items, _Object) else items
    return not any(isinstance(v, list) or (isinstance(v, str) and _is_list(v)) for v in values)


def _is_list(text: str) -> bool:
    return len(text) >= 8 and sum(isinstance(c, int) for c in split_line(text[:999])[0]) >= 4


def _cell(value: Any) -> Cell:
    if isinstance(value, str):
        return read_cell(value)
    if isinstance(value, list):
        return "[...]"
    return "" if value is None else value if type(value) is int else str(value).lower()


def _all_lines(pairs: _Object) -> list[list[Cell]]:
    values = [
        value for _, value in pairs if isinstance(value, list) and not isinstance(value, _Object)
    ]
    return [list(map(_cell, value)) for value in values]


def _scalars(value: Any) -> dict[str, Cell]:
    """The pairs of an object that could be a card's number."""
    found: dict[str, Cell] = {}
    for key, item in value if isinstance(value, _Object) else ():
        if type(item) is int or (isinstance(item, str) and len(item) <= 40 and has_digits(item)):
            found[f"{key} again" if key in found else key] = item
    return found


def _numbered(drafts: list[Draft], numbers: dict[str, Cell]) -> list[Draft]:
    for draft in drafts:
        for name, number in numbers.items():
            draft.numbers[f"outer {name}" if name in draft.numbers else name] = number
    return drafts


def _fullest(drafts: list[Draft]) -> list[Draft]:
    return [max(drafts, key=lambda draft: draft.count)] if drafts else []
