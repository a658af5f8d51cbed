"""A damaged text gives the card that it really shows, or a refusal, and never another card.

`dev/sweeps` damages every cell and every line in every way.
"""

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
from support import examples, refused

import classic_bingo as bingo
from classic_bingo.parsing import parse_card, parse_pack


@pytest.mark.parametrize("form", forms.CARD_FORMS)
@examples(50)
@given(seed=SEEDS, by_column=st.booleans(), centre=CENTRES, data=st.data())
def test_a_damaged_card_is_never_misread(form, seed, by_column, centre, data):
    card, write = bingo.deal_card(1, seed=seed), forms.CARD_FORMS[form]
    lines = forms.lines_of(card, by_column, centre)
    assert parse_card(write(lines)) == card

    assert_not_misread(write, data.draw(forms.damaged(lines)))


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
def test_a_card_that_lacks_a_cell_spoils_no_other_card(write, numbered):
    cards = three_cards(numbered)
    for victim in cards:
        pack = {number: forms.lines_of(card, False, "FREE") for number, card in cards.items()}
        assert parse_pack(write(pack)) == cards
        del pack[victim][1][3]
        assert_spoils_one_card(write, pack, victim, cards)


def test_a_smudge_like_a_cards_number_spoils_no_other_card():
    pack = {n: forms.lines_of(bingo.deal_card(n, seed=7), False, "FREE") for n in (1, 2, 3)}
    pack[3][0][0], errors = "#5", []
    read = parse_pack(forms.UNNUMBERED_FORMS["blocks"](pack), on_error=errors.append)
    assert (list(read), len(errors)) == ([1, 2], 1)
