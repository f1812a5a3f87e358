"""Three healthy nodes on one Redis are one server."""

import asyncio
import re
from collections import Counter

import pytest
from redis.asyncio import Redis

from faults.audit import audit
from faults.crowd import RACE_TEXT, Crowd
from faults.rig import clear, resume
from quickhit.client import Closed, MatchOver, Rejected, RoundOver
from support.web import eventually, fetch, metrics


@pytest.fixture
async def nodes(start_quickhit, redis_url):
    return [await start_quickhit(store=redis_url, grace=100) for _ in range(3)]


async def advance(nodes, seconds):
    await asyncio.gather(*(node.advance(seconds) for node in nodes))


async def spread(nodes, players):
    return await asyncio.gather(*(nodes[it % len(nodes)].player(f"Player {it}") for it in range(players)))


async def test_any_node_serves_any_code_token_replay_and_leaderboard(rig, nodes):
    ann, bob = await nodes[0].player(), await nodes[1].player("Bob")
    room = await ann.create("quickhit", rules="words", listed=True)
    await bob.join(room.code, watch=True)
    await ann.ready()
    prompt = await ann.expect("prompt")
    await ann.close()

    welcome = await resume(ann, nodes[2])
    assert (welcome.player, welcome.room) == (room.host, room.code)
    await ann.expect("prompt", text=prompt.text)
    await advance(nodes, 30)
    await clear(ann, prompt)
    over = await bob.expect("match_over", winner=ann.id)
    await bob.close()

    async def everywhere(path):
        first, *others = [(await fetch(node.url, path)).json() for node in nodes]
        assert others == [first, first]
        return first

    assert (await everywhere(f"api/matches/{over.match}"))["winner"] == ann.id
    assert [it["match"] for it in (await everywhere("api/leaderboard?rules=words"))["entries"]] == [over.match]
    assert [it["code"] for it in (await everywhere("api/rooms"))["rooms"]] == [room.code]
    assert (await bob.connect()).room == room.code
    assert (await bob.create("quickhit", ghost=over.match)).players[1].bot == "ghost"


@pytest.mark.parametrize("where", ["nowhere", "queue", "match"])
async def test_a_socket_on_another_node_takes_over(rig, nodes, where):
    old = await nodes[0].player()
    if where == "queue":
        await old.queue("rps")
    elif where == "match":
        await old.create("rps", opponent="computer")
        await old.ready()
        await old.expect("round")
    await advance(nodes, 0.1)  # Nodes know which socket is the newer only to within their clocks' millisecond.

    new = await nodes[1].player(token=old.token)

    with pytest.raises(Closed, match="4001"):
        async with asyncio.timeout(5):
            async for _ in old:
                pass
    assert new.id == old.id
    if where == "match":
        await new.expect("round", paused=False)
        await new.throw(1, "rock")
        await new.expect("round_over")
    else:
        rivals = [await node.player() for node in nodes[1:]]
        for rival in rivals:
            await rival.queue("rps")
        assert set((await rivals[0].expect("round")).wins) == {rival.id for rival in rivals}


async def test_progress_crosses_nodes(rig, nodes):
    ann, *others = await rig.match(nodes, "quickhit", rules="words")
    prompt = await ann.expect("prompt")
    for other in others:
        await other.expect("prompt")

    await ann.send("typing", n=1, chars=len(prompt.text))

    for other in others:
        await other.expect("progress", done={ann.id: 1})


async def test_lanes_cross_nodes(rig, nodes):
    ann, *others = await rig.match(nodes, "race", text=RACE_TEXT)
    await ann.expect("go")

    await ann.send("enter", n=1, words=["Nothing"])

    for other in others:
        while (await other.expect("lanes")).lanes[0][:3] != (0, 2, 8):
            pass


async def test_a_hundred_queued_players_make_exactly_fifty_matches(nodes):
    players = await spread(nodes, 100)

    await asyncio.gather(*(player.queue("rps") for player in players))

    rounds = [await player.expect("round", timeout=20) for player in players]
    assert list(Counter(round.match for round in rounds).values()) == [2] * 50
    assert all(player.id in round.wins for player, round in zip(players, rounds, strict=True))


async def test_fifty_joins_for_one_seat_seat_one(nodes):
    host, *guests = await spread(nodes, 51)
    room = await host.create("rps")

    replies = await asyncio.gather(*(guest.join(room.code) for guest in guests), return_exceptions=True)

    [winner] = (guest for guest, reply in zip(guests, replies, strict=True) if not isinstance(reply, Rejected))
    assert [reply.code for reply in replies if isinstance(reply, Rejected)] == ["room_full"] * 49
    for node in nodes:
        seen = await (await node.player()).join(room.code, watch=True)
        assert [seat.id for seat in seen.players] == [host.id, winner.id]


async def test_throws_at_the_same_instant_on_two_nodes_resolve_once(nodes):
    async with Crowd([node.url for node in nodes], think_seconds=(0, 0)) as crowd:
        tables = [await crowd.seat("rps", 2, matches=3) for _ in range(6)]
        await crowd.finished()

    await audit(crowd, nodes[0].url)
    for table in tables:
        told = [
            (it.listener, it.message.match, it.message.round) for it in table.heard if type(it.message) is RoundOver
        ]
        assert len(told) == len(set(told))
    assert sum([(await metrics(node.url))["quickhit_conflicts_total"] for node in nodes]) > 0


@pytest.mark.parametrize(("game", "create"), [("quickhit", {"rules": "words"}), ("race", {"text": RACE_TEXT[:23]})])
async def test_a_race_of_a_hundred_over_three_nodes_has_the_same_standings_everywhere(nodes, game, create):
    async with Crowd([node.url for node in nodes]) as crowd:
        table = await crowd.seat(game, 100, matches=1, **create)
        await crowd.finished()

    await audit(crowd, nodes[0].url)
    overs = [it.message for it in table.heard if isinstance(it.message, MatchOver)]
    assert overs == [overs[0]] * 100
    assert len(overs[0].standings) == 100


@pytest.mark.parametrize(
    ("game", "create", "opening"),
    [("quickhit", {"rules": "words", "on_wrong": "end"}, "prompt"), ("race", {"seconds": 40}, "go")],
)
async def test_a_deadline_that_three_nodes_watch_fires_once(rig, nodes, game, create, opening):
    players = await rig.match(nodes, game, **create)
    for player in players:
        await player.expect(opening)

    await advance(nodes, 45)

    overs = [await player.expect("match_over") for player in players]
    assert overs == [overs[0]] * 3
    events = (await fetch(nodes[0].url, f"api/matches/{overs[0].match}")).json()["events"]
    ends = [(it["player"], it["reason"]) for it in events if it["type"] == "run_over"]
    assert sorted(ends) == sorted((player.id, "timeout") for player in players)


async def test_with_no_socket_anywhere_deadlines_fire_and_the_room_is_cleared(rig, nodes, redis_url):
    redis = await rig.enter_async_context(Redis.from_url(redis_url, decode_responses=True))
    players = await rig.match(nodes, "quickhit", rules="words", on_wrong="end", listed=True)
    [match] = {(await player.expect("prompt")).match for player in players}
    await (queued := await nodes[0].player()).queue("rps")

    async def held_rooms():
        return sum([(await metrics(node.url))["quickhit_rooms"] for node in nodes])

    async def replay_status():
        return (await fetch(nodes[0].url, f"api/matches/{match}")).status

    async def leftovers():
        # Nodes, players with their histories, and finished matches outlast a room.
        lasting = re.compile(r"qh:(up|epoch|format|nodes|matches|(node|player|entries:person|match):.*)")
        keys = [key for key in await redis.keys() if not lasting.fullmatch(key)]
        return keys + [channel for channel in await redis.pubsub_channels() if not channel.endswith("*")]

    for player in (*players, queued):
        await player.close()
    await eventually(held_rooms, 0)
    await advance(nodes, 45)

    await eventually(replay_status, 200)
    events = (await fetch(nodes[1].url, f"api/matches/{match}")).json()["events"]
    assert [it["reason"] for it in events if it["type"] in ("run_over", "match_over")] == ["timeout"] * 3 + ["finished"]
    assert await leftovers()
    await advance(nodes, 60)
    await eventually(leftovers, [])
    await eventually(held_rooms, 0)


async def test_an_answer_in_time_on_its_own_node_is_not_beaten_by_another_node(rig, nodes, monkeypatch):
    own, other = (node._inner.node for node in nodes[:2])
    ann, bob = await rig.match(nodes[:2], "quickhit", rules="words")
    prompt = await ann.expect("prompt")
    await clear(bob, await bob.expect("prompt"))
    [room] = other.scheduler.rooms.values()
    [(deadline, _)] = room.log.state.play.deadlines()
    append, held, released = own.store.append, asyncio.Event(), asyncio.Event()

    async def slow_append(batch):
        held.set()
        await released.wait()
        return await append(batch)

    await ann.expect("run_over", player=bob.id)
    monkeypatch.setattr(own.store, "append", slow_append)
    await ann.answer(1, prompt.text)
    await held.wait()
    # Ann's node is known to be alive past her deadline, so only its head start holds the other back.
    own.clock.skip(deadline - own.clock.now())
    while not other.heartbeat.vouches_for(room.log.state.members[ann.id], deadline):
        await other.heartbeat.next_beat()
    await nodes[1].advance((deadline + 300 - other.clock.now()) / 1000)
    released.set()

    await ann.expect("hit", player=ann.id, n=1)
    await bob.expect("hit", player=ann.id, n=1)
