"""The client's types are written out by hand for type checkers. These tests hold them to the schema."""

import inspect
import os
import re
import sys
import typing

import msgspec
import pytest

from quickhit import client
from quickhit.client import Client, CreateOptions
from quickhit.client.messages import MESSAGE_TYPES
from quickhit.testing import Player
from support.command import run
from support.games import CODEC, GAMES

COMMANDS = {kind.__struct_config__.tag: kind for kind in CODEC.commands}
SCHEMA = CODEC.schema()["$defs"]
# Only a record holds `step`.
MESSAGES = {tag: MESSAGE_TYPES[tag] for kind in CODEC.messages if (tag := kind.__struct_config__.tag) != "step"}


def values(schema):
    """What a schema allows, less null, its limits and its descriptions."""
    if "anyOf" in schema:
        return set().union(*(values(it) for it in schema["anyOf"] if it.get("type") != "null"))
    if "enum" in schema:
        return {repr(it) if isinstance(it, str) else "integer" for it in schema["enum"]}
    if "prefixItems" in schema:
        return {f"tuple of {[sorted(values(it)) for it in schema['prefixItems']]}"}
    if inner := schema.get("items") or schema.get("additionalProperties"):
        return {f"{schema['type']} of {it}" for it in values(inner)}
    return {schema.get("$ref") or schema["type"]}


def values_of_hints(hints):
    return {name: values(msgspec.json.schema_components([hint])[0][0]) for name, hint in hints.items()}


def keywords(method):
    hints = typing.get_type_hints(method)
    if unpacked := hints.pop("options", None):
        hints |= typing.get_type_hints(typing.get_args(unpacked)[0])
    return values_of_hints({name: hint for name, hint in hints.items() if name not in ("return", "wait")})


def fields(tag):
    """As the client offers them: `enter` also takes a single word."""
    found = {name: values(it) for name, it in SCHEMA[COMMANDS[tag].__name__]["properties"].items() if name != "ref"}
    if tag == "enter":
        found["words"].add("string")
    del found["type"]
    return found


@pytest.mark.parametrize("tag", sorted(COMMANDS.keys() - {"hello", "create"}))
def test_a_commands_method_has_its_fields_and_their_types(tag):
    assert keywords(getattr(Client, tag)) == fields(tag)


def test_hello_is_the_constructor_and_connect():
    assert keywords(Client.__init__) | keywords(Client.connect) == fields("hello") | {"url": {"string"}}


def test_create_has_each_games_own_options():
    every = fields("create")
    assert list(map(keywords, typing.get_overloads(Client.create))) == [
        {name: every[name] for name in game.create.__struct_fields__ if name != "ref"} | {"game": {repr(game.name)}}
        for game in GAMES.values()
    ]
    assert values_of_hints({"game": client.GameName} | typing.get_type_hints(CreateOptions)) == every


class Sent(Exception):
    pass


@pytest.mark.parametrize("tag", sorted(COMMANDS.keys() - {"hello"}))
async def test_a_method_sends_all_that_it_is_given_and_waits_unless_it_is_ready_or_a_move(tag, quickhit_server):
    async def send(type, ref=None, **fields):
        raise Sent(type, fields, ref is not None)

    given = {name: [name] for name in fields(tag)}
    only_sends = tag in ("ready", "answer", "skip", "enter", "throw")
    async with Client(quickhit_server.url) as ann:
        ann.send, method = send, getattr(ann, tag)
        assert ("wait" in inspect.signature(method).parameters) == only_sends
        for wait in [{}, {"wait": True}] if only_sends else [{}]:
            with pytest.raises(Sent) as sent:
                await method(**given, **wait)
            assert sent.value.args == (tag, given, bool(wait) or not only_sends)


def structs_in(hint):
    if isinstance(hint, type) and issubclass(hint, msgspec.Struct):
        return {hint}.union(*(structs_in(field.type) for field in msgspec.structs.fields(hint)))
    return set().union(*map(structs_in, typing.get_args(hint)))


def test_every_message_and_every_type_that_one_holds_is_exported():
    held = set().union(*map(structs_in, [*MESSAGES.values(), *COMMANDS.values()])) - set(COMMANDS.values())
    assert {client.Seat, client.Standing, client.LessonFigures, client.RosterEntry} < held
    assert held - {getattr(client, name) for name in client.__all__} == set()


def test_every_message_has_its_type_in_expect():
    hints = [typing.get_type_hints(it) for it in typing.get_overloads(Player.expect)[:-2]]
    assert {typing.get_args(it["kind"])[0]: it["return"] for it in hints} == MESSAGES
    assert [
        it for it in hints if structs_in(typing.get_args(it["where"])[0].__args__[0]) != structs_in(it["return"])
    ] == []


THEIR_CODE = """
import random
from typing import assert_type

from quickhit.client import Client, History, Prompt, Room, RunOver, Seat
from quickhit.testing import Server, StartQuickHit


async def right(start_quickhit: StartQuickHit, speeds: list[int]) -> None:
    server = assert_type(await start_quickhit(seed=1, grace=2), Server)
    ann, _ = await server.match("quickhit", rules="words")
    assert_type(await ann.expect("prompt", timeout=9), Prompt)
    assert_type(await ann.expect(RunOver, lambda over: over.hits > 1), RunOver)
    assert_type((await ann.expect("room", lambda room: room.players)).players[0], Seat)
    assert_type(await ann.create("race", seconds=15, rivals=[40, 60.5]), Room)
    assert_type(await ann.history(), History)
    await ann.configure(locked=True, rivals=speeds)
    await ann.throw(1, "rock")
    await ann.throw(1, random.randrange(3))


async def wrong(ann: Client, server: Server) -> None:
    await ann.create("raec")  # wrong
    await ann.create("race", secnods=15)  # wrong
    await ann.create("race", seconds="15")  # wrong
    await ann.create("rps", seconds=15)  # wrong
    await ann.throw(1, "rok")  # wrong
    await ann.configure(lock=True)  # wrong
    await ann.queue("rsp")  # wrong
    await ann.react("gg")  # wrong
    await server.match("raec")  # wrong
    await server.match("race", secnods=15)  # wrong
    await (await server.player()).expect("room", lambda room: room.playres)  # wrong
"""

# Reading these would take nine tenths of the time. What is skipped is `Any`, which no `assert_type` takes.
SKIPPED_IMPORTS = """
[mypy]
[mypy-quickhit.app,quickhit.engine.*,quickhit.store.*,quickhit.web.*,quickhit.games.contract,websockets.*]
follow_imports = skip
"""


async def test_a_strict_type_checker_finds_each_mistake_and_nothing_else(tmp_path):
    (tmp_path / "mypy.ini").write_text(SKIPPED_IMPORTS, encoding="utf-8")
    (tmp_path / "theirs.py").write_text(THEIR_CODE, encoding="utf-8")
    done = await run(sys.executable, "-m", "mypy", "--strict", f"--cache-dir={os.devnull}", "theirs.py", cwd=tmp_path)
    lines = THEIR_CODE.splitlines()
    blamed = {lines[int(number) - 1] for number in re.findall(r"^theirs.py:(\d+): error", done.stdout, re.MULTILINE)}
    assert blamed == {line for line in lines if line.endswith("# wrong")}, done.stdout
