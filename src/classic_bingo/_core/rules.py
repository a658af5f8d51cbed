"""What a table may choose for itself."""

from __future__ import annotations

from typing import NoReturn

import attrs

from .card import MAX_HAND
from .errors import ErrorCode, InvalidInputError
from .inputs import instance, show, whole_number
from .patterns import SINGLE_LINES, PatternRegistry

# Counting those who have left, so that every game's log is bounded.
MAX_PEOPLE = 1_000
MAX_CARDS = 10_000


def cards_count(count: int) -> int:
    return whole_number(count, "A player's count of cards", 1, MAX_HAND, ErrorCode.INVALID_SETUP)


def _fewest(count: int) -> int:
    return whole_number(count, "min_players", 0, MAX_PEOPLE, ErrorCode.INVALID_SETUP)


def _most(count: int) -> int:
    return whole_number(count, "max_players", 1, MAX_PEOPLE, ErrorCode.INVALID_SETUP)


@attrs.frozen(kw_only=True)
class Rules:
    """House rules. The defaults are the classic game.

    Args:
        min_players: The fewest that a game is dealt to. 1 allows solo play. 0 allows an empty
            table, if the caller holds no card.
        max_players: The most at the table at once, up to 1,000.
        patterns: The lines that win, such as ``SINGLE_LINES.without("row-3")``.
        physical_cage: If true, the balls come from a real cage, and each ``call`` names one.
        caller_plays: If false, the caller holds no card, and ``new_game`` needs their name.
        shared_wins: If true, the first win only stops the calls. Others may still daub and
            declare, until the host uses ``close``.
        cards_each: How many cards a player is dealt, up to 100.
        last_ball: If true, a line wins only if it holds the latest call, as most halls require.
        play_on: If true, a win stops nothing, and each other player may win a further prize,
            until the host uses ``close``.

    Raises:
        InvalidInputError: ``invalid_setup``.

    >>> import classic_bingo as bingo
    >>> bingo.new_game(30, rules=bingo.Rules(max_players=40))
    <Game 1: 30 seated, 0 called, in play>
    """

    min_players: int = attrs.field(default=2, converter=_fewest)
    max_players: int = attrs.field(default=8, converter=_most)
    patterns: PatternRegistry = SINGLE_LINES
    physical_cage: bool = False
    caller_plays: bool = True
    shared_wins: bool = False
    cards_each: int = attrs.field(default=1, converter=cards_count)
    last_ball: bool = False
    play_on: bool = False

    def __attrs_post_init__(self) -> None:
        if self.min_players > self.max_players:
            _refuse(f"min_players ({self.min_players}) is above max_players ({self.max_players}).")
        instance(self.patterns, PatternRegistry, "patterns", ErrorCode.INVALID_SETUP)
        for name in "physical_cage", "caller_plays", "shared_wins", "last_ball", "play_on":
            if not isinstance(choice := getattr(self, name), bool):
                _refuse(f"{name} must be true or false, not {show(choice)}.")
        if self.min_players == 0 and self.caller_plays:
            _refuse("min_players can be 0 only with caller_plays=False, since somebody must call.")


def _refuse(fault: str) -> NoReturn:
    raise InvalidInputError(ErrorCode.INVALID_SETUP, fault)
