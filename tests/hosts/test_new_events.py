"""If a release adds a kind of event and forgets a `match`, it cannot pass as an old kind."""

import types

import pytest
from support import table

import classic_bingo as bingo
from classic_bingo import saves, wire
from classic_bingo._core import history
from classic_bingo.saves import _reading

WAVE = types.SimpleNamespace(player="Ann", ball=bingo.Ball(53))


@pytest.mark.parametrize("handle", [wire.view, saves.dumps, lambda game: history._play(game, WAVE)])
def test_it_is_not_shown_saved_or_replayed(handle):
    with pytest.raises(AssertionError, match="unreachable"):
        handle(table()._after(WAVE))


def test_it_is_not_loaded(monkeypatch):
    monkeypatch.setitem(_reading._EVENTS[1], "wave", _reading._EVENTS[1]["daub"])
    save = {**saves.to_dict(table()), "log": [{"type": "wave", "seat": 1, "ball": 53}]}
    with pytest.raises(AssertionError, match="unreachable"):
        saves.from_dict(save)
