"""The web table under load, on loopback. Run: python tests/benchmarks/web_load.py

Each table calls once a second, and its eight bots daub the moment that they see a ball.
"""

import asyncio
import json
import random
import statistics
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

from measuring import report
from websockets.asyncio.client import connect

sys.path.append(str(Path(__file__).parents[1] / "web"))
sys.path.append(str(Path(__file__).parents[2] / "examples" / "web_table"))
from harness import Server, new_token, socket_address
from store import Store

CALLS, ROUNDS = 20, 3


class Bot:
    def __init__(self, socket, waits):
        self.socket, self.waits = socket, waits
        self.sent, self.daubed = asyncio.Queue(), set()

    async def send(self, **message):
        self.sent.put_nowait((message, time.perf_counter()))
        await self.socket.send(json.dumps(message))

    async def listen(self):
        async for text in self.socket:
            reply = json.loads(text)
            if reply["type"] != "screen":
                message, sent_at = self.sent.get_nowait()
                assert reply["type"] == "ok", reply
                if "move" in message:
                    self.waits.append(time.perf_counter() - sent_at)
                self.sent.task_done()
            elif reply["view"]:
                for ball in set(reply["view"]["you"]["daubable"]) - self.daubed:
                    self.daubed.add(ball)
                    await self.send(move="daub", ball=ball)


async def play(link, tokens, waits, everyone):
    async with asyncio.TaskGroup() as tasks, AsyncExitStack() as stack:
        bots = []
        for seat, token in enumerate(tokens):
            bots.append(
                Bot(await stack.enter_async_context(connect(**socket_address(link, token))), waits)
            )
            tasks.create_task(bots[-1].listen())
            await bots[-1].send(table="join", name=f"Bot {seat}")
            await bots[-1].sent.join()
        await bots[0].send(table="deal", after=0)
        await everyone.wait()
        start = time.perf_counter() + 0.5 + random.random()  # Tables are not in step.
        for count in range(CALLS):
            await asyncio.sleep(start + count - time.perf_counter())
            await bots[0].send(move="call", calls_seen=count)
        await asyncio.sleep(1)
        for bot in bots:
            await bot.sent.join()
        await everyone.wait()


async def play_all(tables, waits):
    everyone = asyncio.Barrier(len(tables))
    async with asyncio.timeout(CALLS + 60):
        await asyncio.gather(*(play(*table, waits, everyone) for table in tables.items()))


def run(count):
    """The wait for each move, and how many moves are missing after the server is killed."""
    with tempfile.TemporaryDirectory() as folder:
        server, waits = Server(Path(folder)), []
        try:
            server.start(seeded=False)
            links = [server.open_table() for _ in range(count)]
            asyncio.run(play_all({x: [new_token(x) for _ in range(8)] for x in links}, waits))
        finally:
            server.kill()
        store = Store(server.db)
        games = [store.load(link.rpartition("/")[2]).game for link in links]
        store.close()
    due = sum(CALLS + sum(b in p.card for p in g.players for b in g.pool.called) for g in games)
    return waits, max(due, len(waits)) - sum(len(game.log) for game in games)


def results():
    waits, lost = {1: [], 50: []}, 0
    for _ in range(ROUNDS):
        for count, so_far in waits.items():
            more, missing = run(count)
            so_far += more
            lost += missing
    p95 = {count: statistics.quantiles(times, n=20)[-1] for count, times in waits.items()}
    for count, times in waits.items():
        print(f"{count} at once: {len(times):,} moves, 95th percentile {p95[count] * 1e3:.1f} ms")
    yield report("Moves lost", lost, at_most=0)
    yield report("95th-percentile wait, 50 tables / 1 table", p95[50] / p95[1], at_most=5)


if __name__ == "__main__":
    random.seed(1)
    sys.exit(not all(list(results())))
