import itertools
import json

import forms
import pytest
from support import DATA, refused

import classic_bingo as bingo
from classic_bingo.packs import Pack
from classic_bingo.parsing import parse_card, parse_pack
from classic_bingo.render import pack_csv

CARDS = bingo.deal_cards(3, seed=7)
LINES = [forms.lines_of(card, True, "FREE") for card in CARDS]
ROWS = [forms.lines_of(card, False, 0) for card in CARDS]
HEADER = forms.joined(forms.CELLS)
NUMBERS = {  # In each file, the numbers of CARDS.
    "blocks-titled.csv": [1, 2, 3],
    "five-rows-each-id-column.csv": [71, 72, 73],
    "keyed-by-number.json": [61, 62, 63],
    "list-id-grid.json": [1, 2, 3],
    "list-uuid-and-number.json": [64, 7, 210],
    "row-header-by-column.csv": [1, 2, 3],
    "row-id-24-by-column.csv": [11, 12, 13],
    "row-id-header-by-column.csv": [1, 2, 3],
    "wrapped-string-cells.json": [1, 2, 3],
}


def sample(name):
    return (DATA / "packs" / name).read_bytes()


def numbered(*numbers):
    return dict(zip(numbers, CARDS, strict=True))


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
        ({"folio": [7, 8, 9], "name": ["Guest 3", "Guest 2", "Guest 1"]}, [7, 8, 9]),
        ({"user_id": [7, 8, 9], "when": ["2026-01-01", "2026-01-02", "2026-01-03"]}, [1, 2, 3]),
        ({"id": [f"0000000{n}-aaaa-4bbb-8ccc-00000000000{n}" for n in (7, 8, 9)]}, [1, 2, 3]),
    ],
)
def test_a_card_keeps_the_number_that_its_file_gives_it(write, columns, numbers):
    assert parse_pack(write(**columns)) == numbered(*numbers)


@pytest.mark.parametrize("write", [csv, objects])
@pytest.mark.parametrize(
    ("columns", "words"),
    [
        ({"id": [1, 2, 3], "number": [7, 8, 9]}, "'id' or 'number', which disagree"),
        ({"card": [1, 2, 2]}, "Card 2: Its number is repeated"),
        ({"card": [2, 2, 2]}, "Card 2: Its number is repeated"),
        ({"card": [1, "", 3]}, "position 2: It has no number under 'card'"),
        ({"card": [1, "2?", 3]}, "position 2: Its number, '2?', is no whole number"),
        ({"card": [1.5, 2.5, -3]}, "position 3: Its number, '-3', is no whole number"),
        ({"card": [1, 2**53, 3]}, "position 2: Its number"),
        ({"card": ["A-1", "A-2", "C-3"]}, "'C-3', differs from others in its prefix"),
    ],
)
def test_numbers_that_are_in_doubt_are_refused(write, columns, words):
    with refused("invalid_card", words):
        parse_pack(write(**columns))


@pytest.mark.parametrize("write", [csv, objects])
def test_number_from_picks_a_column_or_key(write):
    text = write(id=[1, 2, 3], Number=[7, 8, 9], seat=[4, 6, 5])
    assert parse_pack(text, number_from="number") == numbered(7, 8, 9)
    assert parse_pack(text, number_from="seat") == numbered(4, 6, 5)
    with refused("invalid_card", "no 'ticket'", "'id' or 'Number' or 'seat'"):
        parse_pack(text, number_from="ticket")


def test_columns_with_no_header_are_named_by_their_place():
    text = csv(a=[1, 2, 3], b=[7, 8, 9]).partition("\n")[2]
    with refused("invalid_card", "'column 1' or 'column 2'"):
        parse_pack(text)
    assert parse_pack(text, number_from="column 2") == numbered(7, 8, 9)


def one_to_a_line(lines, between=","):
    return "\n".join(f"{n}{between}{forms.joined(x, between)}" for n, x in enumerate(lines, 7))


def first_row_numbered():
    rows = [[n if row is card[0] else "", *row] for n, card in enumerate(ROWS, 7) for row in card]
    return "Card,B,I,N,G,O\n" + "\n".join(map(forms.joined, rows))


@pytest.mark.parametrize(
    "text",
    [
        f"card,{HEADER}\n" + one_to_a_line(map(forms.flat, ROWS)),  # The ranges overrule it.
        f"card,{forms.joined(sorted(forms.CELLS))}\n"
        + one_to_a_line(forms.flat(x[i] for i in (0, 3, 1, 2, 4)) for x in LINES),
        f"card,{HEADER.replace('N3,', '')}\n"
        + one_to_a_line(map(forms.flat, LINES)).replace("FREE,", ""),
        one_to_a_line(([f"{n},0" for n in forms.flat(x)] for x in ROWS), ";"),
        one_to_a_line([f'"{n},00"' for n in forms.flat(x)] for x in ROWS),
        one_to_a_line(map(forms.flat, LINES), " "),
        "id,B,I,N,G,O\n" + one_to_a_line([forms.joined(c, " ") for c in x] for x in LINES),
        "id,grid\n" + one_to_a_line([f'"{json.dumps(x)}"'] for x in ROWS),
        "Friday hall, 3 cards\n\n" + csv(card=[7, 8, 9]) + "\n,,,\nTotal,3,24",
        csv(card=[7, 8, 9], note=['"two\nlines"', "", '"a, b"']),
        csv(**{"": [0, 1, 2], "card": [7, 8, 9]}),
        first_row_numbered(),
        "".join(f"Game 1, card {n}\n{forms.grid(x)}\nPage 1\n" for n, x in enumerate(ROWS, 7)),
        objects(id=[7, 8, 9], columns=LINES, marked=[[[0] * 5] * 5] * 3),
        json.dumps({"cards": {n: {"rows": x} for n, x in enumerate(ROWS, 7)}, "called": [1, 2]}),
        json.dumps([{"id": n, "cells": forms.grid(x)} for n, x in enumerate(ROWS, 7)]),
        json.dumps(
            [{"card": n, **forms.keyed("BINGO", r)} for n, x in enumerate(ROWS, 7) for r in x]
        ),
        repr([{"id": n, "grid": x} for n, x in enumerate(ROWS, 7)]),
    ],
    ids=itertools.count(),
)
def test_other_ways_that_packs_are_saved(text):
    assert parse_pack(text) == numbered(7, 8, 9)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no card"),
        ("name,age\nAnn,7\nBob,9", "no card"),
        ('{"cards": 3}', "no card"),
        (None, "str or bytes"),
        (objects(id=[1, 2, 3])[:-40], "cut short or not JSON at line 1"),
        (csv(card=[1, 2, 3])[:-40], "Card 3:"),
        (sample("blocks-titled.csv").partition(b"3\nB,I")[0] + b"3\n", "Card 3:"),
        (objects(id=[1, 2, 3], columns=LINES[::-1]), "Card 1: The text holds more than one"),
        (json.dumps([ROWS[0], None, ROWS[2]]), "Card 2:"),
        (json.dumps({"1": ROWS[0], "2": ROWS[1], "3": []}), "Card 3:"),
        (f'{{"1": {ROWS[0]}, "1": {ROWS[1]}}}', "repeated"),
        (sample("five-rows-each-id-column.csv").replace(b"5,25,44,58,70,72\n", b""), "Card 72:"),
        (one_to_a_line(forms.flat(a + b) for a, b in [ROWS[:2], ROWS[1:]]), "more than one card"),
        ("[" * 6_000, "nested too deeply"),
        ("1," * 6_000, "too long"),
    ],
    ids=itertools.count(),
)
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
