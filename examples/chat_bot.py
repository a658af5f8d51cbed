"""Bingo in a chat channel. Run: python examples/chat_bot.py [SAVE_FILE]

The terminal stands in for the chat service: type a user id and a command, as in `u1 daub b12`.
"""

import json
import queue
import sys
import threading
import time
from pathlib import Path

import classic_bingo as bingo
from classic_bingo import saves
from classic_bingo.render import card_text

HELP = "Commands: join, leave, start, card, call, daub BALL, bingo."
PATIENCE = 20.0  # Seconds that the caller may take before the bot calls for them.


class Channel:
    def __init__(self, path: Path, now: float) -> None:
        self.path, self.last_call = path, now
        saved = json.loads(path.read_text()) if path.exists() else {"next": [], "game": None}
        self.next_players: list[str] = saved["next"]
        self.game = saves.from_dict(saved["game"]) if saved["game"] else None

    def hear(self, user: str, text: str, now: float) -> str:
        """The reply to one command. `user` is the chat service's id, never text that was typed."""
        try:
            reply = self.obey(user, text.lower().split(), now)
        except bingo.BingoError as refusal:
            return str(refusal)
        self.save()
        return reply

    def tick(self, now: float) -> str | None:
        """Call for a caller who has wandered off."""
        game = self.game
        if game and now - self.last_call >= PATIENCE and bingo.can_call(game, game.caller):
            return self.hear(game.caller, "call", now)
        return None

    def obey(self, user: str, words: list[str], now: float) -> str:
        match words, self.game:
            case ["join"], _:
                players = list(dict.fromkeys([*self.next_players, user]))
                bingo.new_game(players, rules=bingo.Rules(min_players=1))  # Is there room?
                self.next_players = players
                return f"{user} is in the next game."
            case ["leave"], _:
                self.next_players = [name for name in self.next_players if name != user]
                return f"{user} is out of the next game."
            case ["start"], last:
                players = self.next_players
                self.game = (
                    bingo.next_game(last, players=players) if last else bingo.new_game(players)
                )
                self.last_call = now
                return f"Game {self.game.number}: {self.game.caller} calls."
            case ["call"], bingo.Game() as game:
                self.game, self.last_call = bingo.call(game, user), now
                return str(self.game.log[-1])
            case ["daub", *ball], bingo.Game() as game:
                self.game = bingo.daub(game, user, " ".join(ball))
                return f"{user} has {bingo.to_go(self.game, user)} to go."
            case ["bingo" | "bingo!"], bingo.Game() as game:
                self.game = bingo.declare(game, user)
                return f"BINGO! {self.game.win}"
            case ["card"], bingo.Game() as game:  # A real bot sends this one privately.
                return card_text(game.player(user).card, game.player(user).daubed)
        return HELP if self.game else f"No game has started. {HELP}"

    def save(self) -> None:
        saved = {"next": self.next_players, "game": self.game and saves.to_dict(self.game)}
        draft = self.path.with_name(self.path.name + ".new")
        draft.write_text(json.dumps(saved))
        draft.replace(self.path)  # A crash leaves the old save or the new one, never half of one.


def main() -> None:
    channel = Channel(Path(sys.argv[1] if sys.argv[1:] else "chat-bingo.json"), time.monotonic())
    inbox: queue.Queue[str] = queue.Queue()

    def listen() -> None:
        for line in sys.stdin:
            inbox.put(line)
        inbox.put("")

    threading.Thread(target=listen, daemon=True).start()
    print(HELP)
    while True:
        if reply := channel.tick(time.monotonic()):
            print(reply, flush=True)
        try:
            line = inbox.get(timeout=1)
        except queue.Empty:
            continue
        if not line:
            return
        user, _, text = line.strip().partition(" ")
        print(channel.hear(user, text, time.monotonic()), flush=True)


if __name__ == "__main__":
    main()
