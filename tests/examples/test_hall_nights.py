"""Nights of any commands at the desk, against the naive desk."""

import contextlib
import re
import sqlite3
import tempfile
from collections import Counter
from pathlib import Path

import paper_hall
import pytest
from hall import games, journal
from hypothesis import seed
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from naive_desk import Night
from support import examples

import classic_bingo as bingo
from classic_bingo.packs import Pack
from classic_bingo.render import pack_csv

CARDS = dict(enumerate(bingo.deal_cards(3, seed=7), 1))
CARDS[4] = bingo.Card([*CARDS[1].rows[1::-1], *CARDS[1].rows[2:]])  # It ties with card 1.
ROW_3 = {number: [ball for ball in card.rows[2] if ball] for number, card in CARDS.items()}
BALLS = st.sampled_from([74, 66, 1, 46, 14, 60])  # Few, so that slips are often reversed.
A_CARD = st.sampled_from([1, 2, 4])
STANDINGS = "TIE:", "FURTHER PRIZE:", "PAID IN ERROR:", "CALLS CHANGED:"
PARSER = paper_hall.arguments()


def numbers_after(opening, said):
    lines = [line for line in said if line.startswith(opening)]
    return [int(n) for line in lines for n in re.findall(r"\d+", line.rpartition(":")[2])]


class Desk(RuleBasedStateMachine):
    def __init__(self, seen):
        super().__init__()
        self.seen, self.typed, self.journal = seen, [], []
        self.bingos = Counter()  # By game and face.
        self.place = tempfile.TemporaryDirectory()
        self.folder = Path(self.place.name)
        self.night = Night(CARDS, [])
        self.import_pack(CARDS)

    def teardown(self):
        self.place.cleanup()

    def desk(self, *words):
        return paper_hall.run(PARSER.parse_args(map(str, [self.folder, *words])))

    def refuses(self, why, *words):
        with pytest.raises(ValueError, match=why):
            self.desk(*words)
        self.seen.add(why)

    @invariant()
    def no_face_gets_bingo_twice_in_a_game_without_an_unpay_between(self):
        """By what the desk said alone, with no help from the naive desk's verdicts."""
        assert max(self.bingos.values(), default=0) <= 1

    def note(self, *command):
        self.typed.append(command)
        self.night = Night(CARDS, self.typed)

    def import_pack(self, pack, *options):
        (self.folder / "pack.csv").write_text(pack_csv(Pack(pack)))
        self.desk("import", self.folder / "pack.csv", *options)

    @initialize(sold=st.lists(A_CARD, unique=True), card=A_CARD, is_late=st.booleans())
    def begin(self, sold, card, is_late):
        for number in sold:
            self.sell(number, in_time=False)
        self.call_a_line(card, is_late, is_sold_now=False)

    @rule(card=A_CARD, one_more=st.booleans(), is_sold_now=st.booleans())
    def call_a_line(self, card, one_more, is_sold_now):
        if self.night.game.has_ended:
            self.play_on()
        for ball in ROW_3[card] + [1] * one_more:
            if ball not in self.night.game.balls:
                self.call(ball, None)
        if is_sold_now:
            self.sell(card, in_time=False)
        self.check(card, 0)

    @rule(one_more=st.booleans())
    def check_both_cards_with_the_same_row(self, one_more):
        self.call_a_line(1, one_more, is_sold_now=False)
        self.check(4, 0)

    @precondition(lambda self: 74 in self.night.game.balls and 66 not in self.night.game.balls)
    @rule()
    def find_that_card_2s_ball_was_typed_as_card_1s(self):
        self.desk("correct", 74, 66)
        self.note("correct", 74, 66)
        self.call_a_line(2, one_more=False, is_sold_now=False)

    @rule(card=A_CARD, undos=st.integers(1, 3))
    def check_and_undo(self, card, undos):
        self.call_a_line(card, one_more=False, is_sold_now=False)
        for _ in range(undos):
            self.undo()
        self.check(card, 0)

    @rule(ball=BALLS, before=st.none() | BALLS)
    def call(self, ball, before):
        words, out = (
            ["call", ball, *(["--before", before] if before else [])],
            self.night.game.balls,
        )
        if self.night.game.has_ended and not before:
            self.refuses("is over", *words)
        elif ball in out or (before and before not in out):
            self.refuses("been called", *words)
        else:
            self.desk(*words)
            self.note("call", ball, before)

    @precondition(lambda self: self.night.game.balls)
    @rule(
        back=st.integers(1, 3),
        right=st.none() | BALLS,
        then=st.sampled_from(["", "check", "reverse"]),
    )
    def correct(self, back, right, then):
        out = self.night.game.balls
        wrong, *following = out[-back:]
        right = None if right in out else right
        self.desk(*(["correct", wrong, right] if right else ["take-back", wrong]))
        self.note("correct", wrong, right)
        if then == "reverse" and right:
            self.desk("correct", right, wrong)
            self.note("correct", right, wrong)
        elif then:
            self.call(wrong, following[0] if following and then == "reverse" else None)
        for card in (1, 2) if then else ():
            self.check(card, 0)

    @rule(card=A_CARD, games_ago=st.integers(0, 2))
    def check(self, card, games_ago):
        night, number = self.night, max(self.night.now - games_ago, 1)
        game, expected = night.judged(number), night.judged(number).verdict(card, night.pack)
        words = [card, *(["--game", number] if games_ago else [])]
        looked, said = self.desk("look", *words), self.desk("check", *words)
        self.bingos[number, night.pack[card]] += said[-1].startswith("BINGO")
        assert said[-1].startswith(expected)
        assert looked[:-1] == said[:-1] and looked[-1].endswith(said[-1])
        assert not looked[-1].startswith("BINGO")

        is_a_win = expected == "BINGO"
        paid = {opening: [] for opening in STANDINGS}
        for each in game.payments if is_a_win else []:
            paid[game.standing_of(each, night.pack)].append(each.card)
        self.seen.update(opening for opening in paid if paid[opening])
        changed = [line for line in said if line.startswith("CALLS CHANGED:")]
        assert [list(map(int, re.findall(r"(?:card|call) (\d+)", line))) for line in changed] == [
            [each, *game.completing_calls(night.pack[each]), len(game.balls)]
            for each in paid.pop("CALLS CHANGED:")
        ]
        for opening, named in paid.items():
            assert numbers_after(opening, said) == sorted(named)
        lacking = game.lacking(night.pack[card]) if expected == "No bingo." else []
        assert numbers_after("It lacks", said) == lacking
        others = {*game.payable(night.pack)} - {card} if is_a_win else ()
        assert numbers_after("TIE only if", said) == sorted(others)
        shown = [line for line in said if "Checked card" in line]
        assert len(shown) == (night.verdicts.count((number, card)) if games_ago else 0)

        self.seen.add(expected.partition(":")[0])
        self.note("check", number, card, is_a_win, number < night.now)

    @rule(card=A_CARD, games_ago=st.integers(0, 1))
    def unpay(self, card, games_ago):
        number = max(self.night.now - games_ago, 1)
        game, face = self.night.judged(number), self.night.pack[card]
        if cancelled := [each for each in game.payments if card == each.card or face == each.face]:
            self.desk("unpay", card, "--game", number)
            for each in cancelled:
                self.bingos[number, each.face] = 0
            self.note("unpay", number, card)
        else:
            self.refuses("no payment", "unpay", card, "--game", number)

    @rule()
    def play_on(self):
        if self.night.game.has_ended:
            self.desk("play-on")
            self.note("play_on")
        else:
            self.refuses("still to be won", "play-on")

    @rule(card=A_CARD, in_time=st.booleans())
    def sell(self, card, in_time):
        self.desk("sell", card, *["--in-time"] * in_time)
        self.note("sell", card, in_time)

    @rule(card=A_CARD)
    def refund(self, card):
        self.desk("refund", card)
        self.note("refund", card)

    @rule()
    def change_the_rule(self):
        is_on = not self.night.game.last_ball
        self.desk("last-ball", "on" if is_on else "off")
        self.note("rule", is_on)

    @rule()
    def new_game(self):
        self.desk("new-game")
        self.note("new_game")

    @precondition(lambda self: self.night.now > 1 and not self.night.game.balls)
    @rule()
    def reopen(self):
        self.desk("reopen")
        self.note("reopen")

    @rule(by=st.sampled_from(["face", "number"]))
    def replace_the_pack(self, by):
        self.note("swap", by)
        self.import_pack(self.night.pack, "--replace", "--sales-by", by)

    @precondition(lambda self: any(game.payments for game in self.night.games))
    @rule()
    def drop_a_paid_card(self):
        paid = next(each.card for game in self.night.games for each in game.payments)
        with pytest.raises(ValueError, match="it was paid"):
            fewer = {number: card for number, card in self.night.pack.items() if number != paid}
            self.import_pack(fewer, "--replace", "--sales-by", "face")

    @rule()
    def undo(self):
        changes = [at for at, each in enumerate(self.typed) if each[0] != "check" or each[3]]
        if not changes or self.typed[changes[-1]][0] == "swap":
            self.refuses("nothing to undo", "undo")
        elif self.typed[changes[-1]][0] == "check":
            self.refuses("type unpay", "undo")
        else:
            assert self.desk("undo")[0].startswith("Undid")
            del self.typed[changes[-1]]
            self.night = Night(CARDS, self.typed)

    @invariant()
    def each_game_stands_as_the_naive_one_does(self):
        night = self.night
        for number in range(max(night.now - 1, 1), night.now + 1):
            game, said = night.judged(number), self.desk("status", "--game", number)
            assert numbers_after("Called", said) == game.balls
            assert numbers_after("Not claimed", said) == game.payable(night.pack)
            assert numbers_after("Paid:", said) == sorted(each.card for each in game.payments)
            assert ("The last-ball rule is off." not in said) == game.last_ball

    @invariant()
    def the_journal_only_grows(self):
        with contextlib.closing(sqlite3.connect(self.folder / "hall.db")) as db:
            journal = db.execute("SELECT * FROM journal").fetchall()
        assert journal[: len(self.journal)] == self.journal
        self.journal = journal


@pytest.mark.slow
def test_every_verdict_on_any_night_is_the_naive_desks():
    seen = set()
    options = examples(12, stateful_step_count=25)
    run_state_machine_as_test(seed(7)(lambda: Desk(seen)), settings=options)
    assert seen >= {"BINGO", "ALREADY WON"}


def test_one_night_holds_every_verdict_against_the_naive_desk(request):
    """Which of them the random nights reach varies with the Python and with Hypothesis."""
    desk = Desk(seen := set())
    request.addfinalizer(desk.teardown)
    desk.begin(sold=[1, 4], card=1, is_late=False)
    for card in 1, 2, 4:
        desk.check(card, 0)
    desk.call(1, None)
    desk.undo()
    for in_time in False, True:
        desk.sell(2, in_time)
        desk.check(2, 0)
    desk.call_a_line(2, one_more=True, is_sold_now=False)
    desk.change_the_rule()
    desk.check(2, 0)
    desk.unpay(2, 0)
    desk.call(75, 74)
    desk.check(2, 0)
    desk.unpay(2, 0)
    desk.correct(back=6, right=None, then="")  # The last ball of card 1's line.
    desk.check(2, 0)
    verdicts = {"ALREADY WON", "NOT SOLD", "SOLD LATE", "No bingo.", "LATE", "BINGO"}
    assert seen >= {*verdicts, *STANDINGS, "is over", "type unpay"}


def test_a_sale_is_late_as_at_the_naive_desk_after_every_short_run_of_slips():
    """Card 1 is sold between two balls, which are then taken back and entered in every order."""
    start = [("call", 74, None), ("sell", 1, False), ("call", 66, None)]
    events = [journal.Call(74), journal.Sale([[1, 1]]), journal.Call(66)]
    slips = [("correct", ball, None) for ball in (74, 66)]
    slips += [("call", *pair) for pair in [(74, None), (66, None), (74, 66), (66, 74)]]
    nights, verdicts = [[]], set()
    for _ in range(6):
        nights = [[*typed, slip] for typed in nights for slip in slips]
        nights = [typed for typed in nights if is_possible(start + typed[:-1], *typed[-1])]
        for typed in nights:
            more = [(journal.Call if c == "call" else journal.Correction)(*b) for c, *b in typed]
            entries = [journal.Entry(n, "", 1, each, "") for n, each in enumerate(events + more, 1)]
            verdict = Night(CARDS, start + typed).game.verdict(1, CARDS)
            assert games.game_in(entries, 1).is_sold_late(1) == (verdict == "SOLD LATE"), typed
            verdicts.add(verdict)
    assert verdicts == {"SOLD LATE", "No bingo."}


def is_possible(typed, command, ball, before):
    out = Night(CARDS, typed).game.balls
    return ball in out if command == "correct" else ball not in out and before in (None, *out)
