import itertools
import json
from types import MappingProxyType

import pytest
from hypothesis import given
from support import (
    BOB_ROWS,
    CARD,
    DATA,
    PHYSICAL,
    REMOVE,
    ann_daubs,
    ann_wins,
    edit,
    examples,
    refused,
    schema,
    table,
)

import classic_bingo as bingo
from classic_bingo import saves, strategies

SCHEMA = schema("save")
WON = saves.dumps(ann_wins())  # log[0:5] are calls, log[5:10] are daubs, and log[10] is the win.


def house_rules():
    lines = bingo.PatternRegistry(bingo.SINGLE_LINES[name] for name in ("row-3", "column-B"))
    rules = bingo.Rules(min_players=1, max_players=3, patterns=lines, physical_cage=True)
    cards = {"Zoë 🎱": CARD, "李": bingo.Card(BOB_ROWS)}
    game = bingo.new_game(cards, rules=rules, number=12, caller="Zoë 🎱", cards=cards)
    return bingo.call(bingo.daub(bingo.call(game, "Zoë 🎱", 24), "李", 24), "Zoë 🎱", 75)


RELEASED = {
    "format-1-fresh.json": table(),
    "format-1-won.json": ann_wins(),
    "format-1-house-rules.json": house_rules(),
    "format-1-empty-cage.json": ann_daubs(*range(75, 0, -1)),
}


def edited(path, value):
    return edit(WON, path, value)


@examples(150)
@given(strategies.games())
def test_every_reachable_game_comes_back_equal_and_fits_the_schema(game):
    text, data = saves.dumps(game), saves.to_dict(game)
    assert saves.loads(text) == saves.from_dict(MappingProxyType(data)) == game
    assert repr(json.loads(text)) == repr(data)
    SCHEMA.validate(data)


@pytest.mark.parametrize("name", RELEASED)
def test_every_released_save_opens_whole(name):
    text = (DATA / "saves" / name).read_text("utf-8")
    assert saves.loads(text) == RELEASED[name]
    assert saves.dumps(RELEASED[name]) + "\n" == text


def test_the_seed_is_neither_saved_nor_needed(monkeypatch):
    text = saves.dumps(game := table(seed="top secret"))
    monkeypatch.delattr("secrets.token_bytes")
    assert "secret" not in text and saves.loads(text) == game


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_save_that_an_editor_rewrote_loads(encoding):
    data = saves.to_dict(house_rules())
    text = json.dumps(data, indent="\t", sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    assert saves.loads(text.encode(encoding)) == saves.loads("\ufeff" + text) == house_rules()


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("format", True, "In format: a whole number"),
        ("format", 1.0, "In format: a whole number"),
        ("format", 0, "In format: there is no such"),
        ("format", REMOVE, "In the top level: the key 'format' is missing"),
        ("seed", 7, "In the top level: the key 'seed' does not belong"),
        ("number", float("nan"), "In number:"),
        ("number", 0, "In the set-up: A game's number"),
        ("rules", [], "In rules: it must be a JSON object"),
        ("rules.physical_cage", "false", "In rules: physical_cage"),
        ("rules.physical_cage", True, "In order:"),
        ("rules.min_players", 3, "3 to 8 players"),
        ("rules.patterns", ["corners"], "In rules: the patterns"),
        ("rules.patterns", [["row-1"]], "In rules: the patterns"),
        ("rules.patterns", ["row-2"], "In log[10]: Ann has no completed line"),
        ("players", {}, "In players:"),
        ("players", [], "In players: the rules take 2 to 8"),
        ("players", [{}] * 9, "In players: a list of at most 8"),
        ("players.1.name", ["Bob"], "In players[1]: a name must be text"),
        ("players.1.name", "Ann", "Ann is repeated"),
        ("players.1.name", "\x1b[2J", "U+001B"),
        ("players.1.card", [list(row) for row in CARD.rows], "the same card"),
        ("players.1.card.0.0", 16, "In players[1]: Row 1, column B"),
        ("players.1.card.0.0", "9", "In players[1]: a whole number"),
        ("players.1.card.0.+", 9, "In players[1]: a list of at most 5"),
        ("players.1.card.+", [], "In players[1]: a list of at most 5"),
        ("caller", 0, "In caller: a seat must be from 1 to 2"),
        ("caller", 2, "In log[0]: Only Bob calls"),
        ("order.74", REMOVE, "In order: a shuffled cage lists each"),
        ("order.74", 6, "In order:"),
        ("order.74", 76, "In order: A ball is"),
        ("order.+", 6, "In order: a list of at most 75"),
        ("log", None, "In log:"),
        ("log.1.ball", 29, 'In log[1]: "Ann calls I-29." is not what'),
        ("log.1.ball", "28", "In log[1]: a whole number"),
        ("log.1.ball", REMOVE, "In log[1]: the key 'ball' is missing"),
        ("log.1.patterns", [], "In log[1]: the key 'patterns' does not belong"),
        ("log.1.type", ["call"], "In log[1]: the type"),
        ("log.1.seat", 3, "In log[1]: a seat"),
        ("log.6.ball", 6, 'In log[6]: "Ann daubs B-6." is in the log already'),
        ("log.6.ball", 3, "In log[6]: B-3 has not been called"),
        ("log.9", REMOVE, "In log[9]: Ann has no completed line"),
        ("log.10.patterns", [], "In log[10]: At least one"),
        ("log.10.patterns", ["row-2"], "In log[10]:"),
        ("log.10.ball", 6, "In log[10]: the key 'ball' does not belong"),
        ("log.+", {"type": "call", "seat": 1, "ball": 53}, "In log[11]: The game is over"),
    ],
)
def test_an_edited_or_impossible_save_says_where(path, value, words):
    with refused("invalid_save", words):
        saves.from_dict(edited(path, value))
    with refused("invalid_save", words):
        saves.loads(json.dumps(edited(path, value)))


def test_a_save_cut_anywhere_is_refused():
    for length in range(len(WON)):
        with refused("invalid_save", "In the text:", "line 1, column"):
            saves.loads(WON[:length])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"format": 4, "game": {}}', "upgrade classic-bingo"),
        (WON.replace('"seat":1', '"seat":1,"seat":1', 1), "In log[0]: the key 'seat' is repeated"),
        (WON.replace('"number":1', '"number":' + "9" * 5_000), "In number:"),
        (WON.replace('"log"', f'"{"k" * 5_000}":1,"log"'), f"'{'k' * 32}' does not belong"),
        ("[" * 1_000_000, "nested too deeply"),
        (b'{"\xff": 1}', "not text at byte 2"),
        ('["format"]', "must be a JSON object"),
        ("\ud800", "not JSON"),
        (None, "str or bytes, not NoneType"),
    ],
    ids=itertools.count(),
)
def test_text_that_is_no_save_is_refused(text, words):
    with refused("invalid_save", words):
        saves.loads(text)


def test_what_json_cannot_hold_is_refused_in_a_dict():
    for data in None, {**json.loads(WON), 10**5000: 1}, edited("number", 10**5000):
        with refused("invalid_save"):
            saves.from_dict(data)


def test_a_save_may_be_16_mib_and_no_more():
    full = WON.ljust(16 * 2**20)
    assert saves.loads(full) == saves.loads(full.encode()) == ann_wins()
    for text in full + " ", full.encode() + b" ", full.replace("Bob", "Böb"):
        with refused("invalid_save", "16 MiB"):
            saves.loads(text)


def test_the_schema_refuses_what_the_loader_does():
    assert SCHEMA.is_valid(saves.to_dict(table(rules=PHYSICAL)))
    for path, value in ("format", 2), ("order.74", REMOVE), ("log.1.ball", 0), ("seed", 7):
        assert not SCHEMA.is_valid(edited(path, value))


@pytest.mark.slow
def test_the_longest_game_is_saved_and_loaded(longest_game):
    assert saves.loads(saves.dumps(longest_game)) == longest_game


def test_a_name_that_is_newer_than_this_python_loads_and_is_quoted_whole():
    name = "Zo\U0001b3b1"
    assert saves.from_dict(edited("players.0.name", name)).caller == name
    with pytest.raises(bingo.InvalidInputError, match=f"Only {name} calls"):
        saves.loads(WON.replace("Ann", name).replace('"seat":1', '"seat":2', 1))
