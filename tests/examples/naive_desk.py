"""A naive desk. It changes its games in place, and undoes by playing the night again."""

import copy
from itertools import zip_longest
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


class Game:
    """Its events are ("ball", ball), ("taken back", ball) and ("sale", card)."""

    def __init__(self, sold=(), has_sales=False, last_ball=True):
        self.events = [("sale", number) for number in sold]
        self.has_sales, self.last_ball = has_sales, last_ball
        self.as_ruled = None  # A copy, from its last call or check.
        self.payments = []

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
        if not has_a_line(pack[payment.card], self.balls):
            return "PAID IN ERROR:"
        pairs = list(zip_longest(payment.balls, self.balls))
        if any(then not in (now, None) for then, now in pairs):
            return "CALLS CHANGED:"
        return "TIE:" if pairs[-1][0] else "FURTHER PRIZE:"

    def completing_calls(self, card):
        whole = [line for line in lines_of(card) if line <= set(self.balls)]
        return sorted(max(map(self.balls.index, line)) + 1 for line in whole)

    def lacking(self, card):
        """The balls that would each complete a line."""
        missing = [line - set(self.balls) for line in lines_of(card)]
        return sorted({ball for balls in missing if len(balls) == 1 for ball in balls})

    def pay(self, number, pack):
        self.payments.append(
            SimpleNamespace(card=number, face=pack[number], balls=self.balls, ends_the_game=True)
        )

    @property
    def has_ended(self):
        return any(each.ends_the_game for each in self.payments)

    def verdict(self, number, pack):
        if payment := self.payment(number, pack):
            return f"ALREADY WON: on call {len(payment.balls)}, with "
        if self.has_sales and number not in self.sold:
            return "NOT SOLD"
        if self.has_sales and balls_in(self.events[: self.events.index(("sale", number))]):
            return "SOLD LATE"
        if not has_a_line(pack[number], self.balls):
            return "No bingo."
        return "BINGO" if has_a_line(pack[number], self.balls, self.last_ball) else "LATE"

    def payable(self, pack):
        return [number for number in pack if self.verdict(number, pack) == "BINGO"]

    def put(self, ball, before):
        """If forgetting that it was taken back gives the wanted calls, it was there all along."""
        wanted = self.balls
        wanted.insert(wanted.index(before) if before else len(wanted), ball)
        pasts = [
            [*self.events[:at], ("ball", ball), *self.events[at + 1 :]]
            for at, event in enumerate(self.events)
            if event == ("taken back", ball)
        ]
        if fitting := [events for events in pasts if balls_in(events) == wanted]:
            self.events = fitting[-1]
        elif before:
            self.events.insert(self.events.index(("ball", before)), ("ball", ball))
        else:
            self.events.append(("ball", ball))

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
        self.game.mark_as_ruled()

    def correct(self, wrong, right):
        at = self.game.events.index(("ball", wrong))
        self.game.events[at] = ("ball", right) if right else ("taken back", wrong)
        self.game.mark_as_ruled()

    def check(self, number, card, is_a_win, is_a_dispute):
        self.verdicts.append((number, card))
        if number <= len(self.games):  # Or else its `new-game` has been undone.
            game = self.games[number - 1]
            for each in filter(None, [game, game.as_ruled] * is_a_win):
                each.pay(card, self.pack)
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
