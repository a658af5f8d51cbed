"""Bingo in the browser. Run: python examples/web_table/server.py --help"""

import argparse
import sqlite3

import uvicorn
from routes import make_app
from store import Store


def main() -> None:
    parser = argparse.ArgumentParser(description="Serve bingo tables to browsers.")
    parser.add_argument("--host", default="127.0.0.1", help="default: %(default)s")
    parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    parser.add_argument("--db", metavar="PATH", default="bingo.db", help="default: %(default)s")
    options = parser.parse_args()
    try:
        store = Store(options.db)
    except sqlite3.Error as error:
        parser.error(f"cannot use {options.db}: {error}")
    uvicorn.run(
        make_app(store),
        host=options.host,
        port=options.port,
        ws_max_size=65_536,
        ws_per_message_deflate=False,
        access_log=False,
        timeout_graceful_shutdown=2,
    )


if __name__ == "__main__":
    main()
