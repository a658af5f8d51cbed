import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import paper_hall
import pytest
from support import DATA, run

import classic_bingo as bingo
from classic_bingo.packs import Pack
from classic_bingo.parsing import parse_pack
from classic_bingo.render import pack_csv

PACKS = DATA / "packs"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "hall"


@pytest.fixture
def desk(folder, monkeypatch, capsys):
    """Runs a command, and gives what it printed; or its refusal, after `Refused: `."""
    monkeypatch.setattr("secrets.token_bytes", lambda size: b"7")

    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["desk", str(folder), *map(str, arguments)])
        try:
            paper_hall.main()
        except SystemExit as refusal:
            return f"Refused: {capsys.readouterr().out}{refusal.code}"
        return capsys.readouterr().out

    return command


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
    assert desk("call", 74).endswith("Won: 1.\n")
    assert desk("check", 1).endswith("+\nBINGO: row-3\n")
    assert "NOT SOLD" in desk("check", 3) and "cards 1 to 12" in desk("check", 13)

    for ball in 11, 18, 60, 66:
        desk("call", ball)
    assert desk("check", 2).endswith("+\nBINGO: row-3\n")
    assert "LATE: it was complete on call 4, O-74" in desk("check", 1)
    assert desk("take-back", 74).endswith("Won: 2.\n")
    assert desk("new-game").startswith("Called: nothing\n")

    lines = desk("history").splitlines()
    assert all(re.match(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d  ", line) for line in lines)
    happened = [line[21:] for line in lines]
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
    assert "LATE" in desk("check", 1) and "TIE" not in desk("check", 1)
    assert desk("status").endswith("Late, with no line through the last ball: 1, 3.\nWon: 2.\n")
    assert desk("call", 16).endswith(": 1, 2, 3.\nNobody has won on the last ball.\n")
    for ball in 31, 46, 61:
        desk("call", ball)
    tie = "+\nTIE: these cards have a line through the last ball too: 3.\nBINGO: row-1\n"
    assert desk("check", 1).endswith(tie)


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


def old_folder(folder, release):
    shutil.copytree(DATA / "examples" / f"hall-{release}", folder)
    return {path: path.read_bytes() for path in folder.iterdir() if path.name != "board.svg"}


@pytest.mark.parametrize(
    ("release", "cards", "winner"),
    [("1.0", "3 cards (no sales are recorded)", 1), ("1.1", "2 sold cards", 71)],
)
def test_an_old_folder_is_read_in_once_and_left_as_it_was(desk, folder, release, cards, winner):
    files = old_folder(folder, release)
    assert "has a pack already" in desk("print", 3)
    assert desk("call", 74).splitlines() == [
        "Called: B-14 I-24 G-46 O-74",
        f"One away: 0 of {cards}.",
        f"Won: {winner}.",
    ]
    assert {path: path.read_bytes() for path in files} == files
    for path in files:
        path.write_text("{}")
    assert desk("check", winner).endswith("BINGO: row-3\n")
    desk("reprint", winner)
    sheet = (folder / f"reprint-{winner}-{winner}.html").read_text("utf-8")
    assert ("<title>Friday" in sheet) == (release == "1.1")


@pytest.mark.parametrize(("trust", "seed"), [("seed", 7), ("csv", 8)])
def test_an_old_seed_and_csv_that_disagree_are_asked_about(desk, folder, trust, seed):
    old_folder(folder, "1.0")
    (folder / "pack.csv").write_text(pack_csv(Pack(bingo.deal_cards(3, seed=8))))
    assert "--trust seed or --trust csv" in desk("check", 1)
    desk("--trust", trust, "status")
    desk("export", folder / "out.csv")
    assert parse_pack((folder / "out.csv").read_bytes()) == Pack(bingo.deal_cards(3, seed=seed))


def test_an_old_csv_that_is_cut_short_is_asked_about(desk, folder):
    lines = old_folder(folder, "1.1")[folder / "pack.csv"].splitlines(keepends=True)
    (folder / "pack.csv").write_bytes(b"".join(lines[:3]))
    assert "its csv has 2 cards, and 3 were printed" in desk("check", 71)


@pytest.mark.parametrize("damage", ["", "{}", "[]", "7", '{"seed": null, "count": 3}'])
def test_an_old_pack_that_is_lost_is_put_back_with_a_sheet_of_its_own(desk, folder, damage):
    files = old_folder(folder, "1.0")
    (folder / "pack.json").write_text(damage)
    assert "has a pack already" in desk("print", 5)
    assert desk("call", 74).startswith("Called: B-14 I-24 G-46 O-74\nBut: ")
    assert "import a copy" in desk("check", 1)
    assert "reprint-71-73.html" in desk("import", PACKS / "five-rows-each-id-column.csv")
    assert desk("status").endswith("Won: 71.\n")
    assert (folder / "cards.html").read_bytes() == files[folder / "cards.html"]


def test_old_sales_and_calls_that_are_damaged_are_never_taken_for_none(desk, folder):
    old_folder(folder, "1.1")
    for name in "sold.json", "game.json":
        (folder / name).write_text("[1, 2")
    assert "sold.json is damaged" in desk("sell", 73)
    assert "new-game" in desk("call", 24)
    (folder / "sold.json").write_text("[71]")
    assert "of 1 sold cards" in desk("new-game")


def test_an_output_that_cannot_be_written_hides_no_result_and_blocks_no_retry(desk, folder):
    in_the_way = [folder / f"{name}.new" for name in ("cards.html", "board.svg", "out.csv")]
    for path in in_the_way:
        path.mkdir(parents=True)
    assert "cards.html was not written" in desk("print", 3)
    assert desk("export", folder / "out.csv").startswith("Refused")
    for ball in 14, 24, 46:
        desk("call", ball)
    said = desk("call", 74)
    assert "board.svg was not written" in said and said.endswith("Won: 1.\n")
    for path in in_the_way:
        path.rmdir()
    assert desk("print", 3).startswith("Print") and "Send" in desk("export", folder / "out.csv")
    assert desk("status").endswith("Won: 1.\n")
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
