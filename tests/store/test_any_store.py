"""What every store must do."""

import sys
import time
from pathlib import Path

import pytest

from quickhit.days import day_of
from quickhit.store import open_store
from quickhit.store.base import BOARD_SIZE, UNREAD, Append, Log, Piece, Player, Record, Score
from support.needs import program
from support.process import RedisProcess

NOW = time.time_ns() // 1_000_000
DAY = 86_400_000


@pytest.fixture
async def store(store_url):
    store = await open_store(store_url)
    yield store
    await store.close()


async def append(store, *args, **fields):
    [outcome] = await store.append([Append(*args, **fields)])
    return outcome


async def finish(store, match, name, hits=1, points=1, ms=1000, ended=NOW, board="b@1", player=None):
    figures = {"speed": 1.5, "unit": "wpm"}
    score = Score(board, name, (hits, points, ms), match, player or f"id of {name}", ended, day_of(ended), figures)
    record = Record(match, ended, None, f'"{match}"'.encode(), b"[]")
    assert await append(store, f"room-{match}", 0, b"[]", closes=True, records=[record], scores=[score]) == "stored"
    return score


async def leading(store, day=""):
    return [score.match for score in await store.leaders("b@1", day)]


async def test_an_append_needs_the_current_version_and_the_loser_gets_the_log(store):
    assert await append(store, "r", 0, "一".encode()) == await append(store, "r", 1, b"2") == "stored"
    log = await append(store, "r", 1, b"late", players=[Player("p", "hash", "Ann", NOW + DAY)])
    assert (log.start + len(log.entries), log.entries[-1]) == (2, b"2")
    assert await store.player("p") is None
    assert await append(store, "r", UNREAD) == Log(0, ["一".encode(), b"2"])
    assert await append(store, "r", 2) == await append(store, "r", 2) == "stored"


async def test_a_checkpoint_stands_for_all_before_it(store):
    for version in range(7):
        await append(store, "r", version, b"%d" % version, checkpoint=b"state %d" % version if version % 2 else None)
    assert await append(store, "r", UNREAD) == await append(store, "r", 1) == Log(6, [b"6"], b"state 5")


async def test_a_pointer_has_one_holder_and_goes_with_its_room(store):
    rivals = [Append(room, 0, b"1", pointers=("code:A", f"listed:{room}")) for room in ("r", "s")]
    assert await store.append(rivals) == ["stored", "pointer_taken"]
    assert (await store.lookup("code:A"), await store.pointed_to("listed")) == ("r", ["r"])
    assert await append(store, "s", UNREAD) == Log(0, [])
    await append(store, "r", 1, b"2", pointers=("code:A",))
    assert (await store.lookup("code:A"), await store.pointed_to("listed")) == ("r", [])
    await append(store, "r", 2, b"3", closes=True, pointers=())
    assert await store.lookup("code:A") is None
    assert await append(store, "r", 3) == Log(0, [])


async def test_a_player_is_kept_until_they_lapse(store):
    ann, lapsed = Player("a", "hash", "小明", NOW + DAY, "room"), Player("b", "hash", "Bob", NOW - 1)
    await store.put_player(lapsed)
    await append(store, "r", 0, b"1", players=[ann])
    await store.prune(0, NOW)
    assert (await store.player("a"), await store.player("b")) == (ann, None)


async def test_leaders_go_by_hits_then_score_then_time_with_one_run_a_player(store):
    best = await finish(store, "hits", "A", hits=3, points=0, ms=9999)
    await finish(store, "slow", "B", hits=2, points=5, ms=1000)
    await finish(store, "quick", "C", hits=2, points=5, ms=999)
    await finish(store, "points", "D", hits=2, points=10, ms=5000)
    await finish(store, "worse", "A", hits=2, points=99, ms=1)
    await finish(store, "elsewhere", "E", hits=9, board="b@2")
    assert await leading(store) == ["hits", "points", "quick", "slow"]
    assert await store.leaders("b@1", limit=1) == [best]
    assert await store.boards() == ["b@1", "b@2"]


async def test_removing_a_score_brings_back_the_players_next_best(store):
    await finish(store, "old", "Ann", ms=2000, ended=NOW - 3 * DAY)
    await finish(store, "honest", "Ann", ms=3000)
    await finish(store, "macro", "Ann", ms=500)
    assert await store.remove_scores("macro", "Bob") == 0
    assert await store.remove_scores("macro", None) == 1
    assert (await leading(store), await leading(store, day_of(NOW))) == (["old"], ["honest"])
    assert await store.record("macro")
    assert await store.remove_scores(None, "Ann") == 2
    assert await store.boards() == await leading(store) == await leading(store, day_of(NOW)) == []


async def test_pruning_spares_recent_matches_and_those_on_a_leaderboard(store):
    old = NOW - 10 * DAY
    for place in range(BOARD_SIZE + 120):
        await finish(store, f"m{place:03}", f"name {place}", ms=1000 + place, ended=old + place // 7)
    await finish(store, "beaten", "name 0", ms=1001, ended=old)
    await finish(store, "recent", "name 0", ms=9000, ended=NOW - 2 * DAY)
    leaders = await leading(store)
    assert await store.prune(NOW - 5 * DAY, NOW) == 121
    assert [summary.decode().strip('"') async for summary in store.summaries()] == [*leaders, "recent"]
    assert [summary async for summary in store.summaries(since=NOW - 3 * DAY)] == [b'"recent"']
    assert len(await store.leaders("b@1", limit=1000)) == BOARD_SIZE
    assert await store.record("beaten") is None


async def rows(store, day=""):
    return [(score.match, score.player, score.name) for score in await store.leaders("b@1", day)]


async def test_a_board_has_a_row_for_each_player_whatever_their_names(store):
    await finish(store, "first", "Ann", ms=1, player="a")
    await finish(store, "namesake", "Ann", ms=2, player="b")
    await finish(store, "renamed", "Annie", ms=3, player="a")
    assert await rows(store) == await rows(store, day_of(NOW)) == [("first", "a", "Ann"), ("namesake", "b", "Ann")]
    assert await store.remove_scores(None, "Ann") == 2
    assert await rows(store) == await rows(store, day_of(NOW)) == [("renamed", "a", "Annie")]


async def test_renaming_reaches_every_score_of_the_player_and_no_other(store):
    await finish(store, "old", "Ann", ms=1, ended=NOW - 3 * DAY, player="a")
    await finish(store, "namesake", "Ann", ms=2, player="b")
    await finish(store, "elsewhere", "Ann", board="b@2", player="a")
    for number in range(120):
        await finish(store, f"m{number}", "Ann", ms=3 + number, player="a")
    for _ in range(2):
        await store.rename_scores("a", "小明")
    assert await rows(store) == [("old", "a", "小明"), ("namesake", "b", "Ann")]
    assert await rows(store, day_of(NOW)) == [("namesake", "b", "Ann"), ("m0", "a", "小明")]
    assert await store.remove_scores("m0", "小明") == 1
    assert (await store.remove_scores(None, "Ann"), await store.remove_scores(None, "小明")) == (1, 121)
    assert await store.boards() == []


async def test_moved_scores_give_their_heir_one_row(store):
    await finish(store, "old", "Ann", ms=1, ended=NOW - 3 * DAY, player="a")
    await finish(store, "heir's", "Ann", ms=2, player="b")
    await finish(store, "slow", "Ann", ms=3, player="a")
    await store.move_scores("a", "b")
    assert (await rows(store), await rows(store, day_of(NOW))) == ([("old", "b", "Ann")], [("heir's", "b", "Ann")])
    await store.delete_records(["old", "heir's"])
    assert await rows(store) == await rows(store, day_of(NOW)) == [("slow", "b", "Ann")]


async def test_a_record_is_replaced_or_deleted_with_its_pieces(store):
    await append(store, "r", 0, b"1", pieces=[Piece(match, "key", b"\xff") for match in ("a", "b", "live")])
    await append(store, "r", 1, b"2", pieces=[Piece("a", "kept", b"\xfe")])
    for match in "ab":
        await finish(store, match, "Ann")
    old = await store.record("a")
    records = [Record(match, old.ended, old.previous, '"小明"'.encode(), b"[1]") for match in ("a", "live")]
    assert [await store.replace_record(it, old.summary, ["kept"]) for it in records] == [True, False]
    assert not await store.replace_record(old, old.summary, [])
    assert await store.pieces("a", ["kept"]) == [b"\xfe"]
    await store.delete_records([*map(str, range(150)), "b"])
    assert [await store.record(match) for match in ("a", "b", "live")] == [records[0], None, None]
    assert [await store.pieces(match, ["key"]) for match in ("a", "b", "live")] == [[], [], [b"\xff"]]
    assert (await leading(store), [it async for it in store.summaries()]) == (["a"], [records[0].summary])


async def test_several_players_are_read_at_once(store):
    players = [Player("a", "hash", "小明", NOW + DAY), Player("seat:a", "", "", NOW + DAY, "room", "a")]
    await append(store, "r", 0, b"1", players=[*players, Player("b", "hash", "Bob", NOW + DAY)])
    assert sorted(await store.players(["seat:a", "nobody", "a", "a"]), key=lambda it: it.id) == players
    assert await store.players([]) == []


async def test_a_sleeping_room_takes_an_append_and_sleeps_on(store):
    for version, ages_from in enumerate((NOW - DAY, NOW - DAY, None)):
        asleep = {"checkpoint": b"state %d" % version, "sleeps": True, "ages_from": ages_from, "pointers": ("code:A",)}
        assert await append(store, "r", version, b"1", NOW + DAY, **asleep) == "stored"
        assert await append(store, "r", UNREAD) == Log(version + 1, [], b"state %d" % version)
        assert (await store.count_sleeping(), await store.lookup("code:A")) == (1, "r")
        assert await store.unattended(NOW, NOW) == (["r"] if ages_from else [])
    assert await append(store, "r", 2, b"late") == Log(3, [], b"state 2")
    assert await append(store, "rival", 0, b"1", pointers=("code:A",)) == "pointer_taken"


async def test_the_pieces_of_a_replay_come_as_asked_for_and_go_with_their_match(store):
    keys = [f"key {number}" for number in range(100)]
    for version, match in enumerate(("old", "old", "live")):
        await append(store, "r", version, b"1", pieces=[Piece(match, key, b"\xff" + key.encode()) for key in keys])
    assert await store.pieces("old", ["key 9", "none", "key 10", "key 9"]) == [
        b"\xffkey 9",
        b"\xffkey 10",
        b"\xffkey 9",
    ]
    assert await store.record("old") is None
    await append(store, "r", 3, b"1", records=[Record("old", NOW - DAY, None, b"{}", b"{}")])
    assert await store.prune(NOW, NOW) == 1
    assert (await store.record("old"), await store.pieces("old", keys)) == (None, [])
    assert len(await store.pieces("live", keys)) == len(keys)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no Unix sockets.")
async def test_redis_is_reached_through_a_unix_socket():
    process = RedisProcess(program("redis-server"))
    socket = Path(process._folder.name, "redis.sock")
    process._command += ["--unixsocket", socket]
    async with process:
        store = await open_store(f"unix://{socket}")
        assert await append(store, "r", 0, b"1") == "stored"
        await store.close()


async def test_a_beat_gives_the_time_and_the_live_nodes(store):
    first, second = await store.beat("node", 5), await store.beat("node", 6)
    assert second.nodes == {"node": 6}
    assert first.epoch == second.epoch >= 1 and NOW <= first.now <= second.now
