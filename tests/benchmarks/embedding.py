"""What saves, views and many cards cost a host. Run: python tests/benchmarks/embedding.py"""

import json
import sys
from collections import deque

from core import longest_game
from measuring import ratio, report

import classic_bingo as bingo
from classic_bingo import fairness, saves, wire


def load_time_per_event(seats, yardstick):
    big, small = (deque(longest_game(n), maxlen=1).pop() for n in (seats, yardstick))
    big_text, small_text = saves.dumps(big), saves.dumps(small)
    slower = ratio(lambda: saves.loads(big_text), lambda: saves.loads(small_text), rounds=7)
    return slower * len(small.log) / len(big.log)


def after_calls(calls, seats, **rules):
    """A game in which everybody has daubed after each call."""
    game = bingo.new_game(
        seats, seed=1, rules=bingo.Rules(min_players=1, max_players=1_000, **rules)
    )
    for _ in range(calls):
        game = bingo.call(game, game.caller)
        for player in game.players:
            game = bingo.daub_all(game, player.name)
    return game


def repeated(times, work, *arguments):
    def run():
        for _ in range(times):
            work(*arguments)

    return run


def tell_everybody(seats):
    """The news of the 25th ball, to 1,000 seats in all."""
    game, since = after_calls(25, seats), len(after_calls(24, seats).log)

    def tell():
        wire.view(game, since=since)
        for player in game.players:
            wire.you(game, player.name)

    return repeated(1_000 // seats, tell)


def daub_and_ask(cards):
    """Each daub of 25 calls, with `can_declare` after it; and how many daubs that is."""
    game = after_calls(25, 1, cards_each=cards)
    daubs = [
        (bingo.rewind(game, keep=index), event.ball)
        for index, event in enumerate(game.log)
        if isinstance(event, bingo.Daub)
    ]

    def play():
        for before, ball in daubs:
            bingo.can_declare(bingo.daub(before, "Player 1", ball), "Player 1")

    return repeated(50, play), len(daubs)


def checking_and_dealing(seats):
    """A check of a won game's last view, with its whole log; and the deal of that game."""
    secret, texts = "7" * 128, [f"Text {seat}" for seat in range(seats)]
    rules, seed = bingo.Rules(max_players=1_000), fairness.joint_seed(secret, texts)
    game = bingo.new_game(seats, seed=seed, rules=rules)
    while not (able := [p.name for p in game.players if bingo.can_declare(game, p.name)]):
        game = bingo.call(game, game.caller)
        for player in game.players:
            game = bingo.daub_all(game, player.name)
    view = wire.view(bingo.declare(game, able[0]), "Player 1")
    promise, times = fairness.promise(secret, seats, rules=rules), 1_000 // seats
    check = repeated(times, fairness.check_deal, view, promise, secret, texts)
    return check, repeated(times, lambda: bingo.new_game(seats, seed=seed, rules=rules))


def results():
    (check, deal), (big_check, _) = checking_and_dealing(8), checking_and_dealing(1_000)
    yield report("check_deal / new_game, 8 seats", ratio(check, deal), at_most=5)
    yield report("check_deal: a seat at 1,000 / a seat at 8", ratio(big_check, check), at_most=1)
    figure = ratio(tell_everybody(1_000), tell_everybody(10))
    yield report("Telling everybody: a seat at 1,000 / a seat at 10", figure, at_most=1.5)
    for name, rules, most in ("classic", {}, 12), ("hosted", {"shared_wins": True}, 15):
        text = saves.dumps(after_calls(25, 8, **rules))
        figure = ratio(repeated(100, saves.loads, text), repeated(100, json.loads, text))
        yield report(f"Loading a {name} table of 8 / json.loads", figure, at_most=most)
    (many, many_daubs), (one, few_daubs) = daub_and_ask(48), daub_and_ask(1)
    figure = ratio(many, one) * few_daubs / many_daubs
    yield report("A daub and can_declare, 48 cards / 1 card", figure, at_most=5.5)
    for seats, most in (100, 1.5), (1_000, 2):
        figure = load_time_per_event(seats, 10)
        yield report(f"Load time per event, {seats:,} seats / 10 seats", figure, at_most=most)


if __name__ == "__main__":
    sys.exit(not all(list(results())))
