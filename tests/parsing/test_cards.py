import itertools
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import BOB_ROWS, CARD, DATA, ROWS, examples, refused

import classic_bingo as bingo
from classic_bingo import strategies
from classic_bingo.parsing import parse_card
from classic_bingo.render import card_text

CAUSES = {
    "blank-off-centre.json": "Row 5, column N is blank",
    "free-at-top-of-column.txt": "Row 1, column N holds 'FREE'",
    "half-typed-number.txt": "Row 3, column B holds '1?'",
    "rows-numbered-out-of-order.csv": "not in the order of their labels",
    "sixth-row.txt": "(one is '5O') in 6 rows",
    "ticket-number-and-23.txt": "it has 23 numbers",
    "number-in-centre.txt": "Row 3, column N holds 32",
    "ragged-rows.json": "Row 2 has 6 numbers",
    "repeated-number.txt": "28 is repeated in column I",
    "two-cards.txt": "more than one card",
    "wrong-column.txt": "Row 4, column G holds 7",
}


SIDE_BY_SIDE = [a + b for a, b in zip(ROWS, BOB_ROWS, strict=True)]
SWAPPED = [(2, *ROWS[1]), (1, *ROWS[0]), (3, *ROWS[2]), (4, *ROWS[3]), (5, *ROWS[4])]


def grid(rows=ROWS, between=" ", centre="FREE", line="{}", cell="{}"):
    cells = ([cell.format(n) if n else centre for n in row] for row in rows)
    return "\n".join(line.format(between.join(row), i + 1) for i, row in enumerate(cells))


def keyed(keys, lines):
    return dict(reversed(list(zip(keys, lines, strict=True))))


def forms(card):
    """One card in many kinds of text."""
    rows, columns = card.rows, card.columns
    by_row, by_column = sum(rows, ()), sum(columns, ())
    yield from (str(card), repr(card), card_text(card))
    yield card_text(card, by_row[::2], list(bingo.SINGLE_LINES.values())[::3])
    for lines in rows, columns:
        yield from (grid(lines, gap) for gap in [*" \t,;|/-:.·\xa0，", ", ", " - ", " │ "])
        yield from (grid(lines, ",", centre) for centre in ["", "0", "X", "*", "N/A", "--", "無料"])
        yield from (grid(lines, cell=c) for c in ['"{}"', "“{}”", "{:02}", "{}.0", "[{}]", "X{}"])
        yield from (grid(lines, line=f) for f in ["Row {1}: {0}", "{1}. {0}", "- {}\n", "({}),"])
        yield grid(lines, line="Column {1}: {0}")
        yield "\n".join(" ".join(f"{n:.18e}" for n in line) for line in lines)  # numpy.savetxt
        yield from (f"{header}\n{grid(lines, ',')}" for header in ["0,1,2,3,4", "1 2 3 4 5"])
        yield from (json.dumps(lines, indent=1), json.dumps({"id": 4, "card": {"grid": lines}}))
    for flat in by_row, by_column, by_row[:12] + by_row[13:]:
        yield from (json.dumps(flat), " ".join(map(str, flat)))
        yield "Card 12\n" + "\n".join(map(str, flat))
        yield from (t + " ".join(map(str, flat)) for t in ["Card 12 ", "Bingo card no. 12: "])
    for title in "Card 12", "#7", "Hall 2, 2026-01-02 03:04:05, v2", "1-15 16-30 31-45 46-60 61-75":
        yield f"{title}\n\nB I N G O\n{grid(rows)}\n\nPage 1 of 2"
    yield "\n".join(" ".join(str(n and bingo.Ball(n)) for n in row) for row in rows)
    by_letter = [
        f"{letter} {' '.join(map(str, c))}" for letter, c in zip("BINGO", columns, strict=True)
    ]
    yield " ".join(by_letter)
    yield "\n".join(" ".join(str(n and bingo.Ball(n)) for n in r) for r in rows).replace("-", " ")
    yield "Id,B (1-15),I (16-30),N (31-45),G (46-60),O (61-75)\n" + grid(rows, ",", line="9,{}")
    yield json.dumps(keyed([f"column_{letter}" for letter in "bingo"], columns))
    yield "╔══╦══╗\n║ B ║ I ║ N ║ G ║ O ║\n" + grid(rows, " ║ ", "★", "║ {} ║") + "\n╚══╩══╝"
    yield "Card,B,I,N,G,O\n" + grid(rows, ",", line="7,{}")
    yield ",B,I,N,G,O\n" + grid(rows, ",", line="{1},{0}")
    yield "B;I;N;G;O;Note\n" + grid(rows, ";", line='{};"won; 3 times"')
    yield "O,G,N,I,B\n" + grid([row[::-1] for row in rows], ",")
    for centre in "", "Free space":
        yield "B I N G O Card no\n" + grid(rows, centre=centre, line="{} 41")
    yield "Row,B,I,N,G,O,Card,Hall,Game,Price,Seat\n" + grid(rows, ",", line="{1},{0},7,1,20,2,5")
    yield json.dumps(keyed("BINGO", columns))
    yield json.dumps([keyed(["row", *"BINGO"], [n, *row]) for n, row in enumerate(rows)])
    yield json.dumps({**keyed("BINGO", columns), "rows": rows, "marked": [[0, 1, 0, 0, 1]] * 5})
    yield json.dumps(keyed([f"row{n}" for n in range(1, 6)], rows))
    yield json.dumps(keyed("bingo", [keyed("01234", column) for column in columns]))
    yield json.dumps([{**keyed("BINGO", row), "card": 9} for row in rows])
    yield json.dumps({"rows": rows, "columns": columns, "marked": [[False] * 5] * 5, "won": [1, 2]})
    yield json.dumps({"name": "Ann 2", "card": grid(rows), "serial": "1 2 3 4 5 6 7 8 9 10 11 12"})
    yield json.dumps([list("BINGO"), *rows])
    yield json.dumps(grid(rows).splitlines())
    yield f"Card 3:\n```json\n{json.dumps({'id': 3, 'rows': rows})[:-1]},}}\n```"
    yield from (grid(rows).replace("\n", mark) for mark in [" / ", "; ", " | "])
    yield from (grid(rows, ", ", cell="#{}"), grid(rows, ";", line="| {} |"), grid(rows, "\t\t"))
    yield from ("My card is " + grid(rows, ", "), grid(rows, ", ") + " thanks")
    yield ", ".join(f"{letter} - {list(c)}" for letter, c in zip("BINGO", columns, strict=True))
    yield grid(rows, centre="X", cell="{} X")
    yield from ("\n".join(grid([by_row[i : i + n]]) for i in range(0, 25, n)) for n in (3, 8, 13))
    yield repr({"id": 3, **keyed("BINGO", map(list, columns))})


@pytest.mark.parametrize("path", sorted(DATA.glob("cards/same-card/*")), ids=lambda p: p.name)
def test_each_sample_file_is_card_1_of_seed_7(path):
    assert parse_card(path.read_bytes()) == parse_card(path.read_text("utf-8")) == CARD


@pytest.mark.parametrize("name", CAUSES)
def test_each_refused_file_names_its_cause(name):
    with refused("invalid_card", CAUSES[name]):
        parse_card((DATA / "cards" / "refused" / name).read_bytes())


@examples(25)
@given(strategies.cards())
def test_any_card_is_read_in_every_form(card):
    for text in forms(card):
        assert parse_card(text) == card, text


@pytest.mark.parametrize("cell", ["{}", "{} X", "X'{}'", "~~`{}`~~", "**{}**✓", "<{}>", "_{}_"])
@pytest.mark.parametrize("between", [" ~ ", " _ ", *"#=*~_./"])
def test_any_mark_may_part_the_cells_however_they_are_dressed(between, cell):
    for lines in ROWS, CARD.columns:
        assert parse_card(grid(lines, between, cell=cell)) == CARD
    column_n = [(0, 39, 37, 43, 31) if 0 in line else line for line in CARD.columns]
    for centre in "FREE", "X", "-":
        with refused("invalid_card"):
            parse_card(grid(column_n, between, centre, cell=cell))


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be", "cp1252"]
)
def test_files_are_read_in_any_usual_encoding(encoding):
    text = f"Café nº 5\n{grid(between=chr(0xA0), centre='•')}".replace("\n", "\r\n")
    assert parse_card(text.encode(encoding)) == CARD


def test_box_drawing_is_read_in_the_windows_console_encoding():
    assert parse_card(grid(between="│", line="║{}║").encode("cp437")) == CARD


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no card: it has 0 numbers"),
        ("6\n3\n14\n4\n15", "no card: it has 5 numbers"),
        (grid().replace("15", "1.55e+01"), "Row 5, column B holds '1.55e+01'"),
        (grid(ROWS[:4]), "it has 19 numbers"),
        ("Card 12\n" + grid().replace("6 ", "", 1), "Row 1 has 4 numbers"),
        (
            "Card,B,I,N,G,O\n" + grid(between=",", line="7,{}").replace("7,6", "7,"),
            "column B is blank",
        ),
        (grid(line="7 {}"), "Row 1 has 6 numbers"),
        (grid(CARD.columns).replace(" 19", ""), "Column I has 4 numbers"),
        (grid().replace("14", "1O"), "Row 3, column B holds '1O'"),
        (grid().replace("14", "I4"), "holds 'I4'"),
        (grid().replace("14", "-14"), "holds '-14'"),
        (grid().replace("15", "1.5"), "Row 5, column B holds '1.5'"),
        (grid() + "\n1 17 43 52 75", "29 numbers"),
        ("1 17 43 52 75\n" + grid(), "29 numbers"),
        (grid(SIDE_BY_SIDE), "has 10 numbers"),
        ("B,I,N,G,O,B.1,I.1,N.1,G.1,O.1\n" + grid(SIDE_BY_SIDE, ","), "more than one card"),
        (json.dumps({**keyed("BINGO", CARD.columns), "next": BOB_ROWS}), "more than one card"),
        (json.dumps({**keyed("12345", ROWS), "next": BOB_ROWS}), "more than one card"),
        (json.dumps(keyed("123456", [*ROWS, BOB_ROWS[0]])), "30 numbers"),
        ("Row,B,I,N,G,O\n" + grid(SWAPPED, ","), "order of their labels"),
        (",B,I,N,G,O\n" + grid(SWAPPED, ","), "order of their labels"),
        (json.dumps([keyed(["row", *"BINGO"], row) for row in SWAPPED]), "order of their labels"),
        ("B,I,N,G,O,\n" + grid(between=",", line="{},70"), "Row 1 has 6 numbers"),
        (json.dumps([ROWS, BOB_ROWS]), "more than one card"),
        (json.dumps(ROWS) + "\n" + grid(BOB_ROWS), "more than one card"),
        (json.dumps({"a": ROWS, "b": BOB_ROWS[:4]}), "more than one card"),
        (json.dumps(keyed("BINGb", CARD.columns)), "A key is repeated"),
        (json.dumps(keyed("BINOX", CARD.columns)), "Column G is missing"),
        (grid(line="Row {1}: {0}").replace("Row 1", "Row 5"), "order of their labels"),
        ("[" * 2_000 + "]" * 2_000, ""),
        (grid(CARD.columns).replace("37 FREE", "FREE 37"), "Row 2, column N holds 'FREE'"),
        (grid(CARD.columns).replace("39 37 FREE", "- 39 37"), "Row 1, column N holds '-'"),
        (grid(CARD.columns, ",", "").replace(",,43,31", ",43,31,"), "Row 5, column N is blank"),
        ("12 " + grid(CARD.columns).replace("\n", " "), "25 numbers"),
        ("0012," + grid(between=",").replace("\n", ",")[2:], "23 numbers"),
        (grid() + "\n\n7 20 33", "3 stray numbers"),
        (grid(between=",").replace("14", "1?"), "Row 3, column B holds '1?'"),
        (grid().replace("14", "1?"), "Row 3, column B holds '1?'"),
        (grid(CARD.columns, line="- {}").replace("39 37 FREE", "FREE 39 37"), "Row 1, column N"),
        ("Ticket 12: 1, " + grid(between=", ").replace("\n", ", "), "25 numbers"),
        (grid(CARD.columns, ", ").replace("15\n", "1O\n").replace("\n", ", "), "holds '1O'"),
        ("0001," + grid(between=",").replace("\n", ",").replace("28", "n/a"), "1, column I holds"),
        ("7," + grid(between=",").replace("\n", ",").replace("66", ""), "5, column O is blank"),
        ("9" * 4_096, "no card"),
        (grid().replace("24", "2?"), "Row 3, column I holds '2?'"),
        (grid().replace("24", "24?"), "Row 3, column I holds '24?'"),
        (grid(between="-").replace("46", "O46?"), "46?"),
        (grid(CARD.columns).replace("39 37 FREE", "39 X 37"), "olumn N"),
        (grid(CARD.columns, cell="[{}]").replace("[39] [37] FREE", "X [39] [37]"), "Column N has"),
        (ROWS, "str or bytes, not tuple"),
    ],
    ids=itertools.count(),
)
def test_what_is_no_card_or_could_be_two_is_refused(text, words):
    with refused("invalid_card", words):
        parse_card(text)


@given(strategies.cards(), st.data())
def test_a_card_with_a_number_missing_is_never_completed_by_a_guess(card, data):
    rows = [[n for n in row if n] for row in card.rows]
    del rows[data.draw(st.integers(0, 4))][data.draw(st.integers(0, 3))]
    for title in "", "Card 12\n", "Card 12: ", "Card 12 ", "#12\n", "Game 3 card 40\n":
        for text in grid(rows), grid(rows).replace("\n", " "):
            with refused("invalid_card"):
                parse_card(title + text)


def test_the_text_may_be_4096_characters_and_no_more():
    full = grid().ljust(4_096, "★")
    assert parse_card(full) == parse_card(full.encode()) == CARD
    for text in full + " ", (full + " ").encode("utf-32"), b" " * 10**6:
        with refused("invalid_card", "4,096"):
            parse_card(text)


def test_a_long_row_in_json_is_read_to_its_end():
    rows = {f"row{n}": " ".join(map(str, row)) for n, row in enumerate(ROWS, 1)}
    assert parse_card(json.dumps(rows)) == CARD
    with refused("invalid_card"):
        parse_card(json.dumps({**rows, "row5": rows["row5"] + " " * 1_000 + "7"}))
