"""Who may import whom, and who may do I/O."""

import ast
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import classic_bingo as bingo

PACKAGE = Path(bingo.__file__).parent
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted(PACKAGE.rglob("*.py"))
}
CORE = [name for name in MODULES if name.startswith("classic_bingo._core")]
OUTER = sorted(set(MODULES) - {"classic_bingo", *CORE})
PURE = {
    "__future__", "attrs", "collections", "enum", "functools", "hmac", "itertools",
    "math", "operator", "re", "typing",
}  # fmt: skip
PURE_OUTSIDE = PURE | {
    "array", "bisect", "classic_bingo", "concurrent", "contextlib", "csv", "fractions", "html",
    "hashlib", "hypothesis", "json", "numpy", "statistics", "string", "sys",
    "typing_extensions", "unicodedata",
}  # fmt: skip
IMPURE_BUILTINS = {"open", "print", "input", "exec", "eval", "__import__", "breakpoint"}


@cache
def all_nodes(module):
    tree = ast.parse(MODULES[module].read_text("utf-8"))
    tree.body = [node for node in tree.body if not ast.unparse(node).startswith("if TYPE_CHECKING")]
    return list(ast.walk(tree))


def nodes(module, kind):
    return [node for node in all_nodes(module) if isinstance(node, kind)]


def imports(module):
    """The full name of each module that this one imports, at any depth of its code."""
    package = ".".join(MODULES[module].parent.relative_to(PACKAGE.parent).parts)
    found = {alias.name for node in nodes(module, ast.Import) for alias in node.names}
    for node in nodes(module, ast.ImportFrom):
        source = resolve_name("." * node.level + (node.module or ""), package)
        for alias in node.names:
            found.add(f"{source}.{alias.name}" if f"{source}.{alias.name}" in MODULES else source)
    return found


def assert_pure(module, imported, allowed):
    assert {name.partition(".")[0] for name in imported} <= allowed
    assert not {node.id for node in nodes(module, ast.Name)} & IMPURE_BUILTINS
    assert not nodes(module, ast.Global)
    of_sys = {n.attr for n in nodes(module, ast.Attribute) if ast.unparse(n.value) == "sys"}
    assert of_sys <= {"version_info"}


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


@pytest.mark.parametrize("name", CORE)
def test_the_core_is_pure_and_imports_nothing_of_the_package_outside_itself(name):
    allowed = PURE | ({"secrets"} if name.endswith(".deal") else set())
    assert_pure(name, imports(name) - set(CORE), allowed)


@pytest.mark.parametrize("name", [n for n in OUTER if not n.endswith(("_console", "__main__"))])
def test_only_the_console_does_io(name):
    assert_pure(name, imports(name), PURE_OUTSIDE)


def test_there_is_no_import_cycle():
    graph = {name: imports(name) & set(MODULES) for name in MODULES}
    order = list(TopologicalSorter(graph).static_order())  # Raises CycleError.
    assert order.index("classic_bingo._core.card") < order.index("classic_bingo.render._svg")


@pytest.mark.parametrize("name", OUTER)
def test_a_folders_private_files_are_its_own(name):
    for other in imports(name) & set(OUTER):
        if other.count(".") > 1:
            assert other.split(".")[1] == name.split(".")[1]


@pytest.mark.parametrize("name", OUTER)
def test_only_the_core_knows_how_a_game_is_kept(name):
    assert not {node.attr for node in nodes(name, ast.Attribute)} & {"_table", "_pages", "_after"}


def test_importing_the_package_loads_only_the_core():
    loaded = python("import classic_bingo, sys; print(*sys.modules)").stdout.split()
    assert "classic_bingo" in loaded
    assert not {"numpy", "hypothesis", *OUTER} & set(loaded)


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


def test_each_of_the_readers_steps_hands_on_one_way():
    may_use = {
        "_json": {"_text", "_card"},
        "_text": {"_card"},
        "_number": {"_card"},
        "_card": set(),
    }
    for name in MODULES:
        if name.startswith("classic_bingo.parsing."):
            step = name.split(".")[2]
            used = {
                n.split(".")[2] for n in imports(name) if n.startswith("classic_bingo.parsing.")
            }
            assert used - {step} <= may_use[step], name
