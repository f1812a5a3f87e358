import json

import jsonschema
import pytest

from quickhit.client import Rejected
from support.games import CODEC
from support.play import refused
from support.web import ask, raw_socket


async def test_hello_comes_first_but_ping_may_come_before(server):
    async with raw_socket(server.url) as socket:
        assert await ask(socket, {"type": "ping"}) == {"type": "pong"}
        assert (await ask(socket, {"type": "ready", "ref": [1]})).items() >= {"code": "hello_first", "ref": [1]}.items()
        assert (await ask(socket, {"type": "hello", "name": ""}))["code"] == "bad_name"
        welcome = await ask(socket, {"type": "hello", "name": "小明"})
        assert welcome.items() >= {"type": "welcome", "protocol": 1, "name": "小明", "room": None}.items()
        assert (await ask(socket, {"type": "hello", "name": "Again"}))["code"] == "not_now"


async def test_a_bad_message_is_answered_and_the_connection_goes_on(server):
    bad = [
        "",
        "{",
        "[]",
        "null",
        "{}",
        b"{}",
        {"type": "dance"},
        {"type": 1},
        {"type": "hello"},
        {"type": "join", "code": 1},
    ]
    bad += [
        {"type": "create", "game": "chess"},
        {"type": "answer", "n": "1", "text": ""},
        {"type": "throw", "round": 1},
    ]
    async with raw_socket(server.url) as socket:
        for message in bad:
            assert (await ask(socket, message))["code"] == "bad_message", message
        error = await ask(socket, {"type": "answer", "n": 1, "ref": 0})
        assert error["ref"] == 0 and "`text`" in error["message"]
        assert (await ask(socket, {"type": "hello", "name": "Ann"}))["type"] == "welcome"


async def test_pipelined_commands_apply_and_are_answered_in_order(server):
    commands = [
        {"type": "hello", "name": "Ann"},
        {"type": "create", "game": "rps", "opponent": "computer"},
        {"type": "ready"},
        {"type": "throw", "round": 9, "hand": 0},
        {"type": "dance"},
        {"type": "join", "code": "nope"},
        {"type": "leave"},
        {"type": "ready"},
        {"type": "rename", "name": "Bea"},
    ]
    async with raw_socket(server.url) as socket:
        for command in commands:
            await socket.send(json.dumps(command))
        replies = [json.loads(await socket.recv()) for _ in range(10)]
    assert [it["code"] if it["type"] == "error" else it["type"] for it in replies] == [
        *("welcome", "room", "room", "round", "stale", "bad_message", "no_such_room", "left", "not_now", "renamed")
    ]


@pytest.mark.parametrize(
    ("code", "fields"),
    [
        ("no_such_rules", {"game": "quickhit", "rules": "nope"}),
        ("no_such_rules", {"game": "rps", "rules": "symbols"}),
        ("no_such_match", {"game": "quickhit", "ghost": "nope"}),
        ("bad_words", {"game": "quickhit", "words": [" "]}),
        ("bad_words", {"game": "quickhit", "words": ["a"] * 501}),
        ("bad_words", {"game": "quickhit", "words": ["a" * 201]}),
        ("bad_words", {"game": "quickhit", "words": ["字" * 200] * 82}),
        ("bad_words", {"game": "quickhit", "words": ["a\u202eb"]}),
        ("no_such_rules", {"game": "quickhit", "rules": "nope", "words": ["a"]}),
        ("bad_message", {"game": "quickhit", "ghost": "id", "words": ["a"]}),
        ("bad_message", {"game": "rps", "words": ["a"]}),
        ("bad_message", {"game": "rps", "start": "host"}),
        ("bad_message", {"game": "quickhit", "opponent": "computer"}),
    ],
)
async def test_a_refused_create_leaves_the_player_where_they_were(server, code, fields):
    ann = await server.player()
    room = await ann.create("rps")
    with pytest.raises(Rejected) as rejected:
        await ann.create(**fields)
    assert rejected.value.code == code
    assert (await ann.connect()).room == room.code


async def test_the_largest_word_list_fits(server):
    ann = await server.player()
    assert (await ann.create("quickhit", words=["a" * 98] * 499 + ["b" * 200])).rules == "custom"
    assert "words" not in ann.room.settings


async def test_commands_in_the_wrong_phase_or_role_are_refused(start):
    server = await start(countdown=3)
    ann, bob, cai = [await server.player() for _ in range(3)]
    for command in ("ready", "start", "stop", "configure", "export"):
        await refused(ann, "not_now", command)
    code = (await ann.create("quickhit")).code
    await bob.join(code)
    await cai.join(code, watch=True)
    for command in ("start", "stop", "configure", "export"):
        await refused(bob, "not_host", command)
    await refused(bob, "not_host", "remove", player=ann.id)
    await refused(ann, "no_such_player", "remove", player="nobody")
    await refused(ann, "not_now", "stop")
    await refused(ann, "not_now", "answer", n=1, text="x")
    await refused(cai, "not_now", "ready")
    await ann.send("start")
    await refused(ann, "not_now", "answer", n=1, text="x")
    await server.advance(3)
    for command in ("ready", "start", "configure"):
        await refused(ann, "not_now", command)
    await refused(ann, "not_now", "rename", name="Bea")
    await refused(ann, "not_now", "throw", round=1, hand=0)
    await refused(ann, "not_now", "join", code=code, watch=True)
    await refused(cai, "not_now", "answer", n=1, text="x")
    await refused(ann, "stale", "answer", n=2, text="x")
    await refused(ann, "stale", "answer", n=1, text="x", match="other")
    await refused(ann, "blank_answer", "answer", n=1, text=" ")
    await refused(ann, "input_method", "answer", n=1, text="啊")
    prompt = await bob.expect("prompt")
    await ann.answer(1, prompt.text)
    await ann.expect("hit", player=ann.id)


async def test_real_traffic_fits_the_printed_schema(server):
    definitions = CODEC.schema()["$defs"]

    def validator(name):
        return jsonschema.Draft202012Validator({"$defs": definitions, "$ref": f"#/$defs/{name}"})

    script = [
        ({"type": "hello", "name": "Ann"}, "welcome"),
        ({"type": "create", "game": "rps", "opponent": "adaptive"}, "room"),
        ({"type": "ready"}, "round"),
        ({"type": "throw", "round": 1, "hand": 0}, "round"),
        ({"type": "create", "game": "quickhit", "words": ["a"]}, "room"),
        ({"type": "start"}, "prompt"),
        ({"type": "typing", "n": 1, "chars": 1}, "progress"),
        ({"type": "answer", "n": 1, "text": "b"}, "miss"),
        ({"type": "answer", "n": 1, "text": "a"}, "room"),
        ({"type": "queue", "game": "rps"}, "queued"),
    ]
    async with raw_socket(server.url) as socket:
        for command, last in script:
            validator("ClientMessage").validate(command)
            await socket.send(json.dumps(command))
            async for text in socket:
                validator("ServerMessage").validate(message := json.loads(text))
                if message["type"] == last:
                    break
    assert not validator("ClientMessage").is_valid({"type": "throw", "round": 1, "hand": "lizard"})


def test_every_message_and_field_has_a_description_of_one_line():
    parts = {name: it for name, it in CODEC.schema()["$defs"].items() if "properties" in it}
    fields = {f"{name}.{key}": field for name, it in parts.items() for key, field in it["properties"].items()}
    assert {"Create.seconds", "MatchOver.standings", "Standing.speed", "Seat.label"} < fields.keys()
    described = {name: it.get("description", "") for name, it in (parts | fields).items()}
    assert {name: text for name, text in described.items() if "\n" in text or not text.endswith(".")} == {}
