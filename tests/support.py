"""Cards, games and checks that many tests share."""

import contextlib
import json
import os
import signal
import subprocess
import sys
from importlib import resources
from pathlib import Path

import attrs
import jsonschema
import pytest
from hypothesis import settings

import classic_bingo as bingo

DATA = Path(__file__).parent / "data"
ROOT = next(folder for folder in DATA.parents if (folder / "README.md").exists())

# Cards 1 and 2 of seed 7.
ROWS = (
    (6, 28, 39, 60, 65),
    (3, 26, 37, 53, 72),
    (14, 24, 0, 46, 74),
    (4, 27, 43, 58, 68),
    (15, 19, 31, 47, 66),
)
BOB_ROWS = (
    (9, 29, 32, 50, 65),
    (5, 25, 44, 58, 70),
    (11, 18, 0, 60, 66),
    (2, 24, 37, 48, 74),
    (1, 17, 43, 52, 75),
)
CARD = bingo.Card(ROWS)
MARKUP = """</title></text><script>alert("x")</script> & 'Zoë'"""
REMOVE = object()
PHYSICAL = bingo.Rules(physical_cage=True)


def table(**options):
    """Ann, who calls and holds `ROWS`, and Bob, who holds `BOB_ROWS`."""
    return bingo.new_game(["Ann", "Bob"], **{"seed": 7, **options})


def after_calls(*balls, **options):
    game = table(order=balls, **options)
    for _ in balls:
        game = bingo.call(game, game.caller)
    return game


def ann_daubs(*balls, **options):
    return bingo.daub_all(after_calls(*balls, **options), "Ann")


def ann_wins():
    return bingo.declare(ann_daubs(*ROWS[0]), "Ann")


def night(**options):
    """The same two with a caller who has no card, real balls and shared wins."""
    rules = bingo.Rules(physical_cage=True, caller_plays=False, shared_wins=True)
    return table(caller="Desk", rules=attrs.evolve(rules, **options))


def called(game, *balls):
    """After these balls from a physical cage, with everybody's daubs after each."""
    for ball in balls:
        game = bingo.call(game, game.caller, ball)
        for player in game.players:
            game = bingo.daub_all(game, player.name)
    return game


def tie():
    """Ann and Bob both need O-65 for their top rows, and Ann has declared."""
    return bingo.declare(called(night(), *ROWS[0][:4], *BOB_ROWS[0]), "Ann")


def play_out(game):
    """Call and daub until somebody can declare; the lowest such seat wins."""
    while True:
        game = bingo.call(game, game.caller)
        for player in game.players:
            game = bingo.daub_all(game, player.name)
            if bingo.can_declare(game, player.name):
                return bingo.declare(game, player.name)


def examples(count, **options):
    """Settings for this many examples in CI, and as many times more as the profile asks for."""
    return settings(max_examples=count * settings().max_examples // 100, **options)


def missing(what):
    """Skip for want of a program, unless BINGO_REQUIRE_ALL says that it must be there."""
    (pytest.fail if os.environ.get("BINGO_REQUIRE_ALL") else pytest.skip)(what)


def run(example, *arguments, typed="", status=0):
    command = [sys.executable, ROOT / "examples" / f"{example}.py", *map(str, arguments)]
    env = {**os.environ, "PYTHONIOENCODING": "utf-8"}  # A pipe on Windows has a code page.
    done = subprocess.run(
        command, input=typed, capture_output=True, encoding="utf-8", env=env, timeout=300
    )
    assert done.returncode == status and "Traceback" not in done.stderr, done.stderr
    return done.stderr if status else done.stdout


def hear_ctrl_c():
    """For a child process. If pytest runs as a background job, it inherits an ignored SIGINT."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def edit(text, path, value):
    """The JSON in this text, with one place changed, removed or added to."""
    data = holder = json.loads(text)
    *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    for step in steps:
        holder = holder[step]
    if value is REMOVE:
        del holder[last]
    elif last == "+":
        holder.append(value)
    else:
        holder[last] = value
    return data


def schema(name):
    text = (resources.files("classic_bingo") / "schemas" / f"{name}.schema.json").read_text("utf-8")
    jsonschema.Draft202012Validator.check_schema(json.loads(text))
    return jsonschema.Draft202012Validator(json.loads(text))


def names(patterns):
    return [pattern.name for pattern in patterns]


@contextlib.contextmanager
def refused(code, *words):
    """Expect this code, in its own class, with a printable message that has these words."""
    kind = (
        bingo.InvalidInputError
        if code.startswith(("invalid", "unfair"))
        else bingo.IllegalMoveError
    )
    with pytest.raises(kind) as caught:
        yield
    message = str(caught.value)
    assert caught.value.code == code, message
    assert message.isprintable() and len(message) < 1_000
    assert message.endswith(".")
    for word in words:
        assert word in message


class Endless:
    """An iterator that never ends, and counts how far it was read."""

    def __init__(self, item):
        self.item, self.read = item, 0

    def __iter__(self):
        return self

    def __next__(self):
        self.read += 1
        assert self.read < 2_000_000, "read without a limit"
        return self.item
