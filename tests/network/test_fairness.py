"""Charged time. A busy machine only ever adds delay, so the checks use medians and one-sided bounds."""

import asyncio
from itertools import pairwise
from statistics import median
from time import perf_counter

import pytest
from websockets.frames import Opcode

from network.wire import frame, text
from quickhit.testing import Player
from quickhit.web import websocket
from support.process import ServerProcess
from support.relay import Relay

RULES = """
name = "even"
game = "quickhit"
alphabet = "abc"
clock = "prompt"
levels = [{length = 2, prompts = 5, seconds = 0.35}, {length = 2, prompts = 1, seconds = 0.05}]
"""
ROUND_TRIPS_MS = (0, 150, 400)


async def type_until_out(typist):
    """Thinks for 100 ms: in time on level 1 only if the 400 ms round trip is not charged, and too slow on level 2."""
    thought_ms, totals_ms = [], [0]
    for n in range(1, 7):
        prompt = await typist.expect("prompt", n=n)
        seen = perf_counter()
        await asyncio.sleep(0.1 if n < 6 else 0.3)
        thought_ms.append((perf_counter() - seen) * 1000)
        await typist.answer(n, prompt.text)
        if n < 6:
            totals_ms.append((await typist.expect("hit", player=typist.id)).ms)
    charged_ms = [after - before for before, after in pairwise(totals_ms)]
    overcharged_ms = [charged - thought for charged, thought in zip(charged_ms, thought_ms, strict=False)]
    return median(overcharged_ms), await typist.expect("run_over", player=typist.id)


async def test_the_same_typing_gets_the_same_verdicts_and_time_at_any_distance(stack, tmp_path):
    (rules := tmp_path / "even.toml").write_text(RULES, encoding="utf-8")
    server = await stack.enter_async_context(ServerProcess(":memory:", "--rules", rules))
    host = await stack.enter_async_context(Player(server.url, "Host"))
    room = await host.create("quickhit", rules="even", watch=True)

    async def seat(round_trip_ms):
        relay = await stack.enter_async_context(Relay(server.url, round_trip_ms))
        typist = Player(relay.url, f"At {round_trip_ms}")
        await typist.connect()
        stack.callback(typist._socket.tcp.abort)
        await typist.join(room.code)
        return typist

    typists = await asyncio.gather(*map(seat, ROUND_TRIPS_MS))
    await host.send("start")
    overcharged_ms, ends = zip(*await asyncio.gather(*map(type_until_out, typists)), strict=True)

    assert [(end.reason, end.hits, end.score) for end in ends] == [("timeout", 5, 5)] * 3
    assert overcharged_ms == pytest.approx((0, 0, 0), abs=15)
    assert max(overcharged_ms) - min(overcharged_ms) <= 15
    pings = {it.player: it.ping for it in (await host.expect("match_over")).standings}
    assert [pings[typist.id] for typist in typists] == pytest.approx(ROUND_TRIPS_MS, abs=50)


async def one_prompt(wire, server=None, seconds=0, greet=True):
    """Races on one word, with `seconds` skipped before the answer. Gives the standing."""
    wire.write(
        text("hello", name="Ann") * greet
        + text("create", game="quickhit", words=["word"], on_wrong="end")
        + text("ready")
    )
    await wire.expect("prompt")
    if seconds:
        await server.advance(seconds)
    wire.write(text("answer", n=1, text="word"))
    return (await wire.expect("match_over"))["standings"][0]


async def test_the_round_trip_is_known_before_the_first_command(quickhit_server, stack, dial):
    relay = await stack.enter_async_context(Relay(quickhit_server.url, 200))
    wire = await dial(relay.url)
    await wire.be_pinged(1)
    assert 195 <= (await one_prompt(wire))["ping"] < 400


@pytest.mark.parametrize("slow", [1, 5])
async def test_one_slow_pong_does_not_inflate_the_allowance(quickhit_server, dial, slow):
    wire = await dial(quickhit_server.url)
    wire.pong_delay = lambda number: 0.3 * (number == slow)
    await wire.be_pinged(5)
    standing = await one_prompt(wire, quickhit_server, 1)
    assert standing["ping"] < 50
    assert standing["ms"] > 950


async def test_slow_pongs_buy_half_a_second_at_most(quickhit_server, dial):
    wire = await dial(quickhit_server.url)
    wire.pong_delay = lambda number: 0.8 * (number == 1)
    await wire.be_pinged(1)
    await wire.reader.readexactly(6)  # The second ping stays unanswered, so the slow sample is the only one.
    standing = await one_prompt(wire, quickhit_server, 2)
    assert standing["ping"] >= 795
    assert 1500 <= standing["ms"] < 1900

    wire.write(text("ready"))
    prompt = await wire.expect("prompt")
    await quickhit_server.advance(prompt["ms_left"] / 1000 + 0.5)
    wire.write(text("answer", n=1, text="word"))
    assert (await wire.expect("run_over"))["reason"] == "timeout"


async def test_pongs_that_answer_no_ping_buy_nothing(quickhit_server, dial):
    wire = await dial(quickhit_server.url)
    answered = [(await wire.read_frame()).data for _ in range(5)]
    await asyncio.sleep(0.2)  # What a forged sample would measure.
    wire.write(b"".join(frame(Opcode.PONG, data) for data in [*answered, answered[-1], b"", b"1234"] * 5))
    assert (await one_prompt(wire))["ping"] < 50


async def test_a_wrong_pong_is_not_taken_for_the_one_that_is_awaited(quickhit_server, dial):
    wire = await dial(quickhit_server.url)
    await wire.reader.readexactly(6)
    await asyncio.sleep(0.1)
    wire.write(frame(Opcode.PONG, b"guess"))
    wire.pong_delay = lambda number: 0.1  # Or a further sample would hide the forged one.
    assert (await one_prompt(wire))["ping"] == 0


async def test_the_allowance_follows_a_network_that_gets_slower(quickhit_server, dial, monkeypatch):
    monkeypatch.setattr("quickhit.web.ticker.TICK_SECONDS", 0.04)
    monkeypatch.setattr(websocket, "TICKS_A_SAMPLE", 1000)
    monkeypatch.setattr(websocket, "SILENT_TICKS", 1000)
    wire = await dial(quickhit_server.url)
    await wire.be_pinged(5)
    await wire.ask("hello", name="Ann")
    wire.pong_delay = lambda number: 0.03
    await wire.be_pinged(10)
    assert (await one_prompt(wire, greet=False))["ping"] >= 25
