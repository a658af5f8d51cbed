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
    """The game as it stood after its first ``keep`` events.

    The cage keeps its order, so whoever saw a call that is undone knows the next ball.

    Raises:
        InvalidInputError: ``invalid_argument``.

    >>> import classic_bingo as bingo
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7)
    >>> bingo.rewind(bingo.call(game, "Ann"), keep=0) == game
    True
    """
    keep = whole_number(keep, "keep", 0, len(game.log))
    return replay(game._as_dealt(), game.log[:keep])


def replay(game: Game, events: Iterable[Event]) -> Game:
    """The game after these events, each played through the rules.

    Raises:
        BingoError: The refusal of the first event that the rules do not allow, or
            ``invalid_argument`` for one that they would log differently, or not at all.

    >>> import classic_bingo as bingo
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7)
    >>> bingo.replay(game, [bingo.Call("Ann", "G-53"), bingo.Daub("Ann", "G-53")]).player("Ann")
    <Player 'Ann': 1 daubed>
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
