"""Between the host and its players: views go out, and messages come in."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import assert_never

import classic_bingo as bingo
from classic_bingo._core.inputs import MAX_NUMBER, whole_number
from classic_bingo.wire._messages import read_message
from classic_bingo.wire._shapes import Event, HeldCard, Line, Message, Rules, Seat, View, Win, You

__all__ = [
    "Event",
    "HeldCard",
    "Line",
    "Message",
    "Rules",
    "Seat",
    "View",
    "Win",
    "You",
    "apply",
    "view",
    "you",
]


def view(game: bingo.Game, player: str | None = None, *, since: int = 0) -> View:
    """All that one person may see of the game, ready for ``json.dumps``.

    It never holds the undrawn order, or another player's card before it wins.

    Args:
        player: Whose view it is. A spectator's is the default, and a caller with no card gets it.
        since: The index of the first event to put in ``log``: the last view's ``events``.

    Raises:
        InvalidInputError: ``invalid_argument``.
        IllegalMoveError: ``unknown_player``.

    >>> import classic_bingo as bingo
    >>> from classic_bingo import wire
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7)
    >>> seen = wire.view(bingo.call(game, "Ann"), "Ann")
    >>> seen["called"], seen["you"]["daubable"]
    ([53], [53])
    """
    since = whole_number(since, "since", 0, MAX_NUMBER)
    rules = game.rules
    if not rules.caller_plays and game._is_caller(player):
        player = None
    return View(
        game=game.number,
        caller=game.caller,
        called=list(map(int, game.pool.called)),
        rules=Rules(
            physical_cage=rules.physical_cage,
            patterns=list(rules.patterns),
            caller_plays=rules.caller_plays,
            shared_wins=rules.shared_wins,
            cards_each=rules.cards_each,
            last_ball=rules.last_ball,
            play_on=rules.play_on,
        ),
        players=[Seat(name=p.name, to_go=bingo.to_go(game, p.name)) for p in game.players],
        you=None if player is None else you(game, player),
        events=len(game.log),
        log=[_event(event, player) for event in game.log[since:]],
        win=None if game.win is None else _win(game, game.win, 1),
        wins=[_win(game, win, n) for n, wins in enumerate(game.places, 1) for win in wins],
        is_over=game.is_over,
    )


def you(game: bingo.Game, player: str) -> You:
    """The ``you`` of that player's view, at a cost that does not grow with the table.

    For a crowd, send one spectator's ``view`` to everybody, and this to each player.

    Raises:
        IllegalMoveError: ``unknown_player``, for anybody with no card.

    >>> import classic_bingo as bingo
    >>> from classic_bingo import wire
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7)
    >>> wire.you(game, "Bob") == wire.view(game, "Bob")["you"]
    True
    """
    holder = game.player(player)
    return You(
        name=holder.name,
        card=_rows(holder.card),
        daubed=sorted(holder.daubed),
        daubable=list(map(int, bingo.daubable(game, player))),
        needs=list(map(int, bingo.needs(game, player))),
        lines=_lines(bingo.completed_lines(game, player, card_index=0)),
        can_call=bingo.can_call(game, player),
        can_declare=bingo.can_declare(game, player),
        seat=holder.seat,
        cards=[
            HeldCard(
                card=_rows(card),
                lines=_lines(bingo.completed_lines(game, player, card_index=index)),
                to_go=bingo.to_go(game, player, card_index=index),
            )
            for index, card in enumerate(holder.cards)
        ],
    )


def apply(game: bingo.Game, player: str, message: str | bytes | Mapping[str, object]) -> bingo.Game:
    """The game after one untrusted message.

    Args:
        player: Who sent it. Take this from your own login, never from the message.
        message: JSON text, or a mapping that stands for it.

    Raises:
        InvalidInputError: ``invalid_message`` or ``invalid_ball``.
        IllegalMoveError: ``unknown_player``, ``stale_message``, or the move's own refusal.

    >>> import classic_bingo as bingo
    >>> from classic_bingo import wire
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7)
    >>> print(wire.apply(game, "Ann", '{"move": "call", "calls_seen": 0}').pool.last)
    G-53
    """
    sent = read_message(message)
    if not (sent["move"] == "call" and game._is_caller(player)):
        game.player(player)  # A stranger is told so before being told that they are late.
    for key, now in ("game", game.number), ("calls_seen", len(game.pool.called)):
        if sent.get(key, now) != now:
            raise bingo.IllegalMoveError(
                bingo.ErrorCode.STALE_MESSAGE, "The game has moved on since that was sent."
            )
    if sent["move"] == "call":
        return bingo.call(game, player, sent.get("ball"))
    if sent["move"] == "daub":
        return bingo.daub(game, player, sent["ball"])
    return bingo.declare(game, player)


def _event(event: bingo.Event, viewer: str | None) -> Event:
    match event:
        case bingo.Call():
            return Event(type="call", player=event.player, ball=int(event.ball))
        case bingo.Daub():
            ball = int(event.ball) if event.player == viewer else None
            return Event(type="daub", player=event.player, ball=ball)
        case bingo.Win():
            return Event(type="win", player=event.player, ball=None)
        case bingo.Join():
            return Event(type="join", player=event.player, ball=None)
        case bingo.Leave():
            return Event(type="leave", player=event.player, ball=None)
        case bingo.Close():
            return Event(type="close", player=event.player, ball=None)
        case _:
            assert_never(event)


def _win(game: bingo.Game, win: bingo.Win, place: int) -> Win:
    card = game.player(win.player).cards[win.card_index]
    return Win(player=win.player, card=_rows(card), lines=_lines(win.patterns), place=place)


def _rows(card: bingo.Card) -> list[list[int]]:
    return list(map(list, card.rows))


def _lines(patterns: Iterable[bingo.Pattern]) -> list[Line]:
    return [Line(name=p.name, kind=p.kind, cells=list(map(list, p.cells))) for p in patterns]
