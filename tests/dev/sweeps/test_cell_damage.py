"""Damage to any cell, in any form, is never misread and spoils no other card."""

import forms
import pytest
from damage import (
    CENTRES,
    EVERY_PACK_FORM,
    SEEDS,
    assert_not_misread,
    assert_spoils_one_card,
    three_cards,
)
from hypothesis import given
from hypothesis import strategies as st
from support import CARD, examples

import classic_bingo as bingo
from classic_bingo.parsing import parse_pack

BOTH_WAYS = pytest.mark.parametrize("by_column", [False, True], ids=["rows", "columns"])
NUMBERS = st.lists(st.integers(1, 80) | st.integers(1, 9_999), min_size=3, max_size=4, unique=True)


@pytest.mark.parametrize("form", forms.CARD_FORMS)
@BOTH_WAYS
def test_damage_to_any_cell_is_never_misread(form, by_column):
    for lines in forms.each_damage(forms.lines_of(CARD, by_column, "FREE")):
        assert_not_misread(forms.CARD_FORMS[form], lines)


@EVERY_PACK_FORM
@examples(30)
@given(seed=SEEDS, numbers=NUMBERS, by_column=st.booleans(), centre=CENTRES, data=st.data())
def test_damage_to_a_pack_spoils_one_card(write, numbered, seed, numbers, by_column, centre, data):
    numbers = numbers if numbered else [1, 2, 3]
    cards = dict(zip(numbers, bingo.deal_cards(4, seed=seed), strict=False))
    pack = {number: forms.lines_of(card, by_column, centre) for number, card in cards.items()}
    assert parse_pack(write(pack)) == cards

    victim = data.draw(st.sampled_from(numbers))
    pack[victim] = data.draw(forms.damaged(pack[victim]))
    assert_spoils_one_card(write, pack, victim, cards)


@EVERY_PACK_FORM
@BOTH_WAYS
def test_damage_to_any_cell_of_a_pack_spoils_one_card(write, numbered, by_column):
    cards = three_cards(numbered)
    pack = {number: forms.lines_of(card, by_column, "FREE") for number, card in cards.items()}
    # The file's first cell is in one, and a card between two in the other.
    victim = list(cards)[by_column]
    for lines in forms.each_damage(pack[victim]):
        assert_spoils_one_card(write, {**pack, victim: lines}, victim, cards)
