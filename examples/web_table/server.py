"""Bingo in the browser. Run: python examples/web_table/server.py --help"""

import argparse
import socket
import sqlite3

import uvicorn
from routes import make_app
from store import Store


def directions(host: str, port: int) -> str:
    """Where to play, and how friends can."""
    here = f"On this computer, open http://127.0.0.1:{port}"
    if host in ("127.0.0.1", "localhost", "::1"):
        return f"{here}\nNo other device can. For your home network, start with --host 0.0.0.0"
    if host not in ("0.0.0.0", "::"):
        return f"Open http://{f'[{host}]' if ':' in host else host}:{port}"
    name = socket.gethostname().partition(".")[0]
    try:
        addresses = [a for a in socket.gethostbyname_ex(name)[2] if not a.startswith("127.")]
    except OSError:
        addresses = []
    links = " or ".join(f"http://{address}:{port}" for address in [*addresses, f"{name}.local"])
    return (
        f"To play across your home network, open {links}\n"
        "Open it that way on this computer too, so that Copy link gives a link that works."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Serve bingo tables to browsers.")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets in other devices")
    parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    parser.add_argument("--db", metavar="PATH", default="bingo.db", help="default: %(default)s")
    options = parser.parse_args()
    try:
        store = Store(options.db)
    except sqlite3.Error as error:
        parser.error(f"cannot use {options.db}: {error}")
    print(directions(options.host, options.port), flush=True)
    uvicorn.run(
        make_app(store),
        host=options.host,
        port=options.port,
        ws_max_size=65_536,
        ws_ping_interval=4,  # So that a dead connection soon shows as away.
        ws_ping_timeout=8,
        ws_per_message_deflate=False,
        access_log=False,
        timeout_graceful_shutdown=2,
    )


if __name__ == "__main__":
    main()
