"""The manual's own code, and the race that its database recipes must survive."""

import json
import multiprocessing
import re
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing

import pytest
from support import ROOT

import classic_bingo as bingo
from classic_bingo import saves

STACKS = ROOT / "docs" / "stacks.md"
ROUNDS = 200


def blocks(page):
    return re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def recipe(words, page=STACKS):
    """What the one recipe with these words defines."""
    [block] = [block for block in blocks(page) if words in block]
    exec(block, names := {"__name__": "recipe"})
    return names


def open_games(driver, address):
    games = recipe(f"import {driver}")["Games"](address)
    if driver == "sqlite3":  # Only so that the test does not wait for the disk.
        games.db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF")
    return games


def daub_and_shout(driver, address, name, ball, barrier):
    """One server process. For each game, what became of its daub and of its declare."""
    games, outcomes = open_games(driver, address), []
    with closing(games.db):
        games.db.execute("SELECT count(*) FROM games").fetchall()  # A host has other queries too.
        for game_id in range(ROUNDS):
            for message in {"move": "daub", "ball": ball}, {"move": "declare"}:
                if message["move"] == "daub" or game_id % 2:  # Else daubs race with declares too.
                    barrier.wait(120)
                try:
                    games.play(game_id, name, json.dumps(message))
                    outcomes.append("accepted")
                except bingo.BingoError as error:
                    outcomes.append(error.code)
    return outcomes[::2], outcomes[1::2]


def race(driver, address):
    """Eight processes daub and shout at once. Each game must have one winner, and lose no daub."""
    game = bingo.new_game(8, seed=1)
    for _ in range(75):
        game = bingo.call(game, game.caller)
    game = bingo.replay(game, [bingo.Daub(p.name, n) for p in game.players for n in p.card.rows[0]])
    spare = {player.name: player.card[4, 1] for player in game.players}

    games, spawn = open_games(driver, address), multiprocessing.get_context("spawn")
    with closing(games.db):
        games.db.execute(games.SCHEMA)
        for game_id in range(ROUNDS):
            games.add(game_id, game)
        with pytest.raises(KeyError, match="no game"):
            games.play(ROUNDS, game.caller, '{"move": "declare"}')
        with spawn.Manager() as manager, ProcessPoolExecutor(8, spawn) as pool:
            barrier = manager.Barrier(8)
            jobs = {
                name: pool.submit(daub_and_shout, driver, address, name, ball, barrier)
                for name, ball in spare.items()
            }
            told = {name: job.result() for name, job in jobs.items()}
        kept = dict(games.db.execute("SELECT id, save FROM games"))

    for game_id in range(ROUNDS):
        stored = saves.loads(kept[game_id])
        shouts = {name: declares[game_id] for name, (_, declares) in told.items()}
        assert Counter(shouts.values()) == {"accepted": 1, "game_over": 7}
        assert shouts[stored.win.player] == "accepted"
        for name, (daubs, _) in told.items():
            landed = spare[name] in stored.player(name).daubed
            assert daubs[game_id] == ("accepted" if landed else "game_over")
