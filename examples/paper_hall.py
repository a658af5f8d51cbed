"""A caller's desk for paper cards and a real cage. Run: python examples/paper_hall.py --help"""

import argparse
import contextlib
import io
import re
import sqlite3
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, cast

from hall_folder import NEW_GAME, Night

import classic_bingo as bingo
from classic_bingo import render, saves
from classic_bingo.packs import Pack
from classic_bingo.parsing import parse_pack

RANGES: dict[str, Any] = {"nargs": "+", "help": "numbers, or ranges such as 101-400"}
HAS_A_PACK = "This folder has a pack already, which reprint prints. Use another folder for another."


def make_pack(night: Night, count: int, title: str | None, per_page: int) -> str:
    pack = stored_pack(night) or Pack(bingo.deal_cards(count))  # Stored, if its sheet failed.
    is_printed = (night.folder / "cards.html").exists() or any(night.folder.glob("pack.*"))
    if is_printed or len(pack) != count:
        raise ValueError(HAS_A_PACK)
    return keep_pack(night, pack, title, per_page)


def import_pack(night: Night, file: Path, title: str | None, skip_bad: bool, **how: Any) -> str:
    leave_out = (lambda bad: print(f"Left out: {bad}")) if skip_bad else None
    try:
        pack = parse_pack(file.read_bytes(), on_error=leave_out, **how)
    except bingo.BingoError as refusal:
        raise ValueError(f"{refusal}\nSee import --help for the options.") from None
    if not pack or stored_pack(night) not in (None, pack):
        raise ValueError(HAS_A_PACK if pack else "No card was read, so nothing was imported.")
    for same in pack.duplicates:
        print(f"These cards have the same face: {listed(same)}.")
    return keep_pack(night, pack, title or night["title"], 4)


def export(night: Night, file: Path) -> str:
    if file.exists():
        raise ValueError(f"{file} exists already. Give another name.")
    write(file, night["pack"], "again")
    return f"Send {file} to the print shop."


def reprint(night: Night, cards: list[str], per_page: int) -> str:
    pack = parse_pack(night["pack"])
    chosen = Pack({number: pack[number] for number in numbers_in(cards, pack)})
    path = night.folder / f"reprint-{min(chosen)}-{max(chosen)}.html"
    write(path, render.sheet_html(chosen, night["title"], per_page=per_page), "again")
    return f"Print {path}."


def sell(night: Night, cards: list[str], refund: bool = False) -> str:
    pack, sold = parse_pack(night["pack"]), night["sold"]
    before, chosen = set(pack if sold is None and refund else sold or ()), numbers_in(cards, pack)
    night["sold"] = sold = sorted(before - chosen if refund else before | chosen)
    night.record(f"{'Refunded' if refund else 'Sold'} {' '.join(' '.join(cards).split())}")
    return f"Sold: {len(sold):,} in all."


def call(night: Night, ball: str) -> str:
    game = bingo.call(saves.from_dict(night["game"]), NEW_GAME.caller, ball)
    return keep_game(night, game, f"Called {game.pool.last}")


def correct(night: Night, wrong: str, right: str | None = None) -> str:
    game = bingo.correct_call(saves.from_dict(night["game"]), wrong, right)
    change = f"Corrected {{}} to {bingo.Ball(right)}" if right else "Took back {}"
    return keep_game(night, game, change.format(bingo.Ball(wrong)))


def new_game(night: Night) -> str:
    return keep_game(night, NEW_GAME, f"New game, of {len(parse_pack(night['pack']))} cards")


def status(night: Night) -> str:
    """It also draws the board. No fault in the board or the pack may hide the rest."""
    called = saves.from_dict(night["game"]).pool.called
    said = [f"Called: {' '.join(map(str, called)) or 'nothing'}"]
    try:
        write(night.folder / "board.svg", render.board_svg(called), "status")
    except OSError as fault:
        said.append(f"But: {fault}")
    try:
        cards = in_play(parse_pack(night["pack"]), night["sold"])
    except ValueError as fault:
        return "\n".join([*said, f"But: {fault}"])
    kind = "cards (no sales are recorded)" if night["sold"] is None else "sold cards"
    said.append(f"One away: {len(cards.away(called)):,} of {len(cards):,} {kind}.")
    won = cards.winners(called, last_ball=True)
    if late := sorted(set(cards.winners(called)).difference(won)):
        said.append(f"Late, with no line through the last ball: {listed(late)}.")
    nobody = "Nobody has won on the last ball." if late else "Nobody has won."
    return "\n".join([*said, f"Won: {listed(won)}." if won else nobody])


def check(night: Night, number: int) -> str:
    called, pack = saves.from_dict(night["game"]).pool.called, parse_pack(night["pack"])
    cards, card = in_play(pack, night["sold"]), pack[numbers_in([str(number)], pack).pop()]
    on_time = bingo.called_lines(card, called, last_ball=True)
    lines = on_time or bingo.called_lines(card, called)
    said = [] if number in cards else ["This card was NOT SOLD."]
    if lines and not on_time:
        first = next(n for n in range(76) if bingo.called_lines(card, called[:n]))
        said.append(f"LATE: it was complete on call {first}, {called[first - 1]}, before the last.")
    elif lines and (others := [n for n in cards.winners(called, last_ball=True) if n != number]):
        said.append(f"TIE: these cards have a line through the last ball too: {listed(others)}.")
    said.append("BINGO: " + ", ".join(line.name for line in lines) if lines else "No bingo.")
    night.record(f"Checked card {number}. {' '.join(said)}")
    return "\n".join([render.card_text(card, called, lines), *said])


def history(night: Night) -> str:
    rows = night.db.execute("SELECT time, what FROM history ORDER BY rowid")
    return "\n".join(map("  ".join, rows)) or "Nothing has happened yet."


def stored_pack(night: Night) -> Pack | None:
    with contextlib.suppress(ValueError):
        return parse_pack(night["pack"])
    return None


def in_play(pack: Pack, sold: list[int] | None) -> Pack:
    return pack if sold is None else Pack({n: pack[n] for n in sold if n in pack})


def numbers_in(ranges: list[str], pack: Pack) -> set[int]:
    """The pack's cards among such as `7` and `101-400`. A range may pass over missing numbers."""
    numbers = set()
    for text in " ".join(ranges).replace(",", " ").split() or [""]:
        if not (match := re.fullmatch(r"([0-9]{1,16})(?:-([0-9]{1,16}))?", text)):
            raise ValueError(f"Give a number, or a range such as 101-400, not {text!r}.")
        first, last = int(match[1]), int(match[2] or match[1])
        if first not in pack or last not in pack or first > last:
            raise ValueError(f"{text} is not in the pack, of cards {min(pack)} to {max(pack)}.")
        numbers |= {number for number in pack if first <= number <= last}
    return numbers


def listed(numbers: Sequence[int]) -> str:
    more = f" and {len(numbers) - 20:,} more" if numbers[20:] else ""
    return ", ".join(map(str, numbers[:20])) + more


def keep_pack(night: Night, pack: Pack, title: str | None, per_page: int) -> str:
    sheet, path = render.sheet_html(pack, title, per_page=per_page), night.folder / "cards.html"
    is_new = not stored_pack(night) and not (night.folder / "game.json").exists()
    night["pack"], night["title"] = render.pack_csv(pack), title
    if is_new:
        new_game(night)
    night.db.commit()  # No sheet is printed of cards that are not stored.
    if path.exists():  # It may be of other cards, and the only copy of them.
        return reprint(night, [f"{min(pack)}-{max(pack)}"], per_page)
    write(path, sheet, "again")
    return f"Print {path}, and show the hall {night.folder / 'board.svg'}."


def keep_game(night: Night, game: bingo.Game, what: str) -> str:
    night["game"] = saves.to_dict(game)
    night.record(what)
    night.db.commit()
    night.db.execute("BEGIN IMMEDIATE")  # So that the board drawn last is of the latest game.
    return status(night)


def write(path: Path, text: str, remedy: str) -> None:
    draft = path.with_name(f"{path.name}.new")  # So that a failure leaves no half of a file.
    try:
        draft.write_text(text, "utf-8")
        draft.replace(path)
    except OSError as fault:
        raise OSError(f"{path} was not written: {fault.strerror}. Try {remedy}.") from None


def arguments() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description="A caller's desk for paper bingo.")
    parser.add_argument("folder", type=Path, help="where the hall's night is kept")
    parser.add_argument("--trust", choices=["seed", "csv"], help="if old pack files disagree")
    commands = parser.add_subparsers(required=True)

    def command(name: str, run: object, about: str, **kinds: type) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=about, description=about)
        sub.set_defaults(run=run)
        for argument, kind in kinds.items():
            sub.add_argument(argument, **(RANGES if kind is list else {"type": kind}))
        return sub

    making = command("print", make_pack, "make a numbered pack", count=int)
    importing = command("import", import_pack, "read a pack from CSV or JSON", file=Path)
    importing.add_argument("--number-from", metavar="NAME", help="a column, position or centre")
    importing.add_argument("--free-centre", action="store_true", help="take any centre for FREE")
    importing.add_argument("--skip-bad", action="store_true", help="leave out the bad cards")
    command("export", export, "write the pack as CSV for a print shop", file=Path)
    reprinting = command("reprint", reprint, "print some cards again", cards=list)
    command("sell", sell, "record cards as sold, for this game and later ones", cards=list)
    command("refund", sell, "record cards as not sold", cards=list).set_defaults(refund=True)
    command("call", call, "enter the ball that came out", ball=str)
    command("correct", correct, "replace a mistyped ball", wrong=str, right=str)
    command("take-back", correct, "remove a ball that did not come out", wrong=str)
    command("status", status, "show the calls and who is close or has won, and draw the board")
    command("check", check, "check a shout by its card's number", number=int)
    command("history", history, "list every call, correction, sale and check, with its time")
    command("new-game", new_game, "put all the balls back")
    for sub in making, importing:
        sub.add_argument("--title")
    for sub in making, reprinting:
        sub.add_argument("--per-page", type=int, choices=[1, 2, 3, 4, 6], default=4)
    return parser


def main() -> None:
    options = vars(arguments().parse_args())
    cast(io.TextIOWrapper, sys.stdout).reconfigure(errors="replace")
    try:
        night = Night(options.pop("folder"), options.pop("trust"))
        with contextlib.closing(night.db), night.db:
            said = options.pop("run")(night, **options)
        print(said)
    except sqlite3.Error as fault:
        sys.exit(f"hall.db cannot be used: {fault}. Mend that, and history shows what it holds.")
    except (ValueError, OSError) as refusal:  # A BingoError is a ValueError.
        sys.exit(str(refusal))


if __name__ == "__main__":
    main()
