"""A slow, failing or faulty part inside the server, which only a test in the same process can arrange."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager

import pytest
import redis

from quickhit.games.rps.duel import Duel
from quickhit.store.base import StoreDown
from support.play import refused, until_now, win_three_rounds
from support.web import fetch


def store_of(server):
    return server._inner.node.store


def hold_appends(server, monkeypatch):
    append, waiting, release = store_of(server).append, asyncio.Event(), asyncio.Event()

    async def held(batch):
        waiting.set()
        await release.wait()
        return await append(batch)

    monkeypatch.setattr(store_of(server), "append", held)
    return waiting, release


async def test_nothing_is_shown_before_it_is_stored(server, monkeypatch):
    ann, bob = await server.match("rps")
    await bob.expect("round")
    await server.advance(1)
    await until_now(bob)
    waiting, release = hold_appends(server, monkeypatch)
    await ann.throw(1, "rock")
    await waiting.wait()
    await bob.send("ping")
    assert type(await bob.receive()).__name__ == "Pong"
    release.set()
    await bob.expect("thrown")


@contextmanager
def writes_blocked(store_url):
    """By the store itself, so that a server which waited for it on its event loop would stop listening."""
    if store_url.startswith("redis://"):
        with redis.Redis.from_url(store_url) as client:
            client.client_pause(10_000, all=False)
            yield
            client.client_unpause()
    else:
        with closing(sqlite3.connect(store_url)) as db:
            db.execute("BEGIN IMMEDIATE")
            yield


async def test_an_answer_that_arrived_in_time_counts_however_slow_the_store(server, store_url):
    ann, bob = await server.match("quickhit", rules="short")
    prompt = await ann.expect("prompt")
    with writes_blocked(store_url):
        for player, text in ((bob, "wrong"), (ann, prompt.text)):
            await player.answer(1, text)
            await player.send("ping")
            await player.expect("pong")
        server._inner.node.clock.skip(20_000)
    assert (await ann.expect("hit")).ms < 10_000


@pytest.mark.parametrize("was_stored", [False, True])
async def test_after_unavailable_a_resend_settles_whether_the_move_was_stored(server, monkeypatch, was_stored):
    ann, bob = await server.match("rps")
    await ann.expect("round")
    store = store_of(server)

    async def failing(batch, append=store.append):
        monkeypatch.undo()
        if was_stored:
            await append(batch)
        raise StoreDown("the reply was lost")

    await server.advance(1)
    monkeypatch.setattr(store, "append", failing)
    await refused(ann, "unavailable", "throw", round=1, hand="rock")
    await ann.expect("status", available=True)
    await ann.expect("round", hand="rock" if was_stored else None)
    await ann.throw(1, "rock")
    await (ann.expect("error", code="already_thrown") if was_stored else ann.expect("thrown"))
    await bob.throw(1, "scissors")
    await bob.expect("round_over", wins={ann.id: 1, bob.id: 0})


async def test_a_room_that_is_being_created_as_the_server_recovers_still_opens(server, monkeypatch):
    ann, node = await server.player(), server._inner.node
    submit = node.scheduler.submit

    def submit_and_recover(room, input):
        monkeypatch.undo()
        submit(room, input)
        node._on_heartbeat("up")

    monkeypatch.setattr(node.scheduler, "submit", submit_and_recover)
    assert (await ann.create("rps")).host == ann.id


@pytest.mark.provokes_fault
async def test_a_fault_in_a_command_costs_that_command_alone(server, monkeypatch):
    ann, bob = await server.match("rps")
    await ann.expect("round")
    with monkeypatch.context() as patch:
        patch.setattr(Duel, "result", lambda _: 1 / 0)
        await refused(ann, "internal", "throw", round=1, hand="paper")
    await ann.connect()
    await win_three_rounds(ann, bob)


@pytest.mark.provokes_fault
async def test_a_fault_in_a_deadline_costs_that_room_alone(server, monkeypatch):
    ann, _ = await server.match("rps")
    [cai] = await server.match("quickhit", players=1)
    prompt = await cai.expect("prompt")
    monkeypatch.setattr(Duel, "expire", lambda *_: 1 / 0)
    await server.advance(31)
    await ann.expect("left", reason="room_gone")
    await cai.answer(1, prompt.text)
    await cai.expect("hit")
    assert (await fetch(server.url, "healthz")).status == 200
