"""A user's program, which `mypy --strict` checks against the installed wheel.

Each `type: ignore` marks a mistake that mypy must catch: strict mode fails on an unused one.
"""

from typing import assert_type

import classic_bingo as bingo
from classic_bingo import odds, parsing, render, saves, wire


def describe(event: bingo.Event) -> str:
    match event:
        case bingo.Call(player, ball) | bingo.Daub(player, ball):
            return f"{player}: {ball.letter}"
        case bingo.Win(player, patterns):
            return f"{player}: {patterns[0].kind}"
        case _:  # Later releases may add events.
            return str(event)


def mistakes(game: bingo.Game) -> None:
    bingo.daub(game, "Ann", 12.0)  # type: ignore[arg-type]
    game.win = None  # type: ignore[misc]
    wire.view(game)["order"]  # type: ignore[typeddict-item]
    bingo.Rules(2, 8)  # type: ignore[call-arg]


lines = bingo.PatternRegistry([bingo.SINGLE_LINES["row-1"], bingo.SINGLE_LINES["row-3"]])
game = bingo.new_game(["Ann", "Bob"], seed=7, rules=bingo.Rules(max_players=4, patterns=lines))
game = bingo.replay(game, [bingo.Call("Ann", 53), bingo.Daub("Ann", "G-53")])
while not bingo.can_declare(game, "Bob"):
    game = bingo.daub_all(wire.apply(game, "Ann", {"move": "call"}), "Bob")
game = saves.loads(saves.dumps(bingo.declare(game, "Bob")))

card = parsing.parse_card(render.card_text(game.player("Bob").card))
assert_type(game.log[1:], tuple[bingo.Event, ...])
assert_type(game.pool.last, bingo.Ball | None)
assert_type(wire.view(game, "Bob")["called"], list[int])
assert odds.chance_within(card, game.pool.called, 0) == 1
assert describe(game.log[-1]) == "Bob: horizontal"
