"""Reading in what earlier releases kept: the loose files of 1.0 and 1.1, and 1.2's hall.db."""

import contextlib
import json
import sqlite3
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import attrs

import classic_bingo as bingo
from classic_bingo import saves
from classic_bingo.packs import Pack
from classic_bingo.parsing import parse_pack

from .games import table_after
from .store import Store, no_cards

FILES = ["pack.json", "pack.csv", "sold.json", "game.json"]
PARTS = ["title", "pack", "sales", "calls"]
DAMAGE = (ValueError, TypeError, OverflowError, RecursionError)  # What damaged JSON can raise.


def read_in(store: Store, parts: Collection[str], trust: str | None) -> None:
    """Copy these parts into the store, and leave the loose files as they are.

    A part that cannot be read keeps its fault in the store, and the next command tries it again.
    """
    folder, night = store.folder, _night_of_1_2(store)

    if "title" in parts:
        title = night["title"] if "title" in night else _facts(folder).get("title")
        store.save_title(title if isinstance(title, str) else None)

    if "pack" in parts:
        with _keeping_any_fault(store, "pack"):
            store.save_pack(night["pack"] if "pack" in night else _pack(folder, trust))

    if "sales" in parts:
        with _keeping_any_fault(store, "sales"):
            cards = night["sold"] if "sold" in night else _sold(folder)
            sold = None if cards is None else dict.fromkeys(cards, 0)  # They are all in play.
            store.save(attrs.evolve(store.game(), sold=sold))

    if "calls" in parts:
        with _keeping_any_fault(store, "calls"):
            called = night["game"].pool.called if "game" in night else _called(store)
            store.save(attrs.evolve(store.game(), table=table_after(called)))

    store.db.execute("DROP TABLE IF EXISTS night")


@contextlib.contextmanager
def _keeping_any_fault(store: Store, part: str) -> Iterator[None]:
    try:
        yield
    except ValueError as fault:
        store.set_fault(part, str(fault))
    else:
        store.set_fault(part, None)


def _night_of_1_2(store: Store) -> dict[str, Any]:
    """It kept each part as JSON, and lacks any that it could not read from the loose files."""
    if not store.db.execute("SELECT 1 FROM sqlite_master WHERE name = 'night'").fetchone():
        return {}
    with contextlib.suppress(*DAMAGE):
        night = {part: json.loads(text) for part, text in store.db.execute("SELECT * FROM night")}
        if "pack" in night:
            night["pack"] = parse_pack(night["pack"])
        if "game" in night:
            night["game"] = saves.from_dict(night["game"])
        if night:
            return night
    raise sqlite3.DatabaseError("it is emptied or damaged")


def _facts(folder: Path) -> dict[str, Any]:
    with contextlib.suppress(FileNotFoundError, *DAMAGE):
        return dict(json.loads((folder / "pack.json").read_bytes()))
    return {}


def _pack(folder: Path, trust: str | None) -> Pack:
    """Release 1.0 kept a seed, and 1.1 kept pack.csv. They must agree, also with the sheet."""
    facts, packs = _facts(folder), {}
    with contextlib.suppress(KeyError, bingo.BingoError):
        if facts["seed"] is not None:
            packs["seed"] = Pack(bingo.deal_cards(facts["count"], seed=facts["seed"]))
    with contextlib.suppress(FileNotFoundError, bingo.BingoError):
        packs["csv"] = parse_pack((folder / "pack.csv").read_bytes())
    different = {pack for pack in packs.values() if pack}
    if not different:
        raise ValueError(no_cards(folder))
    if trust and packs.get(trust):
        return packs[trust]

    sheet = folder / "cards.html"
    printed = sheet.read_bytes().count(b"<figure>") if sheet.exists() else 0
    if len(different) > 1 or min(map(len, different)) < printed:
        sizes = ", ".join(f"its {kind} has {len(pack):,} cards" for kind, pack in packs.items())
        raise ValueError(
            f"The old files disagree about the pack: {sizes}, and {printed:,} were printed. "
            f"Which is right? Put --trust {' or --trust '.join(packs)} first, or import a copy."
        )
    return different.pop()


def _sold(folder: Path) -> list[int] | None:
    """None if no sale was ever recorded."""
    path = folder / "sold.json"
    if not path.exists():
        return None
    with contextlib.suppress(*DAMAGE):
        cards = list(map(int, json.loads(path.read_bytes())))
        if all(0 <= number < 2**53 for number in cards):
            return cards
    raise ValueError(f"{path} is damaged. Restore it, or move it away and sell again.")


def _called(store: Store) -> tuple[bingo.Ball, ...]:
    path = store.folder / "game.json"
    if not path.exists() and not store.count_of_cards():
        return ()  # No game was ever started.
    try:
        called = saves.loads(path.read_bytes()).pool.called
    except (FileNotFoundError, bingo.BingoError):
        advice = "Use new-game, then call any balls that board.svg shows (look at it first)."
        raise ValueError(f"The calls in {store.folder} are lost or damaged. {advice}") from None
    store.record(f"Read in game.json, with these calls: {' '.join(map(str, called))}")
    return called
