"""Reading, asking and printing big packs. Run: python tests/benchmarks/packs.py"""

import contextlib
import json
import sys
from functools import partial

import numpy as np
from measuring import peak_memory, ratio, report

import classic_bingo as bingo
from classic_bingo.packs import Pack
from classic_bingo.parsing import parse_pack
from classic_bingo.render import pack_csv, sheet_html

CARDS = bingo.deal_cards(100_000, seed=1)
CALLED = list(map(int, bingo.CallPool.shuffled(1)._whole_order()[:12]))


def dealing(count):
    return lambda: bingo.deal_cards(count, seed=1)


def reading(text):
    return lambda: parse_pack(text)


def five_rows_each(cards):
    rows = (",".join(map(str, [*row, n])) for n, card in enumerate(cards, 1) for row in card.rows)
    return "B,I,N,G,O,Serial\n" + "\n".join(rows)


def refusing(text):
    def work():
        with contextlib.suppress(bingo.BingoError):
            parse_pack(text)

    return work


def numpy_scan():
    """The same two answers, from an array with a row for each cell, which is built beforehand."""
    cells = np.array([sum(card.rows, ()) for card in CARDS], np.uint8).T.copy()
    lines = [[5 * r + c for r, c in line.cells] for line in bingo.SINGLE_LINES.values()]

    def scan():
        uncalled = np.ones(76, np.uint8)
        uncalled[[0, *CALLED]] = 0
        lacking = uncalled.take(cells)
        nearest = np.min([lacking[line].sum(axis=0, dtype=np.uint8) for line in lines], axis=0)
        return tuple(tuple((np.flatnonzero(nearest == n) + 1).tolist()) for n in (0, 1))

    return scan


def under_indexes(cards):
    blocks = ("\n".join(" ".join(map(str, row)) for row in card.rows) for card in cards)
    return "".join(f"1 2 3 4 5\n\n{block}\n\n" for block in blocks)


def titled(cards):
    return "".join(f"Card {number}\n{card}\n" for number, card in Pack(cards).items())


def as_json(cards):
    return json.dumps([{"id": n, "grid": card.rows} for n, card in Pack(cards).items()])


LAYOUTS = {  # How each is written, and the most time over dealing.
    "headed CSV": (lambda cards: pack_csv(Pack(cards)), 4),
    "CSV with no header": (lambda cards: pack_csv(Pack(cards)).partition("\n")[2], 6.5),
    "five rows to a card": (five_rows_each, 10),
    "blocks under 1 2 3 4 5": (under_indexes, 20),
    "titled blocks": (titled, 23),
    "JSON": (as_json, 10),
}


def reading_results():
    for name, (write, over_dealing) in LAYOUTS.items():
        few, many = write(CARDS[:1_000]), write(CARDS[:10_000])
        assert parse_pack(many) == Pack(CARDS[:10_000])
        figure = ratio(reading(many), dealing(10_000), rounds=7)
        yield report(f"Reading 10,000 cards, {name} / dealing", figure, at_most=over_dealing)
        figure = ratio(reading(many), reading(few), rounds=3) / 10
        yield report("  Its time per card / that with 1,000", figure, at_most=1.5)
    small, big = pack_csv(Pack(CARDS[:10_000])), pack_csv(Pack(CARDS))
    figure = ratio(reading(big), reading(small), rounds=3) / 10
    yield report("Reading time per card, 100,000 / 10,000", figure, at_most=1.5)
    figure = peak_memory(reading(big)) / peak_memory(reading(small)) / 10
    yield report("Reading memory per card, 100,000 / 10,000", figure, at_most=1.1)
    figure = ratio(refusing(big.encode() * 5), dealing(10))
    yield report("Refusing 40 MB / dealing 10 cards", figure, at_most=1)


def asking_results():
    pack, scan = Pack(CARDS), numpy_scan()

    def ask():
        return pack.winners(CALLED), pack.away(CALLED)

    def loop():
        return tuple(n for n, card in enumerate(CARDS, 1) if bingo.called_lines(card, CALLED))

    assert ask() == scan() and ask()[0] == loop()
    yield report("A loop over called_lines / winners and away", ratio(loop, ask, 5), at_least=150)
    yield report("A NumPy scan / winners and away", ratio(scan, ask), at_least=1.2)
    for calls in 12, 40:
        called = bingo.CallPool.shuffled(1)._whole_order()[:calls]
        figure = ratio(partial(pack.winners, called, last_ball=True), partial(pack.winners, called))
        yield report(f"winners with last_ball / without, {calls} calls", figure, at_most=1.5)
    figure = ratio(lambda: Pack(CARDS), dealing(100_000), rounds=5)
    yield report("Building a pack / dealing its cards", figure, at_most=1)

    size = len(sheet_html(pack, "Friday night").encode())
    yield report("A sheet's bytes per card", size / len(pack), at_most=1_000)
    figure = peak_memory(lambda: sheet_html(pack, "Friday night")) / size
    yield report("A sheet's peak memory / its size", figure, at_most=3)


if __name__ == "__main__":
    sys.exit(not all([*reading_results(), *asking_results()]))
