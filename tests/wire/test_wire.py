import json
from collections.abc import Mapping
from types import MappingProxyType

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import (
    PHYSICAL,
    ROWS,
    after_calls,
    ann_daubs,
    ann_wins,
    examples,
    refused,
    schema,
    table,
)

import classic_bingo as bingo
from classic_bingo import saves, strategies, wire

VIEW, MESSAGE = schema("view"), schema("message")
CALL, DECLARE = {"move": "call"}, {"move": "declare"}
NULLS = dict.fromkeys(["ball", "game", "calls_seen"])
MESSAGES = st.fixed_dictionaries(
    {"move": st.sampled_from(["call", "daub", "declare"])},
    optional={"ball": st.integers(0, 76), "calls_seen": st.integers(0, 75)},
)


def outcome(game, player, message):
    try:
        return len(wire.apply(game, player, message).log)
    except bingo.BingoError as error:
        return error.code, str(error)


def viewers(game):
    return [None, *(player.name for player in game.players)]


def test_a_view_holds_what_the_player_may_see():
    game = bingo.daub(ann_daubs(14, 74, 46, 24, 6, 3, 4), "Bob", 24)
    game = bingo.rewind(game, keep=11)  # Ann has daubed row 3, and not yet 6, 3 or 4.
    game = bingo.daub(game, "Bob", 24)
    row_3 = {"name": "row-3", "kind": "horizontal", "cells": [[2, c] for c in range(5)]}
    assert wire.view(game, "Ann", since=10) == {
        "game": 1,
        "caller": "Ann",
        "called": [14, 74, 46, 24, 6, 3, 4],
        "rules": {
            "physical_cage": False,
            "patterns": list(naive.LINES),
            "caller_plays": True,
            "shared_wins": False,
            "cards_each": 1,
            "last_ball": False,
            "play_on": False,
        },
        "players": [{"name": "Ann", "to_go": 0}, {"name": "Bob", "to_go": 3}],
        "you": {
            "name": "Ann",
            "card": [list(row) for row in ROWS],
            "daubed": [14, 24, 46, 74],
            "daubable": [6, 3, 4],
            "needs": [15],
            "lines": [row_3],
            "can_call": True,
            "can_declare": True,
            "seat": 1,
            "cards": [{"card": [list(row) for row in ROWS], "lines": [row_3], "to_go": 0}],
        },
        "events": 12,
        "log": [
            {"type": "daub", "player": "Ann", "ball": 24},
            {"type": "daub", "player": "Bob", "ball": None},
        ],
        "win": None,
        "wins": [],
        "is_over": False,
    }


def test_a_spectator_sees_the_calls_and_the_winning_card():
    seen = wire.view(ann_wins())
    assert seen["you"] is None
    assert [seen["log"][i] for i in (0, 5, 10)] == [
        {"type": "call", "player": "Ann", "ball": 6},
        {"type": "daub", "player": "Ann", "ball": None},
        {"type": "win", "player": "Ann", "ball": None},
    ]
    assert seen["win"] == {
        "player": "Ann",
        "card": [list(row) for row in ROWS],
        "lines": [{"name": "row-1", "kind": "horizontal", "cells": [[0, c] for c in range(5)]}],
        "place": 1,
    }


def test_a_view_needs_a_seated_player_and_an_index():
    assert wire.view(ann_wins(), since=99)["log"] == []
    for player in "Cy", "":
        with refused("unknown_player"):
            wire.view(table(), player)
    for since in -1, "0", True:
        with refused("invalid_argument", "since"):
            wire.view(table(), "Cy", since=since)


@examples(60)
@given(strategies.games() | strategies.games(hosted=True))
def test_views_are_plain_json_and_fit_the_schema(game):
    for viewer in viewers(game)[:2]:
        seen = wire.view(game, viewer)
        assert repr(json.loads(json.dumps(seen))) == repr(seen)
        VIEW.validate(seen)
        assert list(seen) == VIEW.schema["required"]
    assert list(seen["you"]) == VIEW.schema["$defs"]["You"]["required"]


@given(
    strategies.games() | strategies.games(hosted=True), st.randoms(), st.lists(MESSAGES, min_size=5)
)
def test_the_undrawn_order_shows_in_no_view_and_no_error(game, random, messages):
    data, drawn = saves.to_dict(game), len(game.pool.called)
    undrawn = data["order"][drawn:]
    data["order"][drawn:] = random.sample(undrawn, len(undrawn))
    twin = saves.from_dict(data)
    for viewer in viewers(game):
        assert wire.view(game, viewer) == wire.view(twin, viewer)
        for message in messages:
            assert outcome(game, viewer, message) == outcome(twin, viewer, message)


@given(strategies.games(), st.randoms())
def test_no_view_holds_another_players_card_before_the_win(game, random):
    """Give a rival other numbers, as far along as before: only their own view may change."""
    moves = [e for kind in (bingo.Call, bingo.Daub) for e in game.log if isinstance(e, kind)]
    game = bingo.replay(bingo.rewind(game, keep=0), moves)  # So that no daub's timing tells.
    seat = random.randrange(len(game.players))
    rival, swap = game.players[seat], {0: 0}
    for low in range(1, 76, 15):
        for called in True, False:
            alike = [n for n in range(low, low + 15) if (n in game.pool.called) is called]
            swap.update(zip(alike, alike[1:] + alike[:1], strict=True))
    data = saves.to_dict(game)
    data["players"][seat]["card"] = [[swap[n] for n in row] for row in rival.card.rows]
    data["log"] = [
        {**e, "ball": swap[e["ball"]]} if (e["type"], e["seat"]) == ("daub", seat + 1) else e
        for e in data["log"]
    ]
    twin = saves.from_dict(data)
    for viewer in viewers(game):
        assert (wire.view(game, viewer) == wire.view(twin, viewer)) is (viewer != rival.name)


@pytest.mark.parametrize(
    "form", [json.dumps, MappingProxyType, lambda message: json.dumps(message).encode()]
)
def test_each_message_plays_its_move_and_fits_the_schema(form):
    ready, physical = ann_daubs(*ROWS[0]), table(rules=PHYSICAL)
    for game, message, after in [
        (table(), CALL, after_calls(53)),
        (table(), {**CALL, "calls_seen": 0, "game": 1}, after_calls(53)),
        (physical, {**CALL, "ball": "b12"}, bingo.call(physical, "Ann", 12)),
        (after_calls(6), {"move": "daub", "ball": 6, "game": 1}, ann_daubs(6)),
        (ready, {"move": "daub", "ball": 0}, ready),
        (ready, {**DECLARE, "game": 1}, ann_wins()),
        (table(), {**CALL, **NULLS}, after_calls(53)),
        (after_calls(6), {**NULLS, "move": "daub", "ball": 6}, ann_daubs(6)),
        (ready, {**DECLARE, **NULLS}, ann_wins()),
    ]:
        assert wire.apply(game, "Ann", form(message)) == after
        MESSAGE.validate(message)


NUMBERS = st.integers(-1, 2) | st.sampled_from([6, 75, 76, 2**60])
VALUES = NUMBERS | NUMBERS.map(float) | st.sampled_from([None, True, False, 6.5, -0.0, 1e300, "b6"])


@examples(300)
@given(
    st.fixed_dictionaries(
        {"move": st.sampled_from(["call", "daub", "declare"])},
        optional=dict.fromkeys(["ball", "game", "calls_seen"], VALUES),
    )
)
def test_a_message_is_read_exactly_if_the_schema_accepts_it(message):
    def outcome(sent):
        try:
            return wire.apply(after_calls(6), "Ann", sent)
        except bingo.BingoError as refusal:
            return refusal.code

    is_read = outcome(json.dumps(message)) not in ("invalid_message", "invalid_ball")
    assert is_read == MESSAGE.is_valid(message)
    if is_read:
        in_ints = {key: int(v) if isinstance(v, float) else v for key, v in message.items()}
        assert outcome(message) == outcome(json.dumps(message)) == outcome(in_ints)


def test_only_a_message_may_have_a_whole_float():
    message = '{"move": "daub", "ball": 6.0, "game": 1.0}'
    assert wire.apply(after_calls(6), "Ann", message) == ann_daubs(6)
    with refused("invalid_ball"):
        bingo.daub(after_calls(6), "Ann", 6.0)


def test_a_mapping_may_hold_any_kind_of_integer():
    class Six:
        def __index__(self):
            return 6

    for ball in bingo.Ball(6), Six():
        assert wire.apply(after_calls(6), "Ann", {"move": "daub", "ball": ball}) == ann_daubs(6)


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (table(), {**CALL, "calls_seen": 0}),
        (after_calls(*range(1, 75)), {**CALL, "calls_seen": 74}),
        (table(rules=PHYSICAL), {**CALL, "ball": 12, "calls_seen": 0, "game": 1}),
    ],
    ids=["first", "75th", "physical"],
)
def test_a_double_click_draws_one_ball(game, message):
    with refused("stale_message"):
        wire.apply(wire.apply(game, "Ann", message), "Ann", message)


def test_a_late_tap_stays_out_of_the_next_game():
    for message in CALL, DECLARE, {"move": "daub", "ball": 6}:
        with refused("stale_message"):
            wire.apply(bingo.next_game(ann_wins(), seed=7), "Bob", {**message, "game": 1})


def test_faults_are_reported_in_their_order():
    for code, player, message in [
        ("invalid_message", "Cy", {**CALL, "ball": 99, "game": "2"}),
        ("invalid_ball", "Cy", {**CALL, "ball": 99, "game": 2}),
        ("invalid_ball", "Cy", {**CALL, "ball": 0}),
        ("invalid_ball", "Cy", {"move": "daub", "ball": 99}),
        ("invalid_ball", "Cy", {"move": "daub", "ball": False}),
        ("unknown_player", "Cy", {**CALL, "game": 2}),
        ("stale_message", "Bob", {**CALL, "game": 2}),
        ("game_over", "Bob", CALL),
    ]:
        with refused(code):
            wire.apply(ann_wins(), player, message)


@pytest.mark.parametrize(
    ("code", "message", "words"),
    [
        ("invalid_message", [], "JSON"),
        ("invalid_message", {}, "'move' is missing"),
        ("invalid_message", {"move": "CALL"}, "call, daub or declare"),
        ("invalid_message", {"move": ["call"]}, "call, daub or declare"),
        ("invalid_message", {"move": "daub"}, "'ball' is missing"),
        ("invalid_message", {**CALL, "player": "Bob"}, "'player' does not belong"),
        ("invalid_message", {**CALL, "ball": 1, "game": 1, "calls_seen": 0, "x": 1}, "'x'"),
        ("invalid_message", {**DECLARE, "ball": 6}, "'ball' does not belong"),
        ("invalid_message", {"move": "daub", "ball": 6, "calls_seen": 0}, "'calls_seen'"),
        ("invalid_message", {**CALL, "game": True}, "game must be a whole number"),
        ("invalid_message", {**CALL, "calls_seen": "0"}, "calls_seen must be a whole number"),
        ("invalid_message", {"move": "daub", "ball": "6".ljust(1_024)}, "1,024"),
        ("invalid_message", {"move": "daub", "ball": [0] * 1_024}, "1,024"),
        ("invalid_ball", {**CALL, "ball": 0}, "not 0"),
        ("invalid_message", {"move": "daub", "ball": None}, "'ball' is missing"),
        ("invalid_message", {"move": None}, "call, daub or declare"),
        ("invalid_ball", {"move": "daub", "ball": False}, "not False"),
        ("invalid_ball", {"move": "daub", "ball": 6.5}, "not 6.5"),
        ("invalid_ball", {"move": "daub", "ball": "\ud800"}, "ud800"),
    ],
)
def test_a_bad_message_is_refused_alike_as_text_and_as_a_mapping(code, message, words):
    assert not MESSAGE.is_valid(message)
    for form in message, json.dumps(message):
        with refused(code, words):
            wire.apply(table(), "Ann", form)


class Repeating(Mapping):
    """A web framework's multi-dict, at its worst: one key, for ever."""

    def __getitem__(self, key):
        return "call"

    def __iter__(self):
        for count in range(6):
            assert count < 5, "read too far"
            yield "move"

    def __len__(self):
        return 2**40


def test_what_only_text_or_only_a_mapping_can_get_wrong_is_refused():
    loop, wide = [], []
    loop.append(loop)
    for _ in range(100):
        wide = [wide, wide]
    for message, words in [
        ('{"move": "call", "move": "call"}', "'move' is repeated"),
        ('{"move": "call"', "not JSON"),
        ("[" * 1_024, ""),
        (b'{"move": "\xff"}', "call, daub or declare"),
        (None, "JSON text or a mapping"),
        (Repeating(), "repeated"),
        ({**CALL, (1, 2): 3}, "cannot be written"),
        ({**CALL, "game": 10**5000}, "cannot be written"),
        ({**CALL, "game": object()}, "whole number"),
        ({**CALL, "ball": loop}, "cannot be written"),
        ({**CALL, "ball": wide}, "1,024"),
    ]:
        with refused("invalid_message", words):
            wire.apply(table(), "Ann", message)


@pytest.mark.parametrize("filler", ["x", "🎱"])
def test_a_message_may_be_1024_characters_and_no_more(filler):
    for extra, code in (0, "invalid_ball"), (1, "invalid_message"):
        ball = filler * (1_024 - len('{"move":"daub","ball":""}') + extra)
        text = f'{{"move":"daub","ball":"{ball}"}}'
        for form in text, text.encode(), {"move": "daub", "ball": ball}:
            with refused(code):
                wire.apply(table(), "Ann", form)
