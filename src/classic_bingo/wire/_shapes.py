"""What travels as JSON. A ball is an int, and a card is five rows with 0 in the centre."""

import contextlib
import sys
from typing import TYPE_CHECKING, Literal, NotRequired, TypedDict

# On 3.11 pydantic takes only this TypedDict, and wherever pydantic is, so is typing_extensions.
if sys.version_info < (3, 12) and not TYPE_CHECKING:
    with contextlib.suppress(ImportError):
        from typing_extensions import TypedDict


class Line(TypedDict):
    """A pattern. Each of its cells is ``[row, column]``, counted from 0."""

    name: str
    kind: str
    cells: list[list[int]]


class Rules(TypedDict):
    """The house rules that a client needs, with the patterns by name."""

    physical_cage: bool
    patterns: list[str]
    caller_plays: bool
    shared_wins: bool
    cards_each: int
    last_ball: bool
    play_on: bool


class Seat(TypedDict):
    """What everybody may know of a player."""

    name: str
    to_go: int


class HeldCard(TypedDict):
    """One of a player's cards, with its own completed lines and its own ``to_go``."""

    card: list[list[int]]
    lines: list[Line]
    to_go: int


class You(TypedDict):
    """What only the player may see. ``card`` and ``lines`` are those of the first of ``cards``."""

    name: str
    card: list[list[int]]
    daubed: list[int]
    daubable: list[int]
    needs: list[int]
    lines: list[Line]
    can_call: bool
    can_declare: bool
    seat: int
    cards: list[HeldCard]


class Event(TypedDict):
    """An entry in the log. Only a call, and the viewer's own daub, show a ball."""

    type: Literal["call", "daub", "win", "join", "leave", "close"]
    player: str
    ball: int | None


class Win(TypedDict):
    """A verified declare, with the card that won and the place of its prize, from 1."""

    player: str
    card: list[list[int]]
    lines: list[Line]
    place: int


class View(TypedDict):
    """What one player or a spectator may see. Later releases may add keys."""

    game: int
    caller: str
    called: list[int]
    rules: Rules
    players: list[Seat]
    you: You | None
    events: int
    log: list[Event]
    win: Win | None
    wins: list[Win]
    is_over: bool


class Message(TypedDict):
    """One move, as a player sends it. A null is as if its key were absent."""

    move: Literal["call", "daub", "declare"]
    ball: NotRequired[int | str | None]
    game: NotRequired[int | None]
    calls_seen: NotRequired[int | None]


# Left to itself, pydantic would drop a misspelt key and read `true` as B-1 before `apply` saw them.
Message.__pydantic_config__ = {"extra": "forbid", "strict": True}  # type: ignore[attr-defined]
