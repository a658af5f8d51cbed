"""A game at a hall, worked out from the journal: its calls, its sales and its payments."""

import math
from typing import NamedTuple, assert_never

import attrs

from classic_bingo import Ball

from . import journal
from .journal import Entry, new_numbers_of, numbers_of

IN_TIME = 0  # The moment of a sale that came before the game's first ball.


@attrs.define
class Place:
    """A place in the order of the calls. It keeps its moment, whatever ball is put in it."""

    moment: int
    ball: Ball
    is_out: bool = True  # False once its ball has been taken back.


class Payment(NamedTuple):
    """Money that was handed over, and how the game stood then."""

    entry: Entry
    called: list[Ball]
    lines: list[str]
    card: int
    face: int  # The card that has the paid face. Only a pack that is replaced can make it another.


@attrs.define
class HallGame:
    number: int
    places: list[Place] = attrs.Factory(list)
    last_ball: bool = True
    cards: journal.Runs = attrs.Factory(list)  # The pack's numbers.
    sold: dict[int, int] | None = None  # The moment of each sale. None if none are recorded.
    rulings: dict[int, list[Entry]] = attrs.Factory(dict)  # Each card's checks and unpays.
    payments: list[Payment] = attrs.Factory(list)  # Those that stand, in order.
    latest_play_on: int = 0

    @property
    def called(self) -> list[Ball]:
        return [place.ball for place in self.places if place.is_out]

    def called_before(self, moment: int) -> list[Ball]:
        """The balls that were out at this moment, by today's calls."""
        return [place.ball for place in self.places if place.is_out and place.moment < moment]

    def payments_of(self, number: int) -> list[Payment]:
        """Only a pack that is replaced can give one number two."""
        return [each for each in self.payments if number in (each.card, each.face)]

    def payment_of(self, number: int) -> Payment | None:
        return next(iter(self.payments_of(number)), None)

    @property
    def has_ended(self) -> bool:
        """Whether there is a payment that no `play-on` has followed. If so, no ball is called."""
        return any(each.entry.moment > self.latest_play_on for each in self.payments)

    def is_sold(self, number: int) -> bool:
        return self.sold is None or number in self.sold

    def is_sold_late(self, number: int) -> bool:
        first_ball = next((place.moment for place in self.places if place.is_out), math.inf)
        return (self.sold or {}).get(number, IN_TIME) > first_ball


def game_in(entries: list[Entry], number: int) -> HallGame:
    """A game that is over stays as it stood at its last call or check."""
    entries, game = journal.standing(entries), HallGame(number)
    played = [entry.moment for entry in entries if entry.game == number and _is_play(entry.event)]
    is_over = number < journal.latest_game(entries)
    for entry in entries:
        holds_for_later_games = isinstance(
            entry.event, journal.Sale | journal.Refund | journal.Rule
        )
        if holds_for_later_games:
            came_too_late = is_over and played and entry.moment > played[-1]
            if entry.game <= number and not came_too_late:
                apply(game, entry)
        elif entry.game == number or isinstance(entry.event, journal.NewPack):
            apply(game, entry)
    return game


def apply(game: HallGame, entry: Entry) -> None:
    match entry.event:
        case journal.Call(ball, before):
            _put(game.places, ball, before, entry.moment)
        case journal.Correction(wrong, right):
            place = game.places[_index_of(wrong, game.places)]
            place.ball, place.is_out = Ball(right or wrong), right is not None
        case journal.Sale(cards, in_time):
            is_late = not in_time and game.called_before(entry.moment) and entry.game == game.number
            game.sold = game.sold or {}
            for number in numbers_of(cards):  # A second sale can only say that it was in time.
                game.sold[number] = game.sold.get(number, entry.moment) if is_late else IN_TIME
        case journal.Refund(cards):
            if game.sold is None:
                game.sold = dict.fromkeys(numbers_of(game.cards), IN_TIME)
            for number in numbers_of(cards):
                game.sold.pop(number, None)
        case journal.Rule(last_ball):
            game.last_ball = last_ball
        case journal.Check(card, is_a_win, _, lines):
            game.rulings.setdefault(card, []).append(entry)
            if is_a_win:
                game.payments.append(Payment(entry, game.called, lines, card, card))
        case journal.Unpay(card):
            game.rulings.setdefault(card, []).append(entry)
            game.payments = [each for each in game.payments if card not in (each.card, each.face)]
        case journal.PlayOn():
            game.latest_play_on = entry.moment
        case journal.NewPack():
            give_a_pack([game], entry.event)
        case journal.Turn() | journal.Undo() | journal.Note() | journal.Settled():
            pass
        case _:
            assert_never(entry.event)


def give_a_pack(games: list[HallGame], pack: journal.NewPack) -> None:
    """If it replaces another, all that was recorded under the old numbers takes the new ones."""
    for game in games:
        game.cards = pack.cards
    if pack.moves is None:
        return
    now, faces = new_numbers_of(pack.moves), new_numbers_of(pack.faces or pack.moves)
    for game in games:
        game.sold = game.sold and {now[n]: moment for n, moment in game.sold.items() if n in now}
        game.rulings = {now[n]: rulings for n, rulings in game.rulings.items() if n in now}
        game.payments = [  # Release 1.4 could drop a paid card. It is still paid if it comes back.
            each._replace(card=now.get(each.card, each.card), face=faces.get(each.face, each.face))
            for each in game.payments
            if each.card in now or each.card not in now.values()
        ]


def _is_play(event: journal.Event) -> bool:
    if isinstance(event, journal.Check):
        return not event.is_a_dispute
    return isinstance(event, journal.Call | journal.Correction | journal.Settled)


def _put(places: list[Place], ball: int, before: int | None, moment: int) -> None:
    """A ball that is put back in its place keeps its moment, so a late sale stays late."""
    index = len(places) if before is None else _index_of(before, places)
    for place in reversed(places[:index]):
        if place.is_out:
            break
        if place.ball == ball:
            place.is_out = True
            return
    places.insert(index, Place(moment if before is None else places[index].moment, Ball(ball)))


def _index_of(ball: int, places: list[Place]) -> int:
    return [place.is_out and place.ball == ball for place in places].index(True)
