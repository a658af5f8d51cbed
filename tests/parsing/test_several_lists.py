"""JSON objects that hold cards under several keys: no card is lost, and no order is made up."""

import json

import forms
import pytest
from asking import asked, offered
from support import refused

import classic_bingo as bingo
from classic_bingo.parsing import parse_pack

CARDS = bingo.deal_cards(7, seed=7)
A, B, C, D = (card.rows for card in CARDS[:4])
SWAPPED = tuple(A[at] for at in (1, 0, 2, 3, 4))


def faces(pack):
    return {number: card.rows for number, card in pack.items()}


def read(members, **options):
    return faces(parse_pack(json.dumps(members), **options))


def records(key, *grids, first=7):
    return [{key: number, "grid": grid} for number, grid in enumerate(grids, first)]


UNNUMBERED = {  # The object, and its cards in the order of the text.
    "a spare with a listed face": ({"cards": [A, B], "spare": A}, [A, B, A]),
    "the same, first": ({"spare": B, "cards": [A, B]}, [B, A, B]),
    "beside a list of one": ({"cards": [A], "spare": A}, [A, A]),
    "a spare with another face": ({"cards": [A, B], "spare": C}, [A, B, C]),
    "the same balls in other places": ({"cards": [A, B], "spare": SWAPPED}, [A, B, SWAPPED]),
    "a list of winners": ({"winners": [C], "cards": [A, B, C, D]}, [C, A, B, C, D]),
    "two lists": ({"sold": [A, B], "unsold": [C, D]}, [A, B, C, D]),
    "one list twice": ({"cards": [A, B], "winners": [A, B]}, [A, B, A, B]),
    "numbers in a third list": ({"ids": [7, 8, 9], "sold": [A, B], "new": [C]}, [A, B, C]),
    "only a price in common": (
        {"cards": [{"price": 2, "grid": A}] * 2, "spare": {"price": 2, "grid": A}},
        [A, A, A],
    ),
}


@pytest.mark.parametrize(("members", "grids"), UNNUMBERED.values(), ids=UNNUMBERED)
def test_several_keys_give_the_cards_no_order(members, grids):
    keys = [repr(key) for key in members if key != "ids"]
    for value in members, {"data": members}:
        with refused("invalid_card", *keys, "give that list alone"):
            read(value, on_error=print)
        assert faces(asked(json.dumps(value), "position")) == dict(enumerate(grids, 1))


def test_numbers_of_their_own_number_the_cards_of_several_lists():
    lists = {"sold": records("id", A, B), "unsold": records("id", C, D, first=3)}
    assert read(lists) == {7: A, 8: B, 3: C, 4: D}


def test_one_card_for_each_name_is_in_the_order_of_the_text():
    assert read({"Ann": [A], "Bob": [B]}) == read({"Ann": A, "Bob": B}) == {1: A, 2: B}


@pytest.mark.parametrize("form", forms.JSON_FORMS.values(), ids=forms.JSON_FORMS)
@pytest.mark.parametrize("count", [1, 2, 7])
def test_a_lone_card_with_a_listed_face_and_number_is_passed_over(form, count):
    grids = [card.rows for card in CARDS[:count]]
    cards = records("id", *grids)
    winner = {"id": f"00{6 + count}", "prize": 50, "grid": form(CARDS[count - 1])}
    for members in {"cards": cards, "winner": winner}, {"winner": winner, "cards": cards}:
        assert read(members) == dict(enumerate(grids, 7))
        assert read(members, number_from="position") == dict(enumerate(grids, 1))


def test_the_number_that_shows_a_repeat_is_the_one_that_numbers_the_pack():
    members = {"cards": records("folio", A, B, A), "winner": {"folio": 7, "grid": A}}
    assert faces(asked(json.dumps(members), "folio")) == {7: A, 8: B, 9: A}


def test_a_lone_card_may_give_the_same_number_under_another_key():
    for cards in records("id", A, B), {"7": A, "8": B}:
        assert read({"cards": cards, "winner": {"card": 8, "grid": B}}) == {7: A, 8: B}


def test_every_refusal_of_a_number_counts_the_cards_under_each_key():
    for cards, winners in ([A, B], [B]), (records("id", A, B), records("id", A)):
        with refused("invalid_card", "2 under 'cards', 1 under 'winners'", "give that list alone"):
            read({"cards": cards, "winners": winners})


def test_a_lone_card_with_a_listed_face_and_another_number_is_kept():
    for members in (
        {"cards": records("id", A, B), "spare": {"id": 9, "grid": A}},
        {"sold": {"7": A, "8": B}, "unsold": {"9": A}},
    ):
        assert read(members) == {7: A, 8: B, 9: A}


@pytest.mark.parametrize("spare", [A, {"serial": 9, "grid": A}, {"prize": 7, "grid": A}])
def test_a_lone_card_with_a_listed_face_and_no_such_number_is_reported(spare):
    members, errors = {"cards": records("id", A, B), "spare": spare}, []
    assert "id" in offered(json.dumps(members))
    assert read(members, number_from="id", on_error=errors.append) == {7: A, 8: B}
    assert ["position 3: It has no number" in str(error) for error in errors] == [True]
    assert read(members, number_from="position") == {1: A, 2: B, 3: A}


def test_a_lone_card_of_another_series_is_not_passed_over():
    cards = [{"id": f"A-{number}", "grid": grid} for number, grid in [(7, A), (8, B)]]
    with refused("invalid_card", "'B-7'", "prefix"):
        read({"cards": cards, "spare": {"id": "B-7", "grid": A}})


@pytest.mark.parametrize("grid", [B, C, SWAPPED])
def test_a_lone_card_with_a_listed_number_and_another_face_is_refused(grid):
    with refused("invalid_card", "Card 7: Its number is repeated"):
        read({"cards": records("id", A, B), "winner": {"id": 7, "grid": grid}})
