from collections import Counter

from hypothesis import find, given, settings
from support import examples

import classic_bingo as bingo
from classic_bingo.strategies import balls, cards, games

SEARCH = settings(max_examples=1_000)


def test_games_are_reachable_and_come_at_every_stage():
    reached = Counter()

    @examples(200)
    @given(games())
    def check(game):
        assert bingo.replay(bingo.rewind(game, keep=0), game.log) == game
        reached.update(
            fresh=not game.log,
            under_way=0 < len(game.pool.called) < 75 and not game.is_over,
            empty_cage=not game.pool.remaining and not game.is_over,
            undeclared=any(bingo.can_declare(game, player.name) for player in game.players),
            won=game.is_over,
            physical=game.rules.physical_cage,
            house_rule=len(game.rules.patterns) < 12,
            solo=len(game.players) == 1,
        )

    check()
    assert min(reached.values()) >= 3, reached


def test_games_shrink_to_the_simplest_that_will_do():
    game = find(games(), lambda game: len(game.pool.called) >= 3 and not game.win, settings=SEARCH)
    assert (len(game.players), len(game.pool.called), game.rules) == (2, 3, bingo.Rules())
    won = find(games(), lambda game: game.is_over, settings=SEARCH)
    assert (len(won.players), won.rules, won.number) == (2, bingo.Rules(), 1)


def test_balls_and_cards_cover_their_range_and_shrink():
    assert repr(find(balls(), lambda ball: ball.letter == "O", settings=SEARCH)) == "Ball(61)"
    assert find(cards(), lambda card: True).rows[0] == (1, 16, 31, 46, 61)
    assert 75 in find(cards(), lambda card: 75 in card, settings=SEARCH).numbers


def test_hosted_games_are_reachable_and_use_everything_new():
    reached = Counter()

    @examples(200)
    @given(games(hosted=True))
    def check(game):
        start = bingo.rewind(game, keep=0)
        assert bingo.replay(start, game.log) == game
        reached.update(
            no_card=not game.rules.caller_plays,
            several_cards=len({len(player.cards) for player in game.players}) > 1,
            joined=any(isinstance(event, bingo.Join) for event in game.log),
            caller_left=game.caller != start.caller,
            full=len(game.players) == game.rules.max_players,
            claims_open=bool(game.wins) and not game.is_over,
            tie=len(game.wins) > 1,
            later_card=any(win.card_index for win in game.wins),
            given_up=game.is_over and not game.wins,
        )

    check()
    assert min(reached.values()) >= 1, reached
