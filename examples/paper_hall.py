"""A caller's desk for paper cards and a real cage. Run: python examples/paper_hall.py --help

Each command reads and writes the hall's folder, so a restart loses nothing.
"""

import argparse
import json
import secrets
import sys
from pathlib import Path

import classic_bingo as bingo
from classic_bingo import render, saves

DESK = "Desk"  # The game is only the record of the calls: the players' cards are on paper.
RULES = bingo.Rules(min_players=1, physical_cage=True)


def print_pack(folder: Path, count: int, title: str | None) -> str:
    if (folder / "pack.json").exists():
        raise ValueError(f"{folder} has a pack already. Use another folder for another pack.")
    seed = secrets.token_hex(16)
    sheet = render.sheet_html(bingo.deal_cards(count, seed=seed), title)
    folder.mkdir(parents=True, exist_ok=True)
    write(folder / "cards.html", sheet)
    write(folder / "pack.json", json.dumps({"seed": seed, "count": count}))
    store(folder, bingo.new_game([DESK], rules=RULES))
    return f"Print {folder / 'cards.html'}, and show the hall {folder / 'board.svg'}."


def call(folder: Path, ball: str) -> str:
    return store(folder, bingo.call(load(folder), DESK, ball))


def correct(folder: Path, wrong: str, right: str) -> str:
    game, mistyped = load(folder), bingo.Ball(wrong)
    if mistyped not in game.pool.called:
        raise ValueError(f"{mistyped} has not been called.")
    at = game.log.index(bingo.Call(DESK, mistyped))
    events = [bingo.Call(DESK, right), *game.log[at + 1 :]]
    return store(folder, bingo.replay(bingo.rewind(game, keep=at), events))


def check(folder: Path, number: int) -> str:
    called, pack = load(folder).pool.called, json.loads((folder / "pack.json").read_text())
    if not 1 <= number <= pack["count"]:
        raise ValueError(f"The pack has cards 1 to {pack['count']}.")
    card = bingo.deal_card(number, seed=pack["seed"])
    lines = bingo.called_lines(card, called)
    verdict = "BINGO: " + ", ".join(line.name for line in lines) if lines else "No bingo."
    return f"{render.card_text(card, called, lines)}\n{verdict}"


def restart(folder: Path) -> str:
    return store(folder, bingo.rewind(load(folder), keep=0))


def load(folder: Path) -> bingo.Game:
    if not (folder / "game.json").exists():
        raise ValueError(f"{folder} has no game. Print a pack first.")
    return saves.loads((folder / "game.json").read_bytes())


def store(folder: Path, game: bingo.Game) -> str:
    write(folder / "game.json", saves.dumps(game))
    write(folder / "board.svg", render.board_svg(game.pool.called))
    return "Called: " + (" ".join(map(str, game.pool.called)) or "nothing")


def write(path: Path, text: str) -> None:
    draft = path.with_suffix(".new")
    draft.write_text(text, "utf-8")
    draft.replace(path)


def main() -> None:
    parser = argparse.ArgumentParser(description="A caller's desk for paper bingo.")
    parser.add_argument("folder", type=Path, help="where the hall's pack and game are kept")
    commands = parser.add_subparsers(required=True)

    def command(name: str, run: object, about: str, **arguments: type) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=about)
        sub.set_defaults(run=run)
        for argument, kind in arguments.items():
            sub.add_argument(argument, type=kind)
        return sub

    command("print", print_pack, "make a numbered pack", count=int).add_argument("--title")
    command("call", call, "enter the ball that came out", ball=str)
    command("correct", correct, "replace a mistyped ball", wrong=str, right=str)
    command("check", check, "check a shout by its card's number", number=int)
    command("new-game", restart, "put all the balls back")
    options = vars(parser.parse_args())
    try:
        print(options.pop("run")(**options))
    except (ValueError, OSError) as refusal:  # A BingoError is a ValueError.
        sys.exit(str(refusal))


if __name__ == "__main__":
    main()
