"""Limits of the whole server: connections, rooms, spectators and time."""

import asyncio
from urllib.parse import urlsplit

import pytest

from network.wire import PATIENCE, exchange, request, text
from quickhit.client import Rejected
from quickhit.players.identity import Identities
from quickhit.protocol import Refused
from quickhit.web.websocket import WebSocket
from support.web import eventually, fetch, metrics


async def connections(server):
    """The one that asks is among them."""
    return (await metrics(server.url))["quickhit_connections"]


async def test_a_full_server_answers_503_until_someone_leaves(start_quickhit, dial):
    server = await start_quickhit(max_connections=2)
    ann, bob = await server.match("rps")

    async def status():
        wire = await dial(server.url)
        wire.abort()
        return wire.status

    assert await status() == 503
    reply = await fetch(server.url, "")
    assert (reply.status, b"full" in reply.body) == (503, True)
    await ann.throw((await ann.expect("round")).round, "rock")
    await bob.expect("thrown")
    await bob.close()
    await eventually(status, 101)


async def test_a_server_with_all_its_rooms_refuses_new_ones_and_lets_people_join(start_quickhit):
    server = await start_quickhit(max_rooms=1)
    ann, bob = await server.player(), await server.player()
    room = await ann.create("quickhit")
    for command in (bob.create, bob.queue):
        with pytest.raises(Rejected, match=r"full.*\(unavailable\)"):
            await command("rps")
    await bob.join(room.code)
    await bob.leave()
    await ann.leave()
    assert (await bob.create("rps")).code != room.code


async def test_a_room_with_all_its_spectators_still_seats_players(start_quickhit):
    server = await start_quickhit(max_spectators=1)
    ann, bob, cai = [await server.player() for _ in range(3)]
    code = (await ann.create("quickhit")).code
    await bob.join(code, watch=True)
    for player in (cai, ann):
        with pytest.raises(Rejected, match="room_full"):
            await player.join(code, watch=True)
    await cai.join(code)
    await bob.leave()
    assert [it.id for it in (await cai.join(code, watch=True)).watchers] == [cai.id]


async def test_a_connection_that_sends_nothing_is_dropped(start_quickhit):
    server = await start_quickhit(hello_timeout=0.2)
    assert await exchange(server.url, b"") == b""
    assert (await metrics(server.url))["quickhit_refusals_total:slow_handshake"] == 1


async def test_dripping_headers_does_not_extend_the_time_for_a_handshake(start_quickhit):
    server = await start_quickhit(hello_timeout=0.2)
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(server.url).port)
    writer.write(b"GET /ws HTTP/1.1\r\nSlow: ")
    async with asyncio.timeout(PATIENCE):
        while not (reader.at_eof() or reader.exception()):
            writer.write(b"a")
            await asyncio.sleep(0.02)
    writer.close()
    assert (await metrics(server.url))["quickhit_refusals_total:slow_handshake"] == 1


async def test_only_an_accepted_hello_stops_the_time_for_hello(start_quickhit, dial):
    server = await start_quickhit(hello_timeout=0.4)
    greeted = await server.player()
    mute, chatty = await dial(server.url), await dial(server.url)
    chatty.write(text("ping") + text("hello", name="") + text("ready"))
    assert [await mute.close_code(), await chatty.close_code()] == [1008, 1008]
    await greeted.create("rps")


async def test_a_peer_that_ignores_the_close_is_dropped_all_the_same(start_quickhit, dial, monkeypatch):
    monkeypatch.setattr("quickhit.web.websocket.CLOSE_SECONDS", 0.1)
    server = await start_quickhit(hello_timeout=0.2)
    await dial(server.url)
    await eventually(lambda: connections(server), 1)


async def test_a_download_that_is_never_finished_is_dropped(quickhit_server, monkeypatch):
    monkeypatch.setattr("quickhit.web.http.DOWNLOAD_SECONDS", 0.2)
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(quickhit_server.url).port)
    writer.write(request(""))
    assert b"200" in await reader.readline()
    await eventually(lambda: connections(quickhit_server), 1)
    writer.close()


async def test_a_lobby_closes_when_nothing_has_happened_in_it_for_the_idle_time(start_quickhit):
    server = await start_quickhit(idle_room=100)
    ann, bob = await server.player(), await server.player()
    code = (await ann.create("rps")).code
    await server.advance(80)
    await bob.join(code, watch=True)
    await server.advance(80)
    assert (await metrics(server.url))["quickhit_rooms"] == 1
    await server.advance(20)
    for player in (ann, bob):
        await player.expect("left", reason="expired")
    with pytest.raises(Rejected, match="no_such_room"):
        await bob.join(code)
    assert (await metrics(server.url))["quickhit_rooms"] == 0


async def test_a_room_is_not_idle_while_its_match_runs(start_quickhit):
    server = await start_quickhit(idle_room=10)
    [ann] = await server.match("quickhit", players=1)
    prompt = await ann.expect("prompt")
    await server.advance(40)
    await ann.answer(prompt.n, prompt.text)
    await ann.expect("hit")


async def test_a_resume_that_is_refused_after_the_time_for_hello_leaves_no_socket_behind(
    start_quickhit, dial, monkeypatch
):
    server = await start_quickhit(hello_timeout=0.5)
    ann = await server.player()
    await ann.create("rps")
    time_is_up, expect_hello = asyncio.Event(), WebSocket._expect_hello

    async def refused_late(*_):
        await time_is_up.wait()
        raise Refused("unavailable", "The store failed.")

    monkeypatch.setattr(Identities, "_resume", refused_late)
    monkeypatch.setattr(WebSocket, "_expect_hello", lambda socket: (expect_hello(socket), time_is_up.set()))
    wire = await dial(server.url)
    assert (await wire.ask("hello", name="Ann", token=ann.token))["code"] == "unavailable"
    assert b"no hello in time" in await asyncio.wait_for(wire.reader.read(), 10)
