"""What chat_bot.py hears in a message. The more that a mistake would cost, the less it assumes."""

import re
import unicodedata
from collections.abc import Container
from typing import NamedTuple

_AFTER_BINGO = {"join", "cards", "calls", "scores", "help"}  # As in /bingo join.
_FOR_GOOD = {"stop", "remove", "leave"}  # They cannot be undone.
_EMOJI = r"""
      [\u2190-\u2bff\U0001f000-\U0001faff\ufe0f\u200d]
    | : [a-z+][\w+-]* :         # By its name, as in :tada:.
    | < a? : \w+ : \d+ >        # One of Discord's own.
"""
_PLEASE = r"\b (?: please | pls | plz | thanks ) \b"
_DRESS = re.compile(
    rf"""
      < [@#] [^<>\s]* >         # A mention of Discord's or Slack's: <@1234>.
    | @ \w+                     # A mention, as in /bingo@OurBot.
    | {_EMOJI}
    | {_PLEASE}
    """,
    re.VERBOSE,
)
_QUESTION = re.compile("[?❓❔]|question:")  # Slack writes ❓ as :question:.
_SHOUT = re.compile(r"\bb+ ?i+ ?n+ ?g+ ?o+\b")  # Bingooo, or B-I-N-G-O.
_BALL = re.compile(r"\b(?:(?:[bingo] )?[0-9]+|free)\b")
_USER = re.compile(r":? \s+ (?P<user> <[^<>]*> | \S+ )", re.VERBOSE)  # @joe or <@U1|joe lee>
_ADDRESS = re.compile(r"\s* (?: [/!]\w+ )? (?P<to> <@[^<>]*> | @\S+ )", re.VERBOSE)  # /join@OurBot


class Order(NamedTuple):
    """A command that is costly if misheard."""

    command: str
    user: str  # Whom to remove.
    is_clear: bool  # If it is not, its writer is told how to write it.


def has_a_shout(text: str) -> bool:
    """Whether the word bingo is anywhere in it."""
    return "bingo" in _words(text.lower()) + _words(_plain(text))


def order_in(text: str, bot: str | None) -> Order | None:
    """`@OurBot stop, please` gives stop, and `/remove @joe for swearing` gives remove and @joe."""
    me, flags = _mention_of(bot), re.VERBOSE | re.IGNORECASE
    opening = rf"""
        (?P<greeting> (?: \s | {_EMOJI} | (?: {_PLEASE} | {me} ) [,:]? )*+ )
        (?P<sign> [/!] (?: bingo {me}? \s+ (?: {_PLEASE} \s+ )? )? )?
        (?P<command> leave | start | stop | pause | resume | remove ) \b
        (?: {me} | (?!@) )      # Not /stop@OtherBot.
    """
    found = re.match(opening, text, flags) or re.match(opening, _plain(text), flags)
    if not found:
        return None
    command, user, rest = found["command"].casefold(), "", found.string[found.end() :]
    if command == "remove" and (named := _USER.match(rest)):
        user, rest = named["user"], rest[named.end() :]
    harmless = rf"(?: {_EMOJI} | {_PLEASE} | {me} | [^\w@] )*+"
    is_alone = re.fullmatch(harmless, rest, flags) and not _QUESTION.search(_plain(rest))

    if found["sign"] or re.search(me, found[0] + rest if is_alone else found[0], flags):
        may_be_a_shout = "!bingo" in found[0].lower()  # Unlike /bingo, that is no sign.
        is_whole = user if command == "remove" else is_alone
        return Order(command, user, is_clear=bool(is_whole) and not may_be_a_shout)
    if command not in _FOR_GOOD:
        return Order(command, user, is_clear=True) if is_alone else None
    is_bare = not found["greeting"].strip() and not rest.strip().strip(".!")
    return Order(command, user, is_clear=False) if is_bare else None


def command_in(text: str, bot: str | None) -> list[str]:
    """Its plain words, unless it is for somebody else: `/Join@OurBot 2!` gives join and 2."""
    address = _ADDRESS.match(text)
    if bot and address and not re.match(_mention_of(bot), address["to"], re.IGNORECASE):
        return []
    match words := _undressed_words(text):
        case ["bingo", command, *_] if command in _AFTER_BINGO:
            return words[1:]
        case ["bingo", "daub", *_] if text.lstrip().startswith(("/", "!")):  # Not a shout.
            return words[1:]
    return words


def numbers_in(text: str) -> set[int]:
    """Those that could be balls: `N-34 BINGO!` gives 34."""
    return {int(word) for word in _undressed_words(text) if word.isdecimal() and len(word) <= 2}


def daubs_in(text: str) -> list[str]:
    """The balls after the word daub: `Daub B-12, 20 BINGO!` gives `b 12` and `20`."""
    words = _undressed_words(text)
    return _BALL.findall(" ".join(words[words.index("daub") :])) if "daub" in words else []


def user_in(typed: str, users: Container[str]) -> str:
    """The id as it is typed if that is known, or else out of a mention such as `<@U1|ann>`."""
    known = [each for each in (typed, typed.rstrip(".,:;!")) if each in users]
    return known[0] if known else typed.partition("|")[0].strip("<@!>.,:;*`")


def _mention_of(bot: str | None) -> str:
    """A pattern for `@OurBot`, `<@OurBot>` or the bare name. A bare Bingo is a shout."""
    if not bot:
        return "(?!)"
    name, at = re.escape(bot.strip("<@!>")), "@" if has_a_shout(bot) else "@?"
    return rf"(?:{at}{name}(?![\w-])|<@!?{name}(?:\|[^<>]*)?>)"


def _undressed_words(text: str) -> list[str]:
    return _words(_DRESS.sub(" ", _plain(text)))


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()


def _words(text: str) -> list[str]:
    return _SHOUT.sub("bingo", " ".join(re.findall(r"[a-z]+|[0-9]+", text))).split()
