"""The simulator's inner loop: thousands of games side by side, one to each column of an array.

Nothing is shuffled. Each ball gets a random key, and balls come out in the order of their keys.
A line is complete at the largest key on it, and a game ends at the smallest of those.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from classic_bingo import Ball, Card, PatternRegistry
from classic_bingo._numpy import NDArray, np

_KEY = np.dtype("<u2")
_BLOCK = 16_384  # Cards times games in one step: 25 cells of it fit a core's cache.
_MAX_GAMES = 8_192


@attrs.frozen(eq=False)
class Tally:
    """Sums over games."""

    calls: NDArray[Any]  # For each call from 0 to 75, the games that ended on it.
    winners: NDArray[Any]  # For each count of cards from 0, the games that so many won.
    wins: NDArray[Any]  # For each card.
    kinds: NDArray[Any]  # For each kind of line.

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.calls + other.calls,
            self.winners + other.winners,
            self.wins + other.wins,
            self.kinds + other.kinds,
        )


@attrs.frozen(eq=False)
class Hall:
    """The cards in play, as arrays. This is all that a worker is sent."""

    cells: NDArray[Any]  # [cell, card]: the row of keys for that number. Row 0 is "called".
    lines: dict[str, list[list[int]]]  # For each kind, the cells of each line.
    balls: int  # How many are left in the cage.

    @classmethod
    def of(cls, cards: Sequence[Card], called: Sequence[Ball], patterns: PatternRegistry) -> "Hall":
        left = [number for number in range(1, 76) if number not in called]
        rows = np.zeros(76, np.uint8)
        rows[left] = range(1, len(left) + 1)
        lines: dict[str, list[list[int]]] = {}
        for pattern in patterns.values():
            lines.setdefault(pattern.kind, []).append([5 * r + c for r, c in pattern.cells])
        return cls(rows[np.array([sum(card.rows, ()) for card in cards]).T], lines, len(left))

    @property
    def batch(self) -> int:
        """How many games are played side by side."""
        return max(32, min(_MAX_GAMES, 2**20 // self.cells.shape[1]))


def play(hall: Hall, seed: list[int], task: int, games: int) -> Tally:
    """One task's games. The result depends on these arguments alone."""
    bits = np.random.SFC64(np.random.SeedSequence(seed, spawn_key=[task]))
    sizes = [min(hall.batch, games - start) for start in range(0, games, hall.batch)]
    tallies = (tally for size in sizes for tally in _play_batch(hall, bits, size))
    return sum(tallies, next(tallies))


def _play_batch(hall: Hall, bits: np.random.BitGenerator, games: int) -> Iterator[Tally]:
    count = (hall.balls + 1) * games
    raw = bits.random_raw(-(-count * _KEY.itemsize // 8)).astype("<u8", copy=False)
    keys = raw.view(_KEY)[:count].reshape(-1, games)
    keys |= 1  # Key 0 is for what is called already.
    keys[0] = 0
    tally, tied = _judge(hall, keys)
    yield tally
    if tied.any():
        # Two balls share the deciding key. Dropping such games would bias the rest, so their
        # equal keys are put in order by 48 more random bits, and they are judged again.
        keys = keys[:, tied]
        longer = keys.astype(np.uint64) << 48 | bits.random_raw(keys.shape) >> 16
        ranks = longer.argsort(axis=0, kind="stable").argsort(axis=0)
        yield _judge(hall, ranks.astype(_KEY))[0]


def _judge(hall: Hall, keys: NDArray[Any]) -> tuple[Tally, NDArray[Any]]:
    """The tally of the games that these keys decide, and a mask of those that they do not."""
    by_card, by_kind = _first_lines(hall, keys)
    end = by_kind.min(axis=0)
    calls = _count(keys[1:] <= end)
    tied = _count(keys[1:] == end) > 1
    end[tied] = 0  # Matches no line: if any line had key 0, there would be no tie.

    card, game = np.divmod(np.flatnonzero(by_card == end), len(end))
    sharers = np.bincount(game)
    winners = np.bincount(sharers, minlength=len(by_card) + 1)
    winners[0] = 0  # Those games are not decided yet.
    tally = Tally(
        calls=np.bincount(calls[~tied] + (75 - hall.balls), minlength=76),
        winners=winners,
        wins=np.bincount(card, 1 / sharers[game], minlength=len(by_card)),
        kinds=np.array([np.count_nonzero(row == end) for row in by_kind]),
    )
    return tally, tied


def _first_lines(hall: Hall, keys: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """In each game, the key that completes each card's first line, and each kind's."""
    cards, games = hall.cells.shape[1], keys.shape[1]
    never = np.iinfo(_KEY).max
    by_card = np.full((cards, games), never, _KEY)
    by_kind = np.full((len(hall.lines), games), never, _KEY)
    step = max(1, _BLOCK // games)
    for start in range(0, cards, step):
        block, cells = (
            by_card[start : start + step],
            list(keys[hall.cells[:, start : start + step]]),
        )
        for best, lines in zip(by_kind, hall.lines.values(), strict=True):
            first = _fold(
                np.minimum, [_fold(np.maximum, [cells[i] for i in line]) for line in lines]
            )
            np.minimum(block, first, out=block)
            np.minimum(best, first.min(axis=0), out=best)
    return by_card, by_kind


def _fold(pick: np.ufunc, arrays: list[NDArray[Any]]) -> NDArray[Any]:
    result: NDArray[Any] = pick(arrays[0], arrays[-1])
    for array in arrays[1:-1]:
        pick(result, array, out=result)
    return result


def _count(marks: NDArray[Any]) -> NDArray[Any]:
    return marks.view(np.uint8).sum(axis=0, dtype=np.uint8)  # type: ignore[no-any-return]
