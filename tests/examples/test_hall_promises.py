"""The desk's promises, each on a night that puts it to the test. Card 1 wins with row 3."""

import contextlib
import errno
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest
from at_the_desk import ROW_3, files_in, last_line
from support import ROOT

import classic_bingo as bingo
from classic_bingo.packs import Pack
from classic_bingo.render import pack_csv

CARDS = bingo.deal_cards(3, seed=7)
LINE = "; ".join(f"call {ball}" for ball in ROW_3)
SECOND_LINE = "call 6; call 3; call 4; call 15"
PAID = f"{LINE}; check 1"
NIGHTS = {  # What is typed, and how the last line starts.
    "on the same ball": (f"{PAID}; check 1", "ALREADY WON: on call 4, with row-3."),
    "in a dispute": (f"{PAID}; new-game; check 1 --game 1", "ALREADY WON"),
    "won in a dispute": (f"{LINE}; new-game; check 1 --game 1; check 1 --game 1", "ALREADY WON"),
    "a reversed correction": (
        f"{PAID}; correct 24 19; correct 19 24; {SECOND_LINE}; check 1",
        "ALREADY WON: on call 4",
    ),
    "the last ball called again": (f"{PAID}; take-back 74; call 74; check 1", "ALREADY WON"),
    "a ball put back": (
        f"{PAID}; call 1; take-back 74; call 74 --before 1; {SECOND_LINE}; check 1",
        "ALREADY WON",
    ),
    "a ball that truly comes later": (f"{PAID}; take-back 74; call 1; call 74; check 1", "BINGO"),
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
    "a stray check": (f"{PAID}; check 2; undo; check 1", "BINGO"),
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


def test_a_new_win_says_that_the_card_was_paid_before(night):
    assert "paid before" in night(f"{PAID}; correct 74 75; {SECOND_LINE}; check 1")


def test_undo_says_what_it_cancels_and_the_history_shows_both(night):
    assert night("sell 3; undo").splitlines()[0].endswith(": Sold 3")
    _, sold, undone = night("history").splitlines()
    assert sold.endswith("  Sold 3") and "Undid" in undone


def test_a_dispute_shows_the_verdicts_that_the_card_was_given(night):
    said = night(f"check 1; {LINE}; call 1; check 1; new-game; check 1 --game 1")
    assert "Checked card 1. No bingo." in said and "Checked card 1. LATE" in said


def test_a_win_on_a_misnumbered_face_does_not_outlive_the_true_pack(desk, night, tmp_path):
    night(f"sell 1; {PAID}")
    file = write_pack(tmp_path / "true.csv", [CARDS[1], CARDS[0], CARDS[2]])
    desk("import", file, "--replace", "--sales-by", "number")
    assert last_line(night("call 11; call 18; call 60; call 66; check 1")) == "BINGO: row-3"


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
