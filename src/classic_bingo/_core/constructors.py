"""Keeping a constructor that is not public from the top of `help()`."""

from inspect import Signature
from typing import TypeVar

Class = TypeVar("Class", bound=type)


class _Unlisted(Signature):
    def __bool__(self) -> bool:
        return False  # `help()` prints a class's signature only if it is true in this sense.


def private_constructor(cls: Class) -> Class:
    """`help()` opens on the docstring, which says how to get one. `inspect` still sees it all."""
    cls.__signature__ = _Unlisted.from_callable(cls)  # type: ignore[attr-defined]
    return cls
