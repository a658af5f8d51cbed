"""The hosted rules, and the host's moves."""

import attrs
import pytest
from support import (
    BOB_ROWS,
    CARD,
    PHYSICAL,
    ROWS,
    Endless,
    ann_wins,
    called,
    names,
    night,
    refused,
    table,
    tie,
)

import classic_bingo as bingo
from classic_bingo import SINGLE_LINES, Close, Join, Leave, Rules, Win

BOB = bingo.Card(BOB_ROWS)
SPARE = bingo.deal_card(1, seed="spare")
NO_CARD = Rules(caller_plays=False)


def seats(game):
    return {player.name: player.seat for player in game.players}


@pytest.mark.parametrize(
    "options",
    [{"caller_plays": 0}, {"shared_wins": "yes"}, {"cards_each": 0}, {"cards_each": 101}],
)
def test_bad_hosted_rules_are_refused(options):
    with refused("invalid_setup"):
        Rules(**options)


@pytest.mark.parametrize(
    ("caller", "words"), [(None, "caller="), ("Ann", "cannot be a player"), ("", "1 to 64")]
)
def test_a_caller_with_no_card_needs_a_name_of_their_own(caller, words):
    with refused("invalid_setup", words):
        table(rules=NO_CARD, caller=caller)


def test_a_caller_with_no_card_may_only_call():
    game = bingo.call(table(rules=NO_CARD, caller="Desk"), "Desk")
    assert (game.log[0], seats(game)) == (bingo.Call("Desk", 53), {"Ann": 1, "Bob": 2})
    assert bingo.can_call(game, "Desk") and not bingo.can_declare(game, "Desk")
    for move in bingo.declare, bingo.leave, bingo.daub_all, bingo.to_go, bingo.Game.player:
        with refused("unknown_player"):
            move(game, "Desk")
    with refused("already_joined", "Desk is in this game already"):
        bingo.join(game, "Desk")


def test_a_shared_win_stops_the_calls_until_the_host_closes():
    game = tie()
    assert (game.is_over, repr(game)) == (False, "<Game 1: 2 seated, 9 called, claims open>")
    for player in "Desk", "Bob":
        with refused("claims_open", "Ann won"):
            bingo.call(game, player, 1)
    with refused("already_won", "Ann"):
        bingo.declare(game, "Ann")
    with refused("game_not_over", "close"):
        bingo.next_game(game)

    game = bingo.close(bingo.declare(game, "Bob"))
    assert [str(event) for event in game.log[-3:]] == [
        "Ann wins with row-1.",
        "Bob wins with row-1.",
        "Desk closes the game.",
    ]
    assert (game.wins, game.win) == (game.log[-3:-1], game.log[-3])
    assert repr(game) == "<Game 1: 2 seated, 9 called, won by 'Ann' and 1 more>"
    with refused("game_over", "The game is over: Ann and 1 more won."):
        bingo.close(game)


def test_a_game_that_nobody_has_won_can_be_given_up():
    game = bingo.close(table())
    assert (game.is_over, game.win, game.log) == (True, None, (Close("Ann"),))
    with refused("game_over", "nobody won"):
        bingo.call(game, "Ann")
    assert bingo.next_game(game, seed=7) == table(number=2)


def test_a_newcomer_takes_a_new_seat_and_may_daub_old_calls():
    game = bingo.join(bingo.leave(called(night(), 9), "Bob"), "Cat", seed=7, cards=2)
    hand = tuple(bingo.deal_card(3, seed=7, card_index=index) for index in (0, 1))
    assert (seats(game), game.player("Cat").cards) == ({"Ann": 1, "Cat": 3}, hand)
    assert game.log[-2:] == (Leave("Bob"), Join("Cat", hand))
    assert list(map(str, game.log[-2:])) == ["Bob leaves.", "Cat joins."]
    assert bingo.daub_all(game, "Cat").player("Cat").daubed == {9}
    assert bingo.rewind(game, keep=0) == night()


def test_a_newcomer_is_dealt_as_the_rules_and_the_games_number_say():
    game = bingo.join(table(number=4, rules=Rules(cards_each=2)), "Cat", seed=7)
    assert game.player("Cat").cards[1] == bingo.deal_card(3, seed=7, game=4, card_index=1)
    assert bingo.join(table(), "Cat") != bingo.join(table(), "Cat")


def test_a_join_is_refused_for_the_first_of_its_faults():
    full = bingo.join(bingo.leave(night(max_players=2), "Bob"), "Cat")
    for code, game, name, options in [
        ("invalid_setup", ann_wins(), "", {"cards": [ROWS]}),
        ("invalid_setup", ann_wins(), "Ann", {"seed": 1.5, "cards": [ROWS]}),
        ("invalid_card", ann_wins(), "Ann", {"cards": [ROWS]}),
        ("game_over", ann_wins(), "Ann", {}),
        ("claims_open", tie(), "Ann", {}),
        ("already_joined", full, "Ann", {"cards": CARD}),
        ("already_joined", full, "Bob", {"cards": CARD}),
        ("invalid_setup", full, "Di", {"cards": [SPARE, BOB]}),
        ("table_full", full, "Di", {"cards": SPARE}),
    ]:
        with refused(code):
            bingo.join(game, name, **options)


@pytest.mark.parametrize(
    ("code", "cards"),
    [
        *(("invalid_setup", cards) for cards in [0, 101, [], [SPARE, SPARE], {SPARE}]),
        *(("invalid_card", cards) for cards in [True, 2.0, "2", b"2", [2], ROWS]),
    ],
)
def test_bad_cards_are_refused_alike_at_the_deal_and_at_a_join(code, cards):
    with refused(code):
        table(cards={"Ann": cards})
    with refused(code):
        bingo.join(table(), "Cat", cards=cards)
    with refused(code):
        bingo.next_game(ann_wins(), cards={"Ann": cards})


def test_a_player_holds_up_to_100_cards_and_a_game_10_000():
    with refused("invalid_setup"):
        table(cards={"Ann": (endless := Endless(CARD))})
    assert endless.read == 101
    rules = Rules(max_players=200, cards_each=100)
    game = bingo.join(bingo.new_game(99, rules=rules), "Cat", cards=99)
    game = bingo.leave(bingo.join(game, "Di", cards=1), "Cat")
    with refused("table_full", "10,000 cards"):
        bingo.join(game, "Ed", cards=1)
    assert len(bingo.new_game(100, rules=rules).players) == 100
    with refused("invalid_setup", "10,000 cards"):
        bingo.new_game(101, rules=rules, cards={"Player 1": 1})


def test_a_game_takes_1000_people_in_all():
    game = bingo.new_game(999, rules=Rules(max_players=1_000, caller_plays=False), caller="Desk")
    game = bingo.leave(bingo.join(game, "Cat"), "Cat")
    with refused("table_full", "1,000 people"):
        bingo.join(game, "Di")


def test_no_two_cards_at_the_deal_are_the_same():
    with refused("invalid_setup", "Ann and Bob have the same card"):
        table(cards={"Ann": 2, "Bob": [SPARE, bingo.deal_card(1, seed=7, card_index=1)]})


@pytest.mark.parametrize(("leaver", "caller"), [("A", "B"), ("B", "C"), ("C", "A")])
def test_when_the_caller_leaves_the_next_seat_calls(leaver, caller):
    start = bingo.new_game(list("ABC"), caller=leaver)
    game = bingo.leave(start, leaver)
    assert bingo.call(game, caller).caller == caller
    assert bingo.rewind(game, keep=0) == start
    with refused("unknown_player"):
        bingo.call(game, leaver)


def test_a_winner_and_the_last_player_stay():
    alone = bingo.leave(tie(), "Bob")
    with refused("already_won"):
        bingo.leave(alone, "Ann")
    with refused("last_player", "Bob is the last"):
        bingo.leave(bingo.leave(table(), "Ann"), "Bob")
    with refused("last_player"):
        bingo.leave(bingo.new_game(["Ann"], rules=bingo.Rules(min_players=1)), "Ann")


def test_one_daub_marks_every_card_and_the_first_with_a_line_wins():
    game = table(rules=PHYSICAL, cards={"Ann": [CARD, BOB], "Bob": SPARE})
    game = called(game, *BOB_ROWS[0])
    ann = game.player("Ann")
    assert (ann.card, ann.daubed) == (CARD, set(BOB_ROWS[0]))
    assert [ann.is_marked(0, c) for c in (0, 4)] == [False, True]
    assert [ann.is_marked(0, c, card_index=1) for c in (0, 4)] == [True, True]
    assert [bingo.to_go(game, "Ann", card_index=i) for i in (0, 1, None)] == [3, 0, 0]
    assert bingo.completed_lines(game, "Ann", card_index=0) == ()
    assert bingo.declare(game, "Ann").win == Win("Ann", [SINGLE_LINES["row-1"]], card_index=1)
    assert bingo.declare(called(game, *ROWS[0][:4]), "Ann").win.card_index == 0
    with refused("not_on_card", "B-7 is not on Ann's cards."):
        bingo.daub(game, "Ann", 7)


def test_needs_covers_every_card_or_just_one():
    game = table(rules=PHYSICAL, cards={"Ann": [CARD, BOB], "Bob": SPARE})
    game = called(game, 14, 24, 46, 11, 18, 60)
    assert [bingo.needs(game, "Ann", card_index=i) for i in (0, 1)] == [(74,), (66,)]
    assert bingo.needs(game, "Ann") == (66, 74)


@pytest.mark.parametrize("index", [-1, 1, True, "0", 0.0])
def test_a_card_that_is_not_held_cannot_be_asked_about(index):
    for hint in bingo.to_go, bingo.needs, bingo.completed_lines:
        with refused("invalid_argument", "card_index"):
            hint(table(), "Ann", card_index=index)
    with refused("invalid_argument", "card_index"):
        table().player("Ann").is_marked(0, 0, card_index=index)


def test_a_malformed_index_is_refused_before_anything_else():
    with refused("invalid_argument"):
        bingo.to_go(table(), "Cy", card_index=-1)
    with refused("invalid_argument"):
        Win("Ann", [SINGLE_LINES["row-1"]], card_index=100)
    for options in {"card_index": 100}, {"game": 0}:
        with refused("invalid_argument"):
            bingo.deal_card(1, seed=7, **options)


def test_who_calls_the_next_game():
    hosted = bingo.close(night())
    assert bingo.next_game(hosted).caller == "Desk"
    assert bingo.next_game(hosted, caller="Bot").caller == "Bot"
    assert bingo.next_game(hosted, rules=Rules(), players=["Bob", "Desk"]).caller == "Bob"
    assert bingo.next_game(ann_wins(), caller="Ann").caller == "Ann"
    assert bingo.next_game(ann_wins(), rules=NO_CARD, caller="Desk").caller == "Desk"
    with refused("invalid_setup", "Desk"):
        bingo.next_game(hosted, players=["Ann", "Desk"])
    with refused("invalid_setup", "caller="):
        bingo.next_game(ann_wins(), rules=NO_CARD)


def test_leavers_and_counts_of_cards_do_not_carry_over():
    game = bingo.close(bingo.leave(bingo.join(table(), "Cat", cards=3), "Bob"))
    assert bingo.next_game(game, seed=7) == bingo.new_game(["Ann", "Cat"], seed=7, number=2)


def test_a_corrected_ball_takes_its_daubs_with_it():
    typed = called(night(), 1, 6, 28)
    assert bingo.correct_call(typed, "B-6", "b7") == called(night(), 1, 7, 28)
    assert bingo.correct_call(typed, 6) == called(night(), 1, 28)
    assert bingo.daubable(bingo.correct_call(typed, 6, 3), "Ann") == (3,)


def test_a_correction_declares_each_win_afresh():
    closed = bingo.close(bingo.declare(tie(), "Bob"))
    one_stands = bingo.correct_call(closed, 6)
    assert ([win.player for win in one_stands.wins], one_stands.is_over) == (["Bob"], True)
    none_stands = bingo.correct_call(closed, 65, 1)
    assert none_stands.wins == () and bingo.can_call(none_stands, "Desk")
    assert bingo.correct_call(bingo.close(called(night(), 6)), 6).is_over

    two_lines = bingo.declare(called(table(rules=PHYSICAL), *ROWS[1], *ROWS[0]), "Ann")
    assert names(bingo.correct_call(two_lines, 6).win.patterns) == ["row-2"]


def test_a_correction_is_refused_for_the_first_of_its_faults():
    for code, game, balls in [
        ("invalid_ball", table(), (0, 1)),
        ("invalid_ball", table(), (1, 0)),
        ("ball_not_allowed", table(), (1, 2)),
        ("already_called", called(night(), 6), (1, 6)),
        ("already_called", called(night(), 6), (6, 6)),
        ("not_called", called(night(), 6), (1, 2)),
    ]:
        with refused(code):
            bingo.correct_call(game, *balls)


def test_replay_needs_no_seed_and_takes_only_what_the_rules_would_log(monkeypatch):
    game = bingo.close(bingo.join(night(), "Cat", cards=2))
    monkeypatch.delattr("secrets.token_bytes")
    assert bingo.replay(bingo.rewind(game, keep=0), game.log) == game
    with refused("invalid_argument", "Ann closes the game."):
        bingo.replay(bingo.rewind(game, keep=0), [Close("Ann")])


def test_a_line_that_is_daubed_but_not_all_called_is_left_out_of_a_win():
    game = called(night(), *ROWS[1], *ROWS[0][:4])
    forged = attrs.evolve(game, players=called(game, 65).players)
    assert names(bingo.declare(forged, "Ann").win.patterns) == ["row-2"]


def test_the_classic_refusals_keep_their_words():
    with refused("not_on_card", "B-7 is not on Ann's card."):
        bingo.daub(table(), "Ann", 7)
    with refused("game_not_over", "Nobody has won this game yet."):
        bingo.next_game(table())


def test_a_long_log_replays_across_its_pages():
    game = called(night(), *range(1, 76))
    assert bingo.rewind(game, keep=75 + 48) == game
