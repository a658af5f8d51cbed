"""Every reader of JSON checks its depth first, as Pyodide cannot survive a stack overflow."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import refused, table

from classic_bingo import parsing, saves, wire
from classic_bingo._json import too_deep

READERS = [
    ("invalid_save", saves.loads),
    ("invalid_save", lambda text: saves.loads(text.encode("utf-16"))),
    ("invalid_message", lambda text: wire.apply(table(), "Ann", text)),
    ("invalid_card", parsing.parse_card),
]


@pytest.mark.parametrize(("code", "read"), READERS)
@pytest.mark.parametrize(("opening", "closing"), [("[", "]"), ('{"":', "}"), ('["]",', "]")])
def test_deep_text_never_reaches_the_parser(code, read, opening, closing, monkeypatch):
    monkeypatch.delattr("json.JSONDecoder.raw_decode")
    with refused(code, "nested too deeply"):
        read(opening * 129 + "0" + closing * 129)


@pytest.mark.parametrize("wrap", [lambda x: [x], lambda x: [0, x], lambda x: {"a": x}])
def test_a_deep_mapping_is_written_no_further_than_the_limit(wrap):
    ball = 6
    for _ in range(6_000):
        ball = wrap(ball)
    with refused("invalid_message", "nested too deeply"):
        wire.apply(table(), "Ann", {"move": "daub", "ball": ball})


@given(st.lists(st.text('[]{}"\\é'), max_size=4), st.integers(126, 130))
def test_brackets_in_strings_do_not_count(strings, depth):
    value = strings
    for _ in range(depth - 1):
        value = [*strings, value]
    assert too_deep(json.dumps(value, ensure_ascii=False)) is (depth > 128)


@pytest.mark.parametrize("string", ["]", "[", "\\", '"', '\\"]', ""])
@pytest.mark.parametrize(("depth", "words"), [(128, "JSON object"), (129, "128 levels")])
def test_the_limit_is_128_levels_whatever_comes_before(string, depth, words):
    text = f"[{json.dumps(string)},[],{'[' * (depth - 1)}{']' * depth}"
    with refused("invalid_save", words):
        saves.loads(text)
