"""A caller's desk for paper cards and a real cage. Run: python examples/paper_hall.py --help

Its parts are in hall/, and docs/hall.md is its manual.
"""

import argparse
import io
import signal
import sqlite3
import sys
from functools import partial
from pathlib import Path

from hall import calling, paying, printing, reports, selling
from hall.opening import run_stored, run_unstored, why_unwritable
from hall.store import Store
from hall.upgrade import Answers

MAKE_A_FOLDER = ("print", "import")
WORK_ON_A_COPY = ("check", "look", "status", "history", "export")  # If it cannot be written.
CARDS = "numbers, or ranges such as 101-400"
CARDS_TO_A_PAGE = [1, 2, 3, 4, 6]


def arguments() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description="A caller's desk for paper bingo.")
    parser.add_argument("folder", type=Path, help="where the hall's night is kept")
    parser.add_argument("--trust", choices=["seed", "csv"], help="if old pack files disagree")
    parser.add_argument("--without-calls", action="store_true", help="if an old game.json is lost")
    commands = parser.add_subparsers(dest="command", required=True)

    command = commands.add_parser("print", help="make a numbered pack")
    command.add_argument("count", type=int)
    command.add_argument("--title")
    command.add_argument("--per-page", type=int, choices=CARDS_TO_A_PAGE, default=4)

    command = commands.add_parser("import", help="read a pack from CSV or JSON")
    command.add_argument("file", type=Path)
    command.add_argument("--title")
    command.add_argument("--number-from", metavar="NAME", help="a column, position or centre")
    command.add_argument("--free-centre", action="store_true", help="take any centre for FREE")
    command.add_argument("--skip-bad", action="store_true", help="leave out the bad cards")
    command.add_argument(
        "--replace",
        action="store_true",
        help="replace a pack that has the wrong numbers, and keep the sales and the history",
    )
    command.add_argument(
        "--sales-by",
        choices=["face", "number"],
        help="with --replace: whether a sale goes with its card, or stays with the number typed",
    )

    command = commands.add_parser("export", help="write the pack as CSV for a print shop")
    command.add_argument("file", type=Path)

    command = commands.add_parser("reprint", help="print some cards again")
    command.add_argument("cards", nargs="+", help=CARDS)
    command.add_argument("--per-page", type=int, choices=CARDS_TO_A_PAGE, default=4)

    command = commands.add_parser("sell", help="record cards as sold, for this game and later ones")
    command.add_argument("cards", nargs="+", help=CARDS)
    command.add_argument(
        "--in-time", action="store_true", help="they were sold before this game's first ball"
    )

    command = commands.add_parser("refund", help="record cards as not sold")
    command.add_argument("cards", nargs="+", help=CARDS)

    command = commands.add_parser("call", help="enter the ball that came out")
    command.add_argument("ball", nargs="+", help="such as 12, B-12 or B 12")
    command.add_argument(
        "--before", nargs="+", metavar="BALL", help="it was missed, and came out before this one"
    )

    command = commands.add_parser("correct", help="replace a mistyped ball")
    command.add_argument("balls", nargs="+", help="the wrong ball, and then the right one")

    command = commands.add_parser("take-back", help="remove a ball that did not come out")
    command.add_argument("ball", nargs="+")

    command = commands.add_parser("status", help="show the calls and winners, and draw the board")
    command.add_argument("--game", type=int, metavar="N", help="an earlier game, as it was ruled")

    for name, purpose in (
        ("check", "check a shout; pay if it ends in BINGO, which records the payment"),
        ("look", "show a card and what check would say, and pay nobody"),
        ("unpay", "cancel a card's payment"),
    ):
        command = commands.add_parser(name, help=purpose)
        command.add_argument("number", type=int, help="the card's number")
        command.add_argument("--game", type=int, metavar="N", help="in an earlier game")

    command = commands.add_parser("last-ball", help="say whether a line must hold the last ball")
    command.add_argument("setting", choices=["on", "off"])

    commands.add_parser("play-on", help="after a payment, go on calling for one further prize")
    commands.add_parser("new-game", help="keep this game, and put all the balls back")
    commands.add_parser("reopen", help="go back to the last game, if the new one has no call")
    commands.add_parser("undo", help="cancel the latest call, sale or other change, but no payment")
    commands.add_parser(
        "history", help="list every call, correction, sale and check, with its time"
    )
    return parser


def obey(store: Store, given: argparse.Namespace) -> list[str]:
    match given.command:
        case "print":
            return printing.print_pack(store, given.count, given.title, given.per_page)
        case "import":
            return printing.import_pack(
                store,
                given.file,
                title=given.title,
                number_from=given.number_from,
                free_centre=given.free_centre,
                skip_bad=given.skip_bad,
                replace=given.replace,
                sales_by=given.sales_by,
            )
        case "export":
            return printing.export(store, given.file)
        case "reprint":
            return printing.reprint(store, given.cards, given.per_page)
        case "sell":
            return selling.sell(store, given.cards, given.in_time)
        case "refund":
            return selling.refund(store, given.cards)
        case "call":
            return calling.call(store, given.ball, given.before)
        case "correct":
            return calling.correct(store, given.balls)
        case "take-back":
            return calling.take_back(store, given.ball)
        case "last-ball":
            return calling.last_ball(store, given.setting)
        case "play-on":
            return calling.play_on(store)
        case "new-game":
            return calling.new_game(store)
        case "reopen":
            return calling.reopen(store)
        case "undo":
            return calling.undo(store)
        case "status":
            return reports.status(store, given.game)
        case "check":
            return paying.check(store, given.number, given.game)
        case "look":
            return paying.look(store, given.number, given.game)
        case "unpay":
            return paying.unpay(store, given.number, given.game)
        case "history":
            return reports.history(store)
    raise NotImplementedError(given.command)


def run(given: argparse.Namespace) -> list[str]:
    """Nothing is printed as done until it is stored."""
    command, answers = partial(obey, given=given), Answers(given.trust, given.without_calls)
    try:
        return run_stored(command, given.folder, answers, given.command in MAKE_A_FOLDER)
    except sqlite3.Error as fault:
        cause = why_unwritable(fault)
        if not cause or given.command not in WORK_ON_A_COPY:
            raise
    warning = (
        f"hall.db cannot be written, as {cause}, so nothing was recorded. Note any win by hand."
    )
    return [warning, *run_unstored(command, given.folder, answers)]


def main() -> None:
    given = arguments().parse_args()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        print("\n".join(run(given)))
    except sqlite3.Error as fault:
        if cause := why_unwritable(fault):
            sys.exit(
                f"hall.db cannot be used: {cause}. Nothing was recorded, so mend that and retry."
            )
        sys.exit(f"hall.db cannot be used: {fault}. Restore a copy.")
    except (ValueError, OSError) as refusal:  # A BingoError is a ValueError.
        sys.exit(str(refusal))
    except KeyboardInterrupt:
        sys.exit("Stopped. history shows what has been recorded.")


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that it tidies up as for Ctrl-C.
    main()
