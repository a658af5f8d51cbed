import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import paper_hall
import pytest
from support import DATA, run

import classic_bingo as bingo
from classic_bingo.parsing import parse_pack

PACKS = DATA / "packs"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "hall"


@pytest.fixture
def desk(folder, monkeypatch, capsys):
    """Runs a command, and gives what it printed; or its refusal, after `Refused: `."""
    monkeypatch.setattr("secrets.token_hex", lambda size: "7")

    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["desk", str(folder), *map(str, arguments)])
        try:
            paper_hall.main()
        except SystemExit as refusal:
            return f"Refused: {refusal.code}"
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
    assert desk("check", 2).endswith("+\nTIE: these cards have a line too: 1.\nBINGO: row-3\n")
    assert "LATE: it was complete on call 4, O-74" in desk("check", 1)
    assert desk("take-back", 74).endswith("Won: 2.\n")
    assert desk("new-game").startswith("Called: nothing\n")
    assert (folder / "old-1-game.json").exists()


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


def test_a_folder_of_release_1_0_plays_on(desk, folder):
    shutil.copytree(DATA / "examples" / "hall-1.0", folder)
    assert desk("call", 74).splitlines() == [
        "Called: B-14 I-24 G-46 O-74",
        "One away: 0 of 3 cards (no sales are recorded).",
        "Won: 1.",
    ]
    (folder / "pack.json").unlink()
    assert desk("check", 1).endswith("BINGO: row-3\n")


@pytest.mark.parametrize("damage", [None, "", "{}", "[]", '{"seed": null, "count": 3}'])
@pytest.mark.parametrize("name", ["pack.json", "pack.csv", "game.json"])
def test_any_one_file_can_be_lost(desk, folder, name, damage):
    desk("print", 3)
    desk("call", 14)
    printed = (folder / "cards.html").read_text("utf-8")
    (folder / name).unlink() if damage is None else (folder / name).write_text(damage)
    assert "has a pack already" in desk("print", 5)
    if name == "game.json":
        assert "new-game" in desk("call", 24)
        desk("new-game")
        desk("call", 14)
    for ball in 24, 46, 74:
        desk("call", ball)
    assert desk("check", 1).endswith("BINGO: row-3\n")
    assert (folder / "cards.html").read_text("utf-8") == printed


def test_a_lost_pack_is_put_back_without_touching_the_calls(desk, folder):
    shutil.copytree(DATA / "examples" / "hall-1.0", folder)
    (folder / "pack.json").write_text("{}")
    assert "has a pack already" in desk("print", 5)
    assert desk("call", 74).startswith("Called: B-14 I-24 G-46 O-74\nBut: The pack")
    assert "Import a copy" in desk("check", 1)
    desk("import", PACKS / "list-id-grid.json")
    assert desk("status").endswith("Won: 1.\n")


def test_damaged_sales_are_never_written_over(desk, folder):
    desk("print", 3)
    (folder / "sold.json").write_text("[1, 2")
    assert "sold.json is damaged" in desk("sell", 3)
    assert (folder / "sold.json").read_text("utf-8") == "[1, 2"


def test_commands_at_once_store_every_ball(desk, folder):
    desk("print", 3)
    with ThreadPoolExecutor(12) as pool:
        list(pool.map(lambda ball: run("paper_hall", folder, "call", ball), range(1, 13)))
    assert len(re.findall(r"B-\d+", desk("status"))) == 12
