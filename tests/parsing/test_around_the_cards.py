"""Totals, titles, notes and empty columns; and refusals that give the true cause."""

import json

import forms
import pytest
from support import refused

import classic_bingo as bingo
from classic_bingo.parsing import parse_card, parse_pack

PACK = dict(enumerate(bingo.deal_cards(3, seed=7), 101))
CELLS = {number: forms.flat(card.rows) for number, card in PACK.items()}
NAMES = [f"{letter}{row}" for row in range(1, 6) for letter in "BINGO"]
RECORDS = "".join(f"{n},2,{forms.joined(cells)}\n" for n, cells in CELLS.items())
CSV = f"card,price,{forms.joined(NAMES)}\n{RECORDS}"
JSON = json.dumps([{"id": n, "grid": card.rows} for n, card in PACK.items()])
SUMS = forms.joined(map(sum, zip(*CELLS.values(), strict=True)))
ROWS = "".join(f"{n},{forms.joined(row)}\n" for n, card in PACK.items() for row in card.rows)
BLOCKS = "".join(f"Card {n}\n{forms.grid(card.rows, ' ')}\n" for n, card in PACK.items())
ROW_SUMS = [sum(sum(card.columns[column]) for card in PACK.values()) for column in range(5)]

TOTALS = {
    "blank cells": CSV + "Total,6" + "," * 25,
    "no cells": CSV + "TOTAL:,6\n\n",
    "in Markdown's fence": f"```csv\n{CSV}Total,6{',' * 25}\n```\n",
    "sums": f"{CSV}Grand total,6,{SUMS}\n",
    "one sum": CSV + "Totals,,24" + "," * 24,
    "the word second": CSV + "3,Total" + "," * 25,
    "no header": f"{RECORDS}Total,6,{SUMS}",
    "five rows to a card": f"card,B,I,N,G,O\n{ROWS}Total,{forms.joined(ROW_SUMS)}",
    "blocks": f"{BLOCKS}Total {forms.joined(ROW_SUMS, ' ')}",
}
NOT_TOTALS = {
    "another word": CSV + "Sum,6" + "," * 25,
    "not last": CSV.replace("103,", "Total,4" + "," * 25 + "\n103,"),
    "a card cut short": CSV + "Total,2,6,28,39",
    "a card with no number": f"{CSV}Total,2,{forms.joined(CELLS[101])}",
    "a card in one field": f"{CSV}Total,{forms.joined(CELLS[101], ' ')}",
    "a sponsor": CSV + "104,Total Fitness" + "," * 25,
}


@pytest.mark.parametrize("text", TOTALS.values(), ids=TOTALS)
def test_a_last_line_of_totals_is_passed_over(text):
    assert parse_pack(text) == PACK


@pytest.mark.parametrize("text", NOT_TOTALS.values(), ids=NOT_TOTALS)
def test_any_other_line_without_a_sound_card_is_reported(text):
    errors = []
    assert parse_pack(text, on_error=errors.append) == PACK and len(errors) == 1


@pytest.mark.parametrize("columns", [180, 16_000])
@pytest.mark.parametrize("empty", [",", ";", "\t", ',""'])
def test_empty_columns_to_the_right_count_towards_no_limit(columns, empty):
    text = f"Spring fair\n{CSV}".replace(",", empty[0]).replace("\n", empty * columns + "\n")
    assert parse_pack(text) == PACK


def test_one_card_may_have_empty_columns_too():
    assert parse_card(forms.grid(PACK[101].rows, after="," * 300)) == PACK[101]


@pytest.mark.parametrize(
    "words", ["Export list", "Create table for Ann", "Insert into folder", "Let it: snow", "var x"]
)
def test_a_title_or_a_field_may_start_with_any_word(words):
    assert parse_pack(f"{words}\n{CSV}") == PACK
    assert parse_pack("".join(f"{words},{line}\n" for line in RECORDS.splitlines())) == PACK


@pytest.mark.parametrize(
    "code",
    [
        "export default [[6]];",
        "let cards: number[][] = [[6]];",
        "CREATE TABLE IF NOT EXISTS cards (id int);",
        "INSERT INTO cards\nVALUES (6);",
        "<!doctype html>",
    ],
)
def test_source_code_is_still_told_from_a_title(code):
    with refused("invalid_card", "source code"):
        parse_pack(code)


def test_comments_may_stand_above_json():
    assert parse_pack(f"// Friday\n\n// Hall 2\n{JSON}") == PACK


@pytest.mark.parametrize("note", ['"a ""b""\nc"', '"""a""\n\nb, c"', '"' + "long\n" * 200 + '"'])
def test_a_quoted_note_may_hold_quotes_and_line_breaks(note):
    assert parse_pack(CSV.replace("102,2,", f"102,{note},")) == PACK


def test_a_big_pack_from_numpy_savetxt_is_read_as_a_small_one_is():
    cards = dict(enumerate(bingo.deal_cards(6_000, seed=7), 1))
    spelled = [f"{n:.18e}" for n in range(6_001)]
    records = ([n, *forms.flat(card.rows)] for n, card in cards.items())
    assert parse_pack("\n".join(" ".join(spelled[n] for n in each) for each in records)) == cards


@pytest.mark.parametrize("count", [1, 2, 5, 25, 50])
@pytest.mark.parametrize("keyed", [True, False], ids=["to_json", "lists"])
def test_json_by_column_is_told_which_layouts_are_read(count, keyed):
    records = [[n, *forms.flat(c.rows)] for n, c in enumerate(bingo.deal_cards(count, seed=7), 1)]
    columns = [dict(enumerate(c)) if keyed else c for c in zip(*records, strict=True)]
    with refused("invalid_card", "a list of cards", "JSON Lines", "orient='records'"):
        parse_pack(json.dumps(dict(zip(["card", *NAMES], columns, strict=True))))


def test_a_remark_that_names_a_card_is_quoted():
    with refused("invalid_card", "'Card 102 wins.' is a remark to remove"):
        parse_pack(BLOCKS + "Card 102 wins.")


@pytest.mark.parametrize("id_", ["3f2a9c1b-aaaa-4bbb-8ccc-000000000001", "k7", "500"])
def test_a_label_that_is_glued_to_a_cell_is_named(id_):
    with refused("invalid_card", "A label is glued to a cell, in 'Round 1:6'"):
        parse_pack(RECORDS.replace(",2,", f",{id_},Round 1:", 1).partition("\n")[0])
    assert parse_pack(CSV.replace("101,2,", "101,Hall:2,").replace("103,2,", "103,Hall:2,")) == PACK
