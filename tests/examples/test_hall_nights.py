"""Random nights at the desk, against a model that keeps one list of all that happened in a game."""

import random
import re

import paper_hall
import pytest

import classic_bingo as bingo
from classic_bingo.packs import Pack
from classic_bingo.render import pack_csv

CARDS = dict(enumerate(bingo.deal_cards(4, seed=7), 1))
CARDS[5] = CARDS[1]  # So that there are ties.
VERDICTS = ["NOT SOLD", "SOLD LATE", "ALREADY WON", "No bingo.", "LATE", "BINGO"]
MOVES = {
    "call": 30, "check": 30, "dispute": 3, "sell": 4, "in time": 4, "refund": 1, "rule": 2,
    "new game": 3, "correct": 3, "take back": 4, "missed": 4,
}  # fmt: skip


def lines_of(card):
    rows = card.rows
    diagonals = [[rows[i][i] for i in range(5)], [rows[i][4 - i] for i in range(5)]]
    return [set(line) - {0} for line in [*rows, *zip(*rows, strict=True), *diagonals]]


def balls_in(events):
    return [event[1] for event in events if event[0] == "ball"]


def has_a_line(number, balls, last_ball):
    lines = [line for line in lines_of(CARDS[number]) if line <= set(balls)]
    return any(balls[-1] in line for line in lines) if last_ball else bool(lines)


class Game:
    """Its events are ("ball", ball), ("sale", card) and ("win", card, rule), in order."""

    def __init__(self, sold=(), has_sales=False, last_ball=True):
        self.events = [("sale", number) for number in sold]
        self.has_sales, self.last_ball = has_sales, last_ball

    def sold(self):
        return [event[1] for event in self.events if event[0] == "sale"]

    def wins(self):
        return {event[1]: at for at, event in enumerate(self.events) if event[0] == "win"}

    def verdict(self, number):
        balls = balls_in(self.events)
        if self.has_sales and number not in self.sold():
            return "NOT SOLD"
        if self.has_sales and balls_in(self.events[: self.events.index(("sale", number))]):
            return "SOLD LATE"
        if number in self.wins() and balls_in(self.events[self.wins()[number] :]):
            return "ALREADY WON"
        if not has_a_line(number, balls, last_ball=False):
            return "No bingo."
        return "BINGO" if has_a_line(number, balls, self.last_ball) else "LATE"

    def payable(self):
        return [number for number in CARDS if self.verdict(number) == "BINGO"]

    def remove(self, kind, what):
        self.events = [event for event in self.events if event[:2] != (kind, what)]

    def undo_wins(self):
        undone = [
            number
            for number, at in self.wins().items()
            if not has_a_line(number, balls_in(self.events[:at]), self.events[at][2])
        ]
        for number in undone:
            self.remove("win", number)
        return sorted(undone)


def numbers_after(opening, said):
    lines = [line for line in said.splitlines() if line.startswith(opening)]
    return [int(n) for line in lines for n in re.findall(r"\d+", line.rpartition(":")[2])]


def check(desk, game, number, *options):
    said, expected = desk("check", number, *options), game.verdict(number)
    assert said.splitlines()[-1].startswith(expected), said
    others = [n for n in game.payable() if n != number] if expected == "BINGO" else []
    assert numbers_after("TIE", said) == others
    return expected


def play(desk, chance, seen):
    """Make each move at the desk and in the model, and compare the two after it."""
    games = [Game()]
    likely = [ball for number in (1, 2) for ball in CARDS[number].rows[2] if ball]
    for _ in range(90):
        game, number = games[-1], chance.choice([1, 1, 2, 2, 3, 5])
        out = balls_in(game.events)
        wanted = [ball for ball in likely if ball not in out] if chance.random() < 0.9 else []
        ball = chance.choice(wanted or [ball for ball in range(1, 76) if ball not in out])
        move = chance.choices(*zip(*MOVES.items(), strict=True))[0]

        if move == "call":
            desk("call", ball)
            game.events.append(("ball", ball))
        elif move == "check":
            seen.add(result := check(desk, game, number))
            if result == "BINGO":
                game.remove("win", number)
                game.events.append(("win", number, game.last_ball))
        elif move == "dispute":
            index = chance.randrange(len(games))
            check(desk, games[index], number, "--game", index + 1)
        elif move == "sell":
            desk("sell", number)
            game.events += [] if number in game.sold() else [("sale", number)]
            game.has_sales = True
        elif move == "in time":
            desk("sell", number, "--in-time")
            game.remove("sale", number)
            game.events.insert(0, ("sale", number))
            game.has_sales = True
        elif move == "refund" and game.has_sales:
            desk("refund", number)
            game.remove("sale", number)
        elif move == "rule":
            game.last_ball = not game.last_ball
            desk("last-ball", "on" if game.last_ball else "off")
        elif move == "new game":
            desk("new-game")
            games.append(Game(game.sold(), game.has_sales, game.last_ball))
            if chance.random() < 0.5:
                desk("reopen")
                games.pop()
        elif move in ("correct", "take back", "missed") and out:
            at = game.events.index(("ball", other := chance.choice(out)))
            words, put = {
                "correct": (["correct", other, ball], [ball]),
                "take back": (["take-back", other], []),
                "missed": (["call", ball, "--before", other], [ball, other]),
            }[move]
            said = desk(*words)
            game.events[at : at + 1] = [("ball", each) for each in put]
            undone = game.undo_wins()
            assert numbers_after("This undoes", said) == undone
            seen.update(["undone"] if undone else [])

        game, said = games[-1], desk("status")
        assert numbers_after("Called", said) == balls_in(game.events)
        assert numbers_after("Won", said) == game.payable()
        assert numbers_after("Checked winners", said) == sorted(game.wins())
        assert numbers_after("Late", said) == [n for n in CARDS if game.verdict(n) == "LATE"]


@pytest.mark.slow
def test_every_verdict_on_a_random_night_is_the_models(tmp_path):
    (file := tmp_path / "pack.csv").write_text(pack_csv(Pack(CARDS)))
    parser, seen = paper_hall.arguments(), set()
    for seed in range(6):

        def desk(*words, folder=tmp_path / str(seed)):
            return "\n".join(paper_hall.run(parser.parse_args(map(str, [folder, *words]))))

        desk("import", file)
        play(desk, random.Random(seed), seen)
    assert seen == {*VERDICTS, "undone"}
