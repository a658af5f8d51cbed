"""Live tables: their sockets, their timers and who is away.

All runs on one event loop, and nothing awaits between reading a table and storing the next.
That is why two shouts at once have one winner, with no lock.
"""

import asyncio
import contextlib
import time

import attrs
from commands import obey
from fastapi import WebSocket, WebSocketDisconnect
from store import Store
from table import Presence, Refusal, Table, screen

import classic_bingo as bingo

GRACE_SECONDS = 15.0  # How long somebody may be away before the others can go on without them.
SERVER_STOPS = 1012  # The code with which uvicorn closes each socket when it is stopped.
MAX_SOCKETS = 800
MAX_SOCKETS_FOR_VISITORS = 600  # The rest are kept for those who have joined.
MAX_VISITORS_PER_TABLE = 32
MAX_SOCKETS_PER_MEMBER = 4


class Room:
    def __init__(self, store: Store, table_id: str) -> None:
        self.store, self.table_id, self.table = store, table_id, store.load(table_id)
        self.watchers: dict[asyncio.Event, str | None] = {}  # The key of each socket.
        self.graces: dict[str | None, asyncio.TimerHandle] = {}  # Of those who have just gone.
        self.timer: asyncio.TimerHandle | None = None
        self.wind_timer()
        now = time.time()
        for member in self.table.members:  # Those who were here at a restart have a whole grace.
            away_for = max(now - self.table.left_at.get(member.key, now), 0)
            if away_for < GRACE_SECONDS:
                self.start_grace(member.key, GRACE_SECONDS - away_for)

    @property
    def presence(self) -> Presence:
        here = set(self.watchers.values())
        away = [member for member in self.table.members if member.key not in here]
        return Presence({m.name for m in away}, {m.name for m in away if m.key not in self.graces})

    def start_grace(self, key: str | None, seconds: float) -> None:
        def end() -> None:
            del self.graces[key]
            self.tell_everybody()

        if key in self.graces:
            self.graces[key].cancel()
        self.graces[key] = asyncio.get_running_loop().call_later(seconds, end)

    def store_absences(self) -> None:
        """So that loading the table again gives nobody a second grace."""
        here, known, now = set(self.watchers.values()), self.table.left_at, time.time()
        left_at = {m.key: known.get(m.key, now) for m in self.table.members if m.key not in here}
        with contextlib.suppress(Refusal):  # The next coming or going tries again.
            self.commit(attrs.evolve(self.table, left_at=left_at))

    def tell_everybody(self) -> None:
        for changed in self.watchers:
            changed.set()

    def commit(self, table: Table) -> None:
        """Store first. Nobody hears of a change that a crash could undo."""
        if table == self.table:
            return
        self.store.save(self.table_id, table)
        before, self.table = self.table, table
        if _pace(table) != _pace(before):
            self.wind_timer()
        self.tell_everybody()

    def wind_timer(self) -> None:
        self.stop_timer()
        if self.table.seconds:
            self.timer = asyncio.get_running_loop().call_later(self.table.seconds, self.timed_call)

    def stop_timer(self) -> None:
        if self.timer:
            self.timer.cancel()

    def timed_call(self) -> None:
        self.wind_timer()
        if (game := self.table.game) and bingo.can_call(game, game.caller):
            table = attrs.evolve(self.table, game=bingo.call(game, game.caller))
            caller = table.caller(self.presence)
            if caller and caller not in self.presence.away:  # It calls for them.
                table = table.with_caller(caller).with_turn_taken(caller)
            with contextlib.suppress(Refusal):  # If it cannot be stored, the next turn tries again.
                self.commit(table)

    def has_space_for(self, key: str | None, sockets_in_all: int) -> bool:
        keys = list(self.watchers.values())
        if self.table.name_of(key):
            return sockets_in_all < MAX_SOCKETS and keys.count(key) < MAX_SOCKETS_PER_MEMBER
        visitors = sum(not self.table.name_of(other) for other in keys)
        return sockets_in_all < MAX_SOCKETS_FOR_VISITORS and visitors < MAX_VISITORS_PER_TABLE


class Hall:
    """The rooms that somebody has open. A table with nobody watching rests in the store."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.rooms: dict[str, Room] = {}

    async def serve(self, socket: WebSocket, table_id: str, key: str | None) -> None:
        try:
            room = self.admit(table_id, key)
        except Refusal as refusal:
            await socket.close(4000, refusal.code)
            return
        room.watchers[changed := asyncio.Event()] = key
        room.store_absences()
        if room.table.name_of(key):
            room.tell_everybody()
        pusher, close_code = asyncio.create_task(_push(socket, room, key, changed)), None
        try:
            close_code = await _listen(socket, room, key)
        finally:
            pusher.cancel()
            del room.watchers[changed]
            if close_code != SERVER_STOPS:
                room.store_absences()
            if not room.watchers:
                self.rooms.pop(table_id).stop_timer()
            elif room.table.name_of(key):
                room.start_grace(key, GRACE_SECONDS)
                room.tell_everybody()

    def admit(self, table_id: str, key: str | None) -> Room:
        room = self.rooms.get(table_id) or Room(self.store, table_id)
        if not room.has_space_for(key, sum(len(other.watchers) for other in self.rooms.values())):
            if not room.watchers:
                room.stop_timer()
            raise Refusal("full", "There is no room for another connection.")
        return self.rooms.setdefault(table_id, room)


async def _listen(socket: WebSocket, room: Room, key: str | None) -> int | None:
    """Answer each message, in order, with `ok` or an `error`. Gives the closing code."""
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # Either means it has closed.
        while (frame := await socket.receive())["type"] == "websocket.receive":
            try:
                text = frame.get("text") or frame.get("bytes") or ""
                room.commit(obey(room.table, key, text, room.presence))
                reply = {"type": "ok"}
            except (Refusal, bingo.BingoError) as refusal:
                reply = {"type": "error", "code": refusal.code, "message": str(refusal)}
            await socket.send_json(reply)
            await asyncio.sleep(0)  # So that a flood from one socket takes turns with the rest.
        return frame.get("code")
    return None


async def _push(socket: WebSocket, room: Room, key: str | None, changed: asyncio.Event) -> None:
    """Send the newest screen. There is no queue: a slow browser just skips some screens."""
    number = events = 0
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):
        while True:
            changed.clear()
            game = room.table.game
            since = events if game and game.number == number else 0
            number, events = (game.number, len(game.log)) if game else (0, 0)
            await socket.send_json(screen(room.table, key, room.presence, since))
            await changed.wait()


def _pace(table: Table) -> object:
    """What restarts the wait for a timed call when it changes."""
    return table.seconds, table.game and (table.game.number, table.game.pool.last)
