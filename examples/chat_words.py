"""What chat_bot.py hears in a message. The more that a mistake would cost, the less it assumes."""

import re
import unicodedata
from collections.abc import Container

_AFTER_BINGO = {"join", "cards", "calls", "daub", "scores", "help"}  # As in /bingo join.
_ORDERS = "leave|start|stop|pause|resume"
_PLEASE = r"\b (?: please | pls | plz | thanks ) \b"
_DRESS = re.compile(
    rf"""
      < [@#:a] [^<>\s]* >       # A mention or an emoji of Discord's or Slack's: <@1234>.
    | @ \w+                     # A mention, as in /bingo@OurBot.
    | : [a-z+][\w+-]* :         # An emoji by its name, as in :tada:.
    | {_PLEASE}
    """,
    re.VERBOSE,
)
_SHOUT = re.compile(r"\bb+ ?i+ ?n+ ?g+ ?o+\b")  # Bingooo, or B-I-N-G-O.
_BALL = re.compile(r"\b(?:(?:[bingo] )?[0-9]+|free)\b")
_ADDRESS = re.compile(r"\s* (?: [/!]\w+ )? (?P<to> <@[^<>]*> | @\S+ )", re.VERBOSE)  # /join@OurBot


def has_a_shout(text: str) -> bool:
    """Whether the word bingo is anywhere in it."""
    return "bingo" in _words(text.lower()) + _words(_plain(text))


def order_in(text: str, bot: str | None) -> list[str]:
    """A command that is costly if misheard, if the message is just that and is for this bot.

    `@OurBot stop, please` gives stop, and `/remove @joe for swearing` gives remove and @joe.
    """
    me = _mention_of(bot)
    order = re.compile(
        rf"""
        \s* (?: (?: {_PLEASE} | {me} ) [,:]? \s+ )*
        (?P<sign> /bingo {me}? \s+ (?: {_PLEASE} \s+ )? | [/!] )?
        (?: ({_ORDERS}) \b                              # After a sign, an emoji may follow it too.
            (?: (?(sign) [^\w?@] | [\s,.!] ) | {_PLEASE} | {me} )*
          | (remove) {me}? :? \s+ ( <[^<>]*> | \S+ ) .*
        )
        """,
        re.VERBOSE | re.IGNORECASE | re.DOTALL,
    )
    if found := order.fullmatch(text) or order.fullmatch(_plain(text)):
        command, *user = filter(None, found.groups()[1:])
        return [command.casefold(), *user]
    return []


def tries_an_order(text: str, bot: str | None) -> bool:
    """Whether it opens with one that is plainly no chatter, as `/pause for tea` does."""
    me = _mention_of(bot)
    opening = rf"""
        \s* (?: {me} [,:]? \s+ [/!]? | [/!] (?: bingo {me}? \s+ )? )    # The bot's name, or a sign.
        (?: {_ORDERS} | remove ) \b
        (?: {me} | (?!@) )                                              # Not /stop@OtherBot.
    """
    return re.match(opening, text, re.VERBOSE | re.IGNORECASE) is not None


def command_in(text: str, bot: str | None) -> list[str]:
    """Its plain words, unless it is for somebody else: `/Join@OurBot 2!` gives join and 2."""
    address = _ADDRESS.match(text)
    if bot and address and not re.match(_mention_of(bot), address["to"], re.IGNORECASE):
        return []
    match words := _undressed_words(text):
        case ["bingo", command, *_] if command in _AFTER_BINGO:
            return words[1:]
    return words[words.index("daub") :] if {"bingo", "daub"} <= set(words) else words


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
