"""Who may import whom, and who may do I/O."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import classic_bingo as bingo

PACKAGE = Path(bingo.__file__).parent
CORE = [
    "errors", "inputs", "ball", "card", "deal", "pool", "patterns", "events", "log", "rules",
    "player", "game", "hints", "moves", "seating", "table",
]  # fmt: skip
OUTER = sorted({path.stem for path in PACKAGE.glob("*.py")} - {"__init__"})
PURE = {"attrs", "collections", "enum", "hmac", "itertools", "operator", "re", "typing"}
PURE_OUTSIDE = PURE | {
    "classic_bingo", "concurrent", "contextlib", "csv", "fractions", "functools", "html",
    "hypothesis", "json", "math", "numpy", "unicodedata",
}  # fmt: skip
IMPURE_BUILTINS = {"open", "print", "input", "exec", "eval", "__import__", "breakpoint"}


def nodes(module, kind):
    tree = ast.parse((PACKAGE / f"{module}.py").read_text("utf-8"))
    return [node for node in ast.walk(tree) if isinstance(node, kind)]


def imports(module):
    plain = {alias.name for node in nodes(module, ast.Import) for alias in node.names}
    return plain | {
        "." * node.level + (node.module or "") for node in nodes(module, ast.ImportFrom)
    }


def assert_pure(module, allowed):
    assert {name.split(".")[0] or name for name in imports(module)} <= allowed
    assert not {node.id for node in nodes(module, ast.Name)} & IMPURE_BUILTINS
    assert not nodes(module, ast.Global)


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


def test_every_file_of_the_core_has_its_place_in_the_order():
    assert {path.stem for path in PACKAGE.glob("_core/*.py")} == {"__init__", *CORE}


@pytest.mark.parametrize("name", CORE)
def test_the_core_does_no_io_and_imports_only_attrs_and_what_comes_before(name):
    earlier = {f".{other}" for other in CORE[: CORE.index(name)]}
    assert_pure(f"_core/{name}", PURE | earlier | ({"secrets"} if name == "deal" else set()))


@pytest.mark.parametrize("name", sorted(set(OUTER) - {"_console", "__main__"}))
def test_only_the_console_does_io(name):
    assert_pure(name, PURE_OUTSIDE)


@pytest.mark.parametrize("name", OUTER)
def test_other_modules_use_the_cores_public_names_alone(name):
    assert not any("_core" in module for module in imports(name))
    for node in nodes(name, ast.ImportFrom):
        if node.module == "classic_bingo":
            assert {alias.name for alias in node.names} <= set(bingo.__all__)
    for node in nodes(name, ast.Attribute):
        assert not node.attr.startswith("_") or node.attr == "__name__" or node.value.id == "self"


def test_importing_the_package_loads_only_the_core():
    loaded = python("import classic_bingo, sys; print(*sys.modules)").stdout.split()
    assert "classic_bingo" in loaded
    assert not {"numpy", "hypothesis", *(f"classic_bingo.{name}" for name in OUTER)} & set(loaded)


@pytest.mark.parametrize(
    ("code", "extra"),
    [
        ("from classic_bingo import simulation", "odds"),
        ("odds.expected_calls(2)", "odds"),
        ("from classic_bingo import strategies", "hypothesis"),
    ],
)
def test_a_missing_extra_is_named(code, extra):
    done = python(
        "import sys; sys.modules.update(numpy=None, hypothesis=None)\n"
        f"from classic_bingo import odds; print(odds.chance_by_call(71))\n{code}"
    )
    assert done.stdout == "1.0\n"
    assert f"classic-bingo[{extra}]" in done.stderr.splitlines()[-1]
