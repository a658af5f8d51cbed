"""The desk's promises, each on a night that puts it to the test. Card 1 wins with row 3."""

import contextlib
import errno
import os
import sqlite3
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from at_the_desk import ROW_3, calls, files_in, last_line
from support import ROOT

import classic_bingo as bingo
from classic_bingo.packs import Pack
from classic_bingo.render import pack_csv

CARDS = bingo.deal_cards(3, seed=7)
LINE = "; ".join(f"call {ball}" for ball in ROW_3)
SECOND_LINE = "call 6; call 3; call 4; call 15"
PAID = f"{LINE}; check 1"
LINE_OF_2 = "call 11; call 18; call 60; call 66"
NIGHTS = {  # What is typed, and how the last line starts.
    "on the same ball": (f"{PAID}; check 1", "ALREADY WON: on call 4, with row-3."),
    "in a dispute": (f"{PAID}; new-game; check 1 --game 1", "ALREADY WON"),
    "won in a dispute": (f"{LINE}; new-game; check 1 --game 1; check 1 --game 1", "ALREADY WON"),
    "a reversed correction": (
        f"{PAID}; correct 24 19; correct 19 24; play-on; {SECOND_LINE}; check 1",
        "ALREADY WON: on call 4",
    ),
    "a line that is corrected away": (
        f"{PAID}; correct 74 75; play-on; {SECOND_LINE}; check 1",
        "ALREADY WON: on call 4, with row-3.",
    ),
    "a ball that truly comes later": (
        f"{PAID}; correct 74 75; take-back 75; play-on; call 74; check 1",
        "ALREADY WON",
    ),
    "too many undos": (f"{PAID}; play-on; call 52; undo; undo; undo; check 1", "ALREADY WON"),
    "an undo after another check": (f"{PAID}; check 2; undo", "Refused: undo stops at the payment"),
    "a cancelled payment": (f"{PAID}; unpay 1; check 1", "BINGO"),
    "a cancelled payment of another game": (
        f"{PAID}; new-game; unpay 1 --game 1; check 1 --game 1",
        "BINGO",
    ),
    "a stray unpay": (f"{PAID}; unpay 1; undo; check 1", "ALREADY WON"),
    "no payment to cancel": (
        f"{PAID}; new-game; unpay 1",
        "Refused: Card 1 has no payment in game 2",
    ),
    "a look": (f"last-ball off; {LINE}; look 1; call 1; call 2; check 1", "BINGO"),
    "a look at a winner": (f"{LINE}; look 1", "Do not pay"),
    "a look back": (f"{PAID}; new-game; look 1 --game 1", "ALREADY WON"),
    "a missed ball after a payment": (f"{PAID}; call 1 --before 24", "The game is over"),
    "one further prize": (f"{PAID}; play-on; {LINE_OF_2}; check 2; call 1", "To mend a ball"),
    "the wait for it": (f"{PAID}; play-on; call 1", "The game goes on"),
    "no prize in advance": (f"{PAID}; play-on; play-on", "Refused: A prize is still to be won"),
    "calls after an unpay": (f"{PAID}; unpay 1; call 1", "Nobody has won"),
    "a later rule": (f"{LINE}; call 1; check 1; last-ball off; new-game; check 1 --game 1", "LATE"),
    "a later refund": (f"sell 1; {LINE}; refund 1; new-game; check 1 --game 1", "BINGO"),
    "a refund of a winner": (f"sell 1; {PAID}; refund 1; check 1", "ALREADY WON"),
    "the next game's sales": (
        f"sell 1-2; {LINE}; new-game; refund 1-2; sell 3; reopen; check 1",
        "BINGO",
    ),
    "the next game's only refund": (f"{LINE}; new-game; refund 3; reopen; check 1", "BINGO"),
    "the next game again": ("sell 1-2; new-game; refund 1; reopen; new-game; check 1", "NOT SOLD"),
    "a stray sale": (f"sell 3; undo; {LINE}; check 1", "BINGO"),
    "a stray sale, refunded": (f"sell 3; refund 3; undo; undo; {LINE}; check 1", "BINGO"),
    "a stray new game": (f"{LINE}; new-game; undo; check 1", "BINGO"),
    "no undo past the pack": ("call 1; undo; undo", "Refused: There is nothing to undo"),
}


@pytest.fixture
def night(desk):
    desk("print", 3)
    return lambda typed: [desk(*command.split()) for command in typed.split(";")][-1]


def write_pack(path, cards):
    path.write_text(pack_csv(Pack(cards)))
    return path


@pytest.mark.parametrize(("typed", "verdict"), NIGHTS.values(), ids=NIGHTS)
def test_a_night_ends_as_promised(night, typed, verdict):
    assert last_line(night(typed)).startswith(verdict)


def test_a_forgotten_new_game_takes_no_ball(night):
    said = night(f"{PAID}; call 11")
    assert said.startswith("Refused: Game 1 is over") and "card 1." in said
    assert all(command in said for command in ("new-game", "play-on", "unpay"))
    assert night("status").startswith("Called: B-14 I-24 G-46 O-74\n")


def test_a_payment_keeps_its_time_and_says_if_its_line_is_gone(night):
    time = last_line(night(f"{PAID}; history"))[:19]
    assert "no longer" not in night("check 1") + night("status")
    assert "today's calls no longer give: 1." in night("correct 74 75")
    gone, verdict = night("check 1").splitlines()[-2:]
    assert "no longer give the line" in gone and f"It was paid at {time}," in verdict


def test_the_history_keeps_a_payment_and_its_cancelling_with_each_games_number(night):
    paid, new, cancelled = night(f"{PAID}; new-game; unpay 1 --game 1; history").splitlines()[-3:]
    assert paid[21:] == "Game 1  Checked card 1. BINGO: row-3" and "Game 2  New game" in new
    assert cancelled[21:].startswith("Game 1  Cancelled the payment of card 1.")


def test_a_win_on_a_ball_that_was_put_back_after_a_payment_is_no_tie(night):
    late = "call 11; call 18; call 60"
    said = night(f"{late}; {LINE}; call 66; take-back 66; check 1; play-on; call 66; check 2")
    assert said.endswith(
        "+\nFURTHER PRIZE: these cards were paid for another prize: 1.\nBINGO: row-3\n"
    )


NEARLY_BOTH = "call 11; call 18; call 60; call 14; call 24; call 46"  # 1 lacks 74, and 2 lacks 66.
BOTH = f"last-ball off; {NEARLY_BOTH}; call 66; call 74; check 1"
ABOVE_THE_BINGO = {  # What is typed before card 2 is checked, and how card 1 is then named.
    "no ball since": (BOTH, "TIE:"),
    "a play-on alone": (f"{BOTH}; play-on", "TIE:"),
    "a ball since": (f"{BOTH}; play-on; call 5", "FURTHER PRIZE:"),
    "a ball that is taken back": (f"{BOTH}; play-on; call 5; take-back 5", "TIE:"),
    "a ball that is undone": (f"{BOTH}; play-on; call 5; undo", "TIE:"),
    "a ball since, corrected": (f"{BOTH}; play-on; call 5; correct 5 7", "FURTHER PRIZE:"),
    "a corrected ball": (f"{BOTH}; correct 66 5; correct 5 66", "TIE:"),
    "the last ball, taken back and entered again": (
        f"{BOTH}; take-back 74; play-on; call 74",
        "TIE:",
    ),
    "a ball that was missed since": (
        f"{NEARLY_BOTH}; call 74; check 1; play-on; call 5; call 66 --before 5; take-back 5",
        "FURTHER PRIZE:",
    ),
    "a mistyped ball": (f"{NEARLY_BOTH}; call 74; check 1; correct 74 66", "PAID IN ERROR:"),
    "a mistyped ball, and more": (
        f"{NEARLY_BOTH}; call 74; check 1; correct 74 75; play-on; call 66",
        "PAID IN ERROR:",
    ),
}


@pytest.mark.parametrize(("typed", "opening"), ABOVE_THE_BINGO.values(), ids=ABOVE_THE_BINGO)
def test_a_paid_card_is_named_once_by_its_calls_and_todays(night, typed, opening):
    named, verdict = night(f"{typed}; check 2").rpartition("+\n")[2].splitlines()
    assert named.startswith(opening) and named.endswith(": 1.") and verdict == "BINGO: row-3"
    assert last_line(night("check 1")).startswith("ALREADY WON")
    assert night("call 1").startswith("Refused: Game 1 is over")
    assert night("play-on; call 1").startswith("Called:")


CHANGED = {  # What is typed before card 2 is checked, the lines of card 1, and the last call.
    "a missed ball": (f"{BOTH}; call 5 --before 74", "row-3 on call 9", 9),
    "another ball corrected": (f"call 5; {BOTH}; correct 5 7", "row-3 on call 9", 9),
    "a ball fewer": (f"call 5; {BOTH}; take-back 5", "row-3 on call 8", 8),
    "a mistyped ball that truly comes later": (
        f"{PAID}; correct 74 75; play-on; call 2; call 37; call 48; call 74",
        "row-3 on call 8",
        8,
    ),
    "another line from the corrected ball": (
        f"call 6; call 3; call 4; {NEARLY_BOTH}; call 74; check 1; correct 74 15; play-on; call 66",
        "column-B on call 10",
        11,
    ),
    "two lines": (
        f"{PAID}; call 5 --before 14; play-on; {SECOND_LINE}; {LINE_OF_2}",
        "row-3 on call 5 and column-B on call 9",
        13,
    ),
}


@pytest.mark.parametrize(("typed", "calls", "claim"), CHANGED.values(), ids=CHANGED)
def test_if_the_calls_have_changed_the_desk_gives_facts_and_rules_nothing(
    night, typed, calls, claim
):
    named, verdict = night(f"{typed}; check 2").rpartition("+\n")[2].splitlines()
    assert named.startswith("CALLS CHANGED: card 1 was paid for row-3,")
    assert verdict.startswith("BINGO")
    assert f"It now has {calls}. This claim is on call {claim}. The same call" in named
    assert ("no new ball" in named) == ("last-ball off" in typed)


def test_a_card_that_lacks_one_ball_is_told_which_and_how_to_enter_it(night):
    assert "lacks" not in night("call 14; call 24; check 1")
    lacks, advice, verdict = night("call 74; check 1").splitlines()[-3:]
    assert lacks == "It lacks only one ball: G-46." and verdict == "No bingo."
    assert "call BALL --before BALL" in advice and "use correct" in advice
    earlier = night("new-game; check 1 --game 1")  # There, call would change another game.
    assert lacks in earlier and advice not in earlier
    assert last_line(night("reopen; call 46 --before 74; check 1")) == "BINGO: row-3"


def test_the_advice_after_a_mistaken_play_on_works_after_a_later_payment(night):
    advice = night(f"{PAID}; play-on; {LINE_OF_2}; check 2; play-on; call 14")
    assert "undo" not in advice and "straight after the ball that it won on" in advice
    assert sorted(steps := ["take-back", "unpay", "new-game"], key=advice.index) == steps
    assert "only cancel the unpay" in night("undo; undo")
    night(f"{LINE_OF_2.replace('call', 'take-back')}; unpay 2; new-game; {LINE_OF_2}")
    assert night("check 2").endswith("+\nBINGO: row-3\n")
    first = night("status --game 1")
    assert first.startswith("Called: B-14 I-24 G-46 O-74\n") and "Paid: 1.\n" in first


def test_a_ball_that_comes_again_after_a_play_on_names_new_game(night):
    assert "new-game" not in night("call 1; call 1")
    said = night(f"{PAID}; play-on; call 2; call 14")
    assert all(words in said for words in ("already been called", "still game 1", "new-game"))
    assert night("take-back 2; new-game; call 2; call 14").startswith("Called: B-2 B-14\n")


def test_under_the_last_ball_rule_a_card_that_missed_a_line_can_be_one_away(night):
    assert "One away: 1 of 3" in night(f"{LINE}; call 6; call 3; call 4")
    assert "One away: 0 of 3" in night("last-ball off; status")


def test_a_copy_of_the_old_pack_is_forced_to_the_disk_before_the_old_pack_goes(
    desk, night, folder, tmp_path, monkeypatch
):
    steps = []

    def connect(*arguments, connect=sqlite3.connect, **options):
        db = connect(*arguments, **options)
        db.set_trace_callback(steps.append)
        return db

    monkeypatch.setattr(sqlite3, "connect", connect)
    monkeypatch.setattr("os.fsync", lambda file: steps.append(os.fstat(file).st_size))
    desk("import", write_pack(tmp_path / "new.csv", CARDS[::-1]), "--replace")
    assert steps.index((folder / "replaced-pack-1.csv").stat().st_size) < steps.index("COMMIT")


def test_a_check_names_its_card_and_game_and_a_new_game_says_what_was_left_unpaid(night):
    assert "Nobody was paid in game 1, but these could be: 1." in night(f"{LINE}; new-game")
    said = night("check 1")
    assert said.startswith("Card 1, in game 2.\n") and "reopen" in said
    assert "reopen" not in night("reopen; check 1") + night("new-game") + night("call 1; check 1")


def test_a_ball_that_is_out_is_taken_back_before_it_is_moved(night):
    assert "take it back first" in night("call 21; call 7; call 7 --before 21")
    assert night("take-back 7; call 7 --before 21").startswith("Called: B-7 I-21\n")


def test_undo_says_what_it_cancels_and_the_history_shows_both(night):
    assert night("sell 3; undo").splitlines()[0].endswith(": Sold 3")
    _, sold, undone = night("history").splitlines()
    assert sold.endswith("  Sold 3") and "Undid" in undone


def test_a_dispute_shows_the_verdicts_that_the_card_was_given(night):
    said = night(f"check 1; {LINE}; call 1; check 1; new-game; check 1 --game 1")
    assert "Checked card 1. No bingo." in said and "Checked card 1. LATE" in said


def test_a_payment_holds_both_the_number_that_was_typed_and_the_face(desk, night, tmp_path):
    night(PAID)
    file = write_pack(tmp_path / "true.csv", [CARDS[1], CARDS[0], CARDS[2]])
    desk("import", file, "--replace", "--sales-by", "number")
    assert "no longer give" in night("check 1") and "was paid as card 1" in night("check 2")
    assert all(last_line(night(f"check {n}")).startswith("ALREADY WON") for n in (1, 2))
    assert last_line(night("unpay 1; check 2")) == "BINGO: row-3"


def test_unpay_names_both_payments_if_a_replaced_pack_gave_one_number_two(desk, night, tmp_path):
    night(f"{PAID}; play-on; {LINE_OF_2}; check 2")
    file = write_pack(tmp_path / "true.csv", [CARDS[1], CARDS[0], CARDS[2]])
    desk("import", file, "--replace", "--sales-by", "number")
    said = night("unpay 1")
    assert all(f"Cancelled the payment of card {card}." in said for card in (1, 2))


def test_a_pack_whose_cards_were_each_read_twice_is_replaced_after_a_payment(desk, tmp_path):
    desk("import", write_pack(tmp_path / "twice.csv", [CARDS[0], CARDS[0], CARDS[1], CARDS[1]]))
    calls(desk, *ROW_3)
    desk("check", 2)
    true = write_pack(tmp_path / "true.csv", CARDS[:2])
    assert desk("import", true, "--replace", "--sales-by", "number").startswith("Read 2 cards")
    assert all(last_line(desk("check", card)).startswith("ALREADY WON") for card in (1, 2))


@pytest.mark.parametrize("by", ["face", "number"])
@pytest.mark.parametrize("first", [{}, {1: bingo.deal_card(9, seed=7)}], ids=["gone", "another"])
def test_a_paid_card_cannot_be_dropped_from_the_pack(desk, night, tmp_path, first, by):
    night(f"{PAID}; new-game")
    file = write_pack(tmp_path / "fewer.csv", {**first, 2: CARDS[1], 3: CARDS[2]})
    assert "it was paid in game 1" in desk("import", file, "--replace", "--sales-by", by)


@pytest.mark.parametrize("is_stored", [False, True])
def test_a_copy_of_the_old_pack_is_there_exactly_if_the_new_one_is(
    desk, night, folder, tmp_path, monkeypatch, is_stored
):
    copy, at_the_commit = folder / "replaced-pack-1.csv", []

    class Interrupted(sqlite3.Connection):
        def execute(self, statement, *values):
            if statement != "COMMIT":
                return super().execute(statement, *values)
            at_the_commit.extend([copy.read_text(), *super().execute("PRAGMA fullfsync")])
            if is_stored:
                super().execute(statement)
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Interrupted))
        assert "Stopped" in desk(
            "import", write_pack(tmp_path / "new.csv", CARDS[::-1]), "--replace"
        )
    assert at_the_commit[0].split() == pack_csv(Pack(CARDS)).split() and at_the_commit[1] == (1,)
    assert copy.exists() == ("Replaced the pack" in night("history")) == is_stored


@pytest.mark.parametrize("name", ["pack.csv", "pack.json"])
def test_a_halls_own_file_in_a_new_folder_is_no_old_night(desk, folder, name):
    folder.mkdir()
    assert desk("import", write_pack(folder / name, CARDS)).startswith("Read 3 cards")
    assert desk("call", 1).startswith("Called: B-1\n") and "Upgraded" not in desk("history")


@pytest.mark.parametrize("statement", ["DELETE FROM journal", "UPDATE journal SET what = ''"])
def test_the_database_itself_keeps_its_entries(night, folder, statement):
    db = sqlite3.connect(folder / "hall.db")
    with contextlib.closing(db), pytest.raises(sqlite3.IntegrityError):
        db.execute(statement)


@pytest.mark.parametrize("words", [["print", 0], ["print", 3, "--title", "\a"], ["import", "none"]])
def test_a_refused_first_command_leaves_no_folder(desk, folder, words):
    assert desk(*words).startswith("Refused") and not folder.exists()


def test_a_refused_replacement_leaves_no_file(desk, night, folder, tmp_path):
    before, file = files_in(folder), write_pack(tmp_path / "new.csv", CARDS[::-1])
    assert desk("import", file, "--replace", "--title", "\a").startswith("Refused")
    assert files_in(folder) == before


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("signal", ["SIGTERM", "SIGKILL"])
def test_a_print_that_is_killed_before_it_is_stored_keeps_no_pack(desk, folder, signal):
    script = (
        "import os, runpy, signal, hall.printing as printing\n"
        f"printing.draw_board = lambda *_: os.kill(os.getpid(), signal.{signal})\n"
        "runpy.run_path('paper_hall.py', run_name='__main__')"
    )
    command = [sys.executable, "-c", script, folder, "print", "5"]
    assert subprocess.run(command, cwd=ROOT / "examples", capture_output=True).returncode
    assert folder.exists() == (signal == "SIGKILL") and not (folder / "cards.html").exists()
    assert "has no cards" in desk("status") and desk("print", 3).startswith("Print")
    assert set(files_in(folder)) == {"hall.db", "cards.html", "board.svg"}


def test_a_full_disk_is_called_a_full_disk(desk, folder, monkeypatch):
    def connect_to_a_small_disk(*arguments, connect=sqlite3.connect, **options):
        db = connect(*arguments, **options)
        db.execute("PRAGMA max_page_count = 5")
        return db

    def fail(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(sqlite3, "connect", connect_to_a_small_disk)
    assert "hall.db cannot be used: the disk is full." in desk("print", 900)
    monkeypatch.setattr(Path, "write_bytes", fail)
    assert "cards.html was not written: the disk is full." in desk("print", 3)
    assert not folder.exists()
