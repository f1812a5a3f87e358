"""A long replay is compressed and stored as it grows."""

import gzip

import pytest

from quickhit.engine.replays import beginning_of
from quickhit.store.base import Log
from support.play import type_prompts
from support.rulesets import quickhit_rules
from support.web import fetch


@pytest.mark.parametrize("piece_bytes", [300, 1 << 20], ids=["packed", "plain"])
async def test_it_is_whole_after_a_restart_for_any_reader(start, monkeypatch, piece_bytes):
    monkeypatch.setattr("quickhit.engine.recording.PIECE_BYTES", piece_bytes)
    monkeypatch.setattr("quickhit.engine.replays.SLICE_BYTES", 100)
    monkeypatch.setattr("quickhit.engine.replays.PIECES_A_READ", 3)
    monkeypatch.setattr("quickhit.engine.log.SLACK_BYTES", 0)
    server = await start(rules=quickhit_rules((3, 20, 600, 1), alphabet=',{"at:'))
    ann, _ = await server.match("quickhit", rules="test")
    await type_prompts(server, ann, 10)
    await ann.expect("hit", n=10)
    await server.restart()
    await ann.connect()
    await type_prompts(server, ann, 10)
    await server.advance(30)
    match = (await ann.expect("match_over")).match

    node, path = server._inner.node, f"api/matches/{match}"
    packed = beginning_of(await node.store.record(match))
    assert (len(packed.stored) > 10 > len(packed.pieces)) if piece_bytes == 300 else packed is None
    plain, zipped = await fetch(server.url, path), await fetch(server.url, path, Accept_Encoding="gzip")
    assert gzip.decompress(zipped.body) == plain.body
    events = plain.json()["events"]
    assert [it["n"] for it in events if it["type"] == "hit"] == list(range(1, 21))
    assert (events[0]["type"], events[-1]["type"], plain.json()["id"]) == ("countdown", "match_over", match)


async def test_a_piece_whose_append_lost_is_stored_with_the_next(start, monkeypatch):
    monkeypatch.setattr("quickhit.engine.recording.PIECE_BYTES", 1)
    server = await start(rules=quickhit_rules((3, 3, 600, 1)))
    [ann] = await server.match("quickhit", players=1, rules="test")
    store = server._inner.node.store

    async def losing(batch):
        monkeypatch.delattr(store, "append")
        assert batch[0].pieces
        return [Log(it.version, []) for it in batch]

    monkeypatch.setattr(store, "append", losing)
    await type_prompts(server, ann, 3)
    record = (await fetch(server.url, f"api/matches/{(await ann.expect('match_over')).match}")).json()
    assert [it["n"] for it in record["events"] if it["type"] == "hit"] == [1, 2, 3]
