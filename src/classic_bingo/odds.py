"""The chance of a bingo, counted exactly. docs/odds.md explains the method."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable
from fractions import Fraction
from functools import lru_cache
from math import comb, perm

from classic_bingo import FREE, SINGLE_LINES, BallLike, Card, PatternRegistry
from classic_bingo._core.ball import call_history
from classic_bingo._core.card import require_card
from classic_bingo._core.inputs import whole_number
from classic_bingo._core.patterns import require_registry

__all__ = ["chance_by_call", "chance_within", "expected_calls"]

_MAX_CARDS = 1_000_000_000
_CENTRE = {(2, 2)}


def chance_by_call(
    calls: int, cards: int = 1, *, patterns: PatternRegistry = SINGLE_LINES
) -> float:
    """The chance that one or more random cards have a line after that many calls.

    Args:
        calls: From 0 to 75.
        cards: How many are in play. More than one needs the ``odds`` extra.

    Raises:
        InvalidInputError: ``invalid_argument`` or ``invalid_pattern``.

    >>> round(chance_by_call(20), 6)
    0.022874
    """
    calls = whole_number(calls, "calls", 0, 75)
    return float(
        _curve(whole_number(cards, "cards", 1, _MAX_CARDS), require_registry(patterns))[calls]
    )


def expected_calls(cards: int = 1, *, patterns: PatternRegistry = SINGLE_LINES) -> float:
    """The mean number of calls until the first line among random cards.

    Args:
        cards: How many are in play. More than one needs the ``odds`` extra.

    Raises:
        InvalidInputError: ``invalid_argument`` or ``invalid_pattern``.

    >>> round(expected_calls(), 2)
    41.37
    """
    curve = _curve(whole_number(cards, "cards", 1, _MAX_CARDS), require_registry(patterns))
    return float(sum(1 - Fraction(chance) for chance in curve))


def chance_within(
    card: Card, called: Iterable[BallLike], calls: int, *, patterns: PatternRegistry = SINGLE_LINES
) -> float:
    """The chance that this card has a line within so many more calls.

    Args:
        called: The balls that are out already.
        calls: How many more are drawn, from 0 to 75. It stops when the cage is empty.

    Raises:
        InvalidInputError: ``invalid_card``, ``invalid_ball``, ``invalid_pattern`` or
            ``invalid_argument``.

    >>> import classic_bingo as bingo
    >>> chance_within(bingo.deal_card(1, seed=7), [14, 24, 46], 1) == 1 / 72
    True
    """
    rows, history = require_card(card).rows, {FREE, *call_history(called)}
    calls, left = whole_number(calls, "calls", 0, 75), 76 - len(history)
    covered = {(r, c) for r in range(5) for c in range(5) if rows[r][c] in history}
    return float(
        _chance(_by_size(_terms(require_registry(patterns), covered)), min(calls, left), left)
    )


def _terms(patterns: PatternRegistry, covered: Collection[tuple[int, int]]) -> dict[int, int]:
    """Inclusion-exclusion: P(a line) is the sum of weight * P(all of these cells are called).

    A set of cells is an int, with five bits for each column.
    """
    terms: dict[int, int] = {}
    for pattern in patterns.values():
        line = 0
        for row, column in set(pattern.cells).difference(covered):
            line |= 1 << (5 * column + row)
        # P(earlier or this) = P(earlier) + P(this) - P(earlier and this).
        earlier = list(terms.items())
        terms[line] = terms.get(line, 0) + 1
        for cells, weight in earlier:
            terms[cells | line] = terms.get(cells | line, 0) - weight
    return terms


def _by_size(terms: dict[int, int]) -> Counter[int]:
    sizes: Counter[int] = Counter()
    for cells, weight in terms.items():
        sizes[cells.bit_count()] += weight
    return sizes


def _chance(sizes: Counter[int], calls: int, balls: int) -> Fraction:
    """Any m given balls are all among the calls with chance C(calls, m) / C(balls, m)."""
    return sum((Fraction(w * comb(calls, m), comb(balls, m)) for m, w in sizes.items()), Fraction())


@lru_cache(maxsize=128)
def _curve(cards: int, patterns: PatternRegistry) -> tuple[Fraction | float, ...]:
    """The chance of a bingo by each call from 0 to 75."""
    terms = _terms(patterns, _CENTRE)
    if cards > 1:
        return _shared_draw_curve(terms, cards)
    sizes = _by_size(terms)
    return tuple(_chance(sizes, calls, 75) for calls in range(76))


def _shared_draw_curve(terms: dict[int, int], cards: int) -> tuple[float, ...]:
    """Cards share one draw, and are independent only given how many balls each column has had."""
    from classic_bingo._numpy import np

    # The terms' weights, by how many cells they take from each column: 6^5 of them.
    weights = np.zeros((6,) * 5)
    for cells, weight in terms.items():
        weights[tuple((cells >> 5 * column & 31).bit_count() for column in range(5))] += weight

    # With k balls out of a column, m of its cells are all called with chance all_called[m][k].
    all_called = np.array([[perm(k, m) / perm(15, m) for k in range(16)] for m in range(6)])
    one, ways, calls = weights, np.ones(1), np.zeros(1, np.intp)
    for _ in range(5):  # Each turn trades one column's axis of m for an axis of k: 16^5 at last.
        one = np.einsum("m...,mk->...k", one, all_called)
        ways = np.outer(ways, [comb(15, k) for k in range(16)]).ravel()
        calls = np.add.outer(calls, np.arange(16)).ravel()

    with np.errstate(divide="ignore"):  # 1 - (1 - one)**cards, keeping small chances accurate.
        some = -np.expm1(cards * np.log1p(-one.ravel().clip(0, 1)))
    curve = np.bincount(calls, ways * some) / np.bincount(calls, ways)
    return tuple(np.maximum.accumulate(curve).tolist())  # Rounding must not make it fall.
