"""The fuzzer's targets, seeded and brief."""

import json

import pytest
import targets
from hypothesis import given
from hypothesis import strategies as st
from support import examples

TEXT = st.text(st.characters(exclude_categories=()), max_size=8)
PIECES = st.sampled_from([*'[]{}",:;|\n\r\t\0-.0159BINGO', "null", "NaN", "1e999", "\\ud800"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 80) | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=5,
)
EACH_TARGET = pytest.mark.parametrize("target", targets.SAMPLES, ids=lambda target: target.__name__)


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@EACH_TARGET
@given(value=VALUES | st.binary())
def test_any_value_is_read_or_refused(target, value):
    target(value)


@EACH_TARGET
@examples(200)
@given(data=st.data())
def test_a_damaged_sample_is_read_or_refused(target, data):
    text = data.draw(st.sampled_from(targets.SAMPLES[target])).decode(errors="replace")
    for piece in data.draw(st.lists(PIECES | TEXT, min_size=1, max_size=3)):
        at = data.draw(st.integers(0, len(text)))
        text = text[:at] + piece + text[at + data.draw(st.integers(0, 3)) :]
    target(text)
    target(text.encode(errors="surrogatepass"))


@pytest.mark.parametrize("target", [targets.save, targets.message], ids=["save", "message"])
@examples(200)
@given(random=st.randoms(), value=VALUES)
def test_any_value_in_any_field_is_read_or_refused(target, random, value):
    sample = json.loads(random.choice(targets.SAMPLES[target]))
    holder, key = random.choice(list(places(sample)))
    holder[key] = value
    target(sample)
    target(json.dumps(sample))


@pytest.mark.parametrize("target", [targets.card, targets.pack], ids=["card", "pack"])
@pytest.mark.parametrize(
    "text",
    ['{"a": 1}\n,\n{"b": 2}', json.dumps(['6,"3",14\r4,15'] * 5)],
    ids=["a lone comma between JSON lines", "a quote and a line break in a JSON string"],
)
def test_what_neither_json_nor_csv_takes_is_read_or_refused(target, text):
    target(text)
