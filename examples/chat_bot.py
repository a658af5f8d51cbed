"""A bingo night in a chat channel. Run: python examples/chat_bot.py [SAVE_FILE] [--help]

The terminal stands in for the chat service: type a user id and a command, as in `ann daub b12`.
docs/chat.md says what the bot hears, and how to connect a `Channel` to a real service.
"""

import argparse
import io
import sqlite3
import sys
import threading
import time
from collections.abc import Collection
from pathlib import Path

import attrs
from chat_commands import HELP, finish, obey
from chat_save import Night, load, lock, save

import classic_bingo as bingo

PACE = 10.0  # Seconds between calls.
CLAIMS = 5.0  # Seconds in which others may share a win.
LAST_CHANCE = 60.0  # Seconds that a game waits for a shout once the cage is empty.
BANNER = "Start each line with a user id, as in: ann join"


class Channel:
    """The night, its file and its clock."""

    def __init__(
        self,
        path: Path,
        now: float,
        moderators: Collection[str] = (),
        pace: float = PACE,
        name: str | None = None,
    ) -> None:
        self.path, self.moderators, self.pace, self.name = path, moderators, pace, name
        self.night, self.since = load(path), now
        self.cannot_save = False  # Whether the channel has been told so.

    def hear(self, user: str, text: str, now: float) -> str | None:
        """The reply, if any. `user` is the chat service's id, never text that was typed."""
        try:
            night, reply = obey(self.night, user, text, user in self.moderators, self.name)
        except bingo.BingoError as refusal:
            return str(refusal)
        return self.keep(night, reply, now) or None

    def tick(self, now: float) -> str | None:
        """Call the next ball or end the game, if it is time."""
        night, game, waited = self.night, self.night.game, now - self.since
        if game is None or not night.calling or night.paused:
            return None
        if bingo.can_call(game, game.caller):
            if waited >= self.pace:
                game = bingo.call(game, game.caller)
                return self.keep_quietly(attrs.evolve(night, game=game), f"{game.pool.last}!", now)
        elif waited >= (CLAIMS if game.wins else LAST_CHANCE):
            return self.keep_quietly(*finish(night, game), now)
        return None

    def keep(self, night: Night, reply: str, now: float) -> str:
        """Nothing has happened until it is saved."""
        if night is not self.night:
            try:
                save(self.path, night)
            except OSError as error:
                self.cannot_save = True
                return f"The night could not be saved, so nothing happened: {error.strerror}."
            if self.cannot_save:
                self.cannot_save, reply = False, f"Saving works again. {reply}"
        if stage(night) != stage(self.night):
            self.since = now
        self.night = night
        return reply

    def keep_quietly(self, night: Night, news: str, now: float) -> str | None:
        """The clock tries again at every tick, but says only once that it cannot save."""
        has_said_so = self.cannot_save
        reply = self.keep(night, news, now)
        return None if has_said_so and self.cannot_save else reply


def stage(night: Night) -> object:
    """The clock starts again when this changes: at the start, a resume, a call or the first win."""
    return night.calling, night.paused, night.game and (night.game.pool.last, night.game.win)


def main() -> None:
    parser = argparse.ArgumentParser(description="A bingo night, with the terminal as its chat.")
    parser.add_argument("save_file", nargs="?", type=Path, default=Path("chat-bingo.json"))
    parser.add_argument("--moderator", default="mod", help="a moderator's user id (default: mod)")
    parser.add_argument("--pace", type=float, default=PACE, help="seconds between calls")
    parser.add_argument("--name", help="the bot's name or id in a mention, as in /stop@NAME")
    options = parser.parse_args()
    try:
        held = lock(options.save_file)
        channel = Channel(
            options.save_file, time.monotonic(), [options.moderator], options.pace, options.name
        )
    except (ValueError, OSError, sqlite3.Error) as error:
        sys.exit(f"{options.save_file} cannot be opened, and is left as it is. {error}")
    for stream in sys.stdin, sys.stdout:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace", line_buffering=True)
    one_at_a_time, done = threading.Lock(), threading.Event()

    def keep_time() -> None:
        while not done.wait(0.1):
            with one_at_a_time:
                if reply := channel.tick(time.monotonic()):
                    print(reply)

    print(f"{BANNER}. {HELP}")
    threading.Thread(target=keep_time).start()
    try:
        for line in filter(str.strip, sys.stdin):
            user, _, text = line.strip().partition(" ")
            with one_at_a_time:
                if reply := channel.hear(user, text, time.monotonic()):
                    print(reply)
    except KeyboardInterrupt:
        pass
    finally:
        with one_at_a_time:
            done.set()
            held.close()


if __name__ == "__main__":
    main()
