"""The example's honest series, and its player against a host who cheats."""

import json
import re

import fair_series
import naive
import pytest
from support import CARD, edit, play_out, run

import classic_bingo as bingo
from classic_bingo import fairness, wire

SECRET = "7" * 32
TEXTS = {"Ann": "a" * 32, "Bob": "b" * 32}
PROMISE = fairness.promise(SECRET, {name: fairness.seal(text) for name, text in TEXTS.items()})
REVEALED = json.dumps({"secret": SECRET, "texts": TEXTS})
DEALT = fairness.deal(PROMISE, SECRET, TEXTS)


@pytest.fixture
def ann(monkeypatch):
    """She has sent her seal."""
    monkeypatch.setattr("secrets.token_urlsafe", lambda size: TEXTS["Ann"])
    player = fair_series.Player("Ann")
    player.seal()
    return player


def answer(player, promise):
    return json.loads(player.keep(json.dumps(promise)))


def objection(player, last, viewer):
    view = wire.view(last if last.is_over else bingo.close(last), viewer)
    return player.objection(json.dumps(view), REVEALED)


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


UNSOUND = {
    "an empty object": {},
    "null": None,
    "a copied seal": {**PROMISE, "seals": PROMISE["seals"][:1] * 2},
    "a moved seal": {**PROMISE, "seals": PROMISE["seals"][::-1]},
}


@pytest.mark.parametrize("promise", UNSOUND.values(), ids=UNSOUND)
def test_an_unsound_promise_gets_no_text(ann, promise):
    assert answer(ann, promise) is None
    assert objection(ann, DEALT, "Ann") == "There was no promise."


def test_a_player_answers_only_once_and_holds_the_host_to_that_promise(ann):
    assert answer(ann, PROMISE) == TEXTS["Ann"]
    second = {**PROMISE, "game": 2}
    assert answer(ann, second) is None
    assert "differs" in objection(ann, fairness.deal(second, SECRET, TEXTS), "Ann")


def test_a_forged_leave_does_not_hide_a_card_that_was_never_dealt(ann):
    answer(ann, PROMISE)
    forged = bingo.new_game(["Ann", "Bob"], cards={"Ann": CARD})
    ann.move(json.dumps(wire.view(forged, "Ann")))
    assert "not the game" in objection(ann, bingo.leave(DEALT, "Ann"), None)


@pytest.mark.parametrize("damage", ["", "null", "{}", '{"you": 7}'])
def test_what_cannot_be_read_gets_no_answer_and_an_objection(ann, damage):
    assert ann.keep(damage) == "null"
    answer(ann, PROMISE)
    assert "cannot read" in ann.objection(json.dumps(wire.view(DEALT, "Ann")), damage)
    assert ann.move(damage) is None
    assert "cannot read" in objection(ann, DEALT, "Ann")


def test_a_player_remarks_on_a_line_before_the_winning_ball_but_does_not_object(ann):
    answer(ann, PROMISE)
    assert objection(ann, play_out(DEALT), "Ann") is None
    assert list(ann.remarks()) == []

    game, rows = DEALT, DEALT.player("Ann").card.rows
    while not (naive.full_lines(rows, game.pool.called[:-1]) and bingo.can_declare(game, "Bob")):
        game = bingo.daub_all(bingo.call(game, "Ann"), "Bob")
    assert objection(ann, bingo.declare(game, "Bob"), "Ann") is None
    assert list(ann.remarks()) == ["I had a line before the winning ball."]


def test_a_player_counts_rounds_that_were_abandoned_or_closed_with_no_winner(ann, monkeypatch):
    with monkeypatch.context() as another_round:
        another_round.setattr("secrets.token_urlsafe", lambda size: "c" * 32)
        seals = {"Ann": json.loads(ann.seal()), "Bob": fairness.seal(TEXTS["Bob"])}
        answer(ann, fairness.promise(SECRET, seals))
    ann.seal()
    answer(ann, PROMISE)
    for last, failed in (DEALT, 2), (play_out(DEALT), 1):
        assert objection(ann, last, "Ann") is None
        [remark] = ann.remarks()
        assert remark.endswith(f"no checked winner: {failed}.")


@pytest.mark.parametrize(
    ("path", "value"), [("log.0.ball", 76), ("you.daubable", [76]), ("win", {"player": "Zed"})]
)
def test_a_ball_or_a_winner_counts_wherever_a_view_shows_it(ann, path, value):
    answer(ann, PROMISE)
    game = bingo.call(DEALT, "Ann")
    ann.move(json.dumps(edit(json.dumps(wire.view(game, "Ann")), path, value)))
    assert "not the game" in objection(ann, game, "Ann")
