"""The manual's examples run, its links lead somewhere, and its database recipe holds."""

import doctest
import importlib
import multiprocessing
import pkgutil
import re
import sqlite3
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing

import pytest
from support import ROOT

import classic_bingo as bingo

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*/*.md")]
ROUNDS = 200


def each(pages):
    return pytest.mark.parametrize("page", sorted(pages), ids=lambda p: str(p.relative_to(ROOT)))


def definitions(page):
    names = {}
    for block in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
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
            assert anchor in [h.replace(",", "").replace(" ", "-") for h in headings]


def test_the_manual_names_every_public_name_and_the_readme_every_page():
    api, readme = ((ROOT / page).read_text("utf-8") for page in ("docs/api.md", "README.md"))
    named = set(re.findall(r"`(\w+)[`(]", api))
    assert {*bingo.__all__, *bingo.ErrorCode} - named == set()
    assert all(f"(docs/{page.name})" in readme for page in ROOT.glob("docs/*.md"))


def daub_and_shout(path, name, ball, barrier):
    """One server process. For each game, what became of its daub and of its declare."""
    play, outcomes = definitions(ROOT / "docs" / "embedding.md")["play"], []
    with closing(sqlite3.connect(path, timeout=60)) as db:
        db.execute("PRAGMA synchronous = OFF")
        for game_id in range(ROUNDS):
            for message in {"move": "daub", "ball": ball}, {"move": "declare"}:
                if message["move"] == "daub" or game_id % 2:  # Else daubs race with declares too.
                    barrier.wait(120)
                try:
                    play(db, game_id, name, message)
                    outcomes.append("accepted")
                except bingo.BingoError as error:
                    outcomes.append(error.code)
    return outcomes[::2], outcomes[1::2]


def test_eight_processes_shouting_at_once_give_one_winner_and_lose_no_daub(tmp_path):
    recipe, path = definitions(ROOT / "docs" / "embedding.md"), tmp_path / "games.db"
    game = bingo.new_game(8, seed=1)
    for _ in range(75):
        game = bingo.call(game, game.caller)
    game = bingo.replay(game, [bingo.Daub(p.name, n) for p in game.players for n in p.card.rows[0]])
    spare = {player.name: player.card[4, 1] for player in game.players}

    spawn = multiprocessing.get_context("spawn")
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"PRAGMA journal_mode = WAL; {recipe['SCHEMA']}")
        for game_id in range(ROUNDS):
            recipe["add_game"](db, game_id, game)
        with spawn.Manager() as manager, ProcessPoolExecutor(8, spawn) as pool:
            barrier = manager.Barrier(8)
            jobs = {n: pool.submit(daub_and_shout, path, n, spare[n], barrier) for n in spare}
            told = {name: job.result() for name, job in jobs.items()}

        for game_id in range(ROUNDS):
            _, stored = recipe["read_game"](db, game_id)
            shouts = {name: declares[game_id] for name, (_, declares) in told.items()}
            assert Counter(shouts.values()) == {"accepted": 1, "game_over": 7}
            assert shouts[stored.win.player] == "accepted"
            for name, (daubs, _) in told.items():
                kept = spare[name] in stored.player(name).daubed
                assert daubs[game_id] == ("accepted" if kept else "game_over")
