"""Whether to pay a card. `check`, its ties and `status` all ask the one function here."""

from enum import Enum, auto

import classic_bingo as bingo
from classic_bingo.packs import Pack

from .games import HallGame


class Verdict(Enum):
    NOT_SOLD = auto()
    SOLD_LATE = auto()
    ALREADY_WON = auto()
    NO_BINGO = auto()
    LATE = auto()
    BINGO = auto()  # Only this one means pay.


def verdict(game: HallGame, number: int, card: bingo.Card) -> Verdict:
    """The first that applies."""
    if game.sold is not None and number not in game.sold:
        return Verdict.NOT_SOLD
    if game.sold is not None and game.sold[number] > 0:
        return Verdict.SOLD_LATE
    if number in game.wins and len(game.called) > game.wins[number].calls:
        return Verdict.ALREADY_WON
    if not bingo.called_lines(card, game.called):
        return Verdict.NO_BINGO
    if game.last_ball and not bingo.called_lines(card, game.called, last_ball=True):
        return Verdict.LATE
    return Verdict.BINGO


def cards_with_a_line(game: HallGame, pack: Pack) -> dict[Verdict, list[int]]:
    """Their numbers, by verdict. The pack finds them all at once, however many cards it has."""
    found: dict[Verdict, list[int]] = {each: [] for each in Verdict}
    for number in pack.winners(game.called):
        found[verdict(game, number, pack[number])].append(number)
    return found


def one_away(game: HallGame, pack: Pack) -> list[int]:
    """The cards that lack only one ball, and could be paid for it."""
    close = pack.away(game.called)
    return [number for number in close if verdict(game, number, pack[number]) is Verdict.NO_BINGO]
