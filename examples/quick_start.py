"""A whole game for two. Run: python examples/quick_start.py"""

import classic_bingo as bingo
from classic_bingo.render import card_text

game = bingo.new_game(["Ann", "Bob"], seed=7)  # Leave the seed out for a real game.

while not game.win:
    game = bingo.call(game, game.caller)
    for player in game.players:
        for ball in bingo.daubable(game, player.name):
            game = bingo.daub(game, player.name, ball)
        if bingo.can_declare(game, player.name):
            game = bingo.declare(game, player.name)

print("Called:", *game.pool.called)
winner = game.player(game.win.player)
print(card_text(winner.card, winner.daubed, game.win.patterns))
print(game.win)
