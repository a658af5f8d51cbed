"""What each message does to a table. Any of them may arrive twice, and happens once."""

import hashlib
import json
from typing import Any

import attrs
from table import MAX_MEMBERS, RULES, Member, Presence, Refusal, Table, looks

import classic_bingo as bingo
from classic_bingo import wire

MAX_MESSAGE = 1_024
MAX_LEAVERS = 100
CODE_LENGTH = 48  # In the private links that the page makes.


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
            return _claim(table, key, code)
        case {"table": "leave"}:
            return _leave(table, name, presence, was_freed=False)
        case {"table": "free", "name": str(absent)}:
            if absent not in presence.gone and any(m.name == absent for m in table.members):
                raise Refusal("not_away", f"{absent} is here, or has only just gone.")
            return _leave(table, absent, presence, was_freed=True)
        case {"table": "give_up", "game": int(number)}:
            return _give_up(table, number, presence)
        case _ if name is None:
            raise Refusal("not_joined", "Join the table first.")
        case _ if "table" not in message:
            return _move(table, name, text, message, presence)
        case {"table": "offer", "code": str(code)} if len(code) >= 32:
            return _with_member(table, name, offer=digest(code))
        case {"table": "take_over"}:
            return _take_over(table, name, presence)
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


def _move(
    table: Table, name: str, text: str | bytes, message: dict[str, Any], presence: Presence
) -> Table:
    if (game := table.game) is None:
        raise Refusal("no_game", "The game has not started.")
    member, is_call = _member(table, name), message.get("move") == "call"
    has_won_it = message.get("game", game.number) == member.last_win > 0
    if has_won_it and message.get("move") in ("daub", "declare"):
        return table  # The winner's own taps again, even if the next game has been dealt since.
    caller, called = table.caller(presence), game.pool.called
    if is_call and caller not in (name, game.caller):
        raise Refusal("not_caller", f"{caller} is calling now.")
    try:
        game = wire.apply(game, game.caller if is_call and name == caller else name, text)
    except bingo.IllegalMoveError as refusal:
        if refusal.code == "no_bingo" and bingo.called_lines(game.player(name).card, called):
            advice = "Your line has been called. Daub it first, and then press BINGO!"
            raise Refusal(refusal.code, advice) from None
        raise
    if len(game.pool.called) > len(called):
        table = table.with_caller(name).with_turn_taken(name)
    table = attrs.evolve(table, game=game)
    if game.win:
        return _with_member(table, name, wins=member.wins + 1, last_win=game.number)
    return table


def _take_over(table: Table, name: str, presence: Presence) -> Table:
    caller = table.caller(presence)
    if name == caller or table.can_take_over(name, presence):
        return table.with_caller(name)
    if name in table.playing:
        raise Refusal("not_away", f"{caller} has the calls now.")
    raise Refusal("not_away", "Only a player can take over, once the caller has gone.")


def _join(table: Table, key: str, name: str) -> Table:
    try:
        bingo.check_name(name)
    except bingo.InvalidInputError:
        why = "shorter name" if len(name) > 64 else "name in letters, numbers or emoji"
        raise Refusal("bad_name", f"Please type a {why}.") from None
    if table.is_taken(name):
        raise Refusal("name_taken", "Somebody here has that name. If it is not you, pick another.")
    if len(table.members) >= MAX_MEMBERS:
        raise Refusal("table_full", "The waiting list is full, but you can watch.")
    table = attrs.evolve(table, members=(*table.members, Member(key, name)))
    return _with_old_wins(table.with_turn_taken(name), name)


def _with_old_wins(table: Table, name: str) -> Table:
    """Wins go back only to the same name in the same browser, since a phone may be handed on."""
    member = _member(table, name)
    own = [old for old in table.leavers if (old.key, looks(old.name)) == (member.key, looks(name))]
    leavers = tuple(  # Whoever has this browser now must not be told of another's lost seat.
        attrs.evolve(old, was_freed=False, was_moved=False) if old.key == member.key else old
        for old in table.leavers
        if old not in own
    )
    table = attrs.evolve(table, leavers=leavers)
    return _with_member(table, name, wins=member.wins + sum(old.wins for old in own))


def _claim(table: Table, key: str, code: str) -> Table:
    """Move a seat to this browser. Its link works once."""
    offer, used = digest(code), f"used {digest(code)}"
    owner = next((member for member in table.members if member.offer in (offer, used)), None)
    if owner and owner.key == key:
        return table
    if owner is None or owner.offer == used:
        raise Refusal("no_offer", _fault_of_link(table, code))
    if table.name_of(key):
        raise Refusal("has_seat", "This browser has a seat already. Leave it, then use the link.")
    table = _with_leaver(table, Member(owner.key, owner.name, was_moved=True))
    return _with_old_wins(_with_member(table, owner.name, key=key, offer=used), owner.name)


def _fault_of_link(table: Table, code: str) -> str:
    if any(m.offer == f"used {digest(code)}" for m in (*table.members, *table.leavers)):
        return "That private link is used up. Make another in the other browser."
    if any(leaver.offer == digest(code) for leaver in table.leavers):
        return "That private link's seat has been given up. Join the table again."
    if len(code) < CODE_LENGTH:
        return "That private link is cut short. Copy the whole of it."
    return "That private link is out of date: only a seat's newest link works."


def _leave(table: Table, name: str | None, presence: Presence, *, was_freed: bool) -> Table:
    members = tuple(member for member in table.members if member.name != name)
    going = next((member for member in table.members if member.name == name), None)
    if going and (going.wins or going.offer or was_freed):
        table = _with_leaver(table, attrs.evolve(going, was_freed=was_freed))
    game = table.game
    if game and name and name in table.playing:
        try:
            game = bingo.leave(game, name)
        except bingo.IllegalMoveError:  # They were the last player.
            game = bingo.close(game)
        if name == table.caller(presence):
            heir = table.whose_turn([player.name for player in game.players], presence.away)
            table = attrs.evolve(table, stand_in=heir, is_turn_open=True)
        else:  # Or an earlier stand-in could now have waited longest, and be the caller again.
            table = attrs.evolve(table, stand_in=table.caller(presence))
    turns = tuple(other for other in table.turns if other != name)
    return attrs.evolve(table, members=members, game=game, turns=turns)


def _with_leaver(table: Table, going: Member) -> Table:
    leavers = (*table.leavers, going)
    if len(leavers) > MAX_LEAVERS:  # The oldest goes, but one with no wins goes first.
        forgotten = min(leavers, key=lambda leaver: leaver.wins > 0)
        leavers = tuple(leaver for leaver in leavers if leaver is not forgotten)
    return attrs.evolve(table, leavers=leavers)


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
    if len(players) < RULES.min_players:
        raise Refusal("invalid_setup", "A game needs another player. Share the link.")
    caller = table.whose_turn(players, presence.away)
    table = attrs.evolve(table, stand_in=caller, is_turn_open=True)
    if last is None:
        return attrs.evolve(table, game=bingo.new_game(players, rules=RULES, caller=caller))
    return attrs.evolve(
        table,
        game=bingo.next_game(last, players=players, caller=caller),
        last_result=f"{last.win.player if last.win else 'Nobody'} won game {last.number}",
        last_winner=wire.view(last)["win"],
    )


def _member(table: Table, name: str) -> Member:
    return next(member for member in table.members if member.name == name)


def _with_member(table: Table, name: str, **changes: Any) -> Table:
    members = (attrs.evolve(m, **changes) if m.name == name else m for m in table.members)
    return attrs.evolve(table, members=tuple(members))
