"""Three games whose deals nobody can choose. Run: python examples/fair_series.py

The host and the players share nothing but JSON, so each could run on a machine of their own.
"""

import json
import secrets

import classic_bingo as bingo
from classic_bingo import fairness, wire

RULES = bingo.Rules(caller_plays=False, cards_each=2)
CARDS = {"Ann": 4}
GAMES = 3
GOES_AFTER_SENDING = {2: "Cy"}  # By the game's number.
NEVER_SENDS = {3: "Di"}


class Player:
    """Trusts only the text that they made, the promise that they kept and what they saw."""

    def __init__(self, name: str) -> None:
        self.name = name

    def seal(self) -> str:
        self.text = secrets.token_urlsafe(32)  # A fresh one, also after a round that failed.
        self.promise: fairness.Promise | None = None
        self.seen: list[wire.View] = []
        return json.dumps(fairness.seal(self.text))

    def keep(self, promise: str) -> str:
        """The first promise is the one that counts. A person would read it before answering."""
        self.promise = self.promise or json.loads(promise)
        return json.dumps(self.text)

    def move(self, sent: str) -> str | None:
        view: wire.View = json.loads(sent)
        self.seen.append(view)
        if view["you"] and view["you"]["can_declare"]:
            return json.dumps({"move": "declare", "game": view["game"]})
        if view["you"] and (balls := view["you"]["daubable"]):
            return json.dumps({"move": "daub", "ball": balls[0], "game": view["game"]})
        return None

    def objection(self, last_view: str, revealed: str) -> str | None:
        """Why the game was not fair, if it was not."""
        view, host = json.loads(last_view), json.loads(revealed)
        if self.promise is None:
            return "There was no promise."
        try:
            fairness.check_deal(view, self.promise, host["secret"], host["texts"], mine=self.text)
        except bingo.BingoError as refusal:
            return str(refusal)
        if not all(self.leads_to(earlier, view) for earlier in self.seen):
            return "This is not the game that I played."
        return None

    def leads_to(self, earlier: wire.View, last: wire.View) -> bool:
        """The check sees only the last view, so that must agree with all the others."""
        has_left = all(seat["name"] != self.name for seat in last["players"])
        return (
            earlier["called"] == last["called"][: len(earlier["called"])]
            and earlier["wins"] == last["wins"][: len(earlier["wins"])]
            and (has_left or cards_in(earlier) == cards_in(last))
        )


def cards_in(view: wire.View) -> list[list[list[int]]]:
    return [held["card"] for held in view["you"]["cards"]] if view["you"] else []


def host_a_round(number: int, players: list[Player]) -> list[Player]:
    """Those who are still there afterwards. Raises `BingoError` if the round fails."""
    secret = secrets.token_hex(64)
    seals = {player.name: json.loads(player.seal()) for player in players}
    promise = fairness.promise(
        secret, seals, rules=RULES, number=number, caller="Host", cards=CARDS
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
        else:
            content.append(player.name)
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
    while number <= GAMES:
        try:
            players = host_a_round(number, players)
            number += 1
        except bingo.BingoError as refusal:
            print(f"The round failed. {refusal}")
            players = [player for player in players if player.name != NEVER_SENDS.get(number)]
            failures += 1  # Each is another try at the deal, so players should count them too.
    print(f"Rounds that failed: {failures}")


if __name__ == "__main__":
    main()
