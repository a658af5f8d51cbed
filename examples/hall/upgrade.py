"""Reading the earlier formats: the loose files of 1.0 and 1.1, and the hall.db of 1.2 to 1.4.

What they hold is written into a new journal, in the transaction of the first command. Such a
journal may lack a paid card, a payment's lines or an entry's game. The files that read it allow for
that: games.py, verdicts.py, paying.py and reports.py.
"""

import contextlib
import json
import re
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import attrs

import classic_bingo as bingo
from classic_bingo import saves
from classic_bingo.packs import Pack
from classic_bingo.parsing import parse_pack

from . import journal
from .files import unused
from .games import HallGame, apply
from .store import Store

_OLD_TABLES = ["night", "history", "hall", "cards", "games", "calls", "sales", "wins", "unread"]
_TABLES_OF_1_4 = ["pack", "journal"]
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)
_CHECK = re.compile(r"Checked card (?P<card>\d+)(?: against game (?P<game>\d+))?")
_PAID = re.compile(r"(?!.*(?:NOT SOLD|LATE)).*BINGO: ")  # Release 1.2 said BINGO after those too.
_LINE = re.compile(r"(?:row|column|diagonal)-\w+")
_MOVE = re.compile(r"(\d+)(?:-(\d+))? to (\d+)")


class Answers(NamedTuple):
    """What the hall has said of loose files that are in doubt."""

    trust: str | None
    without_calls: bool


@attrs.define
class _OldGame:
    called: list[int] = attrs.Factory(list)
    last_ball: bool = True
    sold: dict[int, int] | None = None  # For each card, how many balls were out at its sale.
    wins: set[tuple[int, int]] = attrs.Factory(set)  # Each card, and the same at its check.


@attrs.define
class _OldNight:
    unread: set[str]  # The parts that are still in the loose files.
    title: str | None = None
    pack: Pack = attrs.Factory(lambda: Pack([]))
    games: list[_OldGame] = attrs.Factory(lambda: [_OldGame()])
    history: list[tuple[str, str]] = attrs.Factory(list)


def has_loose_files(folder: Path) -> bool:
    """A pack.csv or pack.json with none of the desk's other files beside it is the hall's own."""
    names = {path.name for path in folder.glob("*.*")}
    has_a_printed_pack = "cards.html" in names and bool(names & {"pack.json", "pack.csv"})
    return has_a_printed_pack or bool(names & {"game.json", "sold.json"})


def upgrade(store: Store, answers: Answers, keep_a_copy: bool) -> str:
    """Gives what to say once it is stored. The loose files are left as they are."""
    tables = [name for (name,) in store.db.execute("SELECT DISTINCT tbl_name FROM sqlite_master")]
    if "journal" in tables:
        pack, entries = store.pack, list(map(_with_where_the_faces_went, store.journal))
    else:
        pack, entries = _before_the_journal(store, tables, answers)

    said = "Upgraded this folder from an earlier release."
    if not tables:
        said += " That release kept no checks, so the desk cannot know who has been paid."
    if keep_a_copy:
        copy = unused(store.folder, "hall-before-upgrade-{}.db")
        store.drafts.keep(copy, store.db.serialize())
        said += f" The old hall.db is kept as {copy.name}."
    for table in _OLD_TABLES + _TABLES_OF_1_4:
        store.db.execute(f"DROP TABLE IF EXISTS {table}")
    store.create_tables()

    store.save_pack(pack)
    for entry in _with_the_lines_that_were_paid(entries):
        store.record(entry.event, entry.what, entry.game, entry.time)
    store.record(journal.Note(), said)
    return said


def _before_the_journal(
    store: Store, tables: list[str], answers: Answers
) -> tuple[Pack, list[journal.Entry]]:
    """The pack, and entries that would have left the night so. Only its history has times."""
    with _reading(store.folder / "hall.db", "Restore a copy."):
        night = _night_in(store.db, tables)
        history = _history_as_entries(night)
    if has_loose_files(store.folder):
        _read_loose_files(night, store.folder, answers)
    new_pack = journal.NewPack(journal.runs_of(night.pack), night.title)
    entries = [journal.Entry(0, "", 1, new_pack, ""), *history]
    for number, game in enumerate(night.games, 1):
        events = _game_as_events(game, night.pack)
        entries += [journal.Entry(0, "", number, event, "") for event in events]
    return night.pack, entries


def _with_where_the_faces_went(entry: journal.Entry) -> journal.Entry:
    """If 1.4 replaced a pack by number, only the history's words say that."""
    if isinstance(entry.event, journal.NewPack) and "kept their numbers" in entry.what:
        return attrs.evolve(entry, event=attrs.evolve(entry.event, faces=_moves_in(entry.what)))
    return entry


def _with_the_lines_that_were_paid(entries: list[journal.Entry]) -> Iterator[journal.Entry]:
    """Only the history's words have them. A win from before 1.4 takes its time from there too."""
    first_told: dict[tuple[int, int], journal.Entry] = {}  # By game and card.
    for entry in entries:
        if isinstance(check := entry.event, journal.Check):
            if _PAID.match(entry.what):
                first_told.setdefault((entry.game, check.card), entry)
            if check.is_a_win:
                told = entry if entry.what else first_told.get((entry.game, check.card), entry)
                paid = attrs.evolve(check, lines=_LINE.findall(told.what.partition("BINGO: ")[2]))
                entry = attrs.evolve(entry, time=told.time, event=paid)
        yield entry


@contextlib.contextmanager
def _reading(path: Path, remedy: str) -> Iterator[None]:
    try:
        yield
    except (*_DAMAGE, FileNotFoundError, sqlite3.OperationalError):
        fault = "damaged" if path.exists() else "missing"
        raise ValueError(f"{path} is {fault}, so nothing was changed. {remedy}") from None


def _night_in(db: sqlite3.Connection, tables: list[str]) -> _OldNight:
    night = _OldNight(unread={"title", "pack", "sales", "calls"})
    if tables:
        night.history = db.execute("SELECT time, what FROM history ORDER BY rowid").fetchall()
        (_read_1_2 if "night" in tables else _read_1_3)(night, db)
    return night


def _read_1_2(night: _OldNight, db: sqlite3.Connection) -> None:
    """It kept each part as JSON, and lacks any that it could not read from the loose files."""
    parts = {part: json.loads(text) for part, text in db.execute("SELECT * FROM night")}
    night.title, [game] = parts["title"], night.games
    night.unread.remove("title")
    if "pack" in parts:
        night.pack = parse_pack(parts["pack"], number_from="card")
        night.unread.remove("pack")
    if "sold" in parts:
        game.sold = _all_in_play(parts["sold"])
        night.unread.remove("sales")
    if "game" in parts:
        game.called = list(saves.from_dict(parts["game"]).pool.called)
        night.unread.remove("calls")


def _read_1_3(night: _OldNight, db: sqlite3.Connection) -> None:
    def rows(query: str, *values: int) -> list[Any]:
        return db.execute(query, values).fetchall()

    [(night.title,)] = rows("SELECT title FROM hall")
    night.unread = {part for (part,) in rows("SELECT part FROM unread")}
    cells = {number: json.loads(f"[{text}]") for number, text in rows("SELECT * FROM cards")}
    grids = {n: [each[at : at + 5] for at in range(0, 25, 5)] for n, each in cells.items()}
    night.pack = Pack({number: bingo.Card(grid) for number, grid in grids.items()})
    night.games = []
    for n, last_ball, has_sales in rows("SELECT * FROM games ORDER BY number"):
        calls = rows("SELECT ball FROM calls WHERE game = ? ORDER BY place", n)
        sold = dict(rows("SELECT card, calls FROM sales WHERE game = ?", n)) if has_sales else None
        wins = set(rows("SELECT card, calls FROM wins WHERE game = ?", n))
        night.games.append(_OldGame([bingo.Ball(b) for (b,) in calls], bool(last_ball), sold, wins))
    if not night.games:
        raise ValueError("Its games are lost.")


def _read_loose_files(night: _OldNight, folder: Path, answers: Answers) -> None:
    facts, game = {}, night.games[-1]
    if night.unread & {"title", "pack"} and (folder / "pack.json").exists():
        with _reading(folder / "pack.json", "Restore it, or move it away if there is a pack.csv."):
            facts = {**json.loads((folder / "pack.json").read_bytes())}
    if "title" in night.unread and isinstance(facts.get("title"), str):
        night.title = facts["title"]
    if "pack" in night.unread:
        night.pack = _loose_pack(folder, facts, answers.trust)
    if "sales" in night.unread and (folder / "sold.json").exists():
        with _reading(folder / "sold.json", "Restore it, or move it away and sell again."):
            game.sold = _all_in_play(json.loads((folder / "sold.json").read_bytes()))
    had_a_game = any((folder / name).exists() for name in ("game.json", "pack.json"))
    if "calls" in night.unread and had_a_game and not answers.without_calls:
        remedy = "Restore it. Or note the balls on board.svg, and put --without-calls first."
        with _reading(folder / "game.json", remedy):
            game.called = list(saves.loads((folder / "game.json").read_bytes()).pool.called)


def _loose_pack(folder: Path, facts: dict[str, Any], trust: str | None) -> Pack:
    """Release 1.0 kept a seed, and 1.1 kept pack.csv. They must agree, also with the sheet."""
    packs, remedy = {}, "Restore it, or save a copy of the cards there as pack.csv."
    if trust != "csv" and facts.get("seed") is not None:
        with _reading(folder / "pack.json", remedy):
            packs["seed"] = Pack(bingo.deal_cards(facts["count"], seed=facts["seed"]))
    if (folder / "pack.csv").exists() and not (trust == "seed" and packs):
        with _reading(folder / "pack.csv", remedy):
            packs["csv"] = parse_pack((folder / "pack.csv").read_bytes())
    if not any(packs.values()):
        raise ValueError(f"The pack in {folder / 'pack.json'} or pack.csv is lost. {remedy}")

    sheet, different = folder / "cards.html", set(packs.values())
    printed = sheet.read_bytes().count(b"<figure>") if sheet.exists() else 0
    if trust not in packs and (len(different) > 1 or min(map(len, different)) < printed):
        sizes = ", ".join(f"its {kind} has {len(pack):,} cards" for kind, pack in packs.items())
        raise ValueError(
            f"pack.json, pack.csv and cards.html disagree: {sizes}, and {printed:,} were printed. "
            f"Restore them, or put --trust {' or --trust '.join(packs)} first."
        )
    return different.pop()


def _all_in_play(sold: Any) -> dict[int, int] | None:
    """Before 1.3, a sale had no time."""
    if sold is not None and not (isinstance(sold, list) and {*map(type, sold)} <= {int}):
        raise ValueError("It is no list of numbers.")
    return None if sold is None else dict.fromkeys(sold, 0)


def _history_as_entries(night: _OldNight) -> list[journal.Entry]:
    """Its lines, which change nothing. The wins among them are added to their games.

    Release 1.2 kept its wins nowhere else, and 1.3 forgot any that a correction had undone.
    """
    entries: list[journal.Entry] = []
    replayed = {number: HallGame(number) for number in range(1, len(night.games) + 1)}
    for moment, ((time, what), number) in enumerate(
        zip(night.history, _games_of(night), strict=True)
    ):
        entry = journal.Entry(moment, time, number, journal.Note(), what)
        if check := _CHECK.match(what):
            event = journal.Check(int(check["card"]), is_a_win=False, is_a_dispute=True)
            entry = attrs.evolve(entry, game=int(check["game"] or number), event=event)
        elif what.startswith("Replaced the pack") and "kept their numbers" not in what:
            entries = _renumbered(entries, what)
        elif number in replayed:
            with contextlib.suppress(ValueError):  # It corrects a call that the history lacks.
                for call in _calls_in(what):
                    apply(replayed[number], attrs.evolve(entry, event=call))
        entries.append(entry)

    for entry in entries:
        is_a_win = entry.game in replayed and _PAID.match(entry.what)
        if is_a_win and isinstance(entry.event, journal.Check):
            calls = len(replayed[entry.game].called_before(entry.moment))
            night.games[entry.game - 1].wins.add((entry.event.card, calls))
    return entries


def _games_of(night: _OldNight) -> list[int]:
    """The game of each line, counted back from the latest. One that 1.2 did not keep is below 1."""
    numbers, number = [], len(night.games)
    for _, what in reversed(night.history):
        numbers.append(number)
        number += what.startswith("Reopened game") - what.startswith("New game")
    return numbers[::-1]


def _calls_in(what: str) -> list[journal.Event]:
    balls = list(map(int, re.findall(r"[BINGO]-(\d+)", what)))
    if what.startswith("Read in game.json"):
        return [journal.Call(ball) for ball in balls]
    if what.startswith("Called"):
        return [journal.Call(*balls)]
    return [journal.Correction(*balls)] if what.startswith(("Corrected", "Took back")) else []


def _moves_in(replacement: str) -> journal.Moves:
    return [[int(a), int(b or a), int(to)] for a, b, to in _MOVE.findall(replacement)]


def _renumbered(entries: list[journal.Entry], replacement: str) -> list[journal.Entry]:
    now = journal.new_numbers_of(_moves_in(replacement))
    return [
        attrs.evolve(entry, event=attrs.evolve(entry.event, card=now[entry.event.card]))
        if isinstance(entry.event, journal.Check) and entry.event.card in now
        else entry
        for entry in entries
    ]


def _game_as_events(game: _OldGame, pack: Pack) -> Iterator[journal.Event]:
    """What would have been typed to leave the game so."""
    yield from (journal.Turn(), journal.Rule(game.last_ball))
    if game.sold is not None:
        yield journal.Refund(journal.runs_of(pack))
    sold = {card: min(calls, len(game.called)) for card, calls in (game.sold or {}).items()}
    wins = {(card, min(calls, len(game.called))) for card, calls in game.wins}
    for out, ball in enumerate([*game.called, None]):
        if cards := [card for card, calls in sold.items() if calls == out and card in pack]:
            yield journal.Sale(journal.runs_of(cards))
        for card in sorted(card for card, calls in wins if calls == out and card in pack):
            yield journal.Check(card, is_a_win=True)
        yield journal.Settled() if ball is None else journal.Call(ball)
