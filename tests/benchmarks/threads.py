"""Separate games on two threads. Run, free-threaded: python tests/benchmarks/threads.py"""

import sys
from concurrent.futures import ThreadPoolExecutor

from core import play
from measuring import ratio, report

GAMES = 1_200


def on_threads(count):
    def share(first):
        for seed in range(first, GAMES, count):
            play(8, seed)

    def work():
        with ThreadPoolExecutor(count) as threads:
            list(threads.map(share, range(count)))

    return work


if __name__ == "__main__":
    if getattr(sys, "_is_gil_enabled", lambda: True)():
        sys.exit("This needs a free-threaded Python, such as conda-forge's python-freethreading.")
    figure = ratio(on_threads(1), on_threads(2), rounds=9)
    sys.exit(not report("Games a second on two threads / on one", figure, at_least=1.3))
