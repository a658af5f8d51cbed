"""Format 2."""

import json
from types import MappingProxyType

import pytest
from hypothesis import given
from support import DATA, REMOVE, called, edit, examples, night, refused, schema, table, tie

import classic_bingo as bingo
from classic_bingo import saves, strategies

SCHEMAS = {1: schema("save"), 2: schema("save-2")}


def comings_and_goings():
    """The caller leaves, and the latecomer wins with a second card."""
    rules = bingo.Rules(physical_cage=True, cards_each=2)
    game = bingo.join(called(table(rules=rules, number=3), 75), "Zoë 🎱", seed=7, cards=3)
    game = bingo.leave(game, "Ann")
    return bingo.declare(called(game, *game.player("Zoë 🎱").cards[1].columns[0]), "Zoë 🎱")


RELEASED = {
    "format-2-fresh.json": table(rules=bingo.Rules(caller_plays=False), caller="Desk"),
    "format-2-claims-open.json": tie(),
    "format-2-tie.json": bingo.close(bingo.declare(tie(), "Bob")),
    "format-2-given-up.json": bingo.close(bingo.call(table(), "Ann")),
    "format-2-comings-and-goings.json": comings_and_goings(),
}
# Its log is a call, a daub, a join, a leave and a close.
SHORT = saves.dumps(bingo.close(bingo.leave(bingo.join(called(night(), 6), "Cat", seed=7), "Bob")))
ANN = "6 28 39 60 65/3 26 37 53 72/14 24 0 46 74/4 27 43 58 68/15 19 31 47 66"


@pytest.mark.parametrize("name", RELEASED)
def test_every_released_save_opens_whole(name):
    text = (DATA / "saves" / name).read_text("utf-8")
    assert saves.loads(text) == RELEASED[name]
    assert saves.dumps(RELEASED[name]) + "\n" == text


@examples(100)
@given(strategies.games(hosted=True))
def test_every_hosted_game_comes_back_equal_and_fits_its_schema(game):
    text, data = saves.dumps(game), saves.to_dict(game)
    assert saves.loads(text) == saves.from_dict(data) == game
    assert repr(json.loads(text)) == repr(data)
    SCHEMAS[data["format"]].validate(data)


def test_only_a_game_that_uses_something_new_is_format_2():
    for game in [
        table(rules=bingo.Rules(shared_wins=True)),
        table(rules=bingo.Rules(cards_each=2), cards={"Ann": 1, "Bob": 1}),
        table(cards={"Bob": 2}),
        bingo.leave(table(cards={"Bob": 2}), "Bob"),
        bingo.join(table(), "Cat"),
        bingo.close(table()),
    ]:
        assert saves.to_dict(game)["format"] == 2
        assert saves.loads(saves.dumps(game)) == game
    for game in table(cards={"Bob": 1}), bingo.rewind(bingo.join(table(), "Cat"), keep=0):
        assert saves.dumps(game) + "\n" == (DATA / "saves" / "format-1-fresh.json").read_text(
            "utf-8"
        )


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("format", 1, "In rules: the key 'caller_plays' does not belong"),
        ("rules.shared_wins", REMOVE, "In rules: the key 'shared_wins' is missing"),
        ("rules.cards_each", 0, "In rules: A player's count of cards"),
        ("rules.caller_plays", True, "In the set-up: Nobody called 'Desk'"),
        ("rules.max_players", 2, "In log[2]: The table is full"),
        ("caller", "Ann", "In the set-up: Ann calls with no card"),
        ("caller", None, "In caller: a name must be text"),
        ("players.1.cards", [], "In the set-up: A player needs at least one card"),
        ("players.1.cards", ANN, "In players[1]: a list of at most 100"),
        ("players.1.cards.+", ANN, "In the set-up: Ann and Bob have the same card"),
        ("players.1.cards.0", 7, "In players[1]: a card must be text"),
        ("players.1.cards.0", ANN + " 1", "In players[1]: a card must be text"),
        ("players.1.cards.0", ANN.replace("53", "99"), "In players[1]: Row 2, column G holds 99"),
        ("players.1.cards.0", ANN.replace("53", "60"), "In players[1]: G-60 is repeated"),
        ("log.0", [], "In log[0]: it must be a JSON object"),
        ("log.0.seat", 1, "In log[0]: the key 'seat' does not belong"),
        ("log.0.type", REMOVE, "In log[0]: the key 'type' is missing"),
        ("log.0.type", "draw", "In log[0]: the type must be call, daub, join, leave, close or win"),
        ("log.1.seat", 3, "In log[1]: a seat must be from 1 to 2"),
        ("log.1.seat", True, "In log[1]: a whole number"),
        ("log.1.ball", 0, "In log[1]: A ball is"),
        ("log.2.name", "Desk", "In log[2]: Desk is in this game already"),
        ("log.2.name", 3, "In log[2]: a name must be text"),
        ("log.2.cards.0", ANN, "In log[2]: That card has been in this game"),
        ("log.4", {"type": "leave", "seat": 2}, "In log[4]: Nobody called 'Bob'"),
        ("log.+", {"type": "close"}, "In log[5]: The game is over"),
    ],
)
def test_an_impossible_save_says_where(path, value, words):
    with refused("invalid_save", words):
        saves.loads(json.dumps(edit(SHORT, path, value)))


@pytest.mark.parametrize("index", [0, 100, True, "1"])
def test_a_win_must_name_the_card_that_won(index):
    game = comings_and_goings()
    last = len(game.log) - 1
    with refused("invalid_save", f"In log[{last}]"):
        saves.from_dict(edit(saves.dumps(game), f"log.{last}.card_index", index))


def test_format_1_holds_no_hosted_event():
    with refused("invalid_save", "In log[0]: the type must be call, daub or win"):
        saves.from_dict(edit(saves.dumps(table()), "log.+", {"type": "close"}))


def test_a_save_may_come_in_any_mapping_with_any_ints():
    data = json.loads(SHORT, object_hook=MappingProxyType, parse_int=type("Int", (int,), {}))
    assert saves.from_dict(data) == saves.loads(SHORT)


def test_a_short_row_is_named():
    with refused("invalid_save", "In players[0]: Row 1 needs 5 cells, but has 4"):
        saves.from_dict(edit(saves.dumps(table()), "players.0.card.0.4", REMOVE))
