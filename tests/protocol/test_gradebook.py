"""A class's figures and single results, and who may read them."""

import pytest

from quickhit.days import day_of
from quickhit.gradebook import answers, book, figures
from support.lessons import Class
from support.play import refused


def speeds(lesson):
    return {pupil: it.speed and round(it.speed) for pupil, it in lesson.pupils.items()}


async def test_a_lesson_has_means_medians_and_attendance(server):
    class_ = await Class.of(server, "Ann", "Bob", "Cai", "Dee", "Eve")
    ann, bob, cai, nobody = [await class_.seat(pupil) for pupil in ("1", "2", "3", None)]
    await class_.race({ann: 30, bob: 50, cai: 100, nobody: 150})
    await class_.race({ann: 50, bob: 70, cai: 100, nobody: 150})
    await class_.seat("4")

    [lesson] = await class_.lessons()

    assert speeds(lesson) == {"1": 40, "2": 60, "3": 100}
    assert (lesson.matches, lesson.pupils["1"].matches, round(lesson.speed)) == (2, 2, 60)
    assert (lesson.present, lesson.absent) == (["1", "2", "3", "4"], ["5"])
    assert (lesson.game, lesson.rules, lesson.unit, lesson.day) == ("race", "custom", "wpm", day_of(lesson.began))
    await class_.next_lesson()
    assert await class_.lessons() == [lesson]


async def test_kinds_of_run_on_one_day_are_kept_apart(server):
    class_ = await Class.of(server, "Ann", game="quickhit", rules="short")
    ann = await class_.seat("1")
    await class_.race({ann: 20})
    await class_.teacher.configure(words=["fig"], hints=["无花果"])
    await class_.race({ann: 40})
    await class_.teacher.configure(mode="recall")
    await class_.teacher.start()
    prompt = await ann.expect("prompt")
    await server.advance(3)
    await ann.answer(prompt.n, "fig")
    recalled = (await class_.teacher.expect("match_over")).standings[0].speed

    parts = await class_.lessons()

    assert [(it.rules, it.mode, it.matches) for it in parts] == [
        ("short", None, 1), ("custom", None, 1), ("custom", "recall", 1),
    ]  # fmt: skip
    assert [speeds(it)["1"] for it in parts] == [20, 40, round(recalled)]
    assert [it.mode for it in await class_.results()] == [None, None, "recall"]


async def test_a_pupil_who_is_added_later_is_neither_present_nor_absent_before(server):
    class_ = await Class.of(server, "Ann", "Bob")
    await class_.seat("1")
    await class_.next_lesson()
    await class_.teacher.roster(add=["Cai"])
    await class_.seat("2")

    assert [(it.present, it.absent, it.game) for it in await class_.lessons()] == [
        (["1"], ["2"], None), (["2"], ["1", "3"], None),
    ]  # fmt: skip


async def test_a_lesson_without_pupils_is_listed_only_for_results_that_can_be_assigned(server):
    class_ = await Class.of(server, "Ann", "Bob")
    await class_.next_lesson()
    assert await class_.lessons() == []
    await class_.race({await class_.seat(): 60})
    await class_.next_lesson()
    [lesson] = await class_.lessons()
    assert (lesson.matches, lesson.pupils, lesson.present, lesson.absent) == (1, {}, [], [])

    [result] = await class_.results(lesson=lesson.began, pupil="")
    await class_.teacher.correct([result.id], pupil="2")

    [lesson] = await class_.lessons()
    assert (speeds(lesson), lesson.present, lesson.absent) == ({"2": 60}, ["2"], ["1"])


async def test_a_struck_result_enters_only_the_attendance_and_can_be_found_and_brought_back(server):
    class_ = await Class.of(server, "Ann")
    ann = await class_.seat("1")
    for speed in (40, 80):
        await class_.race({ann: speed})
    before, (slow, fast) = await class_.lessons(), await class_.results()

    await class_.teacher.correct([fast.id], struck=True)
    [lesson] = await class_.lessons()
    assert (lesson.matches, speeds(lesson)) == (1, {"1": 40})
    await class_.teacher.correct([slow.id], struck=True)
    [lesson] = await class_.lessons()
    assert (lesson.matches, lesson.pupils, lesson.present) == (0, {}, ["1"])
    assert [it.struck for it in await class_.results(lesson=lesson.began)] == [True, True]
    assert [(it.matches, it.pupils) for it in (await ann.pupil_history()).lessons] == [(0, {})]

    await class_.teacher.correct([slow.id, fast.id], struck=False)
    assert await class_.lessons() == before


async def test_accuracy_is_a_mean_for_each_pupil_and_a_false_start_enters_no_mean(server):
    class_ = await Class.of(server, "Ann")
    ann = await class_.seat("1")

    async def run(seconds, slips):
        await class_.teacher.start()
        await server.advance(seconds)
        await ann.expect("go")
        await ann.enter(1, ["one ", "two "], keys=20, slips=slips, wait=True)
        await class_.teacher.stop()
        return (await class_.teacher.expect("match_over")).standings[0]

    false_start, first, second = await run(0.9, 10), await run(20, 0), await run(30, 2)

    [lesson] = await class_.lessons()
    assert false_start.score and false_start.accuracy < second.accuracy < first.accuracy
    assert lesson.pupils["1"].speed == lesson.speed == pytest.approx((first.speed + second.speed) / 2)
    assert lesson.pupils["1"].accuracy == lesson.accuracy == pytest.approx((first.accuracy + second.accuracy) / 2)
    assert [(it.untrusted, it.speed) for it in await class_.results()][:2] == [("too_short", None), (None, first.speed)]


async def test_a_run_with_no_score_shows_only_that_the_pupil_was_there(server):
    class_ = await Class.of(server, "Ann", "Bob")
    await class_.seat("1")
    bob = await class_.seat("2")
    await class_.teacher.start()
    await server.type_at({bob: 30})
    await class_.teacher.stop()

    [lesson] = await class_.lessons()

    assert (lesson.present, lesson.pupils["1"].matches) == (["1", "2"], 1)
    assert (speeds(lesson), round(lesson.speed)) == ({"1": None, "2": 30}, 30)


async def test_a_match_that_does_not_count_enters_nothing(server):
    class_ = await Class.of(server, "Ann", "Bob", game="rps", rules="first-to-three")
    for pupil in [await class_.seat("1"), await class_.seat("2")]:
        await pupil.ready()
    await server.advance(600)
    assert (await class_.teacher.expect("match_over")).reason == "abandoned"

    assert [(it.matches, it.pupils, it.present) for it in await class_.lessons()] == [(0, {}, ["1", "2"])]
    assert await class_.results() == []


async def test_pages_add_up_to_the_whole(server, monkeypatch):
    class_ = await Class.of(server, "Ann", "Bob")
    for week in range(3):
        await class_.next_lesson()
        ann, bob = await class_.seat("1"), await class_.seat("2")
        for _ in range(1 + week):
            await class_.race({ann: 40 + week, bob: 80 + week})
    lessons, own, results = await class_.lessons(), (await ann.pupil_history()).lessons, await class_.results()
    assert [speeds(it) for it in lessons] == [{"1": 40 + week, "2": 80 + week} for week in range(3)]
    assert [(it.number, it.pupil) for it in results] == [(number, pupil) for number in (4, 5, 6) for pupil in "21"]
    monkeypatch.setattr(answers, "BYTES_A_PAGE", 1)
    monkeypatch.setattr(figures, "CELLS_A_BATCH", 6)
    monkeypatch.setattr(book, "RESULTS_IN_HAND", 6)

    for ask, whole in ((class_.teacher.class_history, lessons), (ann.pupil_history, own)):
        pages = [await ask()]
        while pages[0].earlier:
            pages.insert(0, await ask(before=pages[0].earlier))
        assert [page.lessons for page in pages] == [[it] for it in whole]
    pages = [await class_.teacher.results()]
    while pages[-1].more:
        pages.append(await class_.teacher.results(after=pages[-1].more))
    assert [page.results for page in pages] == [results[0:2], results[2:4], results[4:6]]


async def test_a_result_that_moves_while_the_class_is_read_is_counted_once(server, monkeypatch):
    class_ = await Class.of(server, "Ann", "Bob")
    await class_.race({await class_.seat("1"): 60})
    [result] = await class_.results()
    other_tab = await server.player(token=class_.teacher.token, seat="other")
    store = server._inner.node.store
    entries = store.entries

    async def correct_after_anns(owner, start, *rest):
        found = await entries(owner, start, *rest)
        if start.startswith("result:1:") and found:
            await other_tab.correct([result.id], pupil="2", code=class_.code)
        return found

    monkeypatch.setattr(store, "entries", correct_after_anns)

    assert [speeds(it) for it in await class_.lessons()] == [{"2": 60}]


async def test_a_pupil_sees_their_own_progress_once_they_have_played_and_nothing_of_anyone_else(server):
    class_ = await Class.of(server, "Ann", "Bob")
    await class_.race({await class_.seat("1"): 30, await class_.seat("2"): 90})
    await class_.next_lesson()
    await class_.race({await class_.seat("2"): 90})
    await class_.next_lesson()
    ann, nobody = await class_.seat("1"), await class_.seat()
    await refused(ann, "not_now", "pupil_history")
    await class_.race({ann: 40, nobody: 90})

    lessons = (await ann.pupil_history()).lessons

    assert [speeds(it) for it in lessons] == [{"1": 30}, {"1": 40}]
    assert [(it.present, it.absent, it.speed, it.accuracy) for it in lessons] == [(["1"], [], None, None)] * 2
    await ann.pick("2")
    for player in (ann, nobody, class_.teacher, await server.player()):
        await refused(player, "not_now", "pupil_history")


@pytest.mark.parametrize("command", ["class_history", "results", "export"])
async def test_only_a_teacher_reads_the_class(server, command):
    class_ = await Class.of(server, "Ann")
    ann = await class_.seat("1")
    at_the_teachers_computer = await class_.seat(token=class_.teacher.token, seat="pupil")
    for player in (ann, at_the_teachers_computer, await server.player()):
        await refused(player, "not_host", command, code=class_.code)

    await class_.teacher.send(command, ref="ref")
    await class_.teacher.expect("ok")
    await class_.teacher.hand_over(ann.id)
    await class_.teacher.drop()
    await class_.teacher.connect()
    await refused(class_.teacher, "not_host", command)


async def test_bad_requests_name_their_cause(server):
    teacher = (await Class.of(server, "Ann")).teacher
    assert "`lesson`" in await refused(teacher, "bad_message", "results", lesson=5)
    assert "`after`" in await refused(teacher, "bad_message", "results", after="小\0")
    await refused(teacher, "no_such_pupil", "results", pupil="2")
    assert (await teacher.results(after="~" * 2000)).results == []
    assert (await teacher.class_history(before=-1)).lessons == []
    await teacher.create("race", keep=True)
    for command in ("class_history", "results"):
        await refused(teacher, "not_now", command)
    await refused(teacher, "not_now", "export", format="xlsx")
