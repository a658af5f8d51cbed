"""Format 3: the last ball, further prizes and an empty table."""

import json

import pytest
from support import BOB_ROWS, DATA, REMOVE, ROWS, called, edit, night, refused, schema, table

import classic_bingo as bingo
from classic_bingo import saves, wire


def desk():
    rules = bingo.Rules(min_players=0, caller_plays=False, physical_cage=True)
    return called(bingo.new_game([], caller="Desk", rules=rules), 12, 70)


def prizes():
    """Ann and Bob tie on O-65, and a latecomer takes the second prize."""
    game = called(night(play_on=True, last_ball=True), *ROWS[0][:4], *BOB_ROWS[0])
    game = bingo.join(bingo.declare(bingo.declare(game, "Ann"), "Bob"), "Cat", seed=7)
    return bingo.close(bingo.declare(called(game, *game.player("Cat").card.rows[4]), "Cat"))


def mended():
    """I-24 was skipped, and is put in its place by a replay of the edited log."""
    game = called(night(min_players=0, last_ball=True, play_on=True), 14, 46)
    log = [*game.log[:2], bingo.Call("Desk", 24), *game.log[2:]]
    return bingo.declare(called(bingo.replay(bingo.rewind(game, keep=0), log), 74), "Ann")


RELEASED = {
    "format-3-fresh.json": table(rules=bingo.Rules(last_ball=True)),
    "format-3-desk.json": desk(),
    "format-3-emptied.json": bingo.leave(bingo.join(desk(), "Ann", seed=7), "Ann"),
    "format-3-slept.json": bingo.declare(called(night(last_ball=True), *ROWS[0], *ROWS[1]), "Ann"),
    "format-3-prizes.json": prizes(),
    "format-3-mended.json": mended(),
}
IMPOSSIBLE = {  # The save, the place to change, its new value, and the message.
    "a rule missing": ("desk", "rules.play_on", REMOVE, "In rules: the key 'play_on' is missing"),
    "a rule as a number": ("desk", "rules.last_ball", 1, "In rules: last_ball must be true"),
    "nobody to call": ("desk", "rules.caller_plays", True, "In rules: min_players can be 0 only"),
    "too few": ("desk", "rules.min_players", 1, "In players: the rules take 1 to 8"),
    "a daub by nobody": ("desk", "log.+", {"type": "daub", "seat": 1, "ball": 12}, "In log[2]"),
    "an older format": ("desk", "format", 2, "In rules: the key 'last_ball' does not belong"),
    "a join after a win": ("prizes", "rules.play_on", False, "The calls have stopped"),
    "a slept line left out": ("slept", "rules.last_ball", False, "not what the rules would log"),
}


@pytest.mark.parametrize("name", RELEASED)
def test_every_released_save_opens_whole(name):
    text = (DATA / "saves" / name).read_text("utf-8")
    assert saves.loads(text) == RELEASED[name]
    assert saves.dumps(RELEASED[name]) + "\n" == text
    schema("save-3").validate(json.loads(text))
    schema("view").validate(wire.view(saves.loads(text)))


@pytest.mark.parametrize(
    "rule", [{"last_ball": True}, {"play_on": True}, {"min_players": 0}], ids=str
)
def test_any_one_of_the_three_rules_makes_format_3(rule):
    assert (saves.to_dict(night())["format"], saves.to_dict(night(**rule))["format"]) == (2, 3)


@pytest.mark.parametrize(("name", "path", "value", "words"), IMPOSSIBLE.values(), ids=IMPOSSIBLE)
def test_an_impossible_save_says_where(name, path, value, words):
    with refused("invalid_save", words):
        saves.from_dict(edit(saves.dumps(RELEASED[f"format-3-{name}.json"]), path, value))


def test_a_win_on_a_slept_line_is_impossible():
    game = bingo.declare(called(night(play_on=True), *ROWS[0], 75), "Ann")
    with refused("invalid_save", "no line through the last ball"):
        saves.from_dict(edit(saves.dumps(game), "rules.last_ball", True))


def test_format_2_holds_no_empty_table():
    with refused("invalid_save", "In rules: min_players can be 0 only from format 3"):
        saves.from_dict(edit(saves.dumps(night()), "rules.min_players", 0))
