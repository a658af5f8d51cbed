import enum

import pytest
from support import (
    BOB_ROWS,
    CARD,
    PHYSICAL,
    ROWS,
    Endless,
    after_calls,
    ann_daubs,
    ann_wins,
    play_out,
    refused,
    table,
)

import classic_bingo as bingo
from classic_bingo import SINGLE_LINES, Call, Daub, Rules, Win


def seated(game):
    return [player.name for player in game.players]


def test_players_are_names_or_a_count():
    assert seated(bingo.new_game(3)) == ["Player 1", "Player 2", "Player 3"]
    assert seated(bingo.new_game(dict.fromkeys("HGFEDCBA").keys())) == list("HGFEDCBA")


@pytest.mark.parametrize(
    "players",
    [1, 9, -1, True, 2.0, None, "AB", b"AB", {"A", "B"}, frozenset("AB"), ["A"], list("ABCDEFGHI"),
     ["A", "A"], pytest.param(10**5000, id="huge")],
)  # fmt: skip
def test_bad_players_are_refused(players):
    with refused("invalid_setup", "players"):
        bingo.new_game(players)


def test_endless_players_and_balls_are_read_one_past_the_limit():
    with refused("invalid_setup"):
        bingo.new_game(players := Endless("Ann"))
    with refused("invalid_setup"):
        table(order=(balls := Endless(1)))
    with refused("invalid_argument"):
        bingo.replay(table(), events := Endless(Call("Ann", 53)))
    assert (players.read, balls.read, events.read) == (9, 76, 77_076 + 1)


@pytest.mark.parametrize(
    "name",
    ["x", "x" * 64, " x ", "<b>&", "李", "می\u200cخواهم", "שרה\u200f", "अनु", "👩\u200d👩\u200d👧",
     "\U0001fae9", enum.Enum("Names", {"A": "Ann"}, type=str).A],
)  # fmt: skip
def test_every_script_and_joined_emoji_make_a_name(name):
    game = bingo.call(bingo.new_game([name, "Bob"], caller=name), name)
    for kept in game.players[0].name, game.caller, game.log[0].player:
        assert (type(kept), kept) == (str, name)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        *((name, "1 to 64") for name in ["", "x" * 65, None, 7, b"Ann"]),
        *((name, "visible") for name in [" ", "\xa0\u3000", "\u200b\u200d", "\u3164", "\ufe0f"]),
        *(
            (f"A{bad}", f"U+{ord(bad):04X}")
            for bad in "\0\t\n\x1b\x7f\x85\u2028\u2029\u202d\u202e\u2066\ud800\ufffe\uffff"
        ),
    ],
)
def test_a_name_that_cannot_be_shown_safely_is_refused(name, words):
    with refused("invalid_setup", words):
        bingo.new_game([name, "Bob"])


@pytest.mark.parametrize(
    "options",
    [{"min_players": 0}, {"max_players": 1_001}, {"min_players": 9}, {"min_players": True},
     {"max_players": "8"}, {"patterns": dict(SINGLE_LINES)}, {"physical_cage": 1}],
)  # fmt: skip
def test_bad_rules_are_refused(options):
    with refused("invalid_setup"):
        Rules(**options)


def test_one_can_play_solo():
    game = bingo.new_game(["Ann"], seed=7, rules=Rules(min_players=1, max_players=1))
    assert bingo.next_game(play_out(game)).caller == "Ann"


@pytest.mark.parametrize(
    "options",
    [{"rules": None}, {"number": 0}, {"number": 2**53}, {"caller": "Cy"}, {"caller": 1},
     {"cards": [CARD]}, {"cards": []}, {"cards": {"Cy": CARD}}, {"order": "12"}, {"order": b"12"},
     {"order": {1, 2}}, {"order": [5, "B-5"]}, {"order": [1], "rules": PHYSICAL}],
)  # fmt: skip
def test_a_bad_setup_is_refused(options):
    with refused("invalid_setup"):
        table(**options)


def test_the_caller_is_the_seat_whose_turn_it_is_unless_named():
    assert [bingo.new_game(list("ABC"), number=n).caller for n in range(1, 8)] == list("ABCABCA")
    assert table(caller="Bob").caller == "Bob"


def test_a_brought_card_leaves_the_other_seats_their_own():
    own = bingo.deal_card(9, seed=1)
    assert [p.card.rows for p in table(cards={"Ann": own}).players] == [own.rows, BOB_ROWS]
    with refused("invalid_card"):
        table(cards={"Ann": ROWS})


def test_two_equal_cards_are_refused_whether_brought_or_dealt():
    for cards in {"Ann": CARD, "Bob": bingo.Card(ROWS)}, {"Bob": CARD}:
        with refused("invalid_setup", "Ann and Bob have the same card"):
            table(cards=cards)


def test_ordered_balls_come_first_and_the_rest_follow_the_seed():
    pool = table(order=["N-40", 1]).pool
    assert pool.draw().draw().draw().draw().draw().called == (40, 1, 53, 14, 19)


def test_the_next_game_waits_for_a_win_but_reports_bad_input_first():
    with refused("game_not_over"):
        bingo.next_game(table())
    with refused("invalid_setup"):
        bingo.next_game(table(), seed=1.5)


def test_the_next_game_is_a_fresh_deal_from_the_same_seed():
    game = bingo.next_game(ann_wins(), seed=7)
    assert game == table(number=2)
    assert (game.number, game.caller) == (2, "Bob")
    assert game.players[0].card != CARD


def test_the_next_game_keeps_the_rules_unless_given_others():
    rules = Rules(max_players=3)
    assert bingo.next_game(play_out(table(rules=rules))).rules == rules
    game = bingo.next_game(ann_wins(), rules=PHYSICAL, cards={"Bob": CARD})
    assert (game.rules, game.player("Bob").card) == (PHYSICAL, CARD)


@pytest.mark.parametrize(
    ("last", "players", "caller"),
    [
        ("A", "ABCD", "B"),
        ("D", "ABCD", "A"),
        ("D", "ABCDE", "E"),
        ("B", "ABD", "D"),
        ("B", "DCBA", "A"),
        ("B", "XADC", "C"),
        ("B", "XAD", "D"),
        ("C", "XBA", "A"),
        ("B", "XY", "X"),
    ],
)
def test_the_call_goes_round_the_table_as_players_come_and_go(last, players, caller):
    won = play_out(bingo.new_game(list("ABCD"), seed=1, caller=last))
    assert bingo.next_game(won, players=iter(players)).caller == caller


@pytest.mark.parametrize("keep", [-1, 2, True, None])
def test_rewind_keeps_only_events_that_there_are(keep):
    with refused("invalid_argument", "keep", "0 to 1"):
        bingo.rewind(after_calls(1), keep=keep)


def test_rewind_and_replay_correct_a_mistyped_ball():
    start = table(rules=PHYSICAL)
    typed = bingo.replay(start, [Call("Ann", 1), Call("Ann", 9), Call("Ann", 3), Daub("Ann", 3)])
    mended = bingo.replay(bingo.rewind(typed, keep=1), [Call("Ann", 6), *typed.log[2:]])
    assert (mended.pool.called, mended.player("Ann").daubed) == ((1, 6, 3), {3})
    assert bingo.rewind(typed, keep=0) == start


@pytest.mark.parametrize(
    ("events", "code"),
    [
        ([Call("Bob", 53)], "not_caller"),
        ([Daub("Ann", 3)], "not_called"),
        ([Win("Bob", [SINGLE_LINES["row-1"]])], "no_bingo"),
        ([Call("Ann", 1)], "invalid_argument"),
        ([Daub("Ann", 65)], "invalid_argument"),
        ([Win("Ann", [SINGLE_LINES["row-2"]])], "invalid_argument"),
        ([Call("Bob", 53), "daub"], "invalid_argument"),
    ],
)
def test_replay_takes_only_what_the_rules_would_log(events, code):
    with refused(code):
        bingo.replay(ann_daubs(*ROWS[0]), events)
