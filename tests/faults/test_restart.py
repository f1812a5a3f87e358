"""One server on SQLite that is killed, stopped, frozen or out of disk, and what its players find afterwards."""

import asyncio
import json
import signal
import socket
import sys
from urllib.parse import urlsplit

import pytest

from faults.audit import audit
from faults.crowd import Crowd
from faults.rig import ROUND_MS, WORDS_MS, clear, health, hit, needs_signals, resume, short_rules, within
from quickhit.client import Closed, Rejected
from quickhit.store.sqlite.store import SqliteStore
from support.process import Process
from support.web import ask, fetch, metrics, raw_socket

HOUR = 3600


@pytest.fixture
def store(tmp_path):
    return tmp_path / "store.db"


@pytest.fixture
async def an_hour_ago(rig, store):
    """A server whose successor finds that it has been down for an hour."""
    return await rig.server(store, skew_seconds=-HOUR)


async def test_rooms_tokens_and_results_are_back_after_a_kill(rig, store):
    server = await rig.server(store)
    [ann] = await rig.match([server], "quickhit", rules="words", listed=True)
    await clear(ann, await ann.expect("prompt"))
    over = await ann.expect("match_over")
    watcher, roomless = await rig.player(server, "小明"), await rig.player(server, "Dee")
    before = await watcher.join(ann.room.code, watch=True)
    record = (await fetch(server.url, f"api/matches/{over.match}")).json()

    await server.restart()

    for player, code in ((ann, before.code), (watcher, before.code), (roomless, None)):
        known = (player.id, player.name, player.token, code)
        player.name = "Ignored"
        welcome = await player.connect()
        assert (welcome.player, welcome.name, welcome.token, welcome.room) == known
    assert await ann.expect("match_over") == over
    after = await watcher.expect("room")
    after.ref = before.ref
    assert after == before
    assert (await roomless.join(before.code)).host == ann.id
    assert (await fetch(server.url, f"api/matches/{over.match}")).json() == record
    assert [room["code"] for room in (await fetch(server.url, "api/rooms")).json()["rooms"]] == [before.code]


async def test_downtime_is_charged_to_no_racer_but_the_run_is_unranked(rig, store, an_hour_ago, start_quickhit):
    ann, bob = await rig.match([an_hour_ago] * 2, "quickhit", rules="words")
    first = await hit(ann, await ann.expect("prompt"))
    anns, bobs = await ann.expect("prompt"), await bob.expect("prompt")
    await an_hour_ago.kill()
    server = await start_quickhit(store=store, grace=100)

    await server.advance(45)
    await resume(ann, server)
    assert await ann.expect("prompt") == anns
    await server.advance(4)
    assert 3500 <= (await hit(ann, anns)).ms - first.ms < 10_000
    assert (await clear(ann, await ann.expect("prompt"))).unranked == "outage"

    # Ann's return did not start Bob's clock, and his own does.
    await server.advance(45)
    await resume(bob, server)
    assert await bob.expect("prompt", ms_left=WORDS_MS) == bobs
    await server.advance(41)
    await bob.expect("skipped", player=bob.id, n=1, timed_out=True)
    await server.advance(4 * 41)
    await bob.expect("match_over", winner=ann.id, reason="finished")
    assert (await fetch(server.url, "api/leaderboard?rules=words")).json()["entries"] == []


async def test_a_round_keeps_its_hidden_hand_and_waits_for_both_players(rig, store, an_hour_ago, start_quickhit):
    ann, bob = await rig.match([an_hour_ago] * 2, "rps")
    await ann.expect("round")
    await ann.throw(1, "rock")
    await bob.expect("thrown")
    await an_hour_ago.kill()
    server = await start_quickhit(store=store, grace=100)

    await resume(bob, server)
    await bob.expect("round", round=1, thrown=[ann.id], hand=None, paused=True)
    await server.advance(60)
    await resume(ann, server)
    await ann.expect("round", round=1, hand="rock")
    await bob.expect("round", round=1, ms_left=ROUND_MS, paused=False)
    await ann.throw(1, "paper")
    await ann.expect("error", code="already_thrown")
    await bob.throw(1, "scissors")
    await bob.expect("round_over", hands={ann.id: "rock", bob.id: "scissors"})


async def test_the_grace_period_runs_from_the_restart(rig, store, an_hour_ago, start_quickhit):
    ann, bob = await rig.match([an_hour_ago] * 2, "rps")
    cai, dee = await rig.match([an_hour_ago] * 2, "rps")
    unattended = await dee.expect("round")
    await bob.expect("round")
    await an_hour_ago.kill()
    server = await start_quickhit(store=store, grace=100)

    await server.advance(90)
    assert (await resume(ann, server)).room
    await ann.expect("round", paused=True)
    await server.advance(11)
    await ann.expect("match_over", winner=ann.id, reason="forfeit")
    assert (await resume(cai, server)).room is None
    record = (await fetch(server.url, f"api/matches/{unattended.match}")).json()
    assert (record["reason"], record["winner"]) == ("abandoned", None)


async def deaf_peer(url, echoes):
    """Asks for so many large errors and reads none. Gives the socket, and how many it took to be cut off."""
    plain = socket.socket()
    plain.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    plain.connect(("127.0.0.1", urlsplit(url).port))
    peer = await raw_socket(url, sock=plain)
    await ask(peer, {"type": "hello", "name": "Deaf"})
    peer.tcp.pause_reading()
    errors, cuts = "quickhit_errors_total:not_now", "quickhit_refusals_total:not_reading"
    before = await metrics(url)
    for sent in range(1, echoes + 1):
        await peer.send(json.dumps({"type": "ready", "ref": "x" * 60_000}))
        while (now := await metrics(url)).get(errors, 0) < before.get(errors, 0) + sent:
            pass
        if now.get(cuts) != before.get(cuts):
            return peer, sent
    return peer, None


@needs_signals
@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
async def test_a_signal_closes_with_1012_within_two_seconds_and_loses_nothing(rig, store, name):
    server = await rig.server(store, fresh=True)
    # The first peer finds the bound; the second stays just short of it, with the kernel's buffers full.
    cut_off, bound = await deaf_peer(server.url, 1000)
    deaf, _ = await deaf_peer(server.url, bound - 8)
    rig.callback(cut_off.tcp.abort)
    rig.callback(deaf.tcp.abort)
    idle = await rig.player(server)
    async with Crowd([server.url]) as crowd:
        await crowd.seat_mixed(5)
        await crowd.plays_on()
        assert (await metrics(server.url))["quickhit_players"] == 12
        crowd.urls.clear()

        async with within(2):
            assert await server.stop(getattr(signal, name)) == 0

        with pytest.raises(Closed, match="1012"):
            await idle.receive()
        server.fresh = False
        await server.start()
        crowd.urls.append(server.url)
        await crowd.finish()
    await audit(crowd, server.url)


@needs_signals
async def test_a_deadline_that_passes_while_the_server_is_frozen_is_given_again(rig, store, tmp_path):
    seconds = 2
    lease = {f"{SqliteStore.__module__}.SqliteStore.lease_ms": seconds * 1000}
    server = await rig.server(store, *short_rules(tmp_path, seconds), "--grace", seconds, constants=lease)
    [waiting] = await rig.match([server], "quickhit", rules="short")
    [moved] = await rig.match([server], "quickhit", rules="short")
    [dropped] = await rig.match([server], "quickhit", rules="short")
    prompts = {player: await player.expect("prompt") for player in (waiting, moved, dropped)}
    await dropped.close()

    server.freeze()
    await moved.answer(1, prompts[moved].text)
    await asyncio.sleep(seconds + 0.2)
    server.thaw()

    assert (await moved.expect("hit", n=1)).ms < seconds * 1000
    assert await waiting.expect("prompt") == prompts[waiting]
    await dropped.connect()
    assert await dropped.expect("prompt") == prompts[dropped]
    await hit(waiting, prompts[waiting])
    await hit(waiting, await waiting.expect("prompt"))
    await waiting.expect("run_over", reason="cleared", unranked="outage")


def limit_files(server, size):
    """As on a full disk, every write past `size` fails. None lifts the limit."""
    import resource

    _, hard = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (hard if size is None else size, hard))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process's files")
async def test_a_full_disk_pauses_play_and_acknowledges_nothing(rig, store):
    server = await rig.server(store)
    [ann] = await rig.match([server], "quickhit", rules="words")
    prompt = await ann.expect("prompt")

    limit_files(server, 0)
    for _ in range(2):
        await ann.answer(1, prompt.text)
    told = [await ann.receive() for _ in range(3)]
    assert sorted(getattr(it, "code", type(it).__name__) for it in told) == ["Status", "unavailable", "unavailable"]
    assert await health(server) == 503
    with pytest.raises(Rejected, match="unavailable"):
        await rig.player(server, "Bob")

    limit_files(server, None)
    await ann.expect("status", available=True)
    assert await ann.expect("prompt") == prompt
    assert await health(server) == 200
    assert (await clear(ann, prompt)).unranked == "outage"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process's files")
async def test_a_disk_that_fills_in_the_middle_of_a_write_loses_no_acknowledged_move(rig, store):
    server = await rig.server(store)
    async with Crowd([server.url]) as crowd:
        await crowd.seat_mixed(10)
        await crowd.plays_on()
        limit_files(server, store.with_name("store.db-wal").stat().st_size + 50_000)
        await server.printed("The store is unavailable")
        # What was acknowledged must be in the file, and not just in this process.
        crowd.urls.clear()
        await server.restart()
        crowd.urls.append(server.url)
        await crowd.finish()
    await audit(crowd, server.url)


class BotProcess(Process):
    ready_text = "Joined room"
    fresh = False

    def __init__(self, link):
        super().__init__()
        self._link = link

    def command(self):
        return [sys.executable, "-m", "quickhit", "bot", self._link, "--wpm", 2000, "--matches", 1]


async def test_the_bot_finishes_its_race_after_a_restart(rig, store):
    server = await rig.server(store)
    ann = await rig.player(server)
    room = await ann.create("quickhit", rules="words")
    async with BotProcess(f"{server.url}?room={room.code}") as bot:
        await ann.ready()
        rival = (await ann.expect("hit")).player
        await server.restart()

        await ann.connect()
        await clear(ann, await ann.expect("prompt"))
        over = await ann.expect("match_over", timeout=20)
        [run] = (it for it in over.standings if it.player == rival)
        assert (run.reason, run.hits, run.unranked) == ("cleared", 5, "outage")
        assert await bot.process.wait() == 0
