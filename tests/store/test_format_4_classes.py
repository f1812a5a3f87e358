"""What the upgrade to format 4 makes of classes and other kept rooms."""

import json

import pytest

from quickhit.entries import LESSONS, RESULTS, PastLesson, Result, room_owner
from store.samples import CLASSES, KEYS, id_of, read_entries, sample, serving_classes
from support.play import refused
from support.web import fetch

TEXT = ["one ", "two ", "three ", "four ", "five ", "six ", "seven ", "eight"]


@pytest.fixture(params=["sqlite", "redis"])
async def stored(request, tmp_path):
    async with sample(request.param, CLASSES, tmp_path) as store:
        yield store


@pytest.fixture
async def soon(stored, monkeypatch):
    async with serving_classes(stored, monkeypatch, minutes_later=50) as server:
        yield server


@pytest.fixture
async def days_later(stored, monkeypatch):
    async with serving_classes(stored, monkeypatch, minutes_later=3000) as server:
        yield server


async def entries(server, code, prefix, kind=None):
    store = server._inner.node.store
    return await read_entries(store, room_owner(await store.lookup(f"code:{code}")), prefix, kind)


async def filed(server, code):
    """The pupil, match number and label of each result."""
    results = await entries(server, code, RESULTS, Result)
    return sorted((key.partition(":")[0], it.number, it.label) for key, it in results.items())


async def test_each_pupil_has_the_par_of_their_old_results(soon):
    results = await entries(soon, "AAAAAA", RESULTS, Result)
    node = soon._inner.node
    pupils = (await node.peek(await node.store.lookup("code:AAAAAA"))).classroom.pupils
    runs = [(id, run) for id, pupil in pupils.items() for par in pupil.pars.values() for run in par.runs]
    counted = [(key.partition(":")[0], (it.ended, it.speed)) for key, it in results.items() if it.sets_par]
    assert sorted(runs) == sorted(counted) != []


async def test_results_are_with_the_pupils_that_corrections_gave_them_to(soon):
    expected = [("1", 1, "Amy Li"), ("1", 2, "Amy Li"), ("2", 2, "Ben"), ("3", 1, "Cat"), ("4", 2, "Dan")]
    assert await filed(soon, "AAAAAA") == expected
    [bens] = await entries(soon, "AAAAAA", f"{RESULTS}2:")
    assert list(await entries(soon, "AAAAAA", "named:")) == [f"3:{bens}"]


async def test_a_past_day_is_a_lesson_that_knows_only_the_pupils_of_that_time(soon):
    [lesson] = (await entries(soon, "AAAAAA", LESSONS, PastLesson)).values()
    [cats] = (await entries(soon, "AAAAAA", f"{RESULTS}3:", Result)).values()
    assert lesson.last_pupil == 3 and 0 < cats.ended - lesson.began < 60_000


async def test_the_gradebook_has_both_days_and_a_pupil_is_blank_before_they_joined(soon):
    lessons = (await (await soon.player(token="Teacher")).class_history(code="AAAAAA")).lessons
    speeds = [{pupil: round(it.speed) for pupil, it in lesson.pupils.items()} for lesson in lessons]
    assert speeds == [{"1": 30, "3": 20}, {"1": 40, "2": 50, "4": 25}]
    assert [it.absent for it in lessons] == [["2"], ["3"]]


async def test_only_the_matches_of_classes_are_marked(soon):
    store = soon._inner.node.store
    marks = [json.loads(it).get("class") async for it in store.summaries()]
    assert marks == [None] * 6 + [await store.lookup(f"code:{letter * 6}") for letter in "SAA"]


async def test_within_the_hour_the_lesson_and_its_race_go_on(soon):
    teacher, amy, ben, newcomer = [await soon.player(token=it) for it in ("Laptop", "PC1", "PC2", "PC4")]
    room = await teacher.expect("room", locked=True, phase="playing", teachers=[teacher.id])
    assert [it.name for it in room.roster] == ["Amy Li", "Ben", "Cat", "Dan"]
    seats = [(it.label, it.pupil, it.wins, it.points) for it in room.players]
    assert seats == [("Amy Li", "1", 1, 78), ("Ben", "2", 1, 39), ("PC4", None, 0, 0)]
    assert [(it.label, it.points) for it in room.series.standings] == [("Ben", 3), ("Amy Li", 2), ("Dan", 1)]

    await amy.expect("go", n=2)
    await soon.advance(10)
    await amy.send("enter", n=2, words=TEXT[1:])
    await amy.expect("run_over", player=amy.id, reason="cleared")
    await teacher.stop()
    await ben.expect("match_over", winner=amy.id)
    assert [pupil for pupil, number, _ in await filed(soon, "AAAAAA") if number == 3] == ["", "1", "2", "4"]
    assert len((await newcomer.expect("room")).roster) == 4


async def test_a_result_from_before_the_upgrade_can_be_corrected_in_its_series(soon):
    teacher = await soon.player(token="Laptop")
    [bens] = await entries(soon, "AAAAAA", f"{RESULTS}2:")
    await teacher.correct([bens], pupil="3")
    await soon.settle()
    assert [(it.label, it.points) for it in teacher.room.series.standings] == [("Cat", 3), ("Amy Li", 2), ("Dan", 1)]
    assert [(it.wins, it.points) for it in teacher.room.players if it.pupil == "2"] == [(0, 0)]


async def test_a_class_with_no_checkpoint_opens_whole(soon):
    teacher = await soon.player(token="Teacher B")
    room = await teacher.expect("room", code="BBBBBB", teachers=[teacher.id])
    assert [(it.name, it.player) for it in room.roster] == [("小明", None), ("小红", id_of("PC5"))]
    await (await soon.player()).sign_in("BBBBBB", KEYS["BBBBBB"])


@pytest.mark.parametrize(
    ("token", "teaches_soon", "teaches_later"),
    [("Teacher", True, True), ("Phone", True, True), ("Laptop", True, False), ("Old laptop", False, False)],
)
async def test_who_is_signed_in(soon, token, teaches_soon, teaches_later):
    for teaches, seconds in ((teaches_soon, 0), (teaches_later, 12 * 3600)):
        await soon.advance(seconds)
        computer = await soon.player(token=token, seat="tab")
        if teaches:
            assert (await computer.class_info(code="AAAAAA")).code == "AAAAAA"
        else:
            await refused(computer, "not_host", "class_info", code="AAAAAA")
        await computer.close()


async def test_days_later_the_lesson_has_ended_and_the_key_begins_the_next(days_later):
    pupil, teacher = await days_later.player(token="PC1"), await days_later.player()
    assert (await pupil.join("AAAAAA")).awaits_lesson
    room = await teacher.join("AAAAAA", watch=True, key=KEYS["AAAAAA"])
    assert (room.locked, room.series, room.phase) == (False, None, "lobby")
    assert [(it.name, it.player) for it in room.roster] == [(it, None) for it in ("Amy Li", "Ben", "Cat", "Dan")]
    first, second = (await entries(days_later, "AAAAAA", LESSONS, PastLesson)).values()
    [bens, *_] = (await entries(days_later, "AAAAAA", f"{RESULTS}2:", Result)).values()
    assert (first.last_pupil, second.last_pupil) == (3, 4) and 0 < bens.ended - second.began < 60_000


async def test_a_room_whose_host_only_watched_is_a_class(days_later):
    assert (await (await days_later.player()).join("SSSSSS")).awaits_lesson
    coach = await days_later.player(token="Coach")
    assert (await coach.join("SSSSSS", watch=True)).teachers == [coach.id]
    assert await filed(days_later, "SSSSSS") == [("", 1, "Cai")]


async def test_a_plain_kept_room_keeps_its_tallies_owner_key_and_file(days_later):
    other, ann, stranger = [await days_later.player(token=it) for it in ("Other Ann", "Ann", None)]
    await other.join("KKKKKK")
    room = await ann.join("KKKKKK")
    assert (room.host, room.teachers) == (ann.id, None)
    assert [(it.label, it.wins) for it in room.players] == [("Ann (2)", 1), ("Ann", 1)]
    rows = (await fetch(days_later.url, (await ann.export()).path)).body.decode().splitlines()[1:]
    assert ['"Ann (2)"' in row for row in rows] == [False, True, True, False]
    assert (await stranger.join("KKKKKK", key=KEYS["KKKKKK"])).host == stranger.id
