"""Which `TypedDict` the shapes are made of."""

import runpy
import sys
import typing

import pytest
import typing_extensions

from classic_bingo.fairness import _reading
from classic_bingo.wire import _shapes


@pytest.mark.parametrize(
    ("version", "installed", "source"),
    [
        ((3, 11), typing_extensions, typing_extensions),
        ((3, 11), None, typing),
        ((3, 12), typing_extensions, typing),
    ],
    ids=["3.11 with typing_extensions", "3.11 without it", "3.12"],
)
@pytest.mark.parametrize(("module", "name"), [(_shapes, "View"), (_reading, "Promise")])
def test_it_is_pythons_own_unless_pydantic_needs_another(
    monkeypatch, version, installed, source, module, name
):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", version)
        patch.setitem(sys.modules, "typing_extensions", installed)
        shapes = runpy.run_path(module.__file__)
    assert shapes["TypedDict"] is source.TypedDict
    assert source.is_typeddict(shapes[name])
