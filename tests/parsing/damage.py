"""What a damaged text may give: the card that it really shows, or a refusal."""

import forms
import pytest
from hypothesis import strategies as st

import classic_bingo as bingo
from classic_bingo.parsing import parse_card, parse_pack

SEEDS = st.integers(0, 2**32)
CENTRES = st.sampled_from(["FREE", 0])
EVERY_PACK_FORM = pytest.mark.parametrize(
    ("write", "numbered"),
    [pytest.param(f, True, id=name) for name, f in forms.PACK_FORMS.items()]
    + [pytest.param(f, False, id=f"bare {name}") for name, f in forms.UNNUMBERED_FORMS.items()],
)


def three_cards(numbered):
    numbers = (12, 41, 107) if numbered else (1, 2, 3)
    return dict(zip(numbers, bingo.deal_cards(3, seed=7), strict=True))


def allowed(lines):
    """A blank between spaces leaves no trace, so the text may show the cells without it."""
    return {forms.shown(lines), forms.shown([[c for c in line if c != ""] for line in lines])}


def assert_not_misread(write, lines):
    try:
        assert parse_card(text := write(lines)).rows in allowed(lines), text
    except bingo.BingoError as error:
        assert error.code == "invalid_card"


def assert_spoils_one_card(write, pack, victim, cards):
    errors, text = [], write(pack)
    # A line that is a field short may lack its price, which then varies, so the reader would ask.
    answer = "Ticket" if write is forms.PACK_FORMS["other columns"] else None
    read = dict(parse_pack(text, number_from=answer, on_error=errors.append))
    if victim in read:
        assert read.pop(victim).rows in allowed(pack[victim]) and not errors, text
    else:
        assert errors, text
    assert read == {n: card for n, card in cards.items() if n != victim}, text
