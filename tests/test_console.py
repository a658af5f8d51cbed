import os
import re
import signal
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

import naive
import pytest
from support import hear_ctrl_c

import classic_bingo as bingo

COMMAND = [sys.executable, "-m", "classic_bingo"]
ASCII_ONLY = {**os.environ, "PYTHONIOENCODING": "ascii:strict", "LC_ALL": "C"}
WORDS = {
    "row": "a horizontal line (row ",
    "column": "a vertical line (column ",
    "diagonal-main": "a diagonal line (top left to bottom right)",
    "diagonal-anti": "a diagonal line (top right to bottom left)",
}
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal and signals")


def run(*arguments, typed=b"", status=0):
    done = subprocess.run(
        [*COMMAND, *arguments], input=typed, capture_output=True, env=ASCII_ONLY, timeout=60
    )
    assert done.returncode == status and b"Traceback" not in done.stderr
    return (done.stderr if status else done.stdout).decode("ascii").replace("\r\n", "\n")


def first_bingo(seed, seats):
    """The calls up to the first line, and each seat's lines then."""
    cards, pool = bingo.deal_cards(seats, seed=seed), bingo.CallPool.shuffled(seed)
    while not any(lines := [naive.full_lines(card.rows, pool.called) for card in cards]):
        pool = pool.draw()
    return pool.called, lines


def find_seed(seats, wanted):
    return next(str(seed) for seed in range(999) if wanted(first_bingo(seed, seats)[1]))


def test_each_call_is_counted_matched_and_marked():
    card, (called, _) = bingo.deal_card(1, seed=7), first_bingo(7, 1)
    opening, *turns = run("--seed", "7", "--auto").split("\nCall ")
    assert re.findall(r"\d+", opening) == [str(n) for row in card.rows for n in row if n]
    for count, (ball, turn) in enumerate(zip(called, turns, strict=True), 1):
        assert turn.startswith(f"{count}: {ball} - {'a match' if ball in card else 'no match'}")
        assert set(map(int, re.findall(r"(\d+) X", turn))) == card.numbers & set(called[:count])


@pytest.mark.parametrize("line", WORDS)
def test_the_win_is_announced_with_its_pattern(line):
    seed = find_seed(1, lambda lines: lines[0][0].startswith(line))
    last = run("--seed", seed, "--auto").splitlines()[-1]
    assert last.startswith(f"BINGO! You win on call {len(first_bingo(seed, 1)[0])} with ")
    assert WORDS[line] in last


def test_an_opponent_can_win_but_the_person_takes_a_tie():
    lost = find_seed(8, lambda lines: lines[7] and not any(lines[:7]))
    assert "BINGO! Computer 7 wins" in run("--seed", lost, "--opponents", "7")
    tied = find_seed(2, all)
    assert "BINGO! You win" in run("--seed", tied, "--opponents", "1")


def test_each_enter_draws_one_ball_until_q():
    shown = run("--seed", "7", typed=b"\n\xff\xfe\r\n Q\n\n")
    assert re.findall(r"Call \d+", shown) == ["Call 1", "Call 2"]
    assert shown.endswith("Goodbye.\n")


def test_piped_input_plays_on_once_it_runs_out():
    assert run("--seed", "día", typed=b"\n\n") == run("--seed", "día", "--auto", typed=b"q\n")


def test_help_version_and_bad_options():
    assert "--opponents N" in run("--help")
    script = Path(sysconfig.get_path("scripts"), "classic-bingo")
    shown = subprocess.check_output([script, "--version"], text=True)
    assert shown == f"classic-bingo {bingo.__version__}\n"
    assert bingo.__version__ == metadata.version("classic-bingo")
    for count in "0", "8", "x":
        assert "--opponents" in run("--opponents", count, status=2)


@posix_only
def test_a_seed_that_is_not_text_is_explained():
    assert "UTF-8" in run("--seed", b"\xff", status=2)


@posix_only
@pytest.mark.parametrize(("key", "status"), [("q", 0), ("Ctrl-D", 0), ("Ctrl-C", 130)])
def test_a_terminal_can_be_left_without_a_traceback(key, status):
    keyboard, terminal = os.openpty()
    with subprocess.Popen(
        COMMAND,
        stdin=terminal,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=hear_ctrl_c,
    ) as game:
        shown = b""
        while not shown.endswith(b"quits: "):
            more = game.stdout.read1()
            assert more
            shown += more
        if key == "Ctrl-C":
            game.send_signal(signal.SIGINT)
        else:
            os.write(keyboard, b"q\n" if key == "q" else b"\x04")
        rest, errors = game.communicate(timeout=60)
    os.close(keyboard)
    os.close(terminal)
    assert (game.returncode, errors.strip()) == (status, b"")
    assert b"Call" not in rest


@posix_only
@pytest.mark.parametrize("word", [b"exit", b" Quit", b"q"])
def test_at_a_terminal_only_an_empty_line_draws(word):
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"help\n\nbingo\n\xff\n" + word + b"\n" * 76)
    shown = subprocess.check_output(COMMAND, stdin=terminal, timeout=60, text=True)
    os.close(keyboard)
    os.close(terminal)
    assert re.findall(r"Call \d+", shown) == ["Call 1"]
    assert shown.count("q quits: ") == 5 and shown.endswith("Goodbye.\n")


def test_from_a_pipe_any_other_line_draws():
    assert re.findall(r"Call \d+", run(typed=b"help\nexit\nq\n")) == ["Call 1", "Call 2"]


@posix_only
@pytest.mark.parametrize("option", ["--auto", "--help", "--seed=7"])
def test_a_closed_pipe_ends_the_game_quietly(option):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, option], input=b"", stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("option", ["--auto", "--seed=7"])
def test_a_full_disk_is_reported_in_one_line(option):
    with open("/dev/full", "wb") as full:
        done = subprocess.run([*COMMAND, option], input=b"", stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1
    assert done.stderr == b"classic-bingo: cannot go on: No space left on device.\n"


def test_a_closed_pipe_as_windows_reports_it_ends_the_game_quietly():
    code = """
import builtins, errno, runpy
def closed(*texts, **options): raise OSError(errno.EINVAL, "Invalid argument")
builtins.print = closed
runpy.run_module("classic_bingo", run_name="__main__")
"""
    done = subprocess.run([sys.executable, "-c", code], input=b"", capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
