"""Whatever the names and the layout, the reader gives the true pack or asks.

The generator knows which field is the true number, and what kind of name it gave each field.
"""

import json
import re

import forms
import pytest
from asking import offered
from hypothesis import given
from hypothesis import strategies as st
from support import examples

import classic_bingo as bingo
from classic_bingo.parsing import parse_pack

CELL_NAMES = [f"{letter}{row}" for row in range(1, 6) for letter in "BINGO"]
SAYS_CARD = st.sampled_from(["card", "Card No.", "card_id", "cardNumber", "Bingo card #", "Karte"])
SAYS_NUMBER = st.sampled_from(["id", "pk", "No.", "number", "ticket", "serial", "face", "boleto"])
TELLING_WORDS = st.sampled_from(["card", "no", "id", "number", "ticket", "price", "game", "hall"])
ANY_WORD = st.sampled_from(["Credit", "Sheet", "Donation", "Barcode", "user", "Town"]) | st.text(
    "bdghjmquvwzéñ", min_size=2, max_size=8
)


@st.composite
def any_other_name(draw):
    """It has a word that says neither card nor number, among any that do."""
    words = draw(st.permutations([draw(ANY_WORD), *draw(st.lists(TELLING_WORDS, max_size=2))]))
    return draw(st.sampled_from([" ", "_"])).join(words)


def table(records_of, cell_names, between=","):
    def write(names, cards):
        records = [record for values, card in cards for record in records_of(values, card)]
        return "\n".join(forms.joined(each, between) for each in [[*names, *cell_names], *records])

    return write


def each_card(text_of, between="\n\n", before="", after=""):
    def write(names, cards):
        texts = (text_of(dict(zip(names, values, strict=True)), card) for values, card in cards)
        return before + between.join(texts) + after

    return write


def on_row(place):
    def records(values, card):
        blanks = [""] * len(values)
        return [[*(values if at == place else blanks), *row] for at, row in enumerate(card.rows)]

    return records


def title(fields):
    return ", ".join(f"{name} {value}" for name, value in fields.items())


def cells(card):
    return forms.flat(card.rows)


def as_object(fields, card):
    return json.dumps({**fields, "grid": card.rows})


def lists_beside(names, cards):
    lists = {name: [values[at] for values, _ in cards] for at, name in enumerate(names)}
    return json.dumps({**lists, "grids": [card.rows for _, card in cards]})


def data_frame(names, cards):
    data = [[*values, *cells(card)] for values, card in cards]
    index = list(range(len(data)))
    return json.dumps({"columns": [*names, *CELL_NAMES], "index": index, "data": data})


LAYOUTS = {
    "a card to a line": table(lambda values, card: [[*values, *cells(card)]], CELL_NAMES),
    "tabs": table(lambda values, card: [[*values, *cells(card)]], CELL_NAMES, "\t"),
    "five rows": table(lambda values, card: [[*values, *row] for row in card.rows], "BINGO", ";"),
    "beside the first row": table(on_row(0), "BINGO"),
    "beside the middle row": table(on_row(2), "BINGO"),
    "beside the last row": table(on_row(4), "BINGO"),
    "a grid in a field": table(lambda v, card: [[*v, f'"{forms.grid(card.rows, " ")}"']], ["grid"]),
    "titles": each_card(lambda fields, card: f"{title(fields)}\n{card}"),
    "footers": each_card(lambda fields, card: f"{forms.grid(card.rows)}\n{title(fields)}"),
    "labels": each_card(lambda f, card: f"{title(f)}: {forms.joined(cells(card), ' ')}", "\n"),
    "JSON": each_card(as_object, ",", "[", "]"),
    "wrapped JSON": each_card(as_object, ",", '{"cards": [', "]}"),
    "JSON Lines": each_card(as_object, "\n"),
    "lists beside the cards": lists_beside,
    "a data frame": data_frame,
}
EVERY_LAYOUT = pytest.mark.parametrize("write", LAYOUTS.values(), ids=LAYOUTS)


@st.composite
def packs(draw, true_name, rivals):
    """The names, each card with its values, and the true pack. No two fields agree, or count."""
    count = draw(st.integers(1, 6))
    series = st.lists(
        st.integers(2, 99) | st.integers(100, 2 * 10**12),
        min_size=count,
        max_size=count,
        unique=True,
    )
    names = [draw(true_name), *draw(rivals)]
    names = list({name.lower(): name for name in reversed(names)}.values())[::-1]
    columns = draw(st.lists(series, min_size=len(names), max_size=len(names), unique_by=tuple))
    cards = bingo.deal_cards(count, seed=draw(st.integers(0, 2**32)))
    order = draw(st.permutations(range(len(names))))
    values = zip(*(columns[at] for at in order), strict=True)
    true_pack = dict(zip(columns[0], cards, strict=True))
    return [names[at] for at in order], list(zip(values, cards, strict=True)), true_pack


def assert_asks(text, true_pack):
    assert true_pack in [parse_pack(text, number_from=answer) for answer in offered(text)], text


@EVERY_LAYOUT
@examples(10)
@given(packs(any_other_name(), st.lists(any_other_name(), max_size=1)))
def test_numbers_under_any_other_name_are_asked_about(write, drawn):
    names, cards, true_pack = drawn
    assert_asks(write(names, cards), true_pack)
    assert list(parse_pack(write(names, cards), number_from="position").values()) == [
        card for _, card in cards
    ]


@EVERY_LAYOUT
@examples(10)
@given(
    packs(any_other_name(), st.tuples(SAYS_NUMBER))
    | packs(SAYS_NUMBER, st.tuples(any_other_name()))
)
def test_a_name_that_says_number_is_asked_about_beside_any_rival(write, drawn):
    names, cards, true_pack = drawn
    assert_asks(write(names, cards), true_pack)


@EVERY_LAYOUT
@examples(10)
@given(
    packs(SAYS_CARD, st.lists(SAYS_NUMBER | any_other_name(), max_size=1))
    | packs(SAYS_NUMBER, st.just([]))
)
def test_a_name_that_says_card_or_a_lone_one_that_says_number_gives_the_true_pack(write, drawn):
    names, cards, true_pack = drawn
    assert parse_pack(text := write(names, cards)) == true_pack, text


@st.composite
def repeated_or_mostly_blank(draw):
    """Some cards have one of two numbers, and the first two cards differ."""
    others = st.sampled_from([101, 102]) if draw(st.booleans()) else st.just("")
    return [102, 101, *draw(st.lists(others, min_size=3, max_size=6))]


@EVERY_LAYOUT
@examples(5)
@given(SAYS_CARD | SAYS_NUMBER | any_other_name(), repeated_or_mostly_blank(), st.integers(0, 99))
def test_numbers_that_repeat_or_are_mostly_blank_are_never_made_up(write, name, values, seed):
    cards = bingo.deal_cards(len(values), seed=seed)
    text = write([name], [([value], card) for value, card in zip(values, cards, strict=True)])
    assert len(offered(text)) > 1, text
    assert parse_pack(text, number_from="position") == dict(enumerate(cards, 1)), text


ANY_NAME = SAYS_CARD | SAYS_NUMBER | any_other_name()


@examples(100)
@given(
    packs(ANY_NAME, st.lists(ANY_NAME, max_size=2)), st.sampled_from([None, 0, 1]), st.booleans()
)
def test_a_table_parted_by_spaces_gives_the_true_pack_or_offers_it(drawn, first_index, has_notes):
    names, cards, true_pack = drawn
    records = [[*names, *CELL_NAMES, *["note"] * has_notes]]
    for row, (values, card) in enumerate(cards):
        index = [] if first_index is None else [first_index + row]
        records.append([*index, *values, *cells(card), *["paid"] * has_notes])
    text = "\n".join(forms.joined(record, "  ") for record in records)
    try:
        assert parse_pack(text) == true_pack, text
    except bingo.InvalidInputError:
        assert_asks(text, true_pack)


@examples(50)
@given(
    packs(SAYS_CARD | SAYS_NUMBER, st.just([])),
    st.lists(ANY_WORD | st.sampled_from(["grid", "v1", "v2", "7"]), min_size=3, unique=True),
    st.lists(st.sampled_from(list(forms.JSON_FORMS)), min_size=2, max_size=3, unique=True),
)
def test_several_forms_of_a_card_under_any_keys_are_one_card(drawn, keys, kinds):
    [name], _, true_pack = drawn
    writers = dict(zip(keys, map(forms.JSON_FORMS.get, kinds), strict=False))
    records = [
        {name: number, **{key: write(card) for key, write in writers.items()}}
        for number, card in true_pack.items()
    ]
    assert parse_pack(text := json.dumps(records)) == true_pack, text


@pytest.mark.parametrize("form", forms.PACK_FORMS)
@examples(10)
@given(
    seed=st.integers(0, 2**32), byte=st.integers(0, 255), by_column=st.booleans(), data=st.data()
)
def test_one_damaged_byte_gives_what_the_digits_spell_or_a_report(
    form, seed, byte, by_column, data
):
    true_pack = dict(enumerate(bingo.deal_cards(3, seed=seed), 101))
    lines = {number: forms.lines_of(card, by_column, "FREE") for number, card in true_pack.items()}
    victim = data.draw(st.sampled_from(list(lines)))
    line, cell = divmod(data.draw(st.sampled_from([*range(12), *range(13, 25)])), 5)
    digits = bytearray(str(lines[victim][line][cell]).encode())
    damaged = digits.copy()
    damaged[data.draw(st.integers(0, len(digits) - 1))] = byte

    lines[victim][line][cell] = 987_654_321  # It keeps the place, in any form, for the bytes.
    text = forms.PACK_FORMS[form](lines).encode()
    before, _, after = text.rpartition(b"987654321")
    text = before.replace(b"987654321", digits) + damaged + after.replace(b"987654321", digits)

    errors = []
    try:
        read = dict(parse_pack(text, on_error=errors.append))
    except bingo.BingoError:
        return
    card = read.pop(victim, None)
    assert read.items() <= true_pack.items(), text
    assert errors or len(read) == 2, text
    if card is None:
        assert errors, text
    elif card != true_pack[victim]:
        lines[victim][line][cell] = int(re.sub(rb"\D", b"", damaged))
        assert byte < 128 and card.rows == forms.shown(lines[victim]), text
