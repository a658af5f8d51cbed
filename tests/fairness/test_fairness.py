"""The promise, the joint seed, each refusal's words, and views and promises that are damaged."""

import copy
import hashlib
import json

import pydantic
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rounds import SECRET, TEXTS, Round, won_by
from support import CARD, REMOVE, edit, examples, refused

import classic_bingo as bingo
from classic_bingo import fairness, wire

ROUND = Round(players=("Ann", "Bob", "Cy"), cards={"Bob": 2})
GAME = won_by(ROUND.deal(), "Ann")
VIEW = wire.view(GAME, "Bob")


def test_a_promise_is_plain_json_that_holds_the_hash_and_the_table():
    rules = bingo.Rules(cards_each=2, last_ball=True)
    promised = fairness.promise(SECRET, 3, rules=rules, number=4, cards={"Player 2": 5})
    assert promised == {
        "sha256": hashlib.sha256(b"7" * 32).hexdigest(),
        "game": 4,
        "rules": wire.view(bingo.new_game(2, rules=rules))["rules"],
        "players": ["Player 1", "Player 2", "Player 3"],
        "cards": [2, 5, 2],
    }
    assert pydantic.TypeAdapter(fairness.Promise).validate_json(json.dumps(promised)) == promised


def test_a_caller_with_no_card_takes_no_part_in_a_promise():
    rules = bingo.Rules(min_players=0, caller_plays=False)
    for names in [], ["Caller 0", "Caller 1"]:
        assert fairness.promise(SECRET, names, rules=rules)["players"] == names


NO_PROMISE = {
    "a short secret": ({"secret": "7" * 31}, "under 32"),
    "a secret of bytes": ({"secret": b"7" * 32}, "not bytes"),
    "half a character": ({"secret": "\ud800" * 32}, "UTF-8"),
    "a brought card": ({"cards": {"Ann": CARD}}, "only counts"),
    "brought cards": ({"cards": {"Ann": [CARD]}}, "only counts"),
    "a stranger's cards": ({"cards": {"Zed": 2}}, "Zed"),
    "cards that are no mapping": ({"cards": [2]}, "must map"),
    "a physical cage": ({"rules": bingo.Rules(physical_cage=True)}, "physical cage"),
    "no rules": ({"rules": None}, "The rules"),
    "game 0": ({"number": 0}, "number"),
}


@pytest.mark.parametrize(("changes", "words"), NO_PROMISE.values(), ids=NO_PROMISE)
def test_what_cannot_be_promised_is_refused(changes, words):
    with refused("invalid_setup", words):
        fairness.promise(**{"secret": SECRET, "players": ["Ann", "Bob"], **changes})


def test_the_joint_seed_is_each_part_after_its_length_in_bytes():
    assert fairness.joint_seed(SECRET, iter(["é", ""])) == f"32:{SECRET},2:é,0:,"


@examples(50)
@given(
    st.lists(
        st.lists(st.text("01:,\0", max_size=4), min_size=1, max_size=3), min_size=2, unique_by=tuple
    )
)
def test_no_two_lists_give_one_deal(lists):
    cards = {bingo.deal_card(1, seed=fairness.joint_seed(SECRET, texts)) for texts in lists}
    assert len(cards) == len(lists)


@pytest.mark.parametrize("texts", [[], "one text", {"a", "b"}, [7], ["\ud800"], None, [""] * 1_001])
def test_texts_must_be_a_list_of_at_least_one(texts):
    with refused("invalid_setup"):
        fairness.joint_seed(SECRET, texts)
    with refused("invalid_setup"):
        fairness.check_deal(VIEW, ROUND.promise, SECRET, texts)


def test_the_view_of_an_honest_game_passes_and_may_have_further_keys():
    assert ROUND.check({**VIEW, "later": 1}) is None


ANOTHER_CARD = [list(row) for row in CARD.rows]
FORGED = {
    "the game": ("game", 2, "This is game 2, but game 1"),
    "a rule": ("rules.shared_wins", True, "The rule shared_wins"),
    "the count for each": ("rules.cards_each", 2, "The rule cards_each"),
    "a winning line": ("rules.patterns.0", REMOVE, "The rule patterns"),
    "a call": ("called.2", 99, f"Call 3 is 99, but the seed gives {GAME.pool.called[2]}"),
    "the viewer's seat": ("you.seat", 3, "'Bob' has seat 3, but was promised seat 2"),
    "the viewer's name": ("you.name", "Rob", "'Rob' has seat 2, which was promised"),
    "the viewer's count": ("you.cards.1", REMOVE, "'Bob' is 1, but 2"),
    "the viewer's card": ("you.cards.1.card", ANOTHER_CARD, "Card 2 of 'Bob'"),
    "the first winner": ("win.player", "Zed", "'Zed' won, but was promised no seat"),
    "a winner's card": ("wins.0.card", ANOTHER_CARD, "a card that was not promised"),
    "no line": ("wins.0.lines", [], "with no line"),
    "a line's cells": ("wins.0.lines.0.cells.0", [9, 9], "the calls or rules deny"),
    "a line's name": ("wins.0.lines.0.name", "blackout", "'blackout'"),
    "a call after the win": ("log.+", {"type": "call", "player": "Ann"}, "deny"),
    "a hidden winner": ("log.+", {"type": "win", "player": "Cy"}, "a win by 'Cy'"),
    "the order of seats": ("players.0.name", "Cy", "'Bob' does not sit"),
    "a latecomer in front": ("players.1.name", "Zed", "'Cy' does not sit"),
}


@pytest.mark.parametrize(("path", "value", "words"), FORGED.values(), ids=FORGED)
def test_a_refusal_names_what_differs(path, value, words):
    with refused("unfair_deal", words):
        ROUND.check(edit(json.dumps(VIEW), path, value))


def test_another_secret_is_named_first():
    with refused("unfair_deal", "The secret is not"):
        fairness.check_deal({**VIEW, "game": 2}, ROUND.promise, "8" * 32, TEXTS)


def test_a_latecomers_own_view_passes_only_from_a_seat_after_the_promised_ones():
    game = won_by(bingo.join(bingo.join(ROUND.deal(), "Late"), "Later"), "Cy")
    view = wire.view(game, "Late")
    assert ROUND.check(view) is None
    with refused("unfair_deal", "promised to somebody else"):
        ROUND.check(edit(json.dumps(view), "you.seat", 3))


def test_a_win_passes_with_the_last_promised_card_and_fails_with_the_next():
    most = Round(cards={"Ann": 100})
    game = won_by(most.deal(), "Ann")
    view, cards = wire.view(game), game.win.card_index + 1
    assert most.check(view) is Round(cards={"Ann": cards}).check(view) is None
    with refused("unfair_deal", "'Ann' won with a card that was not promised"):
        Round(cards={"Ann": cards - 1}).check(view)


@pytest.mark.parametrize("since", [0, 9_999])
def test_a_win_that_missed_the_last_ball_fails_if_that_rule_was_promised(since):
    game = won_by(ROUND.deal(), "Ann")
    game = bingo.rewind(game, keep=len(game.log) - 1)
    view = wire.view(bingo.declare(bingo.call(game, "Ann"), "Ann"), since=since)
    assert ROUND.check(view) is None
    view["rules"]["last_ball"] = True
    with refused("unfair_deal", "deny"):
        Round(players=ROUND.players, rules=bingo.Rules(last_ball=True)).check(view)


@pytest.mark.parametrize("since", [0, 9_999])
def test_a_win_passes_after_the_calls_have_gone_on(since):
    round_ = Round(rules=bingo.Rules(last_ball=True, play_on=True))
    game = bingo.call(won_by(round_.deal(), "Ann"), "Ann")
    assert round_.check(wire.view(game, since=since)) is None


def test_a_line_that_the_promised_rules_leave_out_fails():
    fewer = bingo.SINGLE_LINES.without(GAME.win.patterns[0].name)
    view = edit(json.dumps(wire.view(GAME)), "rules.patterns", list(fewer))
    with refused("unfair_deal", GAME.win.patterns[0].name):
        Round(players=ROUND.players, rules=bingo.Rules(patterns=fewer)).check(view)


DAMAGED_PROMISES = {
    "a name twice": ("players.1", "Ann", "invalid_argument", "names that differ"),
    "a count too few": ("cards.0", REMOVE, "invalid_argument", "for each player"),
    "no cards": ("cards.0", 0, "invalid_argument", "from 1 to 100"),
    "too many cards": ("cards.0", 101, "invalid_argument", "from 1 to 100"),
    "no hash": ("sha256", REMOVE, "invalid_argument", "'sha256' must be text"),
    "game 0": ("game", 0, "invalid_argument", "A game's number"),
    "a physical cage": ("rules.physical_cage", True, "invalid_setup", "physical cage"),
}


@pytest.mark.parametrize("case", DAMAGED_PROMISES)
def test_a_damaged_promise_is_refused_with_its_cause(case):
    path, value, code, words = DAMAGED_PROMISES[case]
    with refused(code, words):
        fairness.check_deal(VIEW, edit(json.dumps(ROUND.promise), path, value), SECRET, TEXTS)


DAMAGED_VIEWS = {
    "true for a ball": ("called.0", True),
    "too many balls": ("called", [1] * 76),
    "no viewer": ("you", REMOVE),
    "a viewer with two first cards": ("you.card", ANOTHER_CARD),
    "an event with no type": ("log.0.type", None),
}


@pytest.mark.parametrize(("path", "value"), DAMAGED_VIEWS.values(), ids=DAMAGED_VIEWS)
def test_a_damaged_view_is_refused(path, value):
    with refused("invalid_argument", "damaged"):
        ROUND.check(edit(json.dumps(VIEW), path, value))


def holders(value):
    """Each list or object in it, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value))[:3]:
            yield value, key
            yield from holders(value[key])


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)


@examples(15)
@given(ANY_JSON)
def test_any_damage_anywhere_gets_a_bingo_error_or_does_not_matter(value):
    put_everywhere(value)


@pytest.mark.parametrize(
    "value", [10**5_000, "\ud800", b"", {1}], ids=["huge", "half", "bytes", "set"]
)
def test_what_json_seldom_holds_gets_a_bingo_error_too(value):
    put_everywhere(value)


def put_everywhere(value):
    given_by_the_host, outcomes = copy.deepcopy([VIEW, ROUND.promise]), set()
    for holder, key in list(holders(given_by_the_host)):
        was, holder[key] = holder[key], value
        try:
            outcomes.add(fairness.check_deal(*given_by_the_host, SECRET, TEXTS))
        except bingo.BingoError as error:
            assert str(error).isprintable()
            outcomes.add(error.code)
        holder[key] = was
    assert "invalid_argument" in outcomes
