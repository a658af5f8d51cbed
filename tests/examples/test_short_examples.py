import json
import re

import naive
from support import run

import classic_bingo as bingo


def test_the_quick_start_ends_on_a_true_win():
    first, *_, last = run("quick_start").splitlines()
    called = list(map(int, re.findall(r"\d+", first)))
    rows = bingo.deal_card(["Ann", "Bob"].index(last[:3]) + 1, seed=7).rows
    assert last[3:] == f" wins with {' and '.join(naive.full_lines(rows, called))}."


def test_eight_bots_take_turns_to_call():
    *games, score = run("bot_series").splitlines()
    callers = [line.split()[2] for line in games]
    assert len(set(callers)) == 8 and callers[:8] == callers[8:]
    assert sum(map(int, re.findall(r"\d+", score))) == 16


def test_a_paper_hall_checks_a_shout_after_a_correction(tmp_path):
    def desk(*arguments, status=0):
        return run("paper_hall", tmp_path, *arguments, status=status)

    assert "Print a pack first" in desk("call", 1, status=1)
    desk("print", 12, "--title", "Friday")
    assert "has a pack already" in desk("print", 4, status=1)
    assert (tmp_path / "cards.html").read_text().count("<figure>") == 12
    seed = json.loads((tmp_path / "pack.json").read_text())["seed"]
    b, i, _, g, o = bingo.deal_card(11, seed=seed).rows[2]
    for ball in f"b{b}", 31, g, o:
        desk("call", ball)
    assert desk("check", 11).endswith("No bingo.\n")
    assert "already been called" in desk("correct", 31, o, status=1)
    assert desk("correct", "N-31", i) == f"Called: B-{b} I-{i} G-{g} O-{o}\n"
    assert desk("check", 11).endswith("BINGO: row-3\n")
    assert "cards 1 to 12" in desk("check", 13, status=1)
    assert desk("new-game") == "Called: nothing\n"
