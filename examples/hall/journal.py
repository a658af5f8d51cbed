"""What can be typed or ruled at the desk. The journal keeps each for good, in order."""

from collections.abc import Iterable
from typing import TypeAlias

import attrs

Runs: TypeAlias = list[list[int]]  # Card numbers, as the first and last of each run.
Moves: TypeAlias = list[list[int]]  # The same with a third number: what the first has become.


@attrs.frozen
class Call:
    ball: int
    before: int | None = None  # The ball that followed it, if it was missed.


@attrs.frozen
class Correction:
    wrong: int
    right: int | None = None  # None if the ball is taken back.


@attrs.frozen
class Sale:
    cards: Runs
    in_time: bool = False


@attrs.frozen
class Refund:
    cards: Runs


@attrs.frozen
class Rule:
    last_ball: bool


@attrs.frozen
class Check:
    """One that is a win is the card's payment."""

    card: int
    is_a_win: bool
    is_a_dispute: bool = False  # It was typed in a later game.
    lines: list[str] = attrs.Factory(list)  # The names of those that were paid for.


@attrs.frozen
class Unpay:
    card: int


@attrs.frozen
class PlayOn:
    """The game goes on for one further prize."""


@attrs.frozen
class Turn:
    """`new-game` or `reopen`. The desk turns to the game that its entry names."""


@attrs.frozen
class NewPack:
    cards: Runs
    title: str | None
    moves: Moves | None = None  # Where the numbers of the pack before it went.
    faces: Moves | None = None  # Where its faces went. Without this, they went with the numbers.


@attrs.frozen
class Undo:
    moment: int  # Of the entry that it cancels.


@attrs.frozen
class Note:
    """It changes nothing, and is only for the history."""


@attrs.frozen
class Settled:
    """The game stood so, and nothing before this can be undone."""


Event: TypeAlias = (
    Call
    | Correction
    | Sale
    | Refund
    | Rule
    | Check
    | Unpay
    | PlayOn
    | Turn
    | NewPack
    | Undo
    | Note
    | Settled
)


@attrs.frozen
class Entry:
    moment: int  # Its place in the journal, from 1.
    time: str
    game: int
    event: Event
    what: str  # Its line in the history, if it has one.


def standing(journal: list[Entry]) -> list[Entry]:
    """The entries that have not been undone."""
    undone = {entry.event.moment for entry in journal if isinstance(entry.event, Undo)}
    return [entry for entry in journal if entry.moment not in undone]


def latest_game(journal: list[Entry]) -> int:
    turns = [entry.game for entry in standing(journal) if isinstance(entry.event, Turn)]
    return turns[-1] if turns else 1


def runs_of(numbers: Iterable[int]) -> Runs:
    return [[first, last] for first, last, _ in moves_of({number: number for number in numbers})]


def moves_of(new_numbers: dict[int, int]) -> Moves:
    moves: Moves = []
    for was, now in sorted(new_numbers.items()):
        if moves and moves[-1][1] == was - 1 and moves[-1][2] - moves[-1][0] == now - was:
            moves[-1][1] = was
        else:
            moves.append([was, was, now])
    return moves


def numbers_of(runs: Runs) -> list[int]:
    return [number for first, last in runs for number in range(first, last + 1)]


def new_numbers_of(moves: Moves) -> dict[int, int]:
    return {n: now + n - first for first, last, now in moves for n in range(first, last + 1)}
