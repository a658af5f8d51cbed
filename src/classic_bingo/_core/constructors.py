"""Constructors that are no part of the public API."""

from collections.abc import Callable
from functools import update_wrapper
from typing import Any, ParamSpec, TypeVar, cast

import attrs

P = ParamSpec("P")
T = TypeVar("T")


def private_constructor(cls: type[T]) -> type[T]:
    """Keep the class's constructor out of `help()`."""

    def __init__(self):  # type: ignore[no-untyped-def]
        """Not public. The class's docstring says where its values come from."""

    update_wrapper(cls.__init__, __init__, assigned=["__doc__", "__annotations__"])
    return cls


def quick_constructor(cls: Callable[P, T]) -> Callable[P, T]:
    """Builds what `cls(...)` does in about half the time, for the values that every move makes.

    A frozen class sets each field by a slow route. So this is an unfrozen subclass, which sets
    its fields plainly and then turns into the frozen class, before anybody has seen it.
    """
    frozen = cast(Any, cls)

    def freeze(draft: Any) -> None:
        draft.__class__ = frozen

    fields = {field.name: attrs.field() for field in attrs.fields(frozen)}
    plain = attrs.define(type("Plain", (), {**fields, "__attrs_post_init__": freeze}))
    draft = {
        "__slots__": (),
        "__init__": vars(plain)["__init__"],
        "__setattr__": object.__setattr__,
        "__delattr__": object.__delattr__,
        "__attrs_post_init__": freeze,
    }
    return type("Draft", (frozen,), draft)
