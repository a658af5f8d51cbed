"""Three games whose cards and balls nobody chooses. Run: python examples/fair_series.py

The host and the players share nothing but JSON, so each could run on a machine of their own.
"""

import json
import secrets
from collections import Counter
from collections.abc import Generator

import classic_bingo as bingo
from classic_bingo import fairness, wire

RULES = bingo.Rules(caller_plays=False, cards_each=2)
CARDS = {"Ann": 4}
GAMES = 3
MOST_FAILURES = 3
GOES_AFTER_SENDING = {2: "Cy"}  # By the game's number.
NEVER_SENDS = {3: "Di"}
NOTHING = "null"


def player_round(name: str) -> Generator[str, str, str | None]:
    """A player's side of one round: it yields what they send, and is sent what the host says.

    It returns a remark, or None, once a game with a winner has passed every check. Otherwise it
    raises `ValueError`. A round that was begun and has not returned has failed.
    """
    try:
        text = secrets.token_urlsafe(32)
        promise = json.loads((yield json.dumps(fairness.seal(text))))
        fairness.check_promise(promise, name, text)  # A person would read its rules and cards too.

        views: list[wire.View] = [json.loads((yield json.dumps(text)))]
        while not views[-1]["is_over"]:
            views.append(json.loads((yield json.dumps(move_for(views[-1])))))

        last, revealed = views[-1], json.loads((yield NOTHING))
        fairness.check_deal(last, promise, revealed["secret"], revealed["texts"], mine=text)
        dealt = fairness.deal(promise, revealed["secret"], revealed["texts"])
        mine = wire.you(dealt, name)
        if not all(is_true(view, last, mine) for view in views):
            raise ValueError("This is not the game that I played.")
    except (LookupError, TypeError, RecursionError) as damage:  # From JSON of the wrong shape.
        raise ValueError("The host sent something that I cannot read.") from damage
    if not last["wins"]:
        raise ValueError("The game was closed with no winner.")
    return remark_on(last, dealt, name)


def move_for(view: wire.View) -> wire.Message | None:
    you = view["you"]
    if you and you["can_declare"]:
        return {"move": "declare", "game": view["game"]}
    if you and you["daubable"]:
        return {"move": "daub", "ball": you["daubable"][0], "game": view["game"]}
    return None


def is_true(shown: wire.View, last: wire.View, mine: wire.You) -> bool:
    """Whether a view showed the dealt cards, and only what happened in the checked game."""
    you = shown["you"]
    if not you:  # This player never leaves, so the host has made that up.
        return False
    since = shown["events"] - len(shown["log"])
    return (
        you["card"] == mine["card"]
        and [held["card"] for held in you["cards"]] == [held["card"] for held in mine["cards"]]
        and set(you["daubable"]) <= set(shown["called"])
        and shown["log"] == last["log"][since : shown["events"]]
        and shown["called"] == last["called"][: len(shown["called"])]
        and shown["wins"] == last["wins"][: len(shown["wins"])]
        and shown["win"] in (None, last["win"])
    )


def remark_on(last: wire.View, dealt: bingo.Game, name: str) -> str | None:
    """A sign, but no proof, that the host steered the win."""
    events = [event["type"] for event in last["log"]]
    calls = events[: events.index("win")].count("call")
    before, lines = last["called"][: calls - 1], dealt.rules.patterns
    if any(bingo.called_lines(card, before, patterns=lines) for card in dealt.player(name).cards):
        return "I had a line before the winning ball."
    return None


def counted_round(name: str, failed: Counter[str]) -> Generator[str, str, None]:
    """A round counts as failed until it returns, since a host may simply stop answering."""
    failed[name] += 1
    try:
        remark = yield from player_round(name)
        failed[name] -= 1
        print(f"  Checked by {name}. {remark or ''}".rstrip())
    except ValueError as objection:
        print(f"  {name} objects: {objection}")
    while True:
        yield NOTHING


def host_a_round(number: int, players: dict[str, Generator[str, str, None]]) -> list[str]:
    """Those who are still there afterwards. Raises `BingoError` if the round fails."""
    secret = secrets.token_hex(64)
    seals = {name: json.loads(next(player)) for name, player in players.items()}
    cards = {name: count for name, count in CARDS.items() if name in seals}
    promise = fairness.promise(
        secret, seals, rules=RULES, number=number, caller="Host", cards=cards
    )
    senders = [name for name in players if name != NEVER_SENDS.get(number)]
    texts = {name: json.loads(players[name].send(json.dumps(promise))) for name in senders}
    game = fairness.deal(promise, secret, texts)

    if leaver := GOES_AFTER_SENDING.get(number):  # Their text still counts, so deal first.
        game = bingo.leave(game, leaver)
    seated = [player.name for player in game.players]
    while not game.is_over:
        game = bingo.call(game, game.caller)
        for name in seated:
            while not game.is_over:
                move = players[name].send(json.dumps(wire.view(game, name)))
                if move == NOTHING:
                    break
                game = wire.apply(game, name, move)
    print(f"Game {number}: {game.win}")

    for name in seated:
        players[name].send(json.dumps(wire.view(game, name)))
        players[name].send(json.dumps({"secret": secret, "texts": texts}))
    return seated


def main() -> None:
    names, number = ["Ann", "Bob", "Cy", "Di"], 1
    failed: Counter[str] = Counter()
    while number <= GAMES and all(failed[name] < MOST_FAILURES for name in names):
        try:
            names = host_a_round(number, {name: counted_round(name, failed) for name in names})
            number += 1
        except bingo.BingoError as refusal:
            print(f"The round failed. {refusal}")
            names = [name for name in names if name != refusal.player]
    for name in names:
        print(f"Rounds that failed, as {name} counts them: {failed[name]}")


if __name__ == "__main__":
    main()
