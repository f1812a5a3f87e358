import asyncio

import pytest

import quickhit
from quickhit.client import Client, Rejected, Room

REFUSAL = r"does not allow that name.*\(bad_name\)"


@pytest.fixture
def blocked(tmp_path):
    (file := tmp_path / "blocked.txt").write_text("ass\n", "utf-8")
    return file


async def test_hello_and_rename_refuse_a_blocked_name(blocked):
    async with quickhit.serve(port=0, store=":memory:", blocked_names=blocked) as url:
        with pytest.raises(Rejected, match=REFUSAL):
            await Client(url, "A 5 5").connect()
        async with Client(url, "Cassandra") as cassandra:
            await cassandra.send("rename", name="BigAss")
            assert (await anext(aiter(cassandra))).code == "bad_name"


async def test_a_stored_name_that_is_now_blocked_has_to_change_in_its_seat_too(blocked, tmp_path):
    async with quickhit.serve(port=0, store=tmp_path / "store.db") as url:
        rude = Client(url, "Ass")
        before = await rude.connect()
        await rude.create("quickhit", keep=True)
    await rude.close()
    async with quickhit.serve(port=0, store=tmp_path / "store.db", blocked_names=blocked) as url:
        with pytest.raises(Rejected, match=REFUSAL):
            await Client(url, "Ass", before.token).connect()
        async with Client(url, "Ann", token=before.token) as ann:
            seats = (message.players[0] async for message in ann if isinstance(message, Room))
            async with asyncio.timeout(10):
                assert await anext(seat.id async for seat in seats if seat.label == "Ann") == before.player
