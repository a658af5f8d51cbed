"""Commands for chat_bot.py, as people and chat services write them."""

import re
import unicodedata
from collections.abc import Container

COMMANDS = {
    *["join", "leave", "start", "card", "cards", "calls", "daub", "bingo", "scores", "help"],
    *["remove", "pause", "resume", "stop"],
}
_DRESS = re.compile(
    r"""
      < [@#:a] [^<>\s]* >       # A mention or an emoji of Discord's or Slack's: <@1234>.
    | @ \w+                     # A mention, as in /bingo@OurBot.
    | : [a-z+][\w+-]* :         # An emoji by its name, as in :tada:.
    | \b (?: please | pls | plz | thanks ) \b
    """,
    re.VERBOSE,
)
_SHOUT = re.compile(r"\bb+ ?i+ ?n+ ?g+ ?o+\b")  # Bingooo, or B-I-N-G-O.


def command_in(text: str) -> list[str]:
    """Its plain words: `/Daub@OurBot B-12!` gives daub, b and 12."""
    plain = _DRESS.sub(" ", unicodedata.normalize("NFKC", text).lower())
    words = _SHOUT.sub("bingo", " ".join(re.findall(r"[a-z]+|[0-9]+", plain))).split()
    match words:
        case ["bingo", command, *_] if command in COMMANDS - {"bingo", "card"}:
            return words[1:]  # As in /bingo join.
        case [first, *_] if "bingo" in words and (first == "bingo" or first not in COMMANDS):
            return ["bingo"]  # A false shout costs nothing, and a missed one costs the game.
    return words


def user_in(text: str, users: Container[str]) -> str:
    """The id that ends the text: as it is typed if that is known, or else out of its mention."""
    typed = text.split()[-1]
    return typed if typed in users else typed.strip("<@!>.,*`")
