"""Keeping a constructor that is no part of the public API out of `help()`."""

from functools import update_wrapper
from typing import TypeVar

T = TypeVar("T")


def private_constructor(cls: type[T]) -> type[T]:
    def __init__(self):  # type: ignore[no-untyped-def]
        """Not public. The class's docstring says where its values come from."""

    update_wrapper(cls.__init__, __init__, assigned=["__doc__", "__annotations__"])
    return cls
