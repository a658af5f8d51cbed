"""Going back over a game: to undo it, play it again or correct it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import assert_never

from .ball import BallLike, to_ball
from .errors import ErrorCode, IllegalMoveError, InvalidInputError
from .events import Call, Close, Daub, Event, Join, Leave, Win
from .game import Game
from .hints import can_declare
from .hosting import close, join, leave
from .inputs import sequence, show, whole_number
from .log import last_event
from .moves import call, daub, declare
from .rules import MAX_PEOPLE

# The calls and a close; and for each person a join, 75 daubs, and a win or a leave.
LONGEST_LOG = 75 + 1 + MAX_PEOPLE * (1 + 75 + 1)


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
    listed = sequence(events, "The events", LONGEST_LOG)
    for event in listed:
        if not isinstance(event, Event):
            raise _invalid(
                f"An event is a Call, Daub, Win, Join, Leave or Close, not {show(event)}."
            )
    for event in listed:
        game = _replay_one(game, event)
    return game


def correct_call(game: Game, wrong: BallLike, right: BallLike | None = None) -> Game:
    """With a physical cage: the game as if a mistyped ball had been entered rightly.

    Daubs of the wrong ball go. Each win is declared afresh, so it may change or go, and if none
    stands, play resumes, even after a close. This rewrites the log: send views from ``since=0``.

    Args:
        wrong: The ball that was entered by mistake.
        right: The ball that really came out. Leave it out to take the call back.

    Raises:
        InvalidInputError: ``invalid_ball``.
        IllegalMoveError: ``ball_not_allowed`` (a shuffled cage), ``already_called`` (``right``)
            or ``not_called`` (``wrong``).

    >>> import classic_bingo as bingo
    >>> game = bingo.new_game(["Ann", "Bob"], rules=bingo.Rules(physical_cage=True))
    >>> game = bingo.call(bingo.call(game, "Ann", 21), "Ann", 70)
    >>> print(*bingo.correct_call(game, 21, 12).pool.called)
    B-12 O-70
    """
    wrong, right = to_ball(wrong), None if right is None else to_ball(right)
    if not game.rules.physical_cage:
        raise IllegalMoveError(
            ErrorCode.BALL_NOT_ALLOWED,
            "The cage picks the ball, so no call can be corrected. "
            "For a real cage, use Rules(physical_cage=True).",
        )
    if right is not None:
        game.pool._require_uncalled(right)
    game.pool._require_called(wrong)

    mended = game._as_dealt()
    for event in game.log:
        match event:
            case Call() if event.ball == wrong:
                mended = mended if right is None else call(mended, event.player, right)
            case Daub() if event.ball == wrong:
                pass
            case Win() if not can_declare(mended, event.player):
                pass
            case Close() if game.wins and not mended.wins:
                pass
            case _:
                mended = _play(mended, event)
    return mended


def _replay_one(game: Game, event: Event) -> Game:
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
        case Join():
            return join(game, event.player, seed=b"", cards=event.cards)
        case Leave():
            return leave(game, event.player)
        case Close():
            return close(game)
        case _:
            assert_never(event)


def _invalid(message: str) -> InvalidInputError:
    return InvalidInputError(ErrorCode.INVALID_ARGUMENT, message)
