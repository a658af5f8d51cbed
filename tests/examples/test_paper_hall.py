import contextlib
import re
import shlex
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from at_the_desk import ROW_3, UNCLAIMED, calls, last_line
from support import DATA, ROOT, hear_ctrl_c, run

import classic_bingo as bingo
from classic_bingo.packs import Pack
from classic_bingo.parsing import parse_pack
from classic_bingo.render import card_text, pack_csv

PACKS = DATA / "packs"


def test_a_night_from_printing_to_a_checked_shout(desk, folder):
    assert "Print a pack first" in desk("call", 1)
    desk("print", 12, "--title", "Friday")
    assert "has a pack already" in desk("print", 4)
    assert (folder / "cards.html").read_text("utf-8").count("<figure>") == 12
    assert desk("sell", "1-3,", "7") == "Sold: 4 in all.\n"
    assert desk("refund", 3) == "Sold: 3 in all.\n"
    for ball in "b14", 31, 46:
        desk("call", ball)
    assert "already been called" in desk("correct", 31, 46)
    assert desk("correct", "N-31", 24).splitlines() == [
        "Called: B-14 I-24 G-46",
        "One away: 1 of 3 sold cards.",
        "Nobody has won.",
    ]
    assert desk("check", 1).endswith("No bingo.\n")
    assert desk("call", 74).endswith(f"{UNCLAIMED}1.\n")
    assert desk("check", 1).endswith("+\nBINGO: row-3\n")
    assert "NOT SOLD" in desk("check", 3) and "cards 1 to 12" in desk("check", 13)

    desk("play-on")
    for ball in 11, 18, 60, 66:
        desk("call", ball)
    assert desk("check", 2).endswith("another prize: 1.\nBINGO: row-3\n")
    assert last_line(desk("check", 1)).startswith("ALREADY WON: on call 4, with row-3.")
    assert "Paid: 1, 2.\n" in desk("take-back", 74)
    assert desk("new-game").startswith("Called: nothing\n")

    lines = desk("history").splitlines()
    assert all(re.match(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d  ", line) for line in lines)
    happened = [line[29:] for line in lines]
    assert happened[1:10] == [
        "Sold 1-3, 7",
        "Refunded 3",
        "Called B-14",
        "Called N-31",
        "Called G-46",
        "Corrected N-31 to I-24",
        "Checked card 1. No bingo.",
        "Called O-74",
        "Checked card 1. BINGO: row-3",
    ]
    assert happened[-2:] == ["Took back O-74", "New game, of 12 cards"]


def test_a_claim_is_judged_by_the_last_ball(desk, tmp_path):
    """Card 1 has columns 1 to 5, 16 to 20 and so on, and card 2 has 6 to 10, 21 to 25."""
    columns = [[range(n, n + 5) for n in range(first, 76, 15)] for first in (1, 6)]
    lines = [",".join(str(n * (n not in (33, 38))) for c in card for n in c) for card in columns]
    (file := tmp_path / "pack.csv").write_text("\n".join([*lines, lines[0]]))
    desk("import", file)
    for ball in range(1, 11):
        desk("call", ball)
    assert desk("check", 2).endswith("+\nBINGO: column-B\n")
    assert desk("check", 1).endswith("+\nLATE: it was complete on call 5, B-5, before the last.\n")
    late = "Late, with no line through the last ball: 1, 3.\nPaid: 2.\n"
    assert desk("status").endswith(late + "The game is over, and nobody else can be paid.\n")
    desk("play-on")
    assert desk("call", 16).endswith(late + "The game goes on, for a further prize.\n")
    for ball in 31, 46, 61:
        desk("call", ball)
    assert desk("check", 1).splitlines()[-3:] == [
        "FURTHER PRIZE: these cards were paid for another prize: 2.",
        "TIE only if they shout: not claimed, but with a line: 3.",
        "BINGO: row-1",
    ]
    assert desk("status").endswith(f"Paid: 1, 2.\n{UNCLAIMED}3.\n")
    assert desk("check", 3).splitlines()[-3:] == [
        "TIE: it shares one prize with these cards, which were paid: 1.",
        "FURTHER PRIZE: these cards were paid for another prize: 2.",
        "BINGO: row-1",
    ]


def test_a_ball_that_is_taken_back_restores_a_tie_and_leaves_its_winner_paid_in_error(
    desk, tmp_path
):
    first, second = bingo.deal_cards(2, seed=7)
    (file := tmp_path / "pack.csv").write_text(pack_csv(Pack([first, second, first])))
    desk("import", file)
    calls(desk, 11, 18, 60, *ROW_3)
    for command in "check 1", "play-on", "call 66", "check 2", "take-back 66":
        desk(*command.split())
    tie, error, _ = desk("check", 3).splitlines()[-3:]
    assert re.fullmatch("TIE: .*: 1.", tie) and re.fullmatch("PAID IN ERROR: .*: 2.", error)


def test_a_pack_is_imported_exported_and_reprinted_with_its_own_numbers(desk, folder, tmp_path):
    assert "Card 2: B-9 is repeated" in desk("import", PACKS / "bad-one-repeat.json")
    assert desk("import", tmp_path / "missing.csv").startswith("Refused")
    desk("import", PACKS / "five-rows-each-id-column.csv", "--title", "Friday")
    assert "has a pack already" in desk("import", PACKS / "list-id-grid.json")
    desk("export", shop := tmp_path / "shop.csv")
    assert parse_pack(shop.read_bytes()) == dict(enumerate(bingo.deal_cards(3, seed=7), 71))
    assert desk("export", shop).startswith("Refused")
    desk("reprint", "72-73", "--per-page", 2)
    sheet = (folder / "reprint-72-73.html").read_text("utf-8")
    assert re.findall(r"Card (\d+)", sheet) == ["72", "73"] and "<title>Friday" in sheet
    for cards in "1-72", "73-72", "x", ",":
        assert desk("sell", cards).startswith("Refused")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["bad-one-repeat.json", "--skip-bad"], "Left out: Card 2"),
        (["bad-duplicate.json"], "the same face: 2, 4."),
        (["blocks-no-gap-centre-number.txt", "--free-centre"], "cards.html"),
    ],
)
def test_an_import_says_what_is_odd(desk, arguments, words):
    assert words in desk("import", PACKS / arguments[0], *arguments[1:])


def test_an_import_with_every_card_bad_gives_the_causes(desk):
    said = desk("import", PACKS / "number-with-exponent.csv", "--skip-bad")
    assert said.startswith("Refused") and said.count("E+12', is no whole number") == 3


def test_an_output_that_cannot_be_written_hides_no_result_and_blocks_no_retry(desk, folder):
    in_the_way = [folder / f"{name}.new" for name in ("cards.html", "board.svg", "out.csv")]
    for path in in_the_way:
        path.mkdir(parents=True)
    assert "cards.html was not written" in desk("print", 5)
    assert sorted(folder.iterdir()) == sorted(in_the_way)
    in_the_way.pop(0).rmdir()
    assert desk("print", 3).startswith("Print")
    assert desk("export", folder / "out.csv").startswith("Refused")
    for ball in 14, 24, 46:
        desk("call", ball)
    said = desk("call", 74)
    assert "board.svg was not written" in said and said.endswith(f"{UNCLAIMED}1.\n")
    for path in in_the_way:
        path.rmdir()
    assert "Send" in desk("export", folder / "out.csv")
    assert desk("status").endswith(f"{UNCLAIMED}1.\n")
    assert "Last ball: O-74" in (folder / "board.svg").read_text("utf-8")


def test_a_damaged_database_is_reported_and_left_alone(desk, folder):
    folder.mkdir()
    (folder / "hall.db").write_text("This is no database, though it has the name of one.")
    assert "hall.db cannot be used" in desk("status")
    assert (folder / "hall.db").read_text().startswith("This is no")


def test_commands_at_once_store_every_ball(desk, folder):
    desk("print", 3)
    with ThreadPoolExecutor(12) as pool:
        list(pool.map(lambda ball: run("paper_hall", folder, "call", ball), range(1, 13)))
    assert len(re.findall(r"B-\d+", desk("status"))) == 12


def test_a_card_is_checked_by_the_number_that_its_file_gives_it(desk):
    file = PACKS / "heading-card-no-hall-a.csv"
    offer = 'Give --number-from "Card No Hall A" (101, 102, 103) or "position" (1, 2, 3).'
    assert offer in desk("import", file)
    said = desk("import", file, "--number-from", "Card No Hall A")
    assert said.startswith("Read 3 cards, from number 101 to number 103.\nHold card 101 against")
    assert card_text(bingo.deal_card(1, seed=7)) in said
    calls(desk, *ROW_3)
    assert last_line(desk("check", 101)) == "BINGO: row-3"


@pytest.mark.parametrize("heading", ["Ann's", 'No"', """Ann's 5" no""", "Sheet or 'page'"])
def test_an_offered_answer_can_be_typed_as_it_is_shown(desk, tmp_path, heading):
    text = pack_csv(Pack(dict(enumerate(bingo.deal_cards(2, seed=7), 101))))
    (file := tmp_path / "pack.csv").write_text(text.replace("card", f"x{heading}"))
    typed = re.search(r'Give (--number-from ".*") \(101', desk("import", file))[1]
    assert "from number 101" in desk("import", file, *shlex.split(typed))


def test_a_card_sold_after_the_first_ball_plays_from_the_next_game(desk):
    desk("print", 3)
    desk("sell", 3)
    calls(desk, *ROW_3)
    assert last_line(desk("check", 1)).startswith("NOT SOLD")
    assert "play from the next game: 1." in desk("sell", 1)
    assert last_line(desk("check", 1)).startswith("SOLD LATE")
    assert desk("status").endswith("playing from the next game: 1.\nNobody has won.\n")
    desk("new-game")
    assert calls(desk, *ROW_3).endswith(f"{UNCLAIMED}1.\n")
    assert last_line(desk("check", 1, "--game", 1)).startswith("SOLD LATE")


def test_a_missed_ball_goes_in_its_place_and_changes_no_payment(desk):
    desk("print", 3)
    calls(desk, *ROW_3)
    desk("check", 1)
    assert desk("call", "B", 1, "--before", "I", 24).startswith("Called: B-14 B-1 I-24 G-46 O-74")
    assert last_line(desk("check", 1)).startswith("ALREADY WON: on call 4, with row-3.")
    assert "B-2 has not been called" in desk("call", 3, "--before", 2)
    assert "already been called" in desk("call", 74, "--before", 14)
    assert "Paid: 1.\n" in desk("correct", "G", 46, "g", 47)


def test_a_mistaken_new_game_is_reopened_unless_it_has_a_call(desk, folder):
    desk("print", 3)
    assert "no earlier game" in desk("reopen")
    before = calls(desk, *ROW_3)
    assert "This is game 2 of 2." in desk("new-game")
    assert desk("reopen") == before
    desk("new-game")
    desk("call", 1)
    board = (folder / "board.svg").read_bytes()
    assert "Game 2 has a call" in desk("reopen") and "no game 3" in desk("status", "--game", 3)
    assert desk("status", "--game", 1).startswith("Called: B-14 I-24 G-46 O-74\nThis is game 1 of")
    assert (folder / "board.svg").read_bytes() == board


def test_the_last_ball_rule_is_on_until_changed_and_the_history_says_so(desk):
    desk("print", 3)
    calls(desk, *ROW_3, 1)
    assert "already" in desk("last-ball", "on") and "Turned" not in desk("history")
    desk("last-ball", "off")
    assert last_line(desk("history")).endswith("Turned the last-ball rule off")
    assert last_line(desk("check", 1)) == "BINGO: row-3"


def test_sales_say_what_was_so_already_and_which_faces_are_shared(desk):
    desk("import", PACKS / "bad-duplicate.json")
    assert desk("sell", "1-2") == "Sold: 2 in all.\n"
    assert desk("sell", "2,4").splitlines() == [
        "These were sold already: 2.",
        "These sold cards have the same face: 2, 4.",
        "Sold: 3 in all.",
    ]
    assert desk("refund", "3-4") == "These were unsold already: 3.\nSold: 2 in all.\n"


def test_a_thousands_mark_sells_no_other_cards(desk, tmp_path):
    numbers = [1, 10, 101, 102, 200, 1_200, 10_001]
    pack = Pack(dict(zip(numbers, bingo.deal_cards(7, seed=7), strict=True)))
    (file := tmp_path / "pack.csv").write_text(pack_csv(pack))
    desk("import", file)
    for typed in "10,001", "10 001", "1,200", "1-1,200", "1,10,001":
        assert "could be one card or two" in desk("sell", typed)
    assert desk("sell", "001,010", "101,102", "1 200") == "Sold: 5 in all.\n"


@pytest.mark.parametrize("words", [["1", "2"], ["B"], ["I", "12"], [""]], ids=" ".join)
def test_what_is_not_one_ball_is_not_called(desk, words):
    desk("print", 3)
    assert desk("call", *words).startswith("Refused")
    assert desk("status").startswith("Called: nothing")


@pytest.mark.parametrize("command", ["status", "history", "new-game", "call 1", "sell 1"])
def test_a_mistyped_folder_is_not_made(desk, folder, command):
    assert "Print a pack first" in desk(*command.split()) and not folder.exists()
    folder.mkdir()
    assert "Print a pack first" in desk(*command.split()) and not list(folder.iterdir())


@pytest.mark.parametrize(("sales_by", "sold"), [("face", 2), ("number", 1)])
def test_a_replaced_pack_asks_about_a_sold_number_that_is_now_another_card(
    desk, tmp_path, sales_by, sold
):
    desk("print", 3)
    desk("sell", 1)
    swapped = dict(zip([2, 1, 3], bingo.deal_cards(3, seed=7), strict=True))
    (file := tmp_path / "pack.csv").write_text(pack_csv(Pack(swapped)))
    assert "now mean other cards: 1." in desk("import", file, "--replace")
    assert "1 to 2, 2 to 1" in desk("import", file, "--replace", "--sales-by", sales_by)
    assert [n for n in swapped if last_line(desk("check", n)) == "No bingo."] == [sold]


@pytest.mark.parametrize(
    ("cards", "words"),
    [(bingo.deal_cards(2, seed=7), "lacks these sold cards: 3"), (bingo.deal_cards(3), "None of")],
    ids=["a sold card is missing", "another pack"],
)
def test_a_replacement_that_would_lose_sales_is_refused(desk, tmp_path, cards, words):
    desk("print", 3)
    desk("sell", "1-3")
    (file := tmp_path / "pack.csv").write_text(pack_csv(Pack(cards)))
    assert words in desk("import", file, "--replace") and "of 3 sold" in desk("status")


def test_a_database_that_is_cut_short_anywhere_is_reported_and_left_alone(desk, folder):
    desk("print", 200)
    whole = (folder / "hall.db").read_bytes()
    for size in 1, 50, 4_096, 10_000, len(whole) - 4_096, len(whole) - 1:
        (folder / "hall.db").write_bytes(whole[:size])
        assert "hall.db cannot be used" in desk("check", 1)
        assert (folder / "hall.db").read_bytes() == whole[:size]


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_a_busy_database_says_that_it_is_waiting_and_obeys_ctrl_c(desk, folder):
    desk("print", 3)
    command = [sys.executable, ROOT / "examples" / "paper_hall.py", folder, "call", "1"]
    with contextlib.closing(sqlite3.connect(folder / "hall.db")) as other:
        other.execute("BEGIN EXCLUSIVE")
        with subprocess.Popen(
            command, stderr=subprocess.PIPE, text=True, preexec_fn=hear_ctrl_c
        ) as waiting:
            assert "waiting" in waiting.stderr.readline()
            waiting.send_signal(signal.SIGINT)
            assert waiting.communicate(timeout=30)[1].startswith("Stopped.")
    assert desk("status").startswith("Called: nothing")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_check_gives_its_verdict_when_the_folder_cannot_be_written(desk, folder):
    import resource

    def on_a_full_disk(*words):
        command = [sys.executable, ROOT / "examples" / "paper_hall.py", folder, *words]
        full = lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))  # noqa: E731
        return subprocess.run(command, preexec_fn=full, capture_output=True, text=True)

    desk("print", 3)
    calls(desk, *ROW_3)
    said = on_a_full_disk("check", "1").stdout
    assert "nothing was recorded" in said and last_line(said) == "BINGO: row-3"
    assert on_a_full_disk("call", "1").stderr.startswith("hall.db cannot be used: the disk is full")
    assert last_line(desk("history")).endswith("Called O-74")
