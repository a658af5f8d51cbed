"""The time to load a save, as games grow. Run: python tests/benchmarks/embedding.py"""

import sys
from collections import deque

from core import longest_game
from measuring import ratio, report

from classic_bingo import saves


def load_time_per_event(seats, yardstick):
    big, small = (deque(longest_game(n), maxlen=1).pop() for n in (seats, yardstick))
    big_text, small_text = saves.dumps(big), saves.dumps(small)
    slower = ratio(lambda: saves.loads(big_text), lambda: saves.loads(small_text), rounds=7)
    return slower * len(small.log) / len(big.log)


def results():
    for seats in 100, 1_000:
        figure = load_time_per_event(seats, 10)
        yield report(f"Load time per event, {seats:,} seats / 10 seats", figure, at_most=1.5)


if __name__ == "__main__":
    sys.exit(not all(list(results())))
