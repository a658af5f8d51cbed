"""Playing the very cards at a table many times over. Needs the ``odds`` extra."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterable, Mapping
from concurrent.futures import Executor, Future
from contextlib import closing
from itertools import islice

import attrs

from classic_bingo import (
    SINGLE_LINES,
    BallLike,
    CallPool,
    Card,
    ErrorCode,
    InvalidInputError,
    PatternRegistry,
    Seed,
)
from classic_bingo._core.ball import call_history
from classic_bingo._core.card import require_cards
from classic_bingo._core.inputs import MAX_NUMBER, whole_number
from classic_bingo._core.patterns import require_registry
from classic_bingo.packs import Pack
from classic_bingo.simulation._batches import Hall, Tally, play

__all__ = ["Simulation", "simulate"]

_BATCHES_PER_TASK = 32
_TASKS_IN_FLIGHT = 64


@attrs.frozen(match_args=False)
class Simulation:
    """What ``simulate`` found.

    Attributes:
        games: How many were played.
        calls: 76 counts. ``calls[n]`` is the number of games that ended on call n.
        winners: ``winners[n]`` is the number of games whose last call completed exactly n cards.
            It ends at the largest n that occurred. ``sum(winners[2:])`` games were ties.
        mean_winners: The mean number of cards that the last call completes.
        win_share: For each card, its share of the wins, with ties split.
    """

    games: int
    calls: tuple[int, ...]
    winners: tuple[int, ...]
    mean_winners: float
    win_share: tuple[float, ...]
    _kind_share: tuple[tuple[str, float], ...]

    @property
    def mean_calls(self) -> float:
        """The mean length of a game, counting the calls that it started from."""
        return sum(call * games for call, games in enumerate(self.calls)) / self.games

    @property
    def kind_share(self) -> Mapping[str, float]:
        """For each kind of line, the share of games in which a winner had one."""
        return dict(self._kind_share)


def simulate(
    cards: Iterable[Card] | Pack,
    games: int,
    *,
    seed: Seed | None = None,
    called: Iterable[BallLike] = (),
    patterns: PatternRegistry = SINGLE_LINES,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> Simulation:
    """Play these very cards to the first line, many times over.

    Args:
        cards: The cards in play. A ``Pack`` stands for its cards, in order.
        games: How many games to play.
        seed: Fixes the result, with any ``executor`` or none.
        called: Balls that are out before each game starts.
        patterns: The lines that win.
        executor: Where to do the work, such as a process pool. It is left open.
        progress: Called, in this thread, with each number of games just finished.

    Raises:
        InvalidInputError: ``invalid_argument``, ``invalid_ball``, ``invalid_card``,
            ``invalid_pattern`` or ``invalid_setup``.

    >>> import classic_bingo as bingo
    >>> found = simulate(bingo.deal_cards(8, seed=1), 100_000, seed=1)
    >>> round(found.mean_calls)
    27
    """
    cards = cards.values() if isinstance(cards, Pack) else cards
    hall = Hall.of(require_cards(cards), call_history(called), require_registry(patterns))
    games = whole_number(games, "games", 1, MAX_NUMBER)
    if isinstance(executor, type):
        raise _invalid(f"executor must be an instance, such as {executor.__name__}(), not a class.")
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise _invalid("executor must be a concurrent.futures.Executor.")
    if progress is not None and not callable(progress):
        raise _invalid("progress must be a function.")

    entropy = CallPool.shuffled(seed)._whole_order()  # So a seed means what it does to the deal.
    total = None
    with closing(_tallies(hall, entropy, games, executor)) as tallies:
        for tally in tallies:  # Always in the tasks' order, so that the floats add up the same.
            total = tally if total is None else total + tally
            if progress is not None:
                progress(int(tally.calls.sum()))
    assert total is not None
    winners = total.winners[: total.winners.nonzero()[0][-1] + 1].tolist()
    return Simulation(
        games,
        tuple(total.calls.tolist()),
        tuple(winners),
        sum(n * count for n, count in enumerate(winners)) / games,
        tuple((total.wins / games).tolist()),
        tuple(zip(hall.lines, (total.kinds / games).tolist(), strict=True)),
    )


def _tallies(
    hall: Hall, seed: list[int], games: int, executor: Executor | None
) -> Generator[Tally, None, None]:
    size = hall.batch * _BATCHES_PER_TASK
    # The index picks a task's random numbers, and stops Dask from merging equal tasks.
    tasks = (
        (hall, seed, index, min(size, games - start))
        for index, start in enumerate(range(0, games, size))
    )
    if executor is None:
        yield from (play(*task) for task in tasks)
        return
    waiting: deque[Future[Tally]] = deque()
    try:
        while True:
            for task in islice(tasks, _TASKS_IN_FLIGHT - len(waiting)):
                waiting.append(executor.submit(play, *task))
            if not waiting:
                return
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


def _invalid(message: str) -> InvalidInputError:
    return InvalidInputError(ErrorCode.INVALID_ARGUMENT, message)
