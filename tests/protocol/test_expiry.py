"""Sleeping rooms expire by the `--keep-days` in force now. A class never does, and a history lasts with its person."""

import pytest

from quickhit.entries import person_owner
from quickhit.store.scanning import scan
from quickhit.testing import start_server
from support.play import refused, solo_run, until_now, win_three_rounds
from support.web import eventually, fetch

DAY = 86_400


async def sleeping_room(server, *pupils):
    """Gives the code of a room with one finished match, and its host's token."""
    ann, bob = await server.match("rps", keep=True)
    await win_three_rounds(ann, bob)
    if pupils:
        await ann.send("roster", pupils=[{"name": name} for name in pupils])
        await until_now(ann)
    code = ann.room.code
    await ann.leave()
    await bob.leave()
    return code, ann.token


async def sweep(server):
    """Gives how many rooms sleep on, once the server has looked for expired ones."""
    node = server._inner.node
    await node._adopt_unattended()
    await node.scheduler.idle()
    return await node.store.count_sleeping()


@pytest.mark.parametrize(("then", "now"), [(10, 200), (10, 0), (200, 10), (0, 10)])
@pytest.mark.parametrize("is_asked_for", [True, False], ids=["asked for", "swept"])
async def test_a_room_expires_by_todays_flag(store_url, then, now, is_asked_for):
    async with start_server(store=store_url, keep_days=then) as server:
        code, _ = await sleeping_room(server)
    async with start_server(store=store_url, keep_days=now) as server:
        await server.advance((now or 1000) * DAY - 60)
        assert await sweep(server) == 1
        assert await server._inner.node.store.unattended(server._clock.now(), 0) == []
        await server.advance(120)
        if not now:
            assert (await (await server.player()).join(code)).played == 1
        elif is_asked_for:
            await refused(await server.player(), "no_such_room", "join", code=code)
        await eventually(server._inner.node.store.count_sleeping, 0)


@pytest.mark.parametrize("keep_days", [90, 1])
async def test_a_class_and_its_results_outlast_any_holiday(start, keep_days):
    server = await start(keep_days=keep_days)
    code, token = await sleeping_room(server, "Ann", "Bob")
    await sleeping_room(server)
    await server.advance(300 * DAY)
    await eventually(lambda: sweep(server), 1)
    node = server._inner.node
    assert await node.store.prune(node.clock.now() - node.keep_ms, node.clock.now()) == 2

    teacher = await server.player(token=token)
    assert [pupil.name for pupil in (await teacher.join(code)).roster] == ["Ann", "Bob"]
    await teacher.send("export")
    csv = await fetch(server.url, (await teacher.expect("exported")).path)
    assert len(csv.body.splitlines()) == 3


async def test_a_room_that_becomes_a_class_stops_aging(server):
    code, token = await sleeping_room(server)
    teacher = await server.player(token=token)
    await teacher.join(code)
    await teacher.send("roster", pupils=[{"name": "Ann"}])
    await teacher.end_lesson()
    await server.advance(300 * DAY)
    now = server._clock.now()
    assert await server._inner.node.store.unattended(now, aged_before=now) == []
    assert (await teacher.join(code)).roster


async def test_a_history_and_its_bests_last_as_long_as_the_person_whatever_the_flag(start):
    server = await start(keep_days=10)
    over, node = await solo_run(server, "Ann", seconds=1), server._inner.node
    [ann] = server._players
    owner = person_owner(ann.id)
    for days, is_kept in ((300, True), (300, True), (366, False)):
        await ann.close()
        await server.advance(days * DAY)
        await node.store.prune(node.clock.now() - node.keep_ms, node.clock.now())
        assert bool([page async for page in scan(node.store, owner)]) is is_kept
        await ann.connect()
        history = await ann.history()
        assert [it.match for it in history.matches + history.bests] == [over.match] * 2 * is_kept
