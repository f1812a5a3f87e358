"""Limits for one address. Loopback plays a trusted proxy, so that a test can come from any address."""

import asyncio

import pytest

from network.wire import exchange, request
from quickhit.client import Client, Rejected
from quickhit.options import Options
from support.process import ServerProcess
from support.web import eventually, fetch, metrics

HERE, THERE = "192.0.2.1", "192.0.2.2"


@pytest.fixture
def limited(start_quickhit):
    return lambda **options: start_quickhit(**{"message_rate": 1000, "trusted_proxy": "127.0.0.1"} | options)


@pytest.fixture
def greeted(dial):
    async def greeted(server, address):
        wire = await dial(server.url, X_Forwarded_For=address)
        assert await wire.outcome("hello", name="Ann") == "welcome"
        return wire

    return greeted


async def test_an_address_with_all_its_connections_gets_429_until_one_closes(limited, dial):
    server = await limited(max_per_address=2)

    async def status(address=HERE):
        wire = await dial(server.url, X_Forwarded_For=address)
        wire.abort()
        return wire.status

    first, _ = [await dial(server.url, X_Forwarded_For=HERE) for _ in range(2)]
    assert [await status(), await status(THERE)] == [429, 101]
    first.abort()
    await eventually(status, 101)


@pytest.mark.parametrize(
    ("proxies", "first", "second", "same_address"),
    [
        ([], HERE, THERE, True),
        (["10.0.0.0/8"], HERE, THERE, True),
        (["127.0.0.1"], HERE, THERE, False),
        (["127.0.0.1"], f"203.0.113.1, {HERE}", f"203.0.113.2, {HERE}", True),
        (["127.0.0.1", "10.0.0.0/8"], f"{HERE}, 10.0.0.1", f"{THERE}, 10.0.0.1", False),
        (["127.0.0.1"], f"{HERE}, unknown", "", True),
        (["127.0.0.1"], HERE, f"::ffff:{HERE}", True),
        (["127.0.0.1"], f"{HERE}:5123", f"{THERE}:5123", False),
        (["127.0.0.1"], f"{HERE}:5123", HERE, True),
        (["127.0.0.1", "10.0.0.0/8"], f"{HERE}:1, 10.0.0.1:2", f"{THERE}:1, 10.0.0.1:2", False),
        (["127.0.0.1"], "[2001:db8:0:1::1]:5123", "[2001:db8:0:2::1]:5123", False),
        (["127.0.0.1"], "[2001:db8::1]:5123", "2001:db8::2", True),
        (["127.0.0.1"], "[2001:db8::1]", "2001:db8::2", True),
        (["127.0.0.1"], "2001:db8::1", "2001:db8::ffff:2", True),
        (["127.0.0.1"], "2001:db8:0:1::1", "2001:db8:0:2::1", False),
    ],
)
async def test_only_what_a_trusted_proxy_forwards_is_believed(limited, dial, proxies, first, second, same_address):
    server = await limited(max_per_address=1, trusted_proxy=proxies)
    statuses = [(await dial(server.url, X_Forwarded_For=it)).status for it in (first, second)]
    assert statuses == [101, 429 if same_address else 101]


async def test_an_address_that_has_used_up_its_wrong_codes_learns_nothing_more(limited, greeted):
    server = await limited(max_per_address=8)
    code = (await (await server.player()).create("quickhit")).code
    guesser, neighbour, stranger = [await greeted(server, it) for it in (HERE, HERE, THERE)]
    assert [await guesser.outcome("join", code=code) for _ in range(10)] == ["room"] * 10
    assert [await guesser.outcome("join", code="WRONG") for _ in range(4)] == ["no_such_room"] * 3 + ["too_many"]
    assert [await it.outcome("join", code=code) for it in (neighbour, stranger)] == ["too_many", "room"]


async def test_one_guesser_does_not_use_up_the_wrong_codes_of_the_whole_class(limited, greeted):
    server = await limited()
    guesser, classmate = await greeted(server, HERE), await greeted(server, HERE)
    assert [await guesser.outcome("join", code="WRONG") for _ in range(61)] == ["no_such_room"] * 60 + ["too_many"]
    assert await classmate.outcome("join", code="WRONG") == "no_such_room"


async def test_an_address_opens_only_so_many_rooms(limited, greeted):
    server = await limited(max_per_address=8)
    maker, stranger = await greeted(server, HERE), await greeted(server, THERE)
    outcomes = [await maker.outcome(command, game="rps") for command in ("create", "create", "create", "queue")]
    assert outcomes == ["room", "room", "too_many", "too_many"]
    assert await stranger.outcome("create", game="rps") == "room"


async def test_an_address_makes_only_so_many_players_and_resuming_is_free(limited, dial):
    server = await limited(max_per_address=8)

    async def hello(address, **token):
        wire = await dial(server.url, X_Forwarded_For=address)
        reply = await wire.ask("hello", name="Ann", **token)
        wire.abort()
        return reply

    replies = [await hello(HERE) for _ in range(5)]
    assert [it.get("code") for it in replies] == [None] * 4 + ["too_many"]
    assert (await hello(HERE, token="unknown"))["code"] == "too_many"
    assert (await hello(HERE, token=replies[0]["token"]))["player"] == replies[0]["player"]
    assert (await hello(THERE))["type"] == "welcome"


async def test_an_address_makes_only_so_many_api_requests_and_pages_are_free(limited):
    server = await limited(max_per_address=6)

    async def status(path, address=HERE):
        return (await fetch(server.url, path, X_Forwarded_For=address)).status

    assert [await status("api/rules") for _ in range(16)] == [200] * 15 + [429]
    assert [await status(""), await status("healthz"), await status("api/rules", THERE)] == [200] * 3


async def test_rate_0_turns_the_limits_for_an_address_off(limited, greeted):
    server = await limited(max_per_address=1, message_rate=0)
    for _ in range(3):
        assert await (await greeted(server, HERE)).outcome("create", game="rps") == "room"


async def test_a_school_of_500_behind_one_address_fits_the_default_limits(stack):
    server = await stack.enter_async_context(ServerProcess(":memory:", "--message-rate", Options().message_rate))
    school = [Client(server.url, f"Pupil {number}") for number in range(500)]

    async def arrive(pupil):
        await pupil.connect()
        for _ in range(2):
            with pytest.raises(Rejected, match="no_such_room"):
                await pupil.join("WRONG")
        return (await pupil.create("quickhit", start="host")).code

    async def load_page(_):
        requests = (request(f"api/{it}") for it in ("rules", "server", "rooms"))
        return {int((await exchange(server.url, it)).split()[1]) for it in requests}

    async def players_and_rooms():
        now = await metrics(server.url)
        return now["quickhit_players"], now["quickhit_rooms"]

    try:
        assert set.union(*await asyncio.gather(*map(load_page, school))) == {200}
        codes = await asyncio.gather(*map(arrive, school))
        await asyncio.gather(*(pupil.join(codes[number // 25 * 25]) for number, pupil in enumerate(school)))
        # The old room is left only after the new one has answered.
        await eventually(players_and_rooms, (500, 20))
        now = await metrics(server.url)
    finally:
        await asyncio.gather(*(pupil.close() for pupil in school))
    assert not [name for name in now if "refusals" in name or "too_many" in name]
