"""The speed of odds and simulation. Run: python tests/benchmarks/chances.py"""

import random
import sys

import baseline
from measuring import peak_memory, ratio, report

import classic_bingo as bingo
from classic_bingo.odds import chance_within
from classic_bingo.simulation import simulate

PACK = bingo.deal_cards(10_000, seed=1)


def simulating(cards, games):
    return lambda: simulate(PACK[:cards], games, seed=1)


def playing(cards, games):
    return lambda: [baseline.play(cards) for _ in range(games)]


def results():
    # With nothing called, the sum has the most terms.
    figure = ratio(lambda: [chance_within(card, [], 20) for card in PACK[:100]], playing(8, 100))
    yield report("chance_within / one 8-card baseline game", figure, at_most=10)

    for cards, games, plain, target in (1, 1_000_000, 1_000, 500), (100, 200_000, 50, 2_500):
        figure = games / plain / ratio(simulating(cards, games), playing(cards, plain))
        yield report(f"Games per second, {cards} in play / baseline", figure, at_least=target)

    figure = ratio(simulating(100, 1_000_000), simulating(100, 100_000), rounds=5) / 10
    yield report("Time per game, 1,000,000 games / 100,000", figure, at_most=1.5)
    for cards in 1_000, 10_000:
        figure = ratio(simulating(cards, 20_000), simulating(100, 20_000), rounds=5) * 100 / cards
        yield report(f"Time per card, {cards:,} cards / 100", figure, at_most=1.5)
    figure = peak_memory(simulating(8, 20_000_000)) / peak_memory(simulating(8, 1_000_000))
    yield report("Peak memory, 20,000,000 games / 1,000,000", figure, at_most=1.1)


if __name__ == "__main__":
    random.seed(1)
    sys.exit(not all(list(results())))
