"""Legal and illegal moves, played against the naive model."""

import pickle
from collections import Counter

import naive
import pytest
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)
from support import examples, names, refused

import classic_bingo as bingo

SEATS = ["Ann", "Bob", "Cy"]
EVERYONE = [*SEATS, "Stranger"]
ANYONE = st.sampled_from(EVERYONE)
reached = Counter()


class Table(RuleBasedStateMachine):
    @initialize(
        seed=st.integers(0, 999),
        physical=st.booleans(),
        lines=st.just(list(naive.LINES))
        | st.lists(st.sampled_from(list(naive.LINES)), min_size=1, unique=True),
    )
    def sit_down(self, seed, physical, lines):
        self.seed, self.physical, self.lines = seed, physical, lines
        patterns = bingo.PatternRegistry(bingo.SINGLE_LINES[name] for name in lines)
        rules = bingo.Rules(patterns=patterns, physical_cage=physical)
        self.start(bingo.new_game(SEATS, seed=seed, rules=rules), "Ann")

    def start(self, game, caller):
        self.game, self.caller, self.winner, self.called = game, caller, None, []
        self.rows = {player.name: player.card.rows for player in game.players}
        self.daubed = {name: set() for name in SEATS}
        self.history = [(game, pickle.dumps(game))]

    def attempt(self, move, player, *ball, faults):
        """Expect the first fault that applies, or else play the move and return True."""
        faults = {"unknown_player": player not in SEATS, "game_over": self.winner, **faults}
        code = next((code for code, applies in faults.items() if applies), None)
        reached[code or move.__name__] += 1
        if code:
            with refused(code):
                move(self.game, player, *ball)
            return False
        before, self.game = self.game, move(self.game, player, *ball)
        if self.game is not before:
            self.history.append((self.game, pickle.dumps(self.game)))
        return True

    def on_card(self, player):
        return [number for row in self.rows.get(player, ()) for number in row]

    def daubable(self, player):
        unmarked = set(self.on_card(player)) - self.daubed[player]
        return [] if self.winner else [n for n in self.called if n in unmarked]

    def full_lines(self, player):
        return naive.full_lines(self.rows[player], self.daubed[player], self.lines)

    @rule(ball=st.integers(1, 75))
    def everyone_tries_to_call(self, ball):
        for player in EVERYONE:
            for choice in ball, ball, None:
                self.call(player, choice)

    def call(self, player, ball):
        faults = {
            "not_caller": player != self.caller,
            "cage_empty": len(self.called) == 75,
            "ball_required": self.physical and ball is None,
            "ball_not_allowed": not self.physical and ball is not None,
            "already_called": ball in self.called,
        }
        if self.attempt(bingo.call, player, ball, faults=faults):
            assert self.game.pool.last not in self.called
            self.called.append(ball or self.game.pool.last)
            assert self.game.log[-1] == bingo.Call(player, self.called[-1])

    @rule(count=st.sampled_from([5, 20, 40]))
    def call_a_run(self, count):
        for ball in [n for n in range(1, 76) if n not in self.called][:count]:
            self.call(self.caller, ball if self.physical else None)

    @rule(player=ANYONE, ball=st.integers(0, 75))
    def daub(self, player, ball):
        faults = {
            "not_on_card": ball not in self.on_card(player),
            "not_called": ball not in [0, *self.called],
        }
        if self.attempt(bingo.daub, player, ball, faults=faults) and ball:
            self.daubed[player].add(ball)

    @rule(player=st.sampled_from(SEATS))
    def catch_up(self, player):
        at_once = bingo.daub_all(self.game, player)
        for ball in self.daubable(player):
            self.daub(player, ball)
        assert self.game == at_once

    @rule(players=st.permutations(EVERYONE), keen=st.booleans())
    def everyone_shouts(self, players, keen):
        for player in players:
            if keen and player in SEATS:
                self.catch_up(player)
            self.declare(player)

    def declare(self, player):
        lines = player in SEATS and self.full_lines(player)
        if self.attempt(bingo.declare, player, faults={"no_bingo": not lines}):
            self.winner = player
            assert self.game.win == self.game.log[-1]
            assert (self.game.win.player, names(self.game.win.patterns)) == (player, lines)

    @rule()
    def next_game(self):
        if self.winner:
            reached["next_game"] += 1
            caller = SEATS[(SEATS.index(self.caller) + 1) % 3]
            self.start(bingo.next_game(self.game, seed=self.seed), caller)
        else:
            reached["game_not_over"] += 1
            with refused("game_not_over"):
                bingo.next_game(self.game)

    @invariant()
    def the_game_and_its_hints_agree_with_the_model(self):
        game, in_play = self.game, not self.winner
        assert list(game.pool.called) == self.called
        assert (game.caller, game.is_over) == (self.caller, not in_play)
        for name, rows in self.rows.items():
            may_call = in_play and name == self.caller and len(self.called) < 75
            undaubed = naive.missing(rows, self.daubed[name], self.lines).values()
            uncalled = naive.missing(rows, self.called, self.lines).values()
            assert game.player(name).daubed == self.daubed[name]
            assert bingo.can_call(game, name) is may_call
            assert bingo.can_declare(game, name) is (in_play and bool(self.full_lines(name)))
            assert names(bingo.completed_lines(game, name)) == self.full_lines(name)
            assert list(bingo.daubable(game, name)) == self.daubable(name)
            assert bingo.to_go(game, name) == min(map(len, undaubed))
            needed = sorted({bingo.Ball(gap[0]) for gap in uncalled if len(gap) == 1})
            assert repr(bingo.needs(game, name)) == repr(tuple(needed))

    @invariant()
    def the_past_is_unchanged_and_can_be_played_again(self):
        events = len(self.game.log)
        assert len(self.history) == events + 1
        for keep in {0, events // 2, max(events - 1, 0), events}:
            earlier, pickled = self.history[keep]
            assert earlier == pickle.loads(pickled) == bingo.rewind(self.game, keep=keep)
            assert bingo.replay(earlier, self.game.log[keep:]) == self.game


@pytest.mark.slow
def test_any_run_of_moves_agrees_with_the_naive_model():
    run_state_machine_as_test(Table, settings=examples(80, stateful_step_count=40))
    illegal = {code for code in bingo.ErrorCode if not code.startswith(("invalid", "stale"))}
    assert set(reached) == illegal | {"call", "daub", "declare", "next_game"}
