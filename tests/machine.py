"""Legal and illegal moves, under every mix of the rules, played against the naive model."""

import functools
import itertools
import pickle
from collections import Counter

import hypothesis
import naive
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
from classic_bingo import saves

SEATS = ["Ann", "Bob", "Cy"]
EVERYONE = [*SEATS, "Di", "Ed", "Desk", "Stranger"]
ANYONE = st.sampled_from(EVERYONE)
SWITCHES = ("physical_cage", "caller_plays", "shared_wins", "last_ball", "play_on")
MIXES = [
    {**dict(zip(SWITCHES, switches, strict=True)), "min_players": fewest}
    for switches in itertools.product([False, True], repeat=len(SWITCHES))
    for fewest in (0, 1)
    if fewest or not switches[SWITCHES.index("caller_plays")]
]
reached = Counter()


class Table(RuleBasedStateMachine):
    def __init__(self, mix):
        super().__init__()
        self.mix = mix

    @initialize(
        seed=st.integers(0, 999),
        is_empty=st.booleans(),
        each=st.sampled_from([1, 2]),
        most=st.sampled_from([8, 3, 4]),
        lines=st.just(list(naive.LINES))
        | st.lists(st.sampled_from(list(naive.LINES)), min_size=1, unique=True),
    )
    def sit_down(self, seed, is_empty, each, most, lines):
        self.seed, self.lines, self.chosen = seed, lines, {**self.mix, "max_players": most}
        patterns = bingo.PatternRegistry(bingo.SINGLE_LINES[name] for name in lines)
        self.rules = bingo.Rules(patterns=patterns, cards_each=each, **self.chosen)
        caller = None if self.rules.caller_plays else "Desk"
        seated = [] if is_empty and self.rules.min_players == 0 else SEATS
        game = bingo.new_game(seated, seed=seed, rules=self.rules, caller=caller)
        self.start(game, seated, caller or "Ann")

    def dealt(self, seat, count):
        deal = {"seed": self.seed, "game": self.game.number}
        return [bingo.deal_card(seat, card_index=i, **deal).rows for i in range(count)]

    def start(self, game, seated, caller):
        self.game, self.history, rules = game, [(game, pickle.dumps(game))], self.rules
        hands = {name: self.dealt(seat, rules.cards_each) for seat, name in enumerate(seated, 1)}
        self.model, self.sleepers = naive.Game(hands, caller, self.lines, self.chosen), {}

    def attempt(self, move, player=None, detail=None, play=None):
        """Expect the model's refusal, or else make the move in both and return True."""
        arguments = [x for x in (player, detail) if x is not None]
        play = play or (lambda: getattr(bingo, move)(self.game, *arguments))
        code = self.model.refusal(move, player, detail)
        reached[code or move] += 1
        if code:
            with refused(code):
                play()
            return False
        before, self.game = self.game, play()
        if move == "call" and detail is None:
            detail = self.game.pool.last
            assert detail not in self.model.called
        self.model.play(move, player, detail)
        if self.game is not before:
            self.history.append((self.game, pickle.dumps(self.game)))
        return True

    def daubable(self, player):
        unmarked = naive.numbers(self.model.hands[player]) - self.model.daubed[player]
        return [] if self.model.over() else [n for n in self.model.called if n in unmarked]

    @rule(ball=st.integers(1, 75))
    def everyone_tries_to_call(self, ball):
        for player in EVERYONE:
            for choice in ball, ball, None:
                if self.attempt("call", player, choice):
                    assert self.game.log[-1] == bingo.Call(player, self.model.called[-1])

    @rule(count=st.sampled_from([5, 20, 40, 75]))
    def call_a_run(self, count):
        for ball in [n for n in range(1, 76) if n not in self.model.called][:count]:
            if not self.attempt("call", self.model.caller, ball if self.model.physical else None):
                break

    @rule(player=ANYONE, ball=st.integers(0, 75))
    def daub(self, player, ball):
        self.attempt("daub", player, ball)

    @rule(player=ANYONE)
    def catch_up(self, player):
        if player in self.model.hands:
            at_once = bingo.daub_all(self.game, player)
            for ball in self.daubable(player):
                self.daub(player, ball)
            assert self.game == at_once

    @rule(players=st.permutations(EVERYONE), keen=st.booleans())
    def everyone_shouts(self, players, keen):
        for player in players:
            if keen:
                self.catch_up(player)
            self.shout(player)

    def shout(self, player):
        model = self.model
        if model.refusal("declare", player) == "missed_last_ball":
            self.sleepers[player] = model.full(player)
        if self.attempt("declare", player):
            win = self.game.log[-1]
            assert self.game.wins[-1] == win
            *earlier, latest = map(len, model.places())
            slept = self.sleepers.get(player)
            reached["a tie"] += latest > 1
            reached["a tie and then another place"] += any(size > 1 for size in earlier)
            reached["a later card wins"] += win.card_index > 0
            reached["a slept card wins later"] += bool(slept and slept[win.card_index])
            is_first_stale = win.card_index > 0 and bool(model.full(player)[0])
            reached["a fresh second card beside a stale first"] += is_first_stale

    @rule(players=st.permutations(SEATS), run=st.sampled_from([1, 3, 10]))
    def play_on_to_a_win(self, players, run):
        """Wins need a run of calls and then a shout, which chance alone seldom puts together."""
        wins = len(self.model.wins)
        for _ in range(80 // run):
            if len(self.model.wins) == wins and not self.model.over():
                self.call_a_run(run)
                self.everyone_shouts(players, keen=True)

    @rule(player=st.sampled_from(EVERYONE[:-1]), count=st.sampled_from([None, 1, 3, "Ann's"]))
    def join(self, player, count):
        if player == "Desk" and self.rules.caller_plays:
            return
        hand = self.dealt(len(self.model.everyone) + 1, self.rules.cards_each)
        if count == "Ann's":
            hand = self.dealt(1, 1)
            count = bingo.Card(hand[0])
        elif count:
            hand = self.dealt(len(self.model.everyone) + 1, count)
        has_emptied = bool(self.model.everyone) and not self.model.hands
        has_joined = self.attempt(
            "join", player, hand, lambda: bingo.join(self.game, player, seed=self.seed, cards=count)
        )
        reached["a table empties and fills again"] += has_emptied and has_joined

    @rule(players=st.lists(ANYONE, max_size=3) | st.just(SEATS))
    def leave(self, players):
        for player in players:
            was_calling = player == self.model.caller
            reached["the caller leaves"] += self.attempt("leave", player) and was_calling

    @rule()
    def close(self):
        if len(self.model.moves) > 3 and self.attempt("close"):
            assert self.game.log[-1] == bingo.Close(self.model.caller)
            reached["a close with no win"] += not self.model.wins

    @rule(pick=st.integers(0, 74), right=st.none() | st.integers(1, 75))
    def correct(self, pick, right):
        model = self.model
        wrong = model.called[pick % len(model.called)] if model.called else pick + 1
        faults = {
            "ball_not_allowed": not model.physical,
            "already_called": right in model.called,
            "not_called": wrong not in model.called,
        }
        if code := next((code for code, applies in faults.items() if applies), None):
            with refused(code):
                bingo.correct_call(self.game, wrong, right)
            return
        reached["correct"] += 1
        for name in "last_ball", "play_on":
            reached[f"a correction after a win under {name}"] += self.mix[name] and bool(model.wins)
        self.game = bingo.correct_call(self.game, wrong, right)
        self.model, self.history = model.corrected(wrong, right), self.history[:1]
        for event in self.game.log:
            game = bingo.replay(self.history[-1][0], [event])
            self.history.append((game, pickle.dumps(game)))

    @rule()
    def next_game(self):
        model = self.model
        if model.over():
            reached["next_game"] += 1
            caller = model.after(model.caller) if self.rules.caller_plays else "Desk"
            self.start(bingo.next_game(self.game, seed=self.seed), list(model.hands), caller)
        else:
            reached["game_not_over"] += 1
            with refused("game_not_over"):
                bingo.next_game(self.game)

    @invariant()
    def the_game_agrees_with_the_model(self):
        game, model = self.game, self.model
        assert (list(game.pool.called), game.caller) == (model.called, model.caller)
        assert (game.is_over, len(game.log)) == (model.over(), len(model.moves))
        wins = [(win.player, (win.card_index, names(win.patterns))) for win in game.wins]
        assert wins == list(model.wins.items())
        assert [[win.player for win in place] for place in game.places] == model.places()
        assert game.win == (game.wins[0] if wins else None)
        assert [player.name for player in game.players] == list(model.hands)
        for player in game.players:
            assert player.seat == list(model.everyone).index(player.name) + 1
            assert [card.rows for card in player.cards] == model.hands[player.name]
            assert player.daubed == model.daubed[player.name]

    @invariant()
    def the_hints_agree_with_the_moves(self):
        game, model = self.game, self.model
        for name in EVERYONE:
            may_call = model.refusal("call", name) in (None, "ball_required")
            assert bingo.can_call(game, name) is may_call
            assert bingo.can_declare(game, name) is (not model.refusal("declare", name))
        for name, hand in model.hands.items():
            assert list(bingo.daubable(game, name)) == self.daubable(name)
            assert names(bingo.completed_lines(game, name)) == model.claim(name)[1]
            for index, cards in [(None, hand), (len(hand) - 1, hand[-1:])]:
                undaubed, uncalled = (
                    [gap for c in cards for gap in naive.missing(c, balls, self.lines).values()]
                    for balls in (model.daubed[name], model.called)
                )
                assert bingo.to_go(game, name, card_index=index) == min(map(len, undaubed))
                needed = sorted({bingo.Ball(gap[0]) for gap in uncalled if len(gap) == 1})
                assert repr(bingo.needs(game, name, card_index=index)) == repr(tuple(needed))

    @invariant()
    def the_past_is_unchanged_and_can_be_played_again(self):
        events = len(self.game.log)
        assert len(self.history) == events + 1
        assert saves.loads(saves.dumps(self.game)) == self.game
        for keep in {0, events // 2, max(events - 1, 0), events}:
            earlier, pickled = self.history[keep]
            assert earlier == pickle.loads(pickled) == bingo.rewind(self.game, keep=keep)
            assert bingo.replay(earlier, self.game.log[keep:]) == self.game


def play(mix, seed):
    """A few runs of moves under one mix of the rules. `reached` counts what happened in them."""
    machine, settings = functools.partial(Table, mix), examples(4, stateful_step_count=40)
    if settings.derandomize:
        machine = hypothesis.seed(seed)(machine)
    run_state_machine_as_test(machine, settings=settings)
