"""Prints TypeScript that gives real views, messages and saves the types made from the schemas.

Each `@ts-expect-error` marks a mistake that the types must catch: tsc fails on an unused one.
"""

import json
from pathlib import Path

from classic_bingo import saves, wire

MESSAGES = [
    {"move": "call"},
    {"move": "call", "ball": "B-12", "calls_seen": 3, "game": 1},
    {"move": "daub", "ball": 12, "game": None},
    {"move": "declare", "ball": None, "game": 2},
]
SAVES = {"Save": "save", "HostedSave": "save-2", "HallSave": "save-3"}
FILES = {"View": "view", "Message": "message", **SAVES}

good = [("Message", message) for message in MESSAGES]
bad = [("Message", {"move": "daub"}), ("Message", {"move": "join"})]
for path in sorted(Path(__file__).parents[1].glob("data/saves/*")):
    game = saves.loads(path.read_bytes())
    save, view = saves.to_dict(game), wire.view(game)
    kind = list(SAVES)[save["format"] - 1]
    good += [(kind, save), ("View", view)]
    good += [("View", wire.view(game, player.name)) for player in game.players]
    bad += [(kind, {**save, "order": ["B-1"]}), ("View", {**view, "is_over": None})]
assert {kind for kind, _ in good} == set(FILES)

for kind, file in FILES.items():
    print(f'import type {{ {kind} }} from "./{file}";')
for index, (kind, value) in enumerate(good + bad):
    if index >= len(good):
        print("// @ts-expect-error")
    print(f"const sample{index}: {kind} = {json.dumps(value)};")
