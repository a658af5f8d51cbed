"""The manual's psycopg recipe, against a PostgreSQL of the test's own."""

import importlib.util
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest
from manual import race
from support import missing


@pytest.fixture
def address():
    debians = Path("/usr/lib").glob("postgresql/*/bin/initdb")
    initdb = shutil.which("initdb") or max(debians, default=None)
    if not initdb:
        missing("PostgreSQL's initdb is neither on PATH nor where Debian puts it")
    if not importlib.util.find_spec("psycopg"):
        missing("psycopg is not installed")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    # PostgreSQL refuses to run as root, and no other user can reach pytest's own folders.
    user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:

        def run(program, *arguments):
            command = [Path(initdb).resolve().with_name(program), "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, timeout=120)

        Path(folder, "password").write_text(password := secrets.token_hex(), "ascii")
        if user:
            shutil.chown(folder, user)
            shutil.chown(Path(folder, "password"), user)
        run("initdb", "-Ubingo", "-Ascram-sha-256", "--pwfile=password", "--no-locale", "-EUTF8")
        run("pg_ctl", "start", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k '' -F")
        try:
            yield f"host=127.0.0.1 port={port} dbname=postgres user=bingo password={password}"
        finally:
            run("pg_ctl", "stop", "-m", "immediate")


def test_eight_processes_shouting_at_once_give_one_winner_and_lose_no_daub(address):
    race("psycopg", address)
