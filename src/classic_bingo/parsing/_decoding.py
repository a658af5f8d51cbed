"""Stage 1: from a file's bytes, or any text, to clean text."""

import re

_MAX_CARD_CHARACTERS = 4_096
_MAX_PACK_BYTES = 32 * 2**20
_UNSEEN = re.compile("[\ufeff\u200b-\u200f\u2060\x1a]")  # Byte-order marks and their like.
_BOX_SIDES = re.compile("[│┃║]")
_CONSOLE_BOX = re.compile(rb"[\xb3\xba][ ,\d]{1,40}[\xb3\xba]")  # Numbers between sides, in cp437.


def card_text(text: object) -> str:
    if isinstance(text, bytes):  # No encoding takes more than four bytes for a character.
        text = text[: 4 * (_MAX_CARD_CHARACTERS + 2)]
    decoded = _decode(text, "card")
    if len(decoded) > _MAX_CARD_CHARACTERS:
        raise ValueError("A card's text can be at most 4,096 characters long.")
    return _clean(decoded)


def pack_text(text: object) -> str:
    size = len(text) if isinstance(text, str | bytes) else 0
    if isinstance(text, str) and size <= _MAX_PACK_BYTES and not text.isascii():
        size = len(text.encode(errors="replace"))
    if size > _MAX_PACK_BYTES:
        raise ValueError("A pack's text can be at most 32 MiB.")
    return _clean(_decode(text, "pack"))


def _decode(text: object, what: str) -> str:
    if isinstance(text, bytes):
        return text.decode(_encoding(text), errors="replace")
    if not isinstance(text, str):
        raise ValueError(f"A {what}'s text must be str or bytes, not {type(text).__name__}.")
    return text


def _encoding(data: bytes) -> str:
    if b"\0\0\0" in data[:12]:
        return "utf-32-be" if data.startswith(b"\0\0") else "utf-32-le"
    if data.count(0) > 20:  # Each digit of UTF-16 has a zero byte, and its side tells the order.
        return "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
    if data.startswith(b"\xef\xbb\xbf") or "\ufffd" not in data.decode(errors="replace"):
        return "utf-8"
    return "cp437" if _CONSOLE_BOX.search(data) else "cp1252"


def _clean(text: str) -> str:
    return _BOX_SIDES.sub("|", _UNSEEN.sub("", text))
