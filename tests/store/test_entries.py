"""What every store must do with entries."""

import time

import pytest

from quickhit.entries import Entry, PersonErasure, erasure, person_owner
from quickhit.store import open_store
from quickhit.store.base import DAY_MS, Append, Player
from quickhit.store.scanning import scan

NOW = time.time_ns() // 1_000_000


@pytest.fixture
async def store(store_url):
    store = await open_store(store_url)
    yield store
    await store.close()


async def read(store, owner, **options):
    return [(it.key, it.data) async for page in scan(store, owner, **options) for it in page]


async def test_entries_are_put_and_deleted_in_order(store):
    changes = [("a", b"1"), ("ab", "小明".encode()), ("b", b"1"), ("b", None), ("c", None), ("c", b""), ("a", b"2")]
    await store.put_entries([Entry("o", *it) for it in changes] + [Entry("other", "a", b"3")])
    assert await read(store, "o") == [("a", b"2"), ("ab", "小明".encode()), ("c", b"")]
    await store.put_entries([Entry("o", "a", None), Entry("o", "ab", b"4")])
    await store.put_entries([])
    assert await store.entries_at("o", ["c", "a", "ab"]) == [Entry("o", "c", b""), Entry("o", "ab", b"4")]
    assert await store.entries_at("o", ["c"]) == [Entry("o", "c", b"")]
    assert await store.entries_at("o", []) == await store.entries_at("nobody", ["a"]) == []
    assert await read(store, "other") == [("a", b"3")]


async def test_a_range_has_its_start_and_not_its_end(store):
    await store.put_entries([Entry("o", key, b"z") for key in ("a", "b", "b:1", "c", "c:1")])

    async def keys(*arguments):
        return [it.key for it in await store.entries("o", *arguments)]

    assert (await keys("b", "c", 9), await keys("b", "c", 9, True)) == (["b", "b:1"], ["b:1", "b"])
    assert (await keys("", "z", 2), await keys("", "z", 2, True)) == (["a", "b"], ["c:1", "c"])
    assert await keys("c", "b", 9) == []


async def test_many_entries_are_read_in_pages_and_deleted(store):
    many = [(f"k:{number:04}", b"%d" % number) for number in range(2000)]
    await store.put_entries([Entry(owner, *it) for owner in ("o", "o2") for it in [*many, ("l", b"")]])
    assert await read(store, "o", prefix="k:") == many
    assert await read(store, "o", prefix="k:", descending=True) == many[::-1]
    await store.delete_entries("o")
    assert (await read(store, "o"), len(await read(store, "o2"))) == ([], 2001)


async def test_entries_go_with_an_append_and_outlast_their_room(store):
    await store.append([Append("r", 0, b"1", entries=[Entry("room:r", key, b"1") for key in "ab"])])
    await store.append([Append("r", 0, b"late", entries=[Entry("room:r", "late", b"1")])])
    await store.append([Append("r", 1, b"2", closes=True, sleeps=True, entries=[Entry("room:r", "a", None)])])
    assert await read(store, "room:r") == [("b", b"1")]


async def test_a_person_has_entries_until_they_lapse_or_their_erasure_is_done(store):
    lives = {f"p{number:03}": DAY_MS * (1 if number % 50 == 49 else 3) for number in range(450)}
    owners = [*map(person_owner, [*lives, "gone", "forgotten"]), "room:r"]
    players = [Player(id, "hash", "Ann", NOW + life) for id, life in lives.items()]
    entries = [*(Entry(owner, "key", b"1") for owner in owners), erasure(PersonErasure("forgotten"))]
    await store.append([Append("r", 0, b"1", players=players, entries=entries)])
    await store.prune(NOW + 2 * DAY_MS, NOW + 2 * DAY_MS)
    lapsed = [id for id, life in lives.items() if life == DAY_MS]
    assert [it for it in owners if not await read(store, it)] == [*map(person_owner, [*lapsed, "gone"])]
    assert await store.players(lapsed) == []
