"""The server's own delays change no verdict. The stalls are real, so these tests take real time."""

import asyncio
import sqlite3
import time
from contextlib import closing

import pytest
import redis

from faults.rig import needs_signals
from quickhit.store.sqlite.logs import Logs
from quickhit.testing import start_server
from support.web import metrics

RULES = {
    "quickhit": 'alphabet = "a"\nclock = "prompt"\nlevels = [{ length = 3, prompts = 2, seconds = 1 }]',
    "rps": "seconds = 1",
}
STALL_SECONDS = 1.2


@pytest.fixture
def rule_files(tmp_path):
    for game, keys in RULES.items():
        (tmp_path / f"{game}.toml").write_text(f'name = "brisk"\ngame = "{game}"\n{keys}', encoding="utf-8")
    return [tmp_path / f"{game}.toml" for game in RULES]


@needs_signals
async def test_time_in_which_a_stopped_server_was_not_listening_is_charged_to_nobody(rig, store_url, rule_files):
    lease = {"quickhit.store.redis.store.RedisStore.lease_ms": 30_000}
    server = await rig.server(store_url, *(it for file in rule_files for it in ("--rules", file)), constants=lease)
    [racer] = await rig.match([server], "race", text="ab cd")
    [typist] = await rig.match([server], "quickhit", rules="brisk")
    ann, bob = await rig.match([server, server], "rps", rules="brisk")
    await racer.expect("go")
    prompt = await typist.expect("prompt")
    await bob.expect("round")
    await bob.throw(1, "scissors")
    await ann.expect("thrown")

    server.freeze()
    await typist.answer(1, prompt.text)
    await ann.throw(1, "rock")
    await racer.send("enter", n=1, words=["ab", "cd"])
    await asyncio.sleep(STALL_SECONDS)
    server.thaw()

    await ann.expect("round_over", round=1, winner=ann.id)
    assert (await typist.expect("hit")).ms < 1000
    run = await racer.expect("run_over", reason="cleared")
    assert run.ms < 1000
    assert (await typist.expect("run_over")).unranked == "outage"
    await server.printed("was not listening")
    assert (await metrics(server.url))["quickhit_stalled_milliseconds_total:not_listening"] >= STALL_SECONDS * 1000


async def hold_writes(store_url):
    if store_url.startswith("redis://"):
        with redis.Redis.from_url(store_url) as client:
            client.client_pause(round(STALL_SECONDS * 1000), all=False)
        await asyncio.sleep(STALL_SECONDS)
    else:
        with closing(sqlite3.connect(store_url)) as db:
            db.execute("BEGIN IMMEDIATE")
            await asyncio.sleep(STALL_SECONDS)


async def test_a_prompt_or_round_that_waited_for_the_store_counts_from_when_it_was_sent(store_url, rule_files):
    async with start_server(rule_files, store=store_url) as server:
        [typist] = await server.match("quickhit", players=1, rules="brisk")
        prompt = await typist.expect("prompt")
        await asyncio.gather(hold_writes(store_url), typist.answer(1, prompt.text))
        prompt = await typist.expect("prompt", n=2)
        await server.advance(0.3)
        await typist.answer(2, prompt.text)
        run = await typist.expect("run_over", reason="cleared")
        assert run.ms < STALL_SECONDS * 1000 and run.unranked is None

        ann, bob = await server.match("rps", rules="brisk")
        await ann.throw(1, "rock")
        await bob.expect("thrown")
        await asyncio.gather(hold_writes(store_url), bob.throw(1, "rock"))
        await ann.expect("round", round=2)
        await ann.throw(2, "rock")
        await bob.expect("thrown", round=2)
        assert (await metrics(server.url))["quickhit_stalls_total:not_sent"] >= 2


async def test_one_slow_write_costs_a_racer_nothing_and_gains_them_nothing(tmp_path, monkeypatch):
    async with start_server(store=tmp_path / "a.db") as server:
        [racer] = await server.match("race", players=1, text="ab cd")
        await racer.expect("go")
        await server.advance(1)  # A write in the very millisecond of the start would be taken for the start's own.
        began, write = time.monotonic(), Logs._write

        def slow(*arguments):
            monkeypatch.undo()
            time.sleep(STALL_SECONDS)
            write(*arguments)

        monkeypatch.setattr(Logs, "_write", slow)
        await racer.send("enter", n=1, words=["ab"])
        await asyncio.sleep(0.5)
        await racer.send("enter", n=2, words=["cd"])
        typed_ms = 1000 + (time.monotonic() - began) * 1000
        assert (await racer.expect("run_over", reason="cleared")).ms == pytest.approx(typed_ms, abs=400)
