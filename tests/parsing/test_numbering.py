"""Each row of the manual's table of card numbers, as headings and as keys, at several counts."""

import json

import forms
import pytest
from asking import answers, asked, offered
from support import refused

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
SAY_CARD = [
    *["card", "Card No.", "card_id", "cardNumber", "Bingo card #", "CARDNO", "Cartón"],
    *["Nº de cartón", "cartela", "Carte n°", "Karte", "Kartennummer"],
]
SAY_NUMBER = [
    *["id", "_id", "pk", "No.", "#", "number", "Número", "ticket", "Ticket No", "serial_number"],
    *["board", "Face", "boleto"],
]
SAY_NEITHER = [
    *["centre", "Center number", "Free space", "Series No", "name", "Card name", "np", "folio"],
    *["Ticket for game 2", "Game card no hall A", "Card No Hall A", "ticket_id_game_2", "key"],
    *[
        "Serial # page 1",
        "player_name",
        "Series price",
        "Credit card",
        "ID card",
        "Card $",
        "title",
    ],
    *["price", "user_id", "Card price", "expires", "cards", "Game sheet no"],
]


@EACH_WAY
@EACH_COUNT
@pytest.mark.parametrize("name", SAY_CARD)
def test_a_whole_name_that_says_card_decides(write, count, name):
    numbers = rising(count)[::-1]
    assert parse_pack(write({"id": rising(count, 1), name: numbers})) == pack(numbers)


@EACH_WAY
def test_two_names_that_say_card_must_agree(write):
    assert parse_pack(write({"card": [7, 8], "card_id": ["007", "008"]})) == pack([7, 8])
    assert asked(write({"card": [7, 8], "card_id": [1, 2]}), "card_id") == pack([1, 2])


def test_a_name_that_stands_twice_is_seen_twice():
    twice = as_csv({"card": [7, 8], "CARD": [1, 2]}).replace("CARD", "card")
    assert offered(twice) == ["card", "card (2)", "position"]
    nested = [{"id": n + 100, "face": {"id": n, "grid": c.rows}} for n, c in pack([1, 2]).items()]
    assert asked(json.dumps(nested), "id (2)") == pack([101, 102])


@EACH_WAY
@EACH_COUNT
@pytest.mark.parametrize("name", SAY_NUMBER)
def test_a_whole_name_that_says_number_decides_if_nothing_disagrees(write, count, name):
    numbers = rising(count)[::-1]
    assert parse_pack(write({name: numbers, "folio": numbers})) == pack(numbers)
    assert asked(write({name: numbers, "price": rising(count, 2)}), name) == pack(numbers)


@EACH_WAY
@pytest.mark.parametrize("name", SAY_NEITHER)
def test_any_other_name_is_asked_about_unless_it_counts_or_is_alike(write, name):
    for numbers in [101], [101, 102, 103], [103, 101, 102], rising(3, 1_766_000_000_000):
        assert asked(write({name: numbers}), name) == pack(numbers)
    assert asked(write({name: ["Guest 7", "Guest 8", "Guest 9"]}), "position") == pack([1, 2, 3])
    for values in [1, 2, 3], [5, 5, 5], ["Ann", "Bob", "Cy"]:
        assert parse_pack(write({name: values})) == pack([1, 2, 3])
    assert parse_pack(write({name: [7, 8, 9], "card": [3, 1, 2]})) == pack([3, 1, 2])


@EACH_WAY
@pytest.mark.parametrize(
    "form",
    [
        *["2026-12-0{}", "0{}.12.2026", "12/{}/26", "{} Dec 2026", "19:3{}"],
        *["2026-12-25T19:30:0{}.120Z", "3f2a9c1b-aaaa-4bbb-8ccc-00000000000{}"],
    ],
)
def test_dates_times_and_uuids_are_no_candidates_unless_their_name_says_card(write, form):
    values = [form.format(n) for n in (7, 8, 9)]
    assert parse_pack(write({"sold": values})) == pack([1, 2, 3])
    assert parse_pack(write({"sold": values, "id": [7, 8, 9]})) == pack([7, 8, 9])
    assert asked(write({"card": values}), "position") == pack([1, 2, 3])


def test_the_question_shows_each_answer_with_its_first_values():
    offer = "Give number_from: 'Sheet' (101, 102, 103) or 'position' (1, 2, 3)."
    with refused("invalid_card", offer):
        parse_pack(as_csv({"Sheet": rising(9)}))


SAMPLES = {
    "an address": (["dee77@x.org", "O'Neil & Co (2)", "$5"], "dee77@x.org, O'Neil & Co (2), $5"),
    "controls": (["\x1b[2J5", "\u202e7", "8\n9"], r"\x1b[2J5, \u202e7, 8\n9"),
    "a late digit": (["Ann", "Bob", "Cy", "2026-12-25", "Di 2"], "Di 2"),
    "a late change": ([2, 2, 2, 2, 5], "2, 5"),
    "a long note": (["", "x" * 99 + "7" + "y" * 99], "x" * 30 + "7" + "y" * 30),
}


@pytest.mark.parametrize(("values", "shown"), SAMPLES.values(), ids=SAMPLES)
def test_the_samples_are_the_files_own_and_show_the_digits_that_caused_the_question(values, shown):
    text = as_objects({"id": rising(len(values)), "note": values})
    with refused("invalid_card", f"'note' ({shown})"):
        parse_pack(text)
    assert offered(text) == ["id", "note", "position"]


@EACH_WAY
@pytest.mark.parametrize("form", ["N° {}", "n°{}", "Carte N° {}", "N.° {}"])
def test_a_degree_sign_may_stand_for_the_ordinal(write, form):
    numbers = [form.format(7), form.format(8), form.replace("°", "º").format(9)]
    assert parse_pack(write({"card": numbers})) == pack([7, 8, 9])


def test_an_error_about_a_number_offers_the_answers_to_on_error_too():
    errors = []
    parse_pack(as_csv({"card": [7, "8A", 9], "id": [4, 5, 6]}), on_error=errors.append)
    assert [answers(error) for error in errors] == [["card", "id", "position"]]


TWO_BOOKS = rising(6) * 2
NOT_FULL = {
    "two books": TWO_BOOKS,
    "three faces to a ticket": sorted(rising(4) * 3),
    "under half filled": [101, "", "", 104, *[""] * 8],
    "one filled": [*[""] * 11, 112],
}


@EACH_WAY
@pytest.mark.parametrize("values", NOT_FULL.values(), ids=NOT_FULL)
def test_numbers_that_repeat_or_are_mostly_blank_are_never_made_into_1_2_3(write, values):
    for name in "No.", "Sheet":
        assert offered(write({name: values})) == [name, "position"]
        assert asked(write({name: values}), "position") == pack(rising(12, 1))
    for count, name in ("id", "No."), ("id", "Sheet No"), ("Row", "Game card no"):
        assert offered(write({count: rising(12, 1), name: values})) == [count, name, "position"]
    assert asked(write({"id": rising(12), "price": values}), "id") == pack(rising(12))
    assert parse_pack(write({"card": rising(12), "No.": values})) == pack(rising(12))


def test_a_filtered_index_does_not_outrank_numbers_that_repeat():
    assert offered(as_csv({"": rising(12, 7), "Sheet": TWO_BOOKS})) == [
        "index",
        "Sheet",
        "position",
    ]


def test_two_books_are_refused_for_their_repeats():
    with refused("invalid_card", "12 bad cards", "Card 101: Its number is repeated"):
        parse_pack(as_csv({"No.": TWO_BOOKS}))


def test_a_nameless_column_that_mostly_repeats_numbers_no_card_even_with_on_error():
    text = as_csv({"price": [2, 2, 2, 2, 5]}).partition("\n")[2]
    with refused("invalid_card", "more than one way"):
        parse_pack(text, on_error=print)


def test_a_lone_code_is_no_prefix_and_number():
    assert asked(as_objects({"id": ["V1StGXR8"]}), "position") == pack([1])
    assert parse_pack(as_objects({"id": ["G1C7", "G1C8"]})) == pack([7, 8])


def titled(*titles):
    return "".join(f"{title}\n{card}\n\n" for title, card in zip(titles, CARDS, strict=False))


@pytest.mark.parametrize(
    "title",
    [
        "Card {}",
        "BINGO CARD #{}",
        "## Card {}",
        "St Mary's - Card {}",
        "Game 3 card {}",
        "{}",
        "No. {}",
    ],
)
def test_a_title_that_says_card_or_number_is_read(title):
    assert parse_pack(titled(*map(title.format, (9, 4, 6)))) == pack([9, 4, 6])


@pytest.mark.parametrize(
    ("title", "answer"),
    [
        *[("Center no {}", "center"), ("Kaart {}", "kaart"), ("Credit card {}", "card")],
        *[("{} dollars", "title"), ("Donation ....... {}", "title"), ("Town Hall No. {}", "hall")],
    ],
)
def test_any_other_title_is_asked_about(title, answer):
    assert asked(titled(*map(title.format, (9, 4, 6))), answer) == pack([9, 4, 6])


@EACH_COUNT
def test_a_number_in_a_heading_is_no_title(count):
    assert asked(as_five_rows({"Card 2": rising(count)}), "Card 2") == pack(rising(count))


def test_a_title_may_be_called_by_its_whole_name():
    text = titled("Town Hall No. 9", "Town Hall No. 4")
    assert parse_pack(text, number_from="Town Hall No.") == pack([9, 4])


def test_numbers_under_a_different_word_for_each_card_are_asked_about():
    names = {9: "Ann", 4: "Bob", 6: "Cy", 8: "Di"}
    labelled = [f"{names[n]} {n}: {forms.joined(cells(c))}" for n, c in pack(names).items()]
    keyed = [{names[n]: n, "grid": card.rows} for n, card in pack(names).items()]
    above = titled(*(f"{name} {n}" for n, name in names.items()))
    for text in above, "\n".join(labelled), json.dumps(keyed):
        assert asked(text, "other") == pack(names)


@pytest.mark.parametrize("title", ["Night 7", "Bingo 2026", "No. 7"])
def test_a_number_that_is_said_once_for_a_pack_numbers_nothing(title):
    assert parse_pack(titled(title, "", "")) == pack([1, 2, 3])
    assert parse_pack(f"{title}\n{as_csv({'id': [7, 8]})}") == pack([7, 8])


def test_a_title_over_one_card_or_two_may_be_the_first_cards_own():
    assert asked(titled("Night 7"), "position") == pack([1])
    assert asked(titled("Night 7", ""), "position") == pack([1, 2])
    assert asked(titled("Card 7", "", ""), "position") == pack([1, 2, 3])
    assert parse_pack(f"Bingo card 2026\n{as_csv({'card': [7, 8]})}") == pack([7, 8])


@pytest.mark.parametrize("form", ["{seed}\n{card}", "{seed}\n\n{card}", "{card}\n{seed}"])
def test_a_bare_number_above_or_below_the_only_card_may_be_a_seed(form):
    text = form.format(seed=4821, card=CARDS[0])
    assert asked(text, "position") == pack([1])
    assert asked(text, "title") == parse_pack(text.replace("4821", "Card 4821")) == pack([4821])
    assert parse_pack(form.format(seed=1, card=CARDS[0])) == pack([1])


@EACH_COUNT
def test_a_wrappers_count_numbers_nothing(count):
    text = f'{{"count": {count}, "version": 4, "cards": {as_objects({"id": rising(count)})}}}'
    assert parse_pack(text) == pack(rising(count))


def test_a_nested_key_has_its_whole_path_for_a_name():
    tickets = [{"sale": {"price": n}} for n in (7, 8, 9)]
    assert asked(as_objects({"ticket": tickets}), "position") == pack([1, 2, 3])
    assert offered(as_objects({"paid": [{"card": n} for n in (7, 8)]})) == ["paid.card", "position"]
    assert parse_pack(as_objects({"card": [{"number": n} for n in (7, 8)]})) == pack([7, 8])


@pytest.mark.parametrize("index", [[0, 1, 2], [2, 0, 1], [1, 2, 3]])
@pytest.mark.parametrize("heading", ["", "index", "Unnamed: 0"])
def test_an_index_that_only_counts_the_rows_is_no_rival(heading, index):
    assert parse_pack(as_csv({heading: index, "id": [7, 8, 9]})) == pack([7, 8, 9])
    assert asked(as_csv({heading: [5, 6, 7], "id": [7, 8, 9]}), "id") == pack([7, 8, 9])


FROM_0 = {
    "to_csv": (lambda index: as_csv({"": index}), "index"),
    "to_csv, twice": (lambda index: as_csv({"": index, "Unnamed: 0": index}), "index"),
    "reset_index": (lambda index: as_csv({"index": index}), "index"),
    "no header": (lambda index: as_csv({"": index}).partition("\n")[2], "column 1"),
    "keys": (lambda index: json.dumps({n: card.rows for n, card in pack(index).items()}), "key"),
}


@pytest.mark.parametrize(("write", "answer"), FROM_0.values(), ids=FROM_0)
@pytest.mark.parametrize("index", [[0], [0, 1, 2], [2, 0, 1], [0, 3, 4]])
def test_an_index_alone_is_asked_about(write, answer, index):
    assert asked(write(index), "position") == pack(rising(len(index), 1))
    assert asked(write(index), answer) == pack(index)


def one_short(index):
    return lines([ROW_NAMES, *([n, *cells(card)] for n, card in pack(index).items())], " ")


def split(index):
    data = [cells(card) for card in pack(index).values()]
    return json.dumps({"columns": ROW_NAMES, "index": index, "data": data})


LABELLED = {
    **{name: FROM_0[name] for name in ("to_csv", "to_csv, twice", "reset_index")},
    "readr": (lambda index: as_csv({"...1": index}), "...1"),
    "printed": (one_short, "column 1"),
    "split": (split, "index"),
}


@pytest.mark.parametrize(("write", "answer"), LABELLED.values(), ids=LABELLED)
def test_an_index_is_the_answer_only_if_it_counts_1_2_3(write, answer):
    assert parse_pack(write([1, 2, 3])) == pack([1, 2, 3])
    for index in [300], [300, 301, 302], [3, 5, 8], [3, 1, 2]:
        assert asked(write(index), "position") == pack(rising(len(index), 1))
        assert asked(write(index), answer) == pack(index)


def test_a_count_from_0_that_has_a_name_is_read():
    from_0 = pack([0, 1, 2])
    assert parse_pack(as_csv({"": [0, 1, 2], "id": [0, 1, 2]})) == from_0
    assert parse_pack(json.dumps({f"card-{n}": c.rows for n, c in from_0.items()})) == from_0


def spaced(headings, *columns):
    records = [[*values, *cells(card)] for values, card in beside(dict(enumerate(columns)))]
    return lines([[headings, *ROW_NAMES], *records], "  ")


SPACED = {  # The text, and the answer that gives 101, 102, 103, or none if it is read at once.
    "pandas": (spaced("Card No", [0, 1, 2], rising(3)), "No"),
    "R": (spaced('"Card Number"', [1, 2, 3], rising(3)), 'Number"'),
    "a name on its neighbour": (spaced("Seat No card", rising(3, 7), rising(3)), "No"),
    "two headings": (spaced("card seat", rising(3), rising(3, 7)), "card"),
    "another word": (spaced("Card price", rising(3)), "Card"),
    "no index": (spaced("Card No", rising(3)), "Card"),
    "another's words": (spaced("card Sold to", rising(3), ["Ann", "Bob", "Cy"]), "card"),
    "one word": (spaced("card", [0, 1, 2], rising(3)), None),
    "no rival": (spaced("card price", rising(3), [2, 2, 2]), "card"),
}


@pytest.mark.parametrize(("text", "answer"), SPACED.values(), ids=SPACED)
def test_a_word_of_a_header_that_spaces_separate_is_not_taken_for_a_heading(text, answer):
    assert (asked(text, answer) if answer else parse_pack(text)) == pack(rising(3))


def test_an_index_under_the_first_word_of_a_heading_is_not_the_answer():
    for index in [0, 1], [300, 301], [7, 4]:
        assert asked(spaced("Card holder", index, ["Ann", "Bob"]), "position") == pack([1, 2])
    assert parse_pack(spaced("Card holder", [1, 2], ["Ann", "Bob"])) == pack([1, 2])
    assert offered(spaced("Card code", rising(12, 1), TWO_BOOKS)) == ["Card", "code", "position"]


def test_a_spare_word_does_not_shift_the_cells():
    records = [[n, *cells(card), "paid"] for n, card in pack(rising(3)).items()]
    text = lines([["Card No", *ROW_NAMES, "note"], *records], " ")
    assert asked(text, "Card") == pack(rising(3))


@EACH_COUNT
@pytest.mark.parametrize("keys", [("layout", "balls"), ("v1", "flat24"), ("balls", "grid")])
@pytest.mark.parametrize("other_form", forms.JSON_FORMS.values(), ids=forms.JSON_FORMS)
def test_one_face_in_two_forms_is_one_card(count, keys, other_form):
    true_pack = pack(rising(count))
    records = [
        {"id": n, keys[0]: other_form(card), keys[1]: card.rows} for n, card in true_pack.items()
    ]
    assert parse_pack(json.dumps(records)) == true_pack
    by_form = {key: [record[key] for record in records] for key in keys}
    assert parse_pack(json.dumps({"ids": list(true_pack), **by_form})) == true_pack


def test_two_forms_that_place_the_balls_differently_are_refused():
    swapped = [CARDS[0].rows[at] for at in (1, 0, 2, 3, 4)]
    with refused("invalid_card", "Card 101: The text holds more than one card"):
        parse_pack(json.dumps([{"id": 101, "layout": swapped, "balls": cells(CARDS[0])}]))


def test_two_records_may_hold_the_same_face():
    records = {name: {"id": n, "grid": CARDS[0].rows} for name, n in [("Ann", 7), ("Bob", 8)]}
    assert parse_pack(json.dumps(records)) == {7: CARDS[0], 8: CARDS[0]}


GRID = CARDS[0].rows
ONE_CARD = {
    "an id in a wrapper": ({"id": 9, "cards": [GRID]}, 9),
    "a pk in a wrapper": ([{"model": "hall.card", "pk": 9, "fields": {"grid": GRID}}], 9),
}
ONE_CARD_IN_DOUBT = {
    "its own object": ({"folio": 7, "grid": GRID}, "folio", 7),
    "its own object, in a reply": ({"code": 200, "data": {"folio": 7, "grid": GRID}}, "folio", 7),
    "beside its letters": ({"folio": 7, **forms.keyed("BINGO", CARDS[0].columns)}, "folio", 7),
    "beside a nested number": ({"folio": 7, "grid": GRID, "image": {"width": 300}}, "folio", 7),
    "an id beside a title": ({"id": 1, "title": "Game 2", "grid": GRID}, "id", 1),
    "an id under a code": ({"code": 200, "data": {"id": 1, "grid": GRID}}, "id", 1),
    "a wrapped object": ({"code": 200, "card": {"grid": GRID}}, "code", 200),
    "a wrapped list": ({"status": 200, "cards": [GRID]}, "status", 200),
    "a reply's body": ({"code": 200, "data": GRID}, "code", 200),
    "a nested object": ({"grid": GRID, "image": {"width": 200}}, "image.width", 200),
    "a numbered key": ({"id": 7, "grid1": GRID}, "id", 7),
}


@pytest.mark.parametrize(("value", "number"), ONE_CARD.values(), ids=ONE_CARD)
def test_one_card_takes_a_lone_number_from_its_wrapper(value, number):
    assert parse_pack(json.dumps(value)) == pack([number])


@pytest.mark.parametrize("case", ONE_CARD_IN_DOUBT)
def test_one_card_shows_no_series_so_any_other_key_is_asked_about(case):
    value, key, number = ONE_CARD_IN_DOUBT[case]
    assert asked(json.dumps(value), key) == pack([number])


@EACH_WAY
@EACH_COUNT
@pytest.mark.parametrize("first_id", [1, 40])
def test_an_id_is_asked_about_beside_other_numbers(write, count, first_id):
    folios = rising(count)[::-1]
    assert asked(write({"id": rising(count, first_id), "folio": folios}), "folio") == pack(folios)


def test_a_lone_cards_smudged_number_does_not_give_way_to_its_price():
    assert offered(lines([["101A", 2, *cells(CARDS[0])]])) == ["column 1", "column 2", "position"]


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
    read = parse_pack(text) if name == "card" else asked(text, name)
    assert read == parse_pack(text, number_from="column 2") == pack(rising(3))
    assert parse_pack(text, number_from="column 1") == pack(labels)


ONE_SHORT = {
    "R's own headings": ([f"V{n}" for n in range(1, 27)], lambda n, x: [n - 100, n, *x]),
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
def test_a_half_blank_column_with_no_heading_is_asked_about(count):
    records = [[n, *cells(card), n % 2 * n or ""] for n, card in pack(rising(count)).items()]
    assert asked(lines(records), "column 1") == pack(rising(count))


@pytest.mark.parametrize("rounded", ["4.00638e+12", "4.00638E+12", "4e+12", "4.00638e12"])
@EACH_COUNT
def test_numbers_that_a_spreadsheet_rounded_are_refused(rounded, count):
    with refused("invalid_card", rounded, "'position'"):
        parse_pack(as_csv({"barcode": [rounded] * count}))


@pytest.mark.parametrize("count", [1, 2, 3, 5, 24, 25, 26, 27, 50, 60])
def test_a_layout_is_read_the_same_at_every_count(count):
    numbers, faces = rising(count, 12), [card.rows for card in CARDS[:count]]
    data = [cells(card) for card in CARDS[:count]]
    records = [[n, *record] for n, record in zip(numbers, data, strict=True)]
    for text in (
        as_data_frame({"card": numbers}),
        json.dumps({"columns": ["card", *ROW_NAMES], "data": records}),
        json.dumps({"headers": ["card", *ROW_NAMES], "rows": records}),
        json.dumps({"ids": numbers, "cards": faces}),
    ):
        assert parse_pack(text) == pack(numbers), text
    for names in ROW_NAMES, list(range(25)):
        text = json.dumps({"columns": names, "index": numbers, "data": data})
        assert asked(text, "index") == pack(numbers)
    assert asked(as_data_frame({"folio": numbers, "price": [2] * count}), "folio") == pack(numbers)
