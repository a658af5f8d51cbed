"""Drawing cards and the caller's board.

Colours are presentation attributes, which any CSS rule overrides. There is no <style> and no
id, so a page can hold many pictures and they cannot disturb it or one another.
"""

import html
from collections.abc import Collection, Sequence

from classic_bingo import FREE, Ball, Card, Pattern

INK, _PAPER, _FRAME, _GOLD, DAUB = "#1d2445", "#fffdf6", "#232b55", "#ffd95a", "#c81e5b"
COLOURS = {"B": "#1f6fd0", "I": "#d1352b", "N": "#7b4bc4", "G": "#1b8050", "O": "#c25a0a"}
# Some tools know no font by its family alone, so the two that Linux servers have are named.
FONTS = "Helvetica, Arial, Liberation Sans, DejaVu Sans, sans-serif"
STAR = "M0-20 4.9-8.7 17.1-7.6 7.9.6 10.6 12.6 0 6.3-10.6 12.6-7.9.6-17.1-7.6-4.9-8.7Z"
_TITLE_WIDTH = 336


class Picture(str):
    """SVG text that a notebook shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def escape(text: str) -> str:
    """As markup in pure ASCII, so that a file is right in whatever encoding it is saved."""
    return html.escape(text).encode("ascii", "xmlcharrefreplace").decode()


def draw_card(
    card: Card, daubed: Collection[int], lines: Sequence[Pattern], title: str | None
) -> Picture:
    top = 40 if title else 12
    lit = {cell for line in lines for cell in line.cells}
    parts = [_title(title)] if title else []
    for column, letter in enumerate(COLOURS):
        parts.append(_heading(letter, 44 + 68 * column, top + 28, 64, 56))
    for row, numbers in enumerate(card.rows):
        for column, number in enumerate(numbers):
            x, y = 44 + 68 * column, top + 92 + 68 * row
            parts.append(_cell(number, x, y, number in daubed, (row, column) in lit))

    words = [f"{title or 'Bingo card'}."]
    for row, numbers in enumerate(card.rows, 1):
        cells = (f"{n} daubed" if n in daubed else str(n or "free") for n in numbers)
        words.append(f"Row {row}: {', '.join(cells)}.")
    words += [f"Highlighted: {line.name}." for line in lines]
    return _picture("bingo-card", 360, top + 408, " ".join(words), parts)


def draw_board(called: Collection[Ball], last: Ball | None) -> Picture:
    parts = [_heading(letter, 34, 34 + 46 * row, 42, 42) for row, letter in enumerate(COLOURS)]
    for number in range(1, 76):
        row, column = divmod(number - 1, 15)
        classes, size, ink = "bingo-ball", 17, "#aab2d8"
        shape = f'<circle r="19" fill="{INK}"/>'
        if number == last:
            classes, size, ink = "bingo-ball bingo-called bingo-last", 22, INK
            shape = _box(42, 42, _GOLD, f' stroke="{_PAPER}" stroke-width="3"')
        elif number in called:
            classes, size, ink = "bingo-ball bingo-called", 19, INK
            colour = COLOURS[Ball(number).letter]
            shape = f'<circle r="19" fill="{_PAPER}" stroke="{colour}" stroke-width="4"/>'
        parts.append(
            _group(classes, 84 + 46 * column, 34 + 46 * row, shape + _text(number, size, ink))
        )
    words = f"Caller's board: {len(called)} of 75 called."
    if last:
        words += f" Last ball: {last}."
    if called:
        words += f" Called: {', '.join(map(str, sorted(called)))}."
    return _picture("bingo-board", 762, 252, words, parts)


def _cell(number: int, x: int, y: int, daubed: bool, lit: bool) -> str:
    classes, body = "bingo-cell", _box(64, 64, _GOLD if lit else _PAPER)
    if lit:
        classes += " bingo-highlight"
        body += (
            '<path class="bingo-corners" d="M-28-17v-11h11M28-17v-11h-11M-28 17v11h11M28 17v11h-11"'
            f' fill="none" stroke="{INK}" stroke-width="3" stroke-linejoin="round"/>'
        )
    if number == FREE:
        classes += " bingo-free"
        body += f'<path class="bingo-star" d="{STAR}" fill="{DAUB}" transform="translate(0 -4)"/>'
        body += _text("FREE", 12, INK, drop=18)
    elif daubed:
        classes += " bingo-daubed"
        body += f'<circle class="bingo-daub" r="25" fill="{DAUB}"/>' + _text(number, 27, "#fff")
    else:
        body += _text(number, 27, INK)
    return _group(classes, x, y, body)


def _title(title: str) -> str:
    """A long title gets smaller type. Many tools ignore textLength, or misplace squeezed text."""
    size = min(18, _TITLE_WIDTH / sum(map(_widest, title)))
    return _group("bingo-title", 180, 21, _text(title, size, _PAPER))


def _widest(character: str) -> float:
    """Its width in ems, in the widest of the fonts."""
    if character in "MWmw@%" or not character.isascii():
        return 1.15
    return 0.85 if character.isupper() else 0.4 if character in " .,'il" else 0.72


def _heading(letter: str, x: int, y: int, width: int, height: int) -> str:
    body = _box(width, height, COLOURS[letter]) + _text(letter, height * 2 // 3, "#fff")
    return _group(f"bingo-letter bingo-letter-{letter}", x, y, body)


def _box(width: int, height: int, fill: str, more: str = "") -> str:
    place = f'x="{-width // 2}" y="{-height // 2}" width="{width}" height="{height}"'
    return f'<rect {place} rx="9" fill="{fill}"{more}/>'


def _text(text: object, size: float, fill: str, drop: int = 0) -> str:
    """Each has its own `text-anchor`, because some readers, such as PyMuPDF, do not inherit it."""
    style = f'y="{drop + size * 0.35:.1f}" font-size="{size:.3g}" fill="{fill}"'
    return f'<text text-anchor="middle" {style}>{escape(str(text))}</text>'


def _group(classes: str, x: int, y: int, body: str) -> str:
    return f'<g class="{classes}" transform="translate({x} {y})">{body}</g>'


def _picture(kind: str, width: int, height: int, words: str, parts: list[str]) -> Picture:
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="{kind}" role="img" width="{width}"'
        f' height="{height}" viewBox="0 0 {width} {height}" font-weight="700" text-anchor="middle"'
        f' font-family="{FONTS}"><title>{escape(words)}</title>'
        f'<rect class="bingo-frame" width="{width}" height="{height}" rx="18" fill="{_FRAME}"/>'
    )
    return Picture("\n".join([head, *parts, "</svg>"]))
