"""Games as JSON. A save holds the undrawn order, so it stays with the host."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from classic_bingo import Game
from classic_bingo.saves._reading import read_game, read_text
from classic_bingo.saves._writing import write_game

__all__ = ["dumps", "from_dict", "loads", "to_dict"]


def dumps(game: Game) -> str:
    """The game as compact ASCII JSON, which every later release will open.

    It is saved in the earliest format that can hold it, so that older releases open it if they can.

    >>> import classic_bingo as bingo
    >>> from classic_bingo import saves
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7)
    >>> saves.dumps(game)[:23]
    '{"format":1,"number":1,'
    """
    return json.dumps(to_dict(game), separators=(",", ":"))


def loads(text: str | bytes) -> Game:
    """The game that ``dumps`` saved, played again through the rules.

    Raises:
        InvalidInputError: ``invalid_save``, with a message that says where the fault is.

    >>> import classic_bingo as bingo
    >>> from classic_bingo import saves
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7)
    >>> saves.loads(saves.dumps(game)) == game
    True
    """
    return read_game(read_text(text))


def to_dict(game: Game) -> dict[str, Any]:
    """The save as plain dicts, lists, text and numbers, to keep inside data of your own.

    >>> import classic_bingo as bingo
    >>> from classic_bingo import saves
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7)
    >>> saves.to_dict(bingo.call(game, "Ann"))["log"]
    [{'type': 'call', 'seat': 1, 'ball': 53}]
    """
    return write_game(game)


def from_dict(data: Mapping[str, Any]) -> Game:
    """The game that ``to_dict`` saved, played again through the rules.

    Raises:
        InvalidInputError: ``invalid_save``, with a message that says where the fault is.

    >>> import classic_bingo as bingo
    >>> from classic_bingo import saves
    >>> game = bingo.new_game(["Ann", "Bob"], seed=7)
    >>> saves.from_dict(saves.to_dict(game)) == game
    True
    """
    return read_game(data)
