"""paper_hall.py's night, in hall.db. The loose files of 1.0 and 1.1 are read once, and left."""

import contextlib
import json
import sqlite3
from pathlib import Path
from typing import Any

import classic_bingo as bingo
from classic_bingo import parsing, render, saves
from classic_bingo.packs import Pack

RULES = bingo.Rules(min_players=0, caller_plays=False, physical_cage=True)
NEW_GAME = bingo.new_game([], caller="Desk", rules=RULES)  # The players' cards are on paper.


class Night:
    """One command's transaction. Its parts are a title, a pack, the sales and a game."""

    def __init__(self, folder: Path, trust: str | None) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.trust = folder, trust
        self.db = sqlite3.connect(folder / "hall.db", timeout=120, isolation_level=None)
        self.db.execute("BEGIN IMMEDIATE")
        self.db.execute("CREATE TABLE IF NOT EXISTS night (part TEXT PRIMARY KEY, json TEXT)")
        self.db.execute("CREATE TABLE IF NOT EXISTS history (time TEXT, what TEXT)")
        for part in "title", "pack", "sold", "game":
            with contextlib.suppress(ValueError):  # The command that needs it will say why.
                self[part]

    def __getitem__(self, part: str) -> Any:
        if row := self.db.execute("SELECT json FROM night WHERE part = ?", [part]).fetchone():
            return json.loads(row[0])
        self[part] = value = getattr(self, f"old_{part}")()
        return value

    def __setitem__(self, part: str, value: object) -> None:
        self.db.execute("REPLACE INTO night VALUES (?, ?)", [part, json.dumps(value)])

    def record(self, what: str) -> None:
        self.db.execute("INSERT INTO history VALUES (datetime('now', 'localtime'), ?)", [what])

    def old_facts(self) -> dict[str, Any]:
        with contextlib.suppress(FileNotFoundError, ValueError, TypeError, RecursionError):
            return dict(json.loads((self.folder / "pack.json").read_bytes()))
        return {}

    def old_title(self) -> object:
        return self.old_facts().get("title")

    def old_pack(self) -> str:
        facts, packs, sheet = self.old_facts(), {}, self.folder / "cards.html"
        with contextlib.suppress(KeyError, bingo.BingoError):
            if facts["seed"] is not None:
                packs["seed"] = Pack(bingo.deal_cards(facts["count"], seed=facts["seed"]))
        with contextlib.suppress(FileNotFoundError, bingo.BingoError):
            packs["csv"] = parsing.parse_pack((self.folder / "pack.csv").read_bytes())
        if not (found := set(filter(None, packs.values()))):
            raise ValueError(f"{self.folder} has no cards. Print a pack first, or import a copy.")
        printed = sheet.read_bytes().count(b"<figure>") if sheet.exists() else 0
        if not packs.get(self.trust or "") and (len(found) > 1 or min(map(len, found)) < printed):
            sizes = ", ".join(f"its {kind} has {len(pack):,} cards" for kind, pack in packs.items())
            raise ValueError(
                f"The old files disagree about the pack: {sizes}, and {printed:,} were printed. "
                f"Which is right? Put --trust {' or --trust '.join(packs)} first, or import a copy."
            )
        return render.pack_csv(packs.get(self.trust or "") or found.pop())

    def old_sold(self) -> list[int] | None:
        """None if no sale was ever recorded, and then every card is in play."""
        path = self.folder / "sold.json"
        with contextlib.suppress(ValueError, TypeError, OverflowError, RecursionError):
            return list(map(int, json.loads(path.read_bytes()))) if path.exists() else None
        raise ValueError(f"{path} is damaged. Restore it, or move it away and sell again.")

    def old_game(self) -> dict[str, Any]:
        with contextlib.suppress(FileNotFoundError, bingo.BingoError):
            called = saves.loads((self.folder / "game.json").read_bytes()).pool.called
            self.record(f"Read in game.json, with these calls: {' '.join(map(str, called))}")
            return saves.to_dict(bingo.replay(NEW_GAME, [bingo.Call("Desk", n) for n in called]))
        self["pack"]  # A folder with no cards needs those first.
        advice = "Use new-game, then call any balls that board.svg shows (look at it first)."
        raise ValueError(f"The calls in {self.folder} are lost or damaged. {advice}")
