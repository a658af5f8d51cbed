import enum
import hashlib
import hmac
import json
import math
import secrets
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import CARD, DATA, ann_wins, refused

import classic_bingo as bingo

VECTORS = json.loads((DATA / "deal-vectors.json").read_text("utf-8"))
SAMPLES = 6_000


def draw_all(pool):
    for _ in pool.remaining:
        pool = pool.draw()
    return pool.called


def picks(key, label, piles):
    n = int(hmac.new(key, label.encode("ascii"), hashlib.sha512).hexdigest(), 16)
    for pile in piles:
        yield pile.pop(n % (size := len(pile)))
        n //= size


def chi_square_sigmas(counts, outcomes):
    """How far the statistic is from its mean, by the Wilson-Hilferty normal approximation."""
    expected, freedom = counts.total() / len(outcomes), len(outcomes) - 1
    statistic = sum((counts[outcome] - expected) ** 2 / expected for outcome in outcomes)
    variance = 2 / (9 * freedom)
    return abs((statistic / freedom) ** (1 / 3) - 1 + variance) / math.sqrt(variance)


@pytest.fixture(scope="module")
def pack():
    return bingo.deal_cards(SAMPLES, seed="chi-square")


@pytest.fixture(scope="module")
def orders():
    return [draw_all(bingo.CallPool.shuffled(seed)) for seed in range(SAMPLES)]


@pytest.mark.parametrize("vector", VECTORS)
def test_a_seed_keeps_its_deal(vector):
    rules = bingo.Rules(max_players=200)
    game = bingo.new_game(200, seed=vector["seed"], number=vector["game"], rules=rules)
    card = game.players[vector["card"] - 1].card
    assert card == bingo.Card(vector["rows"])
    assert list(draw_all(game.pool)[:10]) == vector["first_calls"]
    if vector["game"] == 1:
        assert bingo.deal_card(vector["card"], seed=vector["seed"]) == card
        assert bingo.deal_cards(vector["card"], seed=vector["seed"])[-1] == card
        assert bingo.CallPool.shuffled(vector["seed"]) == game.pool


@pytest.mark.parametrize(
    "vector", json.loads((DATA / "deal-vectors-hosted.json").read_text("utf-8"))
)
def test_a_seed_keeps_its_further_cards_and_later_seats(vector):
    seed = vector["seed"] if "seed" in vector else bytes.fromhex(vector["seed_hex"])
    seat, number, index = vector["card"], vector["game"], vector["card_index"]
    rules = bingo.Rules(min_players=1, max_players=1_000)
    deal = {"seed": seed, "number": number, "rules": rules}
    games = [bingo.new_game(seat, cards={f"Player {seat}": index + 1}, **deal)]
    if seat > 1:
        games += [bingo.join(bingo.new_game(seat - 1, **deal), "Late", seed=seed, cards=index + 1)]
    card = bingo.Card(vector["rows"])
    assert bingo.deal_card(seat, seed=seed, game=number, card_index=index) == card
    for game in games:
        assert game.players[-1].cards[index] == card
        assert list(draw_all(game.pool)[:10]) == vector["first_calls"]


@given(st.binary(max_size=200), st.integers(1, 2**53 - 1))
def test_the_deal_follows_its_written_method(key, number):
    game = bingo.new_game(2, seed=key, number=number)
    columns = [list(range(low, low + 15)) for low in (1, 16, 31, 46, 61)]
    piles = [columns[c] for c in range(5) for r in range(5) if (r, c) != (2, 2)]
    dealt = [n for column in game.players[1].card.columns for n in column if n]
    assert dealt == list(picks(key, f"game:{number}:card:2", piles))
    cage = picks(key, f"game:{number}:cage", [list(range(1, 76))] * 75)
    assert draw_all(game.pool) == tuple(cage)


@pytest.mark.parametrize(
    "seed", [7, "7", b"7", bingo.Ball(7), enum.Enum("Seed", {"A": "7"}, type=str).A]
)
def test_a_seed_is_its_decimal_text_even_if_it_is_a_ball(seed):
    assert bingo.deal_card(1, seed=seed) == CARD


def test_empty_zero_negative_and_unnormalised_seeds_are_seeds_of_their_own():
    seeds = ["", 0, -7, 7, "\xe9", "e\u0301"]
    cards = [bingo.deal_card(1, seed=seed) for seed in seeds]
    assert cards == [bingo.deal_card(1, seed=str(seed).encode()) for seed in seeds]
    assert len(set(cards)) == len(seeds)


@pytest.mark.parametrize("seed", [True, 7.0, [7], "\ud800", pytest.param(10**5000, id="huge")])
def test_a_bad_seed_is_refused(seed):
    for use in (
        bingo.CallPool.shuffled,
        lambda seed: bingo.new_game(2, seed=seed),
        lambda seed: bingo.next_game(ann_wins(), seed=seed),
        lambda seed: bingo.deal_card(1, seed=seed),
        lambda seed: bingo.deal_cards(1, seed=seed),
    ):
        with refused("invalid_setup", "seed"):
            use(seed)


def test_no_seed_reads_64_secret_bytes_once(monkeypatch):
    asked = []
    monkeypatch.setattr(secrets, "token_bytes", lambda size: asked.append(size) or b"7")
    assert bingo.new_game(2) == bingo.new_game(2, seed=7)
    assert bingo.deal_cards(2) == bingo.deal_cards(2, seed=7)
    assert bingo.CallPool.shuffled() == bingo.CallPool.shuffled(7)
    assert asked == [64, 64, 64]
    assert 256 ** asked[0] > math.factorial(75)


def test_a_numbered_card_needs_a_seed_and_a_number():
    with refused("invalid_setup", "seed"):
        bingo.deal_card(1, seed=None)
    for number in 0, 2**53, True, "1":
        with refused("invalid_argument", "number"):
            bingo.deal_card(number, seed=7)


def test_a_pack_holds_up_to_a_million_cards():
    assert bingo.deal_cards(0) == ()
    for count in -1, 1_000_001, 2.0:
        with refused("invalid_argument", "0 to 1,000,000"):
            bingo.deal_cards(count)


@pytest.mark.slow
def test_60_and_75_are_dealt_like_every_other_number(pack):
    assert set().union(*(card.numbers for card in pack)) == set(range(1, 76))


@pytest.mark.slow
def test_two_players_are_never_dealt_the_same_card():
    game = bingo.new_game(1_000, seed=1, rules=bingo.Rules(max_players=1_000))
    assert len({player.card.rows for player in game.players}) == 1_000
    assert all(bingo.Card(player.card.rows) == player.card for player in game.players)


@pytest.mark.slow
def test_each_cell_is_uniform_over_its_column(pack):
    grids = [card.rows for card in pack]
    for row, column in {divmod(index, 5) for index in range(25)} - {(2, 2)}:
        counts = Counter(grid[row][column] for grid in grids)
        assert chi_square_sigmas(counts, range(15 * column + 1, 15 * column + 16)) < 4


@pytest.mark.slow
def test_each_draw_position_is_uniform_over_the_balls(orders):
    for balls in zip(*orders, strict=True):
        assert chi_square_sigmas(Counter(balls), range(1, 76)) < 4


@pytest.mark.slow
def test_the_draw_is_not_biased_by_picking_the_column_first(orders):
    # That bias keeps every position uniform. It shows as a letter following itself 1 time in 5.
    pairs = [order[i].letter == order[i + 1].letter for order in orders for i in range(40)]
    chance = 14 / 74
    spread = math.sqrt(chance * (1 - chance) / len(pairs))
    assert abs(sum(pairs) / len(pairs) - chance) < 4 * spread < abs(1 / 5 - chance) / 2
