"""Writing cards and packs in many forms, and damaging them, with no help from the library."""

import itertools
import json

from hypothesis import strategies as st

LETTERS = "BINGO"
CELLS = [f"{letter}{row}" for letter in LETTERS for row in range(1, 6)]


def lines_of(card, by_column, centre):
    lines = card.columns if by_column else card.rows
    return [[number or centre for number in line] for line in lines]


def flat(lines):
    return [cell for line in lines for cell in line]


def joined(cells, between=","):
    return between.join(map(str, cells))


def grid(lines, between=",", before="", after=""):
    """`before` and `after` may hold {row} and {letter}."""
    return "\n".join(
        (before + joined(line, between) + after).format(row=row, letter=letter)
        for row, letter, line in zip(range(1, 6), LETTERS, lines, strict=True)
    )


def padded(number):
    return f"{number:04}" if isinstance(number, int) else number


def keyed(keys, values):
    """A cell too many gets a key of its own, as it would in a file."""
    return dict(zip([*keys, keys[-1][:-1] + "6"], values, strict=False))


def by_cell(lines):
    names = [[f"{letter}{row}" for row in range(1, 6)] for letter in LETTERS]
    return {
        k: v for keys, line in zip(names, lines, strict=True) for k, v in keyed(keys, line).items()
    }


def each(write, between="\n", header=""):
    return lambda pack: header + between.join(write(n, lines) for n, lines in pack.items())


def as_json(write, wrap=lambda cards: cards):
    return lambda pack: json.dumps(wrap([write(n, lines) for n, lines in pack.items()]))


# Each takes five lines of cells.
CARD_FORMS = {
    "spaces": lambda lines: grid(lines, " "),
    "commas": grid,
    "tabs": lambda lines: "B\tI\tN\tG\tO\n" + grid(lines, "\t"),
    "dashes": lambda lines: grid(lines, " - "),
    "titled": lambda lines: f"Ticket 12\n{grid(lines, ';')}\nPage 1 of 2",
    "markdown": lambda lines: "|B|I|N|G|O|\n|-|-|-|-|-|\n" + grid(lines, " | ", "| ", " |"),
    "bullets": lambda lines: grid(lines, " ", "- "),
    "labelled": lambda lines: grid(lines, " ", "Row {row}: "),
    "lettered": lambda lines: grid(lines, ", ", "{letter}: "),
    "indexed": lambda lines: "  B I N G O\n" + grid(lines, " ", "{row} "),
    "row column": lambda lines: "Nr,B,I,N,G,O,Card\n" + grid(lines, ",", "{row},", ",70"),
    "list": lambda lines: joined(flat(lines), " "),
    "titled list": lambda lines: "Ticket 12: " + joined(flat(lines), ", "),
    "down the page": lambda lines: "Card 12\n" + joined(flat(lines), "\n"),
    "header": lambda lines: f"card,{joined(CELLS)},seat\n12,{joined(flat(lines))},7",
    "json": json.dumps,
    "json list": lambda lines: json.dumps(flat(lines)),
    "json letters": lambda lines: json.dumps(dict(zip(LETTERS, lines, strict=True))),
    "json cells": lambda lines: json.dumps(by_cell(lines)),
    "python": lambda lines: f"Card({lines})",
}
# Each takes a card, and gives a value for JSON that is not its rows.
JSON_FORMS = {
    "24 in a list": lambda card: [number for number in flat(card.rows) if number],
    "25 in a list": lambda card: flat(card.rows),
    "sorted": lambda card: sorted(number for number in flat(card.rows) if number),
    "columns": lambda card: card.columns,
    "letters": lambda card: dict(zip(LETTERS, card.columns, strict=True)),
    "text": lambda card: grid(card.rows),
}
LABELLED = ["labelled", "lettered", "indexed", "row column"]

# Each takes a mapping from card number to five lines of cells.
PACK_FORMS = {
    "header": each(lambda n, x: f"{n},{joined(flat(x))}", header=f"card,{joined(CELLS)}\n"),
    "number last": each(lambda n, x: f"{joined(flat(x))},{n}", header=f"{joined(CELLS)},no\n"),
    "other columns": each(
        lambda n, x: f'A-{padded(n)};"Lee; Ann";{joined(flat(x), ";")};2,50;25.12.2026 19:30',
        header=f"Ticket;Holder;{joined(CELLS, ';')};Price;Sold\n",
    ),
    "seat and stake": each(
        lambda n, x: f"{x[4][-1]},{n},{joined(flat(x))},{x[0][0]}",
        header=f"seat,card,{joined(CELLS)},Stake\n",
    ),
    "no header": each(lambda n, x: f"{n},{joined(flat(x))}"),
    "no header, number last": each(lambda n, x: f"{joined(flat(x), ';')};{n}"),
    "no header, other columns": each(lambda n, x: f"{n},Ann Lee,{joined(flat(x))},2026-12-25"),
    "plain header": each(
        lambda n, x: f"{n}\t{joined(flat(x), chr(9))}",
        header=joined(["id", *(f"n{i}" for i in range(1, 26))], "\t") + "\n",
    ),
    "cells in a field": each(lambda n, x: f'{n},"{joined(flat(x))}"', header="id,numbers\n"),
    "titled lines": each(lambda n, x: f"Card {n}: {joined(flat(x), ' ')}"),
    "blocks": each(lambda n, x: f"Boleto {n}\nB,I,N,G,O\n{grid(x)}", "\n\n", "Bingo 2026\n\n"),
    "blocks, no gaps": each(lambda n, x: f"Card{n}\n{grid(x, ' ')}"),
    "blocks, padded": each(lambda n, x: f"Karte {n},,,,\n{grid(x)}", "\n,,,,\n"),
    "blocks, bare numbers": each(lambda n, x: f"{n}\n{grid(x)}"),
    "blocks, footers": each(lambda n, x: f"{grid(x)}\nNo. {n}", "\n\n"),
    "five rows": each(lambda n, x: grid(x, after=f",{n}"), header="B,I,N,G,O,Serial\n"),
    "five rows, labelled": each(
        lambda n, x: grid(x, before=f"{n},{{row}},"), header="card,row,B,I,N,G,O\n"
    ),
    "five rows, no header": each(lambda n, x: grid(x, ";", f"{n};")),
    "json": as_json(lambda n, x: {"id": n, "grid": x}),
    "json wrapped": as_json(
        lambda n, x: {"cardNumber": str(n), "face": {"cells": flat(x)}},
        lambda cards: {"version": 2, "data": {"count": 3, "cards": cards}},
    ),
    "json letters": as_json(lambda n, x: {"serial": n, **dict(zip("bingo", x, strict=True))}),
    "json cells": as_json(lambda n, x: {"card": n, "price": 5, **by_cell(x)}),
    "json keyed": as_json(lambda n, x: (n, x), dict),
    "json keyed objects": as_json(lambda n, x: (f"card-{n}", {"owner": "Ann", "rows": x}), dict),
    "json pairs": as_json(lambda n, x: [n, x]),
    "json table": as_json(lambda n, x: [n, *flat(x)]),
    "json lines": each(lambda n, x: json.dumps({"id": n, "grid": x})),
}
UNNUMBERED_FORMS = {
    "header": each(lambda n, x: joined(flat(x)), header=joined(CELLS) + "\n"),
    "lines": each(lambda n, x: joined(flat(x), " ")),
    "blocks": each(lambda n, x: grid(x), "\n\n"),
    "blocks, no gaps": each(lambda n, x: grid(x), header="B,I,N,G,O\n"),
    "json": as_json(lambda n, x: x),
    "json lists": as_json(lambda n, x: flat(x)),
}
# Each takes a word for each card number, and gives a form with those words in a column.
WITH_A_WORD = {
    "header, word first": lambda words: each(
        lambda n, x: f"{words[n]},{n},{joined(flat(x))}", header=f"sponsor,card,{joined(CELLS)}\n"
    ),
    "header, word last": lambda words: each(
        lambda n, x: f"{n};{joined(flat(x), ';')};{words[n]}",
        header=f"card;{joined(CELLS, ';')};sponsor\n",
    ),
    "no header": lambda words: each(lambda n, x: f"{words[n]},{n},{joined(flat(x))}"),
    "five rows": lambda words: each(
        lambda n, x: grid(x, before=f"{words[n]},{n},"), header="sponsor,card,B,I,N,G,O\n"
    ),
    "five rows, no header": lambda words: each(lambda n, x: grid(x, ";", f"{words[n]};{n};")),
    "json": lambda words: as_json(lambda n, x: {"sponsor": words[n], "id": n, "grid": x}),
}


def each_damage(lines):
    """The lines with one cell damaged, in every way and at every cell."""
    for line, cell in itertools.product(range(5), repeat=2):
        was, low = lines[line][cell], 15 * (cell if lines[0][1] > 15 else line)
        blanked = [[blot] for blot in ["", "?", "X", "-", "FREE"]]
        smudged = [[f"{was}"[:-1] + blot] for blot in "?_#O"] + [[b + f"{was}"[1:]] for b in "?_#l"]
        spare = next(n for n in range(low + 1, low + 16) if n not in flat(lines))
        for cells in [], [spare, was], [was, spare], *blanked, *smudged:
            changed = [list(each) for each in lines]
            changed[line][cell : cell + 1] = cells
            yield changed


@st.composite
def damaged(draw, lines):
    """The lines with one place damaged."""
    lines = [list(line) for line in lines]
    places = st.tuples(st.integers(0, 4), st.integers(0, 4))
    (line, cell), (other_line, other_cell) = draw(places), draw(places)
    was = lines[line][cell]
    match draw(
        st.sampled_from(["moved", "centre moved", "blanked", "smudged", "added", "dropped"])
    ):
        case "moved":
            lines[other_line].insert(other_cell, lines[line].pop(cell))
        case "centre moved":
            lines[2].insert(cell, lines[2].pop(2))
        case "blanked":
            lines[line][cell] = draw(st.sampled_from(["", "?", "X", "-", "FREE"]))
        case "smudged":
            text = str(was)
            at, blot = draw(st.integers(0, len(text))), draw(st.sampled_from("?_#%Ol"))
            lines[line][cell] = text[:at] + blot + text[at + 1 :]
        case "added":
            low = 15 * draw(st.sampled_from([line, cell]))
            lines[line].insert(cell + draw(st.integers(0, 1)), draw(st.integers(low + 1, low + 15)))
        case "dropped":
            del lines[line][cell]
    return lines


def shown(lines):
    """The rows of the card that these cells show when read in order, or None if they show none."""
    cells = flat(lines)
    if len(cells) == 25 and not (isinstance(cells[12], int) and cells[12]):
        del cells[12]
    if len(cells) != 24 or not all(isinstance(cell, int) for cell in cells):
        return None
    cells.insert(12, 0)
    rows = [tuple(cells[i : i + 5]) for i in range(0, 25, 5)]
    for way in tuple(rows), tuple(zip(*rows, strict=True)):
        if all((n - 1) // 15 == c for row in way for c, n in enumerate(row) if n):
            return way
    return None
