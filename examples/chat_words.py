"""What chat_bot.py hears in a message. The more that a mistake would cost, the less it assumes."""

import re
import unicodedata
from collections.abc import Container
from typing import NamedTuple

_AFTER_BINGO = {"join", "cards", "calls", "scores", "help"}  # As in /bingo join.
_FOR_GOOD = {"stop", "remove", "leave"}  # They cannot be undone.
_FLAGS = re.VERBOSE | re.IGNORECASE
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
_QUOTE = r"(?m: ^ [ ]* (?: >>> (?s:.*) | > .* | &gt; .* ) )"  # Discord's >>> quotes all the rest.
_QUESTION = re.compile("[?¿؟❓❔]|question:")  # Slack writes ❓ as :question:.
_SHOUT = re.compile(r"\bb+ ?i+ ?n+ ?g+ ?o+\b")  # Bingooo, or B-I-N-G-O.
_BALL = re.compile(r"\b(?:(?:[bingo] )?[0-9]+|free)\b")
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
    """`/stop, please` gives stop, and `/remove @joe for swearing` gives remove and @joe."""
    me = _mention_of(bot)
    parts = _parts_of(text, me) or _parts_of(_plain(text), me)
    if not parts:
        return None
    is_a_question = _QUESTION.search(_plain(parts.string.removeprefix(parts["before"])))
    is_clear = _is_clear(parts, me) and not is_a_question
    if is_clear or _is_for_the_bot(parts, me):
        return Order(parts["command"].casefold(), parts["user"] or "", is_clear)
    return None


def without_quotes(text: str) -> str:
    """Less each line such as `> join`, which somebody else said."""
    return re.sub(_QUOTE, "", text, flags=_FLAGS)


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


def _parts_of(text: str, me: str) -> re.Match[str] | None:
    """`@OurBot /remove @joe for swearing` has all five."""
    order = rf"""
        (?P<before> (?: {_QUOTE} | [\s*] | {_EMOJI} | (?: {_PLEASE} | {me} ) [,:]? )*+ )
        (?P<sign> [/!] (?: bingo {me}? \s+ (?: {_PLEASE} \s+ )? )? | )
        (?P<command> leave | start | stop | pause | resume | remove ) \b
        (?= {me} | (?!@) )      # Not /stop@OtherBot.
        (?: (?<=remove) {me}? :? \s+ (?P<user> <[^<>]*> | \S+ ) )?  # @joe or <@U1|joe lee>
        (?P<after> (?s:.*) )
    """
    return re.match(order, text, _FLAGS)


def _is_clear(parts: re.Match[str], me: str) -> bool:
    command, sign = parts["command"].casefold(), parts["sign"].lower()
    if sign.startswith("!bingo"):  # Unlike /bingo, that may be a shout.
        return False
    only_my_name_is_before = re.fullmatch(rf"\s* (?: {me} [,:]? \s* )?", parts["before"], _FLAGS)
    if command in _FOR_GOOD and not (sign and only_my_name_is_before):
        return False
    return bool(parts["user"]) if command == "remove" else _has_no_words(parts["after"], me)


def _is_for_the_bot(parts: re.Match[str], me: str) -> bool:
    """Whether it has a sign or the bot's name, or is nothing but the command."""
    before, after = parts["before"], parts["after"]
    is_named = re.search(me, before + after if _has_no_words(after, me) else before, _FLAGS)
    is_bare = not (before + after).strip().strip(".!*")
    return bool(parts["sign"] or is_named or is_bare)


def _has_no_words(text: str, me: str) -> bool:
    """None but a please or the bot's name."""
    return bool(re.fullmatch(rf"(?: {_EMOJI} | {_PLEASE} | {me} | [^\w@] )*+", text, _FLAGS))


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
