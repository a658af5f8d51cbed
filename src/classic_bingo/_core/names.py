"""What a player may be called."""

import re

from .errors import ErrorCode, InvalidInputError
from .inputs import show

# Code points rather than Unicode categories, so that every Python accepts the same names.
_FORBIDDEN = re.compile(
    r"[\x00-\x1f\x7f-\x9f"  # controls
    r"\u2028\u2029"  # line separators
    r"\u202a-\u202e\u2066-\u2069"  # bidirectional embeddings, overrides and isolates
    r"\ud800-\udfff\ufffe\uffff]"  # surrogates, and what XML cannot hold
)
_VISIBLE = re.compile(  # Not a space, a default-ignorable code point or the blank braille cell.
    r"[^\s\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2060-\u206f\u2800"
    r"\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb"
    r"\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)


def check_name(name: object) -> str:
    """The name, if a game would take it. A lobby can ask this before there is a game.

    A name is 1 to 64 characters, of which one is visible and none is a control character.

    Raises:
        InvalidInputError: ``invalid_setup``.

    >>> check_name("Ann")
    'Ann'
    """
    if not isinstance(name, str) or not 1 <= len(name) <= 64:
        fault = "must be text of 1 to 64 characters"
    elif forbidden := _FORBIDDEN.search(name):
        fault = f"cannot hold the character U+{ord(forbidden[0]):04X}"
    elif not _VISIBLE.search(name):
        fault = "needs a visible character"
    else:
        return str.__str__(name)  # A plain str, even from an enum's member.
    raise InvalidInputError(ErrorCode.INVALID_SETUP, f"A name {fault}; got {show(name)}.")


def to_name(name: str) -> str:
    """An event's player. Any text will do, as only a game can tell whether they are in it."""
    if type(name) is str:
        return name
    return str.__str__(name) if isinstance(name, str) else check_name(name)
