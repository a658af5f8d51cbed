"""Seals, promises and deals, each refusal's words, and views and promises that are damaged."""

import copy
import hashlib
import json

import pydantic
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rounds import ANY_JSON, SECRET, Round, holders, rounds, won_by
from support import CARD, REMOVE, edit, examples, refused

import classic_bingo as bingo
from classic_bingo import fairness, wire

ROUND = Round(players=("Ann", "Bob", "Cy"), cards={"Bob": 2})
TEXTS = ROUND.texts
GAME = won_by(ROUND.deal(), "Ann")
VIEW = wire.view(GAME, "Bob")


def check(view=VIEW, promise=ROUND.promise, secret=SECRET, texts=TEXTS, mine=TEXTS["Bob"]):
    return fairness.check_deal(view, promise, secret, texts, mine=mine)


def test_a_seal_is_the_sha_256_of_the_text():
    assert fairness.seal("é" * 32) == hashlib.sha256(b"\xc3\xa9" * 32).hexdigest()


@pytest.mark.parametrize("text", ["é" * 31, b"7" * 32, None, "\ud800" * 32])
def test_only_a_long_text_can_be_sealed(text):
    with refused("invalid_setup", "A player's text"):
        fairness.seal(text)


def test_a_promise_is_plain_json_that_holds_the_hash_the_table_and_the_seals():
    rules = bingo.Rules(cards_each=2, last_ball=True, max_players=5)
    seals = {"Cy": "c" * 64, "Ann": "a" * 64, "Bob": "b" * 64}
    promised = fairness.promise(SECRET, seals, rules=rules, number=5, cards={"Ann": 5})
    assert promised == {
        "sha256": hashlib.sha256(b"7" * 32).hexdigest(),
        "game": 5,
        "rules": wire.view(bingo.new_game(2, rules=rules))["rules"],
        "min_players": 2,
        "max_players": 5,
        "caller": "Ann",
        "players": ["Cy", "Ann", "Bob"],
        "cards": [2, 5, 2],
        "seals": ["c" * 64, "a" * 64, "b" * 64],
    }
    assert pydantic.TypeAdapter(fairness.Promise).validate_json(json.dumps(promised)) == promised
    chosen = fairness.promise(SECRET, ROUND.seals, caller="Cy")
    assert fairness.deal(chosen, SECRET, TEXTS).caller == "Cy"


NO_PROMISE = {
    "a short secret": ({"secret": "7" * 31}, "under 32"),
    "a secret of bytes": ({"secret": b"7" * 32}, "not bytes"),
    "half a character": ({"secret": "\ud800" * 32}, "UTF-8"),
    "bare names": ({"players": ["Ann", "Bob"]}, "map each name to that player's seal"),
    "a count": ({"players": 2}, "map each name to that player's seal"),
    "nobody": ({"players": {}}, "map each name to that player's seal"),
    "texts for seals": ({"players": TEXTS}, "The seal of 'Ann' must be"),
    "a seal in capitals": ({"players": {**ROUND.seals, "Bob": "A" * 64}}, "seal of 'Bob'"),
    "a line of a file": ({"players": {**ROUND.seals, "Bob": "a" * 64 + "\n"}}, "seal of 'Bob'"),
    "no seal": ({"players": {**ROUND.seals, "Bob": None}}, "seal of 'Bob'"),
    "a copied seal": ({"players": {**ROUND.seals, "Cy": ROUND.seals["Ann"]}}, "'Ann' and 'Cy'"),
    "a brought card": ({"cards": {"Ann": CARD}}, "only counts"),
    "brought cards": ({"cards": {"Ann": [CARD]}}, "only counts"),
    "a stranger's cards": ({"cards": {"Zed": 2}}, "Zed"),
    "cards that are no mapping": ({"cards": [2]}, "must map"),
    "a physical cage": ({"rules": bingo.Rules(physical_cage=True)}, "physical cage"),
    "no caller": ({"rules": bingo.Rules(caller_plays=False)}, "caller="),
    "no rules": ({"rules": None}, "The rules"),
    "game 0": ({"number": 0}, "number"),
}


@pytest.mark.parametrize(("changes", "words"), NO_PROMISE.values(), ids=NO_PROMISE)
def test_what_cannot_be_promised_is_refused(changes, words):
    with refused("invalid_setup", words):
        fairness.promise(**{"secret": SECRET, "players": ROUND.seals, **changes})


@examples(20)
@given(rounds())
def test_the_deal_is_that_of_the_joint_seed_with_the_texts_in_seat_order(round_):
    backwards = dict(reversed(round_.texts.items()))
    assert fairness.deal(round_.promise, round_.secret, backwards) == round_.deal()


@pytest.mark.parametrize("length", [127, 128, 129])
def test_a_seed_of_any_length_keeps_its_deal(length):
    round_ = Round(secret="7" * (length - 76), luck="")
    assert len(round_.seed) == length
    assert fairness.deal(round_.promise, round_.secret, round_.texts) == round_.deal()


WRONG_TEXTS = {
    "missing": ({"Ann": TEXTS["Ann"], "Bob": TEXTS["Bob"]}, "'Cy' is missing"),
    "null": ({**TEXTS, "Cy": None}, "'Cy' is missing"),
    "extra": ({**TEXTS, "Zed": "z" * 32}, "from 'Zed'"),
    "another": ({**TEXTS, "Cy": "c" * 32}, "'Cy' is not the one"),
    "short": ({**TEXTS, "Cy": "c"}, "'Cy' is not the one"),
    "half a character": ({**TEXTS, "Cy": "\ud800"}, "'Cy' is not the one"),
    "swapped": ({**TEXTS, "Ann": TEXTS["Cy"], "Cy": TEXTS["Ann"]}, "'Ann' is not the one"),
}


@pytest.mark.parametrize(("texts", "words"), WRONG_TEXTS.values(), ids=WRONG_TEXTS)
def test_a_text_that_is_not_the_sealed_one_names_its_player(texts, words):
    with refused("unfair_deal", words):
        fairness.deal(ROUND.promise, SECRET, texts)
    with refused("unfair_deal", words):
        check(texts=texts)


@pytest.mark.parametrize("case", WRONG_TEXTS)
def test_the_error_holds_the_name_of_any_text_that_is_refused(case):
    texts, whose = WRONG_TEXTS[case][0], {"extra": "Zed", "swapped": "Ann"}.get(case, "Cy")
    for refuse in lambda: fairness.deal(ROUND.promise, SECRET, texts), lambda: check(texts=texts):
        with pytest.raises(bingo.InvalidInputError) as caught:
            refuse()
        assert caught.value.player == whose


def test_a_sealed_text_that_is_not_utf_8_names_its_player():
    sealed = hashlib.sha256(b"\xed\xa0\x80" * 32).hexdigest()
    promise = edit(json.dumps(ROUND.promise), "seals.2", sealed)
    with pytest.raises(bingo.InvalidInputError, match=r"'Cy' .* UTF-8") as caught:
        fairness.deal(promise, SECRET, {**TEXTS, "Cy": "\ud800" * 32})
    assert (caught.value.code, caught.value.player) == ("invalid_setup", "Cy")


@pytest.mark.parametrize("mine", [None, 7, "short", "\ud800" * 32, "z" * 32], ids=ascii)
def test_the_checkers_own_text_is_refused_in_their_name(mine):
    with pytest.raises(bingo.InvalidInputError) as caught:
        check(mine=mine)
    assert caught.value.player == "Bob"


@pytest.mark.parametrize(("seat", "whose"), [(0, "Ann"), (1, "Bob")], ids=["spoilt", "not mine"])
def test_the_error_holds_the_name_over_a_wrong_seal(seat, whose):
    promise = edit(json.dumps(ROUND.promise), f"seals.{seat}", "b" * (63 + seat))
    with pytest.raises(bingo.InvalidInputError) as caught:
        fairness.check_promise(promise, "Bob", TEXTS["Bob"])
    assert caught.value.player == whose


def test_a_promise_passes_only_with_the_players_own_name_and_text():
    assert fairness.check_promise(ROUND.promise, "Bob", TEXTS["Bob"]) is None
    for name in "Ann", "bob", "Bob ", "":
        with refused("unfair_deal", f"seal for {name!r}"):
            fairness.check_promise(ROUND.promise, name, TEXTS["Bob"])
    for name, text in (None, TEXTS["Bob"]), (["Bob"], TEXTS["Bob"]), ("Bob", None), ("Bob", "b"):
        with refused("invalid_setup"):
            fairness.check_promise(ROUND.promise, name, text)


def test_a_copied_seal_is_refused_though_every_text_fits_and_every_view_is_true():
    promise = edit(json.dumps(ROUND.promise), "seals.2", ROUND.seals["Bob"])
    texts = {**TEXTS, "Cy": TEXTS["Bob"]}
    game = won_by(ROUND.deal(seed=fairness.joint_seed(SECRET, list(texts.values()))), "Ann")
    with refused("unfair_deal", "'Bob' and 'Cy' have the same seal"):
        fairness.deal(promise, SECRET, texts)
    for viewer in "Bob", "Cy", None:
        with refused("unfair_deal", "'Bob' and 'Cy' have the same seal"):
            check(wire.view(game, viewer), promise, texts=texts)


def test_a_deal_takes_only_the_promised_secret_and_texts_by_name():
    with refused("unfair_deal", "The secret is not"):
        check(secret="8" * 32)
    with refused("invalid_setup", "must map each promised name"):
        fairness.deal(ROUND.promise, SECRET, list(TEXTS.values()))


def test_the_checkers_own_text_must_be_sealed_under_their_name():
    with refused("invalid_setup", "'Bob'", "mine"):
        check(mine=None)
    with refused("unfair_deal", "seal for 'Bob'"):
        check(mine=TEXTS["Ann"])
    spectators = wire.view(GAME)
    assert check(spectators, mine=None) is check(spectators, mine=TEXTS["Ann"]) is None
    with refused("unfair_deal", "does not hold your text's seal"):
        check(spectators, mine="z" * 32)


def test_a_promised_player_cannot_be_given_a_latecomers_seat():
    game = won_by(bingo.join(ROUND.deal(), "Bob ", cards=CARD), "Ann")
    with refused("unfair_deal", "seal for 'Bob '"):
        check(wire.view(game, "Bob "))


def test_a_slip_in_the_arguments_is_named():
    with refused("invalid_argument", "The view must be a dict"):
        check(view=json.dumps(VIEW))
    with refused("invalid_argument", "The promise must be a dict"):
        fairness.deal(SECRET, ROUND.promise, TEXTS)
    with refused("invalid_setup", "mine is under 32"):
        check(mine="Bob")


def test_only_a_whole_view_of_a_game_that_is_over_can_be_checked():
    with refused("game_not_over"):
        check(wire.view(bingo.rewind(GAME, keep=len(GAME.log) - 1), "Bob"))
    with refused("invalid_argument", "whole log"):
        check(wire.view(GAME, "Bob", since=1))


def test_a_promise_with_no_seals_is_refused():
    old = {key: ROUND.promise[key] for key in ("sha256", "game", "rules", "players", "cards")}
    with refused("invalid_argument", "'seals' must be a list"):
        check(promise=old, texts=list(TEXTS.values()))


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


@pytest.mark.parametrize(
    "texts", [[], "one text", {"a", "b"}, {"Ann": "x"}, [7], ["\ud800"], None, [""] * 1_001]
)
def test_a_joint_seeds_texts_must_be_a_list_of_at_least_one(texts):
    with refused("invalid_setup"):
        fairness.joint_seed(SECRET, texts)


def test_the_view_of_an_honest_game_passes_and_may_have_further_keys():
    assert check({**VIEW, "later": 1, "win": {**VIEW["win"], "later": 1}}) is None


ANOTHER_CARD = [list(row) for row in CARD.rows]
WIN = f"log.{len(GAME.log) - 1}"
FORGED = {
    "the game": ("game", 2, "in its number"),
    "a rule": ("rules.shared_wins", True, "in its rules"),
    "the count for each": ("rules.cards_each", 2, "in its rules"),
    "a winning line": ("rules.patterns.0", REMOVE, "in its rules"),
    "a ball": ("called.2", 99, "in its balls"),
    "a call": ("log.0.ball", 99, f"Call 1 is 99, but the deal gives {GAME.pool.called[0]}"),
    "who called": ("log.0.player", "Cy", "Only Ann calls"),
    "the caller": ("caller", "Cy", "in its caller"),
    "the viewer's seat": ("you.seat", 3, "in its own seat"),
    "the viewer's name": ("you.name", "Rob", "seal for 'Rob'"),
    "the viewer's count": ("you.cards.1", REMOVE, "in its own cards"),
    "the viewer's card": ("you.cards.1.card", ANOTHER_CARD, "in its own cards"),
    "the first winner": ("win.player", "Zed", "in its first win"),
    "a winner's card": ("wins.0.card", ANOTHER_CARD, "'Ann' won with a card that was not dealt"),
    "no line": ("wins.0.lines", [], "Ann has no completed line"),
    "a line's cells": ("wins.0.lines.0.cells.0", [9, 9], "in its wins"),
    "a line's kind": ("wins.0.lines.0.kind", "corners", "in its wins"),
    "a place": ("wins.0.place", 2, "in its wins"),
    "a second winner": ("wins.+", {**VIEW["win"], "player": "Cy"}, "in its wins"),
    "a hidden winner": ("wins.0", REMOVE, "a win by 'Ann'"),
    "a stranger's win": (f"{WIN}.player", "Zed", "'Zed' won, but was promised no seat"),
    "a new kind of event": (f"{WIN}.type", "gift", "no 'gift' by 'Ann'"),
    "a close by a player": (WIN, {"type": "close", "player": "Cy"}, "no 'close' by 'Cy'"),
    "the order of seats": ("players.0.name", "Cy", "in its players"),
}


@pytest.mark.parametrize(("path", "value", "words"), FORGED.values(), ids=FORGED)
def test_a_refusal_names_what_differs(path, value, words):
    with refused("unfair_deal", words):
        check(edit(json.dumps(VIEW), path, value))


def test_a_game_that_only_says_that_it_is_over_fails():
    with refused("unfair_deal", "in its ending"):
        check({**wire.view(ROUND.deal(), "Bob"), "is_over": True})


def test_a_game_passes_though_its_caller_left_before_the_first_ball_and_nobody_won():
    game = fairness.deal(promise := fairness.promise(SECRET, ROUND.seals), SECRET, TEXTS)
    game = bingo.close(bingo.call(bingo.leave(game, "Ann"), "Bob"))
    assert game.number == 1 and check(wire.view(game), promise, mine=TEXTS["Ann"]) is None


def test_a_latecomers_own_view_passes_whatever_their_cards():
    game = won_by(bingo.join(bingo.join(ROUND.deal(), "Late", cards=3), "Later"), "Cy")
    assert check(wire.view(game, "Late"), mine=None) is None


def test_a_win_passes_with_the_last_promised_card_and_fails_with_the_next():
    most = Round(cards={"Ann": 100})
    game = won_by(most.deal(), "Ann")
    view, cards = wire.view(game), game.win.card_index + 1
    assert most.check(view) is Round(cards={"Ann": cards}).check(view) is None
    with refused("unfair_deal", "'Ann' won with a card that was not dealt"):
        Round(cards={"Ann": cards - 1}).check(view)


def test_a_win_that_missed_the_last_ball_fails_if_that_rule_was_promised():
    game = bingo.rewind(GAME, keep=len(GAME.log) - 1)
    view = wire.view(bingo.declare(bingo.call(game, "Ann"), "Ann"))
    assert ROUND.check(view) is None
    view["rules"]["last_ball"] = True
    with refused("unfair_deal", "no line through the last ball"):
        Round(players=ROUND.players, rules=bingo.Rules(last_ball=True)).check(view)


def test_a_line_that_the_promised_rules_leave_out_fails():
    fewer = bingo.SINGLE_LINES.without(*(line.name for line in GAME.win.patterns))
    view = edit(json.dumps(wire.view(GAME)), "rules.patterns", list(fewer))
    with refused("unfair_deal", "no completed line"):
        Round(players=ROUND.players, rules=bingo.Rules(patterns=fewer)).check(view)


def test_a_table_that_seats_more_than_was_promised_fails():
    round_ = Round(rules=bingo.Rules(max_players=2))
    game = won_by(bingo.join(round_.deal(rules=bingo.Rules()), "Late"), "Ann")
    with refused("unfair_deal", "The table is full"):
        round_.check(wire.view(game))


DAMAGED_PROMISES = {
    "a name twice": ("players.2", "Ann", "invalid_argument", "names that differ"),
    "a count too few": ("cards.0", REMOVE, "invalid_argument", "for each"),
    "a seal too few": ("seals.0", REMOVE, "invalid_argument", "for each"),
    "no hash": ("sha256", REMOVE, "invalid_argument", "'sha256' must be text"),
    "an unknown line": ("rules.patterns.0", "blackout", "invalid_argument", "single lines"),
    "no cards": ("cards.0", 0, "invalid_setup", "from 1 to 100"),
    "too many cards": ("cards.0", 101, "invalid_setup", "from 1 to 100"),
    "game 0": ("game", 0, "invalid_setup", "A game's number"),
    "a physical cage": ("rules.physical_cage", True, "invalid_setup", "physical cage"),
    "no lines": ("rules.patterns", [], "invalid_pattern", "pattern"),
    "too many players": ("max_players", 2, "invalid_setup", "max_players is 2"),
    "a stranger who calls": ("caller", "Zed", "invalid_setup", "'Zed'"),
    "a name that is blank": ("players.0", " ", "invalid_setup", "visible"),
    "a short hash": ("sha256", "a" * 63, "unfair_deal", "hash must be"),
    "a hash in capitals": ("sha256", "A" * 64, "unfair_deal", "hash must be"),
    "another's spoilt seal": ("seals.0", "a" * 64 + "\n", "unfair_deal", "seal of 'Ann' must be"),
    "another's seal twice": ("seals.2", ROUND.seals["Ann"], "unfair_deal", "'Ann' and 'Cy'"),
    "no seal of mine": ("seals.1", "b" * 64, "unfair_deal", "seal for 'Bob'"),
}


@pytest.mark.parametrize("case", DAMAGED_PROMISES)
def test_a_damaged_promise_is_refused_with_its_cause(case):
    path, value, code, words = DAMAGED_PROMISES[case]
    promise = edit(json.dumps(ROUND.promise), path, value)
    with refused(code, words):
        fairness.check_promise(promise, "Bob", TEXTS["Bob"])
    with refused(code, words):
        check(promise=promise, texts=dict(zip(promise["players"], TEXTS.values(), strict=True)))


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
        check(edit(json.dumps(VIEW), path, value))


@examples(8)
@given(ANY_JSON)
def test_any_damage_anywhere_gets_a_bingo_error_or_does_not_matter(value):
    put_everywhere(value)


@pytest.mark.parametrize(
    "value", [10**5_000, "\ud800", b"", {1}], ids=["huge", "half", "bytes", "set"]
)
def test_what_json_seldom_holds_gets_a_bingo_error_too(value):
    put_everywhere(value)


def put_everywhere(value):
    given_by_the_host, outcomes = copy.deepcopy([VIEW, ROUND.promise, SECRET, TEXTS]), set()
    for holder, key in list(holders(given_by_the_host)):
        was, holder[key] = holder[key], value
        try:
            outcomes.add(check(*given_by_the_host))
        except bingo.BingoError as error:
            assert str(error).isprintable()
            outcomes.add(error.code)
        holder[key] = was
    assert "invalid_argument" in outcomes
