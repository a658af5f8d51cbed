"""Cards and the caller's board as text, pictures and printable pages."""

from __future__ import annotations

import re
from collections.abc import Iterable

from classic_bingo import FREE, BallLike, Card, ErrorCode, InvalidInputError, Pattern
from classic_bingo._core.ball import call_history
from classic_bingo._core.card import require_card, require_cards
from classic_bingo._core.inputs import as_int, collection, instance, show
from classic_bingo._core.patterns import require_pattern
from classic_bingo.packs import Pack
from classic_bingo.render._sheet import PAGES, write_sheet
from classic_bingo.render._svg import draw_board, draw_card

__all__ = ["board_svg", "card_svg", "card_text", "pack_csv", "sheet_html"]

_NOT_TEXT = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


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


def sheet_html(cards: Iterable[Card] | Pack, title: str | None = None, *, per_page: int = 4) -> str:
    """An HTML document of the cards, to print on Letter or A4.

    Args:
        cards: A ``Pack`` is printed with its own numbers, and any other cards from 1.
        title: Text to show above each card. It is escaped.
        per_page: 1, 2, 3, 4 or 6.

    Raises:
        InvalidInputError: ``invalid_card`` or ``invalid_argument``.

    >>> import classic_bingo as bingo
    >>> "Card 301" in sheet_html(Pack({301: bingo.deal_card(301, seed=7)}), "Friday night")
    True
    """
    heading, count = _title(title), as_int(per_page)
    if count is None or count not in PAGES:
        message = f"per_page must be 1, 2, 3, 4 or 6, not {show(per_page)}."
        raise InvalidInputError(ErrorCode.INVALID_ARGUMENT, message)
    if isinstance(cards, Pack) and cards:
        return write_sheet(cards.items(), heading, count)
    return write_sheet(enumerate(require_cards(cards), 1), heading, count)


def pack_csv(pack: Pack) -> str:
    """The pack as CSV, one card to a line, which ``parse_pack`` and spreadsheets read.

    Raises:
        InvalidInputError: ``invalid_argument``.

    >>> import classic_bingo as bingo
    >>> print(pack_csv(Pack(bingo.deal_cards(1, seed=7))), end="")
    card,B1,B2,B3,B4,B5,I1,I2,I3,I4,I5,N1,N2,N3,N4,N5,G1,G2,G3,G4,G5,O1,O2,O3,O4,O5
    1,6,3,14,4,15,28,26,24,27,19,39,37,FREE,43,31,60,53,46,58,47,65,72,74,68,66
    """
    lines = [",".join(["card", *(f"{letter}{row}" for letter in "BINGO" for row in "12345")])]
    for number, card in instance(pack, Pack, "pack").items():
        cells = [str(cell or "FREE") for column in card.columns for cell in column]
        lines.append(f"{number},{','.join(cells)}")
    return "\n".join(lines) + "\n"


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
