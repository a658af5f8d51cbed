"""What a page cannot show: seats, caps, storage and badly behaved sockets."""

import contextlib
import json
import shutil
import socket
import sqlite3
import subprocess
import sys
import urllib.error
import urllib.request

import pytest
from harness import EXAMPLE, opener
from support import BOB_ROWS, DATA
from websockets.exceptions import ConnectionClosed


@pytest.fixture
def pair(client):
    ann, bob = client("Ann"), client("Bob")
    assert ann.ask(table="deal", after=0) == "ok"
    return ann, bob


def status(url, **request):
    try:
        with opener().open(urllib.request.Request(url, **request)) as response:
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


def test_after_a_stop_a_copy_of_the_one_file_holds_every_move(pair, server, client):
    ann, _ = pair
    assert ann.ask(move="call") == "ok"
    server.process.terminate()
    server.process.wait()
    server.db = shutil.copy(server.db, server.db.with_name("copy.db"))
    server.start()
    assert client(token=ann.token).screen["view"]["called"] == [53]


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


def test_members_and_connections_are_capped_but_visitors_never_lock_out_a_player(server, client):
    server.start(
        "commands.MAX_MEMBERS, rooms.MAX_SOCKETS_PER_MEMBER = 1, 3\n"
        "rooms.MAX_SOCKETS, rooms.MAX_SOCKETS_FOR_VISITORS, rooms.MAX_VISITORS_PER_TABLE = 9, 3, 1"
    )
    ann = client("Ann")
    assert client().ask(table="join", name="Bob") == "table_full"
    with pytest.raises(ConnectionClosed, match="full"):
        client()
    client(link=server.open_table())
    with pytest.raises(ConnectionClosed, match="full"):
        client(link=server.open_table())
    assert [client(token=ann.token).screen["name"] for _ in "12"] == ["Ann", "Ann"]
    with pytest.raises(ConnectionClosed, match="full"):
        client(token=ann.token)


def test_empty_tables_make_room_for_new_ones_and_others_only_when_idle(pair, server, client, link):
    server.start("store.MAX_TABLES = 3")
    client(link=(watched := server.open_table()))
    flood = [server.open_table() for _ in range(9)]
    assert list(map(status, [link, watched, flood[0], flood[-1]])) == [200, 200, 404, 200]
    client("Cy", link=flood[-1])
    assert status(f"{server.url}/tables", data=b"") == 503

    server.start("store.MAX_TABLES, store.IDLE_SECONDS = 1, 0")
    for _ in range(3):
        client(link=server.open_table())
    assert status(link) == 404


def away(screen):
    return [member["name"] for member in screen["members"] if member["away"]]


def test_nobody_can_go_on_without_somebody_who_is_here_or_has_only_just_gone(pair, client):
    ann, bob = pair
    cy = client("Cy")
    for _ in "here", "just gone":
        assert bob.ask(table="free", name="Ann") == bob.ask(table="take_over") == "not_away"
        assert cy.ask(table="give_up", game=1) == "not_away"
        ann.socket.close()
        bob.until(away)


def test_after_the_grace_only_what_the_absent_hold_can_be_taken(server, client):
    server.start("rooms.GRACE_SECONDS = 0")
    ann, bob, cy = client("Ann"), client("Bob"), client("Cy")
    ann.ask(table="deal", after=0)
    di = client("Di")
    ann.socket.close()
    bob.until(lambda screen: screen["can_take_over"])
    assert di.ask(table="take_over") == di.ask(table="give_up", game=1) == "not_away"
    assert [bob.ask(table="take_over") for _ in "12"] == ["ok", "ok"]
    assert (cy.ask(table="take_over"), cy.ask(move="call")) == ("not_away", "not_caller")
    assert [di.ask(table="free", name="Ann") for _ in "12"] == ["ok", "ok"]
    assert bob.ask(move="call") == "ok"


def test_nobody_who_has_had_their_grace_is_made_the_caller(server, client):
    server.start("rooms.GRACE_SECONDS = 0")
    ann, bob, cy, di, ed = (client(name) for name in ["Ann", "Bob", "Cy", "Di", "Ed"])
    for absent in ann, cy:
        absent.socket.close()
    ed.until(lambda screen: [m["name"] for m in screen["members"] if m["gone"]] == ["Ann", "Cy"])
    ed.ask(table="deal", after=0)
    assert ed.until(lambda screen: screen["view"])["caller"] == "Bob"
    assert [bob.ask(table="leave") for _ in "12"] == ["ok", "ok"]
    assert ed.until(lambda screen: screen["view"]["events"])["caller"] == "Di"
    assert [di.ask(move="call") for _ in range(75)] == ["ok"] * 75
    for ball in ed.screen["view"]["you"]["card"][0]:
        ed.ask(move="daub", ball=ball)
    assert ed.ask(move="declare") == di.ask(table="leave") == ed.ask(table="deal", after=1) == "ok"
    assert ed.until(lambda screen: screen["view"]["game"] == 2)["caller"] == "Ed"


def next_caller(caller, winner, balls=75):
    """Play the game to a win, deal the next, and say who calls it."""
    game = winner.until(lambda screen: screen["view"])["view"]["game"]
    assert [caller.ask(move="call") for _ in range(balls)] == ["ok"] * balls
    for ball in winner.screen["view"]["you"]["card"][0]:
        winner.ask(move="daub", ball=ball)
    assert winner.ask(move="declare") == winner.ask(table="deal", after=game) == "ok"
    return winner.until(lambda screen: screen["view"]["game"] > game)["caller"]


def test_a_caller_who_leaves_and_rejoins_waits_behind_everybody(client):
    ann, bob, _ = client("Ann"), client("Bob"), client("Cy")
    ann.ask(table="deal", after=0)
    assert next_caller(ann, winner=ann) == "Bob"
    assert bob.ask(move="call") == bob.ask(table="leave") == bob.ask(table="join", name="Bob")
    assert ann.until(lambda screen: screen["caller"] != "Bob")["caller"] == "Cy"


def test_a_player_who_became_caller_but_called_nothing_keeps_the_turn(client):
    ann, bob, cy = client("Ann"), client("Bob"), client("Cy")
    ann.ask(table="deal", after=0)
    assert [ann.ask(move="call") for _ in range(75)] == ["ok"] * 75
    ann.ask(table="leave")
    for ball in cy.until(lambda screen: screen["caller"] == "Bob")["view"]["you"]["card"][0]:
        cy.ask(move="daub", ball=ball)
    assert cy.ask(move="declare") == bob.ask(table="deal", after=1) == "ok"
    assert cy.until(lambda screen: screen["view"]["game"] == 2)["caller"] == "Bob"


def test_somebody_shown_as_away_is_passed_over_and_calls_once_back(client):
    ann, bob, cy = client("Ann"), client("Bob"), client("Cy")
    ann.ask(table="deal", after=0)
    bob.socket.close()
    ann.until(lambda screen: any(member["away"] for member in screen["members"]))
    assert next_caller(ann, winner=ann) == "Cy"
    assert cy.ask(move="call") == "ok"
    client(token=bob.token)
    assert next_caller(cy, winner=ann, balls=74) == "Bob"


@pytest.mark.parametrize(
    "ball", [{"move": "call"}, {"table": "timer", "seconds": 1}], ids=["by hand", "timed"]
)
def test_a_turn_to_call_waits_for_its_owner_only_until_a_ball_is_called(server, client, ball):
    ann, bob, cy = client("Ann"), client("Bob"), client("Cy")
    server.start()
    assert client(token=cy.token).ask(table="deal", after=0) == "ok"
    server.start()
    cy, bob = client(token=cy.token), client(token=bob.token)
    assert (cy.ask(move="call"), bob.ask(**ball)) == ("not_caller", "ok")
    bob.until(lambda screen: screen["view"]["called"])
    ann = client(token=ann.token)
    assert (ann.screen["caller"], ann.ask(move="call")) == ("Bob", "not_caller")


ON_A_CARELESS_SQLITE = """
import sqlite3, sys, store

def connect(*args, real=sqlite3.connect, **options):
    db = real(*args, **options)
    db.executescript("PRAGMA synchronous = OFF; PRAGMA fullfsync = OFF")
    return db

sqlite3.connect = connect
print(*store.Store(sys.argv[1]).db.execute(f"PRAGMA {sys.argv[2]}").fetchone())
"""


@pytest.mark.parametrize(
    ("setting", "value"), [("synchronous", "2"), ("fullfsync", "1")], ids=["FULL", "on macOS too"]
)
def test_each_move_waits_for_the_disk_whatever_sqlites_defaults(tmp_path, setting, value):
    command = [sys.executable, "-c", ON_A_CARELESS_SQLITE, tmp_path / "new.db", setting]
    done = subprocess.run(command, cwd=EXAMPLE, capture_output=True, text=True)
    assert done.stdout.strip() == value, done.stderr


def test_when_the_last_player_leaves_the_game_ends_and_nobody_inherits_a_card(pair, client):
    assert pair[1].ask(table="leave") == "ok"
    assert client("Bob").ask(move="daub", ball=0) == "unknown_player"
    assert pair[0].ask(table="leave") == "ok"
    assert client().screen["view"]["is_over"]


@pytest.mark.parametrize(
    "name",
    ["AnnLee", "ann  lee ", "Ann\xa0Lee", "Ann\u200d Lee\ufe0f", "Ann Lee\u3164", "Ａnn Lee"],
)
def test_names_that_look_alike_are_one_name(client, name):
    client("Ann Lee")
    assert client().ask(table="join", name=name) == "name_taken"


def test_a_second_server_on_the_database_refuses_to_start(server):
    command = [sys.executable, EXAMPLE / "server.py", "--port", "0", "--db", server.db]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2 and "another server is using it" in done.stderr


def test_a_lock_that_fails_for_another_reason_blames_no_other_server(tmp_path):
    (tmp_path / "new.db-lock-journal").mkdir()
    (tmp_path / "new.db-lock").write_bytes(b"\0" * 512)
    command = [sys.executable, EXAMPLE / "server.py", "--port", "0", "--db", tmp_path / "new.db"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2 and "cannot use" in done.stderr
    assert "another server" not in done.stderr


def open_database(server, dump):
    server.kill()
    server.db = server.db.with_name("old.db")
    with contextlib.closing(sqlite3.connect(server.db)) as db:
        db.executescript((DATA / "examples" / dump).read_text("utf-8"))
    server.start()


def test_a_database_of_release_1_0_opens_whole(server, client):
    open_database(server, "web-1.0.sql")
    assert client(link=f"{server.url}/t/empty").screen["members"] == []
    ann = client(token="a" * 43, link=f"{server.url}/t/old")
    assert [(m["name"], m["wins"]) for m in ann.screen["members"]] == [("Ann", 2), ("Bob", 0)]
    assert ann.screen["view"]["you"]["daubed"] == [53]
    assert ann.ask(move="call") == "ok"


def test_a_database_of_release_1_1_opens_whole(server, client):
    open_database(server, "web-1.1.sql")
    link = f"{server.url}/t/old"
    di, bob = client("Di", "d" * 43, link), client(link=link)
    assert bob.ask(table="claim", code="c" * 48) == bob.ask(move="call") == "ok"  # As stand-in.
    screen = di.until(lambda screen: len(screen["view"]["called"]) == 2)
    assert [(m["name"], m["wins"]) for m in screen["members"]] == [
        ("Ann", 2),
        ("Bob", 0),
        ("Di", 4),
    ]
    assert screen["last_result"] == "Ann won game 2"


def test_a_database_of_release_1_3_opens_whole(server, client):
    open_database(server, "web-1.3.sql")
    bob = client(token="b" * 43, link=f"{server.url}/t/old")
    members = [(m["name"], m["wins"]) for m in bob.screen["members"]]
    assert members == [("Ann", 1), ("Bob", 0), ("Cy", 0)]
    assert (bob.screen["last_result"], bob.screen["view"]["called"]) == ("Ann won game 1", [26])
    assert bob.ask(move="call") == "ok"


def test_a_database_of_release_1_4_opens_whole(server, client):
    open_database(server, "web-1.4.sql")
    bob = client(token="b" * 43, link=f"{server.url}/t/old")
    assert (bob.screen["last_result"], bob.screen["caller"]) == ("Ann won game 1", "Bob")
    assert bob.screen["last_winner"]["lines"][0]["name"] == "row-1"
    assert next_caller(bob, winner=bob) == "Bob"  # Nobody else is connected.


def test_a_database_of_release_1_5_opens_whole(server, client):
    open_database(server, "web-1.5.sql")
    link = f"{server.url}/t/old"
    assert client(token="a" * 43, link=link).screen["was_moved"]
    bob = client(token="b" * 43, link=link)
    assert [(m["name"], m["wins"]) for m in bob.screen["members"]] == [
        ("Ann", 1),
        ("Bob", 0),
        ("Cy", 0),
    ]
    assert bob.ask(move="call") == "ok"  # He was away at the deal, and the turn is still open.


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
@pytest.mark.parametrize(("hard", "admitted"), [(1_024, 300), (256, 117)])
def test_a_low_limit_on_open_files_is_raised_or_else_kept_to(server, client, hard, admitted):
    server.start(
        f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, {hard}))\n"
        "rooms.MAX_VISITORS_PER_TABLE = 300"
    )
    for _ in range(admitted):
        client(token="x" * 43)
    with pytest.raises(ConnectionClosed, match="full"):
        client()


def test_a_busy_port_is_reported_with_no_address_to_open(server, tmp_path):
    options = ["--port", str(server.port), "--db", tmp_path / "other.db"]
    done = subprocess.run(
        [sys.executable, EXAMPLE / "server.py", *options],
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (done.returncode, done.stdout) == (2, "") and "try another --port" in done.stderr


@pytest.mark.parametrize(
    "damage",
    ["members = '[{'", "members = '[3]'", "seconds = 'x'", "game = ''", "more = '[]'"],
)
def test_a_damaged_row_is_reported_and_left_alone(server, client, link, damage):
    with contextlib.closing(sqlite3.connect(server.db, isolation_level=None)) as db:
        db.execute(f"UPDATE tables SET {damage}")
        before = list(db.iterdump())
        assert status(link) == 500
        with pytest.raises(ConnectionClosed, match="damaged"):
            client(token="x" * 43)
        assert list(db.iterdump()) == before


def test_scripts_are_served_as_scripts_whatever_the_system_thinks(server):
    server.start("import mimetypes; mimetypes.add_type('text/plain', '.js')")
    with opener().open(f"{server.url}/static/main.js") as response:
        assert response.headers.get_content_type() == "text/javascript"


def test_the_first_lines_say_how_to_play_across_a_home_network(server):
    server.start(
        "server.socket.gethostname = lambda: 'den'\n"
        "server.socket.gethostbyname_ex = lambda name: (name, [], ['127.0.1.1', '192.0.2.7'])\n"
        "print(server.directions('0.0.0.0', 8000), server.directions('::1', 8000), sep='\\n')"
    )
    said = server.log.read_text("utf-8")
    assert "--host 0.0.0.0" in said.splitlines()[1]
    assert "open http://192.0.2.7:8000 or http://den.local:8000\n" in said
    assert "open http://[::1]:8000\n" in said


def test_behind_a_proxy_the_scheme_secures_the_cookie_and_the_host_needs_its_port(server, link):
    for scheme in "http", "https":
        request = urllib.request.Request(link, headers={"X-Forwarded-Proto": scheme})
        with opener().open(request) as page:
            assert ("Secure" in page.headers["Set-Cookie"]) == (scheme == "https")
    for host, answer in ("bingo.example:8443", 200), ("bingo.example", 403):
        headers = {"Origin": "https://bingo.example:8443", "Host": host}
        assert status(f"{server.url}/tables", data=b"", headers=headers) == answer


def test_unknown_tables_and_other_sites_are_turned_away(server, client):
    assert status(f"{server.url}/t/none") == 404
    with pytest.raises(ConnectionClosed, match="no_table"):
        client(token="x" * 43, link=f"{server.url}/t/none")
    assert status(f"{server.url}/tables", data=b"", headers={"Origin": "null"}) == 403
