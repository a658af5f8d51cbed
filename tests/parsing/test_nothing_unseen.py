"""Numbers beside any row, rows that a print left out, bytes that are not text, and quotes."""

import json

import forms
import pytest
from asking import asked
from support import refused

import classic_bingo as bingo
from classic_bingo.packs import Pack
from classic_bingo.parsing import parse_card, parse_pack
from classic_bingo.render import pack_csv

PACK = dict(enumerate(bingo.deal_cards(3, seed=7), 101))
CSV = pack_csv(Pack(PACK))
RECORDS = [forms.joined(forms.flat(card.rows), " ") for card in PACK.values()]


def rows_with_the_number_on(places):
    return [
        [number if index == place else "", *row]
        for (number, card), place in zip(PACK.items(), places, strict=True)
        for index, row in enumerate(card.rows)
    ]


@pytest.mark.parametrize("places", [(1, 1, 1), (2, 2, 2), (4, 4, 4), (0, 0, 4), (4, 0, 2)], ids=str)
def test_a_number_beside_any_row_numbers_the_card(places):
    rows = rows_with_the_number_on(places)
    objects = [forms.keyed("BINGO", row) | ({"card": n} if n else {}) for n, *row in rows]
    table = "\n".join(map(forms.joined, rows))
    for text in table, f"card,B,I,N,G,O\n{table}", json.dumps(objects):
        assert parse_pack(text) == PACK
    assert asked(f"Sheet,B,I,N,G,O\n{table}", "Sheet") == PACK


def test_two_numbers_beside_one_cards_rows_make_it_a_bad_card():
    rows = rows_with_the_number_on((2, 2, 2))
    rows[4][0] = 55
    errors, text = [], "card,B,I,N,G,O\n" + "\n".join(map(forms.joined, rows))
    assert list(parse_pack(text, on_error=errors.append)) == [102, 103]
    assert "could be '101' or '55'" in str(errors[0])


@pytest.mark.parametrize("label", ["Card {}: ", "Card {} row {{row}}: "])
def test_a_number_in_the_label_of_every_row_numbers_the_card(label):
    blocks = [forms.grid(card.rows, " ", label.format(n)) for n, card in PACK.items()]
    assert parse_pack("\n\n".join(blocks)) == PACK


@pytest.mark.parametrize("item", [lambda n: n, lambda n: [f"Card {n}"], lambda n: {"id": n}])
def test_a_number_in_a_list_of_rows_numbers_the_card(item):
    assert parse_pack(json.dumps([[*card.rows, item(n)] for n, card in PACK.items()])) == PACK


@pytest.mark.parametrize(
    "dots", ["...", " ...,", "..   ...  ..  ..", "…", "| … | … |", "...,...,..."]
)
@pytest.mark.parametrize(
    "options", [{}, {"number_from": "position"}, {"free_centre": True}, {"on_error": print}]
)
def test_a_line_of_dots_between_cards_is_refused_with_any_option(dots, options):
    for text in (
        CSV.replace("\n103", f"\n{dots}\n103"),
        f"[[{RECORDS[0]}]\n{dots}\n [{RECORDS[1]}]]",
        f"{PACK[101]}\n\n{dots}\n\nThe last\n{PACK[102]}",
    ):
        with refused("invalid_card", "cut short"):
            parse_pack(text, **options)


@pytest.mark.parametrize("rule", ["." * 30, ". . . . ."])
def test_a_dotted_rule_only_parts_the_cards(rule):
    assert list(parse_pack(f"{PACK[101]}\n{rule}\n{PACK[102]}").values()) == [PACK[101], PACK[102]]


@pytest.mark.parametrize("damaged", [b"1\xb5", b"\xb15", b"1\x00", b"1\x1a", b"15\xb5"])
@pytest.mark.parametrize("form", forms.CARD_FORMS)
def test_a_byte_that_is_not_text_spoils_the_cell_that_it_touches(form, damaged):
    text = forms.CARD_FORMS[form](forms.lines_of(PACK[101], False, "FREE")).encode()
    before, _, after = text.rpartition(b"15")
    with refused("invalid_card"):
        parse_card(before + damaged + after)


def test_a_byte_that_stands_alike_in_most_gaps_is_a_separator():
    data = CSV.replace(",", ",\xa0").encode("cp1252")
    assert parse_pack(data, number_from="column 1") == PACK
    with refused("invalid_card", "1 bad card", "Card 101"):
        parse_pack(data.replace(b"15", b"1\xb5", 1), number_from="column 1")


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("between", [" ", ",", " | "])
def test_a_quoted_field_may_hold_the_grid(delimiter, between):
    records = [[n, f'"{forms.grid(card.rows, between)}"', "paid"] for n, card in PACK.items()]
    lines = [forms.joined(each, delimiter) for each in [["card", "grid", "note"], *records]]
    assert parse_pack("\n".join(lines)) == PACK


def test_two_stray_quotes_swallow_no_card():
    header, first, second, third = CSV.splitlines()
    text = f'{header},note\n{first},"a\n{second},b"\n{third},c'
    assert parse_pack(text) == PACK


def test_a_line_of_dots_in_a_quoted_note_is_part_of_the_note():
    header, first, *others = CSV.splitlines()
    assert parse_pack("\n".join([f"{header},note", f'{first},"a\n...\nb"', *others])) == PACK
