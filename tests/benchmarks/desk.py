"""The paper hall's desk, late in a big night. Run: python tests/benchmarks/desk.py"""

import itertools
import sys
import tempfile
from pathlib import Path

from measuring import ratio, report

import classic_bingo as bingo
from classic_bingo.packs import Pack
from classic_bingo.parsing import parse_pack
from classic_bingo.render import pack_csv

sys.path.insert(0, str(Path(__file__).parents[2] / "examples"))

import paper_hall
from hall import journal
from hall.opening import run_stored
from hall.upgrade import Answers

CARDS = 100_000


def desk(folder, *words):
    return paper_hall.run(paper_hall.arguments().parse_args(map(str, [folder, *words])))


def play(folder, cards, games):
    """Each game sells every card afresh, and has 30 calls and a payment."""

    def record(store):
        for game in range(1, games + 1):
            calls = map(journal.Call, bingo.CallPool.shuffled(game)._whole_order()[:30])
            sales = journal.Refund([[1, cards]]), journal.Sale([[1, cards]])
            for event in journal.Turn(), *sales, *calls, journal.Check(2, is_a_win=True):
                store.record(event, "", game)
        return []

    desk(folder, "print", cards)
    run_stored(record, folder, Answers(None, False), makes_a_pack=False)


def replacing(folder, games):
    """Of 600 cards, with the same cards under numbers that are one higher each time."""
    play(folder, 600, games)
    desk(folder, "export", file := folder / "pack.csv")
    cards, firsts = list(parse_pack(file.read_bytes()).values()), itertools.count(2)

    def work():
        file.write_text(pack_csv(Pack(dict(enumerate(cards, next(firsts))))))
        desk(folder, "import", file, "--replace", "--sales-by", "face")

    return work


def results(place):
    play(big := place / "big", CARDS, 20)
    figure = ratio(lambda: desk(big, "check", 1), lambda: bingo.deal_cards(CARDS, seed=1), rounds=5)
    yield report("check on 100,000 cards, after 20 games / dealing them", figure, at_most=3)
    figure = ratio(replacing(place / "long", 500), replacing(place / "short", 50), rounds=5)
    yield report("import --replace, after 500 games / after 50", figure, at_most=10)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as place:
        sys.exit(not all(list(results(Path(place)))))
