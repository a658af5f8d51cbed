"""What a page cannot show: seats, caps, storage and badly behaved sockets."""

import contextlib
import json
import socket
import sqlite3
import urllib.error
import urllib.request

import pytest
from support import BOB_ROWS
from websockets.exceptions import ConnectionClosed


@pytest.fixture
def pair(client):
    ann, bob = client("Ann"), client("Bob")
    assert ann.ask(table="deal", after=0) == "ok"
    return ann, bob


def status(url, **request):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with opener.open(urllib.request.Request(url, **request)) as response:
            return response.status
    except urllib.error.HTTPError as error:
        with error:
            return error.code


def test_only_the_token_holds_a_seat(pair, client, server):
    ann, bob = pair
    assert bob.ask(move="call") == "not_caller"
    assert bob.ask(move="call", player="Ann") == "invalid_message"
    assert bob.ask(table="join", name="Ann") == "ok"  # He has joined, and stays Bob.
    assert bob.ask(move="call") == "not_caller"
    assert ann.ask(table="leave") == "still_playing"
    assert client(token="x" * 43).ask(move="call") == "not_joined"
    assert client(token="short").ask(table="join", name="Cy") == "no_token"
    assert client("Cy").ask(move="declare") == "unknown_player"
    assert ann.token not in json.dumps(bob.screen)
    with contextlib.closing(sqlite3.connect(server.db)) as db:
        assert ann.token not in "".join(db.iterdump())
    assert client(token=ann.token).ask(move="call") == "ok"


def test_bad_messages_get_an_error_and_hurt_nobody(pair):
    ann, bob = pair
    for text in [
        "", "{", "[]", "[" * 1_000, "x" * 60_000, b"\xff\x00", '{"move": "\\ud800"}',
        '{"table": 1}', '{"table": "timer", "seconds": -1}', '{"table": "join", "name": 7}',
    ]:  # fmt: skip
        bob.socket.send(text)
        assert bob.reply() == "invalid_message"
    with pytest.raises(ConnectionClosed):
        bob.socket.send("x" * 70_000)
        bob.reply()
    assert ann.ask(move="call") == "ok"


def test_a_repeated_call_or_deal_happens_once(pair, client):
    ann, bob = pair
    assert [ann.ask(move="call", calls_seen=0) for _ in "12"] == ["ok", "stale_message"]
    assert bob.ask(table="deal", after=0) == "ok"
    assert bob.ask(table="deal", after=1) == "game_not_over"
    assert client().screen["view"]["called"] == [53]


def test_a_ninth_player_waits_until_a_seat_is_free(client):
    first, second, *_, ninth = (client(f"P{n}") for n in range(1, 10))
    assert first.ask(move="call") == "no_game"
    assert ninth.ask(table="deal", after=0) == "not_seated"
    first.ask(table="deal", after=0)
    assert ninth.until(lambda screen: screen["view"])["view"]["you"] is None
    for _ in range(75):
        first.ask(move="call")
    for ball in BOB_ROWS[0]:
        second.ask(move="daub", ball=ball)
    assert second.ask(move="declare") == first.ask(table="leave") == "ok"
    assert ninth.ask(table="deal", after=1) == "ok"
    assert ninth.until(lambda screen: screen["view"]["game"] == 2)["view"]["you"]["name"] == "P9"


def test_a_confirmed_move_survives_a_kill(pair, server, client):
    ann, _ = pair
    for calls in 1, 2, 3:
        assert ann.ask(move="call") == "ok"
        server.start()
        ann = client(token=ann.token)
        assert ann.screen["view"]["called"] == [53, 14, 40][:calls]


def test_a_move_that_cannot_be_stored_is_refused_and_not_shown(pair, server, client):
    ann, _ = pair
    with contextlib.closing(sqlite3.connect(server.db)) as db:
        db.execute("BEGIN IMMEDIATE")
        assert ann.ask(move="call") == "not_stored"
        assert client().screen["view"]["called"] == []
    assert ann.ask(move="call") == "ok"


def test_a_client_that_stops_reading_holds_up_nobody(server, client):
    # Screens are padded to 100 kB, so that the stalled socket's buffers fill in a few moves.
    server.start("rooms.screen = lambda *a: {**table.screen(*a), 'padding': 'x' * 100_000}")
    stalled = socket.socket()
    stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4_096)
    stalled.connect(("127.0.0.1", server.port))
    ann, bob = client("Ann"), client("Bob", sock=stalled, max_queue=1)
    ann.ask(table="deal", after=0)
    for count in range(75):
        assert ann.ask(move="call") == ann.ask(table="timer", seconds=59 + count % 2) == "ok"
    views = [bob.until(lambda screen: screen["view"])["view"]]
    while views[-1]["events"] < 75:
        views.append(bob.receive()["view"])
    assert len(views) < 140, "the server queued every screen for a socket that was not reading"
    assert sum(len(view["log"]) for view in views) == 75


def test_tables_members_and_connections_are_capped(server, client, link):
    server.start(
        "store.MAX_TABLES, table.MAX_MEMBERS = 2, 1\n"
        "rooms.MAX_SOCKETS, rooms.MAX_SOCKETS_PER_TABLE = 3, 2"
    )
    other = server.open_table()
    assert status(f"{server.url}/tables", data=b"") == 503
    client("Ann")
    assert client().ask(table="join", name="Bob") == "table_full"
    with pytest.raises(ConnectionClosed, match="full"):
        client()
    client(link=other)
    with pytest.raises(ConnectionClosed, match="full"):
        client(link=other)

    server.start("store.MAX_TABLES, store.IDLE_SECONDS = 2, 0")
    server.open_table()
    assert (status(link), status(other)) == (200, 404)


def test_unknown_tables_and_other_sites_are_turned_away(server, client):
    assert status(f"{server.url}/t/none") == 404
    with pytest.raises(ConnectionClosed, match="no_table"):
        client(token="x" * 43, link=f"{server.url}/t/none")
    assert status(f"{server.url}/tables", data=b"", headers={"Origin": "null"}) == 403
