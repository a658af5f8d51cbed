import copy
import pickle
from collections.abc import Sequence

import attrs
import pytest
from support import CARD, after_calls, ann_wins, refused, tie

import classic_bingo as bingo

WON = ann_wins()
VALUES = [
    bingo.Ball(12), CARD, WON, WON.pool, WON.rules, WON.players[0], WON.log, WON.log[0],
    WON.log[-2], WON.win, bingo.SINGLE_LINES, bingo.SINGLE_LINES["row-1"],
    bingo.Join("Cat", CARD), bingo.Leave("Bob"), bingo.Close("Desk"), tie(),
]  # fmt: skip


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_values_are_frozen_slotted_hashable_and_picklable(value):
    pickles = [pickle.dumps(value, protocol) for protocol in range(pickle.HIGHEST_PROTOCOL + 1)]
    for twin in copy.deepcopy(value), *map(pickle.loads, pickles):
        assert (type(twin), twin, hash(twin)) == (type(value), value, hash(value))
    assert not hasattr(value, "__dict__")
    for name in attrs.fields_dict(type(value)) if attrs.has(type(value)) else ["letter"]:
        with pytest.raises(AttributeError):
            setattr(value, name, None)


@pytest.mark.parametrize(
    "kind", [bingo.BingoError, bingo.InvalidInputError, bingo.IllegalMoveError]
)
def test_an_error_unpickles_with_its_code_and_message(kind):
    error = pickle.loads(pickle.dumps(kind(bingo.ErrorCode.NO_BINGO, "Not yet.")))
    assert (type(error), error.code, str(error)) == (kind, "no_bingo", "Not yet.")
    assert isinstance(error, ValueError)


def test_events_read_as_lines_and_work_with_match():
    assert [str(WON.log[i]) for i in (0, 5)] == ["Ann calls B-6.", "Ann daubs B-6."]
    assert bingo.Call("Ann", 6) != bingo.Daub("Ann", 6)
    match WON.log[0], WON.log[-1]:
        case bingo.Call("Ann", 6), bingo.Win("Ann", [line]):
            assert line.name == "row-1"
        case _:
            pytest.fail("the events did not match")


@pytest.mark.parametrize("player", [[], None, 7, b"Ann"])
def test_an_events_player_is_text(player):
    for kind, detail in (bingo.Call, 5), (bingo.Daub, 5), (bingo.Win, WON.win.patterns):
        with refused("invalid_setup", "A name must be text"):
            kind(player, detail)


def test_an_event_keeps_plain_text_of_any_subclass():
    class Unhashable(str):
        __hash__ = None

    assert {bingo.Call(Unhashable("Ann"), 5)} == {bingo.Call("Ann", 5)}
    assert bingo.Call(Unhashable(""), 5).player == ""


def test_reprs_say_where_a_game_stands():
    assert repr(WON) == "<Game 1: 2 seated, 5 called, won by 'Ann'>"
    assert repr(WON.players[0]) == "<Player 'Ann': 5 daubed>"
    assert repr(after_calls(6).log) == "(Call(player='Ann', ball=Ball(6)),)"


@pytest.mark.parametrize("calls", [0, 1, 31, 32, 33, 64, 75])
@pytest.mark.parametrize("part", [slice(None), slice(30, 99), slice(-3, None), slice(70, 2, -7)])
def test_the_log_reads_like_a_tuple(calls, part):
    log = after_calls(*range(1, calls + 1)).log
    events = tuple(bingo.Call("Ann", ball) for ball in range(1, calls + 1))
    assert isinstance(log, Sequence)
    assert (log, hash(log), len(log), log[part]) == (events, hash(events), calls, events[part])
    assert log != list(events) and log != WON.log
    assert tuple(log[i] for i in range(-calls, calls)) == events * 2
    for index in calls, -calls - 1:
        with pytest.raises(IndexError):
            log[index]


@pytest.mark.slow
def test_the_longest_game_compares_hashes_pickles_and_copies(longest_game):
    game = longest_game
    assert len(game.log) == 24_076
    for twin in pickle.loads(pickle.dumps(game)), copy.deepcopy(game):
        assert twin == game and hash(twin) == hash(game)
    assert bingo.rewind(game, keep=24_076) == game
