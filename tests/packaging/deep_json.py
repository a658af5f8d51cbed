"""Run under Pyodide, which a stack overflow would kill: each reader refuses deep JSON."""

import classic_bingo as bingo
from classic_bingo import parsing, saves, wire

game, ball, codes = bingo.new_game(2), [], []
for _ in range(500):
    ball = [ball]
for read, value in [
    (saves.loads, "[" * 6_000),
    (parsing.parse_card, "[" * 2_000 + "]" * 2_000),
    (lambda message: wire.apply(game, "Player 1", message), "[" * 1_024),
    (lambda message: wire.apply(game, "Player 1", message), {"move": "daub", "ball": ball}),
]:
    try:
        read(value)
    except bingo.BingoError as error:
        codes.append(error.code)
assert codes == ["invalid_save", "invalid_card", "invalid_message", "invalid_message"], codes
print("Deep JSON is refused.")
