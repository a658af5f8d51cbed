"""The manual's examples run, and its links lead somewhere."""

import doctest
import importlib
import io
import pkgutil
import re

import pytest
from manual import blocks
from support import ROOT

import classic_bingo as bingo

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*/*.md")]


def each(pages):
    return pytest.mark.parametrize("page", sorted(pages), ids=lambda p: str(p.relative_to(ROOT)))


def definitions(page):
    names = {"__name__": page.stem}
    for block in blocks(page):
        if not re.search("import (psycopg|pygame|resvg_py)", block):  # The tests in dev/ run those.
            exec(block, names)
    return names


@each(page for page in PAGES if ">>>" in page.read_text("utf-8"))
def test_a_pages_examples_give_what_they_show(page):
    text = page.read_text("utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, definitions(page), page.name, page, 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted and not result.failed


def test_docstring_examples_give_what_they_show():
    modules = pkgutil.walk_packages(bingo.__path__, "classic_bingo.")
    results = [doctest.testmod(importlib.import_module(module.name)) for module in modules]
    assert sum(r.attempted for r in results) and not sum(r.failed for r in results)


@each(PAGES)
def test_links_lead_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub("[,']", "", h).replace(" ", "-") for h in headings]


def test_the_manual_names_every_public_name_and_the_readme_every_page():
    api, readme = ((ROOT / page).read_text("utf-8") for page in ("docs/api.md", "README.md"))
    named = set(re.findall(r"`(\w+)[`(]", api))
    assert {*bingo.__all__, *bingo.ErrorCode} - named == set()
    unlisted = {p.stem for p in ROOT.glob("docs/*.md") if f"(docs/{p.name}) |" not in readme}
    assert unlisted == {"index", "changelog"}  # The site fills these in.


@pytest.mark.parametrize(
    ("typed", "ending"),
    [
        ("\n" * 75, "Bob wins with diagonal-main.\n"),
        ("\n" * 41 + "15\nbingo\n53\n", "Enter, a number or bingo: "),
    ],
    ids=["Bob wins", "refusals, then the input ends"],
)
def test_the_tutorials_frontend_plays(typed, ending, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    definitions(ROOT / "docs" / "tutorial.md")["play"](bingo.new_game(["Ann", "Bob"], seed=7))
    shown = capsys.readouterr().out
    assert shown.endswith(ending)
    assert ("Ann has no completed line." in shown) == ("53 X" in shown) == ("bingo" in typed)


def test_the_spanish_recipe_words_every_illegal_move():
    worded = definitions(ROOT / "docs" / "embedding.md")["SPANISH"]
    assert set(worded) == {
        code for code in bingo.ErrorCode if not code.startswith(("invalid", "unfair"))
    }
