"""From JSON or JSON Lines, as people paste them, to values."""

import re
from typing import Any

from classic_bingo import _json

from .._card.drafts import Draft
from .objects import drafts_in

_FENCED = re.compile(r"[^`]{0,40}```\w*(?P<code>[^`]*)```\D*")  # Markdown, under a short title.
_COMMENTS_ABOVE = re.compile(r"\A(?://.*\s++)++")
_LAST_COMMA = re.compile(r",(?=\s*+(?:[]}]|$))")
_BARE_KEY = re.compile(r"(?<=[{,])\s*+(\w++)(?=:)")
_AS_JSON = str.maketrans("'()", '"[]')
_OPENINGS = ("[", "{")


def json_drafts(text: str) -> list[Draft] | None:
    """The drafts in JSON or JSON Lines, or None if the text is neither."""
    if fenced := _FENCED.fullmatch(text):
        text = fenced["code"]
    text = _COMMENTS_ABOVE.sub("", text.strip())
    if not text.startswith(_OPENINGS):
        return None
    value = _value_of(text)
    if not isinstance(value, Draft):
        return drafts_in(value)

    lines = [line for line in text.split("\n") if line.strip()]
    if all(line.startswith(_OPENINGS) for line in lines):
        drafts = drafts_in(list(map(_value_of, lines)))
        if any(draft.is_cardlike for draft in drafts):
            return drafts
    if '":' in text or _json.too_deep(text):  # Unlike `[6] 28 39`, it was meant for JSON.
        raise ValueError(value.fault)
    return None


def _value_of(text: str) -> Any:
    """The text's value. If it has none, a draft with the fault keeps its place among the cards."""
    try:
        return _json.parse(text)
    except ValueError as error:
        fault = f"The text cannot be read: {error}"
    try:
        return _json.parse(_as_strict_json(text))
    except ValueError:
        return Draft([], fault=fault, is_one=False)


def _as_strict_json(text: str) -> str:
    """Less Python's or JavaScript's spelling, and any spare comma."""
    if '"' not in text:
        text = _BARE_KEY.sub(r'"\1"', text.translate(_AS_JSON))
    return _LAST_COMMA.sub("", text.replace("None", "null"))
