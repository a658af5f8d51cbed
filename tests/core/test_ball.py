import json
from fractions import Fraction

import pytest
from support import CARD, after_calls, refused

import classic_bingo as bingo
from classic_bingo import Ball, wire

CALL = {"move": "call"}


class Twelve:
    def __index__(self):
        return 12


NOT_BALLS = [
    True, False, 12.0, Fraction(12), None, b"12", [12], -5, 76, pytest.param(10**5000, id="huge"),
    pytest.param(-(10**5000), id="-huge"), "", "B", "0", "76", "-5", "+5", "I-12", "X-12", "B--12",
    "12B", "1 2", "1_2", "12.0", "١٢", "ı-16", "\ud800", "\x1b[2J", "12".rjust(33),
    pytest.param("9" * 5000, id="digits"),
]  # fmt: skip


@pytest.mark.parametrize(
    "value", [12, Ball(12), Twelve(), "12", "B-12", "b12", "b 12", " B - 012\n", "12".rjust(32)]
)
def test_a_ball_is_read_as_people_write_it(value):
    ball = Ball(value)
    assert (type(ball), ball) == (Ball, 12)


def test_a_numpy_integer_is_a_ball_and_a_numpy_bool_is_not():
    np = pytest.importorskip("numpy")
    assert Ball(np.uint8(12)) == 12
    assert np.int64(6) in CARD
    with refused("invalid_ball", "not 76."):
        Ball(np.int64(76))
    for value in np.True_, np.float64(12), np.array([1, 2]):
        with refused("invalid_ball"):
            Ball(value)


def test_a_numpy_bool_is_no_number_of_any_kind():
    np = pytest.importorskip("numpy")
    for code, use in [
        ("invalid_setup", lambda: bingo.new_game(2, seed=np.True_)),
        ("invalid_setup", lambda: bingo.Rules(min_players=np.True_)),
        ("invalid_argument", lambda: bingo.deal_cards(np.array(True))),
        ("invalid_ball", lambda: bingo.daub(after_calls(6), "Ann", np.False_)),
        ("invalid_message", lambda: wire.apply(after_calls(6), "Ann", {**CALL, "game": np.True_})),
    ]:
        with refused(code):
            use()


def test_each_letter_has_fifteen_balls():
    for number, letter in enumerate("B" * 15 + "I" * 15 + "N" * 15 + "G" * 15 + "O" * 15, 1):
        assert Ball(number).letter == letter
        assert str(Ball(number)) == f"{letter}-{number}"
        assert Ball(f"{letter}{number}") == Ball(f"{letter.lower()} {number:02}") == number


@pytest.mark.parametrize("value", NOT_BALLS)
def test_what_is_no_ball_is_refused_wherever_a_ball_goes(value):
    game = after_calls(6)
    assert value not in CARD
    for use in (
        Ball,
        CARD.position,
        lambda ball: bingo.daub(game, "Ann", ball),
        lambda ball: bingo.called_lines(CARD, [ball]),
        lambda ball: bingo.new_game(2, order=[ball]),
        lambda ball: bingo.Call("Ann", ball),
        lambda ball: bingo.Daub("Ann", ball),
    ):
        with refused("invalid_ball"):
            use(value)


def test_free_is_no_ball():
    with refused("invalid_ball"):
        Ball(bingo.FREE)


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("I-12", "'I-12': 12 is B-12."),
        ("what", "not 'what'."),
        ("x" * 64, f"not '{'x' * 64}'."),
        ("x" * 65, f"not '{'x' * 64}'...."),
        (76, "not 76."),
        (2**53 - 1, "not 9007199254740991."),
        (2**53, "not a huge number."),
        (1.5, "not 1.5."),
        ([], "not a value of type list."),
    ],
)
def test_a_refusal_quotes_the_value(value, words):
    with pytest.raises(bingo.BingoError) as caught:
        Ball(value)
    assert str(caught.value).endswith(words)


@pytest.mark.parametrize(
    ("spec", "text"),
    [("", "B-5"), (">5", "  B-5"), ("5", "B-5  "), ("*^5s", "*B-5*"), ("d", "5"), ("02d", "05"),
     ("04", "0005"), ("+", "+5"), (".1f", "5.0")],
)  # fmt: skip
def test_text_formats_give_the_call_and_numeric_ones_the_number(spec, text):
    assert format(Ball(5), spec) == text


def test_a_ball_is_its_number_to_json_and_to_a_set():
    assert json.dumps([Ball(12)]) == "[12]"
    assert {Ball(12)} == {12}
    assert repr(Ball(12)) == "Ball(12)"
