"""A check at the paper hall's desk, late in a big night. Run: python tests/benchmarks/desk.py"""

import sys
import tempfile
from pathlib import Path

from measuring import ratio, report

import classic_bingo as bingo

sys.path.insert(0, str(Path(__file__).parents[2] / "examples"))

import paper_hall
from hall import journal
from hall.opening import run_stored
from hall.upgrade import Answers

CARDS = 100_000


def twenty_games(store):
    """Each sells every card afresh, and has 30 calls."""
    for game in range(1, 21):
        store.record(journal.Turn(), "", game)
        store.record(journal.Refund([[1, CARDS]]), "")
        store.record(journal.Sale([[1, CARDS]]), "")
        for ball in bingo.CallPool.shuffled(game)._whole_order()[:30]:
            store.record(journal.Call(ball), "")
    return []


def result(folder):
    def desk(*words):
        return paper_hall.run(paper_hall.arguments().parse_args([folder, *words]))

    desk("print", str(CARDS))
    run_stored(twenty_games, Path(folder), Answers(None, False), makes_a_pack=False)
    figure = ratio(lambda: desk("check", "1"), lambda: bingo.deal_cards(CARDS, seed=1), rounds=5)
    return report("check on 100,000 cards, after 20 games / dealing them", figure, at_most=3)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as place:
        sys.exit(not result(place))
