"""A round as a host plays it, honestly or with one thing changed."""

import json
from functools import cached_property

import attrs
from hypothesis import strategies as st

import classic_bingo as bingo
from classic_bingo import fairness, wire

SECRET, TEXTS = "7" * 32, ("Ann's luck", "olé")
NAMES = ["Ann", "Bob", "Caller 0", "Di"]


@attrs.frozen(slots=False)
class Round:
    secret: str = SECRET
    texts: tuple = TEXTS
    players: tuple = ("Ann", "Bob")
    rules: bingo.Rules = attrs.Factory(bingo.Rules)
    number: int = 1
    cards: dict = attrs.Factory(dict)

    @property
    def seed(self):
        return fairness.joint_seed(self.secret, self.texts)

    @cached_property
    def promise(self):
        setup = {"rules": self.rules, "number": self.number, "cards": self.cards}
        return json.loads(json.dumps(fairness.promise(self.secret, self.players, **setup)))

    def deal(self, **changes):
        caller = None if self.rules.caller_plays else "Host"
        setup = {"seed": self.seed, "rules": self.rules, "number": self.number, "cards": self.cards}
        return bingo.new_game(**{"players": self.players, "caller": caller, **setup, **changes})

    def check(self, view):
        return fairness.check_deal(view, self.promise, self.secret, self.texts)


@st.composite
def rounds(draw):
    caller_plays = draw(st.booleans())
    rules = bingo.Rules(
        min_players=int(caller_plays),
        patterns=bingo.SINGLE_LINES.without(*draw(st.sets(st.sampled_from(["row-3", "column-N"])))),
        caller_plays=caller_plays,
        cards_each=draw(st.integers(1, 2)),
        **{rule: draw(st.booleans()) for rule in ("shared_wins", "last_ball", "play_on")},
    )
    players = tuple(draw(st.permutations(NAMES))[: draw(st.integers(2, 4))])
    return Round(
        secret=draw(st.text(min_size=32, max_size=40)),
        texts=tuple(draw(st.lists(st.text(max_size=9), min_size=1, max_size=3))),
        players=players,
        rules=rules,
        number=draw(st.integers(1, 9)),
        cards=draw(st.dictionaries(st.sampled_from(players), st.integers(1, 3))),
    )


def won_by(game, *names):
    """Only these shout, each as soon as they can, until all have won or no more can."""
    while True:
        for name in names:
            game = bingo.daub_all(game, name)
            if bingo.can_declare(game, name):
                game = bingo.declare(game, name)
        if len(game.wins) == len(names) or not bingo.can_call(game, game.caller):
            return game
        game = bingo.call(game, game.caller)


def views(game, since=0):
    """Each player's and a spectator's."""
    names = [*(player.name for player in game.players), None]
    return [wire.view(game, name, since=since) for name in names]
