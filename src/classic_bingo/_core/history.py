"""Going back over a game."""

from __future__ import annotations

from collections.abc import Iterable
from typing import assert_never

from .errors import ErrorCode, InvalidInputError
from .events import Call, Daub, Event, Win
from .game import Game
from .inputs import sequence, show, whole_number
from .log import last_event
from .moves import call, daub, declare


def rewind(game: Game, *, keep: int) -> Game:
    """The game as it stood after its first `keep` events. Raises `invalid_argument`."""
    keep = whole_number(keep, "keep", 0, len(game.log))
    return replay(game._as_dealt(), game.log[:keep])


def replay(game: Game, events: Iterable[Event]) -> Game:
    """Play events through the rules.

    An event that the rules refuse raises that refusal. One that they would log differently,
    or not at all, raises `invalid_argument`.
    """
    longest_game = 75 + 24 * len(game.players) + 1
    listed = sequence(events, "The events", longest_game)
    for event in listed:
        if not isinstance(event, Event):
            raise _invalid(f"An event is a Call, Daub or Win, not {show(event)}.")
    for event in listed:
        game = replay_event(game, event)
    return game


def replay_event(game: Game, event: Event) -> Game:
    after = _play(game, event)
    if after is game:
        raise _invalid(f'"{event}" is in the log already.')
    if last_event(after._pages) != event:
        raise _invalid(f'"{event}" is not what the rules would log here.')
    return after


def _play(game: Game, event: Event) -> Game:
    """Make the move that logs an event of this kind."""
    match event:
        case Daub():
            return daub(game, event.player, event.ball)
        case Call():
            return call(game, event.player, event.ball if game.rules.physical_cage else None)
        case Win():
            return declare(game, event.player)
        case _:
            assert_never(event)


def _invalid(message: str) -> InvalidInputError:
    return InvalidInputError(ErrorCode.INVALID_ARGUMENT, message)
