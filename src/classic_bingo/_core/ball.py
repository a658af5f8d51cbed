"""The 75 balls, and the ways that people write them."""

from __future__ import annotations

import re
from typing import SupportsIndex, TypeAlias, final

from . import errors
from .errors import ErrorCode, InvalidInputError
from .inputs import as_int, collection, sequence, show

BallLike: TypeAlias = SupportsIndex | str

FREE = 0
LETTERS = "BINGO"
COLUMNS = tuple(range(low, low + 15) for low in range(1, 76, 15))

_MAX_TEXT = 32
_TEXT = re.compile(r"\s*(?:([BINGObingo])\s*-?\s*)?([0-9]+)\s*")
_TEXT_FORMAT = re.compile(r"(.?[<>^])?([1-9][0-9]*)?(\.[0-9]+)?s?")


@final
class Ball(int):
    """A number from 1 to 75 that shows itself as a call.

    It is an ``int``, but ``str()`` and text formats give the call. ``int(ball)`` is the number.

    Args:
        value: A number, or text such as ``"B-12"``, ``"b12"`` or ``"12"``.

    Raises:
        InvalidInputError: ``invalid_ball``.

    >>> ball = Ball("b 12")
    >>> print(ball, ball.letter, ball + 1)
    B-12 B 13
    """

    __slots__ = ()

    def __new__(cls, value: BallLike) -> Ball:
        if isinstance(value, str):
            return _read(value)
        number = as_int(value)
        if number is None or not 1 <= number <= 75:
            raise _not_a_ball(value)
        return BALLS[number - 1]

    @property
    def letter(self) -> str:
        """The heading of this ball's column."""
        return LETTERS[(self - 1) // 15]

    def __str__(self) -> str:
        return f"{self.letter}-{int(self)}"

    def __repr__(self) -> str:
        return f"Ball({int(self)})"

    def __format__(self, spec: str) -> str:
        return format(str(self) if _TEXT_FORMAT.fullmatch(spec) else int(self), spec)


BALLS = tuple(int.__new__(Ball, number) for number in range(1, 76))

# `errors` cannot import this module, but `typing.get_type_hints` looks for the name there.
vars(errors)["Ball"] = Ball


def to_ball(value: BallLike) -> Ball:
    """`Ball(value)`, at next to no cost for what is a ball already."""
    return value if type(value) is Ball else Ball(value)


def to_ball_or_free(value: BallLike) -> int:
    """What a cell can hold."""
    if type(value) is Ball:
        return value
    return FREE if as_int(value) == FREE else Ball(value)


def call_history(called: object, what: str = "called", *, in_order: bool = False) -> list[Ball]:
    """The balls that have been called, none of them twice."""
    balls = [to_ball(ball) for ball in (sequence if in_order else collection)(called, what, 75)]
    if len(set(balls)) < len(balls):
        twice = max(balls, key=balls.count)
        raise InvalidInputError(
            ErrorCode.INVALID_ARGUMENT, f"{twice} is listed twice in {what.lower()}."
        )
    return balls


def _read(text: str) -> Ball:
    match = len(text) <= _MAX_TEXT and _TEXT.fullmatch(text)
    if not match:
        raise _not_a_ball(text)
    ball = Ball(int(match[2]))
    if match[1] and match[1].upper() != ball.letter:
        raise InvalidInputError(
            ErrorCode.INVALID_BALL, f"There is no ball {show(text)}: {ball:d} is {ball}."
        )
    return ball


def _not_a_ball(value: object) -> InvalidInputError:
    return InvalidInputError(
        ErrorCode.INVALID_BALL,
        f"A ball is a number from 1 to 75 or a call such as B-12, not {show(value)}.",
    )
