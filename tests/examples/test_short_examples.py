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
