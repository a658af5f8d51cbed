"""The commands that make, read and print the pack. Each gives the lines to print."""

import re
from pathlib import Path

import classic_bingo as bingo
from classic_bingo import render
from classic_bingo.packs import Pack
from classic_bingo.parsing import parse_pack

from .files import unused
from .journal import NewPack, runs_of
from .renumbering import renumber
from .reports import draw_board
from .store import Store
from .typing_in import listed, numbers_in

HAS_A_PACK = (
    "This folder has a pack already, which reprint prints. Use another folder for another pack, "
    "or import with --replace if this one has the wrong numbers."
)
_FLAGS = {
    "number_from: ": "--number-from ",
    "number_from=": "--number-from ",
    "free_centre=True": "--free-centre",
    "on_error": "--skip-bad",
}
_ANSWER = re.compile(  # 'Sheet' in `--number-from 'Sheet' (101, 102) or 'position' (1, 2)`
    r"""
    (?: (?<=--number-from\ ) | (?<=\)\ or\ ) )
    ' ( (?: [^'\\] | \\. )* ) '
    """,
    re.VERBOSE,
)


def print_pack(store: Store, count: int, title: str | None, per_page: int) -> list[str]:
    if count < 1:
        raise ValueError("A pack needs at least one card.")
    if store.has_a_pack or (store.folder / "cards.html").exists():
        raise ValueError(HAS_A_PACK)
    pack = Pack(bingo.deal_cards(count))
    store.record(NewPack(runs_of(pack), title), f"New game, of {count} cards")
    return _keep(store, pack, per_page)


def import_pack(
    store: Store,
    file: Path,
    title: str | None,
    number_from: str | None,
    free_centre: bool,
    skip_bad: bool,
    replace: bool,
    sales_by: str | None,
) -> list[str]:
    pack = _read(file, number_from, free_centre, skip_bad)
    first, last = min(pack), max(pack)
    cards = "1 card" if len(pack) == 1 else f"{len(pack):,} cards"
    said = [
        f"Read {cards}, from number {first} to number {last}.",
        f"Hold card {first} against the paper:",
        render.card_text(pack[first]),
    ]
    said += [f"These cards have the same face: {listed(same)}." for same in pack.duplicates]

    moves, faces, what = None, None, f"New game, of {len(pack)} cards"
    if store.pack == pack:
        what = "Imported the same pack again"
    elif store.pack:
        if not replace:
            raise ValueError(HAS_A_PACK)
        moves, faces, changes = renumber(store, pack, sales_by)
        what = f"Replaced the pack. {' '.join(changes)}"
        said += [*changes, _keep_the_old_pack(store)]
    store.record(NewPack(runs_of(pack), title or store.title, moves, faces), what)
    return said + _keep(store, pack, per_page=4)


def export(store: Store, file: Path) -> list[str]:
    if file.exists():
        raise ValueError(f"{file} exists already. Give another name.")
    store.drafts.write(file, render.pack_csv(store.pack))
    return [f"Send {file} to the print shop."]


def reprint(store: Store, cards: list[str], per_page: int) -> list[str]:
    pack = store.pack
    chosen = Pack({number: pack[number] for number in numbers_in(cards, pack)})
    path = _reprint_of(chosen, store.folder)
    store.drafts.write(path, render.sheet_html(chosen, store.title, per_page=per_page))
    return [f"Print {path}."]


def _read(file: Path, number_from: str | None, free_centre: bool, skip_bad: bool) -> Pack:
    def leave_out(bad_card: bingo.InvalidInputError) -> None:
        print(f"Left out: {_with_flags(bad_card)}")

    try:
        pack = parse_pack(
            file.read_bytes(),
            number_from=number_from,
            free_centre=free_centre,
            on_error=leave_out if skip_bad else None,
        )
    except bingo.BingoError as refusal:
        raise ValueError(_with_flags(refusal)) from None
    if not pack:
        raise ValueError("No card was read, so nothing was imported.")
    return pack


def _with_flags(refusal: bingo.BingoError) -> str:
    """The reader names its own options, and the desk has a flag for each.

    An answer is put in double quotes, because cmd.exe would keep single ones.
    """
    text = str(refusal)
    for option, flag in _FLAGS.items():
        text = text.replace(option, flag)
    return _ANSWER.sub(lambda answer: _in_double_quotes(answer[1].replace("\\'", "'")), text)


def _in_double_quotes(text: str) -> str:
    return '"' + text.replace('"', '\\"') + '"'


def _keep(store: Store, pack: Pack, per_page: int) -> list[str]:
    store.save_pack(pack)
    path, board = store.folder / "cards.html", store.folder / "board.svg"
    if path.exists():  # It may be of other cards, and the only copy of them.
        path = _reprint_of(pack, store.folder)
    store.drafts.write(path, render.sheet_html(pack, store.title, per_page=per_page))
    return [f"Print {path}, and show the hall {board}.", *draw_board(store, store.game())]


def _keep_the_old_pack(store: Store) -> str:
    copy = unused(store.folder, "replaced-pack-{}.csv")
    store.drafts.keep(copy, render.pack_csv(store.pack).encode())
    return f"The old pack is kept in {copy}. Any sheet made before now has its numbers."


def _reprint_of(cards: Pack, folder: Path) -> Path:
    return folder / f"reprint-{min(cards)}-{max(cards)}.html"
