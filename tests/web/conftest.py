import contextlib
import os

import pytest

if not os.environ.get("BINGO_REQUIRE_ALL"):
    for package in "fastapi", "uvicorn", "websockets", "playwright":
        pytest.importorskip(
            package, reason="needs the dev extra and examples/web_table/requirements.txt"
        )

from harness import Client, new_token, serving
from pages import DESKTOP, PHONE, button, expect, join
from relay import Relay


@pytest.fixture
def server(tmp_path):
    with serving(tmp_path) as server:
        yield server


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


@pytest.fixture
def visit(browser, server, link):
    """Opens a page as a new person, who joins if named. No page may err or look elsewhere."""
    contexts, faults = [], []

    def open_page(name=None, size=DESKTOP, url=link, before=lambda page: None):
        contexts.append(browser.new_context(viewport=size, reduced_motion="reduce"))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("request", lambda r: r.url.startswith("http://127.0.0.1:") or faults.append(r.url))
        before(page)
        page.goto(url)
        if name:
            join(page, name)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def pair(visit):
    ann, bob = visit("Ann"), visit("Bob", PHONE)
    button(ann, "Start game").click()
    expect(bob.locator("#card")).to_be_visible()
    return ann, bob


@pytest.fixture
def call_many(client):
    """Calls through a second socket on the caller's own seat, which is quicker than clicking."""

    def call(page, count):
        caller = client(token=page.context.cookies()[0]["value"])
        assert [caller.ask(move="call") for _ in range(count)] == ["ok"] * count
        caller.socket.close()

    return call


@pytest.fixture
def relay(server):
    with contextlib.closing(Relay(server.port)) as relay:
        yield relay
