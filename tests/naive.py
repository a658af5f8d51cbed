"""Bingo written the obvious way, sharing nothing with the library, to test it against."""

LINES = {
    **{f"row-{r + 1}": [(r, c) for c in range(5)] for r in range(5)},
    **{f"column-{'BINGO'[c]}": [(r, c) for r in range(5)] for c in range(5)},
    "diagonal-main": [(0, 0), (1, 1), (2, 2), (3, 3), (4, 4)],
    "diagonal-anti": [(0, 4), (1, 3), (2, 2), (3, 1), (4, 0)],
}


def missing(rows, numbers, names=LINES):
    """For each named line, its numbers that are not among these."""
    return {
        name: [rows[r][c] for r, c in LINES[name] if (r, c) != (2, 2) and rows[r][c] not in numbers]
        for name in names
    }


def full_lines(rows, numbers, names=LINES):
    return [name for name, gap in missing(rows, numbers, names).items() if not gap]
