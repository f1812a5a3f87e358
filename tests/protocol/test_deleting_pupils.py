"""Deleting a pupil or a class removes the names and results everywhere, and nobody else's."""

import pytest

from quickhit.protocol import FORMER_PLAYER, RosterEntry
from support.lessons import TEXT, Class
from support.stored import assert_gone, places_of
from support.web import fetch

NAME, OTHER = "Zoë 林", "Bartholomew"


async def test_a_deleted_pupil_is_in_no_lesson_replay_or_series_and_the_other_keeps_all(server):
    lesson = await Class.of(server, NAME, OTHER, text=TEXT, series=5)
    matches = []
    for _ in range(2):
        await lesson.next_lesson()
        await lesson.teacher.configure(series=5)
        zoe, other = await lesson.seat("1"), await lesson.seat("2")
        matches.append(await lesson.race({zoe: 60, other: 40}))
    kept = [row for row in await lesson.csv() if row["name"] == OTHER]
    await fetch(server.url, f"api/matches/{matches[0]}", Authorization=f"Bearer {lesson.teacher.token}")

    await lesson.teacher.roster(remove=["1"])

    assert await lesson.csv() == kept and len(kept) == 2
    for match in matches:
        replay = await fetch(server.url, f"api/matches/{match}", Authorization=f"Bearer {lesson.teacher.token}")
        assert [it["name"] for it in replay.json()["standings"]] == [FORMER_PLAYER, OTHER]
    await assert_gone(server, NAME)
    assert not await places_of(server, "result:1:") and await places_of(server, "result:2:")
    await server.restart()
    await lesson.teacher.connect()
    assert await lesson.csv() == kept


@pytest.mark.parametrize("heirs", [["2"], [""], ["2", "3"]], ids=["another", "nobody", "twice"])
async def test_a_result_that_was_moved_stays_and_loses_the_name(server, heirs):
    lesson = await Class.of(server, NAME, OTHER, "Cai", text=TEXT, series=5)
    await lesson.race({await lesson.seat("1"): 60})
    [result] = await lesson.results()
    for heir in heirs:
        await lesson.teacher.correct([result.id], pupil=heir)
    await lesson.teacher.roster(pupils=[RosterEntry(OTHER), RosterEntry("Cai")])
    await assert_gone(server, NAME)
    assert [(it.id, it.pupil or "", it.speed) for it in await lesson.results()] == [(result.id, heir, result.speed)]


@pytest.mark.parametrize("when", ["during", "after"])
async def test_a_run_whose_pick_was_corrected_in_the_race_stays_and_loses_the_name(server, when):
    lesson = await Class.of(server, NAME, OTHER)
    computer, teacher = await lesson.seat("1"), lesson.teacher
    await teacher.start()
    await teacher.pick("2", player=computer.id)
    if when == "during":
        await teacher.roster(remove=["1"])
    await server.type_at({computer: 60})
    await teacher.roster(remove=["1"])
    await assert_gone(server, NAME)
    assert [it.pupil for it in await lesson.results()] == ["2"]


async def test_a_pupil_who_is_deleted_in_a_race_leaves_no_result(server):
    lesson = await Class.of(server, NAME, OTHER)
    zoe, other = await lesson.seat("1"), await lesson.seat("2")
    await lesson.teacher.start()
    await lesson.teacher.roster(remove=["1"])
    await assert_gone(server, NAME)
    await server.type_at({zoe: 60, other: 40})
    await assert_gone(server, NAME)
    assert [it.pupil for it in await lesson.results()] == ["2"]


async def test_a_correction_during_the_erasure_is_neither_lost_nor_doubled(server, monkeypatch):
    lesson = await Class.of(server, NAME, OTHER, "Cai")
    await lesson.race({await lesson.seat("1"): 60})
    [result] = await lesson.results()
    await lesson.teacher.correct([result.id], pupil="2")
    node, second_page = server._inner.node, await server.player(token=lesson.teacher.token, seat="second")

    async def correcting_first(room, command):
        if type(command).__name__ == "Relabel":
            monkeypatch.delattr(node, "ask")
            await second_page.correct([result.id], pupil="3", code=lesson.code)
        await type(node).ask(node, room, command)

    monkeypatch.setattr(node, "ask", correcting_first)
    await lesson.teacher.roster(remove=["1"])
    await assert_gone(server, NAME)
    assert [it.pupil for it in await lesson.results()] == ["3"]


async def test_a_deleted_class_leaves_nothing_and_another_class_is_whole(server):
    lesson, other = await Class.of(server, NAME), await Class.of(server, OTHER)
    match = await lesson.race({await lesson.seat("1"): 60})
    await other.race({await other.seat("1"): 60})
    room, rows = await server._inner.node.store.lookup(f"code:{lesson.code}"), await other.csv()
    await lesson.teacher.delete_class()
    assert await server._inner.node.store.record(match) is None and not await places_of(server, f"room:{room}")
    await assert_gone(server, NAME)
    assert await other.csv() == rows


async def test_what_friends_played_before_their_room_became_a_class_outlasts_it(server):
    ann, bob = await server.match("quickhit", rules="short", keep=True)
    await server.type_at({ann: 60, bob: 40})
    match = (await ann.expect("match_over")).match
    await ann.roster(add=[NAME])
    await ann.delete_class()
    board = (await fetch(server.url, "api/leaderboard?rules=short")).json()["entries"]
    replay = (await fetch(server.url, f"api/matches/{match}")).json()
    assert [it["name"] for it in board] == [it["name"] for it in replay["standings"]] == ["Ann", "Bob"]
