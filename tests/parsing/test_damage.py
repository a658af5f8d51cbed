"""A damaged text gives the card that it really shows, or a refusal, and never another card."""

import forms
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import CARD, examples, refused

import classic_bingo as bingo
from classic_bingo.parsing import parse_card, parse_pack

SEEDS = st.integers(0, 2**32)
CENTRES = st.sampled_from(["FREE", 0])
BOTH_WAYS = pytest.mark.parametrize("by_column", [False, True], ids=["rows", "columns"])
EVERY_PACK_FORM = pytest.mark.parametrize(
    ("form", "numbered"),
    [*((f, True) for f in forms.PACK_FORMS), *((f, False) for f in forms.UNNUMBERED_FORMS)],
)
NUMBERS = st.lists(st.integers(1, 80) | st.integers(0, 9_999), min_size=3, max_size=4, unique=True)


def allowed(lines):
    """A blank between spaces leaves no trace, so the text may show the cells without it."""
    return {forms.shown(lines), forms.shown([[c for c in line if c != ""] for line in lines])}


def assert_not_misread(write, lines):
    try:
        assert parse_card(text := write(lines)).rows in allowed(lines), text
    except bingo.BingoError as error:
        assert error.code == "invalid_card"


def assert_spoils_one_card(write, pack, victim, cards):
    errors = []
    read = dict(parse_pack(text := write(pack), on_error=errors.append))
    if victim in read:
        assert read.pop(victim).rows in allowed(pack[victim]) and not errors, text
    else:
        assert errors, text
    assert read == {n: card for n, card in cards.items() if n != victim}, text


@pytest.mark.parametrize("form", forms.CARD_FORMS)
@examples(50)
@given(seed=SEEDS, by_column=st.booleans(), centre=CENTRES, data=st.data())
def test_a_damaged_card_is_never_misread(form, seed, by_column, centre, data):
    card, write = bingo.deal_card(1, seed=seed), forms.CARD_FORMS[form]
    lines = forms.lines_of(card, by_column, centre)
    assert parse_card(write(lines)) == card

    assert_not_misread(write, data.draw(forms.damaged(lines)))


@pytest.mark.parametrize("form", forms.CARD_FORMS)
@BOTH_WAYS
def test_damage_to_any_cell_is_never_misread(form, by_column):
    for lines in forms.each_damage(forms.lines_of(CARD, by_column, "FREE")):
        assert_not_misread(forms.CARD_FORMS[form], lines)


@pytest.mark.parametrize("form", forms.LABELLED)
@examples(20)
@given(seed=SEEDS, swap=st.lists(st.integers(-5, -1), min_size=2, max_size=2, unique=True))
def test_two_labelled_lines_that_are_swapped_go_by_their_letters_or_are_refused(form, seed, swap):
    card, (a, b) = bingo.deal_card(1, seed=seed), swap
    text = forms.CARD_FORMS[form](forms.lines_of(card, form == "lettered", "FREE")).splitlines()
    text[a], text[b] = text[b], text[a]
    if form == "lettered":
        assert parse_card("\n".join(text)) == card
    else:
        with refused("invalid_card", "order of their labels"):
            parse_card("\n".join(text))


@EVERY_PACK_FORM
@examples(30)
@given(seed=SEEDS, numbers=NUMBERS, by_column=st.booleans(), centre=CENTRES, data=st.data())
def test_damage_to_a_pack_spoils_one_card(form, numbered, seed, numbers, by_column, centre, data):
    write = (forms.PACK_FORMS if numbered else forms.UNNUMBERED_FORMS)[form]
    numbers = numbers if numbered else [1, 2, 3]
    cards = dict(zip(numbers, bingo.deal_cards(4, seed=seed), strict=False))
    pack = {number: forms.lines_of(card, by_column, centre) for number, card in cards.items()}
    assert parse_pack(write(pack)) == cards

    victim = data.draw(st.sampled_from(numbers))
    pack[victim] = data.draw(forms.damaged(pack[victim]))
    assert_spoils_one_card(write, pack, victim, cards)


@EVERY_PACK_FORM
@BOTH_WAYS
def test_damage_to_any_cell_of_a_pack_spoils_one_card(form, numbered, by_column):
    write = (forms.PACK_FORMS if numbered else forms.UNNUMBERED_FORMS)[form]
    numbers = (12, 41, 107) if numbered else (1, 2, 3)
    cards = dict(zip(numbers, bingo.deal_cards(3, seed=7), strict=True))
    pack = {number: forms.lines_of(card, by_column, "FREE") for number, card in cards.items()}
    victim = numbers[
        by_column
    ]  # The file's first cell is in one, and a card between two in the other.
    for lines in forms.each_damage(pack[victim]):
        assert_spoils_one_card(write, {**pack, victim: lines}, victim, cards)


def test_a_smudge_like_a_cards_number_spoils_no_other_card():
    pack = {n: forms.lines_of(bingo.deal_card(n, seed=7), False, "FREE") for n in (1, 2, 3)}
    pack[3][0][0], errors = "#5", []
    read = parse_pack(forms.UNNUMBERED_FORMS["blocks"](pack), on_error=errors.append)
    assert (list(read), len(errors)) == ([1, 2], 1)
