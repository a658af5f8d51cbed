"""Cards and the caller's board as text, pictures and printable pages."""

from __future__ import annotations

import re
from collections.abc import Iterable
from html import escape

from classic_bingo import FREE, BallLike, Card, ErrorCode, InvalidInputError, Pattern
from classic_bingo._core.ball import call_history
from classic_bingo._core.card import require_card, require_cards
from classic_bingo._core.inputs import collection, instance
from classic_bingo._core.patterns import require_pattern
from classic_bingo.render._svg import draw_board, draw_card

__all__ = ["board_svg", "card_svg", "card_text", "sheet_html"]

_NOT_TEXT = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

# A page of cards is 180 x 244 mm, which fits inside the margins of both A4 and Letter.
_SHEET_STYLE = """
@page { margin: 12mm }
body { margin: 0; font-family: Helvetica, Arial, sans-serif }
section { display: grid; grid: 118mm 118mm / 86mm 86mm; gap: 8mm; justify-content: center }
section { break-inside: avoid }
section + section { break-before: page }
figure { margin: 0; break-inside: avoid }
figcaption { display: flex; gap: 4mm; align-items: end; height: 12mm; margin: 0 2mm 1mm }
figcaption span { font-size: 10pt; line-height: 4mm; max-height: 12mm }
figcaption span { overflow: hidden; overflow-wrap: anywhere }
figcaption b { margin-left: auto; white-space: nowrap }
svg { display: block; width: 100%; height: auto }
.bingo-frame, .bingo-cell rect { fill: #fff; stroke: #1d2445 }
"""


def card_text(
    card: Card, daubed: Iterable[BallLike] = (), highlight: Iterable[Pattern] = ()
) -> str:
    """The card in ASCII, with an X for each daub and brackets round highlighted cells.

    Args:
        daubed: Balls to mark. Those not on the card are passed over, so all the calls will do.
        highlight: Lines to pick out, such as ``game.win.patterns``.

    Raises:
        InvalidInputError: ``invalid_card``, ``invalid_ball``, ``invalid_pattern`` or
            ``invalid_argument``.

    >>> import classic_bingo as bingo
    >>> print(card_text(bingo.deal_card(1, seed=7), daubed=[6, 53]))
    +------+------+------+------+------+
    |  B   |  I   |  N   |  G   |  O   |
    +------+------+------+------+------+
    |  6 X | 28   | 39   | 60   | 65   |
    |  3   | 26   | 37   | 53 X | 72   |
    | 14   | 24   | FREE | 46   | 74   |
    |  4   | 27   | 43   | 58   | 68   |
    | 15   | 19   | 31   | 47   | 66   |
    +------+------+------+------+------+
    """
    marked = _marked(card, daubed)
    lit = {cell for pattern in _patterns(highlight) for cell in pattern.cells}

    def cell(row: int, column: int) -> str:
        number = card[row, column]
        text = "FREE" if number == FREE else f"{number:>2} {'X' if number in marked else ' '}"
        return f"[{text}]" if (row, column) in lit else f" {text} "

    rule = "+------" * 5 + "+"
    header = "".join(f"|  {letter}   " for letter in "BINGO") + "|"
    rows = ["".join(f"|{cell(row, column)}" for column in range(5)) + "|" for row in range(5)]
    return "\n".join([rule, header, rule, *rows, rule])


def card_svg(
    card: Card,
    daubed: Iterable[BallLike] = (),
    highlight: Iterable[Pattern] = (),
    title: str | None = None,
) -> str:
    """The card as SVG text, which a notebook shows as a picture.

    Args:
        daubed: Balls to mark. Those not on the card are passed over, so all the calls will do.
        highlight: Lines to pick out, such as ``game.win.patterns``.
        title: Text to show above the card. It is escaped.

    Raises:
        InvalidInputError: ``invalid_card``, ``invalid_ball``, ``invalid_pattern`` or
            ``invalid_argument``.

    >>> import classic_bingo as bingo
    >>> card_svg(bingo.deal_card(1, seed=7), daubed=[6, 53]).count('"bingo-daub"')
    2
    """
    return draw_card(card, _marked(card, daubed), _patterns(highlight), _title(title))


def board_svg(called: Iterable[BallLike]) -> str:
    """The caller's board of 75 as SVG text.

    Args:
        called: The calls in order. The last is picked out, unless they come as a set.

    Raises:
        InvalidInputError: ``invalid_ball`` or ``invalid_argument``.

    >>> "Last ball: N-33" in board_svg([5, 70, 33])
    True
    """
    balls = call_history(called)
    in_order = not isinstance(called, set | frozenset)
    return draw_board(balls, last=balls[-1] if balls and in_order else None)


def sheet_html(cards: Iterable[Card], title: str | None = None) -> str:
    """An HTML document of the cards, numbered from 1, that prints four to a page.

    Raises:
        InvalidInputError: ``invalid_card`` or ``invalid_argument``.

    >>> import classic_bingo as bingo
    >>> "Card 8" in sheet_html(bingo.deal_cards(8), "Friday night")
    True
    """
    heading = escape(_title(title))
    figures = [
        f'<figure><figcaption><span dir="auto">{heading}</span><b>Card {number}</b></figcaption>'
        f"{card_svg(card)}</figure>"
        for number, card in enumerate(require_cards(cards), 1)
    ]
    pages = [f"<section>{''.join(figures[i : i + 4])}</section>" for i in range(0, len(figures), 4)]
    head = f'<meta charset="utf-8"><title>{heading or "Bingo cards"}</title>'
    return "\n".join(
        [f'<!doctype html>\n<html lang="en">{head}<style>{_SHEET_STYLE}</style>', *pages, "</html>"]
    )


def _marked(card: Card, daubed: Iterable[BallLike]) -> set[int]:
    """The card's numbers among these balls, so that a whole call history may be passed."""
    require_card(card)
    cells = map(card.position, collection(daubed, "daubed", 76))
    return {card[cell] for cell in cells if cell} - {FREE}


def _patterns(highlight: Iterable[Pattern]) -> list[Pattern]:
    patterns = collection(highlight, "highlight", 12)
    return [require_pattern(pattern) for pattern in patterns]


def _title(title: str | None) -> str:
    if title is None:
        return ""
    if bad := _NOT_TEXT.search(instance(title, str, "A title")):
        raise InvalidInputError(
            ErrorCode.INVALID_ARGUMENT, f"A title cannot hold the character U+{ord(bad[0]):04X}."
        )
    return title
