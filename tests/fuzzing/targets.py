"""The readers of untrusted input. Each must give a valid value or its own `BingoError`."""

import re
from pathlib import Path

import classic_bingo as bingo
from classic_bingo import saves, wire
from classic_bingo.parsing import parse_card, parse_pack
from classic_bingo.render import pack_csv

DATA = Path(__file__).parents[1] / "data"
# Not `isprintable`: a message may quote a name with characters newer than this Python.
UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
GAMES = [saves.loads(path.read_bytes()) for path in sorted(DATA.glob("saves/*"))]


def read(reader, value, *codes):
    try:
        return reader(value)
    except bingo.BingoError as error:
        assert error.code in codes, error.code
        assert not UNSAFE.search(str(error)) and len(str(error)) < 4_000
        return None


def ball(value):
    if found := read(bingo.Ball, value, "invalid_ball"):
        assert 1 <= found <= 75 and bingo.Ball(str(found)) == found


def card(value):
    if found := read(parse_card, value, "invalid_card"):
        assert bingo.Card(found.rows) == found == parse_card(str(found))


def pack(value):
    errors = []
    found = read(lambda text: parse_pack(text, on_error=errors.append), value, "invalid_card")
    assert read(parse_pack, value, "invalid_card") == (None if errors else found)
    assert not UNSAFE.search("".join(map(str, errors)))
    if found:
        assert all(bingo.Card(card.rows) == card for card in found.values())
        assert parse_pack(pack_csv(found)) == found


def save(value):
    reader = saves.loads if isinstance(value, str | bytes) else saves.from_dict
    if found := read(reader, value, "invalid_save"):
        assert saves.loads(saves.dumps(found)) == found


def message(value):
    codes = ["invalid_message", "invalid_ball"]
    codes += [code for code in bingo.ErrorCode if not code.startswith(("invalid", "unfair"))]
    for game in GAMES:
        if found := read(lambda sent, g=game: wire.apply(g, g.caller, sent), value, *codes):
            assert len(found.log) - len(game.log) in (0, 1)
            assert bingo.replay(game, found.log[len(game.log) :]) == found


# For each target, inputs to start from.
SAMPLES = {
    ball: [b"B-12", b"o 75", b"07"],
    card: [path.read_bytes() for path in sorted(DATA.glob("cards/*/*"))],
    pack: [path.read_bytes() for path in sorted(DATA.glob("packs/*"))],
    save: [path.read_bytes() for path in sorted(DATA.glob("saves/*"))],
    message: [
        b'{"move": "call", "ball": "B-12", "calls_seen": 2, "game": 12}',
        b'{"move": "daub", "ball": 24}',
        b'{"move": "declare"}',
    ],
}
