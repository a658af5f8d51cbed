"""A hall's night, in the tables of hall.db."""

import sqlite3
from pathlib import Path
from typing import Any

from classic_bingo.packs import Pack
from classic_bingo.parsing import parse_pack

from .games import HallGame, Win, table_after

VERSION = 1  # Release 1.2 left SQLite's user_version at 0.
TABLES = [
    "CREATE TABLE hall (title TEXT)",
    "CREATE TABLE cards (number INTEGER PRIMARY KEY, cells TEXT)",  # By rows, with commas.
    "CREATE TABLE games (number INTEGER PRIMARY KEY, last_ball INTEGER, has_sales INTEGER)",
    "CREATE TABLE calls (game INTEGER, place INTEGER, ball INTEGER, PRIMARY KEY (game, place))",
    "CREATE TABLE sales (game INTEGER, card INTEGER, calls INTEGER, PRIMARY KEY (game, card))",
    """CREATE TABLE wins (
        game INTEGER, card INTEGER, calls INTEGER, last_ball INTEGER, PRIMARY KEY (game, card)
    )""",
    "CREATE TABLE IF NOT EXISTS history (time TEXT, what TEXT)",
    "CREATE TABLE unread (part TEXT PRIMARY KEY, fault TEXT)",  # Of an earlier release's files.
]
_HEADER = ",".join(["card", *(f"{letter}{row}" for row in range(1, 6) for letter in "BINGO")])


def no_cards(folder: Path) -> str:
    return f"{folder} has no cards. Print a pack first, or import a copy."


class Store:
    """One command's hold on the database. Nothing is kept until `commit`."""

    def __init__(self, db: sqlite3.Connection, folder: Path) -> None:
        self.db, self.folder = db, folder

    def create_tables(self) -> None:
        for table in TABLES:
            self.db.execute(table)
        self.db.execute("INSERT INTO hall VALUES (NULL)")
        self.db.execute(f"PRAGMA user_version = {VERSION}")
        self.save(HallGame())

    def commit(self) -> None:
        """Keep what has been done so far. The lock is held until the command ends."""
        self.db.execute("COMMIT")
        self.db.execute("BEGIN")

    def title(self) -> str | None:
        title: str | None = self.db.execute("SELECT title FROM hall").fetchone()[0]
        return title

    def save_title(self, title: str | None) -> None:
        self.db.execute("UPDATE hall SET title = ?", [title])

    def count_of_cards(self) -> int:
        return int(self.db.execute("SELECT count(*) FROM cards").fetchone()[0])

    def pack(self) -> Pack:
        self.require("pack")
        lines = [f"{number},{cells}" for number, cells in self.db.execute("SELECT * FROM cards")]
        if not lines:
            raise ValueError(no_cards(self.folder))
        # For a big pack, this is three times as quick as making each Card.
        return parse_pack("\n".join([_HEADER, *lines]), number_from="card")

    def save_pack(self, pack: Pack) -> None:
        self.db.execute("DELETE FROM cards")
        for number, card in pack.items():
            cells = ",".join(str(cell) for row in card.rows for cell in row)
            self.db.execute("INSERT INTO cards VALUES (?, ?)", [number, cells])
        self.set_fault("pack", None)

    def count_of_games(self) -> int:
        return int(self.db.execute("SELECT count(*) FROM games").fetchone()[0])

    def game(self, number: int | None = None) -> HallGame:
        """The game with this number, or else the latest."""
        latest = self.count_of_games()
        number = latest if number is None else number
        if not 1 <= number <= latest:
            raise ValueError(f"There is no game {number}: the latest is game {latest}.")

        def rows(query: str) -> list[Any]:
            return self.db.execute(query, [number]).fetchall()

        [(last_ball, has_sales)] = rows("SELECT last_ball, has_sales FROM games WHERE number = ?")
        calls = rows("SELECT ball FROM calls WHERE game = ? ORDER BY place")
        sales = rows("SELECT card, calls FROM sales WHERE game = ?")
        wins = rows("SELECT card, calls, last_ball FROM wins WHERE game = ?")
        return HallGame(
            number=number,
            table=table_after(ball for (ball,) in calls),
            last_ball=bool(last_ball),
            sold=dict(sales) if has_sales else None,
            wins={card: Win(out, bool(rule)) for card, out, rule in wins},
        )

    def save(self, game: HallGame) -> None:
        n = game.number
        calls = [(n, place, int(ball)) for place, ball in enumerate(game.called, 1)]
        sales = [(n, card, out) for card, out in (game.sold or {}).items()]
        wins = [(n, card, win.calls, win.last_ball) for card, win in game.wins.items()]
        self.delete_game(n)
        row = n, game.last_ball, game.sold is not None
        self.db.execute("INSERT INTO games VALUES (?, ?, ?)", row)
        self.db.executemany("INSERT INTO calls VALUES (?, ?, ?)", calls)
        self.db.executemany("INSERT INTO sales VALUES (?, ?, ?)", sales)
        self.db.executemany("INSERT INTO wins VALUES (?, ?, ?, ?)", wins)

    def delete_game(self, number: int) -> None:
        self.db.execute("DELETE FROM games WHERE number = ?", [number])
        self.db.execute("DELETE FROM calls WHERE game = ?", [number])
        self.db.execute("DELETE FROM sales WHERE game = ?", [number])
        self.db.execute("DELETE FROM wins WHERE game = ?", [number])

    def record(self, what: str) -> None:
        self.db.execute("INSERT INTO history VALUES (datetime('now', 'localtime'), ?)", [what])

    def history(self) -> list[tuple[str, str]]:
        return self.db.execute("SELECT time, what FROM history ORDER BY rowid").fetchall()

    def faults(self) -> dict[str, str]:
        """Why the pack, the sales or the calls of an earlier release have not been read in."""
        return dict(self.db.execute("SELECT part, fault FROM unread"))

    def set_fault(self, part: str, fault: str | None) -> None:
        self.db.execute("DELETE FROM unread WHERE part = ?", [part])
        if fault:
            self.db.execute("INSERT INTO unread VALUES (?, ?)", [part, fault])

    def require(self, *parts: str) -> None:
        """What could not be read in is never taken for nothing."""
        faults = self.faults()
        for part in parts:
            if part in faults:
                raise ValueError(faults[part])
