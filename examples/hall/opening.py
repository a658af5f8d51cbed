"""Opening hall.db for one command: waiting for it, and making sure that it is whole."""

import contextlib
import sqlite3
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from . import old_folders
from .store import VERSION, Store, no_cards

PATIENCE = 120  # Seconds to wait for another command.
_SIGNS_OF_A_NIGHT = [*old_folders.FILES, "cards.html", "board.svg"]


@contextlib.contextmanager
def open_store(folder: Path, trust: str | None, may_create: bool) -> Iterator[Store]:
    """All that a command does is kept when it ends, or none of it if it is refused."""
    path = folder / "hall.db"
    is_new = not path.exists()
    if is_new and not may_create and not _has_any(folder, old_folders.FILES):
        raise ValueError(no_cards(folder))
    folder.mkdir(parents=True, exist_ok=True)
    with contextlib.closing(sqlite3.connect(path, timeout=0.2, isolation_level=None)) as db:
        _begin(db, "BEGIN EXCLUSIVE")
        db.execute("PRAGMA locking_mode = EXCLUSIVE")  # So that a commit does not let go of it.
        _require_whole(db, path)
        store = Store(db, folder)
        _bring_up_to_date(store, is_new, trust)
        store.commit()
        yield store
        db.execute("COMMIT")


@contextlib.contextmanager
def open_a_copy(folder: Path, trust: str | None) -> Iterator[Store]:
    """For a folder that cannot be written: the same night in memory, where nothing is kept."""
    path = folder / "hall.db"
    with contextlib.closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
        if path.exists():
            address = f"{path.resolve().as_uri()}?mode=ro"
            with contextlib.closing(sqlite3.connect(address, timeout=0.2, uri=True)) as db:
                _begin(db, "BEGIN")
                _require_whole(db, path)
                db.backup(copy)
        store = Store(copy, folder)
        _bring_up_to_date(store, not path.exists(), trust)
        yield store


def cannot_write(error: sqlite3.Error) -> bool:
    faults = ("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR")
    return getattr(error, "sqlite_errorname", "").startswith(faults)


def _begin(db: sqlite3.Connection, begin: str) -> None:
    """Wait in short turns, since SQLite does not hear Ctrl-C while it waits."""
    deadline, has_said_so = time.monotonic() + PATIENCE, False
    while True:
        try:
            db.execute(begin)
            db.execute("PRAGMA user_version")  # A plain BEGIN takes no lock until it reads.
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            db.rollback()
        if time.monotonic() > deadline:
            raise ValueError("hall.db is still busy, so nothing was done. Close what has it open.")
        if not has_said_so:
            print("hall.db is busy: waiting for it. Press Ctrl-C to stop.", file=sys.stderr)
            has_said_so = True


def _require_whole(db: sqlite3.Connection, path: Path) -> None:
    """SQLite notices a lost page only when it reads it, and fills part of a page with zeros."""
    is_cut = path.stat().st_size % db.execute("PRAGMA page_size").fetchone()[0] != 0
    if is_cut or db.execute("PRAGMA quick_check").fetchone()[0] != "ok":
        raise sqlite3.DatabaseError("it is cut short or damaged")


def _bring_up_to_date(store: Store, is_new: bool, trust: str | None) -> None:
    version = store.db.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise ValueError("hall.db is from a later release. Upgrade the desk to open it.")
    if version == VERSION:
        if unread := store.faults():
            old_folders.read_in(store, unread, trust)
        return

    is_empty = not store.db.execute("SELECT 1 FROM sqlite_master").fetchone()
    if is_empty and not is_new and _has_any(store.folder, _SIGNS_OF_A_NIGHT):
        raise ValueError(
            f"{store.folder / 'hall.db'} is empty, so what it held is lost. Restore a copy. Or "
            "delete it to start again from the folder's other files, which may be out of date."
        )
    store.create_tables()
    has_loose_files = _has_any(store.folder, old_folders.FILES)
    if has_loose_files or not is_empty:
        old_folders.read_in(store, old_folders.PARTS, trust)
    if has_loose_files and is_empty:
        print("There was no hall.db, so an earlier release's files were read.", file=sys.stderr)


def _has_any(folder: Path, names: list[str]) -> bool:
    return any((folder / name).exists() for name in names)
