"""Running one command on hall.db: waiting for it, making sure that it is whole, and storing."""

import contextlib
import sqlite3
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from . import upgrade
from .files import Drafts
from .store import VERSION, Store, no_cards

PATIENCE = 120  # Seconds to wait for another command.

Command: TypeAlias = Callable[[Store], list[str]]  # It gives the lines to print.


def run_stored(
    command: Command, folder: Path, answers: upgrade.Answers, makes_a_pack: bool
) -> list[str]:
    """All that the command does is kept when it ends, or none of it if it is refused."""
    path, drafts = folder / "hall.db", Drafts()
    is_new = not path.exists()
    if is_new and not makes_a_pack and not upgrade.has_loose_files(folder):
        raise ValueError(no_cards(folder))
    with contextlib.ExitStack() as ending:
        for missing in [each for each in [*folder.parents[::-1], folder] if not each.exists()]:
            missing.mkdir(exist_ok=True)
            ending.callback(_remove_if_empty, missing)
        if is_new:
            ending.callback(_remove_if_empty, path)
        db = sqlite3.connect(path, timeout=0.2, isolation_level=None)
        ending.callback(db.close)
        db.execute("PRAGMA fullfsync = ON")  # On macOS, only this empties the drive's own cache.
        _begin(db, "BEGIN EXCLUSIVE")
        ending.callback(lambda: drafts.discard(is_stored=not db.in_transaction))
        db.execute("PRAGMA locking_mode = EXCLUSIVE")  # So that it is held until the files are too.
        _require_whole(db, path)

        store = Store(db, folder, drafts)
        upgraded = _bring_up_to_date(store, is_new, answers)
        if not makes_a_pack and not store.has_a_pack:
            raise ValueError(no_cards(folder))
        said = command(store)
        drafts.write_copies()
        db.execute("COMMIT")
        said += drafts.publish()
    if upgraded:
        print(upgraded, file=sys.stderr)
    return said


def run_unstored(command: Command, folder: Path, answers: upgrade.Answers) -> list[str]:
    """For a folder that cannot be written: on the same night in memory, where nothing is kept."""
    path = folder / "hall.db"
    with contextlib.closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
        if path.exists():
            address = f"{path.resolve().as_uri()}?mode=ro"
            with contextlib.closing(sqlite3.connect(address, timeout=0.2, uri=True)) as db:
                _begin(db, "BEGIN")
                _require_whole(db, path)
                db.backup(copy)
        store = Store(copy, folder, drafts := Drafts())
        try:
            _bring_up_to_date(store, not path.exists(), answers, is_stored=False)
            if not store.has_a_pack:
                raise ValueError(no_cards(folder))
            return command(store) + drafts.publish()
        finally:
            drafts.discard()


def why_unwritable(error: sqlite3.Error) -> str:
    """Nothing, if the fault is another."""
    causes = {
        "SQLITE_FULL": "the disk is full",
        "SQLITE_IOERR": "the disk is full or faulty",
        "SQLITE_READONLY": "it is read-only",
        "SQLITE_CANTOPEN": "its folder is read-only, or the disk is full",
    }
    name = getattr(error, "sqlite_errorname", "")
    return next((cause for fault, cause in causes.items() if name.startswith(fault)), "")


def _remove_if_empty(path: Path) -> None:
    with contextlib.suppress(OSError):
        if path.is_dir():
            path.rmdir()
        elif path.stat().st_size == 0:
            path.unlink()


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


def _bring_up_to_date(
    store: Store, is_new: bool, answers: upgrade.Answers, is_stored: bool = True
) -> str:
    """Gives what to say of an upgrade, if there was one."""
    version = store.db.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise ValueError("hall.db is from a later release. Upgrade the desk to open it.")
    if version == VERSION:
        return ""

    is_empty = not store.db.execute("SELECT 1 FROM sqlite_master").fetchone()
    has_had_a_night = any((store.folder / name).exists() for name in ("cards.html", "board.svg"))
    if is_empty and not is_new and has_had_a_night:
        raise ValueError(
            f"{store.folder / 'hall.db'} is empty, so what it held is lost. Restore a copy. Or "
            "delete it to start again from the folder's other files, which may be out of date."
        )
    if is_empty and not upgrade.has_loose_files(store.folder):
        store.create_tables()
        return ""
    return upgrade.upgrade(store, answers, keep_a_copy=is_stored and not is_empty)
