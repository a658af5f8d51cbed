"""A shuffled cage's order, which the core's public names give only a ball at a time."""

from classic_bingo import CallPool


def whole_order(pool: CallPool) -> list[int]:
    """All 75 balls in drawing order, called or not."""
    for _ in pool.remaining:
        pool = pool.draw()
    return list(map(int, pool.called))
