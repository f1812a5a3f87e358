import asyncio

import msgspec
import pytest
from websockets.exceptions import ConcurrencyError

from quickhit.client import Client, Left, Prompt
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


def test_the_client_skips_what_a_newer_server_adds_but_not_a_malformed_message():
    assert Client._decode('{"type":"novelty","n":1}') is None
    assert Client._decode('{"type":"left","reason":"closed","novelty":1}') == Left("closed")
    with pytest.raises(msgspec.ValidationError, match="reason"):
        Client._decode('{"type":"left"}')
