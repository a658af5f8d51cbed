"""The cage: which balls are out, and which comes next."""

from __future__ import annotations

import attrs

from .ball import BALLS, Ball, BallLike, to_ball
from .deal import Seed, key_for, order_for
from .errors import ErrorCode, IllegalMoveError


@attrs.frozen(repr=False, match_args=False)
class CallPool:
    """Balls 1 to 75, each drawn at most once. It knows the undrawn order: keep it with the host.

    >>> print(CallPool.shuffled(7).draw().last)
    G-53
    """

    # All 75 in drawing order; but of a physical cage, only those that have come out.
    _order: tuple[Ball, ...] = attrs.field(repr=False)
    _drawn: int = 0

    @classmethod
    def shuffled(cls, seed: Seed | None = None) -> CallPool:
        """A full cage, in the order of the seed's first game. Raises `invalid_setup`."""
        return cls(tuple(order_for(key_for(seed), 1)))

    @property
    def called(self) -> tuple[Ball, ...]:
        """The calls so far, in order."""
        return self._order[: self._drawn]

    @property
    def last(self) -> Ball | None:
        """The latest call, or `None` before the first."""
        return self._order[self._drawn - 1] if self._drawn else None

    @property
    def remaining(self) -> tuple[Ball, ...]:
        """The uncalled balls, ascending."""
        return tuple(sorted(set(BALLS).difference(self.called)))

    def draw(self, ball: BallLike | None = None) -> CallPool:
        """The pool after one more call: of the next ball, or else of the one given.

        Raises `invalid_ball`, `cage_empty`, `ball_required` or `already_called`.
        """
        ball = None if ball is None else to_ball(ball)
        self._require_a_ball_left()
        return self._after(self._pick(ball))

    def __repr__(self) -> str:
        return f"<CallPool: {self._drawn} called, last {self.last}>"

    @classmethod
    def _physical(cls) -> CallPool:
        """A real cage, whose order is known only as the balls come out."""
        return cls(())

    def _refilled(self) -> CallPool:
        return CallPool(self._order)

    def _whole_order(self) -> list[int]:
        """A shuffled cage's 75 balls in drawing order, called or not."""
        return list(map(int, self._order))

    def _require_a_ball_left(self) -> None:
        if self._drawn == 75:
            raise IllegalMoveError(ErrorCode.CAGE_EMPTY, "All 75 balls have been called.")

    def _pick(self, ball: Ball | None) -> Ball:
        """The ball to call: the one named, or else the next."""
        if ball is None:
            if self._drawn == len(self._order):
                raise IllegalMoveError(
                    ErrorCode.BALL_REQUIRED, "The cage is a physical one: say which ball came out."
                )
            return self._order[self._drawn]
        if self._has_called(ball):
            raise IllegalMoveError(ErrorCode.ALREADY_CALLED, f"{ball} has already been called.")
        return ball

    def _after(self, ball: Ball) -> CallPool:
        order, drawn = self._order, self._drawn
        if drawn == len(order) or order[drawn] != ball:  # Named, so it jumps the queue.
            order = (*order[:drawn], ball, *(other for other in order[drawn:] if other != ball))
        return CallPool(order, drawn + 1)

    def _has_called(self, ball: int) -> bool:
        order, drawn = self._order, self._drawn
        return drawn > 0 and (ball == order[drawn - 1] or ball in order[:drawn])  # Latest first.
