"""Views and messages of hosted games."""

import pytest
from hypothesis import given
from support import BOB_ROWS, CARD, DATA, ROWS, called, examples, night, refused, table, tie

import classic_bingo as bingo
from classic_bingo import saves, strategies, wire

ROW_1 = {"name": "row-1", "kind": "horizontal", "cells": [[0, c] for c in range(5)]}


def grid(rows):
    return [list(row) for row in rows]


def test_a_view_shows_each_win_and_whether_the_game_is_over():
    seen = wire.view(game := bingo.declare(tie(), "Bob"))
    assert seen["wins"] == [
        {"player": "Ann", "card": grid(ROWS), "lines": [ROW_1], "place": 1},
        {"player": "Bob", "card": grid(BOB_ROWS), "lines": [ROW_1], "place": 1},
    ]
    assert (seen["win"], seen["is_over"]) == (seen["wins"][0], False)
    assert wire.view(bingo.close(game))["is_over"] is True
    rules = wire.view(night(cards_each=3))["rules"]
    assert (rules["caller_plays"], rules["shared_wins"], rules["cards_each"]) == (False, True, 3)


def test_a_view_shows_the_place_of_each_prize_and_the_rules_behind_it():
    seen = wire.view(saves.loads((DATA / "saves" / "format-3-prizes.json").read_bytes()))
    assert [(w["player"], w["place"]) for w in seen["wins"]] == [("Ann", 1), ("Bob", 1), ("Cat", 2)]
    for rule, other in ("last_ball", "play_on"), ("play_on", "last_ball"):
        rules = wire.view(night(**{rule: True}))["rules"]
        assert (rules[rule], rules[other]) == (True, False)


def test_you_has_every_card_and_a_win_the_one_that_won():
    game = bingo.join(night(), "Cat", seed=7, cards=2)
    first, second = game.player("Cat").cards
    game = called(game, *second.rows[0])
    you = wire.you(game, "Cat")
    assert (you["seat"], you["card"], you["lines"]) == (3, grid(first.rows), [])
    assert you["cards"][0]["card"] == you["card"] and you["cards"][0]["to_go"] > 0
    assert you["cards"][0]["lines"] == []
    assert you["cards"][1] == {"card": grid(second.rows), "lines": [ROW_1], "to_go": 0}
    assert wire.view(bingo.declare(game, "Cat"))["win"]["card"] == grid(second.rows)


def test_the_log_shows_the_hosts_moves():
    game = bingo.close(bingo.leave(bingo.join(night(), "Cat"), "Bob"))
    assert wire.view(game, "Cat")["log"] == [
        {"type": "join", "player": "Cat", "ball": None},
        {"type": "leave", "player": "Bob", "ball": None},
        {"type": "close", "player": "Desk", "ball": None},
    ]
    with refused("unknown_player"):
        wire.view(game, "Bob")


def test_a_caller_with_no_card_watches_and_sends_only_calls():
    game = wire.apply(night(), "Desk", {"move": "call", "ball": 6})
    assert wire.view(game, "Desk") == wire.view(game)
    with refused("stale_message"):
        wire.apply(game, "Desk", {"move": "call", "game": 2})
    for message in {"move": "declare", "game": 2}, {"move": "daub", "ball": 6, "game": 2}:
        with refused("unknown_player"):
            wire.apply(game, "Desk", message)
    for nobody in "Desk", None:
        with refused("unknown_player"):
            wire.you(game, nobody)


@pytest.mark.parametrize("move", ["join", "leave", "close", "correct_call"])
def test_the_hosts_moves_are_never_messages(move):
    with refused("invalid_message"):
        wire.apply(table(), "Ann", {"move": move})


def grids(value):
    """Every card in a view."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from [bingo.Card(item)] if key == "card" else grids(item)
    elif isinstance(value, list):
        for item in value:
            yield from grids(item)


@examples(60)
@given(strategies.games(hosted=True))
def test_a_view_holds_only_the_viewers_cards_and_those_that_won(game):
    won = {game.player(win.player).cards[win.card_index] for win in game.wins}
    assert set(grids(wire.view(game))) == won
    for player in game.players:
        seen = wire.view(game, player.name)
        assert set(grids(seen)) == won | set(player.cards)
        assert seen["you"] == wire.you(game, player.name)


def test_a_latecomers_cards_make_no_difference_to_what_others_are_shown():
    def shown(seed):
        game = bingo.join(night(), "Cat", seed=seed, cards=2)
        said = [wire.view(game), wire.view(game, "Ann"), str(game.log[0])]
        said += map(repr, [game, game.log, game.players, game.log[0]])
        for again in [game.log[0], bingo.Join("Di", game.player("Cat").cards)]:
            with pytest.raises(bingo.BingoError) as caught:
                bingo.replay(game, [again])
            said.append(repr(caught.value))
        return said

    assert shown(1) == shown(2)
    with pytest.raises(bingo.BingoError) as caught:
        bingo.join(night(), "Cat", cards=CARD)
    assert "Ann" not in str(caught.value)
