"""The shapes that win, and the check of a card against the calls."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

import attrs

from .ball import LETTERS, BallLike, call_history
from .card import ALL_CELLS, Card, require_card
from .errors import ErrorCode, InvalidInputError
from .inputs import collection, instance, refuse_repeats, sequence, show, whole_number

_INVALID = ErrorCode.INVALID_PATTERN


def _label(text: str) -> str:
    if not isinstance(text, str) or not text:
        raise InvalidInputError(_INVALID, f"A pattern's name and kind are text, not {show(text)}.")
    return text


def _in_reading_order(cells: Iterable[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    checked = []
    for cell in collection(cells, "A pattern's cells", 25, _INVALID):
        pair = sequence(cell, "A cell", 2, _INVALID)
        if len(pair) < 2:
            raise InvalidInputError(_INVALID, "A cell is a (row, column) pair.")
        row, column = (whole_number(n, "A row or column", 0, 4, _INVALID) for n in pair)
        checked.append((row, column))
    if not checked:
        raise InvalidInputError(_INVALID, "A pattern needs at least one cell.")
    refuse_repeats(checked, "the pattern", _INVALID)
    return tuple(sorted(checked))


@attrs.frozen
class Pattern:
    """A named set of cells. Those that can win are in ``SINGLE_LINES``.

    Args:
        name: Such as ``"row-1"``.
        kind: Such as ``"horizontal"``.
        cells: ``(row, column)`` pairs, counted from 0. They are kept in reading order.

    Raises:
        InvalidInputError: ``invalid_pattern``.

    >>> SINGLE_LINES["diagonal-main"].cells
    ((0, 0), (1, 1), (2, 2), (3, 3), (4, 4))
    """

    name: str = attrs.field(converter=_label)
    kind: str = attrs.field(converter=_label)
    cells: tuple[tuple[int, int], ...] = attrs.field(converter=_in_reading_order)
    _mask: int = attrs.field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_mask", sum(1 << (5 * r + c) for r, c in self.cells))


_LINES = (
    *(Pattern(f"row-{r + 1}", "horizontal", [(r, c) for c in range(5)]) for r in range(5)),
    *(Pattern(f"column-{LETTERS[c]}", "vertical", [(r, c) for r in range(5)]) for c in range(5)),
    Pattern("diagonal-main", "diagonal", [(i, i) for i in range(5)]),
    Pattern("diagonal-anti", "diagonal", [(i, 4 - i) for i in range(5)]),
)


def require_pattern(pattern: object) -> Pattern:
    return instance(pattern, Pattern, "A pattern", _INVALID)


def awardable(patterns: Iterable[Pattern]) -> tuple[Pattern, ...]:
    """One or more different patterns. This is what holds v1 to single lines."""
    listed = sequence(patterns, "The patterns", len(_LINES), _INVALID)
    if not listed:
        raise InvalidInputError(_INVALID, "At least one pattern is needed.")
    for pattern in listed:
        if require_pattern(pattern) not in _LINES:
            raise InvalidInputError(
                _INVALID, f"Version 1 awards single lines only; {show(pattern.name)} is not one."
            )
    refuse_repeats([pattern.name for pattern in listed], "the patterns", _INVALID)
    return tuple(listed)


@attrs.frozen(repr=False, match_args=False)
class PatternRegistry(Mapping[str, Pattern]):
    """The patterns that win a game: a read-only mapping by name, in which order counts.

    Args:
        patterns: One or more of ``SINGLE_LINES``. Version 1 awards nothing else.

    Raises:
        InvalidInputError: ``invalid_pattern``.

    >>> PatternRegistry(p for p in SINGLE_LINES.values() if p.kind == "diagonal")
    <PatternRegistry: diagonal-main, diagonal-anti>
    """

    _patterns: tuple[Pattern, ...] = attrs.field(converter=awardable, alias="patterns")
    _fewest_cells: int = attrs.field(init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_fewest_cells", min(len(p.cells) for p in self._patterns))

    def without(self, *names: str) -> PatternRegistry:
        """A house rule: this registry less the named patterns.

        Raises:
            InvalidInputError: ``invalid_pattern``.

        >>> len(SINGLE_LINES.without("diagonal-main", "diagonal-anti"))
        10
        """
        for name in names:
            if name not in self:
                raise InvalidInputError(
                    _INVALID, f"There is no pattern {show(name)} among {', '.join(self)}."
                )
        return PatternRegistry(p for p in self._patterns if p.name not in names)

    def __getitem__(self, name: str) -> Pattern:
        for pattern in self._patterns:
            if isinstance(name, str) and pattern.name == name:
                return pattern
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return (pattern.name for pattern in self._patterns)

    def __len__(self) -> int:
        return len(self._patterns)

    def __repr__(self) -> str:
        return f"<PatternRegistry: {', '.join(self)}>"

    def _within(self, cells: int) -> tuple[Pattern, ...]:
        """The patterns that lie wholly on these cells."""
        if cells.bit_count() < self._fewest_cells:  # Asked after every daub, and mostly too early.
            return ()
        found: tuple[Pattern, ...] = ()
        others = cells ^ ALL_CELLS
        for pattern in self._patterns:  # A generator would cost double.
            if not pattern._mask & others:
                found += (pattern,)
        return found

    def _called_on(self, card: Card, called: Sequence[int], last_ball: bool) -> tuple[Pattern, ...]:
        """The check behind both `declare` and `called_lines`."""
        lines = self._within(card._cells_holding(called))
        older = self._within(card._cells_holding(called[:-1])) if last_ball else ()
        return tuple(line for line in lines if line not in older)

    def _fewest_missing(self, cells: int) -> int:
        """How many cells the nearest pattern has that are not among these."""
        return min([(pattern._mask & ~cells).bit_count() for pattern in self._patterns])

    def _needs(self, card: Card, called: Iterable[int]) -> list[int]:
        """The card's numbers that are a pattern's only uncalled one."""
        covered = card._cells_holding(called)
        gaps = [pattern._mask & ~covered for pattern in self._patterns]
        return [card._number_in(gap) for gap in gaps if gap.bit_count() == 1]


SINGLE_LINES = PatternRegistry(_LINES)


def called_lines(
    card: Card,
    called: Iterable[BallLike],
    patterns: PatternRegistry = SINGLE_LINES,
    *,
    last_ball: bool = False,
) -> tuple[Pattern, ...]:
    """The lines that these calls complete on this card, daubed or not.

    It is the check behind ``declare``, for a paper card that is in no ``Game``.

    Args:
        last_ball: Give only the lines that hold the last of ``called``, which cannot be a set.

    Raises:
        InvalidInputError: ``invalid_card``, ``invalid_ball``, ``invalid_argument`` or
            ``invalid_pattern``.

    >>> import classic_bingo as bingo
    >>> card = bingo.deal_card(1, seed=7)
    >>> [line.name for line in bingo.called_lines(card, [14, 24, 1, 46, 74])]
    ['row-3']
    """
    require_card(card)
    balls = call_history(called, "The calls", in_order=instance(last_ball, bool, "last_ball"))
    return require_registry(patterns)._called_on(card, balls, last_ball)


def require_registry(patterns: object) -> PatternRegistry:
    return instance(patterns, PatternRegistry, "The patterns", _INVALID)
