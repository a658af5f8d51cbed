from collections import Counter

import pytest
from hypothesis import Phase, find, given, settings
from support import examples, refused

import classic_bingo as bingo
from classic_bingo.strategies import balls, cards, games

SEARCH = settings(max_examples=1_000, phases=[Phase.generate, Phase.shrink])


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


HALL = bingo.Rules(
    min_players=0,
    caller_plays=False,
    physical_cage=True,
    shared_wins=True,
    last_ball=True,
    play_on=True,
)
EVERY_STAGE = {"fresh", "under way", "undeclared", "won", "empty cage"}
HOSTS_MOVES = {"Join", "Leave", "Close"}
NIGHTS = {  # The rules, and what their games reach beside every stage.
    "classic": (bingo.Rules(), {"over"}),
    "solo": (bingo.Rules(min_players=1, max_players=1, cards_each=3), {"over"}),
    "a crowd": (bingo.Rules(min_players=12, max_players=300, shared_wins=True), {"tie"}),
    "a hall": (HALL, {"tie", "missed", "second prize", "calls at an empty table"}),
}


def stages(game):
    names, calls = [player.name for player in game.players], len(game.pool.called)
    waiting = [name for name in names if name not in [win.player for win in game.wins]]
    lines = [bingo.can_declare(game, name) for name in waiting if not bingo.to_go(game, name)]
    found = {
        "fresh": not game.log,
        "under way": 0 < calls < 75 and not game.wins,
        "undeclared": True in lines,
        "missed": False in lines and not game.is_over,
        "won": game.wins,
        "over": game.is_over,
        "empty cage": calls == 75,
        "tie": any(len(place) > 1 for place in game.places),
        "second prize": len(game.places) > 1,
        "calls at an empty table": calls and not names,
    }
    return {name for name in found if found[name]} | {type(event).__name__ for event in game.log}


@pytest.mark.parametrize("hosted", [False, True], ids=["players' moves", "hosted"])
@pytest.mark.parametrize(("rules", "wanted"), NIGHTS.values(), ids=NIGHTS)
def test_games_with_given_rules_have_them_and_reach_what_they_are_for(rules, wanted, hosted):
    reached = set()

    @examples(80)
    @given(games(rules=rules, hosted=hosted))
    def check(game):
        assert game.rules == rules
        reached.update(stages(game))

    check()
    hosts_moves = HOSTS_MOVES if rules.max_players > 1 else {"Close"}
    assert reached >= EVERY_STAGE | wanted
    assert reached & HOSTS_MOVES == (hosts_moves if hosted else set())


def test_rules_must_be_rules():
    with refused("invalid_setup", "rules"):
        games(rules={"last_ball": True})
