"""Timing in turns, so that a machine's changing speed falls on both sides of a ratio."""

import statistics
import time
import tracemalloc


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def ratio(work, yardstick, rounds=15):
    """The median, over the rounds, of the time of `work` over the time of `yardstick`."""
    return statistics.median(seconds(work) / seconds(yardstick) for _ in range(rounds))


def peak_memory(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def report(what, figure, *, at_most=None, at_least=None):
    """Print a figure beside its target, and return whether it meets it."""
    met = figure <= at_most if at_least is None else figure >= at_least
    target = f"at most {at_most:,}" if at_least is None else f"at least {at_least:,}"
    print(f"{what:<62}{figure:>10,.2f}  {target:<15} {'ok' if met else 'MISSED'}", flush=True)
    return met
