"""What each of chat_bot.py's commands does to a night. There is no clock or file here."""

from fractions import Fraction
from itertools import accumulate

import attrs
from chat_save import Night
from chat_words import (
    Order,
    command_in,
    daubs_in,
    has_a_shout,
    numbers_in,
    order_in,
    user_in,
    without_quotes,
)

import classic_bingo as bingo
from classic_bingo import ErrorCode
from classic_bingo.render import card_text

BOT = "The bot"
RULES = bingo.Rules(min_players=0, max_players=300, caller_plays=False, shared_wins=True)
DOORS_SHUT = 10  # After so many calls a newcomer waits, since a late card may arrive with a line.
LONGEST_LIST = 1_700  # Characters. Discord refuses a message of more than 2,000.
HELP = (
    "Commands: join [1-4], /leave, start, cards, calls, daub BALLS, bingo, scores, help. "
    "For moderators: /remove USER, pause, resume, /stop."
)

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


def daub_each(game: bingo.Game, user: str, balls: list[str]) -> tuple[bingo.Game, list[str]]:
    """The game, and the refusals. A ball that is refused costs none of the others."""
    refusals = []
    for ball in balls:
        try:
            game = bingo.daub(game, user, ball)
        except bingo.BingoError as refusal:
            quotes_the_ball = refusal.code is ErrorCode.INVALID_BALL
            refusals.append(
                "Say which ball, as in: daub B-12." if quotes_the_ball else str(refusal)
            )
    return game, refusals


def daub(night: Night, game: bingo.Game, user: str, balls: list[str]) -> Outcome:
    game, refusals = daub_each(game, user, balls or [""])
    said = [f"{user} has {bingo.to_go(game, user)} to go."] if len(refusals) < len(balls) else []
    return with_game(night, game), listed([*said, *dict.fromkeys(refusals)], " ")


def with_the_named_balls(game: bingo.Game, user: str, text: str) -> bingo.Game:
    """To daub a called ball can do no harm, so any number in a shout may mean one."""
    for ball in numbers_in(text).intersection(bingo.daubable(game, user)):
        game = bingo.daub(game, user, ball)
    return game


def with_game(night: Night, game: bingo.Game) -> Night:
    """The very same night if nothing has changed, so that it is not saved again."""
    return night if game is night.game else attrs.evolve(night, game=game)


def shout(night: Night, game: bingo.Game, user: str, text: str) -> Outcome:
    try:
        game = bingo.declare(game, user)
    except bingo.IllegalMoveError as refusal:
        _, bad_daubs = daub_each(game, user, daubs_in(text))
        why = " ".join(dict.fromkeys([str(refusal), *bad_daubs[:1]]))
        left = to_daub(game, user) if refusal.code is ErrorCode.NO_BINGO else ""
        return with_game(night, game), why + left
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
    unquoted = without_quotes(text)
    words, order = command_in(unquoted, bot), order_in(text, bot)
    if night.game and has_a_shout(text) and has_a_card(night.game, user):
        game = with_the_named_balls(night.game, user, text)
        # Even if it seems to be a quote, or for somebody else, a true winner is told what to daub.
        has_a_line = bingo.can_declare(bingo.daub_all(game, user), user)
        is_a_shout = "bingo" in words or (has_a_line and not words)
        if bingo.can_declare(game, user) or (is_a_shout and not order):
            return shout(night, game, user, unquoted)
    if order:
        return obey_an_order(night, user, order, is_moderator)
    return obey_a_command(night, user, words, daubs_in(unquoted))


def obey_an_order(night: Night, user: str, order: Order, is_moderator: bool) -> Outcome:
    if not order.is_clear:
        form = "remove USER" if order.command == "remove" else order.command
        return night, f"Nothing was done. Say just /{form} or !{form}, with no question mark."
    match order.command:
        case "leave":
            return leave(night, user, may_return=True)
        case "start":
            return start(night, user, is_moderator)
        case _ if not is_moderator:
            return night, "Only a moderator can do that."
        case "remove":
            return leave(night, user_in(order.user, night.roster), may_return=False)
        case "stop" if night.game and not night.game.is_over:
            return finish(night, night.game)
        case "pause" if night.calling:
            return attrs.evolve(night, paused=True), "The calls are paused. Say resume to go on."
        case "resume" if night.calling:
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
            return daub(night, game, user, balls)
    return night, ""
