from collections.abc import Iterable

import pytest
from support import CARD, ROWS, Endless, refused

from classic_bingo import FREE, Ball, Card, InvalidInputError
from classic_bingo._core.card import require_cards

COLUMNS = (
    (6, 3, 14, 4, 15),
    (28, 26, 24, 27, 19),
    (39, 37, 0, 43, 31),
    (60, 53, 46, 58, 47),
    (65, 72, 74, 68, 66),
)


def with_cell(row, column, value):
    rows = [list(cells) for cells in ROWS]
    rows[row][column] = value
    return rows


def test_rows_and_columns_are_not_swapped():
    assert (CARD.rows, CARD.columns) == (ROWS, COLUMNS)
    assert Card.from_columns(COLUMNS) == CARD
    assert (CARD[0, 4], CARD.position(65)) == (65, (0, 4))
    with refused("invalid_card", "Row 1, column I"):
        Card(COLUMNS)


def test_a_card_knows_where_each_number_is():
    places = {n: (r, c) for r, row in enumerate(ROWS) for c, n in enumerate(row)}
    for number in range(76):
        assert CARD.position(number) == places.get(number)
        assert (number in CARD) is (number in places)
    assert CARD.numbers == frozenset(places) - {0}
    assert CARD.position(FREE) == (2, 2)
    assert "b6" in CARD


def test_cells_are_plain_ints_and_keep_no_tie_to_their_source():
    rows = with_cell(0, 0, Ball(6))
    rows[0][1] = "I-28"
    card = Card(rows)
    rows[0][0] = 7
    assert card == CARD
    assert {type(n) for row in card.rows for n in row} == set(map(type, card.numbers)) == {int}


@pytest.mark.parametrize("centre", ["0", "FREE", "free", " Free "])
def test_a_card_may_be_all_text_with_its_centre(centre):
    rows = [[str(n) if n else centre for n in row] for row in ROWS]
    assert Card(rows) == Card.from_columns(zip(*rows, strict=True)) == CARD
    with refused("invalid_card", "Row 1, column B"):
        Card(with_cell(0, 0, centre))


def test_a_card_is_not_iterable():
    assert not isinstance(CARD, Iterable)
    with pytest.raises(TypeError):
        list(CARD)


def test_a_card_prints_under_its_header():
    assert str(CARD).splitlines() == [
        "  B    I    N    G    O",
        "  6   28   39   60   65",
        "  3   26   37   53   72",
        " 14   24  FREE  46   74",
        "  4   27   43   58   68",
        " 15   19   31   47   66",
    ]
    assert eval(repr(CARD)) == CARD


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (with_cell(2, 3, 9), "Row 3, column G holds 9, but G takes 46 to 60."),
        (with_cell(0, 0, 16), "B takes 1 to 15"),
        (with_cell(4, 4, 0), "Row 5, column O holds 0"),
        (with_cell(0, 0, True), "holds True"),
        (with_cell(0, 0, 10**5000), "huge"),
        (with_cell(2, 2, 32), "the centre is FREE"),
        (with_cell(2, 2, None), "the centre is FREE"),
        (with_cell(4, 1, 28), "28 is repeated in column I"),
        (ROWS[:4], "A card needs 5 rows, but has 4"),
        (ROWS + ROWS[:1], "no more than 5"),
        (ROWS[:4] + (ROWS[4][:4],), "Row 5 needs 5 cells, but has 4"),
        (ROWS[:4] + (bytes(ROWS[4]),), "Row 5 must be a list"),
        (set(ROWS), "a set has no order"),
        ("BINGO", "must be a list, not 'BINGO'"),
        (None, "must be a list"),
    ],
)
def test_a_bad_card_is_refused_with_its_cause(rows, words):
    with refused("invalid_card", words):
        Card(rows)


def test_a_short_column_is_named_by_its_letter():
    with refused("invalid_card", "Column O needs 5 cells"):
        Card.from_columns(COLUMNS[:4] + ((65,),))


def test_endless_rows_and_cells_are_read_one_past_the_limit():
    rows, cells = Endless(ROWS[0]), Endless(1)
    for grid in rows, [cells] * 5:
        with refused("invalid_card"):
            Card(grid)
    assert rows.read == cells.read == 6


@pytest.mark.parametrize("cell", [0, 7, 12, 24])
@pytest.mark.parametrize(
    "value", [-1, 0, 1, 3, 16, 37, 66, 75, 76, 256, True, False, 6.0, "6", None]
)
def test_lists_give_the_card_or_the_refusal_that_any_other_iterables_give(cell, value):
    """Lists are checked all at once, and other iterables a cell at a time."""

    def outcome(rows):
        try:
            return Card(rows)
        except InvalidInputError as error:
            return error.code, str(error)

    rows = [list(row) for row in ROWS]
    rows[cell // 5][cell % 5] = value
    assert outcome(rows) == outcome(map(iter, rows)) == outcome(list(map(iter, rows)))


def test_25_sound_cells_in_uneven_rows_are_no_card():
    with refused("invalid_card", "Row 1 needs 5 cells, but has 4"):
        Card([ROWS[0][:4], [ROWS[0][4], *ROWS[1]], *ROWS[2:]])


def test_a_list_of_cards_holds_one_or_more_and_nothing_else():
    assert require_cards(iter([CARD])) == [CARD]
    with refused("invalid_argument", "at least one"):
        require_cards([])
    with refused("invalid_card"):
        require_cards([CARD, ROWS])
