"""Refusing 32 MiB of what is no pack. Run: python tests/benchmarks/junk.py

Each is refused in a process of its own, whose peak memory is read from the system (not on Windows).
"""

import random
import resource
import sys
from concurrent.futures import ProcessPoolExecutor

from measuring import ratio, report, seconds

import classic_bingo as bingo
from classic_bingo.packs import Pack
from classic_bingo.parsing import parse_pack
from classic_bingo.render import pack_csv

LIMIT = 32 * 2**20
RANDOM = random.Random(1)


def readings(lowest, width, form="{}\n", between=","):
    """Many lines of random numbers from `lowest` to 75."""
    lines = ([str(RANDOM.randint(lowest, 75)) for _ in range(width)] for _ in range(5_000))
    return "".join(form.format(between.join(line)) for line in lines)


def spelled(number, digits):
    """Another word or mark for each number."""
    return str(number).translate(str.maketrans("0123456789", digits))


JUNK = {  # What is repeated. Those that end in a comma are a list in JSON.
    "blank lines": "\n",
    "a word to a line": "word\n",
    "empty lists": "[],",
    "61 on every line": "61\n",
    "61 62 70 on every line": "61 62 70\n",
    "readings from 61 to 75": readings(61, 5),
    "[61,61,...]": "61,",
    "any ball on every line": readings(1, 1),
    "any three balls to a line": readings(1, 3, between=" "),
    "any six balls to a line": readings(1, 6),
    "any 25 balls to a line": readings(1, 25),
    "any two balls after a word": readings(1, 2, "Reading {}\n", " "),
    "a list of any balls": readings(1, 1, "{},"),
    "lists of any three balls": readings(1, 3, "[{}],"),
    "lists of any 25 balls": readings(1, 25, "[{}],"),
}
ALL_DIFFERENT = {  # Each line, by its number. A longer text would be stopped before it got slow.
    "titles, each worded differently": lambda n: f"w{spelled(n, 'acdefhjklm')} {n + 100}",
    "balls between different marks": lambda n: f"61{spelled(n, '!$%&+=?@^~')}62 70",
}


def refusing(text):
    def work():
        try:
            parse_pack(text)
        except bingo.BingoError:
            return
        raise AssertionError("it was read")

    return work


def above_a_card(line, count):
    return "\n".join([*map(line, range(count)), str(bingo.deal_cards(1, seed=1)[0])])


def refuse(piece):
    """The seconds that it takes, and the process's peak memory in MB."""
    text = piece * ((LIMIT - 2) // len(piece))
    if piece.endswith(","):
        text = f"[{text[:-1]}]"
    time = seconds(refusing(text))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return time, peak / (10**6 if sys.platform == "darwin" else 10**3)


def read_a_pack():
    text = pack_csv(Pack(bingo.deal_cards(100_000, seed=1)))
    return seconds(lambda: parse_pack(text))


def results():
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        yardstick = pool.submit(read_a_pack).result()
        print(f"Reading 100,000 cards under a header takes {yardstick:.1f} s.")
        for name, piece in JUNK.items():
            time, peak = pool.submit(refuse, piece).result()
            yield report(f"{name} ({time:.1f} s) / that", time / yardstick, at_most=3)
            yield report("  Its peak memory in MB", peak, at_most=1_000)
    for name, line in ALL_DIFFERENT.items():
        many, few = (refusing(above_a_card(line, count)) for count in (20_000, 2_000))
        yield report(f"A line of 20,000 {name} / of 2,000", ratio(many, few, 5) / 10, at_most=2)


if __name__ == "__main__":
    sys.exit(not all(list(results())))
