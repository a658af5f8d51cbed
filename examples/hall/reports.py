"""The commands that say how a game stands. Each gives the lines to print."""

from typing import assert_never

import classic_bingo as bingo
from classic_bingo import render
from classic_bingo.packs import Pack

from .games import HallGame
from .journal import Check, latest_game
from .store import Store
from .typing_in import listed, numbers_in, some_of
from .verdicts import (
    Verdict,
    Win,
    cards_with_a_line,
    checked_winners,
    one_away,
    verdict,
    win_of,
    winners_on_this_ball,
)


def status(store: Store, game_number: int | None = None) -> list[str]:
    game, latest = store.game(game_number), latest_game(store.journal)
    said = [f"Called: {' '.join(map(str, game.called)) or 'nothing'}"]
    if latest > 1:
        said.append(f"This is game {game.number} of {latest}.")
    if not game.last_ball:
        said.append("The last-ball rule is off.")
    if game_number is None:
        said += draw_board(store, game)
    return said + _standings(game, store.pack)


def draw_board(store: Store, game: HallGame) -> list[str]:
    """Gives its fault as a line to print, since that must stop no call."""
    try:
        store.drafts.write(store.folder / "board.svg", render.board_svg(game.called))
    except OSError as fault:
        return [f"But: {fault} Try status."]
    return []


def check(store: Store, number: int, game_number: int | None) -> list[str]:
    """The last line is the verdict."""
    game, pack = store.game(game_number), store.pack
    [number] = numbers_in([str(number)], pack)
    card, earlier = pack[number], game.rulings.get(number, [])
    result = verdict(game, number, card)
    is_a_win = result is Verdict.BINGO
    lines = bingo.called_lines(card, game.called, last_ball=game.last_ball and is_a_win)
    shown = win_of(game, number, card) or Win(len(game.called), lines)

    said = []
    if is_a_win and game.was_paid(number):
        said.append("It was paid before in this game, for a line that a correction took away.")
    if is_a_win and (others := winners_on_this_ball(game, pack) - {number}):
        through = " through the last ball" if game.last_ball else ""
        said.append(f"TIE: these cards have a line{through} too: {listed(others)}.")
    said.append(_in_words(result, game, card, shown))

    is_a_dispute = game.number < latest_game(store.journal)
    which = f" against game {game.number}, for a dispute" if is_a_dispute else ""
    what = f"Checked card {number}{which}. {' '.join(said)}"
    store.record(Check(number, is_a_win, is_a_dispute), what, game.number)

    heading = []
    if game_number is not None:
        heading.append(f"Game {game.number}, as it stood at its last call or check.")
        heading += [f"{each.entry.time}  {each.entry.what}" for each in earlier if each.entry.what]
    return [*heading, render.card_text(card, game.called, shown.lines), *said]


def history(store: Store) -> list[str]:
    return [f"{entry.time}  {entry.what}" for entry in store.journal if entry.what]


def _standings(game: HallGame, pack: Pack) -> list[str]:
    sold_late = sorted(filter(game.is_sold_late, game.sold or {}))
    if game.sold is None:
        in_play = f"{len(pack):,} cards (no sales are recorded)"
    else:
        in_play = f"{len(game.sold) - len(sold_late):,} sold cards"
    said = [f"One away: {len(one_away(game, pack)):,} of {in_play}."]

    cards = cards_with_a_line(game, pack)
    if sold_late:
        said.append(f"Sold late, and playing from the next game: {some_of(sold_late)}.")
    if cards[Verdict.LATE]:
        said.append(f"Late, with no line through the last ball: {some_of(cards[Verdict.LATE])}.")
    if winners := checked_winners(game, pack):
        said.append(f"Checked winners: {listed(winners)}.")
    if cards[Verdict.BINGO]:
        said.append(f"Won: {listed(cards[Verdict.BINGO])}.")
    elif winners:
        said.append("Nobody else can be paid now.")
    else:
        said.append(
            "Nobody has won on the last ball." if cards[Verdict.LATE] else "Nobody has won."
        )
    return said


def _in_words(result: Verdict, game: HallGame, card: bingo.Card, win: Win) -> str:
    names = ", ".join(line.name for line in win.lines)
    match result:
        case Verdict.ALREADY_WON:
            return f"ALREADY WON: on call {win.call}, with {names}. It takes no further prize."
        case Verdict.NOT_SOLD:
            return "NOT SOLD: this card is not among the sales."
        case Verdict.SOLD_LATE:
            return "SOLD LATE: it was sold after this game's first ball, and plays from the next."
        case Verdict.NO_BINGO:
            return "No bingo."
        case Verdict.LATE:
            calls = next(n for n in range(76) if bingo.called_lines(card, game.called[:n]))
            ball = game.called[calls - 1]
            return f"LATE: it was complete on call {calls}, {ball}, before the last."
        case Verdict.BINGO:
            return f"BINGO: {names}"
        case _:
            assert_never(result)
