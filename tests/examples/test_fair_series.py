"""The example's honest series, and its player against a host who cheats."""

import json
import re
from collections import Counter

import naive
import pytest
from fair_series import counted_round, player_round
from support import CARD, edit, play_out, run

import classic_bingo as bingo
from classic_bingo import fairness, wire

SECRET = "7" * 32
TEXTS = {"Ann": "a" * 32, "Bob": "b" * 32}
PROMISE = fairness.promise(SECRET, {name: fairness.seal(text) for name, text in TEXTS.items()})
REVEALED = {"secret": SECRET, "texts": TEXTS}
DEALT = fairness.deal(PROMISE, SECRET, TEXTS)
WON = play_out(DEALT)
CHOSEN = bingo.new_game(["Ann", "Bob"], seed=1, cards={"Ann": CARD})


def view(game):
    return wire.view(game, "Ann")


HONEST = [PROMISE, view(DEALT), view(WON), REVEALED]


@pytest.fixture
def known_text(monkeypatch):
    monkeypatch.setattr("secrets.token_urlsafe", lambda size: TEXTS["Ann"])


@pytest.fixture
def ann(known_text):
    """She has sent her seal."""
    player = player_round("Ann")
    assert json.loads(next(player)) == PROMISE["seals"][0]
    return player


def tell(player, *messages):
    """Her answers."""
    return [json.loads(player.send(json.dumps(message))) for message in messages]


def returned(player, *messages):
    tell(player, *messages[:-1])
    with pytest.raises(StopIteration) as end:
        player.send(json.dumps(messages[-1]))
    return end.value.value


def test_a_fair_series_is_checked_by_all_and_counts_the_round_that_failed():
    shown = run("fair_series")
    assert re.findall(r"Game (\d): \w+ wins", shown) == ["1", "2", "3"]
    checkers = " ".join(re.findall(r"Checked by (\w+)\.\n", shown))
    assert checkers == "Ann Bob Cy Di Ann Bob Di Ann Bob"
    assert shown.count("The round failed. The text of 'Di' is missing.") == 1
    assert re.findall(r"as (\w+) counts them: (\d)", shown) == [("Ann", "1"), ("Bob", "1")]


def test_a_player_sends_the_text_a_move_for_each_view_and_null_for_the_last(ann):
    row = DEALT.player("Ann").card.rows[0]
    game = DEALT
    while not set(row) <= set(game.pool.called):
        game = bingo.call(game, "Ann")
    daubed = bingo.daub_all(game, "Ann")
    views = map(view, [DEALT, game, daubed, bingo.declare(daubed, "Ann")])
    text, waiting, daub, shout, last = tell(ann, PROMISE, *views)
    assert (text, waiting, last) == (TEXTS["Ann"], None, None)
    assert wire.apply(game, "Ann", daub).player("Ann").daubed
    assert wire.apply(daubed, "Ann", shout).win.player == "Ann"


def test_each_round_has_a_fresh_text():
    assert next(player_round("Ann")) != next(player_round("Ann"))


UNSOUND = {
    "an empty object": {},
    "null": None,
    "a copied seal": {**PROMISE, "seals": PROMISE["seals"][:1] * 2},
    "a moved seal": {**PROMISE, "seals": PROMISE["seals"][::-1]},
    "a view of chosen cards, before any promise": view(CHOSEN),
}


@pytest.mark.parametrize("promise", UNSOUND.values(), ids=UNSOUND)
def test_only_a_sound_promise_gets_the_text(ann, promise):
    with pytest.raises(ValueError, match=r"promise|same seal"):
        tell(ann, promise)


@pytest.mark.parametrize("game", [DEALT, CHOSEN], ids=["a replay", "chosen cards"])
def test_no_view_is_played_after_the_reveal(ann, game):
    assert returned(ann, *HONEST) is None
    with pytest.raises(StopIteration):
        ann.send(json.dumps(view(game)))


def test_the_old_promise_gets_no_text_in_the_next_round():
    player = player_round("Ann")
    next(player)
    with pytest.raises(ValueError, match="does not hold your text's seal"):
        tell(player, {**PROMISE, "game": 2})


LEFT = wire.view(play_out(bingo.leave(DEALT, "Ann")))
GAME_2 = play_out(fairness.deal({**PROMISE, "game": 2}, SECRET, TEXTS))
CLOSED = view(bingo.close(DEALT))
TRICKS = {  # What the host says after the promise, and words of the objection.
    "a replay as game 2": ([view(GAME_2), REVEALED], "promised game"),
    "a replay before the reveal": ([view(WON), view(DEALT)], "cannot read"),
    "a second promise": ([{**PROMISE, "game": 2}], "cannot read"),
    "chosen cards": ([view(CHOSEN), view(WON), REVEALED], "not the game"),
    "a close with no winner": ([CLOSED, REVEALED], "no winner"),
    "a close, and then a game that ran on": ([CLOSED, view(WON)], "cannot read"),
    "a forged leave": ([view(DEALT), LEFT, REVEALED], "not the game"),
    "a forged leave after chosen cards": ([view(CHOSEN), LEFT, REVEALED], "not the game"),
    "a spectator's view": ([wire.view(DEALT), view(WON), REVEALED], "not the game"),
    "another secret": ([view(WON), {**REVEALED, "secret": "8" * 32}], "secret"),
}


@pytest.mark.parametrize(("said", "words"), TRICKS.values(), ids=TRICKS)
def test_a_host_cannot_lead_the_player_out_of_the_round(ann, said, words):
    tell(ann, PROMISE, *said[:-1])
    with pytest.raises(ValueError, match=words):
        tell(ann, said[-1])


FALSE = {
    "called": [WON.pool.called[1], WON.pool.called[0]],
    "log.0.ball": 76,
    "log.0.type": "win",
    "you.daubable": [76],
    "you.card": CARD.rows,
    "you.cards.0.card": CARD.rows,
    "win": {"player": "Zed"},
    "wins": [{"player": "Zed"}],
}


@pytest.mark.parametrize(("path", "value"), FALSE.items(), ids=FALSE)
def test_a_false_ball_card_or_winner_counts_wherever_a_view_shows_it(ann, path, value):
    shown = edit(json.dumps(view(bingo.call(DEALT, "Ann"))), path, value)
    with pytest.raises(ValueError, match="not the game"):
        tell(ann, PROMISE, shown, view(WON), REVEALED)


@pytest.mark.parametrize("step", range(len(HONEST)))
@pytest.mark.parametrize(
    "damage", ["", "null", "[]", '{"is_over": 0, "you": 7}', "[" * 10**5], ids=len
)
def test_what_cannot_be_read_is_a_value_error_at_any_step(ann, step, damage):
    tell(ann, *HONEST[:step])
    with pytest.raises(ValueError):
        ann.send(damage)


def test_a_host_cannot_rewind_the_daubs_that_a_view_has_shown(ann):
    calls = [event for event in WON.log if isinstance(event, bingo.Call)]
    game = bingo.replay(DEALT, calls)
    while not bingo.can_declare(game, "Bob"):
        game = bingo.daub_all(bingo.call(game, "Ann"), "Bob")
    shown = bingo.rewind(WON, keep=len(WON.log) - 1)
    with pytest.raises(ValueError, match="not the game"):
        tell(ann, PROMISE, view(shown), view(bingo.declare(game, "Bob")), REVEALED)


def test_a_view_before_the_last_may_hold_only_the_newer_events(ann):
    newer = wire.view(bingo.rewind(WON, keep=9), "Ann", since=5)
    assert returned(ann, PROMISE, newer, view(WON), REVEALED) is None


def test_a_player_remarks_on_a_line_before_the_winning_ball_but_does_not_object(ann):
    game, rows = DEALT, DEALT.player("Ann").card.rows
    while not (naive.full_lines(rows, game.pool.called[:-1]) and bingo.can_declare(game, "Bob")):
        game = bingo.daub_all(bingo.call(game, "Ann"), "Bob")
    remark = returned(ann, PROMISE, view(bingo.declare(game, "Bob")), REVEALED)
    assert remark == "I had a line before the winning ball."


def test_a_player_counts_each_round_that_was_begun_and_did_not_return(known_text):
    failed = Counter()
    for said, count in ([], 1), (HONEST[:-1], 2), (HONEST, 2), ([PROMISE, CLOSED, REVEALED], 3):
        player = counted_round("Ann", failed)
        next(player)
        tell(player, *said)
        assert failed == {"Ann": count}
