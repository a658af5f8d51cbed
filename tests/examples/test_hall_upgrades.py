"""The folders that each release of the paper hall kept."""

import contextlib
import re
import shutil
import sqlite3

import paper_hall
import pytest
from at_the_desk import UNCLAIMED, files_in, last_line
from hall import games, journal
from support import DATA

import classic_bingo as bingo
from classic_bingo.packs import Pack
from classic_bingo.parsing import parse_pack
from classic_bingo.render import pack_csv

PACKS = DATA / "packs"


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
        f"{UNCLAIMED}{winner}.",
    ]
    assert {path: path.read_bytes() for path in files} == files
    assert "cannot know who has been paid" in desk("history")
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


@pytest.mark.parametrize("damage", ["", "{}", "[1, 2", "7", None])
@pytest.mark.parametrize(
    ("release", "name"),
    [("1.0", "pack.json"), ("1.0", "game.json"), ("1.1", "pack.csv"), ("1.1", "game.json")],
)
def test_a_damaged_or_lost_file_is_named_and_nothing_is_changed(
    desk, folder, release, name, damage
):
    old_folder(folder, release)
    (folder / name).unlink()
    if damage is not None:
        (folder / name).write_text(damage)
    before = files_in(folder)
    for command in "call 74", "check 1", "print 5":
        said = desk(*command.split())
        assert said.startswith("Refused") and name in said and files_in(folder) == before


def test_an_old_pack_that_is_lost_is_put_back_as_a_csv(desk, folder):
    old_folder(folder, "1.0")
    (folder / "pack.json").unlink()
    assert "as pack.csv" in desk("status")
    shutil.copy(PACKS / "five-rows-each-id-column.csv", folder / "pack.csv")
    assert desk("call", 74).endswith(f"{UNCLAIMED}71.\n")


def test_old_sales_and_calls_that_are_damaged_are_never_taken_for_none(desk, folder):
    old_folder(folder, "1.1")
    for name in "sold.json", "game.json":
        (folder / name).write_text("[1, 2")
    assert "sold.json is damaged" in desk("sell", 73)
    (folder / "sold.json").write_text("[71]")
    assert "--without-calls" in desk("call", 24)
    assert "of 1 sold cards" in desk("--without-calls", "status")


def sql(folder, statement):
    with contextlib.closing(sqlite3.connect(folder / "hall.db")) as db, db:
        return db.execute(statement).fetchall()


def test_a_database_of_1_2_opens_whole_as_game_1_with_every_sold_card_in_play(desk, folder):
    """Card 2 was sold after the first ball, and the history has an earlier game too."""
    old_folder(folder, "1.2")
    history = ["  ".join(row) for row in sql(folder, "SELECT * FROM history")]
    shown = re.sub("  (Earlier|Game 1)  ", "  ", desk("history"))
    assert shown.splitlines()[:-1] == history and len(history) == 10
    assert desk("status", "--game", 1).splitlines() == [
        "Called: B-14 I-24 G-46",
        "One away: 1 of 2 sold cards.",
        "Nobody has won.",
    ]
    assert desk("check", 2).endswith("No bingo.\n") and "NOT SOLD" in desk("check", 3)
    desk("export", folder / "out.csv")
    assert parse_pack((folder / "out.csv").read_bytes()) == Pack(bingo.deal_cards(3, seed=7))
    desk("reprint", 1)
    assert "<title>Friday" in (folder / "reprint-1-1.html").read_text("utf-8")


def test_a_pack_that_1_2_misnumbered_is_replaced_with_its_sales_and_history(desk, folder):
    old_folder(folder, "1.2")
    desk("call", 74)
    desk("check", 1)
    desk("new-game")
    history = desk("history")
    again = ["import", PACKS / "heading-card-no-hall-a.csv", "--number-from", "Card No Hall A"]
    assert "--replace" in desk(*again)
    assert "These numbers changed: 1-3 to 101-103." in desk(*again, "--replace")
    assert desk("history").startswith(history) and "1-3 to 101-103" in desk("history")
    assert "Paid: 101." in desk("status", "--game", 1)
    assert desk("check", 102).endswith("No bingo.\n") and "NOT SOLD" in desk("check", 103)
    assert list(parse_pack((folder / "replaced-pack-1.csv").read_bytes())) == [1, 2, 3]


def test_a_database_of_1_2_wins_over_loose_files_and_takes_from_them_what_it_lacks(desk, folder):
    old_folder(folder, "1.1")
    shutil.copy(DATA / "examples" / "hall-1.2" / "hall.db", folder)
    sql(folder, "DELETE FROM night WHERE part = 'sold'")
    (folder / "sold.json").write_text("[3]")
    assert "0 of 1 sold cards" in desk("status") and desk("check", 3).endswith("No bingo.\n")


@pytest.mark.parametrize(
    "damage", ["DELETE FROM night", "UPDATE night SET json = '[1,' WHERE part = 'game'"]
)
def test_a_damaged_database_of_1_2_is_reported_and_left_alone(desk, folder, damage):
    old_folder(folder, "1.2")
    sql(folder, damage)
    before = (folder / "hall.db").read_bytes()
    assert "hall.db is damaged" in desk("status") and (folder / "hall.db").read_bytes() == before


def test_a_database_of_1_3_opens_whole(desk, folder):
    old_folder(folder, "1.3")
    assert len(desk("history").splitlines()) == 15 + 1
    assert desk("status").splitlines()[:4] == [
        "Called: B-6 I-28",
        "This is game 2 of 2.",
        "The last-ball rule is off.",
        "One away: 0 of 2 sold cards.",
    ]
    assert desk("status", "--game", 1).startswith("Called: B-14 I-24 G-46 O-74 B-1\n")
    for card, verdict in (1, "ALREADY WON"), (2, "No bingo."), (3, "SOLD LATE"):
        assert desk("check", card, "--game", 1).splitlines()[-1].startswith(verdict)
    assert "NOT SOLD" in desk("check", 2)
    desk("export", folder / "out.csv")
    assert parse_pack((folder / "out.csv").read_bytes()) == Pack(bingo.deal_cards(3, seed=7))


def test_an_emptied_database_does_not_fall_back_to_stale_files(desk, folder):
    old_folder(folder, "1.1")
    desk("refund", 71)
    (folder / "hall.db").write_bytes(b"")
    for _ in range(2):
        assert "hall.db is empty" in desk("check", 71)
    (folder / "hall.db").unlink()
    assert desk("check", 71).endswith("No bingo.\n")


@pytest.mark.parametrize("release", ["1.2", "1.3", "1.4"])
def test_an_upgrade_says_so_once_and_keeps_the_old_database(desk, folder, release, capsys):
    old = old_folder(folder, release)[folder / "hall.db"]
    assert "no game 9" in desk("status", "--game", 9) and (folder / "hall.db").read_bytes() == old
    said, status = [], paper_hall.arguments().parse_args([str(folder), "status"])
    for _ in range(2):
        paper_hall.run(status)
        said.append(capsys.readouterr().err)
    assert "Upgraded" in said[0] and "hall-before-upgrade-1.db" in said[0] and not said[1]
    assert (folder / "hall-before-upgrade-1.db").read_bytes() == old


@pytest.mark.parametrize("release", ["1.2-won", "1.2-then-1.3"])
def test_a_winner_that_1_2_checked_in_its_current_game_is_not_paid_again(desk, folder, release):
    """Card 2 won the game before. Card 4 was told BINGO, but also that it was not sold."""
    old_folder(folder, release)
    assert "nothing to undo" in desk("undo") and "is over" in desk("call", 4)
    desk("play-on")
    for ball in 3, 4, 15:
        desk("call", ball)
    assert last_line(desk("check", 1)).startswith("ALREADY WON: on call 4, with row-3.")
    assert "Paid: 1.\n" in desk("status")


def test_a_win_that_1_3_forgot_after_a_reversed_correction_is_found(desk, folder):
    """Its cards were then renumbered from 101, and game 1 was reopened once."""
    old_folder(folder, "1.3-corrected")
    assert last_line(desk("check", 101, "--game", 1)).startswith("ALREADY WON: on call 4")
    said = desk("check", 104, "--game", 1)
    assert "Checked card 4. LATE" in said and last_line(said).startswith("LATE")


def test_a_folder_in_which_1_3_took_the_halls_own_file_for_a_night_opens(desk, folder):
    old_folder(folder, "1.3-own-csv")
    (folder / "cards.html").write_text("")
    assert desk("call", 1).startswith("Called: B-1\nOne away: 0 of 4 cards")


def test_a_database_of_1_4_opens_whole(desk, folder):
    """It has every kind of entry, and its cards were renumbered from 101."""
    old_folder(folder, "1.4")
    assert len(desk("history").splitlines()) == 23 + 1
    assert desk("status").startswith(
        "Called: B-6\nThis is game 2 of 2.\nThe last-ball rule is off."
    )
    verdicts = {101: "ALREADY WON: on call 4", 102: "No bingo.", 104: "NOT SOLD"}
    for card, verdict in verdicts.items():
        assert last_line(desk("check", card, "--game", 1)).startswith(verdict)


@pytest.mark.parametrize("release", ["1.3", "1.3-then-1.4"])
def test_a_payment_of_1_3_keeps_its_time_and_its_line(desk, folder, release):
    old_folder(folder, release)
    paid = "ALREADY WON: on call 4, with row-3. It was paid at 2026-12-29 10:26:59,"
    assert last_line(desk("check", 1, "--game", 1)).startswith(paid)


def test_a_night_of_1_4_opens_in_mid_game_with_all_its_payments(desk, folder):
    """In game 1, card 1 was paid, dropped from the pack and imported again. In game 2, the check
    of card 4 was undone, card 1 was paid, its line was corrected away, and the calls went on."""
    old_folder(folder, "1.4-mid-game")
    for game in 1, 2:
        said = desk("check", 1, "--game", game)
        assert last_line(said).startswith("ALREADY WON: on call 4, with row-3.")
        assert ("no longer give" in said) == (game == 2)
    assert "is over" in desk("call", 1)
    assert desk("look", 2).splitlines()[-2].startswith("PAID IN ERROR")
    assert "Paid: 1.\n" in desk("undo") and "O-66" not in desk("status")


def test_the_payment_of_a_card_that_1_4_dropped_is_not_given_to_another_that_takes_its_number():
    paid = [journal.NewPack([[1, 2]], None), journal.Check(1, is_a_win=True)]
    for moves, is_paid in ([[2, 2, 2]], True), ([[2, 2, 1]], False):
        events = [*paid, journal.NewPack([moves[0][2:] * 2], None, moves)]
        entries = [journal.Entry(n, "", 1, event, "") for n, event in enumerate(events, 1)]
        assert bool(games.game_in(entries, 1).payment_of(1)) == is_paid


def test_a_payment_whose_lines_no_history_names_is_no_error(desk, folder):
    old_folder(folder, "1.3")
    sql(folder, "DELETE FROM history WHERE what LIKE 'Checked%'")
    said = desk("status", "--game", 1)
    assert "Paid: 1." in said and "no longer give" not in said


def test_a_face_that_1_4_paid_and_then_gave_another_number_is_not_paid_again(desk, folder):
    """Card 1 was paid, and then cards 1 and 2 changed faces, by number."""
    old_folder(folder, "1.4-by-number")
    assert all(last_line(desk("check", card)).startswith("ALREADY WON") for card in (1, 2))


def test_a_database_of_1_5_opens_whole(desk, folder):
    """Cards 1 and 4 were paid, and card 4 unpaid. The game went on, and then the pack was replaced
    by number with one in which cards 1 and 2 have changed faces."""
    old_folder(folder, "1.5")
    assert len(desk("history").splitlines()) == 15
    verdicts = {1: "ALREADY WON: on call 4", 2: "ALREADY WON: on call 4", 4: "LATE"}
    for card, verdict in verdicts.items():
        assert last_line(desk("check", card)).startswith(verdict)
    assert desk("call", 1).startswith("Called:")
