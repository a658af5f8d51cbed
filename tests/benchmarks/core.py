"""The speed and memory of the rules. Run: python tests/benchmarks/core.py"""

import copy
import pickle
import random
import sys
import tracemalloc

import baseline
import chess
from measuring import ratio, report

import classic_bingo as bingo

HALL = bingo.Rules(min_players=1, max_players=1_000)


def play(seats, seed):
    game = bingo.new_game(seats, seed=seed, rules=HALL)
    while True:
        game = bingo.call(game, game.caller)
        ball = game.pool.last
        for player in game.players:
            if ball in player.card:
                game = bingo.daub(game, player.name, ball)
                if bingo.can_declare(game, player.name):
                    return bingo.declare(game, player.name)


def whole_game(seats):
    seeds = range(max(40, 2_000 // seats))
    return ratio(
        lambda: [play(seats, seed).number for seed in seeds],
        lambda: [baseline.play(seats) for _ in seeds],
    )


def one_move():
    """The calls and daubs of 8-seat games, against as many moves of random chess games."""
    games = [play(8, seed) for seed in range(50)]
    scripts = [
        (
            bingo.rewind(game, keep=0),
            [(e.player, e.ball if isinstance(e, bingo.Daub) else None) for e in game.log[:-1]],
        )
        for game in games
    ]
    chess_games = [random_chess(len(moves)) for _, moves in scripts]

    def bingo_moves():
        for game, moves in scripts:
            for player, ball in moves:
                game = bingo.daub(game, player, ball) if ball else bingo.call(game, player)

    def chess_moves():
        for moves in chess_games:
            board = chess.Board()
            for move in moves:
                if board.is_legal(move):
                    board.push(move)

    return ratio(bingo_moves, chess_moves)


def random_chess(length):
    board = chess.Board()
    while len(board.move_stack) < length:
        if moves := list(board.legal_moves):
            board.push(random.choice(moves))
        else:
            board = chess.Board()
    return list(board.move_stack)


def longest_game(seats=1_000):
    """Every state of a game in which all 75 balls are called and every number is daubed."""
    game = bingo.new_game(seats, seed=1, rules=HALL)
    yield game
    for _ in range(75):
        yield (game := bingo.call(game, game.caller))
        for player in game.players:
            if game.pool.last in player.card:
                yield (game := bingo.daub(game, player.name, game.pool.last))
    yield bingo.declare(game, game.caller)


def the_longest_game():
    tracemalloc.start()
    states = list(longest_game())
    megabytes = tracemalloc.get_traced_memory()[0] / 1e6
    tracemalloc.stop()
    won = states[-1]
    assert len(won.log) == 24_076
    for twin in pickle.loads(pickle.dumps(won)), copy.deepcopy(won):
        assert twin == won and hash(twin) == hash(won)

    def repeat_daub(index):
        before, event = states[index], won.log[index]
        return lambda: [bingo.daub(before, event.player, event.ball).win for _ in range(2_000)]

    yield report("Longest game: MB to keep all its states", megabytes, at_most=300)
    last_to_first = ratio(repeat_daub(24_074), repeat_daub(1))
    yield report("Longest game: last daub / first daub", last_to_first, at_most=1.5)


def results():
    for seats, target in (1, 2.0), (8, 1.0), (80, 0.9):
        yield report(f"Whole game, {seats} seated / baseline", whole_game(seats), at_most=target)
    yield report("One move / python-chess is_legal + push", one_move(), at_most=0.4)
    yield from the_longest_game()


if __name__ == "__main__":
    random.seed(1)
    sys.exit(not all(list(results())))
