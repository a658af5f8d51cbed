import base64
import json

import forms
import pytest
from asking import asked, offered
from support import DATA, refused

import classic_bingo as bingo
from classic_bingo.packs import Pack
from classic_bingo.parsing import parse_card, parse_pack
from classic_bingo.render import pack_csv

CARDS = bingo.deal_cards(3, seed=7)
LINES = [forms.lines_of(card, True, "FREE") for card in CARDS]
ROWS = [forms.lines_of(card, False, 0) for card in CARDS]
HEADER = forms.joined(forms.CELLS)
NUMBERS = {  # In each file, the numbers of the first cards of seed 7.
    "blocks-titled.csv": [1, 2, 3],
    "five-rows-each-id-column.csv": [71, 72, 73],
    "keyed-by-number.json": [61, 62, 63],
    "list-id-grid.json": [1, 2, 3],
    "list-uuid-and-number.json": [64, 7, 210],
    "row-header-by-column.csv": [1, 2, 3],
    "row-id-24-by-column.csv": [11, 12, 13],
    "row-id-header-by-column.csv": [1, 2, 3],
    "wrapped-string-cells.json": [1, 2, 3],
    "sponsor-named-total.csv": [101, 102, 103],
    "excel-text-numbers.csv": [101, 102, 103],
    "thousands.csv": [998, 999, 1000],
    "title-and-footers.txt": [101, 102, 103],
    "card-given-twice.json": [42],
    "cards-beside-ball-tables.json": [1, 2, 3],
    "bar-touching-number.txt": [1, 2, 3],
    "column-indexes.txt": [1, 2, 3, 4, 5],
    "emoji-daubs.txt": [1],
    "placeholder-headings.csv": [101, 102, 103],
    "title-starts-with-export.csv": [101, 102, 103],
    "total-of-prices.csv": [101, 102, 103],
    "empty-columns-to-the-right.csv": [101, 102, 103],
    "comment-above.json": [101, 102, 103],
    "return-in-a-note.json": [101, 102, 103],
    "quotes-in-a-two-line-note.csv": [101, 102, 103],
    "header-one-short.txt": [101, 102, 103],
    "number-beside-last-row.csv": [101, 102, 103],
    "fixture-with-card-number.json": [101, 102, 103],
    "grid-in-one-field.csv": [101, 102, 103],
}
REFUSED = {  # For each file, its cause, and the numbers of the cards that `on_error` leaves.
    "number-with-suffix.csv": ("'101A', is no whole number", []),
    "number-with-exponent.csv": ("'4.00638E+12', is no whole number", []),
    "cut-short.jsonl": ("cut short", [101, 102]),
    "short-card-by-name.json": ("Card 2: The text holds no card: it has 10 numbers", [1, 3]),
    "workbook.xlsx": ("save it as CSV", None),
    "blank-line-inside-card.txt": ("more than one way", None),
    "side-by-side.csv": ("side by side", None),
    "small-e-exponent.csv": ("'barcode' (4.00638e+12)", None),
    "codes-with-letters.csv": ("'26A101', is no whole number", []),
    "print-with-rows-left-out.txt": ("cut short", None),
    "damaged-byte.csv": ("Card 101: Row 5, column B holds '1\ufffd'", [102, 103]),
}
ASKED = {  # For each file, the answer to the reader's question, and the numbers that it gives.
    "heading-game-card-no.csv": ("Game card no", [101, 102, 103]),
    "number-under-meta.json": ("meta.id", [101, 102, 103]),
    "heading-card-no-hall-a.csv": ("Card No Hall A", [101, 102, 103]),
    "heading-card-name.csv": ("Card name", [101, 102, 103]),
    "heading-center-number.csv": ("Center number", [101, 102, 103]),
    "titles-series-no.txt": ("series", [101, 102, 103]),
    "name-key.json": ("name", [101, 102, 103]),
    "times-beside-cards.json": ("position", [1, 2, 3]),
    "stakes-and-no-numbers.csv": ("position", [1, 2, 3]),
    "id-beside-folio.csv": ("id", [1, 2, 3]),
    "small-e-exponent.csv": ("position", [1, 2, 3]),
    "reply-with-one-card.json": ("position", [1]),
    "heading-game-sheet-no.csv": ("Game sheet no", [101, 102, 103]),
    "venue-in-titles.txt": ("hall", [101, 102, 103]),
    "prefixed-card-name.csv": ("Card name", [101, 102, 103]),
    "long-barcodes.csv": ("Barcode", [1234567890128, 1234567890135, 1234567890142]),
    "codes-with-letters.csv": ("position", [1, 2, 3]),
    "only-donations.csv": ("position", [1, 2, 3]),
    "half-blank-last-column.csv": ("column 1", [101, 102]),
    "heading-np.csv": ("position", [1, 2, 3]),
    "credit-card-beside-sheet.csv": ("Sheet", [101, 102, 103]),
}
STILL_READ = list(map(json.loads, (DATA / "still-read.jsonl").read_bytes().splitlines()))


def sample(name):
    return (DATA / "packs" / name).read_bytes()


def numbered(*numbers):
    return dict(zip(numbers, bingo.deal_cards(len(numbers), seed=7), strict=True))


def csv(**columns):
    """CARDS, after these other columns."""
    rows = zip(*columns.values(), map(forms.joined, map(forms.flat, LINES)), strict=True)
    return "\n".join(map(forms.joined, [[*columns, HEADER], *rows]))


def objects(**keys):
    rows = zip(*keys.values(), ROWS, strict=True)
    return json.dumps([dict(zip([*keys, "grid"], row, strict=True)) for row in rows])


@pytest.mark.parametrize("name", NUMBERS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_each_sample_pack_is_read_with_its_numbers(name, encoding):
    text = sample(name).decode().replace("\n", "\r\n")
    assert parse_pack(text) == parse_pack(text.encode(encoding)) == numbered(*NUMBERS[name])


@pytest.mark.parametrize("name", ASKED)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_each_sample_pack_in_doubt_is_asked_about_and_then_read(name, encoding):
    answer, numbers = ASKED[name]
    assert asked(sample(name).decode().encode(encoding), answer) == numbered(*numbers)


@pytest.mark.parametrize("name", REFUSED)
def test_each_unsound_pack_is_refused_with_its_cause(name):
    cause, left = REFUSED[name]
    with refused("invalid_card", cause, "" if left is None else "on_error"):
        parse_pack(sample(name))
    if left is not None:
        faces = bingo.deal_cards(3, seed=7)
        expected = {number: faces[number % 100 - 1] for number in left}
        assert parse_pack(sample(name), on_error=lambda error: None) == expected


@pytest.mark.parametrize("line", range(1, len(STILL_READ) + 1), ids="line {}".format)
def test_what_release_1_1_read_rightly_is_still_read_or_asked_about(line):
    case = STILL_READ[line - 1]
    text = case["text"] if "text" in case else base64.b64decode(case["base64"])
    if "refused" in case:  # One byte that is not text touches a cell, and may have been a digit.
        with refused("invalid_card", case["refused"]):
            parse_card(text)
    elif "answer" in case:
        assert asked(text, case["answer"]) == numbered(*case["numbers"])
    elif case["reader"] == "parse_card":
        assert parse_card(text, **case.get("options", {})) == CARDS[0]
    else:
        assert parse_pack(text, **case.get("options", {})) == numbered(*case["numbers"])


def test_number_from_position_overrules_the_file():
    for text in sample("stakes-and-no-numbers.csv"), csv(card=[7, 7, "?"]):
        assert parse_pack(text, number_from="position") == numbered(1, 2, 3)


def test_number_from_centre_reads_hall_paper():
    text = sample("numbers-in-centre.txt").decode()
    assert parse_pack(text, number_from="centre") == numbered(4103, 4101, 4102)
    assert parse_pack(text.replace("4103", "1,000"), number_from="centre")[1000] == CARDS[0]
    for centre in "FREE", "0", "1.000":
        with refused("invalid_card", "1 bad card", "position 1"):
            parse_pack(text.replace("4103", centre), number_from="centre")


@pytest.mark.parametrize("name", ["position", "centre"])
def test_a_column_that_has_an_options_name_is_the_one_meant(name):
    text = csv(card=[1, 2, 3], **{name: [9, 8, 7]})
    assert parse_pack(text, number_from=name) == numbered(9, 8, 7)
    with refused("invalid_card", "free_centre"):
        parse_pack(text.replace("FREE", "32"), number_from=name)


def test_two_people_may_hold_the_same_face():
    assert parse_pack(json.dumps({"Ann": ROWS[0], "Bob": ROWS[0]})) == {1: CARDS[0], 2: CARDS[0]}


def test_the_name_of_a_list_is_no_cards_number():
    assert parse_pack(json.dumps({"v2": ROWS[:1]})) == numbered(1)
    two_lists = json.dumps({"game7": ROWS[:2], "game8": ROWS[2:]})
    assert offered(two_lists) == ["position"]
    assert asked(two_lists, "position") == numbered(1, 2, 3)


def test_a_number_in_the_centre_needs_free_centre():
    text = sample("blocks-no-gap-centre-number.txt")
    assert parse_pack(text, free_centre=True) == numbered(1, 2, 4)
    with refused("invalid_card", "3 bad cards", "Card 4: Row 3, column N", "free_centre=True"):
        parse_pack(text)
    one = (DATA / "cards" / "refused" / "number-in-centre.txt").read_text("utf-8")
    for centre in "32", "39", "-1", "999", "3?":
        assert parse_card(one.replace("32", centre), free_centre=True) == CARDS[0]


def test_cards_that_share_a_face_load():
    assert parse_pack(sample("bad-duplicate.json")).duplicates == ((2, 4),)


def test_a_bad_card_is_named_or_handed_to_on_error():
    with refused("invalid_card", "Card 2: B-9 is repeated in column B."):
        parse_pack(sample("bad-one-repeat.json"))
    errors = []
    assert parse_pack(sample("bad-one-repeat.json"), on_error=errors.append) == {
        1: CARDS[0],
        3: CARDS[2],
    }
    assert [(type(e), e.code, str(e)) for e in errors] == [
        (bingo.InvalidInputError, "invalid_card", "Card 2: B-9 is repeated in column B.")
    ]


def test_a_bad_cards_error_has_its_number_if_it_has_one():
    errors = []
    parse_pack(csv(card=[7, "?", 0]).replace(",FREE,36,", ",FREE,,"), on_error=errors.append)
    assert [error.card_number for error in errors] == [None, 0]


def test_a_refusal_names_the_first_ten_bad_cards():
    text = pack_csv(Pack([CARDS[0]] * 13)).replace(",53,", ",,")
    with refused("invalid_card", "13 bad cards", "Card 10: Row 2, column G is blank", "And 3 more"):
        parse_pack(text)


@pytest.mark.parametrize(
    "text",
    [sample("sql-arrays.sql"), f"export const cards = {ROWS};", "<table><tr><td>6</td></table>"],
    ids=["SQL", "JavaScript", "HTML"],
)
def test_source_code_is_refused_with_advice(text):
    for read in parse_pack, parse_card:
        with refused("invalid_card", "CSV or JSON"):
            read(text)


@pytest.mark.parametrize("write", [csv, objects])
@pytest.mark.parametrize(
    ("columns", "numbers"),
    [
        ({"ticket": ["A-0137", "A-0138", "A-0009"]}, [137, 138, 9]),
        ({"ticket": ["B-14", "B-15", "B-16"]}, [14, 15, 16]),
        ({"id": [0, 2**53 - 1, 5.0]}, [0, 2**53 - 1, 5]),
        ({"id": [7, 8, 9], "number": ["007", "008", "009"]}, [7, 8, 9]),
        ({"serial": [5, 5, 5], "card": [7, 8, 9], "price": [1, 2, 3]}, [7, 8, 9]),
        ({"id": [f"0000000{n}-aaaa-4bbb-8ccc-00000000000{n}" for n in (7, 8, 9)]}, [1, 2, 3]),
        ({"card": ["'0101", "'0102", "'0103"]}, [101, 102, 103]),
    ],
)
def test_a_card_keeps_the_number_that_its_file_gives_it(write, columns, numbers):
    assert parse_pack(write(**columns)) == numbered(*numbers)


@pytest.mark.parametrize("write", [csv, objects])
@pytest.mark.parametrize(
    ("columns", "answer", "numbers"),
    [
        ({"folio": [7, 8, 9], "name": ["Guest 3", "Guest 2", "Guest 1"]}, "folio", [7, 8, 9]),
        ({"user_id": [7, 8, 9], "when": [f"2026-01-0{n}" for n in "123"]}, "position", [1, 2, 3]),
        ({"id": ["X7K2M9", "Q4ZP8T", "ABCD34"]}, "position", [1, 2, 3]),
        ({"game_card_id": [9, 8, 7], "Receipt": [33, 48, 907]}, "game_card_id", [9, 8, 7]),
        ({"id": [9, 8, 7], "Stake": [5, 10, 2]}, "id", [9, 8, 7]),
        ({"name": ["Card 12", "Card 11", "Card 13"]}, "name", [12, 11, 13]),
        ({"player_id": [9, 7, 8], "price per card": [1, 2, 5]}, "position", [1, 2, 3]),
        ({"id": [1, 2, 3], "number": [7, 8, 9]}, "number", [7, 8, 9]),
        ({"id": [1, 2, 3], "folio": [7, 8, 9]}, "folio", [7, 8, 9]),
        ({"folio": [9, 7, 8]}, "folio", [9, 7, 8]),
    ],
)
def test_a_pack_that_could_be_numbered_in_two_ways_is_asked_about(write, columns, answer, numbers):
    assert asked(write(**columns), answer) == numbered(*numbers)


@pytest.mark.parametrize("write", [csv, objects])
@pytest.mark.parametrize(
    ("columns", "words"),
    [
        ({"card": [1, 2, 2]}, "Card 2: Its number is repeated"),
        ({"card": [2, 2, 2]}, "Card 2: Its number is repeated"),
        ({"card": [1, "", 3]}, "position 2: It has no number under 'card'"),
        ({"card": [1, "2?", 3]}, "position 2: Its number, '2?', is no whole number"),
        ({"card": [1.5, 2.5, -3]}, "position 3: Its number, '-3', is no whole number"),
        ({"card": [1, 2**53, 3]}, "position 2: Its number"),
        ({"card": ["A-1", "A-2", "C-3"]}, "'C-3', differs from others in its prefix"),
        ({"card": [998, 999, "1.000"]}, "'1.000', is no whole number"),
        ({"card": ["101/600", "102/600", "103/600"]}, "3 bad cards"),
        ({"card": ["101-600", "102-600", "103-600"]}, "3 bad cards"),
        ({"card": ["4.00638E+12"] * 3, "Receipt": [1, 2, 3]}, "3 bad cards"),
        ({"card": [101, "", ""], "Receipt": [1, 2, 3]}, "2 bad cards"),
    ],
)
def test_numbers_that_are_in_doubt_are_refused(write, columns, words):
    with refused("invalid_card", words, "Give number_from: 'card' (", "'position' (1, 2, 3)"):
        parse_pack(write(**columns))


@pytest.mark.parametrize("write", [csv, objects])
def test_number_from_picks_a_column_or_key(write):
    text = write(id=[1, 2, 3], Number=[7, 8, 9], seat=[4, 6, 5])
    assert parse_pack(text, number_from="number") == numbered(7, 8, 9)
    assert parse_pack(text, number_from="seat") == numbered(4, 6, 5)
    with refused("invalid_card", "no 'ticket'", "'id' (1, 2, 3) or 'Number' (7, 8, 9) or 'seat'"):
        parse_pack(text, number_from="ticket")


def test_columns_with_no_header_are_named_by_their_place():
    text = csv(a=[1, 2, 3], b=[7, 8, 9]).partition("\n")[2]
    with refused("invalid_card", "'column 1' (1, 2, 3) or 'column 2' (7, 8, 9)"):
        parse_pack(text)
    assert parse_pack(text, number_from="column 2") == numbered(7, 8, 9)


def one_to_a_line(lines, between=","):
    return "\n".join(f"{n}{between}{forms.joined(x, between)}" for n, x in enumerate(lines, 7))


def first_row_numbered():
    rows = [[n if row is card[0] else "", *row] for n, card in enumerate(ROWS, 7) for row in card]
    return "Card,B,I,N,G,O\n" + "\n".join(map(forms.joined, rows))


OTHER_WAYS = {
    "rows under a header of columns": f"card,{HEADER}\n" + one_to_a_line(map(forms.flat, ROWS)),
    "a sorted header": f"card,{forms.joined(sorted(forms.CELLS))}\n"
    + one_to_a_line(forms.flat(x[i] for i in (0, 3, 1, 2, 4)) for x in LINES),
    "no centre": f"card,{HEADER.replace('N3,', '')}\n"
    + one_to_a_line(map(forms.flat, LINES)).replace("FREE,", ""),
    "decimal commas": one_to_a_line(([f"{n},0" for n in forms.flat(x)] for x in ROWS), ";"),
    "quoted decimal commas": one_to_a_line([f'"{n},00"' for n in forms.flat(x)] for x in ROWS),
    "spaces": one_to_a_line(map(forms.flat, LINES), " "),
    "a column to a field": "id,B,I,N,G,O\n"
    + one_to_a_line([forms.joined(c, " ") for c in x] for x in LINES),
    "JSON in a field": "id,grid\n" + one_to_a_line([f'"{json.dumps(x)}"'] for x in ROWS),
    "a title and a total": "Friday hall, 3 cards\n\n" + csv(card=[7, 8, 9]) + "\n,,,\nTotal,3,24",
    "notes with breaks": csv(card=[7, 8, 9], note=['"two\nlines"', "", '"a, b"']),
    "a data frame's index": csv(**{"": [0, 1, 2], "card": [7, 8, 9]}),
    "the number on the first row": first_row_numbered(),
    "titles and page footers": "".join(
        f"Game 1, card {n}\n{forms.grid(x)}\nPage 1\n" for n, x in enumerate(ROWS, 7)
    ),
    "rows and columns both": objects(id=[7, 8, 9], columns=LINES, marked=[[[0] * 5] * 5] * 3),
    "keyed, beside the calls": json.dumps(
        {"cards": {n: {"rows": x} for n, x in enumerate(ROWS, 7)}, "called": [1, 2]}
    ),
    "text in JSON": json.dumps([{"id": n, "cells": forms.grid(x)} for n, x in enumerate(ROWS, 7)]),
    "a row to an object": json.dumps(
        [{"card": n, **forms.keyed("BINGO", r)} for n, x in enumerate(ROWS, 7) for r in x]
    ),
    "Python's repr": repr([{"id": n, "grid": x} for n, x in enumerate(ROWS, 7)]),
    "numpy.savetxt": "\n".join(
        " ".join(f"{n:.18e}" for n in [n, *forms.flat(x)]) for n, x in enumerate(ROWS, 7)
    ),
    "no space after a label": "\n".join(
        f"Card {n}:{forms.joined(forms.flat(x), ' ')}" for n, x in enumerate(ROWS, 7)
    ),
    "a title beside a count": "".join(
        f"Card,{n},100\n{forms.grid(x)}\n" for n, x in enumerate(ROWS, 7)
    ),
    "records in JSON": json.dumps([[x, "Ann", n] for n, x in enumerate(ROWS, 7)]),
    "a list of numbers beside the cards": json.dumps({"ids": [7, 8, 9], "cards": ROWS}),
    "a tab and a semicolon in notes": csv(note=["a\tb", "", "c;d"], card=[7, 8, 9]),
    "a million empty rows": csv(card=[7, 8, 9]) + "\n,,," * 2**20,
}


@pytest.mark.parametrize("text", OTHER_WAYS.values(), ids=OTHER_WAYS)
def test_other_ways_that_packs_are_saved(text):
    assert parse_pack(text) == numbered(7, 8, 9)


NO_PACK = {
    "nothing": ("", "no card"),
    "another table": ("name,age\nAnn,7\nBob,9", "no card"),
    "other JSON": ('{"cards": 3}', "no card"),
    "not text": (None, "str or bytes"),
    "JSON cut short": (objects(id=[1, 2, 3])[:-40], "cut short or not JSON at line 1"),
    "CSV cut short": (csv(card=[1, 2, 3])[:-40], "Card 3:"),
    "cut after a title": (
        sample("blocks-titled.csv").partition(b"3\nB,I")[0] + b"3\n",
        "has no card, as in a cut file",
    ),
    "two faces in one object": (
        objects(id=[1, 2, 3], columns=LINES[::-1]),
        "Card 1: The text holds more than one",
    ),
    "null for a card": (json.dumps([ROWS[0], None, ROWS[2]]), "Card 2:"),
    "nothing under a key": (json.dumps({"1": ROWS[0], "2": ROWS[1], "3": []}), "Card 3:"),
    "a key twice": (f'{{"1": {ROWS[0]}, "1": {ROWS[1]}}}', "repeated"),
    "a row lost": (
        sample("five-rows-each-id-column.csv").replace(b"5,25,44,58,70,72\n", b""),
        "Card 72:",
    ),
    "two cards to a line": (
        one_to_a_line(forms.flat(a + b) for a, b in [ROWS[:2], ROWS[1:]]),
        "more than one card",
    ),
    "deep JSON": ("[" * 6_000, "nested too deeply"),
    "a long line": ("1," * 6_000, "too long"),
    "a scrap under a name": (json.dumps({"Ann": ROWS[0], "Bob": [[9]], "Cy": ROWS[2]}), "Card 2:"),
    "a split header": (csv(seat=[4, 5, 6]).replace(",", "\n", 1), "split over two lines"),
    "a split number": (csv(card=[101, 102, 103]).replace("102", "1\n02"), "a line is split"),
    "blank lines": ("\n" * 2**20, "no card"),
    "a word to a line": ("word\n" * 2**18, "few cards or none"),
    "empty lists": ("[" + "[]," * 2**18 + "[]]", "few cards or none"),
}


@pytest.mark.parametrize(("text", "words"), NO_PACK.values(), ids=NO_PACK)
def test_what_is_no_whole_pack_is_refused(text, words):
    with refused("invalid_card", words):
        parse_pack(text)


@pytest.mark.parametrize("cards", [{}, {0: CARDS[0]}, {12: CARDS[0]}, numbered(3, 70, 2**53 - 1)])
def test_pack_csv_comes_back_equal(cards):
    assert parse_pack(pack_csv(Pack(cards))) == Pack(cards)


def test_a_pack_may_be_32_mib_and_no_more():
    full = objects(id=[1, 2, 3]).ljust(32 * 2**20)
    assert len(parse_pack(full.encode())) == 3
    for text in full + " ", full.encode() + b" ", full[:-1] + "é":
        with refused("invalid_card", "32 MiB"):
            parse_pack(text)


@pytest.mark.parametrize("options", [{"number_from": 1}, {"free_centre": "no"}, {"on_error": []}])
def test_a_bad_option_is_refused(options):
    with refused("invalid_argument", *options):
        parse_pack(sample("list-id-grid.json"), **options)
