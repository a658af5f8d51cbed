"""Live tables: their sockets and their timers.

All runs on one event loop, and nothing awaits between reading a table and storing the next.
That is why two shouts at once have one winner, with no lock.
"""

import asyncio
import contextlib

from fastapi import WebSocket, WebSocketDisconnect
from store import Store
from table import Refusal, Table, move, obey, screen

import classic_bingo as bingo

MAX_SOCKETS = 800
MAX_SOCKETS_PER_TABLE = 32


class Room:
    def __init__(self, store: Store, table_id: str) -> None:
        self.store, self.table_id, self.table = store, table_id, store.load(table_id)
        self.watchers: set[asyncio.Event] = set()
        self.timer: asyncio.TimerHandle | None = None
        self.wind_timer()

    def commit(self, table: Table) -> None:
        """Store first. Nobody hears of a change that a crash could undo."""
        if table == self.table:
            return
        self.store.save(self.table_id, table)
        before, self.table = self.table, table
        if _pace(table) != _pace(before):
            self.wind_timer()
        for changed in self.watchers:
            changed.set()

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
            self.commit(move(self.table, game.caller, '{"move": "call"}'))


class Hall:
    """The rooms that somebody has open. A table with nobody watching rests in the store."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.rooms: dict[str, Room] = {}

    async def serve(self, socket: WebSocket, table_id: str, key: str | None) -> None:
        try:
            room = self.admit(table_id)
        except (Refusal, bingo.BingoError) as refusal:
            await socket.close(4000, refusal.code)
            return
        room.watchers.add(changed := asyncio.Event())
        pusher = asyncio.create_task(_push(socket, room, key, changed))
        try:
            await _listen(socket, room, key)
        finally:
            pusher.cancel()
            room.watchers.remove(changed)
            if not room.watchers:
                self.rooms.pop(table_id).stop_timer()

    def admit(self, table_id: str) -> Room:
        if sum(len(room.watchers) for room in self.rooms.values()) >= MAX_SOCKETS:
            raise Refusal("full", "The server has no room for another connection.")
        if table_id not in self.rooms:
            self.rooms[table_id] = Room(self.store, table_id)
        if len(self.rooms[table_id].watchers) >= MAX_SOCKETS_PER_TABLE:
            raise Refusal("full", "This table has no room for another connection.")
        return self.rooms[table_id]


async def _listen(socket: WebSocket, room: Room, key: str | None) -> None:
    """Answer each message, in order, with `ok` or an `error`."""
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # Either means it has closed.
        while (frame := await socket.receive())["type"] == "websocket.receive":
            try:
                room.commit(obey(room.table, key, frame.get("text") or frame.get("bytes") or ""))
                reply = {"type": "ok"}
            except (Refusal, bingo.BingoError) as refusal:
                reply = {"type": "error", "code": refusal.code, "message": str(refusal)}
            await socket.send_json(reply)
            await asyncio.sleep(0)  # So that a flood from one socket takes turns with the rest.


async def _push(socket: WebSocket, room: Room, key: str | None, changed: asyncio.Event) -> None:
    """Send the newest screen. There is no queue: a slow browser just skips some screens."""
    number = events = 0
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):
        while True:
            changed.clear()
            game = room.table.game
            since = events if game and game.number == number else 0
            number, events = (game.number, len(game.log)) if game else (0, 0)
            await socket.send_json(screen(room.table, key, since))
            await changed.wait()


def _pace(table: Table) -> object:
    """What restarts the wait for a timed call when it changes."""
    return table.seconds, table.game and (table.game.number, table.game.pool.last)
