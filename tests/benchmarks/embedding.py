"""What saves, views and many cards cost a host. Run: python tests/benchmarks/embedding.py"""

import json
import sys
from collections import deque
from functools import partial
from pathlib import Path

from core import longest_game
from measuring import ratio, report

import classic_bingo as bingo
from classic_bingo import fairness, saves, wire

sys.path.append(str(Path(__file__).parents[1]))
import manual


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


def checking_over_loading(seats):
    """A check of a won game's last view, over the loading of that game's save."""
    secret, texts = "7" * 128, {f"Player {seat}": f"{seat:043}" for seat in range(seats)}
    seals = {name: fairness.seal(text) for name, text in texts.items()}
    promise = fairness.promise(secret, seals, rules=bingo.Rules(max_players=1_000))
    game = fairness.deal(promise, secret, texts)
    while not (able := [p.name for p in game.players if bingo.can_declare(game, p.name)]):
        game = bingo.call(game, game.caller)
        for player in game.players:
            game = bingo.daub_all(game, player.name)
    game = bingo.declare(game, able[0])
    check = partial(fairness.check_deal, mine=texts["Player 1"])
    checking = repeated(1_000 // seats, check, wire.view(game, "Player 1"), promise, secret, texts)
    return ratio(checking, repeated(1_000 // seats, saves.loads, saves.dumps(game)))


def gains_of_a_kept_game():
    """The manual's recipe against plain saves: for a view, and for a move with its view."""
    recipe = manual.recipe("kept: dict")
    game = after_calls(25, 60, cards_each=2, shared_wins=True, play_on=True)
    save = saves.dumps(game)
    plain, keeping = (saves.loads, saves.dumps), [partial(recipe[f], 1) for f in ("loads", "dumps")]

    def request(loads, dumps, message):
        recipe["kept"][1] = save, game
        loaded = loads(save.encode().decode())  # A database gives an equal text, not the same one.
        if message:
            dumps(loaded := wire.apply(loaded, loaded.caller, message))
        wire.view(loaded, "Player 2")

    for message in None, '{"move": "call"}':
        yield ratio(*(repeated(20, request, *way, message) for way in (plain, keeping)))


def results():
    for name, figure in zip(("A view", "A move"), gains_of_a_kept_game(), strict=True):
        yield report(f"{name} at 60 seats: loading the game / keeping it", figure, at_least=2)
    for seats in 8, 1_000:
        figure = checking_over_loading(seats)
        yield report(f"check_deal / loading the save, {seats:,} seats", figure, at_most=2)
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
