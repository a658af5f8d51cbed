"""Bingo in the browser. Run: python examples/web_table/server.py --help"""

import argparse
import contextlib
import ipaddress
import os
import signal
import socket
import sqlite3
import sys

import rooms
import uvicorn
from routes import make_app
from store import Store

SPARE_FILES = 100  # For the database, the pages, and sockets that are being turned away.


def directions(host: str, port: int) -> str:
    """Where to play, and how friends can."""
    address = f"http://{f'[{host}]' if ':' in host else host}:{port}"
    if host in ("127.0.0.1", "localhost", "::1"):
        here = f"On this computer, open {address}"
        return f"{here}\nNo other device can. For your home network, start with --host 0.0.0.0"
    if host not in ("0.0.0.0", "::"):
        return f"Open {address}"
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


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # Or each reply waits 40 ms.
    return listener


def trusted_proxies() -> list[str]:
    """With --host ::, a proxy at 127.0.0.1 shows as ::ffff:127.0.0.1, so each goes in both ways."""
    proxies = os.environ.get("FORWARDED_ALLOW_IPS", "127.0.0.1,::1").replace(",", " ").split()
    mapped = []
    for proxy in proxies:
        with contextlib.suppress(ValueError):
            network = ipaddress.IPv4Network(proxy)
            mapped.append(f"::ffff:{network.network_address}/{96 + network.prefixlen}")
    return proxies + mapped


def allow_enough_sockets() -> None:
    """Raise the limit on open files, which is 256 on macOS; or else lower the caps to fit it."""
    if sys.platform != "win32":
        import resource

        wanted = rooms.MAX_SOCKETS + SPARE_FILES
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:  # No limit is -1.
            allowed = min(wanted, hard) if hard >= 0 else wanted
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
            rooms.MAX_SOCKETS = allowed - SPARE_FILES
            rooms.MAX_SOCKETS_FOR_VISITORS = rooms.MAX_SOCKETS * 3 // 4


def main() -> None:
    parser = argparse.ArgumentParser(description="Serve bingo tables to browsers.")
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets in other devices")
    parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    parser.add_argument("--db", metavar="PATH", default="bingo.db", help="default: %(default)s")
    options = parser.parse_args()
    try:
        listener, store = listen(options.host, options.port), Store(options.db)
    except sqlite3.Error as error:
        parser.error(f"cannot use {options.db}: {error}")
    except (OSError, OverflowError, ValueError) as error:
        parser.error(f"cannot listen on port {options.port}; try another --port or --host: {error}")
    allow_enough_sockets()
    print(directions(options.host, listener.getsockname()[1]), flush=True)
    config = uvicorn.Config(
        make_app(store),
        ws_max_size=65_536,
        ws_ping_interval=4,  # So that a dead connection soon shows as away.
        ws_ping_timeout=8,
        ws_per_message_deflate=False,
        forwarded_allow_ips=trusted_proxies(),
        access_log=False,
        timeout_graceful_shutdown=2,
    )
    server = uvicorn.Server(config)
    # Once stopped, uvicorn raises the signal again. That must not kill us with the store open.
    signal.signal(signal.SIGTERM, server.handle_exit)
    with contextlib.closing(store), contextlib.suppress(KeyboardInterrupt):
        server.run([listener])


if __name__ == "__main__":
    main()
