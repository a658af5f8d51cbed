"""From a game to its save: format 1 if that can hold it, and else format 2."""

from collections.abc import Iterable, Mapping
from typing import Any, assert_never

from classic_bingo import Call, Card, Close, Daub, Event, Game, Join, Leave, Rules, Win

HOSTED_RULES = ("caller_plays", "shared_wins", "cards_each")

_CLASSIC = Rules()


def write_game(game: Game) -> dict[str, Any]:
    table, hosted = game._table, _is_hosted(game)
    seats = {player.name: player.seat for player in table.arrivals}
    rules = {
        "min_players": game.rules.min_players,
        "max_players": game.rules.max_players,
        "patterns": list(game.rules.patterns),
        "physical_cage": game.rules.physical_cage,
    }
    players: list[dict[str, Any]]
    if hosted:
        rules |= {name: getattr(game.rules, name) for name in HOSTED_RULES}
        players = [{"name": p.name, "cards": _cards(p.cards)} for p in table.dealt]
    else:
        players = [{"name": p.name, "card": list(map(list, p.card.rows))} for p in table.dealt]
    return {
        "format": 2 if hosted else 1,
        "number": game.number,
        "rules": rules,
        "players": players,
        "caller": table.first_caller if hosted else seats[game.caller],
        "order": [] if game.rules.physical_cage else game.pool._whole_order(),
        "log": [_event(event, seats, hosted) for event in game.log],
    }


def _is_hosted(game: Game) -> bool:
    return (
        any(getattr(game.rules, name) != getattr(_CLASSIC, name) for name in HOSTED_RULES)
        or any(len(player.cards) > 1 for player in game.players)
        or not {Call, Daub, Win}.issuperset(map(type, game.log))
    )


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
