"""The web table as a real process on loopback, and a socket client for it."""

import contextlib
import http.cookiejar
import json
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

from websockets.sync.client import connect

EXAMPLE = Path(__file__).parents[2] / "examples" / "web_table"

# server.py, with seed 7 for every deal, and any lines that a test adds.
SEEDED = """
import functools, sys, classic_bingo as bingo
sys.path.insert(0, sys.argv.pop(1))
bingo.new_game = functools.partial(bingo.new_game, seed=7)
bingo.next_game = functools.partial(bingo.next_game, seed=7)
import commands, rooms, server, store, table
{}
server.main()
"""


class Server:
    def __init__(self, folder):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.db, self.log = folder / "bingo.db", folder / "server.log"
        self.process = None

    def start(self, tweak="", seeded=True, options=()):
        self.kill()
        program = ["-c", SEEDED.format(tweak), EXAMPLE] if seeded else [EXAMPLE / "server.py"]
        command = [sys.executable, *program, "--port", str(self.port), "--db", self.db, *options]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log)
        for _ in range(1_200):
            assert self.process.poll() is None, self.log.read_text("utf-8")
            with contextlib.suppress(OSError), opener().open(self.url, timeout=30):
                return self
            time.sleep(0.05)
        raise TimeoutError("the server did not start")

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def open_table(self):
        with opener().open(f"{self.url}/tables", b"") as page:
            return page.url


@contextlib.contextmanager
def serving(folder, tweak=""):
    """A running server, which must log no traceback."""
    server = Server(folder)
    try:
        yield server.start(tweak)
    finally:
        server.kill()
    assert "Traceback" not in server.log.read_text("utf-8"), server.log.read_text("utf-8")


def opener(*handlers):
    return urllib.request.build_opener(urllib.request.ProxyHandler({}), *handlers)


def new_token(link):
    jar = http.cookiejar.CookieJar()
    opener(urllib.request.HTTPCookieProcessor(jar)).open(link).close()
    return next(iter(jar)).value


def socket_address(link, token):
    return {
        "uri": f"{link.replace('http', 'ws', 1)}/socket",
        "additional_headers": {"Cookie": f"seat={token}"},
        "proxy": None,
    }


class Client:
    def __init__(self, link, token, stack, **options):
        self.token, self.screen = token, None
        options = {"max_queue": None, "close_timeout": 0.1, **options}
        self.socket = stack.enter_context(connect(**socket_address(link, token), **options))
        self.receive()

    def receive(self):
        message = json.loads(self.socket.recv(timeout=30))
        if message["type"] == "screen":
            self.screen = message
        return message

    def reply(self):
        """`ok`, or the code of the error."""
        while (message := self.receive())["type"] == "screen":
            pass
        return message.get("code", message["type"])

    def ask(self, **message):
        self.socket.send(json.dumps(message))
        return self.reply()

    def until(self, wanted):
        while not wanted(self.screen):
            self.receive()
        return self.screen
