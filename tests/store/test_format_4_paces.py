"""QuickHit's matches of format 1 have the same ghosts after the upgrade as their events gave before it."""

import json
import sqlite3
from base64 import b64encode
from contextlib import aclosing, closing

import pytest
import redis

from quickhit.client import Rejected
from quickhit.engine.recording import Recording
from quickhit.games.quickhit.messages import Skip
from quickhit.protocol import Leave, Stop
from quickhit.store import open_store
from quickhit.store.format_4 import paces
from quickhit.testing import start_server
from store.samples import alter, sample, sqlite_sample
from support.table import Table

# The finished match in each sample of format 1, and the times that the releases read from its events.
MATCH, REDIS_MATCH = "1c94e3eVk5QBaeeVsmslY2Y", "1c94e3ew04zgkTdBJj-GxAh"
TIMES_MS = {
    MATCH: [502, 501, 501, 501, 501, 500, 501, 500, 500, 501, 501, 501, 500, 501, 500, 501, 501, 501, 501, 500, 501, 0],
    REDIS_MATCH: [
        502, 502, 501, 502, 501, 502, 501, 501, 501, 501, 501, 501, 501, 501, 501, 501, 501, 501, 501, 501, 501, 0,
    ],
}  # fmt: skip


@pytest.fixture(params=["sqlite", "redis"])
async def stored(request, tmp_path, format):
    async with sample(request.param, format, tmp_path) as store:
        yield store


def serving(stored):
    return start_server(store=stored, keep_days=0, allow_volatile_store=True)


def match_in(stored):
    return REDIS_MATCH if stored.startswith("redis://") else MATCH


async def assert_gives_the_ghost(stored, match):
    async with serving(stored) as server:
        await (await server.player()).create("quickhit", ghost=match)
        record = await server._inner.node.store.record(match)
    ghost = Table("quickhit", ghost=match, record=record.summary).state.setup.ghost
    assert (ghost.name, ghost.times_ms, ghost.hits, ghost.reason) == ("小明", TIMES_MS[match], 21, "cleared")


def copy_the_match_into(stored, folder, monkeypatch):
    """Format 3 kept the records of format 1 as they were, and stored a long replay in pieces."""
    folder.mkdir()
    with closing(sqlite3.connect(sqlite_sample(1, folder))) as db:
        ended, summary, events = db.execute(
            "SELECT ended, summary, events FROM matches WHERE id = ?", (MATCH,)
        ).fetchone()
    monkeypatch.setattr("quickhit.engine.recording.PIECE_BYTES", 1000)
    recording, pieces = Recording(), []
    for event in json.loads(events):
        recording.move_to(event.pop("at"))
        recording.add(json.dumps(event).encode())
        pieces += recording.hand_over(MATCH)
    assert len(pieces) > 1
    if stored.startswith("redis://"):
        fields = {"ended": ended, "previous": "", "summary": summary, "events": recording.finish()}
        with redis.Redis.from_url(stored) as client:
            client.hset(f"qh:match:{MATCH}", mapping=fields | {f"piece:{it.key}": b64encode(it.data) for it in pieces})
    else:
        with closing(sqlite3.connect(stored)) as db, db:
            db.execute("INSERT INTO matches VALUES (?, ?, NULL, ?, ?)", (MATCH, ended, summary, recording.finish()))
            db.executemany("INSERT INTO pieces VALUES (?, ?, ?)", [(MATCH, it.key, it.data) for it in pieces])


def set_checkpoints(stored, checkpoint):
    """No event follows them."""
    if stored.startswith("redis://"):
        with redis.Redis.from_url(stored) as client:
            for key in client.keys("qh:room:*"):
                if client.hexists(key, "checkpoint"):
                    room = key.removeprefix(b"qh:room:")
                    version = client.hget("qh:versions", room)
                    client.hset(key, mapping={"checkpoint": checkpoint, "checkpoint_version": version})
    else:
        with closing(sqlite3.connect(stored)) as db, db:
            db.execute("UPDATE log SET data = ? WHERE is_checkpoint", (checkpoint,))
            db.execute("UPDATE log SET data = CAST('[]' AS BLOB) WHERE NOT is_checkpoint AND data IS NOT NULL")


@pytest.mark.parametrize("format", [1])
async def test_a_record_of_format_1_gives_the_same_ghost(stored):
    await assert_gives_the_ghost(stored, match_in(stored))


@pytest.mark.parametrize("format", [3])
async def test_so_does_one_that_format_3_holds_in_pieces(stored, tmp_path, monkeypatch):
    copy_the_match_into(stored, tmp_path / "format 1", monkeypatch)
    await assert_gives_the_ghost(stored, MATCH)


@pytest.mark.parametrize("format", [1])
@pytest.mark.parametrize("step", ["add_paces", "checkpoint_with_times"])
async def test_an_interrupted_upgrade_is_finished_by_the_next_start(stored, monkeypatch, step):
    with monkeypatch.context() as patch:
        patch.setattr(paces, step, lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            await open_store(stored, allow_volatile=True)
    await assert_gives_the_ghost(stored, match_in(stored))


@pytest.mark.parametrize("format", [1])
async def test_a_record_whose_events_do_not_fit_it_has_no_ghost(stored):
    alter(stored, lambda data: data.replace(b'"hits":21', b'"hits":22'))
    async with serving(stored) as server:
        with pytest.raises(Rejected, match=r"incomplete.*no_such_match"):
            await (await server.player()).create("quickhit", ghost=match_in(stored))


def match_under_way():
    """Ann hits a prompt, skips one and gets one wrong. Bob hits one and leaves. Cai does nothing."""
    table = Table("quickhit", rules="words", on_wrong="retry")
    ann, bob, _ = table.start("bob", "cai")
    ann.type(after_ms=700), bob.type(after_ms=100)
    table.wait(400)
    ann.do(Skip(2)), bob.do(Leave()), ann.type("wrong", after_ms=300)
    return table, ann


@pytest.mark.parametrize("format", [1])
async def test_a_match_under_way_gets_the_times_that_it_would_have_had(stored, monkeypatch):
    """The checkpoint is a new one less its times, since the sample has none from the middle of a match."""
    table, ann = match_under_way()
    monkeypatch.setattr("quickhit.engine.log.SLACK_BYTES", -(1 << 30))
    ann.type(after_ms=200)
    expected, old = (json.loads(table.room.log._base) for _ in range(2))
    times = [run.pop("times_ms", None) for run in old["state"]["play"]["runs"].values()]
    assert times == [[700, 500, 500], [800, 400], None]

    set_checkpoints(stored, json.dumps(old).encode())
    store = await open_store(stored, allow_volatile=True)
    async with aclosing(store.logs(with_sleeping=False)) as logs:
        upgraded = [json.loads(log.checkpoint) async for log in logs if log.checkpoint]
    await store.close()
    assert upgraded == [expected]


def test_the_paces_from_events_are_those_that_a_match_stores_today():
    table, ann = match_under_way()
    ann.do(Stop())
    record = table.store.record(ann.last("match_over")["match"])
    old = json.loads(record.summary)
    assert old.pop("paces")["ann"] == {"times_ms": [700, 500, 300], "skipped": [2]}
    paces.add_paces(old, record.events, {})
    assert (old, paces.lacks_paces(old)) == (json.loads(record.summary), False)


def test_a_record_with_damaged_events_is_left_as_it_is():
    match = {"game": "quickhit", "standings": [{"player": "ann"}]}
    for events in (b"", b'[{"player":"ann"', b'{"pieces":["////"]}', b'{"pieces":[],"stored":["gone"]}'):
        paces.add_paces(match, events, {})
        assert paces.lacks_paces(match)
