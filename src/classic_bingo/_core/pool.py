"""The cage: which balls are out, and which comes next."""

from __future__ import annotations

import attrs

from .ball import BALLS, Ball, BallLike, to_ball
from .deal import Seed, key_for, order_for
from .errors import ErrorCode, IllegalMoveError


@attrs.frozen(repr=False, match_args=False)
class CallPool:
    """The cage: balls 1 to 75, each drawn at most once.

    Get one from ``Game.pool`` or ``CallPool.shuffled``. It knows the undrawn order, so keep it
    with the host.

    >>> pool = CallPool.shuffled(7).draw().draw()
    >>> print(*pool.called, "and", len(pool.remaining), "left")
    G-53 B-14 and 73 left
    """

    # All 75 in drawing order; but of a physical cage, only those that have come out.
    _order: tuple[Ball, ...] = attrs.field(repr=False)
    _drawn: int = 0

    @classmethod
    def shuffled(cls, seed: Seed | None = None) -> CallPool:
        """A full cage, in the order of the seed's first game.

        Raises:
            InvalidInputError: ``invalid_setup``, for a bad seed.

        >>> CallPool.shuffled(7)
        <CallPool: 0 called, last None>
        """
        return cls(tuple(order_for(key_for(seed), 1)))

    @property
    def called(self) -> tuple[Ball, ...]:
        """The calls so far, in order."""
        return self._order[: self._drawn]

    @property
    def last(self) -> Ball | None:
        """The latest call, or ``None`` before the first."""
        return self._order[self._drawn - 1] if self._drawn else None

    @property
    def remaining(self) -> tuple[Ball, ...]:
        """The uncalled balls, ascending."""
        return tuple(sorted(set(BALLS).difference(self.called)))

    def draw(self, ball: BallLike | None = None) -> CallPool:
        """The pool after one more call: of the ball given, or else of the next.

        Raises:
            InvalidInputError: ``invalid_ball``.
            IllegalMoveError: ``cage_empty``, ``ball_required`` or ``already_called``.

        >>> CallPool.shuffled(7).draw("B-1").draw().called
        (Ball(1), Ball(53))
        """
        ball = None if ball is None else to_ball(ball)
        self._require_a_ball_left()
        pool, _ = self._draw(ball)
        return pool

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

    def _draw(self, ball: Ball | None) -> tuple[CallPool, Ball]:
        order, drawn = self._order, self._drawn
        if ball is not None:
            self._require_uncalled(ball)
            order = (*order[:drawn], ball, *[other for other in order[drawn:] if other != ball])
        elif drawn == len(order):
            raise IllegalMoveError(
                ErrorCode.BALL_REQUIRED, "The cage is a physical one: say which ball came out."
            )
        return CallPool(order, drawn + 1), order[drawn]

    def _require_called(self, ball: int) -> None:
        if ball != self.last and ball not in self.called:
            message = f"{ball} has not been called."
            raise IllegalMoveError(ErrorCode.NOT_CALLED, message, ball=Ball(ball))

    def _require_uncalled(self, ball: Ball) -> None:
        if ball in self.called:
            message = f"{ball} has already been called."
            raise IllegalMoveError(ErrorCode.ALREADY_CALLED, message, ball=ball)
