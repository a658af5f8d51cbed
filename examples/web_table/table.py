"""A table: who is at it, the score and the current game. The rules are all the library's."""

import json
from typing import Any

import attrs

import classic_bingo as bingo
from classic_bingo import wire

RULES = bingo.Rules()
MAX_MEMBERS = 24  # Those seated, and those waiting for a seat.
MAX_MESSAGE = 1_024


class Refusal(Exception):
    """Like a `BingoError`, for what is the table's business and not the game's."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


@attrs.frozen
class Member:
    key: str  # The hash of the token in their cookie.
    name: str
    wins: int = 0


@attrs.frozen
class Table:
    members: tuple[Member, ...] = ()  # In order of joining. The first eight get the next deal.
    seconds: int = 0  # Between timed calls; 0 leaves the calling to the caller.
    game: bingo.Game | None = None

    def name_of(self, key: str | None) -> str | None:
        return next((member.name for member in self.members if member.key == key), None)

    def is_playing(self, name: str | None) -> bool:
        return self.game is not None and any(p.name == name for p in self.game.players)

    @property
    def next_players(self) -> list[str]:
        return [member.name for member in self.members[: RULES.max_players]]


def screen(table: Table, key: str | None, since: int) -> dict[str, Any]:
    """All that one browser is told."""
    name = table.name_of(key)
    viewer = name if table.is_playing(name) else None
    return {
        "type": "screen",
        "name": name,
        "members": [{"name": member.name, "wins": member.wins} for member in table.members],
        "next_players": table.next_players,
        "min_players": RULES.min_players,
        "seconds": table.seconds,
        "view": table.game and wire.view(table.game, viewer, since=since),
    }


def obey(table: Table, key: str | None, text: str | bytes) -> Table:
    """The table after one message: a command for the table, or else a move for the library."""
    name, command = table.name_of(key), _command(text)
    match command:
        case {"table": "join", "name": str(wanted)}:
            return _join(table, key, wanted.strip())
        case _ if name is None:
            raise Refusal("not_joined", "Join the table first.")
        case None:
            return move(table, name, text)
        case {"table": "leave"}:
            return _leave(table, name)
        case _ if name not in table.next_players:
            raise Refusal("not_seated", "Only the seated players can do that.")
        case {"table": "deal", "after": int(number)}:
            return _deal(table, number)
        case {"table": "timer", "seconds": int(seconds)} if 0 <= seconds <= 60:
            return attrs.evolve(table, seconds=int(seconds))
    raise Refusal("invalid_message", "That is not a command that the table knows.")


def move(table: Table, name: str, message: str | bytes) -> Table:
    if table.game is None:
        raise Refusal("no_game", "The game has not started.")
    game = wire.apply(table.game, name, message)
    members = tuple(
        attrs.evolve(m, wins=m.wins + 1) if game.win and game.win.player == m.name else m
        for m in table.members
    )
    return attrs.evolve(table, game=game, members=members)


def _command(text: str | bytes) -> dict[str, Any] | None:
    if len(text) > MAX_MESSAGE:
        raise Refusal("invalid_message", f"A message can be at most {MAX_MESSAGE:,} characters.")
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return None  # `wire.apply` will say what is wrong with it.
    return value if isinstance(value, dict) and "table" in value else None


def _join(table: Table, key: str | None, name: str) -> Table:
    if key is None:
        raise Refusal("no_token", "Allow cookies and reload the page: your seat is kept in one.")
    if table.name_of(key):
        return table
    bingo.new_game([name], rules=bingo.Rules(min_players=1))  # Refuses a name that no game takes.
    if any(member.name.casefold() == name.casefold() for member in table.members):
        raise Refusal("name_taken", "Somebody here has that name. Pick another.")
    if len(table.members) >= MAX_MEMBERS:
        raise Refusal("table_full", "The waiting list is full, but you can watch.")
    return attrs.evolve(table, members=(*table.members, Member(key, name)))


def _leave(table: Table, name: str) -> Table:
    # Otherwise a newcomer could take the name, and the card with it.
    if table.game and not table.game.is_over and table.is_playing(name):
        raise Refusal("still_playing", "You can leave when this game is over.")
    return attrs.evolve(table, members=tuple(m for m in table.members if m.name != name))


def _deal(table: Table, after: int) -> Table:
    last, players = table.game, table.next_players
    if after != (last.number if last else 0):
        return table  # Somebody else pressed the button first.
    game = bingo.next_game(last, players=players) if last else bingo.new_game(players, rules=RULES)
    return attrs.evolve(table, game=game)
