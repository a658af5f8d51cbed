"""Tables in SQLite, one row each."""

import json
import secrets
import sqlite3
import time

import attrs
from table import Member, Refusal, Table

from classic_bingo import saves

MAX_TABLES = 1_000
IDLE_SECONDS = 7 * 24 * 3_600


class Store:
    def __init__(self, path: str) -> None:
        self.db = sqlite3.connect(path, isolation_level=None, timeout=0.2)
        # Each write outlives the process at once, without waiting for the disk itself.
        self.db.executescript("""
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = NORMAL;
            CREATE TABLE IF NOT EXISTS tables (
                id TEXT PRIMARY KEY, touched REAL, members TEXT, seconds INTEGER, game TEXT
            );
        """)

    def create(self) -> str:
        """A new table's id. When the server is full, the longest idle table may make room."""
        if self.db.execute("SELECT count(*) FROM tables").fetchone()[0] >= MAX_TABLES:
            oldest = "SELECT id FROM tables WHERE touched < ? ORDER BY touched LIMIT 1"
            stale = [time.time() - IDLE_SECONDS]
            if not self.db.execute(f"DELETE FROM tables WHERE id = ({oldest})", stale).rowcount:
                raise Refusal("server_full", "Every table is taken. Try again later.")
        self.save(table_id := secrets.token_urlsafe(9), Table())
        return table_id

    def exists(self, table_id: str) -> bool:
        return bool(self.db.execute("SELECT 1 FROM tables WHERE id = ?", [table_id]).fetchone())

    def load(self, table_id: str) -> Table:
        query = "SELECT members, seconds, game FROM tables WHERE id = ?"
        if not (row := self.db.execute(query, [table_id]).fetchone()):
            raise Refusal("no_table", "There is no such table.")
        members = tuple(Member(**member) for member in json.loads(row[0]))
        return Table(members, row[1], saves.loads(row[2]) if row[2] else None)

    def save(self, table_id: str, table: Table) -> None:
        members = json.dumps([attrs.asdict(member) for member in table.members])
        row = table_id, time.time(), members, table.seconds, table.game and saves.dumps(table.game)
        try:
            self.db.execute("REPLACE INTO tables VALUES (?, ?, ?, ?, ?)", row)
        except sqlite3.Error as error:
            raise Refusal("not_stored", "The server could not store that. Try again.") from error
