"""The commands that say how a game stands. Each gives the lines to print."""

from typing import assert_never

import classic_bingo as bingo
from classic_bingo import render
from classic_bingo.packs import Pack

from .files import draw_board
from .games import HallGame, with_winner
from .store import Store
from .typing_in import listed, numbers_in, some_of
from .verdicts import Verdict, cards_with_a_line, one_away, verdict


def status(store: Store, game_number: int | None = None) -> list[str]:
    """It also draws the board. No fault in the board or the pack may hide the rest."""
    store.require("calls")
    game = store.game(game_number)
    said = [f"Called: {' '.join(map(str, game.called)) or 'nothing'}"]
    if store.count_of_games() > 1:
        said.append(f"This is game {game.number} of {store.count_of_games()}.")
    if not game.last_ball:
        said.append("The last-ball rule is off.")
    if game_number is None:
        said += draw_board(store.folder, game.called)
    try:
        store.require("sales")
        return said + _standings(game, store.pack())
    except ValueError as fault:
        return [*said, f"But: {fault}"]


def check(store: Store, number: int, game_number: int | None) -> list[str]:
    """The last line is the verdict. With a game's number it only looks, and changes no game."""
    store.require("pack", "sales", "calls")
    game, pack = store.game(game_number), store.pack()
    [number] = numbers_in([str(number)], pack)
    card = pack[number]
    result = verdict(game, number, card)
    only_the_last = game.last_ball and result is Verdict.BINGO
    lines = bingo.called_lines(card, game.called, last_ball=only_the_last)

    said = []
    if result is Verdict.BINGO:
        if number in game.wins:
            said.append("It has been checked on this ball before. Pay it only once.")
        if others := [n for n in cards_with_a_line(game, pack)[Verdict.BINGO] if n != number]:
            through = " through the last ball" if game.last_ball else ""
            said.append(f"TIE: these cards have a line{through} too: {listed(others)}.")
        if game_number is None:
            store.save(with_winner(game, number))
    said.append(_in_words(result, game, number, card))

    which = "" if game_number is None else f" against game {game_number}, for a dispute"
    store.record(f"Checked card {number}{which}. {' '.join(said)}")
    heading = [] if game_number is None else [f"Game {game_number}. This check changes no game."]
    return [*heading, render.card_text(card, game.called, lines), *said]


def history(store: Store) -> list[str]:
    return [f"{time}  {what}" for time, what in store.history()] or ["Nothing has happened yet."]


def _standings(game: HallGame, pack: Pack) -> list[str]:
    sold = {number: out for number, out in (game.sold or {}).items() if number in pack}
    sold_late = [number for number, out in sorted(sold.items()) if out > 0]
    if game.sold is None:
        in_play = f"{len(pack):,} cards (no sales are recorded)"
    else:
        in_play = f"{len(sold) - len(sold_late):,} sold cards"
    said = [f"One away: {len(one_away(game, pack)):,} of {in_play}."]

    cards = cards_with_a_line(game, pack)
    if sold_late:
        said.append(f"Sold late, and playing from the next game: {some_of(sold_late)}.")
    if cards[Verdict.LATE]:
        said.append(f"Late, with no line through the last ball: {some_of(cards[Verdict.LATE])}.")
    if game.wins:
        said.append(f"Checked winners: {listed(game.wins)}.")
    if cards[Verdict.BINGO]:
        said.append(f"Won: {listed(cards[Verdict.BINGO])}.")
    elif game.wins:
        said.append("Nobody else can be paid now.")
    else:
        said.append(
            "Nobody has won on the last ball." if cards[Verdict.LATE] else "Nobody has won."
        )
    return said


def _in_words(result: Verdict, game: HallGame, number: int, card: bingo.Card) -> str:
    match result:
        case Verdict.NOT_SOLD:
            return "NOT SOLD: this card is not among the sales."
        case Verdict.SOLD_LATE:
            return "SOLD LATE: it was sold after this game's first ball, and plays from the next."
        case Verdict.ALREADY_WON:
            return f"ALREADY WON: on call {game.wins[number].calls}. It takes no further prize."
        case Verdict.NO_BINGO:
            return "No bingo."
        case Verdict.LATE:
            calls = next(n for n in range(76) if bingo.called_lines(card, game.called[:n]))
            ball = game.called[calls - 1]
            return f"LATE: it was complete on call {calls}, {ball}, before the last."
        case Verdict.BINGO:
            lines = bingo.called_lines(card, game.called, last_ball=game.last_ball)
            return "BINGO: " + ", ".join(line.name for line in lines)
        case _:
            assert_never(result)
