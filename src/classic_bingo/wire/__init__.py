"""Between the host and its players: views go out, and messages come in."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypedDict, assert_never

import classic_bingo as bingo
from classic_bingo._core.inputs import MAX_NUMBER, whole_number
from classic_bingo.wire._messages import read_message

__all__ = ["View", "apply", "view"]


class _Line(TypedDict):
    name: str
    kind: str
    cells: list[list[int]]


class _Rules(TypedDict):
    physical_cage: bool
    patterns: list[str]


class _Seat(TypedDict):
    name: str
    to_go: int


class _You(TypedDict):
    name: str
    card: list[list[int]]
    daubed: list[int]
    daubable: list[int]
    needs: list[int]
    lines: list[_Line]
    can_call: bool
    can_declare: bool


class _Event(TypedDict):
    type: Literal["call", "daub", "win"]
    player: str
    ball: int | None


class _Win(TypedDict):
    player: str
    card: list[list[int]]
    lines: list[_Line]


class View(TypedDict):
    """What one player or a spectator may see. Later releases may add keys."""

    game: int
    caller: str
    called: list[int]
    rules: _Rules
    players: list[_Seat]
    you: _You | None
    events: int
    log: list[_Event]
    win: _Win | None


def view(game: bingo.Game, player: str | None = None, *, since: int = 0) -> View:
    """What `player`, or else a spectator, may see, with the log from index `since`.

    Raises `invalid_argument` or `unknown_player`.
    """
    since = whole_number(since, "since", 0, MAX_NUMBER)
    return View(
        game=game.number,
        caller=game.caller,
        called=list(map(int, game.pool.called)),
        rules=_Rules(physical_cage=game.rules.physical_cage, patterns=list(game.rules.patterns)),
        players=[_Seat(name=p.name, to_go=bingo.to_go(game, p.name)) for p in game.players],
        you=None if player is None else _you(game, game.player(player)),
        events=len(game.log),
        log=[_event(event, player) for event in game.log[since:]],
        win=None if game.win is None else _win(game, game.win),
    )


def apply(game: bingo.Game, player: str, message: str | bytes | Mapping[str, object]) -> bingo.Game:
    """Play one untrusted message. `player` must come from the host's own login.

    Raises `invalid_message`, `invalid_ball`, `unknown_player`, `stale_message`, or the
    refusal of the move itself.
    """
    sent = read_message(message)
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


def _you(game: bingo.Game, player: bingo.Player) -> _You:
    return _You(
        name=player.name,
        card=_rows(player.card),
        daubed=sorted(player.daubed),
        daubable=list(map(int, bingo.daubable(game, player.name))),
        needs=list(map(int, bingo.needs(game, player.name))),
        lines=_lines(bingo.completed_lines(game, player.name)),
        can_call=bingo.can_call(game, player.name),
        can_declare=bingo.can_declare(game, player.name),
    )


def _event(event: bingo.Event, viewer: str | None) -> _Event:
    match event:
        case bingo.Call():
            return _Event(type="call", player=event.player, ball=int(event.ball))
        case bingo.Daub():
            ball = int(event.ball) if event.player == viewer else None
            return _Event(type="daub", player=event.player, ball=ball)
        case bingo.Win():
            return _Event(type="win", player=event.player, ball=None)
        case _:
            assert_never(event)


def _win(game: bingo.Game, win: bingo.Win) -> _Win:
    card = game.player(win.player).card
    return _Win(player=win.player, card=_rows(card), lines=_lines(win.patterns))


def _rows(card: bingo.Card) -> list[list[int]]:
    return list(map(list, card.rows))


def _lines(patterns: Iterable[bingo.Pattern]) -> list[_Line]:
    return [_Line(name=p.name, kind=p.kind, cells=list(map(list, p.cells))) for p in patterns]
