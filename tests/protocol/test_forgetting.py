"""After Forget a person's name is nowhere in the store, and everyone else has all that they had."""

import asyncio

import pytest

from quickhit.engine.replays import beginning_of
from quickhit.entries import ERASURES
from quickhit.protocol import FORMER_PLAYER
from quickhit.store.scanning import scan
from support.lessons import TEXT, Class, csv_rows
from support.play import carried, run_alone, tab_of, type_prompts, until_now, win_three_rounds
from support.stored import assert_gone, places_of
from support.web import eventually, fetch

NAME = "Zoë 林"
OPTIONS = {
    "rps": {},
    "knockout": {"rules": "sudden-death"},
    "race": {"text": TEXT, "series": 3},
    "quickhit": {"rules": "short", "series": 3},
}


@pytest.fixture(params=[1 << 20, 1], ids=["plain", "in pieces"])
def any_replay(request, monkeypatch):
    monkeypatch.setattr("quickhit.engine.recording.PIECE_BYTES", request.param)


async def begin(server, game, host, *others, **options):
    code = (await host.create(game, **OPTIONS[game] | options)).code
    for player in others:
        await player.join(code)
    for player in (host, *others):
        await player.ready(wait=True)
    if game == "knockout":
        await host.start()
        await server.advance(5)


async def finish(server, game, winner, loser):
    if game == "rps":
        return await win_three_rounds(winner, loser)
    if game == "knockout":
        for player, hand in ((winner, "rock"), (loser, "scissors")):
            await player.throw((await player.expect("round")).round, hand)
    else:
        await server.type_at({winner: 60, loser: 30})
    return await loser.expect("match_over")


async def replay(server, match):
    return await fetch(server.url, f"api/matches/{match}")


async def pending_erasures(server):
    return [it.key async for page in scan(server._inner.node.store, ERASURES) for it in page]


@pytest.mark.usefixtures("any_replay")
@pytest.mark.parametrize("game", OPTIONS)
async def test_a_finished_match_changes_in_nothing_but_the_name(server, game):
    zoe, bob = await server.player(NAME), await server.player("Bob")
    await begin(server, game, bob, tab := await tab_of(server, zoe), keep=True)
    match = (await finish(server, game, tab, bob)).match
    before, history = (await replay(server, match)).body, await bob.history()
    assert len(await places_of(server, NAME)) >= 4

    await zoe.forget()

    assert (await replay(server, match)).body == before.replace(NAME.encode(), FORMER_PLAYER.encode())
    await tab.expect("left", reason="forgotten")
    await tab.expect("forgotten")
    await server.settle()
    assert [(it.name, it.wins) for it in bob.room.absent] == [(FORMER_PLAYER, 1)] and NAME not in repr(bob.room)
    assert [row["name"] for row in await csv_rows(server, (await bob.export()).path)] == [FORMER_PLAYER, "Bob"]
    assert repr(await bob.history()) == repr(history).replace(NAME, FORMER_PLAYER)
    await assert_gone(server, NAME)
    assert await pending_erasures(server) == [] and not await places_of(server, f"person:{zoe.id}")


@pytest.mark.usefixtures("any_replay")
@pytest.mark.parametrize("has_left", [False, True], ids=["playing", "left"])
@pytest.mark.parametrize("game", ["knockout", "race", "quickhit"])
async def test_a_match_under_way_goes_on_without_the_name(server, game, has_left):
    zoe, bob, cai = await server.player(NAME), await server.player("Bob"), await server.player("Cai")
    await begin(server, game, bob, zoe, cai, keep=True)
    if has_left:
        await zoe.leave()
    await zoe.forget()
    watcher = await server.player("Dee")
    seen = [await watcher.join(bob.room.code, watch=True), *await until_now(watcher)]
    assert NAME not in repr(seen) and FORMER_PLAYER in repr(seen)
    await server.restart()
    await asyncio.gather(bob.connect(), cai.connect())
    await server.advance(5 if game == "knockout" else 0)

    over = await finish(server, game, bob, cai)

    assert sorted(it.name for it in over.standings) == [FORMER_PLAYER, "Bob", "Cai"]
    await assert_gone(server, NAME)
    assert (await replay(server, over.match)).json()["events"][-1]["winner"] == bob.id


async def test_a_duel_under_way_is_forfeited(server):
    zoe, bob = await server.player(NAME), await server.player("Bob")
    await begin(server, "rps", bob, zoe)
    await (await carried(server, zoe)).forget()
    over = await bob.expect("match_over", reason="forfeit", winner=bob.id)
    assert [it.name for it in over.standings] == ["Bob", FORMER_PLAYER]
    await assert_gone(server, NAME)


async def test_it_reaches_boards_ghosts_guests_and_rooms_that_one_only_looked_into(server):
    zoe, bob, cai, dee = [await server.player(name) for name in (NAME, "Bob", "Cai", "Dee")]
    original = await run_alone(server, zoe, 2)
    await run_alone(server, bob, 3)
    await zoe.join((await dee.create("rps")).code, watch=True)
    await begin(server, "rps", zoe, guest := await tab_of(server, zoe), keep=True)
    await guest.throw(1, "rock", wait=True)
    await guest.leave()
    await guest.join(zoe.room.code)
    await zoe.leave()
    await guest.rename("Her guest")
    await guest.leave()
    await bob.create("quickhit", ghost=original.match, keep=True, series=2)
    await bob.ready()
    await type_prompts(server, bob, 2)
    against_ghost = await bob.expect("match_over")
    await cai.create("quickhit", ghost=against_ghost.match, ghost_player=against_ghost.standings[1].player)
    await cai.ready(wait=True)

    await zoe.forget()

    for name in (NAME, "Her guest"):
        await assert_gone(server, name)
    board = (await fetch(server.url, "api/leaderboard?rules=short")).json()["entries"]
    assert [it["name"] for it in board] == [FORMER_PLAYER, "Bob"]
    await type_prompts(server, cai, 2)
    assert [it.name for it in (await cai.expect("match_over")).standings] == ["Cai", FORMER_PLAYER]


async def test_no_tab_or_device_comes_back_as_the_person(server):
    zoe = await server.player(NAME)
    others, id = [await tab_of(server, zoe), await carried(server, zoe)], zoe.id
    await zoe.forget()
    for player in others:
        await player.expect("forgotten")
        assert (await player.connect()).player != id


async def test_at_a_classs_computer_the_pupils_name_and_results_stay_and_its_own_name_goes(server):
    lesson = await Class.of(server, "Ann")
    computer = await server.player(NAME)
    await computer.join(lesson.code)
    await lesson.race({computer: 40})
    await computer.pick("1")
    await lesson.race({computer: 60})
    before = await lesson.lessons()
    await computer.forget()
    await assert_gone(server, NAME)
    assert await lesson.lessons() == before
    assert [row["name"] for row in await lesson.csv()] == ["Ann", "Ann"]


async def test_a_crash_only_delays_it(server, monkeypatch):
    zoe = await server.player(NAME)
    await run_alone(server, zoe, 1)
    store, reached = server._inner.node.store, asyncio.Event()

    async def never_done(*_):
        reached.set()
        await asyncio.Future()

    monkeypatch.setattr(store, "replace_record", never_done)
    await zoe.send("forget")
    await reached.wait()
    await zoe.drop()
    assert await places_of(server, NAME)
    await server.restart()
    await eventually(lambda: pending_erasures(server), [])
    await assert_gone(server, NAME)


async def test_only_the_pieces_with_the_name_are_written_again(server, monkeypatch):
    monkeypatch.setattr("quickhit.engine.recording.PIECE_BYTES", 1)
    zoe, store = await server.player(NAME), server._inner.node.store
    match = (await run_alone(server, zoe, 1)).match
    before = beginning_of(await store.record(match))
    await zoe.forget()
    after = beginning_of(await store.record(match))
    assert after.stored == before.stored != () and after.pieces[:-1] == before.pieces[:-1]


@pytest.mark.usefixtures("any_replay")
async def test_two_nodes_that_rewrite_one_replay_at_once_erase_both_names(start_quickhit, redis_url, monkeypatch):
    nodes = [await start_quickhit(store=redis_url) for _ in range(3)]
    zoe, bob = await nodes[0].player(NAME), await nodes[1].player("Bartholomew")
    await begin(nodes[0], "rps", zoe, bob)
    match = (await win_three_rounds(zoe, bob)).match
    idle_tab = await tab_of(nodes[2], zoe)
    assert NAME.encode() in (await replay(nodes[2], match)).body
    both_have_read = asyncio.Barrier(2)
    for store in (node._inner.node.store for node in nodes[:2]):

        async def in_step(*arguments, store=store):
            monkeypatch.delattr(store, "replace_record")
            await both_have_read.wait()
            return await store.replace_record(*arguments)

        monkeypatch.setattr(store, "replace_record", in_step)

    await asyncio.gather(zoe.forget(), bob.forget())

    await idle_tab.expect("forgotten")
    for name in (NAME, "Bartholomew"):
        await assert_gone(nodes[0], name)
    assert [it["name"] for it in (await replay(nodes[2], match)).json()["standings"]] == [FORMER_PLAYER] * 2
