"""A caller's desk for paper cards and a real cage. Run: python examples/paper_hall.py --help"""

import argparse
import contextlib
import json
import re
import secrets
import sqlite3
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from hall_folder import (
    alone_in,
    in_play,
    load_game,
    load_pack,
    load_sales,
    pack_facts,
    set_aside,
    write,
)

import classic_bingo as bingo
from classic_bingo import parsing, render, saves
from classic_bingo.packs import Pack

DESK = "Desk"  # The game is only the record of the calls: the players' cards are on paper.
RULES = bingo.Rules(min_players=1, physical_cage=True)


def make_pack(folder: Path, count: int, title: str | None, per_page: int) -> str:
    if any(
        (folder / name).exists() for name in ("pack.json", "pack.csv", "cards.html", "game.json")
    ):
        raise ValueError(f"{folder} has a pack already. Use another folder for another pack.")
    seed = secrets.token_hex(16)
    pack = Pack(bingo.deal_cards(count, seed=seed))
    return keep_pack(folder, pack, {"seed": seed, "count": count, "title": title}, per_page)


def import_pack(folder: Path, file: Path, title: str | None, skip_bad: bool, **how: Any) -> str:
    """Also the way to put a lost pack back: the calls, the sales and the printed sheet stay."""
    with contextlib.suppress(ValueError):
        load_pack(folder)
        raise FileExistsError(f"{folder} has a pack already. Use another folder for another pack.")
    skipped: list[bingo.BingoError] = []
    try:
        pack = parsing.parse_pack(
            file.read_bytes(), on_error=skipped.append if skip_bad else None, **how
        )
    except bingo.BingoError as refusal:
        raise ValueError(f"{refusal}\nSee import --help for the options.") from None
    notes = [f"Left out: {error}" for error in skipped]
    notes += [f"These cards have the same face: {listed(same)}." for same in pack.duplicates]
    for name in "pack.json", "pack.csv":
        set_aside(folder / name)
    return "\n".join([*notes, keep_pack(folder, pack, {"title": title}, 4)])


def export(folder: Path, file: Path) -> str:
    text = render.pack_csv(load_pack(folder))
    with file.open("x", encoding="utf-8") as output:  # Never over another file.
        output.write(text)
    return f"Send {file} to the print shop."


def reprint(folder: Path, cards: list[str], per_page: int) -> str:
    pack, title = load_pack(folder), pack_facts(folder).get("title")
    chosen = Pack({number: pack[number] for number in numbers_in(cards, pack)})
    path = folder / f"reprint-{min(chosen)}-{max(chosen)}.html"
    write(path, render.sheet_html(chosen, title, per_page=per_page))
    return f"Print {path}."


def sell(folder: Path, cards: list[str]) -> str:
    return keep_sales(folder, (load_sales(folder) or set()) | numbers_in(cards, load_pack(folder)))


def refund(folder: Path, cards: list[str]) -> str:
    pack, sold = load_pack(folder), load_sales(folder)
    return keep_sales(folder, (set(pack) if sold is None else sold) - numbers_in(cards, pack))


def call(folder: Path, ball: str) -> str:
    return keep_game(folder, bingo.call(load_game(folder), DESK, ball))


def correct(folder: Path, wrong: str, right: str) -> str:
    return keep_game(folder, bingo.correct_call(load_game(folder), wrong, right))


def take_back(folder: Path, ball: str) -> str:
    return keep_game(folder, bingo.correct_call(load_game(folder), ball))


def new_game(folder: Path) -> str:
    load_pack(folder)
    set_aside(folder / "game.json")
    return keep_game(folder, bingo.new_game([DESK], rules=RULES))


def status(folder: Path) -> str:
    called, pack, sold = load_game(folder).pool.called, load_pack(folder), load_sales(folder)
    cards = in_play(pack, sold)
    kind = "cards (no sales are recorded)" if sold is None else "sold cards"
    winners = cards.winners(called)
    return (
        f"{calls_so_far(called)}\n"
        f"One away: {len(cards.away(called)):,} of {len(cards):,} {kind}.\n"
        + (f"Won: {listed(winners)}." if winners else "Nobody has won.")
    )


def check(folder: Path, number: int) -> str:
    called, pack = load_game(folder).pool.called, load_pack(folder)
    cards = in_play(pack, load_sales(folder))
    numbers_in([str(number)], pack)
    card = pack[number]
    lines = bingo.called_lines(card, called)
    said = [render.card_text(card, called, lines)]
    if number not in cards:
        said.append("This card was NOT SOLD.")
    if not lines:
        return "\n".join([*said, "No bingo."])
    first = next(n for n in range(76) if bingo.called_lines(card, called[:n]))
    if first < len(called):
        said.append(f"LATE: it was complete on call {first}, {called[first - 1]}, before the last.")
    if others := [other for other in cards.winners(called) if other != number]:
        said.append(f"TIE: these cards have a line too: {listed(others)}.")
    return "\n".join([*said, "BINGO: " + ", ".join(line.name for line in lines)])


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


def calls_so_far(called: Iterable[bingo.Ball]) -> str:
    return f"Called: {' '.join(map(str, called)) or 'nothing'}"


def listed(numbers: Iterable[int]) -> str:
    shown = list(map(str, numbers))
    return ", ".join(shown[:20]) + (f" and {len(shown) - 20:,} more" if shown[20:] else "")


def keep_pack(folder: Path, pack: Pack, facts: dict[str, Any], per_page: int) -> str:
    sheet = render.sheet_html(pack, facts["title"], per_page=per_page)
    write(folder / "pack.csv", render.pack_csv(pack))
    write(folder / "pack.json", json.dumps(facts))
    if not (folder / "cards.html").exists():
        write(folder / "cards.html", sheet)
    if not (folder / "game.json").exists():
        new_game(folder)
    return f"Print {folder / 'cards.html'}, and show the hall {folder / 'board.svg'}."


def keep_sales(folder: Path, sold: set[int]) -> str:
    write(folder / "sold.json", json.dumps(sorted(sold)))
    return f"Sold: {len(sold):,} in all."


def keep_game(folder: Path, game: bingo.Game) -> str:
    """Once the calls are stored, nothing else that is wrong may make them look refused."""
    write(folder / "game.json", saves.dumps(game))
    try:
        write(folder / "board.svg", render.board_svg(game.pool.called))
        return status(folder)
    except (ValueError, OSError) as fault:
        return f"{calls_so_far(game.pool.called)}\nBut: {fault}"


def arguments() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description="A caller's desk for paper bingo.")
    parser.add_argument("folder", type=Path, help="where the hall's pack and game are kept")
    commands = parser.add_subparsers(required=True)

    def command(name: str, run: object, about: str, **kinds: type) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=about, description=about)
        sub.set_defaults(run=run)
        for argument, kind in kinds.items():
            if kind is list:
                sub.add_argument(argument, nargs="+", help="numbers, or ranges such as 101-400")
            else:
                sub.add_argument(argument, type=kind)
        return sub

    making = command("print", make_pack, "make a numbered pack", count=int)
    importing = command("import", import_pack, "read a pack from CSV or JSON", file=Path)
    importing.add_argument("--number-from", metavar="NAME", help="the column of card numbers")
    importing.add_argument("--free-centre", action="store_true", help="take any centre for FREE")
    importing.add_argument("--skip-bad", action="store_true", help="leave out the bad cards")
    command("export", export, "write the pack as CSV for a print shop", file=Path)
    reprinting = command("reprint", reprint, "print some cards again", cards=list)
    command("sell", sell, "record cards as sold, for this game and later ones", cards=list)
    command("refund", refund, "record cards as not sold", cards=list)
    command("call", call, "enter the ball that came out", ball=str)
    command("correct", correct, "replace a mistyped ball", wrong=str, right=str)
    command("take-back", take_back, "remove a ball that did not come out", ball=str)
    command("status", status, "show the calls, and who is close or has won")
    command("check", check, "check a shout by its card's number", number=int)
    command("new-game", new_game, "put all the balls back")
    for sub in making, importing:
        sub.add_argument("--title")
    for sub in making, reprinting:
        sub.add_argument("--per-page", type=int, choices=[1, 2, 3, 4, 6], default=4)
    return parser


def main() -> None:
    options = vars(arguments().parse_args())
    try:
        with alone_in(options["folder"]):
            said = options.pop("run")(**options)
        print(said.encode(sys.stdout.encoding, "replace").decode(sys.stdout.encoding))
    except (ValueError, OSError, sqlite3.Error) as refusal:  # A BingoError is a ValueError.
        sys.exit(str(refusal))


if __name__ == "__main__":
    main()
