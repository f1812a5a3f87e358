"""The fixtures for crashes, bad networks, silence and pace, as another project uses them."""

import sys

import pytest

from quickhit import client, games
from quickhit.client import Closed
from support.command import run
from support.rulesets import quickhit_rules


@pytest.mark.parametrize("store", ["default", "sqlite", "redis"])
async def test_a_restart_is_a_crash_that_loses_no_move(start_quickhit, store, tmp_path, request):
    stores = {"sqlite": lambda: tmp_path / "a.db", "redis": lambda: request.getfixturevalue("redis_url")}
    server = await start_quickhit(**({"store": stores[store]()} if store in stores else {}))
    ann, bob = await server.match("rps")
    url = server.url
    for number in (1, 2):
        await server.advance(20)
        await ann.throw(number, "rock")
        await server.restart()
        with pytest.raises(Closed, match="1006"):
            async for _ in bob:
                pass
        await ann.connect()
        await bob.connect()
        assert (await bob.expect("round", round=number, thrown=[ann.id])).ms_left > 25_000
        await bob.throw(number, "scissors")
        await ann.expect("round_over", round=number, winner=ann.id)
    assert server.url == url


async def test_a_drop_starts_the_grace_period_at_once(start_quickhit):
    server = await start_quickhit(grace=5)
    ann, bob = await server.match("rps")
    await bob.drop()
    await server.advance(4.5)
    await bob.connect()
    await bob.expect("round")
    await bob.drop()
    with pytest.raises(Closed, match="1006"):
        await bob.receive()
    await server.advance(5)
    await ann.expect("match_over", reason="forfeit", winner=ann.id)


async def test_a_move_that_is_on_its_way_is_lost_in_a_drop(quickhit_server):
    ann = await quickhit_server.player(latency=0.05)
    await ann.create("rps", opponent="computer")
    await ann.ready()
    await ann.expect("round")
    await ann.throw(1, "rock")
    await ann.drop()
    await ann.connect()
    await ann.expect("round", round=1, hand=None)


async def test_latency_is_in_seconds(quickhit_server):
    with pytest.raises(ValueError, match="0 to 4 seconds, not 200"):
        await quickhit_server.player(latency=200)


async def test_expect_nothing_sees_what_others_caused_and_reads_nothing(quickhit_server):
    ann, bob = await quickhit_server.player(), await quickhit_server.player(latency=0.05)
    await bob.join((await ann.create("rps")).code)
    await ann.ready()
    await ann.expect_nothing("round")
    await bob.ready()
    with pytest.raises(AssertionError, match=r"(?s)Ann expected no round, but one came.*round=1"):
        await ann.expect_nothing("round")
    await ann.expect_nothing(client.Round, round=2)
    await ann.expect("round", round=1)
    await ann.expect_nothing("error")
    await ann.drop()
    with pytest.raises(AssertionError, match="no open socket"):
        await ann.expect_nothing("round")


async def two_typists(server, game, **create):
    ann, bob = await server.player(), await server.player(latency=0.1)
    await bob.join((await ann.create(game, **create)).code)
    await ann.ready()
    await bob.ready()
    return ann, bob


@pytest.mark.parametrize(
    ("game", "create", "reason"),
    [
        ("quickhit", {"rules": "lines"}, "cleared"),
        ("race", {"text": "A short text is typed word by word, to its very end."}, "cleared"),
        ("race", {"text": "小河从村边流过，两岸都是柳树。"}, "cleared"),
        ("race", {"rules": "timed", "seconds": 15}, "timeout"),
    ],
)
async def test_typists_keep_their_pace_at_any_latency(start_quickhit, game, create, reason):
    server = await start_quickhit(rules=quickhit_rules((10, 4, 60, 1), (20, 4, 60, 1), name="lines"), countdown=3)
    ann, bob = await two_typists(server, game, **create)
    assert [it.reason for it in await server.type_at({ann: 60, bob: 80})] == [reason, reason]
    first, second = (await ann.expect("match_over", winner=bob.id)).standings
    assert (first.speed, second.speed) == (pytest.approx(80, rel=0.02), pytest.approx(60, rel=0.02))
    assert first.ping >= 99 and second.ping < first.ping


async def test_a_slow_typist_goes_on_from_the_open_prompt_and_runs_out_of_time(start_quickhit):
    server = await start_quickhit(rules=quickhit_rules((10, 9, 60, 1), name="lines"))
    [ann] = await server.match("quickhit", players=1, rules="lines")
    await ann.answer(1, (await ann.expect("prompt")).text)
    await ann.expect("prompt", n=2)
    [over] = await server.type_at({ann: 5})
    assert (over.reason, over.hits) == ("timeout", 3)
    await ann.expect_nothing("error")
    with pytest.raises(AssertionError, match="Ann has no run to type"):
        await server.type_at({ann: 5})


THEIR_TEST = """
import pytest


@pytest.mark.asyncio
async def test_theirs(quickhit_server):
    ann, _ = await quickhit_server.match("quickhit")
    await ann.answer((await ann.expect("prompt")).n, "wrong")
    assert (await ann.expect("run_over")).hits == 1


def test_without_players():
    raise ValueError
"""


async def test_a_failing_tests_report_has_what_each_player_sent_and_got(tmp_path):
    (tmp_path / "test_theirs.py").write_text(THEIR_TEST, encoding="utf-8")
    report = (await run(sys.executable, "-m", "pytest", cwd=tmp_path)).stdout
    _, section = report.split("the last messages of each player")
    of_ann, of_bob = section.split("\nBob (")
    assert '\n  sent {"type":"answer","n":1,"text":"wrong"' in of_ann
    assert '\n  got  {"type":"prompt"' in of_bob and "2 failed" in of_bob


@pytest.mark.parametrize("game", games.NAMES)
async def test_match_starts_every_game(quickhit_server, game):
    ann, *_ = await quickhit_server.match(game)
    await ann.expect("room", phase="playing")
