"""What each message does to a table. Any of them may arrive twice, and happens once."""

import hashlib
import json
import re
import unicodedata
from typing import Any

import attrs
from table import MAX_MEMBERS, RULES, Member, Presence, Refusal, Table

import classic_bingo as bingo
from classic_bingo import ErrorCode, wire

MAX_MESSAGE = 1_024
MAX_LEAVERS = 100
# Spaces, and what draws nothing without being a format character.
BLANKS = re.compile(
    r"[\s\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\ufe00-\ufe0f\U000e0000-\U000e0fff]"
)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def obey(table: Table, key: str | None, text: str | bytes, presence: Presence) -> Table:
    """The table after one message: a command for the table, or else a move for the library."""
    name, message = table.name_of(key), _read(text)
    match message:
        case {"table": "ping"}:
            return table
        case {"table": "join" | "claim"} if key is None:
            raise Refusal(
                "no_token", "Allow cookies and reload the page: your seat is kept in one."
            )
        case {"table": "join", "name": str(wanted)} if key:
            return table if name else _join(table, key, " ".join(wanted.split()))
        case {"table": "claim", "code": str(code)} if key:
            return _claim(table, key, digest(code))
        case {"table": "leave"}:
            return _leave(table, name, presence)
        case {"table": "free", "name": str(absent)}:
            if absent not in presence.gone and any(m.name == absent for m in table.members):
                raise Refusal("not_away", f"{absent} is here, or has only just gone.")
            return _leave(table, absent, presence)
        case {"table": "give_up", "game": int(number)}:
            return _give_up(table, number, presence)
        case _ if name is None:
            raise Refusal("not_joined", "Join the table first.")
        case _ if "table" not in message:
            return _move(table, name, text, is_call=message.get("move") == "call")
        case {"table": "offer", "code": str(code)} if len(code) >= 32:
            return _with_member(table, name, offer=digest(code))
        case {"table": "take_over"}:
            if name != table.caller and not table.can_take_over(name, presence):
                raise Refusal("not_away", "Only a player can take over, once the caller has gone.")
            return attrs.evolve(table, stand_in=name)
        case _ if name not in table.next_players:
            raise Refusal("not_seated", "Only the seated players can do that.")
        case {"table": "deal", "after": int(number)}:
            return _deal(table, number, presence)
        case {"table": "timer", "seconds": int(seconds)} if 0 <= seconds <= 60:
            return attrs.evolve(table, seconds=int(seconds))
    raise Refusal("invalid_message", "That is not a command that the table knows.")


def _read(text: str | bytes) -> dict[str, Any]:
    if len(text) > MAX_MESSAGE:
        raise Refusal("invalid_message", f"A message can be at most {MAX_MESSAGE:,} characters.")
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return {}  # `wire.apply` will say what is wrong with it.
    return value if isinstance(value, dict) else {}


def _move(table: Table, name: str, text: str | bytes, is_call: bool) -> Table:
    if (game := table.game) is None:
        raise Refusal("no_game", "The game has not started.")
    if is_call and table.stand_in not in (None, name):
        raise Refusal("not_caller", f"{table.stand_in} is calling now.")
    try:
        game = wire.apply(game, game.caller if is_call and table.stand_in else name, text)
    except bingo.IllegalMoveError as refusal:
        if refusal.code is ErrorCode.GAME_OVER and game.win and game.win.player == name:
            return table  # The winner's own second tap.
        raise
    table = attrs.evolve(table, game=game)
    if game.win:
        wins = sum(member.wins for member in table.members if member.name == name)
        return _with_member(table, name, wins=wins + 1)
    return table


def _join(table: Table, key: str, name: str) -> Table:
    try:
        bingo.new_game([name], rules=bingo.Rules(min_players=1))  # Refuses what no game takes.
    except bingo.InvalidInputError:
        why = "shorter name" if len(name) > 64 else "name in letters, numbers or emoji"
        raise Refusal("bad_name", f"Please type a {why}.") from None
    if any(_looks(member.name) == _looks(name) for member in table.members):
        raise Refusal("name_taken", "Somebody here has that name. Pick another.")
    if len(table.members) >= MAX_MEMBERS:
        raise Refusal("table_full", "The waiting list is full, but you can watch.")
    wins = sum(leaver.wins for leaver in table.leavers if leaver.key == key)
    leavers = tuple(leaver for leaver in table.leavers if leaver.key != key)
    return attrs.evolve(table, members=(*table.members, Member(key, name, wins)), leavers=leavers)


def _looks(name: str) -> str:
    """What is left of a name when case, spacing and invisible characters do not count."""
    plain = BLANKS.sub("", unicodedata.normalize("NFKC", name))
    seen = "".join(c for c in plain if unicodedata.category(c) != "Cf")
    return unicodedata.normalize("NFKC", seen.casefold())


def _claim(table: Table, key: str, offer: str) -> Table:
    """Move a seat to this browser. Its link works once."""
    owner = next((m for m in table.members if m.offer in (offer, f"used {offer}")), None)
    if owner and owner.key == key:
        return table
    if owner is None or owner.offer != offer:
        raise Refusal(
            "no_offer", "That private link is used up. Make another in the other browser."
        )
    if table.name_of(key):
        raise Refusal("has_seat", "This browser has a seat already. Leave it, then use the link.")
    return _with_member(table, owner.name, key=key, offer=f"used {offer}")


def _leave(table: Table, name: str | None, presence: Presence) -> Table:
    members = tuple(member for member in table.members if member.name != name)
    leavers = (*table.leavers, *(m for m in table.members if m.name == name and m.wins))
    game, stand_in = table.game, table.stand_in
    if game and name and name in table.playing:
        try:
            game = bingo.leave(game, name)
        except bingo.IllegalMoveError:  # They were the last player.
            game = bingo.close(game)
        if name == table.caller:
            stand_in = _first_here(game, presence)
    return attrs.evolve(
        table, members=members, leavers=leavers[-MAX_LEAVERS:], game=game, stand_in=stand_in
    )


def _give_up(table: Table, number: int, presence: Presence) -> Table:
    if not table.game or table.game.number != number or table.game.is_over:
        return table
    if not table.can_give_up(presence):
        raise Refusal("not_away", "Somebody with a card is still here.")
    return attrs.evolve(table, game=bingo.close(table.game))


def _deal(table: Table, after: int, presence: Presence) -> Table:
    last, players = table.game, table.next_players
    if after != (last.number if last else 0):
        return table  # Somebody else pressed the button first.

    def deal(caller: str | None) -> bingo.Game:
        if last:
            return bingo.next_game(last, players=players, caller=caller)
        return bingo.new_game(players, rules=RULES, caller=caller)

    game = deal(None)
    if game.caller in presence.away:
        game = deal(_first_here(game, presence))
    winner = last.win.player if last and last.win else "Nobody"
    result = f"{winner} won game {last.number}" if last else ""
    return attrs.evolve(table, game=game, stand_in=None, last_result=result)


def _first_here(game: bingo.Game, presence: Presence) -> str | None:
    """The game's caller, or else the next round the table who is not away."""
    names = [player.name for player in game.players]
    start = names.index(game.caller)
    return next((n for n in names[start:] + names[:start] if n not in presence.away), None)


def _with_member(table: Table, name: str, **changes: Any) -> Table:
    members = (attrs.evolve(m, **changes) if m.name == name else m for m in table.members)
    return attrs.evolve(table, members=tuple(members))
