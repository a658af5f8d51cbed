"""Bad Wi-Fi on loopback: a TCP relay that stalls, drops and delays."""

import contextlib
import socket
import threading
import time


class Relay:
    def __init__(self, port):
        self.target, self.listener = port, socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.delay, self.lost, self.ends = 0, set(), []
        self.dead = set()  # Sockets whose bytes go nowhere, for good.
        threading.Thread(target=self._accept, daemon=True).start()

    def stall(self, ways=("up", "down")):
        """Swallow what goes these ways, and tell neither end."""
        self.lost = set(ways)

    def recover(self):
        """New connections work again. One that has lost bytes never does."""
        self.lost = set()

    def drop(self):
        for end in self.ends:
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self.drop()
        with contextlib.suppress(OSError):
            self.listener.shutdown(socket.SHUT_RDWR)
        for end in self.listener, *self.ends:
            end.close()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                browser, _ = self.listener.accept()
                server = socket.create_connection(("127.0.0.1", self.target))
                self.ends += browser, server
                for ends in (browser, server, "up"), (server, browser, "down"):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink, way):
        with contextlib.suppress(OSError):
            while data := source.recv(65_536):
                time.sleep(self.delay)
                if way in self.lost:
                    self.dead.add(source)
                if source not in self.dead:
                    sink.sendall(data)
            if source not in self.dead and way not in self.lost:
                sink.shutdown(socket.SHUT_WR)
