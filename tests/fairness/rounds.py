"""A round as a host plays it, honestly or with one thing changed."""

import json
from functools import cached_property

import attrs
from hypothesis import strategies as st

import classic_bingo as bingo
from classic_bingo import fairness, wire

SECRET = "7" * 32
NAMES = ["Ann", "Bob", "Cy", "Di"]


def as_sent(value):
    return json.loads(json.dumps(value))


@attrs.frozen(slots=False)
class Round:
    secret: str = SECRET
    players: tuple = ("Ann", "Bob")
    rules: bingo.Rules = attrs.Factory(bingo.Rules)
    number: int = 1
    cards: dict = attrs.Factory(dict)
    luck: str = "olé"

    @property
    def texts(self):
        return {name: f"{name} {self.luck}".ljust(32, ".") for name in self.players}

    @property
    def seals(self):
        return {name: fairness.seal(text) for name, text in self.texts.items()}

    @property
    def seed(self):
        """By the manual's method, with no help from the library."""
        return "".join(f"{len(t.encode())}:{t}," for t in [self.secret, *self.texts.values()])

    @property
    def setup(self):
        caller = None if self.rules.caller_plays else "Host"
        return {"rules": self.rules, "number": self.number, "cards": self.cards, "caller": caller}

    @cached_property
    def promise(self):
        return as_sent(fairness.promise(self.secret, self.seals, **self.setup))

    def deal(self, **changes):
        setup = {"players": self.players, "seed": self.seed, **self.setup, **changes}
        return bingo.new_game(**setup)

    def check(self, view):
        """As its viewer does."""
        mine = self.texts.get((view.get("you") or {}).get("name"))
        return fairness.check_deal(view, self.promise, self.secret, self.texts, mine=mine)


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
        luck=draw(st.text(max_size=40)),
        players=players,
        rules=rules,
        number=draw(st.integers(1, 9)),
        cards=draw(st.dictionaries(st.sampled_from(players), st.integers(1, 3))),
    )


def won_by(game, *names):
    """Only these shout, each as soon as they can. It ends when all have won or no more can."""
    while True:
        for name in names:
            game = bingo.daub_all(game, name)
            if bingo.can_declare(game, name):
                game = bingo.declare(game, name)
        if len(game.wins) == len(names) or not bingo.can_call(game, game.caller):
            return ended(game)
        game = bingo.call(game, game.caller)


def ended(game):
    return game if game.is_over else bingo.close(game)


def views(game):
    """Each player's and a spectator's."""
    return [wire.view(game, name) for name in [*(player.name for player in game.players), None]]


def holders(value):
    """Each list or object in it, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value))[:3]:
            yield value, key
            yield from holders(value[key])


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)
