"""Tables in SQLite, one row each."""

import json
import os
import secrets
import sqlite3
import time
from collections.abc import Container

import attrs
from table import Member, Refusal, Table

from classic_bingo import Game, saves

MAX_TABLES = 1_000
IDLE_SECONDS = 7 * 24 * 3_600
LOBBY_SECONDS = 3_600


class Store:
    def __init__(self, path: str) -> None:
        # A server keeps open tables in memory, so a second one would write over its moves.
        # SQLite's lock on a file of its own works on every system, and a crash lets go of it.
        self.lock = sqlite3.connect(os.path.realpath(path) + "-lock", timeout=0)
        try:
            self.lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise sqlite3.OperationalError("another server is using it") from None
        self.db = sqlite3.connect(path, isolation_level=None, timeout=0.2)
        # Each write waits for the disk itself, so that a power cut loses no confirmed move.
        # On macOS, only `fullfsync` empties the drive's own cache.
        self.db.executescript("""
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = FULL;
            PRAGMA fullfsync = ON;
            CREATE TABLE IF NOT EXISTS tables (
                id TEXT PRIMARY KEY, touched REAL, members TEXT, seconds INTEGER, game TEXT
            );
        """)
        if "more" not in [column[1] for column in self.db.execute("PRAGMA table_info(tables)")]:
            self.db.execute("ALTER TABLE tables ADD COLUMN more TEXT")  # Release 1.0 has none.

    def close(self) -> None:
        """SQLite then empties its `-wal` file into the database, which can be copied alone."""
        self.db.close()
        self.lock.close()

    def create(self, in_use: Container[str]) -> str:
        """A new table's id. When the server is full, the least missed table may make room."""
        try:
            if self.db.execute("SELECT count(*) FROM tables").fetchone()[0] >= MAX_TABLES:
                self.db.execute("DELETE FROM tables WHERE id = ?", [self._least_missed(in_use)])
        except sqlite3.Error as error:
            raise _not_stored() from error
        self.save(table_id := secrets.token_urlsafe(9), Table())
        return table_id

    def _least_missed(self, in_use: Container[str]) -> str:
        query = """
            SELECT id FROM tables
            WHERE touched < :idle OR (game IS NULL AND (members = '[]' OR touched < :lobby))
            ORDER BY game IS NOT NULL, touched
        """
        limits = {"idle": time.time() - IDLE_SECONDS, "lobby": time.time() - LOBBY_SECONDS}
        for (table_id,) in self.db.execute(query, limits).fetchall():
            if table_id not in in_use:
                return str(table_id)
        raise Refusal("server_full", "Every table is taken. Try again later.")

    def load(self, table_id: str) -> Table:
        query = "SELECT members, seconds, game, more FROM tables WHERE id = ?"
        try:
            if not (row := self.db.execute(query, [table_id]).fetchone()):
                raise Refusal("no_table", "There is no table at this link.")
            more = json.loads(row[3] or "{}")
            members = tuple(Member(**member) for member in json.loads(row[0]))
            game = None if row[2] is None else saves.loads(row[2])
            return Table(
                members=members,
                seconds=row[1],
                game=game,
                turns=tuple(more.get("turns") or _round_the_table(members, game)),
                leavers=tuple(Member(**leaver) for leaver in more.get("leavers", [])),
                stand_in=more.get("stand_in"),
                is_turn_open=more.get("is_turn_open", False),
                last_result=more.get("last_result", ""),
                last_winner=more.get("last_winner"),
                left_at={key: float(when) for key, when in more.get("left_at", {}).items()},
            )
        except (ValueError, TypeError, AttributeError, RecursionError, sqlite3.Error):
            raise Refusal("damaged", "This table's saved game cannot be read.") from None

    def save(self, table_id: str, table: Table) -> None:
        members = json.dumps([attrs.asdict(member) for member in table.members])
        more = {
            "leavers": [attrs.asdict(leaver) for leaver in table.leavers],
            "stand_in": table.stand_in,
            "is_turn_open": table.is_turn_open,
            "last_result": table.last_result,
            "last_winner": table.last_winner,
            "turns": table.turns,
            "left_at": table.left_at,
        }
        game = table.game and saves.dumps(table.game)
        row = table_id, time.time(), members, table.seconds, game, json.dumps(more)
        try:
            self.db.execute("REPLACE INTO tables VALUES (?, ?, ?, ?, ?, ?)", row)
        except sqlite3.Error as error:
            raise _not_stored() from error


def _round_the_table(members: tuple[Member, ...], game: Game | None) -> list[str]:
    """The turns of a row that has none stored: they start after the latest caller."""
    names = [member.name for member in members]
    start = names.index(game.caller) + 1 if game and game.caller in names else 0
    return names[start:] + names[:start]


def _not_stored() -> Refusal:
    return Refusal("not_stored", "The server could not store that. Try again.")
