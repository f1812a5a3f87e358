import asyncio
import sys

import pytest
from websockets.exceptions import ConcurrencyError

from quickhit.client import Pong, Prompt, Rejected, Room
from quickhit.testing import start_server
from support.command import run
from support.process import free_port


async def test_a_failed_expect_shows_what_arrived_in_its_place(quickhit_server):
    [ann] = await quickhit_server.match("quickhit", players=1)
    await ann.expect(Prompt)
    await ann.answer(1, "nope")
    await ann.answer(1, "again")
    with pytest.raises(AssertionError, match=r"(?s)Ann expected hit, but an error came.*RunOver.*'nope'.*'stale'"):
        await ann.expect("hit")
    with pytest.raises(AssertionError, match=r"expected room with {'phase': 'playing'}, but 0.01 s passed.*nothing"):
        await ann.expect("room", phase="playing", timeout=0.01)


async def test_a_match_has_started_when_it_is_handed_out_whatever_the_systems_proxy(quickhit_server, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{free_port()}")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    host, ann, _ = await quickhit_server.match("rps", players=3, watch=True)
    await ann.throw(1, "rock")
    await host.expect("thrown", player=ann.id)


async def test_expect_refuses_a_name_that_no_message_has(quickhit_server):
    ann = await quickhit_server.player()
    with pytest.raises(ValueError, match="no message 'promt'"):
        await ann.expect("promt")
    with pytest.raises(ValueError, match="prompt has no field 'txt'"):
        await ann.expect("prompt", txt="a")


async def test_a_second_reader_of_one_player_is_refused_and_takes_nothing(quickhit_server):
    ann = await quickhit_server.player()
    first = asyncio.create_task(ann.expect("pong"))
    await ann.expect_nothing("pong")
    with pytest.raises(ConcurrencyError):
        await ann.expect("room", timeout=1)
    await ann.send("ping")
    await first


async def test_a_player_still_hears_after_a_test_cancels_stray_tasks(quickhit_server):
    before = asyncio.all_tasks()
    ann = await quickhit_server.player()
    strays = asyncio.all_tasks() - before
    assert strays
    for task in strays:
        task.cancel()
    await ann.send("ping")
    with pytest.raises(AssertionError, match="one came"):
        await ann.expect_nothing("pong")


async def test_expect_takes_a_predicate_with_or_without_a_type(quickhit_server):
    ann, bob, cai = [await quickhit_server.player() for _ in range(3)]
    code = (await ann.create("race")).code
    for guest in (bob, cai):
        await guest.join(code)
        await quickhit_server.settle()
    await ann.expect_nothing("room", lambda room: len(room.players) > 3)
    with pytest.raises(AssertionError, match="no room that fits the predicate, but one came"):
        await ann.expect_nothing(Room, lambda room: len(room.players) == 2)
    assert (await ann.expect("room", lambda room: len(room.players) > 2, phase="lobby")).players[2].id == cai.id
    await ann.send("history")
    await ann.call("history")
    await ann.send("ping")
    assert await ann.expect(lambda message: isinstance(message, Pong)) == Pong()
    with pytest.raises(TypeError, match="not 'lobby'"):
        await ann.expect("room", "lobby")
    with pytest.raises(ValueError, match="name the type"):
        await ann.expect(bool, phase="lobby")


async def test_settle_delivers_even_what_waits_to_be_merged_and_moves_no_clock(quickhit_server):
    server = quickhit_server
    ann, bob = await server.player(latency=0.05), await server.player(latency=0.05)
    with server._clock.held():
        before = server.time()
        await bob.join((await ann.create("race", text="one two three")).code)
        await bob.ready()
        await server.settle()
        assert [seat.ready for seat in ann.room.players] == [False, True]
        await ann.ready(wait=True)
        for n, word in ((1, "one "), (2, "two ")):
            await bob.enter(n, word)
            await server.settle()
            await ann.expect("lanes", lambda it, n=n: [1, n + 1] in [[*lane[:2]] for lane in it.lanes], timeout=0)
        assert server.time() == before


async def test_an_abandoned_settle_leaves_nothing_to_read(quickhit_server):
    ann = await quickhit_server.player(latency=0.1)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(quickhit_server.settle(), 0.01)
    await ann.expect_nothing("error")


async def slow_typist(player, sleep):
    """Takes three seconds for a word."""
    words = (await player.expect("text")).words
    await player.expect("go")
    for n, word in enumerate(words, 1):
        await sleep(3)
        await player.enter(n, word, wait=True)
    return await player.expect("run_over", player=player.id)


@pytest.mark.parametrize("driver", ["advance", "type_at"])
async def test_a_bot_waits_on_the_servers_clock(start_quickhit, driver):
    server = await start_quickhit(countdown=3)
    ann, bot = await server.match("race", text="one two three four five")
    typing = asyncio.create_task(slow_typist(bot, server.sleep))
    await (server.advance(60) if driver == "advance" else server.type_at({ann: 10}))
    assert typing.done()
    assert (typing.result().reason, typing.result().ms) == ("cleared", pytest.approx(15_000, abs=100))


async def test_type_at_spends_no_time_on_indentation(quickhit_server):
    ann, bob = await quickhit_server.match("race", text="if late:\n        run()\n\nrest()")
    overs = await quickhit_server.type_at({ann: 60, bob: 30})
    assert [(it.score, round(it.speed)) for it in overs] == [(21, 60), (21, 30)]


async def test_sleep_ends_at_its_time_whether_that_is_skipped_or_passes(quickhit_server):
    server = quickhit_server
    sleeping = asyncio.create_task(server.sleep(1000))
    await server.advance(900)
    assert not sleeping.done()
    await server.advance(100)
    assert sleeping.done()
    before = server.time()
    await server.sleep(0.02)
    assert server.time() - before > 0.019


async def test_a_bot_that_never_waits_does_not_stop_the_clock(quickhit_server):
    async def chatter(player):
        while True:
            await player.ping()

    chatting = asyncio.create_task(chatter(await quickhit_server.player()))
    before = quickhit_server.time()
    await quickhit_server.advance(1000)
    assert quickhit_server.time() - before >= 999.999 and chatting.cancel()


async def test_an_unknown_keyword_of_the_fixtures_is_named(start_quickhit, quickhit_server):
    with pytest.raises(TypeError, match=r"no option 'graec'\. It takes .* grace, hands, "):
        await start_quickhit(graec=1)
    with pytest.raises(TypeError, match="'latnecy'"):
        await quickhit_server.player(latnecy=1)
    with pytest.raises(Rejected, match="`secnods`"):
        await quickhit_server.match("race", secnods=15)


UNREAD_ERRORS = """
import asyncio
import pytest

pytestmark = pytest.mark.asyncio

async def test_unread(quickhit_server):
    ann, bob = await quickhit_server.match("rps")
    await ann.throw(1, "rok")
    await ann.expect_nothing("round_over")

async def test_in_a_bots_task(quickhit_server):
    ann, bob = await quickhit_server.match("rps")

    async def bot():
        await ann.throw(1, "rok")
        await ann.expect("round_over")

    await asyncio.wait([asyncio.create_task(bot())])

async def test_closed_at_once(quickhit_server):
    ann, bob = await quickhit_server.match("rps")
    await ann.throw(1, "rok")
    await ann.close()

async def test_still_on_its_way(start_quickhit):
    ann = await (await start_quickhit()).player(latency=0.1)
    await ann.ready()

async def test_left_on_an_earlier_socket(quickhit_server):
    [ann] = await quickhit_server.match("quickhit", players=1)
    await ann.answer(9, "late")
    await ann.create("rps")
    await ann.connect()

async def test_read_late(quickhit_server):
    ann, bob = await quickhit_server.match("rps")
    await ann.throw(1, "rok")
    await ann.expect_nothing("round_over")
    await ann.expect("error", code="bad_hand")

async def test_skipped(quickhit_server):
    await (await quickhit_server.player()).ready()
    pytest.skip()
"""


async def test_an_error_that_a_player_never_read_fails_the_test(tmp_path):
    (tmp_path / "test_theirs.py").write_text(UNREAD_ERRORS, encoding="utf-8")
    report = (await run(sys.executable, "-m", "pytest", "-rp", cwd=tmp_path)).stdout
    assert " 5 failed, 1 passed, 1 skipped in " in report and "PASSED test_theirs.py::test_read_late" in report
    for code in ("bad_hand", "not_now", "stale"):
        assert f"Ann never read this error: Error(code='{code}', message=" in report


async def test_an_unread_error_fails_a_server_that_is_no_fixture():
    with pytest.raises(AssertionError, match=r"Ann never read this error.*not in a room"):
        async with start_server() as server:
            await (await server.player()).ready()
