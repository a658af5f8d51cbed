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
    "sixth-row.txt": "'5O' and '7O' in 6 lines",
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


def plain_forms(lines):
    """Five rows or five columns, in many kinds of text."""
    for gap in [*" \t,;|/-:.·\xa0，", ", ", " - ", " │ "]:
        yield f"parted by {gap!a}", grid(lines, gap)
    for centre in "", "0", "X", "*", "N/A", "--", "無料":
        yield f"{centre!a} in the centre", grid(lines, ",", centre)
    for cell in '"{}"', "“{}”", "{:02}", "{}.0", "[{}]", "X{}":
        yield f"cells as {cell!a}", grid(lines, cell=cell)
    for line in "Row {1}: {0}", "{1}. {0}", "- {}\n", "({}),", "Column {1}: {0}", "Round {1}:{0}":
        yield f"lines as {line!a}", grid(lines, line=line)
    for header in "0,1,2,3,4", "1 2 3 4 5":
        yield f"under {header}", f"{header}\n{grid(lines, ',')}"
    yield "numpy.savetxt", "\n".join(" ".join(f"{n:.18e}" for n in line) for line in lines)
    yield "indented JSON", json.dumps(lines, indent=1)
    yield "wrapped JSON", json.dumps({"id": 4, "card": {"grid": lines}})


def list_forms(flat):
    yield "JSON", json.dumps(flat)
    yield "down the page", "Card 12\n" + "\n".join(map(str, flat))
    for title in "", "Card 12 ", "Bingo card no. 12: ":
        yield f"after {title!r}", title + " ".join(map(str, flat))


def table_forms(rows):
    ranges = "Id,B (1-15),I (16-30),N (31-45),G (46-60),O (61-75)\n"
    yield "ranges in the header", ranges + grid(rows, ",", line="9,{}")
    box = grid(rows, " ║ ", "★", "║ {} ║")
    yield "box drawing", f"╔══╦══╗\n║ B ║ I ║ N ║ G ║ O ║\n{box}\n╚══╩══╝"
    yield "a card column", "Card,B,I,N,G,O\n" + grid(rows, ",", line="7,{}")
    yield "an index column", ",B,I,N,G,O\n" + grid(rows, ",", line="{1},{0}")
    yield "a quoted note", "B;I;N;G;O;Note\n" + grid(rows, ";", line='{};"won; 3 times"')
    yield "columns backwards", "O,G,N,I,B\n" + grid([row[::-1] for row in rows], ",")
    for centre in "", "Free space":
        text = "B I N G O Card no\n" + grid(rows, centre=centre, line="{} 41")
        yield f"spaces and a card column, with {centre!r}", text
    header = "Row,B,I,N,G,O,Card,Hall,Game,Price,Seat\n"
    yield "many other columns", header + grid(rows, ",", line="{1},{0},7,1,20,2,5")


def json_forms(rows, columns):
    by_letter, marks = keyed("BINGO", columns), [[0, 1, 0, 0, 1]] * 5
    for name, value in {
        "letters": by_letter,
        "column_b": keyed([f"column_{letter}" for letter in "bingo"], columns),
        "numbered rows": [keyed(["row", *"BINGO"], [n, *row]) for n, row in enumerate(rows)],
        "letters, rows and marks": {**by_letter, "rows": rows, "marked": marks},
        "row1": keyed([f"row{n}" for n in range(1, 6)], rows),
        "a data frame": keyed("bingo", [keyed("01234", column) for column in columns]),
        "rows with a card key": [{**keyed("BINGO", row), "card": 9} for row in rows],
        "twice": {"rows": rows, "columns": columns, "marked": [[False] * 5] * 5, "won": [1, 2]},
        "text": {"name": "Ann 2", "card": grid(rows), "serial": "1 2 3 4 5 6 7 8 9 10 11 12"},
        "a header row": [list("BINGO"), *rows],
        "lines of text": grid(rows).splitlines(),
    }.items():
        yield name, json.dumps(value)
    yield "fenced", f"Card 3:\n```json\n{json.dumps({'id': 3, 'rows': rows})[:-1]},}}\n```"
    yield "Python's", repr({"id": 3, **keyed("BINGO", map(list, columns))})


def typed_forms(rows, columns):
    for title in "Card 12", "#7", "Hall 2, 2026-01-02 03:04:05, v2", "1-15 16-30 31-45 46-60 61-75":
        yield f"under {title}", f"{title}\n\nB I N G O\n{grid(rows)}\n\nPage 1 of 2"
    calls = "\n".join(" ".join(str(n and bingo.Ball(n)) for n in row) for row in rows)
    yield from {"B-6": calls, "B 6": calls.replace("-", " ")}.items()
    lettered = list(zip("BINGO", columns, strict=True))
    yield "letters on one line", " ".join(f"{k} {' '.join(map(str, c))}" for k, c in lettered)
    yield "letters and lists", ", ".join(f"{k} - {list(c)}" for k, c in lettered)
    for mark in " / ", "; ", " | ":
        yield f"rows parted by {mark!r}", grid(rows).replace("\n", mark)
    yield "#6", grid(rows, ", ", cell="#{}")
    yield "a border", grid(rows, ";", line="| {} |")
    yield "two tabs", grid(rows, "\t\t")
    yield "words before", "My card is " + grid(rows, ", ")
    yield "words after", grid(rows, ", ") + " thanks"
    yield "all daubed", grid(rows, centre="X", cell="{} X")
    for n in 3, 8, 13:
        yield (
            f"wrapped at {n}",
            "\n".join(grid([sum(rows, ())[i : i + n]]) for i in range(0, 25, n)),
        )


def forms(card):
    """One card in many kinds of text, by name."""
    rows, columns = card.rows, card.columns
    by_row, by_column = sum(rows, ()), sum(columns, ())
    marked = card_text(card, by_row[::2], list(bingo.SINGLE_LINES.values())[::3])
    ours = {"str": str(card), "repr": repr(card), "card_text": card_text(card), "marked": marked}
    kinds = {
        "ours": ours.items(),
        "rows": plain_forms(rows),
        "columns": plain_forms(columns),
        "list by row": list_forms(by_row),
        "list by column": list_forms(by_column),
        "list of 24": list_forms(by_row[:12] + by_row[13:]),
        "table": table_forms(rows),
        "JSON": json_forms(rows, columns),
        "typed": typed_forms(rows, columns),
    }
    return {f"{kind}, {name}": text for kind, named in kinds.items() for name, text in named}


@pytest.mark.parametrize("path", sorted(DATA.glob("cards/same-card/*")), ids=lambda p: p.name)
def test_each_sample_file_is_card_1_of_seed_7(path):
    assert parse_card(path.read_bytes()) == parse_card(path.read_text("utf-8")) == CARD


@pytest.mark.parametrize("name", CAUSES)
def test_each_refused_file_names_its_cause(name):
    with refused("invalid_card", CAUSES[name]):
        parse_card((DATA / "cards" / "refused" / name).read_bytes())


@pytest.mark.parametrize("form", forms(CARD))
def test_each_form_is_read(form):
    assert parse_card(forms(CARD)[form]) == CARD


@examples(25)
@given(strategies.cards())
def test_any_card_is_read_in_every_form(card):
    for name, text in forms(card).items():
        assert parse_card(text) == card, name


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


NO_CARD = {
    "nothing": ("", "no card"),
    "one column": ("6\n3\n14\n4\n15", "no card"),
    "a fraction with an exponent": (
        grid().replace("15", "1.55e+01"),
        "Row 5, column B holds '1.55e+01'",
    ),
    "four rows": (grid(ROWS[:4]), "it has 19 numbers"),
    "a title and a number short": (
        "Card 12\n" + grid().replace("6 ", "", 1),
        "Row 1 has 4 numbers",
    ),
    "a blank in a table": (
        "Card,B,I,N,G,O\n" + grid(between=",", line="7,{}").replace("7,6", "7,"),
        "column B is blank",
    ),
    "a sixth column": (grid(line="7 {}"), "too many, '7'"),
    "a short column": (grid(CARD.columns).replace(" 19", ""), "Column I has 4 numbers"),
    "O for 0": (grid().replace("14", "1O"), "Row 3, column B holds '1O'"),
    "I for 1": (grid().replace("14", "I4"), "holds 'I4'"),
    "a minus sign": (grid().replace("14", "-14"), "holds '-14'"),
    "a fraction": (grid().replace("15", "1.5"), "Row 5, column B holds '1.5'"),
    "a sixth row below": (grid() + "\n1 17 43 52 75", "29 numbers"),
    "a sixth row above": ("1 17 43 52 75\n" + grid(), "29 numbers"),
    "side by side": (grid(SIDE_BY_SIDE), "side by side"),
    "side by side, headed": (
        "B,I,N,G,O,B.1,I.1,N.1,G.1,O.1\n" + grid(SIDE_BY_SIDE, ","),
        "more than one card",
    ),
    "letters and a second card": (
        json.dumps({**keyed("BINGO", CARD.columns), "next": BOB_ROWS}),
        "more than one card",
    ),
    "rows and a second card": (
        json.dumps({**keyed("12345", ROWS), "next": BOB_ROWS}),
        "more than one card",
    ),
    "six keyed rows": (json.dumps(keyed("123456", [*ROWS, BOB_ROWS[0]])), "29 numbers"),
    "rows swapped": ("Row,B,I,N,G,O\n" + grid(SWAPPED, ","), "order of their labels"),
    "an index swapped": (",B,I,N,G,O\n" + grid(SWAPPED, ","), "order of their labels"),
    "JSON rows swapped": (
        json.dumps([keyed(["row", *"BINGO"], row) for row in SWAPPED]),
        "order of their labels",
    ),
    "a column with no heading": (
        "B,I,N,G,O,\n" + grid(between=",", line="{},70"),
        "too many, '70'",
    ),
    "a list of two": (json.dumps([ROWS, BOB_ROWS]), "more than one card"),
    "JSON and then a grid": (json.dumps(ROWS) + "\n" + grid(BOB_ROWS), "more than one card"),
    "a card and most of another": (
        json.dumps({"a": ROWS, "b": BOB_ROWS[:4]}),
        "more than one card",
    ),
    "a letter twice": (json.dumps(keyed("BINGb", CARD.columns)), "Column O is missing"),
    "a letter missing": (json.dumps(keyed("BINOX", CARD.columns)), "Column G is missing"),
    "a label twice": (grid(line="Row {1}: {0}").replace("Row 1", "Row 5"), "order of their labels"),
    "deep JSON": ("[" * 2_000 + "]" * 2_000, ""),
    "FREE too high": (
        grid(CARD.columns).replace("37 FREE", "FREE 37"),
        "Row 2, column N holds 'FREE'",
    ),
    "a dash too high": (
        grid(CARD.columns).replace("39 37 FREE", "- 39 37"),
        "Row 1, column N holds '-'",
    ),
    "a blank too low": (
        grid(CARD.columns, ",", "").replace(",,43,31", ",43,31,"),
        "Row 5, column N is blank",
    ),
    "a ball before the list": ("12 " + grid(CARD.columns).replace("\n", " "), "25 numbers"),
    "a card's number for the first cell": (
        "0012," + grid(between=",").replace("\n", ",")[2:],
        "holds '0012'",
    ),
    "stray numbers": (grid() + "\n\n7 20 33", "3 stray numbers"),
    "a smudge among commas": (grid(between=",").replace("14", "1?"), "Row 3, column B holds '1?'"),
    "a smudge among spaces": (grid().replace("14", "1?"), "Row 3, column B holds '1?'"),
    "FREE after a bullet": (
        grid(CARD.columns, line="- {}").replace("39 37 FREE", "FREE 39 37"),
        "Row 1, column N",
    ),
    "a label and 25 numbers": (
        "Ticket 12: 1, " + grid(between=", ").replace("\n", ", "),
        "25 numbers",
    ),
    "a smudge in a list": (
        grid(CARD.columns, ", ").replace("15\n", "1O\n").replace("\n", ", "),
        "holds '1O'",
    ),
    "a word in a record": (
        "0001," + grid(between=",").replace("\n", ",").replace("28", "n/a"),
        "'n/a'",
    ),
    "a blank last cell": (
        "7," + grid(between=",").replace("\n", ",").replace("66", ""),
        "5, column O is blank",
    ),
    "one long number": ("9" * 4_096, "no card"),
    "a smudge for a digit": (grid().replace("24", "2?"), "Row 3, column I holds '2?'"),
    "a smudge after a number": (grid().replace("24", "24?"), "Row 3, column I holds '24?'"),
    "a smudged call": (grid(between="-").replace("46", "O46?"), "46?"),
    "X too high": (grid(CARD.columns).replace("39 37 FREE", "39 X 37"), "olumn N"),
    "X too high among daubs": (
        grid(CARD.columns, cell="[{}]").replace("[39] [37] FREE", "X [39] [37]"),
        "Column N has",
    ),
    "not text": (ROWS, "str or bytes, not tuple"),
    "a blank last cell in a grid": (grid(between=",")[:-2], "Row 5, column O is blank"),
    "a blank first cell": (grid(between=",")[1:], "Row 1, column B is blank"),
    "a blank last in a list": (grid(between=",").replace("\n", ",")[:-2], "5, column O is blank"),
    "a workbook": ((DATA / "packs" / "workbook.xlsx").read_bytes(), "save it as CSV"),
}


@pytest.mark.parametrize(("text", "words"), NO_CARD.values(), ids=NO_CARD)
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
