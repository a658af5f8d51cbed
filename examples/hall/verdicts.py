"""Whether to pay a card. `check`, its ties and `status` all ask the one function here."""

from enum import Enum, auto
from typing import NamedTuple

import classic_bingo as bingo
from classic_bingo.packs import Pack

from .games import HallGame


class Verdict(Enum):
    ALREADY_WON = auto()
    NOT_SOLD = auto()
    SOLD_LATE = auto()
    NO_BINGO = auto()
    LATE = auto()
    BINGO = auto()  # Only this one means pay.


class Win(NamedTuple):
    call: int
    lines: tuple[bingo.Pattern, ...]


def verdict(game: HallGame, number: int, card: bingo.Card) -> Verdict:
    """The first that applies."""
    if win_of(game, number, card):
        return Verdict.ALREADY_WON
    if not game.is_sold(number):
        return Verdict.NOT_SOLD
    if game.is_sold_late(number):
        return Verdict.SOLD_LATE
    if not bingo.called_lines(card, game.called):
        return Verdict.NO_BINGO
    if game.last_ball and not bingo.called_lines(card, game.called, last_ball=True):
        return Verdict.LATE
    return Verdict.BINGO


def win_of(game: HallGame, number: int, card: bingo.Card) -> Win | None:
    """A checked win counts while the balls that were out at the check give the card a line."""
    for ruling in game.rulings.get(number, []):
        balls = game.called_before(ruling.entry.moment)
        if ruling.is_a_win and (lines := bingo.called_lines(card, balls)):
            paid_for = bingo.called_lines(card, balls, last_ball=ruling.last_ball)
            return Win(len(balls), paid_for or lines)
    return None


def checked_winners(game: HallGame, pack: Pack) -> dict[int, Win]:
    wins = {number: win_of(game, number, pack[number]) for number in game.rulings if number in pack}
    return {number: win for number, win in wins.items() if win}


def cards_with_a_line(game: HallGame, pack: Pack) -> dict[Verdict, list[int]]:
    """Their numbers, by verdict. The pack finds them all at once, however many cards it has."""
    found: dict[Verdict, list[int]] = {each: [] for each in Verdict}
    for number in pack.winners(game.called):
        found[verdict(game, number, pack[number])].append(number)
    return found


def winners_on_this_ball(game: HallGame, pack: Pack) -> set[int]:
    """The cards that have been paid for it, and those that could be."""
    paid = {n for n, win in checked_winners(game, pack).items() if win.call == len(game.called)}
    able = pack.winners(game.called, last_ball=game.last_ball)
    return paid | {
        number for number in able if verdict(game, number, pack[number]) is Verdict.BINGO
    }


def one_away(game: HallGame, pack: Pack) -> list[int]:
    """The cards that lack only one ball, and could be paid for it."""
    close = pack.away(game.called)
    return [number for number in close if game.is_sold(number) and not game.is_sold_late(number)]
