import json
import re

import fair_series
import naive
from support import run

import classic_bingo as bingo
from classic_bingo import fairness, wire


def test_the_quick_start_ends_on_a_true_win():
    first, *_, last = run("quick_start").splitlines()
    called = list(map(int, re.findall(r"\d+", first)))
    rows = bingo.deal_card(["Ann", "Bob"].index(last[:3]) + 1, seed=7).rows
    assert last[3:] == f" wins with {' and '.join(naive.full_lines(rows, called))}."


def test_a_fair_series_is_checked_by_all_and_counts_the_round_that_failed():
    shown = run("fair_series")
    assert re.findall(r"Game (\d): \w+ wins", shown) == ["1", "2", "3"]
    assert re.findall(r"Checked by (.*)\.", shown) == [*["Ann, Bob, Cy, Di"] * 2, "Ann, Bob"]
    assert shown.count("The round failed. The text of 'Di' is missing.") == 1
    assert shown.endswith("Rounds that failed: 1\n")


def test_a_player_objects_to_a_last_view_of_another_game_but_not_to_having_left():
    ann, secret = fair_series.Player("Ann"), "7" * 32
    promise = fairness.promise(
        secret, {"Ann": json.loads(ann.seal()), "Bob": fairness.seal(secret)}
    )
    texts = {"Ann": json.loads(ann.keep(json.dumps(promise))), "Bob": secret}
    game = fairness.deal(promise, secret, texts)

    def objection(last, viewer):
        view = wire.view(bingo.close(last), viewer)
        return ann.objection(json.dumps(view), json.dumps({"secret": secret, "texts": texts}))

    ann.move(json.dumps(wire.view(game, "Ann")))
    assert objection(game, "Ann") is objection(bingo.leave(game, "Ann"), None) is None
    assert "not the game" in objection(game, None)
    for shown in bingo.call(game, "Ann"), game:
        ann.move(json.dumps(wire.view(shown, "Ann")))
    assert "not the game" in objection(game, "Ann")


def test_eight_bots_take_turns_to_call():
    *games, score = run("bot_series").splitlines()
    callers = [line.split()[2] for line in games]
    assert len(set(callers)) == 8 and callers[:8] == callers[8:]
    assert sum(map(int, re.findall(r"\d+", score))) == 16
