"""A hall's night in hall.db: the pack, and the journal."""

import json
import sqlite3
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import get_args

import attrs

from classic_bingo import Card
from classic_bingo.packs import Pack

from .files import Drafts
from .games import HallGame, game_in
from .journal import Entry, Event, NewPack, latest_game

VERSION = 3  # SQLite's user_version.
_TABLES = [
    "CREATE TABLE pack (number INTEGER PRIMARY KEY, rows TEXT)",
    """CREATE TABLE journal (
        moment INTEGER PRIMARY KEY, time TEXT, game INTEGER, kind TEXT, details TEXT, what TEXT
    )""",
    "CREATE TRIGGER kept BEFORE DELETE ON journal BEGIN SELECT RAISE(ABORT, 'it is kept'); END",
    "CREATE TRIGGER fixed BEFORE UPDATE ON journal BEGIN SELECT RAISE(ABORT, 'it is fixed'); END",
]
_KINDS = {kind.__name__: kind for kind in get_args(Event)}  # So these names are part of the format.


def no_cards(folder: Path) -> str:
    return f"{folder} has no cards. Print a pack first, or import a copy."


class Store:
    """One command's hold on the database, and the files that it has written."""

    def __init__(self, db: sqlite3.Connection, folder: Path, drafts: Drafts) -> None:
        self.db, self.folder, self.drafts = db, folder, drafts

    def create_tables(self) -> None:
        for table in _TABLES:
            self.db.execute(table)
        self.db.execute(f"PRAGMA user_version = {VERSION}")
        self.journal = []

    @property
    def has_a_pack(self) -> bool:
        return self.db.execute("SELECT 1 FROM pack").fetchone() is not None

    @cached_property
    def pack(self) -> Pack:
        stored = self.db.execute("SELECT number, rows FROM pack")
        try:
            return Pack({number: Card(json.loads(rows)) for number, rows in stored})
        except (ValueError, TypeError):
            raise sqlite3.DatabaseError("its pack is damaged") from None

    def save_pack(self, pack: Pack) -> None:
        cards = ((number, json.dumps(card.rows)) for number, card in pack.items())
        self.db.execute("DELETE FROM pack")
        self.db.executemany("INSERT INTO pack VALUES (?, ?)", cards)
        self.pack = pack

    @cached_property
    def journal(self) -> list[Entry]:
        stored = self.db.execute("SELECT * FROM journal ORDER BY moment")
        try:
            return [
                Entry(moment, time, game, _KINDS[kind](**json.loads(details)), what)
                for moment, time, game, kind, details, what in stored
            ]
        except (ValueError, TypeError, KeyError):
            raise sqlite3.DatabaseError("its journal is damaged") from None

    def record(self, event: Event, what: str, game: int | None = None, time: str = "") -> None:
        """Add an entry, to the latest game and at this time unless others are given."""
        moment, game = len(self.journal) + 1, latest_game(self.journal) if game is None else game
        time = time or datetime.now().isoformat(" ", "seconds")
        row = moment, time, game, type(event).__name__, json.dumps(attrs.asdict(event)), what
        self.db.execute("INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?)", row)
        self.journal.append(Entry(moment, time, game, event, what))

    @property
    def title(self) -> str | None:
        titles = [entry.event.title for entry in self.journal if isinstance(entry.event, NewPack)]
        return titles[-1] if titles else None

    def game(self, number: int | None = None) -> HallGame:
        """The game with this number, or else the latest."""
        latest = latest_game(self.journal)
        if number is not None and not 1 <= number <= latest:
            raise ValueError(f"There is no game {number}: the latest is game {latest}.")
        return game_in(self.journal, number or latest)
