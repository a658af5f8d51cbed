"""Whether to pay a card. `check`, `look`, ties and `status` all ask the one function here."""

from enum import Enum, auto

import classic_bingo as bingo
from classic_bingo.packs import Pack

from .games import HallGame, Payment


class Verdict(Enum):
    ALREADY_WON = auto()
    NOT_SOLD = auto()
    SOLD_LATE = auto()
    NO_BINGO = auto()
    LATE = auto()
    BINGO = auto()  # Only this one means pay.


class Standing(Enum):
    """What a card that was paid is to a new winner."""

    TIE = auto()
    FURTHER_PRIZE = auto()
    PAID_IN_ERROR = auto()
    CALLS_CHANGED = auto()


def verdict(game: HallGame, number: int, card: bingo.Card) -> Verdict:
    """The first that applies."""
    if game.payment_of(number):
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


def standing(game: HallGame, payment: Payment, pack: Pack) -> Standing:
    """The first that applies, by today's calls and those that the card was paid on."""
    if payment.card in pack and not bingo.called_lines(pack[payment.card], game.called):
        return Standing.PAID_IN_ERROR
    if game.called == payment.called:
        return Standing.TIE
    if game.called[: len(payment.called)] == payment.called:
        return Standing.FURTHER_PRIZE
    return Standing.CALLS_CHANGED


def completed(game: HallGame, card: bingo.Card) -> list[tuple[int, bingo.Pattern]]:
    """Each line of this card, after the call that completed it. Calls count from 1."""
    return [
        (count, line)
        for count in range(1, len(game.called) + 1)
        for line in bingo.called_lines(card, game.called[:count], last_ball=True)
    ]


def lines_left(game: HallGame, payment: Payment, card: bingo.Card) -> list[bingo.Pattern]:
    """The lines that were paid for, and that today's calls still give this card."""
    paid_for = payment.lines or bingo.SINGLE_LINES  # An upgraded payment may not name its lines.
    return [line for line in bingo.called_lines(card, game.called) if line.name in paid_for]


def paid_for_a_lost_line(game: HallGame, pack: Pack) -> list[int]:
    """The paid cards whose line today's calls do not give. Their payments stand."""
    in_the_pack = [each for each in game.payments if each.card in pack]
    return [each.card for each in in_the_pack if not lines_left(game, each, pack[each.card])]


def cards_with_a_line(game: HallGame, pack: Pack) -> dict[Verdict, list[int]]:
    """Their numbers, by verdict. The pack finds them all at once, however many cards it has."""
    found: dict[Verdict, list[int]] = {each: [] for each in Verdict}
    for number in pack.winners(game.called):
        found[verdict(game, number, pack[number])].append(number)
    return found


def unclaimed(game: HallGame, pack: Pack) -> list[int]:
    """The cards that a check would pay."""
    able = pack.winners(game.called, last_ball=game.last_ball)
    return [number for number in able if verdict(game, number, pack[number]) is Verdict.BINGO]


def one_away(game: HallGame, pack: Pack) -> list[int]:
    """The cards that lack only one ball, and could be paid for it."""
    waiting = set().union(*pack.needs(game.called, last_ball=game.last_ball).values())
    close = [number for number in waiting if not game.payment_of(number)]
    return [number for number in close if game.is_sold(number) and not game.is_sold_late(number)]
