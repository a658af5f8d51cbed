"""A table: who is at it, the score and the current game. The rules are all the library's."""

import re
import unicodedata
from collections.abc import Mapping, Set
from typing import Any

import attrs
from attrs.validators import instance_of

import classic_bingo as bingo
from classic_bingo import wire

RULES = bingo.Rules()
MAX_MEMBERS = 24  # Those seated, and those waiting for a seat.
# Spaces, and what draws nothing without being a format character.
BLANKS = re.compile(
    r"[\s\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\ufe00-\ufe0f\U000e0000-\U000e0fff]"
)


class Refusal(Exception):
    """Like a `BingoError`, for what is the table's business and not the game's."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


@attrs.frozen
class Member:
    key: str = attrs.field(validator=instance_of(str))  # The hash of the token in their cookie.
    name: str = attrs.field(validator=instance_of(str))
    wins: int = attrs.field(default=0, validator=instance_of(int))
    offer: str | None = None  # The hash of the code in their private link.
    last_win: int = 0  # The number of the last game that they won.
    was_freed: bool = False  # Of a leaver: whether somebody else gave up their seat.
    was_moved: bool = False  # Of a leaver: whether their seat went on to another browser.


@attrs.frozen
class Presence:
    """By name: who has no page open, and which of those have had their grace."""

    away: Set[str]
    gone: Set[str]


@attrs.frozen
class Table:
    members: tuple[Member, ...] = ()  # In order of joining. The first eight get the next deal.
    seconds: int = attrs.field(default=0, validator=instance_of(int))  # Between timed calls, or 0.
    game: bingo.Game | None = None
    leavers: tuple[Member, ...] = ()  # Kept for their scores, and to say what became of a seat.
    stand_in: str | None = None  # Who was given the calls. They call in the game's caller's name.
    is_turn_open: bool = False  # From a deal, or the caller's leaving, until somebody calls.
    turns: tuple[str, ...] = ()  # The members, by how long ago they last called a ball or joined.
    last_result: str = ""
    last_winner: Mapping[str, Any] | None = None  # The `win` in the last game's view.
    left_at: Mapping[str, float] = attrs.Factory(dict)  # By key: when each absent member went.

    def name_of(self, key: str | None) -> str | None:
        return next((member.name for member in self.members if member.key == key), None)

    def caller(self, presence: Presence) -> str | None:
        """An open turn stays with whoever has waited longest, even if their page drops. If it was
        given to another, it is that of whoever has waited longest among those who are connected.
        """
        name = self.stand_in
        if self.is_turn_open and name != self.whose_turn(self.playing, away=set()):
            name = self.whose_turn(self.playing, presence.away)
        return name or (self.game.caller if self.game else None)

    @property
    def playing(self) -> list[str]:
        """Those with a card in a game that is still on."""
        return [p.name for p in self.game.players] if self.game and not self.game.is_over else []

    @property
    def next_players(self) -> list[str]:
        return [member.name for member in self.members[: RULES.max_players]]

    def is_taken(self, name: str) -> bool:
        return any(looks(member.name) == looks(name) for member in self.members)

    def whose_turn(self, players: list[str], away: Set[str]) -> str | None:
        """To call: of these players, the one who is connected and has waited longest."""
        return next((n for n in self.turns if n in players and n not in away), None)

    def with_turn_taken(self, name: str) -> "Table":
        return attrs.evolve(self, turns=(*(other for other in self.turns if other != name), name))

    def with_caller(self, name: str) -> "Table":
        return attrs.evolve(self, stand_in=name, is_turn_open=False)

    def can_take_over(self, name: str | None, presence: Presence) -> bool:
        return name in self.playing and self.caller(presence) in presence.gone

    def can_give_up(self, presence: Presence) -> bool:
        return bool(self.playing) and all(name in presence.gone for name in self.playing)


def looks(name: str) -> str:
    """What is left of a name when case, spacing and invisible characters do not count."""
    plain = BLANKS.sub("", unicodedata.normalize("NFKC", name))
    seen = "".join(c for c in plain if unicodedata.category(c) != "Cf")
    return unicodedata.normalize("NFKC", seen.casefold())


def screen(table: Table, key: str | None, presence: Presence, since: int) -> dict[str, Any]:
    """All that one browser is told."""
    name, game, caller = table.name_of(key), table.game, table.caller(presence)
    has_a_card = game and any(player.name == name for player in game.players)
    has_a_ball = bool(game and bingo.can_call(game, game.caller))
    leavers = [leaver for leaver in table.leavers if leaver.key == key]
    may_return = [leaver for leaver in leavers if not table.is_taken(leaver.name)]
    was_freed = bool(leavers and leavers[-1].was_freed)
    is_deserted = bool(table.playing) and all(player in presence.away for player in table.playing)
    return {
        "type": "screen",
        "name": name,
        "old_name": leavers[-1].name if was_freed and leavers[-1] in may_return else "",
        "kept_wins": [{"name": old.name, "wins": old.wins} for old in may_return if old.wins],
        "last_win": next((member.last_win for member in table.members if member.key == key), 0),
        "was_freed": was_freed,
        "was_moved": bool(leavers and leavers[-1].was_moved),
        "members": [
            {
                "name": member.name,
                "wins": member.wins,
                "away": member.name in presence.away,
                "gone": member.name in presence.gone,
            }
            for member in table.members
        ],
        "next_players": table.next_players,
        "min_players": RULES.min_players,
        "max_players": RULES.max_players,
        "max_members": MAX_MEMBERS,
        "seconds": table.seconds,
        "caller": None if is_deserted else caller,
        "can_call": has_a_ball and name == caller,
        "can_take_over": has_a_ball and table.can_take_over(name, presence),
        "can_give_up": table.can_give_up(presence),
        "last_result": table.last_result,
        "last_winner": table.last_winner,
        "view": game and wire.view(game, name if has_a_card else None, since=since),
    }
