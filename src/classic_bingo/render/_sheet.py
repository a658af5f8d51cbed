"""Printable pages of cards. Each card is a bare table, and one style sheet draws them all."""

from collections.abc import Iterable
from itertools import islice
from string import Template

from classic_bingo import Card
from classic_bingo.render._svg import COLOURS, DAUB, FONTS, INK, STAR, escape

# By cards to a page: how many go across, each one's width and height, and its type size, in mm.
# A page of them is at most 180 x 244 mm, which fits inside the margins of both A4 and Letter.
PAGES = {
    1: (1, 180, 230, 16),
    2: (1, 124, 118, 9),
    3: (1, 110, 76, 6),
    4: (2, 86, 118, 7.5),
    6: (2, 86, 76, 6),
}

_STYLE = Template("""
@page { margin: 12mm }
body { margin: 0; font-family: $fonts; color: $ink }
body { print-color-adjust: exact; -webkit-print-color-adjust: exact }
section { display: grid; grid: auto-flow ${height}mm / repeat($across, ${width}mm); gap: 8mm }
section { justify-content: center; break-inside: avoid }
section + section { break-before: page }
@media screen { section { margin: 8mm 0 } }
figure { margin: 0; font-size: ${size}mm }
figcaption { display: flex; gap: 4mm; align-items: flex-end; margin: 0 2mm 1mm }
figcaption { height: ${title_height}mm; font-size: ${caption}mm; line-height: 1.15 }
figcaption::before { content: "$title"; max-height: ${title_height}mm; unicode-bidi: plaintext }
figcaption::before { overflow: hidden; overflow-wrap: anywhere }
figcaption b { margin-left: auto; font-size: 1.2em; white-space: nowrap }
table { box-sizing: border-box; width: 100%; table-layout: fixed }
table { border-spacing: .13em; padding: .2em }
table { border: .3mm solid; border-radius: .55em; font-weight: 700; text-align: center }
th, td { box-sizing: border-box; padding: 0; border-radius: .3em; line-height: 1 }
th { height: ${heading}mm; color: #fff; font-size: 1.2em }
td { height: ${row}mm; border: .25mm solid }
.bingo-free { font-size: .42em; border-radius: .7em }
.bingo-free::before { content: ""; display: block; height: 2.1em; margin-bottom: .1em }
.bingo-free::before { background: url("data:image/svg+xml,$star") center / contain no-repeat }
$letters
""")
_STAR = (
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-18 -20 36 33'>"
    f"<path d='{STAR}' fill='{DAUB}'/></svg>"
).translate({ord(c): f"%{ord(c):X}" for c in "<#>"})
_HEADINGS = "<tr><th>B<th>I<th>N<th>G<th>O"
_CELLS = ['<td class="bingo-free">FREE', *(f"<td>{number}" for number in range(1, 76))]


def write_sheet(cards: Iterable[tuple[int, Card]], title: str, per_page: int) -> str:
    head = f'<meta charset="utf-8"><title>{escape(title) or "Bingo cards"}</title>'
    parts = [f'<!doctype html>\n<html lang="en">{head}<style>{_style(title, per_page)}</style>']
    figures = (_figure(number, card) for number, card in cards)
    while page := "".join(islice(figures, per_page)):
        parts.append(f"<section>{page}</section>")
    parts.append("</html>")
    return "\n".join(parts)


def _figure(number: int, card: Card) -> str:
    rows = "".join("<tr>" + "".join([_CELLS[cell] for cell in row]) for row in card.rows)
    table = f'<table class="bingo-card">{_HEADINGS}{rows}</table>'
    return f"<figure><figcaption><b>Card {number}</b></figcaption>{table}</figure>"


def _style(title: str, per_page: int) -> str:
    across, width, height, size = PAGES[per_page]
    # Heights are worked out here, because WeasyPrint has no max() and no share of a grid's row.
    caption = max(3.5, round(0.4 * size, 1))
    title_lines = (3 if height > 100 else 2) if title else 1.2
    title_height = round(1.15 * caption * title_lines, 2)
    borders_and_gaps = 2 + 1.18 * size
    cells = height - title_height - borders_and_gaps
    return _STYLE.substitute(
        across=across,
        width=width,
        height=height,
        size=size,
        caption=caption,
        heading=round(0.15 * cells, 2),
        row=round(0.17 * cells, 2),
        # The title is written once, here. Escaping all but A to Z and digits keeps it text.
        title="".join(c if c.isascii() and c.isalnum() else f"\\{ord(c):x} " for c in title),
        title_height=title_height,
        ink=INK,
        fonts=FONTS,
        star=_STAR,
        letters="\n".join(
            f"th:nth-child({n}) {{ background: {colour} }}"
            for n, colour in enumerate(COLOURS.values(), 1)
        ),
    )
