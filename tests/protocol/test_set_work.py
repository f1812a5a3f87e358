"""A class at its own pace: whose the work is, what the teacher sees of it, and when it ends."""

import pytest

from support.classroom import crash_for
from support.lessons import Class
from support.play import refused
from support.web import fetch


@pytest.fixture
async def school(server):
    school = await Class.of(server, "Ann", "Bob", "Cai")
    await school.teacher.set_work(first_step=2, last_step=4)
    return school


async def desk_of(school, computer):
    desk = await school.server.player("PC", token=computer.token, seat="work")
    await desk.start_work(school.code, computer.id)
    return desk


async def begin(desk):
    await desk.ready()
    text = await desk.expect("text")
    await desk.expect("go")
    await desk.call("enter", n=1, words=[], rest=text.words[0][0], keys=1)
    return text


async def finish(school, desk, text, slips=0):
    await school.server.advance(20)
    await desk.call("enter", n=1, words=text.words, keys=100, slips=slips)
    await desk.expect("match_over")
    return text


async def run(school, desk, slips=0):
    return await finish(school, desk, await begin(desk), slips)


async def stars(player):
    return {it.step: it.stars for it in (await player.course()).steps if it.stars}


async def progress(school):
    return (await school.teacher.work_progress()).pupils


async def test_work_goes_to_the_pupil_and_the_gradebook_and_goes_on_at_another_computer_next_week(school, server):
    ann = await school.seat("1")
    desk = await desk_of(school, ann)
    assert [(await run(school, desk, slips)).step for slips in (0, 15)] == [2, 3]
    [part] = await school.lessons()
    assert (part.game, part.present, part.absent) == ("tutor", ["1"], ["2", "3"])
    assert (part.pupils["1"].matches, part.pupils["1"].stars, part.pupils["1"].accuracy) == (2, 4, 92.5)
    assert [(it["name"], it["step"], it["stars"]) for it in await school.csv()] == [
        ("Ann", "2", "3"),
        ("Ann", "3", "1"),
    ]
    assert (await fetch(server.url, f"api/matches/{(await school.results())[0].match}")).status == 404
    await school.next_lesson()
    assert school.teacher.room.work is None
    assert (await ann.history()).matches == [] and await stars(ann) == {}
    await school.teacher.set_work(first_step=2, last_step=4)
    desk = await desk_of(school, await school.seat("1"))
    assert await stars(desk) == {2: 3, 3: 1}
    assert [(await run(school, desk)).step for _ in range(2)] == [4, 3]


async def test_the_teacher_alone_sees_who_works_is_idle_stuck_or_done(school, server):
    ann, bob = await school.seat("1"), await school.seat("2")
    anns, bobs = await desk_of(school, ann), await desk_of(school, bob)
    await refused(ann, "not_host", "work_progress")
    await refused(ann, "not_host", "set_work")
    await run(school, anns, slips=30)
    await run(school, anns, slips=25)
    assert [(it.status, it.step, it.accuracy) for it in await progress(school)] == [
        ("stuck", 4, 75), ("idle", 2, None), ("absent", None, None),
    ]  # fmt: skip
    await run(school, anns)
    await begin(bobs)
    await bobs.call("enter", n=1, words=[], keys=20, slips=2)
    first, second, _ = await progress(school)
    assert (first.status, first.runs, first.stars, second.status, second.accuracy) == ("done", 3, 5, "working", 90)
    await server.advance(25)
    await bobs.call("enter", n=1, words=[], keys=40, slips=22)
    assert (await progress(school))[1].status == "stuck"


async def test_a_pupil_who_skips_their_way_through_is_stuck(school):
    desk = await desk_of(school, await school.seat("1"))
    for _ in range(2):
        first, *others = (await begin(desk)).words
        skipped = list(range(2, len(others) + 2))
        await desk.call("enter", n=1, words=[first, *[""] * len(others)], skipped=skipped, keys=len(first), slips=0)
        await desk.expect("match_over")
    row, _, _ = await progress(school)
    assert (row.status, row.stars, row.accuracy) == ("stuck", 0, 100)


async def test_only_who_holds_the_pick_can_start_the_work_and_nobody_else_gets_into_it(school, server):
    ann, nameless = await school.seat("1"), await school.seat()
    stranger = await server.player("Eve")
    await refused(stranger, "not_now", "start_work", code=school.code, player=ann.id)
    second = await server.player("PC", token=nameless.token, seat="work")
    await refused(second, "not_now", "start_work", code=school.code, player=nameless.id)
    desk = await desk_of(school, ann)
    await refused(stranger, "locked", "join", code=desk.room.code, watch=True)
    for change in ({"locked": False}, {"game": "race"}, {"step": 5}, {"text": "easy"}):
        await refused(desk, "not_now", "configure", **change)
    await desk.configure(step=4)
    assert (await run(school, desk)).step == 4


@pytest.mark.parametrize("change", ["not me", "corrected", "deleted", "removed", "other work", "lesson over"])
async def test_a_run_that_ends_after_the_pick_or_the_work_has_gone_is_nobodys(school, server, change):
    ann, teacher = await school.seat("1"), school.teacher
    desk = await desk_of(school, ann)
    await run(school, desk)
    text = await begin(desk)
    await {
        "not me": ann.pick,
        "corrected": lambda: teacher.pick("2", player=ann.id, with_results=False),
        "deleted": lambda: teacher.roster(remove=["1"]),
        "removed": lambda: teacher.remove(ann.id),
        "other work": lambda: teacher.set_work(first_step=1, last_step=1),
        "lesson over": teacher.end_lesson,
    }[change]()
    await server.advance(1)
    await refused(desk, "not_now", "course")
    await finish(school, desk, text)
    assert [(it.pupil, it.step) for it in await school.results()] == ([] if change == "deleted" else [("1", 2)])
    await desk.expect("left", reason="closed")
    assert (await desk.history()).matches == [] and await stars(desk) == {}


async def test_stars_follow_a_corrected_pick_and_a_struck_result(school):
    computer = await school.seat("1")
    desk = await desk_of(school, computer)
    await run(school, desk)
    await school.teacher.pick("2", player=computer.id)
    assert (await desk.start_work(school.code, computer.id)).settings["step"] == 3
    assert await stars(desk) == {2: 3} and await stars(await school.seat("1")) == {}
    [result] = await school.results()
    await school.teacher.correct([result.id], struck=True)
    assert await stars(desk) == {}
    await school.teacher.correct([result.id], struck=False)
    assert await stars(desk) == {2: 3} and [seat.points for seat in school.teacher.room.players] == [0, 0]


async def test_work_outlasts_a_race_a_reload_and_a_crash(school, server):
    ann = await school.seat("1")
    await school.race({ann: 60})
    desk = await desk_of(school, ann)
    code = desk.room.code
    await run(school, desk)
    await crash_for(server, 5)
    for player in (school.teacher, ann, desk):
        await player.connect()
    assert (await desk.start_work(school.code, ann.id)).code == code
    await run(school, desk)
    assert [(it.game, it.step) for it in await school.results()] == [("race", None), ("tutor", 2), ("tutor", 3)]


async def test_a_text_goes_on_from_the_pupils_own_place(school):
    await school.teacher.set_work(text=" ".join(f"Sentence number {n} is here." for n in range(60)), name="Story")
    assert (school.teacher.room.work.kind, school.teacher.room.work.name) == ("text", "Story")
    computer = await school.seat("1")
    desk = await desk_of(school, computer)
    assert (await run(school, desk)).part[0] == 1
    await computer.pick("2")
    await desk.start_work(school.code, computer.id)
    assert (await begin(desk)).part[0] == 1
    assert (await begin(await desk_of(school, await school.seat("1")))).part[0] == 2


@pytest.mark.parametrize(
    ("code", "fields"),
    [
        ("bad_message", {"first_step": 3, "last_step": 2}),
        ("bad_message", {"first_step": 1, "last_step": 999}),
        ("bad_message", {"first_step": 1}),
        ("bad_message", {"text": "a", "words": ["a"]}),
        ("bad_words", {"text": " "}),
        ("bad_words", {"words": []}),
    ],
)
async def test_bad_work_is_refused_and_the_earlier_stays(school, code, fields):
    await refused(school.teacher, code, "set_work", **fields)
    assert school.teacher.room.work.first_step == 2


async def test_the_keys_of_set_work_are_the_pupils_and_not_the_computers(school):
    ann = await school.seat("1")
    desk = await desk_of(school, ann)
    text = await begin(desk)
    await school.server.advance(20)
    strokes = [[after, "dk", 300, False] for after in range(30, 0, -1)]
    await desk.call("enter", n=1, words=text.words, keys=100, strokes=strokes)
    await desk.expect("match_over")
    assert [it.key for it in (await desk.key_figures()).keys] == ["k"]
    await ann.leave()
    assert (await ann.key_figures()).keys == []


async def test_a_pick_alone_shows_none_of_that_pupils_stars(school):
    await run(school, await desk_of(school, await school.seat("1")))
    await school.next_lesson()
    assert await stars(await school.seat("1")) == {}
