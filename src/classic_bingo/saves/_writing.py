"""From a game to its save: in the earliest format that can hold it."""

from collections.abc import Iterable, Mapping
from typing import Any, assert_never

from classic_bingo import Call, Card, Close, Daub, Event, Game, Join, Leave, Win

RULES: dict[int, tuple[str, ...]] = {1: ("min_players", "max_players", "patterns", "physical_cage")}
RULES[2] = (*RULES[1], "caller_plays", "shared_wins", "cards_each")
RULES[3] = (*RULES[2], "last_ball", "play_on")


def write_game(game: Game) -> dict[str, Any]:
    dealt, version = game._as_dealt(), _format(game)
    hosted = version > 1
    seats = {player.name: player.seat for player in game._arrivals}
    rules = {name: getattr(game.rules, name) for name in RULES[version]}
    rules["patterns"] = list(game.rules.patterns)
    players: list[dict[str, Any]]
    if hosted:
        players = [{"name": p.name, "cards": _cards(p.cards)} for p in dealt.players]
    else:
        players = [{"name": p.name, "card": list(map(list, p.card.rows))} for p in dealt.players]
    return {
        "format": version,
        "number": game.number,
        "rules": rules,
        "players": players,
        "caller": dealt.caller if hosted else seats[game.caller],
        "order": [] if game.rules.physical_cage else game.pool._whole_order(),
        "log": [_event(event, seats, hosted) for event in game.log],
    }


def _format(game: Game) -> int:
    rules = game.rules
    if rules.last_ball or rules.play_on or rules.min_players == 0:
        return 3
    has_hosted_rules = not rules.caller_plays or rules.shared_wins or rules.cards_each > 1
    has_more_cards = any(len(player.cards) > 1 for player in game.players)
    has_hosts_moves = not {Call, Daub, Win}.issuperset(map(type, game.log))
    return 2 if has_hosted_rules or has_more_cards or has_hosts_moves else 1


def _event(event: Event, seats: Mapping[str, int], hosted: bool) -> dict[str, Any]:
    match event:
        case Daub():
            return {"type": "daub", "seat": seats[event.player], "ball": int(event.ball)}
        case Call():
            seat = {} if hosted else {"seat": seats[event.player]}  # A caller may have none.
            return {"type": "call", **seat, "ball": int(event.ball)}
        case Win():
            names = [pattern.name for pattern in event.patterns]
            card = {"card_index": event.card_index} if hosted else {}
            return {"type": "win", "seat": seats[event.player], "patterns": names, **card}
        case Join():
            return {"type": "join", "name": event.player, "cards": _cards(event.cards)}
        case Leave():
            return {"type": "leave", "seat": seats[event.player]}
        case Close():
            return {"type": "close"}
        case _:
            assert_never(event)


def _cards(cards: Iterable[Card]) -> list[str]:
    """As text, since 10,000 cards as indented lists would not fit in a save."""
    return ["/".join(" ".join(map(str, row)) for row in card.rows) for card in cards]
