"""Nodes that die, freeze, restart or have the wrong time, while Redis stays well."""

import asyncio
import time

import pytest

from faults.audit import audit
from faults.crowd import Crowd
from faults.rig import KILLS, ROUND_MS, SEED, clear, hit, needs_signals, resume, short_rules, within
from quickhit.client import Closed
from quickhit.store.redis.store import RedisStore
from support.web import eventually, fetch

# That of a node in a process of its own, which `long_lease` does not reach.
LEASE_SECONDS = RedisStore.lease_ms / 1000


async def test_a_killed_nodes_players_go_on_within_two_seconds_and_others_never_stop(rig, redis_url):
    doomed, survivor = await rig.nodes(2, redis_url)
    ann, bob = await rig.match([doomed, survivor], "quickhit", rules="words")
    cai, dee = await rig.match([doomed, survivor], "rps")
    await hit(ann, await ann.expect("prompt"))
    anns, bobs = await ann.expect("prompt"), await bob.expect("prompt")
    await cai.expect("round")
    await cai.throw(1, "rock")
    await cai.expect("thrown")

    await doomed.kill()
    async with within(2):
        await asyncio.gather(resume(ann, survivor), resume(cai, survivor), hit(bob, bobs))
        assert await ann.expect("prompt") == anns

    await cai.expect("round", round=1, hand="rock", ms_left=ROUND_MS, paused=False)
    await dee.throw(1, "scissors")
    await dee.expect("round_over", hands={cai.id: "rock", dee.id: "scissors"})
    assert (await clear(ann, anns)).unranked == "outage"
    assert (await clear(bob, await bob.expect("prompt"))).unranked != "outage"
    await ann.expect("match_over", reason="finished")


async def test_a_deadline_just_after_a_kill_times_nobody_out(rig, redis_url, start_quickhit):
    survivor, doomed = await start_quickhit(store=redis_url, grace=100), await rig.server(redis_url)
    [watched] = await rig.match([doomed], "quickhit", rules="words")
    [unwatched] = await rig.match([doomed], "quickhit", rules="words")
    cai, dee = await rig.match([doomed, survivor], "rps")
    prompts = {player: await player.expect("prompt") for player in (watched, unwatched)}
    watcher = await survivor.player()
    await watcher.join(watched.room.code, watch=True)
    await dee.expect("round")
    await dee.throw(1, "rock")
    await dee.expect("thrown")

    await doomed.kill()
    # Every deadline is past while the dead node's key still says that it lives.
    await survivor.advance(45)

    while (await watcher.expect("room")).players[0].connected:
        pass
    for player, prompt in prompts.items():
        await resume(player, survivor)
        assert await player.expect("prompt") == prompt
    await resume(cai, survivor)
    await cai.expect("round", round=1, thrown=[dee.id], ms_left=ROUND_MS, paused=False)


async def test_a_match_ends_when_its_node_dies_and_nobody_returns(rig, redis_url, start_quickhit):
    survivor, doomed = await start_quickhit(store=redis_url, grace=0.1), await rig.server(redis_url)
    ann, _ = await rig.match([doomed] * 2, "rps")
    path = f"api/matches/{(await ann.expect('round')).match}"

    async def reason():
        return (await fetch(survivor.url, path)).json().get("reason")

    await doomed.kill()

    await eventually(reason, "abandoned")
    assert (await resume(ann, survivor)).room is None


@needs_signals
async def test_a_frozen_node_that_wakes_changes_nothing_that_was_settled_without_it(rig, redis_url):
    frozen, awake = await rig.nodes(2, redis_url)
    ann, bob = await rig.match([frozen, awake], "rps")
    cai, dee = await rig.match([frozen, awake], "quickhit", rules="words")
    await ann.expect("round")
    prompt = await cai.expect("prompt")

    frozen.freeze()
    await ann.throw(1, "rock")
    moved = await rig.player(awake, token=ann.token)
    await moved.expect("round", round=1, thrown=[])
    await moved.throw(1, "paper")
    await bob.expect("thrown")
    await clear(dee, await dee.expect("prompt"))
    frozen.thaw()

    with pytest.raises(Closed, match="4001"):
        async with asyncio.timeout(5):
            async for _ in ann:
                pass
    await bob.throw(1, "rock")
    await moved.expect("round_over", hands={ann.id: "paper", bob.id: "rock"})
    # Cai never left the frozen node, and catches up on the same socket.
    assert await cai.expect("prompt") == prompt
    assert [run["reason"] for run in cai.room.state] == [None, "cleared"]
    await clear(cai, prompt)
    assert await cai.expect("match_over") == await dee.expect("match_over")


async def test_nodes_whose_clocks_differ_by_seconds_give_the_same_verdicts(rig, redis_url, tmp_path):
    rules = short_rules(tmp_path, 0.5)
    fast, slow = await asyncio.gather(*(rig.server(redis_url, *rules, skew_seconds=it) for it in (9, -9)))
    began = time.time()

    def elapsed_ms():
        # Each node knows the store's clock only to within a round trip.
        return (time.time() - began) * 1000 + 500

    ann, bob = await rig.match([fast, slow], "quickhit", rules="words")
    for player, other_node in ((ann, slow), (bob, fast)):
        await player.expect("prompt")
        await resume(player, other_node)
        prompt = await player.expect("prompt")
        assert prompt.ms_total - prompt.ms_left < elapsed_ms()
        assert (await clear(player, prompt)).ms < elapsed_ms()
    over = await ann.expect("match_over")
    assert abs((await fetch(slow.url, f"api/matches/{over.match}")).json()["ended"] - began * 1000) < elapsed_ms()

    # Each node in turn deals a race and is left to time out the other's player.
    for nodes in ((fast, slow), (slow, fast)):
        stays, leaves = await rig.match(nodes, "quickhit", rules="short")
        await leaves.expect("prompt")
        await leaves.close()
        match = (await stays.expect("match_over")).match
        events = (await fetch(fast.url, f"api/matches/{match}")).json()["events"]
        assert [500 <= it["at"] < 5000 for it in events if it.get("reason") == "timeout"] == [True, True]


async def restart_in_turn(crowd, node, stop):
    crowd.urls.remove(node.url)
    async with within(2):
        code = await stop()
    await node.start()
    crowd.urls.append(node.url)
    return code


@needs_signals
async def test_a_rolling_restart_under_load_loses_no_match(rig, redis_url):
    nodes = await rig.nodes(3, redis_url, fresh=1)
    nodes[0].fresh = False  # From its next start on.
    async with Crowd([node.url for node in nodes]) as crowd:
        await crowd.seat_mixed(15)
        for node in nodes:
            await crowd.plays_on()
            assert await restart_in_turn(crowd, node, node.stop) == 0
        await crowd.finish()
    await audit(crowd, nodes[0].url)


@needs_signals
@pytest.mark.slow
@pytest.mark.timeout(180 + 10 * KILLS)
async def test_no_acknowledged_move_is_lost_when_nodes_are_killed_and_frozen_at_random(rig, redis_url):
    nodes = await rig.nodes(3, redis_url, fresh=3)
    async with Crowd([node.url for node in nodes], SEED) as crowd:
        await crowd.seat_mixed(15)
        await crowd.plays_on()
        for fault in range(KILLS or 2):
            await asyncio.sleep(crowd.random.uniform(0, 0.7))
            node = crowd.random.choice(nodes)
            if fault % 2:
                await restart_in_turn(crowd, node, node.kill)
            else:
                # Around the lease, where the others may or may not have given it up.
                node.freeze()
                await asyncio.sleep(crowd.random.uniform(0.7, 1.3) * LEASE_SECONDS)
                node.thaw()
        await crowd.finish()
    print(f"{KILLS or 2} faults: {len(await audit(crowd, nodes[0].url))} matches")
