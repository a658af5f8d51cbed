"""A naive desk. It changes its games in place, and undoes by playing the night again."""

import copy
from types import SimpleNamespace


def lines_of(card):
    rows = card.rows
    diagonals = [[rows[i][i] for i in range(5)], [rows[i][4 - i] for i in range(5)]]
    return [set(line) - {0} for line in [*rows, *zip(*rows, strict=True), *diagonals]]


def balls_in(events):
    return [what for kind, what in events if kind == "ball"]


def has_a_line(card, balls, last_ball=False):
    lines = [line for line in lines_of(card) if line <= set(balls)]
    return any(balls[-1] in line for line in lines) if last_ball else bool(lines)


class Drawn(tuple):
    """A ball's event, which knows how many payments had been made when it was drawn."""

    def __new__(cls, event, after=0):
        drawn = super().__new__(cls, event)
        drawn.after = after
        return drawn


class Game:
    """Its events are ("ball", ball), ("taken back", ball) and ("sale", card)."""

    def __init__(self, sold=(), has_sales=False, last_ball=True):
        self.events = [("sale", number) for number in sold]
        self.has_sales, self.last_ball = has_sales, last_ball
        self.as_ruled = None  # A copy, from its last call or check.
        self.payments = []
        self.made = 0  # How many payments, with those that were cancelled.

    @property
    def balls(self):
        return balls_in(self.events)

    @property
    def sold(self):
        return [what for kind, what in self.events if kind == "sale"]

    def payment(self, number, pack):
        """The first that was made to this number, or to the face that it has now."""
        made = [each for each in self.payments if number == each.card or pack[number] == each.face]
        return made[0] if made else None

    def standing_of(self, payment, pack):
        """How the line that names this payment starts, above a new winner's BINGO."""
        lines = lines_of(pack[payment.card])
        if not any(lines[at] <= set(self.balls) for at in payment.lines):
            return "PAID IN ERROR:"
        draws = [getattr(event, "after", 0) for event in self.events if event[0] == "ball"]
        return "FURTHER PRIZE:" if max(draws) >= payment.count else "TIE:"

    def pay(self, number, pack, lines):
        self.made += 1
        self.payments.append(
            SimpleNamespace(
                card=number,
                face=pack[number],
                call=len(self.balls),
                lines=lines,
                ends_the_game=True,
                count=self.made,
            )
        )

    def winning_lines(self, card):
        return [
            at
            for at, line in enumerate(lines_of(card))
            if line <= set(self.balls) and (self.balls[-1] in line or not self.last_ball)
        ]

    @property
    def has_ended(self):
        return any(each.ends_the_game for each in self.payments)

    def verdict(self, number, pack):
        if payment := self.payment(number, pack):
            return f"ALREADY WON: on call {payment.call}, with "
        if self.has_sales and number not in self.sold:
            return "NOT SOLD"
        if self.has_sales and balls_in(self.events[: self.events.index(("sale", number))]):
            return "SOLD LATE"
        if not has_a_line(pack[number], self.balls):
            return "No bingo."
        return "BINGO" if has_a_line(pack[number], self.balls, self.last_ball) else "LATE"

    def payable(self, pack):
        return [number for number in pack if self.verdict(number, pack) == "BINGO"]

    def change(self, at, event):
        self.events[at] = Drawn(event, getattr(self.events[at], "after", 0))

    def put(self, ball, before):
        end = self.events.index(("ball", before)) if before else len(self.events)
        for at in reversed(range(end)):
            if self.events[at] == ("taken back", ball):
                self.change(at, ("ball", ball))
                return
            if self.events[at][0] == "ball":
                break
        after = getattr(self.events[end], "after", 0) if before else 0
        self.events.insert(end, Drawn(("ball", ball), after))

    def sell(self, number, in_time):
        self.has_sales = True
        if in_time or not self.balls:
            self.events = [("sale", number), *(e for e in self.events if e != ("sale", number))]
        elif number not in self.sold:
            self.events.append(("sale", number))

    def refund(self, number, pack):
        for each in [] if self.has_sales else pack:
            self.sell(each, in_time=True)
        self.events = [event for event in self.events if event != ("sale", number)]

    def mark_as_ruled(self):
        self.as_ruled = None
        self.as_ruled = copy.deepcopy(self)


class Night:
    def __init__(self, pack, typed):
        self.pack, self.games, self.now = pack, [Game()], 1
        self.verdicts = []  # The game and the card of each check.
        for command, *words in typed:
            getattr(self, command)(*words)

    @property
    def game(self):
        return self.games[self.now - 1]

    def judged(self, number):
        game = self.games[number - 1]
        return game.as_ruled or game if number < self.now else game

    def call(self, ball, before):
        self.game.put(ball, before)
        if not before:
            at = self.game.events.index(("ball", ball))
            self.game.events[at] = Drawn(("ball", ball), self.game.made)
        self.game.mark_as_ruled()

    def correct(self, wrong, right):
        at = self.game.events.index(("ball", wrong))
        self.game.change(at, ("ball", right) if right else ("taken back", wrong))
        self.game.mark_as_ruled()

    def check(self, number, card, lines, is_a_dispute):
        self.verdicts.append((number, card))
        if number <= len(self.games):  # Or else its `new-game` has been undone.
            game = self.games[number - 1]
            for each in filter(None, [game, game.as_ruled] * bool(lines)):
                each.pay(card, self.pack, lines)
            if not is_a_dispute:
                game.mark_as_ruled()

    def unpay(self, number, card):
        game = self.games[number - 1]
        for each in filter(None, [game, game.as_ruled]):
            while payment := each.payment(card, self.pack):
                each.payments.remove(payment)

    def play_on(self):
        for game in filter(None, [self.game, self.game.as_ruled]):
            for payment in game.payments:
                payment.ends_the_game = False

    def sell(self, card, in_time):
        for game in self.games[self.now - 1 :]:
            game.sell(card, in_time)

    def refund(self, card):
        for game in self.games[self.now - 1 :]:
            game.refund(card, self.pack)

    def rule(self, is_on):
        for game in self.games[self.now - 1 :]:
            game.last_ball = is_on

    def new_game(self):
        if self.now == len(self.games):
            self.games.append(Game(self.game.sold, self.game.has_sales, self.game.last_ball))
        self.now += 1

    def reopen(self):
        self.now -= 1

    def swap(self, by):
        """Cards 1 and 2 change faces."""
        self.pack = {**self.pack, 1: self.pack[2], 2: self.pack[1]}
        if by == "face":
            other = {1: 2, 2: 1}
            self.verdicts = [(game, other.get(card, card)) for game, card in self.verdicts]
            for game in filter(None, [*self.games, *(game.as_ruled for game in self.games)]):
                game.events = [
                    ("sale", other.get(event[1], event[1])) if event[0] == "sale" else event
                    for event in game.events
                ]
                for payment in game.payments:
                    payment.card = other.get(payment.card, payment.card)
