"""The speed and memory of the rules. Run: python tests/benchmarks/core.py"""

import copy
import pickle
import random
import sys
import tracemalloc

import baseline
from measuring import ratio, report

import classic_bingo as bingo

HALL = bingo.Rules(min_players=1, max_players=1_000)


def play(seats, seed):
    game = bingo.new_game(seats, seed=seed, rules=HALL)
    while True:
        game = bingo.call(game, game.caller)
        ball = game.pool.last
        for player in game.players:
            if ball in player.card:
                game = bingo.daub(game, player.name, ball)
                if bingo.can_declare(game, player.name):
                    return bingo.declare(game, player.name)


def seeds(seats):
    return range(max(40, 2_000 // seats))


def whole_games(seats):
    return lambda: [len(play(seats, seed).log) for seed in seeds(seats)]


def baseline_games(seats):
    return lambda: [baseline.play(seats) for _ in seeds(seats)]


def longest_game(seats=1_000):
    """Every state of a game in which all 75 balls are called and every number is daubed."""
    game = bingo.new_game(seats, seed=1, rules=HALL)
    yield game
    for _ in range(75):
        yield (game := bingo.call(game, game.caller))
        for player in game.players:
            if game.pool.last in player.card:
                yield (game := bingo.daub(game, player.name, game.pool.last))
    yield bingo.declare(game, game.caller)


def the_longest_game():
    tracemalloc.start()
    states = list(longest_game())
    megabytes = tracemalloc.get_traced_memory()[0] / 1e6
    tracemalloc.stop()
    won = states[-1]
    assert len(won.log) == 24_076
    for twin in pickle.loads(pickle.dumps(won)), copy.deepcopy(won):
        assert twin == won and hash(twin) == hash(won)

    def repeat_daub(index):
        before, event = states[index], won.log[index]
        return lambda: [bingo.daub(before, event.player, event.ball).win for _ in range(2_000)]

    yield report("Longest game: MB to keep all its states", megabytes, at_most=300)
    last_to_first = ratio(repeat_daub(24_074), repeat_daub(1))
    yield report("Longest game: last daub / first daub", last_to_first, at_most=1.5)


def results():
    for seats, target in (1, 2.3), (8, 1.08), (80, 0.85):
        figure = ratio(whole_games(seats), baseline_games(seats))
        yield report(f"Whole game, {seats} seated / baseline", figure, at_most=target)
    grids = [card.rows for card in bingo.deal_cards(10_000, seed=1)]
    figure = ratio(lambda: list(map(bingo.Card, grids)), lambda: bingo.deal_cards(10_000, seed=1))
    yield report("Card(rows) / dealing a card", figure, at_most=1)
    yield from the_longest_game()


if __name__ == "__main__":
    random.seed(1)
    sys.exit(not all(list(results())))
