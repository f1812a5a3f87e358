"""The game in tests/tiny gets all that the others have, and shared code does not know of it."""

import pytest

from support.play import refused
from support.web import fetch
from tiny import Tiny, start_tiny


async def test_it_plays_survives_a_restart_and_is_replayed_and_ranked(store_url):
    async with start_tiny(store=store_url) as server:
        ann, bob = await server.match("tiny", goal=2)
        await ann.send("tap", n=1)
        await refused(ann, "stale", "tap", n=1)
    async with start_tiny(store=store_url) as server:
        ann, bob = [await server.player(token=player.token) for player in (ann, bob)]
        await bob.expect("room", state=[{"player": ann.id, "taps": 1}, {"player": bob.id, "taps": 0}])
        await bob.send("tap", n=1)
        await server.advance(0)
        await ann.send("tap", n=2)
        over = await bob.expect("match_over", winner=ann.id)

        events = (await fetch(server.url, f"api/matches/{over.match}")).json()["events"]
        taps = [(it["player"], it["taps"]) for it in events if it["type"] == "tapped"]
        assert taps == [(ann.id, 1), (bob.id, 1), (ann.id, 2)]
        await bob.leave()


async def test_it_has_its_rules_its_queue_its_leaderboard_and_its_own_events(store_url):
    async with start_tiny(store=store_url) as server:
        assert (await fetch(server.url, "api/rules")).json()["rules"][-1] == {"name": "tiny", "game": "tiny", "goal": 3}
        ann, bob = await server.player(), await server.player()
        await ann.queue("tiny")
        await bob.queue("tiny")
        await ann.expect("room", phase="playing")
        await ann.send("tap", n=1)
        await server.advance(0)
        await bob.leave()
        await ann.expect("match_over", reason="forfeit")
        entries = (await fetch(server.url, "api/leaderboard?rules=tiny")).json()["entries"]
        assert [(it["rank"], it["name"], it["taps"]) for it in entries] == [(1, "Ann", 1), (2, "Bob", 0)]


async def test_no_game_takes_the_options_or_moves_of_another():
    async with start_tiny() as server:
        ann, _ = await server.match("tiny")
        await refused(ann, "not_now", "throw", round=1, hand="rock")
        assert "`words`" in await refused(ann, "bad_message", "create", game="tiny", words=["a"])
        assert "`opponent`" in await refused(ann, "bad_message", "create", game="tiny", opponent="computer")
        assert "`goal`" in await refused(ann, "bad_message", "create", game="rps", goal=1)
        await ann.create("tiny", words=None, opponent="human")
        assert "`on_wrong`" in await refused(ann, "bad_message", "configure", on_wrong="end")


@pytest.mark.provokes_fault
async def test_an_event_that_its_game_forgot_to_list_fails_at_once_and_not_at_the_next_restart(monkeypatch):
    monkeypatch.setattr(Tiny, "events", Tiny.events[1:])
    async with start_tiny() as server:
        ann, _ = await server.match("tiny")
        await refused(ann, "internal", "tap", n=1)
