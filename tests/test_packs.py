import copy
import itertools
import pickle

import naive
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import CARD, ROWS, examples, refused

import classic_bingo as bingo
from classic_bingo import strategies
from classic_bingo.packs import Pack
from classic_bingo.simulation import simulate

CARDS = bingo.deal_cards(3, seed=7)
PACK = Pack({30: CARDS[0], 0: CARDS[1], 2**53 - 1: CARDS[2]})


@examples(150)
@given(
    st.dictionaries(st.integers(0, 999), strategies.cards(), max_size=3),
    st.integers(0, 70),
    st.permutations(range(1, 76)),
    st.integers(0, 75) | st.integers(10, 40),
    st.just(list(naive.LINES))
    | st.lists(st.sampled_from(list(naive.LINES)), min_size=1, unique=True),
)
def test_a_pack_agrees_with_called_lines_and_the_naive_model(cards, dealt, order, calls, names):
    cards = dict(enumerate(bingo.deal_cards(dealt, seed=calls), 1_000)) | cards
    pack, called = Pack(cards), order[:calls]
    patterns = bingo.PatternRegistry(bingo.SINGLE_LINES[name] for name in names)
    gaps = {n: naive.missing(cards[n].rows, called, names).values() for n in sorted(cards)}
    nearest = {n: min(map(len, gaps[n])) for n in gaps}

    winners = tuple(n for n in gaps if bingo.called_lines(cards[n], called, patterns))
    assert pack.winners(called, patterns=patterns) == winners
    on_time = tuple(
        n for n in gaps if bingo.called_lines(cards[n], called, patterns, last_ball=True)
    )
    assert pack.winners(called, patterns=patterns, last_ball=True) == on_time
    for away in range(6):
        expected = tuple(n for n in gaps if nearest[n] == away)
        assert pack.away(iter(called), away, patterns=patterns) == expected
    needs = {b: tuple(n for n in gaps if nearest[n] and [b] in gaps[n]) for b in range(1, 76)}
    expected = [(bingo.Ball(ball), numbers) for ball, numbers in needs.items() if numbers]
    assert repr(list(pack.needs(called, patterns=patterns).items())) == repr(expected)
    after = {
        ball: pack.winners([*called, ball], patterns=patterns, last_ball=True)
        for ball in sorted(order[calls:])
    }
    expected = [(ball, numbers) for ball, numbers in after.items() if numbers]
    assert list(pack.needs(set(called), patterns=patterns, last_ball=True).items()) == expected


def test_under_the_last_ball_rule_a_card_that_missed_a_line_still_needs_a_ball():
    called = [*ROWS[0], *ROWS[1][:4]]
    assert Pack([CARD]).needs(called) == {}
    assert Pack([CARD]).needs(called, last_ball=True) == {72: (1,)}


def test_a_pack_is_a_mapping_in_ascending_order():
    assert list(PACK.items()) == [(0, CARDS[1]), (30, CARDS[0]), (2**53 - 1, CARDS[2])]
    assert Pack(iter(CARDS)) == dict(enumerate(CARDS, 1)) and Pack(PACK) == PACK
    for number in 1, -1, 2**53, "30", False, None:
        assert number not in PACK
    assert (repr(Pack([])), repr(Pack([CARD]))) == ("<Pack: 0 cards>", "<Pack: 1 card>")


def test_a_pack_is_a_frozen_value():
    for twin in pickle.loads(pickle.dumps(PACK)), copy.deepcopy(PACK), Pack(dict(PACK)):
        assert (twin, hash(twin), twin.winners(ROWS[0])) == (PACK, hash(PACK), (30,))
    assert Pack([CARD]) != Pack({2: CARD}) != Pack({2: CARDS[1]})
    with pytest.raises(AttributeError):
        PACK._cells = b""
    with pytest.raises(TypeError):
        PACK[1] = CARD


def test_duplicates_are_the_numbers_that_share_a_face():
    a, b, c = CARDS
    assert Pack([b, a, c, a, b, a]).duplicates == ((1, 5), (2, 4, 6))
    assert PACK.duplicates == ()


def test_a_pack_is_simulated_as_its_cards_in_order():
    assert simulate(PACK, 500, seed=1) == simulate([CARDS[1], CARDS[0], CARDS[2]], 500, seed=1)


def test_bad_arguments_are_refused():
    for code, use in [
        ("invalid_card", lambda: Pack([ROWS])),
        ("invalid_card", lambda: Pack({1: None})),
        ("invalid_argument", lambda: Pack(CARD)),
        ("invalid_argument", lambda: Pack({CARD})),
        ("invalid_argument", lambda: Pack(itertools.repeat(CARD))),
        *(("invalid_argument", lambda n=n: Pack({n: CARD})) for n in [-1, 2**53, "1", True]),
        ("invalid_argument", lambda: PACK.away([], 6)),
        ("invalid_argument", lambda: PACK.winners([5, 5])),
        ("invalid_ball", lambda: PACK.needs([76])),
        ("invalid_argument", lambda: PACK.needs([], last_ball="no")),
        ("invalid_pattern", lambda: PACK.winners([], patterns=["row-1"])),
    ]:
        with refused(code):
            use()
