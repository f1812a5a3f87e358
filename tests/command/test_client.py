"""The Python client's calls: what they give, and what they leave to be read."""

import asyncio
import json
from contextlib import asynccontextmanager

import msgspec
import pytest
from websockets.asyncio.server import serve

from quickhit.client import Client, ClientError, Closed, Left, Pong, Rejected, RosterEntry
from support.play import kinds, until_now


async def test_a_call_gives_its_reply_and_has_taken_effect(quickhit_server):
    async with Client(quickhit_server.url, "Ann") as ann, Client(quickhit_server.url, "Bob") as bob:
        room = await ann.create("race", keep=True)
        await ann.configure(seconds=15, locked=True)
        assert (ann.room.settings["seconds"], ann.room.locked) == (15, True)
        with pytest.raises(Rejected, match="locked") as rejected:
            await bob.join(room.code)
        assert rejected.value.code == "locked"
        assert (await bob.join(room.code, key=(await ann.host_key()).key)).host == bob.id
        with pytest.raises(Rejected, match="stale"):
            await ann.ready(revision=room.revision, wait=True)
        assert (await ann.rename("Anna")).name == ann.name == "Anna"
        await bob.roster(pupils=[RosterEntry("Cai")])
        assert [pupil.name for pupil in bob.room.roster] == ["Cai"]
        phone = Client(quickhit_server.url)
        assert (await phone.connect(carry=(await ann.carry()).code)).player == ann.id
        await phone.forget()
        assert (await phone.connect()).player != ann.id
        await phone.close()


async def test_what_comes_during_a_call_is_still_there_but_room_does_not_go_back(quickhit_server):
    ann = await quickhit_server.player()
    await ann.create("race")
    await ann.configure(seconds=15)
    await ann.send("ping", ref="mine")
    await ann.throw(1, "rock")
    await ann.send("rename", name="Anna")
    assert (await ann.rename("Annie")).name == "Annie"
    await ann.start()
    assert (await ann.receive()).phase == "lobby" != ann.room.phase
    rest = [it for it in await until_now(ann) if kinds([it]) != ["room"]]
    assert kinds(rest) == ["pong", "ok", "error", "renamed", "countdown", "text", "go"]
    assert (rest[1].ref, rest[3].name) == ("mine", "Anna")


async def test_calls_at_once_get_their_own_answers_while_another_task_reads_all_the_rest(quickhit_server):
    async def read_all():
        return kinds([message async for message in until_closed()])

    async def until_closed():
        with pytest.raises(Closed):
            async for message in ann:
                yield message

    async with Client(quickhit_server.url) as ann:
        reading = asyncio.create_task(read_all())
        await ann.create("rps", opponent="computer")
        await ann.ready()
        calls = [ann.history(), ann.throw(9, 0, wait=True), ann.ping(), ann.leave(), ann.rename("A"), ann.rename("B")]
        history, refusal, _, left, first, second = await asyncio.gather(*calls, return_exceptions=True)
    assert (history.matches, refusal.code, left.reason, first.name, second.name) == ([], "stale", "asked", "A", "B")
    assert await reading == ["room", "round"]


async def test_changing_rooms_drops_the_last_rooms_unread_news_and_nothing_else(quickhit_server):
    [ann] = await quickhit_server.match("rps", players=1, opponent="computer")
    with pytest.raises(Rejected):
        await ann.join("nope")
    await ann.expect("round", round=1)
    await ann.throw(1, "rock")
    await ann.throw(1, "rock")
    await ann.send("history")
    await ann.create("race")
    assert kinds(await until_now(ann)) == ["error", "history"]


async def test_a_move_is_for_the_match_that_the_player_knows_of(quickhit_server):
    ann, bob = await quickhit_server.match("race")
    await bob.expect("go")
    await ann.stop()
    await ann.start()
    await ann.enter(1, [], wait=True)
    await bob.connect()
    with pytest.raises(Rejected, match="stale"):
        await bob.enter(1, [], wait=True)


async def test_a_call_that_is_given_up_leaves_its_reply_or_error_to_be_read(quickhit_server):
    ann = await quickhit_server.player(latency=0.1)
    calls = [asyncio.create_task(call) for call in (ann.history(), ann.start())]
    await asyncio.sleep(0)
    for call in calls:
        call.cancel()
    assert kinds(await until_now(ann)) == ["history", "error"]


async def test_a_call_ends_with_its_socket(quickhit_server):
    ann = await quickhit_server.player(latency=0.1)
    call = asyncio.create_task(ann.history())
    await ann.drop()
    with pytest.raises(Closed, match="1006"):
        await call


async def test_no_ref_repeats_so_a_new_create_is_never_taken_for_a_resent_one(quickhit_server):
    rooms, token = [], None
    for _ in range(2):
        ann = await quickhit_server.player(token=token)
        rooms += [await ann.create("race"), await ann.create("race")]
        token = (await ann.connect()).token
        rooms.append(await ann.create("race"))
    assert len({room.code for room in rooms}) == len({room.ref for room in rooms}) == 6


@asynccontextmanager
async def client_of_a_server_that_says(**texts):
    """`texts` are its answers to each type of command. In them, REF is the last `ref` that it was sent."""
    welcome = {"type": "welcome", "protocol": 1, "player": "p", "token": "t", "name": "Ann", "room": None, "build": ""}

    async def answer(socket):
        ref = None
        async for command in socket:
            command = json.loads(command)
            ref = command.get("ref", ref)
            for text in (texts | {"hello": [json.dumps(welcome)]})[command["type"]]:
                await socket.send(text.replace("REF", json.dumps(ref)))

    async with serve(answer, "127.0.0.1", 0) as server, Client(f"127.0.0.1:{server.sockets[0].getsockname()[1]}") as it:
        yield it


async def test_the_client_skips_what_a_newer_server_adds_but_not_a_malformed_message():
    texts = '{"type":"novelty"}', '{"type":"left"}', '{"type":"left","reason":"closed","novelty":1}'
    async with client_of_a_server_that_says(leave=texts) as ann:
        await ann.send("leave")
        with pytest.raises(msgspec.ValidationError, match="reason"):
            await ann.receive()
        assert await ann.receive() == Left("closed")
        with pytest.raises(msgspec.ValidationError, match="reason"):
            await ann.leave()


async def test_an_ok_without_its_reply_is_an_error():
    async with client_of_a_server_that_says(leave=['{"type":"ok","ref":REF}']) as ann:
        with pytest.raises(ClientError, match="accepted `leave`, but sent no reply"):
            await ann.leave()


async def test_a_reader_does_not_take_a_reply_that_comes_some_time_before_its_ok():
    leave, ping = ['{"type":"left","reason":"asked"}'], ['{"type":"ok","ref":REF}', '{"type":"pong"}']
    async with client_of_a_server_that_says(leave=leave, ping=ping) as ann:
        reading, leaving = asyncio.create_task(ann.receive()), asyncio.create_task(ann.leave())
        for _ in range(2):  # The second round trip begins after `leave` was sent.
            await (await ann._socket.ping())
        await ann.send("ping")
        assert (await leaving, await reading) == (Left("asked"), Pong())
