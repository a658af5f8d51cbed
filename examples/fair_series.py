"""Three games whose cards and balls nobody chooses. Run: python examples/fair_series.py

The host and the players share nothing but JSON, so each could run on a machine of their own.
"""

import contextlib
import json
import secrets
from collections.abc import Iterator

import classic_bingo as bingo
from classic_bingo import fairness, wire

RULES = bingo.Rules(caller_plays=False, cards_each=2)
CARDS = {"Ann": 4}
GAMES = 3
MOST_FAILURES = 3
GOES_AFTER_SENDING = {2: "Cy"}  # By the game's number.
NEVER_SENDS = {3: "Di"}
DAMAGE = (ValueError, LookupError, TypeError, RecursionError)  # From JSON of the wrong shape.


class Player:
    """Trusts only the text that they made, the promise that they kept and what they saw."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.unsettled: set[str] = set()  # Texts that were sent, and have led to no checked win.
        self.seal()

    def seal(self) -> str:
        self.text = secrets.token_urlsafe(32)  # A fresh one, also after a round that failed.
        self.promise: fairness.Promise | None = None
        self.seen: list[str] = []
        return json.dumps(fairness.seal(self.text))

    def keep(self, sent: str) -> str:
        """The text, for the first sound promise, and otherwise null. A person would read it too."""
        if self.promise is not None:  # The host knows the text by now, and could build on it.
            return json.dumps(None)
        try:
            promise = json.loads(sent)
            fairness.check_promise(promise, self.name, self.text)
        except DAMAGE as refusal:
            print(f"  {self.name} refuses the promise: {refusal}")
            return json.dumps(None)
        self.promise = promise
        self.unsettled.add(self.text)
        return json.dumps(self.text)

    def move(self, sent: str) -> str | None:
        self.seen.append(sent)
        with contextlib.suppress(*DAMAGE):  # A damaged view gets no move.
            view: wire.View = json.loads(sent)
            if view["you"] and view["you"]["can_declare"]:
                return json.dumps({"move": "declare", "game": view["game"]})
            if view["you"] and (balls := view["you"]["daubable"]):
                return json.dumps({"move": "daub", "ball": balls[0], "game": view["game"]})
        return None

    def objection(self, last_view: str, revealed: str) -> str | None:
        """Why the cards or the balls were not the promised ones, if they were not."""
        if self.promise is None:
            return "There was no promise."
        try:
            self.last: wire.View = json.loads(last_view)
            host = json.loads(revealed)
            secret, texts = host["secret"], host["texts"]
            fairness.check_deal(self.last, self.promise, secret, texts, mine=self.text)
            self.dealt = fairness.deal(self.promise, secret, texts)
            if not all(self.is_true(json.loads(sent)) for sent in [*self.seen, last_view]):
                return "This is not the game that I played."
        except bingo.BingoError as refusal:
            return str(refusal)
        except DAMAGE:
            return "The host sent something that I cannot read."
        if self.last["wins"]:
            self.unsettled.discard(self.text)
        return None

    def is_true(self, shown: wire.View) -> bool:
        """The check sees only the last view, which has no cards if it says that the player left."""
        balls = {event["ball"] for event in shown["log"] if event["type"] == "call"}
        if you := shown["you"]:
            dealt = [list(map(list, card.rows)) for card in self.dealt.player(self.name).cards]
            has_my_cards = [held["card"] for held in you["cards"]] == dealt
            is_mine = has_my_cards and you["card"] == dealt[0]
            balls |= set(you["daubable"])
        else:
            is_mine = all(seat["name"] != self.name for seat in shown["players"])
        return (
            is_mine
            and balls <= set(shown["called"])
            and shown["called"] == self.last["called"][: len(shown["called"])]
            and shown["wins"] == self.last["wins"][: len(shown["wins"])]
            and shown["win"] in (None, self.last["win"])
        )

    def remarks(self) -> Iterator[str]:
        """After a game with no objection: signs, but no proof, that the host steered the win."""
        if self.unsettled:  # Each let the host see a deal, and then try for another.
            yield f"Rounds that I answered, and that had no checked winner: {len(self.unsettled)}."
        events = [event["type"] for event in self.last["log"]]
        if "win" in events:
            calls = events[: events.index("win")].count("call")
            before, lines = self.last["called"][: calls - 1], self.dealt.rules.patterns
            cards = self.dealt.player(self.name).cards
            if any(bingo.called_lines(card, before, patterns=lines) for card in cards):
                yield "I had a line before the winning ball."


def host_a_round(number: int, players: list[Player]) -> list[Player]:
    """Those who are still there afterwards. Raises `BingoError` if the round fails."""
    secret = secrets.token_hex(64)
    seals = {player.name: json.loads(player.seal()) for player in players}
    cards = {name: count for name, count in CARDS.items() if name in seals}
    promise = fairness.promise(
        secret, seals, rules=RULES, number=number, caller="Host", cards=cards
    )
    senders = [player for player in players if player.name != NEVER_SENDS.get(number)]
    texts = {player.name: json.loads(player.keep(json.dumps(promise))) for player in senders}
    game = fairness.deal(promise, secret, texts)

    if leaver := GOES_AFTER_SENDING.get(number):  # Their text still counts, so deal first.
        game = bingo.leave(game, leaver)
    seated = [player for player in players if player.name != leaver]
    game = play(game, seated)
    print(f"Game {number}: {game.win}")

    revealed, content = json.dumps({"secret": secret, "texts": texts}), []
    for player in players:
        view = wire.view(game, player.name if player in seated else None)
        if objection := player.objection(json.dumps(view), revealed):
            print(f"  {player.name} objects: {objection}")
            continue
        content.append(player.name)
        for remark in player.remarks():
            print(f"  {player.name} remarks: {remark}")
    print(f"  Checked by {', '.join(content)}.")
    return seated


def play(game: bingo.Game, players: list[Player]) -> bingo.Game:
    while not game.is_over:
        game = bingo.call(game, game.caller)
        for player in players:
            while message := player.move(json.dumps(wire.view(game, player.name))):
                game = wire.apply(game, player.name, message)
    return game


def main() -> None:
    players = [Player(name) for name in ("Ann", "Bob", "Cy", "Di")]
    number, failures = 1, 0
    while number <= GAMES and failures < MOST_FAILURES:
        try:
            players = host_a_round(number, players)
            number += 1
        except bingo.BingoError as refusal:
            print(f"The round failed. {refusal}")
            players = [player for player in players if player.name != refusal.player]
            failures += 1
    print(f"Rounds that failed: {failures}")


if __name__ == "__main__":
    main()
