"""The public names, signatures and error codes. Lines may be added to the list, never changed."""

import importlib
import inspect

from support import DATA

import classic_bingo as bingo

MODULES = ["", ".saves", ".wire", ".parsing", ".render", ".strategies", ".odds", ".simulation"]
MADE_BY_FUNCTIONS = {"Game", "Player", "CallPool", "Simulation", "View", "ErrorCode"}
DEFAULTS = {repr(bingo.Rules()): "Rules()", repr(bingo.SINGLE_LINES): "SINGLE_LINES"}


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    text = str(inspect.Signature([p.replace(annotation=p.empty) for p in parameters]))
    for long, short in DEFAULTS.items():
        text = text.replace(long, short)
    return text


def describe(name, value):
    if not inspect.isclass(value):
        yield name + (signature(value) if inspect.isroutine(value) else "")
    elif value is bingo.ErrorCode:
        yield from (f"{name}.{code.name} = {code.value}" for code in value)
    elif issubclass(value, dict):
        yield from (f"{name}[{key}]" for key in value.__annotations__)
    else:
        yield name + ("" if value.__name__ in MADE_BY_FUNCTIONS else signature(value))
        for member in sorted(vars(value)):
            if not member.startswith("_"):
                yield from describe(f"{name}.{member}", getattr(value, member))


def public_api():
    for suffix in MODULES:
        module = importlib.import_module(f"classic_bingo{suffix}")
        for name in sorted(module.__all__):
            yield from describe(f"{suffix}.{name}".lstrip("."), getattr(module, name))


def test_the_public_api_is_the_promised_one():
    assert list(public_api()) == (DATA / "public-api.txt").read_text().splitlines()
