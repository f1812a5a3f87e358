"""A long replay is compressed as it grows, and stored as it is served."""

import gzip
import json

import pytest

from quickhit.store.base import GZIP_HEADER
from support.play import type_prompts
from support.rulesets import quickhit_rules
from support.web import fetch


@pytest.mark.parametrize("piece_bytes", [300, 1 << 20], ids=["packed", "plain"])
async def test_it_is_whole_after_a_restart_for_any_reader_and_gives_one_players_events(start, monkeypatch, piece_bytes):
    monkeypatch.setattr("quickhit.engine.recording.PIECE_BYTES", piece_bytes)
    monkeypatch.setattr("quickhit.engine.replays.SLICE_BYTES", 100)
    monkeypatch.setattr("quickhit.engine.log.SLACK_BYTES", 0)
    server = await start(rules=quickhit_rules((3, 20, 600, 1), alphabet=',{"at:'))
    ann, bob = await server.match("quickhit", rules="test")
    await type_prompts(server, ann, 10)
    await ann.expect("hit", n=10)
    await server.restart()
    await ann.connect()
    await type_prompts(server, ann, 10)
    await server.advance(30)
    match = (await ann.expect("match_over")).match

    node, path = server._inner.node, f"api/matches/{match}"
    assert (await node.store.record(match)).events.startswith(GZIP_HEADER) is (piece_bytes == 300)
    plain, zipped = await fetch(server.url, path), await fetch(server.url, path, Accept_Encoding="gzip")
    assert gzip.decompress(zipped.body) == plain.body
    events = plain.json()["events"]
    assert [it["n"] for it in events if it["type"] == "hit"] == list(range(1, 21))
    assert (events[0]["type"], events[-1]["type"], plain.json()["id"]) == ("countdown", "match_over", match)
    for player in (ann, bob):
        record, _ = await node.replays.with_events_of(player.id, await node.store.record(match, with_events=False))
        assert json.loads(record)["events"] == [it for it in events if it.get("player") == player.id]
