"""Whatever happens to a pack's lines, each card comes out under its own number or is reported.

Every line of every form is damaged in every way, so nothing here is left to chance.
"""

import re

import forms
import pytest

import classic_bingo as bingo
from classic_bingo.parsing import parse_pack

TOO_FEW_FOR_A_CARD = 2  # So many numbers, alone on the last line, may be a footer.
WORDS = ["Total", "Sum", "Page", "Card", "BINGO", "FREE", "Total Fitness", "id", "Nº", "x"]
EVERY_FORM = pytest.mark.parametrize(
    ("write", "numbers"),
    [pytest.param(f, (101, 102, 107), id=name) for name, f in forms.PACK_FORMS.items()]
    + [pytest.param(f, (41, 12), id=f"{name}, two") for name, f in forms.PACK_FORMS.items()]
    + [pytest.param(f, (1, 2, 3), id=f"bare {name}") for name, f in forms.UNNUMBERED_FORMS.items()],
)


def dropped(lines, at):
    yield lines[:at] + lines[at + 1 :]


def doubled(lines, at):
    yield lines[: at + 1] + lines[at:]


def split(lines, at):
    """At each of its first and last few characters and gaps, and in the middle."""
    line = lines[at]
    gaps = [edge for gap in re.finditer(r"[,;\t ]", line) for edge in gap.span()]
    for cut in {1, 2, -1, -2, *gaps[:6], *gaps[-6:], *gaps[len(gaps) // 2 :][:2]}:
        yield [*lines[:at], line[:cut], line[cut:], *lines[at + 1 :]]


def joined(lines, at):
    for glue in " ", ",", ";":
        yield [*lines[:at], glue.join(lines[at : at + 2]), *lines[at + 2 :]]


def put_in(lines, at):
    for line in "", "Total", "Card", "B I N G O":
        yield [*lines[:at], line, *lines[at:]]


def written(write, cards, by_column):
    return write({n: forms.lines_of(card, by_column, "FREE") for n, card in cards.items()})


def outcome(text):
    """The cards that were read, and whether anything was reported."""
    errors = []
    try:
        return dict(parse_pack(text, on_error=errors.append)), bool(errors)
    except bingo.BingoError:
        return {}, True


def digits(text):
    return sorted(re.findall(r"\d+", text))


@EVERY_FORM
@pytest.mark.parametrize("damage", [dropped, doubled, split, joined, put_in])
@pytest.mark.parametrize("by_column", [False, True], ids=["rows", "columns"])
def test_a_damaged_line_loses_no_card_and_misnumbers_none(write, numbers, damage, by_column):
    cards = dict(zip(numbers, bingo.deal_cards(3, seed=7), strict=False))
    lines = written(write, cards, by_column).split("\n")
    for at in range(len(lines)):
        for text in map("\n".join, damage(lines, at)):
            read, is_reported = outcome(text)
            is_another_sound_file = digits(text) == digits(written(write, read, by_column))
            if is_reported or not is_another_sound_file:
                assert read.items() <= cards.items(), text
                assert is_reported or read == cards, text


@EVERY_FORM
def test_a_file_cut_short_in_its_last_card_reports_it_and_misnumbers_none(write, numbers):
    cards = dict(zip((*numbers, max(numbers) + 1), bingo.deal_cards(4, seed=7), strict=False))
    start = len(written(write, {n: cards[n] for n in numbers}, by_column=False))
    whole = written(write, cards, by_column=False)
    for cut in range(start, len(whole)):
        read, is_reported = outcome(text := whole[:cut])
        sound = digits(written(write, read, by_column=False))
        if is_reported or digits(text) != sound:
            assert read.items() <= cards.items(), text
            assert is_reported or len(digits(text)) <= len(sound) + TOO_FEW_FOR_A_CARD, text


@pytest.mark.parametrize("word", WORDS)
@pytest.mark.parametrize("form", forms.WITH_A_WORD)
def test_no_card_is_dropped_for_a_word_beside_it(form, word):
    cards = dict(zip((101, 102, 107), bingo.deal_cards(3, seed=7), strict=True))
    for victim in cards:
        write = forms.WITH_A_WORD[form]({n: word if n == victim else "Ann" for n in cards})
        assert parse_pack(written(write, cards, by_column=False)) == cards


@pytest.mark.parametrize("form", forms.PACK_FORMS)
@pytest.mark.parametrize("numbers", [(41, 12), (101, 102), (101, 102, 107)], ids=str)
@pytest.mark.parametrize("blot", ["", "?", "n/a", "1O2", "#REF!"])
def test_a_destroyed_number_misnumbers_no_card(form, numbers, blot):
    cards = dict(zip(numbers, bingo.deal_cards(3, seed=7), strict=False))
    for victim in numbers:
        blotted = {blot if n == victim else n: card for n, card in cards.items()}
        read, is_reported = outcome(text := written(forms.PACK_FORMS[form], blotted, False))
        assert is_reported and read.items() <= cards.items(), text
