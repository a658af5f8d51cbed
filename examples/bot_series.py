"""Eight bots play a series as the caller rotates. Run: python examples/bot_series.py"""

import random
from collections import Counter

import classic_bingo as bingo

BOTS = ["Ada", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hana"]
GAMES = 16
SEED = "bot series"


def play(game: bingo.Game, chance: random.Random) -> tuple[bingo.Game, bingo.Win]:
    while not game.win:
        if bingo.can_call(game, game.caller):
            game = bingo.call(game, game.caller)
        for bot in chance.sample(BOTS, len(BOTS)):  # There are no turns: the quickest wins a tie.
            if chance.random() < 0.9:  # A bot that dozes off catches up later.
                game = bingo.daub_all(game, bot)
            if bingo.can_declare(game, bot):
                game = bingo.declare(game, bot)
    return game, game.win


def main() -> None:
    chance = random.Random(SEED)
    score = Counter(dict.fromkeys(BOTS, 0))
    game = bingo.new_game(BOTS, seed=SEED)
    for _ in range(GAMES):
        game, win = play(game, chance)
        score[win.player] += 1
        print(f"Game {game.number}: {game.caller} called {len(game.pool.called)} balls. {win}")
        game = bingo.next_game(game, seed=SEED)
    print("Score:", ", ".join(f"{bot} {wins}" for bot, wins in score.most_common()))


if __name__ == "__main__":
    main()
