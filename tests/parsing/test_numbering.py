"""Each row of the manual's table of card numbers, as headings and as keys, at several counts."""

import json
import re

import forms
import pytest
from support import ROOT, refused

import classic_bingo as bingo
from classic_bingo.parsing import parse_pack

CARDS = bingo.deal_cards(60, seed=7)
ROW_NAMES = [f"{letter}{row}" for row in range(1, 6) for letter in "BINGO"]


def cells(card):
    return forms.flat(card.rows)


def lines(records, between=","):
    return "\n".join(forms.joined(record, between) for record in records)


def beside(columns):
    return zip(zip(*columns.values(), strict=True), CARDS, strict=False)


def as_csv(columns):
    records = [[*values, *cells(card)] for values, card in beside(columns)]
    return lines([[*columns, *ROW_NAMES], *records])


def as_five_rows(columns):
    records = [[*values, *row] for values, card in beside(columns) for row in card.rows]
    return lines([[*columns, *"BINGO"], *records])


def as_objects(columns):
    return json.dumps(
        [
            {**dict(zip(columns, values, strict=True)), "grid": card.rows}
            for values, card in beside(columns)
        ]
    )


def as_data_frame(columns):
    data = [[*values, *cells(card)] for values, card in beside(columns)]
    index = list(range(len(data)))
    return json.dumps({"columns": [*columns, *ROW_NAMES], "index": index, "data": data})


def pack(numbers):
    return dict(zip(numbers, CARDS, strict=False))


def rising(count, first=101):
    return list(range(first, first + count))


EACH_WAY = pytest.mark.parametrize("write", [as_csv, as_five_rows, as_objects])
EACH_COUNT = pytest.mark.parametrize("count", [1, 2, 7])
MAY_BE_THE_NUMBER = [
    *["centre", "Center number", "Free space", "Series No", "name", "Card name"],
    *["Ticket for game 2", "Game card no hall A"],
]


@EACH_WAY
@EACH_COUNT
@pytest.mark.parametrize("name", ["Card No Hall A", "ticket_id_game_2", "Serial # page 1", "pk"])
def test_a_name_that_opens_with_a_card_and_its_number_names_the_card(write, count, name):
    numbers = rising(count)[::-1]
    assert parse_pack(write({name: numbers, "price": rising(count, 2)})) == pack(numbers)


@EACH_WAY
@EACH_COUNT
@pytest.mark.parametrize("name", MAY_BE_THE_NUMBER)
def test_a_name_that_may_be_the_number_numbers_the_cards_if_it_ascends(write, count, name):
    assert parse_pack(write({name: rising(count)})) == pack(rising(count))


@EACH_WAY
@pytest.mark.parametrize("name", MAY_BE_THE_NUMBER)
def test_such_a_name_is_asked_about_or_passed_over_if_it_does_not(write, name):
    with refused("invalid_card", name, "number_from"):
        parse_pack(write({name: [103, 101, 102]}))
    for values in ["Guest 7", "Guest 8", "Guest 9"], [5, 5, 5]:
        assert parse_pack(write({name: values})) == pack([1, 2, 3])
    assert parse_pack(write({name: [0]})) == pack([1])
    assert parse_pack(write({name: [7, 8, 9], "card": [3, 1, 2]})) == pack([3, 1, 2])


def test_such_a_word_in_titles_numbers_the_cards_if_it_ascends():
    def titled(numbers):
        return "".join(f"Center no {n}\n{card}\n" for n, card in pack(numbers).items())

    assert parse_pack(titled([101, 102])) == pack([101, 102])
    with refused("invalid_card", "'center'", "number_from"):
        parse_pack(titled([102, 101]))


def test_every_word_that_the_manual_lists_makes_a_name_something_else():
    from classic_bingo.parsing._number.names import OTHER_WORDS

    manual = (ROOT / "docs" / "packs.md").read_text("utf-8")
    listed = re.findall(r"`(\w+)`", manual.partition("these words:")[2].partition("\n\n")[0])
    assert sorted(listed) == sorted(OTHER_WORDS)
    for word in listed:
        for name in word, f"{word}_id", f"Card {word}":
            assert parse_pack(as_csv({name: [7, 8, 9]})) == pack([1, 2, 3]), name


@pytest.mark.parametrize("key", ["player_name", "Series price"])
def test_another_word_explains_a_name_away(key):
    assert parse_pack(as_objects({key: [7, 8, 9]})) == pack([1, 2, 3])


def test_a_nested_price_is_a_price():
    tickets = [{"sale": {"price": n}} for n in (7, 8, 9)]
    assert parse_pack(as_objects({"ticket": tickets})) == pack([1, 2, 3])


@EACH_WAY
@EACH_COUNT
@pytest.mark.parametrize("first", [1_766_000_000, 1_766_000_000_000], ids=["s", "ms"])
def test_unix_times_are_passed_over_unless_they_name_the_card(write, count, first):
    times = rising(count, first)
    assert parse_pack(write({"expires": times})) == pack(rising(count, 1))
    assert parse_pack(write({"expires": times, "folio": rising(count)})) == pack(rising(count))
    assert parse_pack(write({"serial": times})) == pack(times)


GRID = CARDS[0].rows
ONE_CARD = {
    "its own object": ({"folio": 7, "grid": GRID}, 7),
    "its own object, in a reply": ({"code": 200, "data": {"folio": 7, "grid": GRID}}, 7),
    "beside its letters": ({"folio": 7, **forms.keyed("BINGO", CARDS[0].columns)}, 7),
    "beside a nested number": ({"folio": 7, "grid": GRID, "image": {"width": 300}}, 7),
    "an id in a wrapper": ({"id": 9, "cards": [GRID]}, 9),
    "a pk in a wrapper": ([{"model": "hall.card", "pk": 9, "fields": {"grid": GRID}}], 9),
    "an id beside a title": ({"id": 1, "title": "Game 2", "grid": GRID}, 1),
    "an id under a code": ({"code": 200, "data": {"id": 1, "grid": GRID}}, 1),
}
ONE_CARD_IN_DOUBT = {
    "a wrapped object": ({"code": 200, "card": {"grid": GRID}}, "code"),
    "a wrapped list": ({"status": 200, "cards": [GRID]}, "status"),
    "a reply's body": ({"code": 200, "data": GRID}, "code"),
    "a nested object": ({"grid": GRID, "image": {"width": 200}}, "image.width"),
}


@pytest.mark.parametrize(("value", "number"), ONE_CARD.values(), ids=ONE_CARD)
def test_one_card_takes_an_unknown_key_from_its_own_object(value, number):
    assert parse_pack(json.dumps(value)) == pack([number])


@pytest.mark.parametrize(("value", "key"), ONE_CARD_IN_DOUBT.values(), ids=ONE_CARD_IN_DOUBT)
def test_an_unknown_key_outside_one_cards_object_is_asked_about(value, key):
    with refused("invalid_card", key, "own object", "number_from"):
        parse_pack(json.dumps(value))
    assert parse_pack(json.dumps(value), number_from=key) == pack([200])


@EACH_WAY
@EACH_COUNT
def test_an_id_that_only_counts_is_asked_about_beside_other_numbers(write, count):
    folios = rising(count)[::-1]
    with refused("invalid_card", "'id' or 'folio', which disagree"):
        parse_pack(write({"id": rising(count, 1), "folio": folios}))
    assert parse_pack(write({"id": rising(count, 40), "folio": folios})) == pack(rising(count, 40))


def test_a_lone_cards_smudged_number_does_not_give_way_to_its_price():
    with refused("invalid_card", "disagree"):
        parse_pack(lines([["101A", 2, *cells(CARDS[0])]]))


@pytest.mark.parametrize("word", ["V", "X", "Column", "Spalte ", ""])
@pytest.mark.parametrize("notes", [0, 4, 30])
def test_placeholder_headings_give_the_same_as_no_header(word, notes):
    numbers = [103, 101, 102]
    names = [f"{word}{n}" for n in range(1, 27 + notes)]
    records = [[n, *cells(card), *["ok"] * notes] for n, card in pack(numbers).items()]
    objects = json.dumps([dict(zip(names, record, strict=True)) for record in records])
    rows = [[n, *row] for n, card in pack(numbers).items() for row in card.rows]
    for text in lines([names, *records]), objects, lines([names[:6], *rows]):
        assert parse_pack(text) == parse_pack(text, number_from=names[0]) == pack(numbers)


@pytest.mark.parametrize("between", [" ", ",", "\t"])
@pytest.mark.parametrize(
    ("name", "labels"),
    [("card", [5, 9, 7]), ("id", [3, 7, 9]), ("folio", [0, 1, 2]), ("folio", [3, 1, 2])],
)
def test_under_a_header_one_short_the_first_field_is_a_label(between, name, labels):
    records = [[label, 101 + i, *cells(CARDS[i])] for i, label in enumerate(labels)]
    text = lines([[name, *ROW_NAMES], *records], between)
    assert parse_pack(text) == parse_pack(text, number_from="column 2") == pack(rising(3))
    assert parse_pack(text, number_from="column 1") == pack(labels)


ONE_SHORT = {
    "R's own headings": ([f"V{n}" for n in range(1, 27)], lambda n, x: [n - 100, n, *x]),
    "labels alone": (ROW_NAMES, lambda n, x: [n, *x]),
    "a last field with no heading": (["card", *ROW_NAMES], lambda n, x: [n, *x, "paid"]),
}


@pytest.mark.parametrize(("names", "record"), ONE_SHORT.values(), ids=ONE_SHORT)
@EACH_COUNT
def test_other_headers_that_are_one_short(names, record, count):
    records = [record(n, cells(card)) for n, card in pack(rising(count)).items()]
    assert parse_pack(lines([names, *records], " ")) == pack(rising(count))


def test_a_space_between_a_date_and_its_time_makes_no_header_short():
    records = [[n, "2026-12-25 19:30", *cells(card)] for n, card in pack(rising(3)).items()]
    assert parse_pack(lines([["card", "sold", *ROW_NAMES], *records], " ")) == pack(rising(3))


@pytest.mark.parametrize("count", [2, 4, 10])
def test_a_half_blank_column_with_no_heading_is_no_rival(count):
    records = [[n, *cells(card), n % 2 * n or ""] for n, card in pack(rising(count)).items()]
    assert parse_pack(lines(records)) == pack(rising(count))


@pytest.mark.parametrize("rounded", ["4.00638e+12", "4.00638E+12", "4e+12", "4.00638e12"])
@EACH_COUNT
def test_numbers_that_a_spreadsheet_rounded_are_refused(rounded, count):
    with refused("invalid_card", "lost digits", rounded):
        parse_pack(as_csv({"barcode": [rounded] * count}))


@pytest.mark.parametrize("count", [1, 2, 3, 5, 24, 25, 26, 27, 50, 60])
def test_a_layout_is_read_the_same_at_every_count(count):
    numbers, faces = rising(count, 12), [card.rows for card in CARDS[:count]]
    data = [cells(card) for card in CARDS[:count]]
    records = [[n, *record] for n, record in zip(numbers, data, strict=True)]
    for text in (
        as_data_frame({"card": numbers}),
        as_data_frame({"folio": numbers, "price": [2] * count}),
        json.dumps({"columns": ROW_NAMES, "index": numbers, "data": data}),
        json.dumps({"columns": list(range(25)), "index": numbers, "data": data}),
        json.dumps({"columns": ["card", *ROW_NAMES], "data": records}),
        json.dumps({"headers": ["card", *ROW_NAMES], "rows": records}),
        json.dumps({"ids": numbers, "cards": faces}),
    ):
        assert parse_pack(text) == pack(numbers), text
