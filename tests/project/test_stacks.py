"""The manual's recipes for FastAPI, pydantic and SQLite."""

import asyncio
import json
import re
from contextlib import closing

import pydantic
import pytest
from fastapi.testclient import TestClient
from hypothesis import given
from manual import open_games, recipe
from support import CARD, ROWS, examples, refused, table, tie

import classic_bingo as bingo
from classic_bingo import saves, strategies, wire

make_app = recipe("def make_app")["make_app"]
Night = recipe("class Night")["Night"]


def ann_at(game):
    return TestClient(make_app(game, {"a": "Ann"}), headers={"Authorization": "Bearer a"})


def test_a_route_returns_a_view_whole_to_its_player_alone():
    ann = ann_at(tie())
    assert ann.get("/view?since=3").json() == wire.view(tie(), "Ann", since=3)
    assert ann.get("/view?since=-1").json()["error"] == "invalid_argument"
    assert ann.get("/view", headers={"Authorization": "Bearer b"}).status_code == 401


def test_openapi_shows_every_shape_even_after_the_host_adds_a_route():
    ann = ann_at(table())
    ann.app.get("/health")(lambda: "ok")
    document = ann.get("/openapi.json").json()
    shown, body = document["components"]["schemas"], document["paths"]["/moves"]["post"]
    message = body["requestBody"]["content"]["application/json"]["schema"]
    assert "/health" in document["paths"] and "calls_seen" in message["properties"]
    assert {*shown, message["title"]} == {"Refusal", *(n for n in wire.__all__ if n[0].isupper())}
    assert set(re.findall(r'"\$ref": "[^"]*/(\w+)"', json.dumps(document))) <= set(shown)


def test_openapi_describes_the_refusals_that_are_sent():
    ann = ann_at(table())
    document = ann.get("/openapi.json").json()
    for method, path, reply in [
        ("get", "/view", ann.get("/view?since=x")),
        ("post", "/moves", ann.post("/moves", content="[")),
        ("post", "/moves", ann.post("/moves", json={"move": "declare"})),
    ]:
        described = document["paths"][path][method]["responses"][str(reply.status_code)]
        name = described["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
        assert set(reply.json()) == set(document["components"]["schemas"][name]["required"])


def test_a_client_that_hangs_up_in_mid_message_makes_no_move_and_no_500():
    ann, sent = ann_at(table()), []
    frames = [
        {"type": "http.request", "body": b'{"move": "call"}', "more_body": True},
        {"type": "http.disconnect"},
    ]
    scope = {"type": "http", "method": "POST", "path": "/moves", "query_string": b""}

    async def receive():
        return frames.pop(0)

    async def send(frame):
        sent.append(frame)

    asyncio.run(ann.app({**scope, "headers": [(b"authorization", b"Bearer a")]}, receive, send))
    assert sent[0]["status"] == 422 and ann.get("/view").json()["called"] == []


@pytest.mark.parametrize(
    "text",
    [
        '{"move": "daub", "ball": true}',
        '{"move": "daub", "ball": 53.5}',
        '{"move": "daub", "ball": NaN}',
        '{"move": "call", "calls_sen": 9}',
        '{"move": "call", "game": "1"}',
        '{"move": "\\ud800"}',
        '{"move": "daub"}',
        "[",
        '{"move": "declare", "move": "call"}',
        pytest.param('{"move": "call"}' + " " * 5_000_000, id="5 MB"),
    ],
)
def test_a_typed_route_refuses_what_apply_would(text):
    reply = ann_at(table()).post(
        "/moves", content=text, headers={"Content-Type": "application/json"}
    )
    with pytest.raises(bingo.InvalidInputError) as refusal:
        wire.apply(table(), "Ann", text)
    assert (reply.status_code, reply.json()["error"]) == (422, refusal.value.code)


def test_a_message_may_hold_nulls_and_a_ball_as_text():
    ann = ann_at(table())
    assert ann.post("/moves", json={"move": "call", "ball": None, "game": None}).status_code == 200
    assert ann.post("/moves", json={"move": "daub", "ball": "g53"}).json()["you"]["daubed"] == [53]
    assert ann.post("/moves", json={"move": "call", "calls_seen": 0}).status_code == 409


@examples(20)
@given(strategies.games(hosted=True))
def test_pydantic_changes_no_view_and_no_stored_game(game):
    view = wire.view(game, game.players[0].name)
    assert pydantic.TypeAdapter(wire.View).validate_json(json.dumps(view), strict=True) == view
    night = Night(game=game, lucky_card=ROWS)
    assert Night.model_validate_json(night.model_dump_json()) == night
    assert (night.game, night.lucky_card) == (game, CARD)


@pytest.mark.parametrize("extra", [{"ball": True}, {"calls_sen": 9}], ids=["true", "misspelt"])
def test_pydantic_takes_no_message_that_apply_would_refuse(extra):
    with pytest.raises(pydantic.ValidationError):
        pydantic.TypeAdapter(wire.Message).validate_python({"move": "call", **extra})


def test_a_model_has_a_schema_and_names_a_bad_fields_fault():
    for mode in "validation", "serialization":
        assert Night.model_json_schema(mode=mode)["properties"]["lucky_card"]["type"] == "array"
    with pytest.raises(pydantic.ValidationError, match=r"(?s)game.*format.*lucky_card.*5 rows"):
        Night(game={}, lucky_card=ROWS[:4])


def test_the_sqlite_recipe_keeps_a_move_and_not_a_refusal(tmp_path):
    games = open_games("sqlite3", str(tmp_path / "games.db"))
    with closing(games.db):
        games.db.execute(games.SCHEMA)
        games.add(1, table())
        games.play(1, "Ann", '{"move": "call"}')
        with refused("not_caller"):
            games.play(1, "Bob", '{"move": "call"}')
        [(save,)] = games.db.execute("SELECT save FROM games")
    assert saves.loads(save) == bingo.call(table(), "Ann")
