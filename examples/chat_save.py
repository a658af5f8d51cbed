"""What chat_bot.py keeps in its file, so that restarting it loses nothing."""

import json
import os
import sqlite3
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path

import attrs

import classic_bingo as bingo
from classic_bingo import saves


@attrs.frozen
class Night:
    game: bingo.Game | None = None
    calling: bool = False
    roster: Mapping[str, int] = attrs.Factory(dict)  # Who is in the next game, with how many cards.
    scores: Mapping[str, Fraction] = attrs.Factory(dict)
    paused: bool = False


def lock(path: Path) -> sqlite3.Connection:
    """Keeps other bots off the file until it is closed, or until a crash lets go of it."""
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    name = f"{path}-lock"
    held = sqlite3.connect(name, timeout=0)
    try:
        held.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        held.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise OSError("Another bot is using it.") from None
        raise OSError(f"Its lock, {name}, cannot be taken: {error}.") from None
    return held


def load(path: Path) -> Night:
    """Raises `ValueError` if the file is damaged."""
    if not path.exists():
        return Night()
    try:
        saved = json.loads(path.read_bytes())
        game = None if saved["game"] is None else saves.from_dict(saved["game"])
        if isinstance(saved["next"], list):  # As release 1.0 saved it: no counts and no scores.
            return Night(game, bool(game and not game.is_over), dict.fromkeys(saved["next"], 1))
        roster = {name: int(count) for name, count in saved["next"].items()}
        scores = {name: Fraction(points) for name, points in saved["scores"].items()}
        return Night(game, bool(saved["calling"]), roster, scores, bool(saved.get("paused")))
    except (LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
        raise ValueError("It is not a bingo night's save.") from None


def save(path: Path, night: Night) -> None:
    """A crash leaves the old save or the new one, never half of one."""
    saved = {
        "next": night.roster,
        "game": night.game and saves.to_dict(night.game),
        "calling": night.calling,
        "paused": night.paused,
        "scores": {name: str(points) for name, points in night.scores.items()},
    }
    path = Path(os.path.realpath(path))  # Or a symbolic link would be replaced, and not its file.
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(path.name + ".new")
    with draft.open("w", encoding="utf-8") as file:
        json.dump(saved, file)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
