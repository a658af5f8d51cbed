"""Packs of our own cards, as pandas, R, sqlite3 and psql wrote them, or in imitation of
spreadsheets and web services.

Each `text` is a file's bytes, decoded as Latin-1, and `sha256` is a digest of the pack that was
written. `may` is the most that the reader may do: read it at once, ask, or refuse.
"""

import contextlib
import hashlib
import json

import pytest
from asking import answers
from support import DATA

import classic_bingo as bingo
from classic_bingo.parsing import parse_pack

CASES = list(map(json.loads, (DATA / "written-packs.jsonl").read_bytes().splitlines()))


def digest(pack):
    faces = json.dumps(sorted((number, card.rows) for number, card in pack.items()))
    return hashlib.sha256(faces.encode()).hexdigest()[:16]


def digests_by_answer(data, refusal):
    for answer in answers(refusal):
        with contextlib.suppress(bingo.BingoError):
            yield digest(parse_pack(data, number_from=answer))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["from"])
def test_a_pack_that_a_common_tool_wrote_is_never_misread(case):
    data = case["text"].encode("latin-1")
    try:
        pack = parse_pack(data)
    except bingo.InvalidInputError as refusal:
        assert case["may"] != "read", refusal
        assert case["may"] == "refuse" or case["sha256"] in digests_by_answer(data, refusal)
    else:
        assert (list(pack), digest(pack)) == (sorted(case["numbers"]), case["sha256"])
