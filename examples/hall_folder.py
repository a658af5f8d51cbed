"""The folder in which paper_hall.py keeps a night, so that a restart loses nothing.

pack.json  the title, and a dealt pack's seed      game.json  this game's calls
pack.csv   the cards themselves                    sold.json  the numbers that were sold
"""

import contextlib
import json
import os
import sqlite3
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Any

import classic_bingo as bingo
from classic_bingo import parsing, render, saves
from classic_bingo.packs import Pack


def in_play(pack: Pack, sold: set[int] | None) -> Pack:
    return pack if sold is None else Pack({n: card for n, card in pack.items() if n in sold})


def pack_facts(folder: Path) -> dict[str, Any]:
    try:
        facts = json.loads((folder / "pack.json").read_bytes())
    except (FileNotFoundError, ValueError, RecursionError):
        return {}
    return facts if isinstance(facts, dict) else {}


def load_pack(folder: Path) -> Pack:
    """From its seed or from its CSV, so either file can be lost."""
    facts, csv = pack_facts(folder), folder / "pack.csv"
    with contextlib.suppress(KeyError, bingo.BingoError):
        if facts["seed"] is not None and facts["count"]:
            pack = Pack(bingo.deal_cards(facts["count"], seed=facts["seed"]))
            if not csv.exists():  # A folder of release 1.0 has only the seed.
                write(csv, render.pack_csv(pack))
            return pack
    with contextlib.suppress(FileNotFoundError, bingo.BingoError):
        if pack := parsing.parse_pack(csv.read_bytes()):
            return pack
    if any(folder.glob("pack.*")) or (folder / "game.json").exists():
        raise ValueError(f"The pack in {folder} is lost or damaged. Import a copy of its cards.")
    raise ValueError(f"{folder} has no cards. Print a pack first, or import one.")


def load_sales(folder: Path) -> set[int] | None:
    """None if no sale was ever recorded, and then every card is in play."""
    path = folder / "sold.json"
    try:
        return set(map(int, json.loads(path.read_bytes()))) if path.exists() else None
    except (ValueError, TypeError, OverflowError, RecursionError):
        raise ValueError(
            f"{path} is damaged. Restore it, or move it away and sell again."
        ) from None


def load_game(folder: Path) -> bingo.Game:
    try:
        return saves.loads((folder / "game.json").read_bytes())
    except (FileNotFoundError, bingo.BingoError):
        load_pack(folder)
        advice = "Use new-game, then call any balls that board.svg shows (look at it first)."
        raise ValueError(f"The calls in {folder} are lost or damaged. {advice}") from None


def write(path: Path, text: str) -> None:
    """A crash leaves the old file or the new one, never half of one."""
    draft = path.with_suffix(".new")
    with draft.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def set_aside(path: Path) -> None:
    if path.exists():
        names = (path.with_name(f"old-{n}-{path.name}") for n in count(1))
        path.rename(next(name for name in names if not name.exists()))


@contextlib.contextmanager
def alone_in(folder: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and a crash lets go of it."""
    folder.mkdir(parents=True, exist_ok=True)
    with contextlib.closing(sqlite3.connect(folder / "desk.lock", timeout=120)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        yield
