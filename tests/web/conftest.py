import contextlib
import os

import pytest

if not os.environ.get("BINGO_REQUIRE_BROWSER"):
    for package in "fastapi", "uvicorn", "websockets":
        pytest.importorskip(package, reason="needs examples/web_table/requirements.txt")

from harness import Client, Server, new_token


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path)
    try:
        yield server.start()
    finally:
        server.kill()
    assert "Traceback" not in server.log.read_text(), server.log.read_text()


@pytest.fixture
def link(server):
    return server.open_table()


@pytest.fixture
def client(link):
    """Opens a socket to the table, and joins it if given a name."""
    with contextlib.ExitStack() as stack:

        def open_socket(name=None, token=None, link=link, **options):
            opened = Client(link, token or new_token(link), stack, **options)
            if name:
                assert opened.ask(table="join", name=name) == "ok"
            return opened

        yield open_socket
