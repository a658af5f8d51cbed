import itertools
import math
import multiprocessing
import pickle
import random
import statistics
from collections import Counter
from concurrent.futures import Future, ProcessPoolExecutor

import naive
import numpy as np
import pytest
from support import BOB_ROWS, CARD, ROWS, play_out, refused

import classic_bingo as bingo
from classic_bingo import odds
from classic_bingo.simulation import _batches, simulate

PAIR = [CARD, bingo.Card(BOB_ROWS)]
LINES = bingo.SINGLE_LINES.without("column-B", "column-I")


def near(share, chance, games):
    """Within 4.5 standard errors, which leaves no room at all for what is certain."""
    return abs(share - chance) <= 4.5 * math.sqrt(chance * (1 - chance) / games) + 1e-12


@pytest.fixture(params=["16-bit keys", "8-bit keys"])
def keys(request, monkeypatch):
    """Short keys tie in about half of all games, so any bias in the tie-break shows."""
    if request.param == "8-bit keys":
        monkeypatch.setattr(_batches, "_KEY", np.dtype("u1"))


@pytest.mark.parametrize("patterns", [bingo.SINGLE_LINES, LINES])
def test_one_card_follows_the_exact_odds(keys, patterns):
    found = simulate([CARD], 300_000, seed=1, patterns=patterns)
    assert (found.games, sum(found.calls), len(found.calls)) == (300_000, 300_000, 76)
    for calls, ended in enumerate(itertools.accumulate(found.calls)):
        assert near(ended / found.games, odds.chance_by_call(calls, patterns=patterns), found.games)
    assert (found.winners, found.mean_winners, found.win_share) == ((0, 300_000), 1, (1,))


def test_many_packs_average_to_the_exact_mean():
    means = [simulate(bingo.deal_cards(100, seed=n), 2_000, seed=n).mean_calls for n in range(60)]
    error = statistics.stdev(means) / math.sqrt(60)
    assert abs(statistics.mean(means) - odds.expected_calls(100)) < 4 * error < 0.1


def test_it_agrees_with_games_played_through_the_rules():
    cards, games = dict(zip("ABC", bingo.deal_cards(3, seed=2), strict=True)), 1_500
    ends = [play_out(bingo.new_game(cards, cards=cards, seed=n)).pool.called for n in range(games)]
    lines = [[bingo.called_lines(card, called) for card in cards.values()] for called in ends]
    found = simulate(cards.values(), 500_000, seed=1)

    def agrees(samples, mean):
        return abs(statistics.mean(samples) - mean) < 4 * statistics.stdev(samples) / games**0.5

    assert agrees([len(called) for called in ends], found.mean_calls)
    assert agrees([sum(map(bool, game)) for game in lines], found.mean_winners)
    for seat, share in enumerate(found.win_share):
        assert agrees([bool(game[seat]) / sum(map(bool, game)) for game in lines], share)
    for kind, share in found.kind_share.items():
        assert agrees([any(p.kind == kind for p in sum(game, ())) for game in lines], share)


def test_the_counts_of_winners_agree_with_a_plain_loop():
    cards, games, chance = bingo.deal_cards(150, seed=1), 4_000, random.Random(1)
    by_ball = {ball: [] for ball in range(1, 76)}
    for index, card in enumerate(cards):
        for line in naive.missing(card.rows, []).values():
            for ball in line:
                by_ball[ball].append((index, set(line)))

    def winners_of_a_game():
        called = set()
        for ball in chance.sample(range(1, 76), 75):
            called.add(ball)
            if winners := {index for index, line in by_ball[ball] if line <= called}:
                return len(winners)

    plain = Counter(winners_of_a_game() for _ in range(games))
    found = simulate(cards, 100_000, seed=1)
    assert (found.winners[0], sum(found.winners)) == (0, 100_000) and found.winners[-1] > 0
    for count in 1, 2, 3, 4:
        assert near(plain[count] / games, found.winners[count] / found.games, games)


def test_a_late_position_matches_brute_force(keys):
    left, names = (
        [17, 24, 31, 43, 60, 65, 66, 74, 75],
        ["row-1", "row-3", "column-G", "column-O", "diagonal-main"],
    )
    lines = bingo.PatternRegistry(bingo.SINGLE_LINES[name] for name in names)
    called = set(range(1, 76)) - set(left)
    exact = Counter()

    def draw(called, left, chance):
        won = [naive.full_lines(card.rows, called, lines) for card in PAIR]
        winners = [seat for seat in (0, 1) if won[seat]]
        for ball in () if winners else left:
            draw(called | {ball}, left - {ball}, chance / len(left))
        if winners:
            exact["calls", len(called)] += chance
            exact["shared"] += chance * (len(winners) - 1)
            exact.update({("win", seat): chance / len(winners) for seat in winners})
            exact.update({lines[name].kind: chance for name in won[0] + won[1]})

    draw(called, set(left), 1.0)
    assert 0.05 < exact["shared"] < 0.95 and exact["calls", 69] > 0
    found = simulate(PAIR, games := 200_000, seed=1, called=called, patterns=lines)
    assert all(near(found.calls[n] / games, exact["calls", n], games) for n in range(76))
    assert all(near(found.win_share[seat], exact["win", seat], games) for seat in (0, 1))
    assert all(near(share, exact[kind], games) for kind, share in found.kind_share.items())
    assert near(found.mean_winners - 1, exact["shared"], games)
    assert near(found.winners[2] / games, exact["shared"], games)


def test_calls_that_already_complete_a_line_end_every_game():
    found = simulate(PAIR, 7, called=[*BOB_ROWS[0], 1])
    assert (found.calls[6], found.mean_calls, found.win_share) == (7, 6, (0, 1))
    assert found.kind_share == {"horizontal": 1, "vertical": 0, "diagonal": 0}
    empty = simulate(PAIR, 1, called=range(1, 76))
    assert (empty.calls[75], empty.mean_winners, empty.win_share) == (1, 2, (0.5, 0.5))
    assert (found.winners, empty.winners) == ((0, 7), (0, 0, 1))


def test_a_simulation_is_a_frozen_value_of_its_seed():
    found = simulate(PAIR, 1_000, seed=12)
    assert {pickle.loads(pickle.dumps(found))} == {simulate(PAIR, 1_000, seed="12")}
    assert found != simulate(PAIR, 1_000, seed=13)
    with pytest.raises(AttributeError):
        found.games = 1


def test_ten_thousand_cards_share_out_every_win():
    found = simulate(bingo.deal_cards(10_000, seed=1), 300, seed=1)
    assert len(found.win_share) == 10_000 and sum(found.win_share) == pytest.approx(1)


def spread(**options):
    return simulate(bingo.deal_cards(5, seed=1), 1_000_003, seed=1, called=[1, 2], **options)


def test_a_process_pool_gives_the_same_result_and_stays_open():
    steps = []
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert spread(executor=pool, progress=steps.append) == spread()
        assert pool.submit(abs, -1).result() == 1
    assert len(steps) > 2 and sum(steps) == 1_000_003


def test_work_in_flight_is_bounded_distinct_and_cancelled_on_an_error():
    class OnlySubmit:
        def submit(self, function, *arguments):
            futures[pickle.dumps(arguments)] = future = Future()
            if len(futures) == 1:
                future.set_result(function(*arguments))
            return future

    futures = {}
    with pytest.raises(ZeroDivisionError):
        simulate([CARD], 10**12, executor=OnlySubmit(), progress=lambda games: 1 / 0)
    assert [future.cancelled() for future in futures.values()] == [False] + [True] * 63


@pytest.mark.parametrize(
    ("code", "words", "options"),
    [
        ("invalid_argument", "at least one card", {"cards": []}),
        ("invalid_argument", "cards must be a list", {"cards": CARD}),
        ("invalid_card", "Card", {"cards": [ROWS]}),
        ("invalid_argument", "games", {"games": 0}),
        ("invalid_argument", "games", {"games": -1}),
        ("invalid_argument", "listed twice", {"called": [5, 5]}),
        ("invalid_argument", "called", {"called": "12"}),
        ("invalid_setup", "seed", {"seed": 1.5}),
        ("invalid_pattern", "PatternRegistry", {"patterns": None}),
        ("invalid_argument", "executor", {"executor": 4}),
        ("invalid_argument", "such as ProcessPoolExecutor()", {"executor": ProcessPoolExecutor}),
        ("invalid_argument", "progress", {"progress": True}),
    ],
)
def test_bad_arguments_name_their_cause(code, words, options):
    with refused(code, words):
        simulate(**{"cards": PAIR, "games": 1, **options})
