"""Every call that a release accepted still binds, and `help()` teaches the public names alone.

Each file in data/public-api lists what one release added, and never changes.
"""

import doctest
import importlib
import inspect
import pydoc
import re
import typing

import attrs
import pytest
from support import DATA

import classic_bingo as bingo

SUFFIXES = [
    "",
    ".saves",
    ".wire",
    ".parsing",
    ".render",
    ".strategies",
    ".odds",
    ".simulation",
    ".packs",
    ".fairness",
]
MODULES = [importlib.import_module(f"classic_bingo{suffix}") for suffix in SUFFIXES]
PROMISED = [
    line
    for path in sorted(DATA.glob("public-api/*"))
    for line in path.read_text("utf-8").splitlines()
]
WITHDRAWN = {"fairness.check_deal(view, promise, secret, texts)"}  # The changelog says why.
NO_PUBLIC_CONSTRUCTOR = {"Game", "Player", "CallPool", "simulation.Simulation"}
OBVIOUS = {"IllegalMoveError", "InvalidInputError", "Player.is_marked", "simulation.Simulation"}


def members(name, value):
    yield name, value
    if inspect.isclass(value) and issubclass(value, dict):
        yield from ((f"{name}[{key}]", None) for key in value.__annotations__)
    elif inspect.isclass(value):
        for member in getattr(value, "__members__", None) or vars(value):
            if not member.startswith("_"):
                yield f"{name}.{member}", getattr(value, member)


PUBLIC = {
    path: value
    for suffix, module in zip(SUFFIXES, MODULES, strict=True)
    for name in module.__all__
    for path, value in members(f"{suffix}.{name}".lstrip("."), getattr(module, name))
}
DOCUMENTED = [name for name, v in PUBLIC.items() if inspect.isclass(v) or inspect.isroutine(v)]


def accepts_every_call(today, promised):
    old = inspect.signature(eval(f"lambda {promised}: 0", vars(bingo).copy())).parameters
    new = inspect.signature(today).parameters

    def positional(parameters):
        return [name for name, p in parameters.items() if p.kind < p.KEYWORD_ONLY]

    def kept(was, now):
        same_kind = now.kind in (was.kind, now.POSITIONAL_OR_KEYWORD)
        return same_kind and (was.default is was.empty or now.default == was.default)

    return (
        positional(new)[: len(positional(old))] == positional(old)
        and all(name in new and kept(was, new[name]) for name, was in old.items())
        and all(p.default is not p.empty for name, p in new.items() if name not in old)
    )


def test_what_a_release_promised_is_still_there():
    for line in sorted(set(PROMISED) - WITHDRAWN):
        name, parameters, code = re.fullmatch(r"([^( ]+)(?:\((.*)\)| = (.*))?", line).groups()
        assert name in PUBLIC
        assert parameters is None or accepts_every_call(PUBLIC[name], parameters), line
        assert code is None or PUBLIC[name] == code


def test_nothing_is_public_by_accident():
    assert set(PUBLIC) <= {re.match(r"[^( ]+", line)[0] for line in PROMISED} | {"ErrorCode"}


@pytest.mark.parametrize(
    ("today", "accepted"),
    [
        (lambda a, b=1, c=2, *, d=3: 0, True),
        (lambda a, b=2: 0, False),
        (lambda a, b: 0, False),
        (lambda a, *, b=1: 0, False),
        (lambda a, /, b=1: 0, False),
        (lambda a, c=2, b=1: 0, False),
        (lambda a, b=1, *, c: 0, False),
    ],
)
def test_only_an_optional_argument_may_be_added(today, accepted):
    assert accepts_every_call(today, "a, b=1") is accepted


@pytest.mark.parametrize("name", sorted(NO_PUBLIC_CONSTRUCTOR))
def test_a_signature_is_true_even_where_it_is_not_public(name):
    fields = [field.alias for field in attrs.fields(PUBLIC[name]) if field.init]
    assert list(inspect.signature(PUBLIC[name]).parameters) == fields


def test_the_type_hints_of_every_public_name_resolve():
    classes = list(filter(inspect.isclass, PUBLIC.values()))
    methods = [getattr(owner, key, None) for owner in classes for key in vars(owner)]
    named = [getattr(value, "fget", value) for value in [*PUBLIC.values(), *methods]]
    for each in *MODULES, *classes, *filter(inspect.isfunction, named):
        assert str not in map(type, typing.get_type_hints(each).values()), each


def test_a_refusals_ball_is_hinted_as_a_ball():
    assert typing.get_type_hints(bingo.BingoError.__init__)["ball"] == bingo.Ball | None


@pytest.mark.parametrize("name", DOCUMENTED)
def test_help_gives_an_example_and_shows_nothing_private(name):
    value = PUBLIC[name]
    assert value.__doc__
    if name not in OBVIOUS and not (inspect.isclass(value) and issubclass(value, dict)):
        assert doctest.DocTestParser().get_examples(value.__doc__)
    shown = pydoc.render_doc(value, renderer=pydoc.plaintext)
    # Newer Pythons follow a method's signature with where it is defined.
    shown = re.sub(r"(?m) (from|method of) classic_bingo\S+$", "", shown)
    if name in NO_PUBLIC_CONSTRUCTOR:
        assert "Get " in value.__doc__ or "``simulate``" in value.__doc__  # It says where from.
        shown = re.sub(rf"(?m)^[ |]*(__init__|{value.__name__})\(.*", "", shown)
    for signature in re.findall(r"^[ |]*\w+(\(.*\)(?: -> .*)?)$", shown, re.MULTILINE):
        if signature[1:].partition(".")[0] not in ("classic_bingo", "builtins"):  # A base class.
            assert not re.search(r"\b_[A-Za-z]|\b(Table|Pages|Log)\b", signature)
