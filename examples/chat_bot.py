"""A bingo night in a chat channel. Run: python examples/chat_bot.py [SAVE_FILE] [--help]

The terminal stands in for the chat service: type a user id and a command, as in `ann daub b12`.
docs/chat.md says what the bot hears.
"""

import argparse
import io
import sqlite3
import sys
import threading
import time
from collections.abc import Collection
from fractions import Fraction
from itertools import accumulate
from pathlib import Path

import attrs
from chat_save import Night, load, lock, save
from chat_words import command_in, daubs_in, has_a_shout, order_in, tries_an_order, user_in

import classic_bingo as bingo
from classic_bingo import ErrorCode
from classic_bingo.render import card_text

BOT = "The bot"
RULES = bingo.Rules(min_players=0, max_players=300, caller_plays=False, shared_wins=True)
DOORS_SHUT = 10  # After so many calls a newcomer waits, since a late card may arrive with a line.
PACE = 10.0  # Seconds between calls.
CLAIMS = 5.0  # Seconds in which others may share a win.
LAST_CHANCE = 60.0  # Seconds that a game waits for a shout once the cage is empty.
LONGEST_LIST = 1_700  # Characters. Discord refuses a message of more than 2,000.
HELP = (
    "Commands: join [1-4], leave, start, cards, calls, daub BALLS, bingo, scores, help. "
    "For moderators: remove USER, pause, resume, stop."
)
BANNER = "Start each line with a user id, as in: ann join"

Outcome = tuple[Night, str]  # Each command gives a new night, and what to say, if anything.


def that_fit(items: list[str], between: str) -> int:
    """How many of them one message has room for."""
    lengths = accumulate(len(item) + len(between) for item in items)
    return sum(length <= LONGEST_LIST for length in lengths)


def listed(items: list[str], between: str) -> str:
    fit = that_fit(items, between)
    return between.join(items[:fit]) + (f" and {len(items) - fit:,} more" if items[fit:] else "")


def has_a_card(game: bingo.Game | None, user: str) -> bool:
    return game is not None and any(player.name == user for player in game.players)


def to_daub(game: bingo.Game, user: str) -> str:
    balls = " ".join(map(str, bingo.daubable(game, user)))
    return f"\nCalled already, for {user} to daub: {balls}" if balls else ""


def deal(night: Night) -> bingo.Game:
    """The game at the table, or a new one for the roster if that is over."""
    last, names = night.game, [name for name in night.roster if name != BOT][: RULES.max_players]
    if last and not last.is_over:
        return last
    cards, number = {name: night.roster[name] for name in names}, last.number + 1 if last else 1
    return bingo.new_game(names, rules=RULES, caller=BOT, number=number, cards=cards)


def without(game: bingo.Game, user: str) -> bingo.Game:
    """Before the first ball: the game as if this user had never joined, so that they still may."""
    fresh = bingo.new_game([], rules=RULES, caller=BOT, number=game.number)
    for index, event in enumerate(game.log):
        if isinstance(event, bingo.Leave):  # A moderator's removal sticks.
            cards = bingo.rewind(game, keep=index).player(event.player).cards
            fresh = bingo.replay(fresh, [bingo.Join(event.player, cards), event])
    others = [bingo.Join(other.name, other.cards) for other in game.players if other.name != user]
    return bingo.replay(fresh, others)


def without_the_win(game: bingo.Game, user: str) -> bingo.Game:
    """The game as if this user had never shouted. If nobody else has won, the calls go on."""
    log = [e for e in game.log if not (isinstance(e, bingo.Win) and e.player == user)]
    return bingo.replay(bingo.rewind(game, keep=0), log)


def join(night: Night, user: str, count: int) -> Outcome:
    if bingo.check_name(user) == BOT:
        return night, "That is the bot's own name, so it cannot play."
    game, cards = deal(night), f"{count} card{'s' * (count > 1)}"
    night = attrs.evolve(night, roster={**night.roster, user: count})
    waits = f"{user} is down for the next game, with {cards}."
    if len(game.pool.called) >= DOORS_SHUT:
        return night, f"This game takes no new cards after {DOORS_SHUT} calls. {waits}"
    try:
        game = bingo.join(game if game.pool.called else without(game, user), user, cards=count)
    except bingo.IllegalMoveError as refusal:
        return night, f"{refusal} {waits}"
    joins = f"{user} joins game {game.number} with {cards}."
    return attrs.evolve(night, game=game), joins + to_daub(game, user)


def leave(night: Night, user: str, *, may_return: bool) -> Outcome:
    listed, game = user in night.roster, night.game
    night = attrs.evolve(night, roster={k: n for k, n in night.roster.items() if k != user})
    seated = [player.name for player in game.players] if game and not game.is_over else []
    has_won = game is not None and any(win.player == user for win in game.wins)
    if not game or user not in seated or (has_won and may_return):
        return night, f"{user} is out of the next game." if listed else "That player is not in."
    if has_won:
        game = without_the_win(game, user)
        night = attrs.evolve(night, game=game)
    if seated == [user] and (night.calling or not may_return):
        night, result = finish(night, game)
        return night, f"{user} is out. {result}"
    game = without(game, user) if may_return and not game.pool.called else bingo.leave(game, user)
    return attrs.evolve(night, game=game), f"{user} is out."


def start(night: Night, user: str, is_moderator: bool) -> Outcome:
    if night.calling:
        return night, "A game is under way: join it."
    if not (game := deal(night)).players:
        return night, "Nobody has joined yet."
    if not (is_moderator or user in night.roster or has_a_card(game, user)):
        return night, "Only a player or a moderator can start. Say join first."
    return attrs.evolve(night, game=game, calling=True), f"Game {game.number}: eyes down!"


def finish(night: Night, game: bingo.Game) -> Outcome:
    """End the game, and share its point between the winners."""
    game, points = game if game.is_over else bingo.close(game), dict(night.scores)
    for win in game.wins:
        points[win.player] = points.get(win.player, 0) + Fraction(1, len(game.wins))
    winners = listed([win.player for win in game.wins], " and ") or "nobody"
    night = attrs.evolve(night, game=game, calling=False, paused=False, scores=points)
    return night, f"Game {game.number} goes to {winners}. Say start for another."


def daub(game: bingo.Game, user: str, balls: list[str]) -> tuple[bingo.Game, str]:
    """A ball that is refused costs none of the others."""
    refusals = []
    for ball in balls or [""]:
        try:
            game = bingo.daub(game, user, ball)
        except bingo.BingoError as refusal:
            quotes_the_ball = refusal.code is ErrorCode.INVALID_BALL
            refusals.append(
                "Say which ball, as in: daub B-12." if quotes_the_ball else str(refusal)
            )
    said = [f"{user} has {bingo.to_go(game, user)} to go."] if len(refusals) < len(balls) else []
    return game, listed([*said, *dict.fromkeys(refusals)], " ")


def shout(night: Night, game: bingo.Game, user: str) -> Outcome:
    game = bingo.declare(game, user)
    if game.is_over:  # A game saved under the classic rules has no claims to wait for.
        return finish(night, game)
    return attrs.evolve(night, game=game), f"BINGO! {game.wins[-1]} Anybody else?"


def scores(night: Night, user: str) -> str:
    """The leaders, and the asker too if the list is too long to reach them."""
    ranked = sorted(night.scores, key=lambda name: -night.scores[name])
    shown = [f"{name} {round(float(night.scores[name]), 2):g}" for name in ranked]
    leaders = listed(shown, ", ") or "Nobody has scored yet."
    is_left_out = user in ranked[that_fit(shown, ", ") :]
    return f"{leaders}, with {shown[ranked.index(user)]}" if is_left_out else leaders


def obey(night: Night, user: str, text: str, is_moderator: bool, bot: str | None = None) -> Outcome:
    """No reply repeats what was typed, or the bot could be made to mention @everyone."""
    if night.game and has_a_shout(text):
        game, _ = daub(night.game, user, daubs_in(text))
        if bingo.can_declare(game, user):
            return shout(night, game, user)
    if order := order_in(text, bot):
        return obey_an_order(night, user, order, is_moderator)
    if tries_an_order(text, bot):
        return night, "Nothing was done. Say just the command, as in: /pause or /remove USER."
    return obey_a_command(night, user, command_in(text, bot), daubs_in(text))


def obey_an_order(night: Night, user: str, order: list[str], is_moderator: bool) -> Outcome:
    match order:
        case ["leave"]:
            return leave(night, user, may_return=True)
        case ["start"]:
            return start(night, user, is_moderator)
        case ["remove", named] if is_moderator:
            return leave(night, user_in(named, night.roster), may_return=False)
        case ["remove", named] if user_in(named, night.roster) not in night.roster:
            return night, ""  # As in: remove your hats.
        case _ if not is_moderator:
            return night, "Only a moderator can do that."
        case ["stop"] if night.game and not night.game.is_over:
            return finish(night, night.game)
        case ["pause"] if night.calling:
            return attrs.evolve(night, paused=True), "The calls are paused. Say resume to go on."
        case ["resume"] if night.calling:
            return attrs.evolve(night, paused=False), "The calls go on: eyes down!"
    return night, "No game is under way."


def obey_a_command(night: Night, user: str, words: list[str], balls: list[str]) -> Outcome:
    game = night.game
    match words:
        case ["help"]:
            return night, HELP
        case ["join"]:
            return join(night, user, 1)
        case ["join", count, *noun] if count.isdecimal() and noun in ([], ["card"], ["cards"]):
            return join(night, user, int(count)) if count in ("1", "2", "3", "4") else (night, HELP)
        case ["scores"]:
            return night, scores(night, user)
        case ["calls"]:
            called = " ".join(map(str, game.pool.called)) if game else ""
            return night, f"Called: {called}" if called else "No ball has been called yet."
        case ["card" | "cards" | "bingo"] | ["daub", *_] if not has_a_card(game, user):
            if user in night.roster:
                return night, f"{user} is down for the next game, and gets cards when it starts."
            return night, "You have no card. Say join to get one."
        case ["card" | "cards"] if game:  # A real bot sends this one privately.
            player = game.player(user)
            cards = "\n".join(card_text(card, player.daubed) for card in player.cards)
            return night, cards + to_daub(game, user)
        case ["daub", *_] if game:
            daubed, reply = daub(game, user, balls)
            return night if daubed is game else attrs.evolve(night, game=daubed), reply
        case _ if game and "bingo" in words and has_a_card(game, user):
            return shout(night, game, user)  # The rules say why it does not win.
    return night, ""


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
