"""The largest game, and the junk at which the reader stops."""

import json
import random

import pytest
from support import refused

import classic_bingo as bingo
from classic_bingo import saves
from classic_bingo.packs import Pack
from classic_bingo.parsing import parse_pack
from classic_bingo.render import pack_csv

JUNK = {
    "a ball to a line": ("53\n61\n" * 110_000, "few cards or none"),
    "one column's balls": ("61 62 70\n" * 40_000, "few cards or none"),
    "a long list": ("[" + "53,61," * 100_000 + "61]", "no card"),
    "readings": ("53,61,8\n" * 25_000, "at least 5,000 bad cards"),
    "rows that repeat": ("1,16,31,46,61,7\n" * 25_000, "at least 5,000 bad cards"),
}


@pytest.mark.parametrize(("text", "words"), JUNK.values(), ids=JUNK)
def test_the_reader_stops_in_junk_that_is_full_of_balls(text, words):
    with refused("invalid_card", words):
        parse_pack(text, on_error=lambda error: None)


def test_on_error_serves_a_pack_with_fewer_than_5000_bad_cards_in_a_row():
    header, *records = pack_csv(Pack(bingo.deal_cards(5_001, seed=7))).splitlines()
    bad, errors = [record + "?" for record in records], []
    text = "\n".join([header, *bad[:4_999], *records[4_999:]])
    assert list(parse_pack(text, on_error=errors.append)) == [5_000, 5_001] and len(errors) == 4_999
    with refused("invalid_card", "at least 5,000 bad cards", "Row 5, column O"):
        parse_pack("\n".join([header, *bad]), on_error=errors.append)


def test_the_largest_legal_game_is_saved_and_loaded_even_when_indented():
    """1,000 people with the longest names hold every ball on 10,000 cards, and all of them win."""
    chance = random.Random(1)
    names = [f"{n:03}".replace("0", "🎱").ljust(64, "🎲") for n in range(1_000)]
    rules = bingo.Rules(min_players=1, max_players=1_000, shared_wins=True, physical_cage=True)

    def hand(seat):
        """Ten cards, of which the first four run through every column's numbers."""
        dealt = [bingo.deal_card(seat, seed=1, card_index=index) for index in range(10)]
        orders = [chance.sample(range(low, low + 15), 15) * 2 for low in range(1, 76, 15)]
        for index in range(4):
            columns = [order[4 * index : 4 * index + 5] for order in orders]
            columns[2] = [*columns[2][:2], 0, *columns[2][2:4]]
            dealt[index] = bingo.Card.from_columns(columns)
        return dealt

    game = bingo.new_game(names[:1], rules=rules, cards={names[0]: hand(1)})
    for seat, name in enumerate(names[1:], 2):
        game = bingo.join(game, name, cards=hand(seat))
    for ball in range(1, 76):
        game = bingo.call(game, game.caller, ball)
    for name in names:
        game = bingo.declare(bingo.daub_all(game, name), name)
    game = bingo.close(game)
    assert len(game.log) == 999 + 75 + 75_000 + 1_000 + 1
    text = json.dumps(saves.to_dict(game), indent=4).replace("\n", "\r\n")
    assert saves.loads(text) == bingo.rewind(game, keep=len(game.log)) == game
