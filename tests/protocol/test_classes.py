"""Results follow the pupil, and the teacher can correct whose they are."""

import pytest

from support.classroom import DAY, TEXT, end_lesson, new_class, race, sit, speeds_by_lesson
from support.play import refused
from support.web import fetch


def tallies(room):
    return [(seat.label, seat.wins) for seat in room.players]


def table(room):
    return [(it.label, it.points) for it in room.series.standings]


async def test_a_kept_room_becomes_a_class_by_its_roster_and_stays_off_the_boards(server):
    teacher = await server.player("Teacher")
    code = (await teacher.create("race", watch=True, keep=True)).code
    ann, bob = await sit(server, code, name="Ann"), await sit(server, code, name="Bob")
    standings = await race(server, teacher, {ann: 60, bob: 50})
    bobs_id = bob.id
    await bob.leave()
    await teacher.roster(add_members=True)
    assert [(it.name, it.player) for it in teacher.room.roster] == [("Ann", ann.id), ("Bob", None)]
    assert await speeds_by_lesson(teacher, code) == [{"1": standings[ann.id].speed, "2": standings[bobs_id].speed}]
    await teacher.call("roster", pupils=[{"name": name} for name in ("Cai", "Bob", "Ann", "Ann")])
    assert {it.label: it.id for it in teacher.room.roster} == {"Cai": "3", "Bob": "2", "Ann": "1", "Ann (2)": "4"}
    assert [seat.pupil for seat in (await bob.join(code)).players] == ["1", "2"]
    await race(server, teacher, {ann: 60, bob: 50})
    assert (await fetch(server.url, "api/leaderboard?rules=passage")).json()["entries"] == []
    assert len((await ann.history()).matches) == 1
    await refused(teacher, "bad_message", "roster", pupils=[{"name": str(n)} for n in range(201)])
    assert "Entry 2" in await refused(teacher, "bad_name", "roster", pupils=[{"name": "A"}, {"name": " "}])


async def test_only_teachers_and_those_who_are_picking_see_the_list(server):
    teacher, ids = await new_class(server, "Ann", "欧阳娜娜")
    code = teacher.room.code
    ann, picking, watcher = await sit(server, code, ids["Ann"]), await sit(server, code), await server.player()
    await watcher.join(code, watch=True)
    await teacher.roster(add=["Cai"])
    await server.settle()
    assert [len(it.room.roster or ()) for it in (teacher, picking, ann, watcher)] == [3, 3, 0, 0]
    await ann.expect_nothing("room", lambda room: "Cai" in repr(room))
    await refused(picking, "name_taken", "pick", pupil=ids["Ann"])
    await ann.pick()
    assert len(ann.room.roster) == 3


@pytest.mark.parametrize("in_a_race", [False, True])
async def test_a_pupil_who_changes_computer_keeps_her_results(server, in_a_race):
    teacher, ids = await new_class(server, "Ann", "Bob")
    code = teacher.room.code
    old, bob = await sit(server, code, ids["Ann"]), await sit(server, code, ids["Bob"])
    await race(server, teacher, {old: 60, bob: 50})
    if in_a_race:
        await teacher.start()
        await server.type_at({old: 40})
    await old.drop()
    new = await sit(server, code, ids["Ann"])
    if in_a_race:
        await server.type_at({bob: 30})
    await server.advance(40)
    results = (await teacher.results(pupil=ids["Ann"])).results
    assert [round(it.speed, -1) for it in results] == [60, 40][: 1 + in_a_race]
    assert dict(tallies(await new.join(code)))["Ann"] == 1 + in_a_race
    await old.connect()
    assert [seat.pupil for seat in (await old.join(code)).players if seat.id == old.id] == [None]


async def test_correcting_two_swapped_picks_moves_their_results_tallies_and_series(server):
    teacher, ids = await new_class(server, "Tim", "Tom", series=3)
    code = teacher.room.code
    tom, tim = await sit(server, code, ids["Tim"]), await sit(server, code, ids["Tom"])
    standings = await race(server, teacher, {tom: 60, tim: 30})
    await teacher.pick(ids["Tom"], player=tom.id)
    await teacher.pick(ids["Tim"], player=tim.id)
    wanted = {ids["Tom"]: standings[tom.id].speed, ids["Tim"]: standings[tim.id].speed}
    assert await speeds_by_lesson(teacher, code) == [wanted]
    assert (tallies(teacher.room), table(teacher.room)) == ([("Tom", 1), ("Tim", 0)], [("Tom", 2), ("Tim", 1)])
    assert [it.player for it in teacher.room.series.standings] == [tom.id, tim.id]


async def test_of_two_crossed_picks_the_teacher_corrects_one_and_the_other_child_picks_again(server):
    teacher, ids = await new_class(server, "Tim", "Tom", series=3)
    code = teacher.room.code
    tom, tim = await sit(server, code, ids["Tim"]), await sit(server, code, ids["Tom"])
    standings = await race(server, teacher, {tom: 60, tim: 30})
    await teacher.pick(ids["Tom"], player=tom.id)
    assert await speeds_by_lesson(teacher, code) == [{ids["Tom"]: standings[tom.id].speed}]
    await tim.pick(ids["Tim"])
    wanted = {ids["Tom"]: standings[tom.id].speed, ids["Tim"]: standings[tim.id].speed}
    assert await speeds_by_lesson(teacher, code) == [wanted]
    await server.settle()
    assert (tallies(teacher.room), table(teacher.room)) == ([("Tom", 1), ("Tim", 0)], [("Tom", 2), ("Tim", 1)])


async def test_a_false_start_wins_a_pupil_nothing(server):
    teacher, ids = await new_class(server, "Tim", "Tom")
    tim, _ = await sit(server, teacher.room.code, ids["Tim"]), await sit(server, teacher.room.code, ids["Tom"])
    await teacher.start()
    await tim.expect("go")
    await server.advance(1)
    await tim.enter(1, ["one"], wait=True)
    await teacher.stop()
    assert tallies(teacher.room) == [("Tim", 0), ("Tom", 0)]


async def test_a_corrected_pick_moves_only_what_was_done_since_that_pick(server):
    teacher, ids = await new_class(server, "Cat", "Dan", "Eve", series=5)
    code = teacher.room.code
    computer = await sit(server, code, ids["Cat"])
    await race(server, teacher, {computer: 60})
    await computer.pick(ids["Eve"])
    await race(server, teacher, {computer: 30})
    await computer.leave()
    await computer.join(code)
    assert [it.pupil for it in (await teacher.results(player=computer.id)).results] == [ids["Eve"]]
    await teacher.pick(ids["Dan"], player=computer.id)
    await teacher.pick(ids["Eve"], player=computer.id, with_results=False)
    assert [(it.pupil, round(it.speed, -1)) for it in (await teacher.results()).results] == [("1", 60), ("2", 30)]
    assert (tallies(teacher.room), table(teacher.room)) == ([("Eve", 0)], [("Cat", 1), ("Dan", 1)])


async def test_a_first_pick_takes_along_what_was_typed_without_a_name(server):
    teacher, ids = await new_class(server, "Ann")
    ann = await sit(server, teacher.room.code)
    await race(server, teacher, {ann: 60})
    await ann.pick(ids["Ann"])
    assert tallies(ann.room) == [("Ann", 1)]
    assert [it.pupil for it in (await teacher.results()).results] == [ids["Ann"]]


async def test_the_teacher_reassigns_and_strikes_out_a_result_weeks_later_from_outside_the_room(server):
    teacher, ids = await new_class(server, "Ann", "Bob")
    code = teacher.room.code
    bob = await sit(server, code, ids["Ann"])
    [standing] = (await race(server, teacher, {bob: 60})).values()
    await end_lesson(teacher)
    await server.advance(20 * DAY)
    [result] = (await teacher.results(code=code)).results
    for change, speeds, wins in [
        ({"pupil": ids["Bob"]}, {ids["Bob"]: standing.speed}, 1),
        ({"struck": True}, {}, 0),
        ({"struck": False}, {ids["Bob"]: standing.speed}, 1),
    ]:
        for _ in range(2):
            await teacher.correct([result.id], code=code, **change)
        assert await speeds_by_lesson(teacher, code) == [speeds]
        state = await server._inner.node.peek(await server._inner.node.store.lookup(f"code:{code}"))
        assert ([it.wins for it in state.classroom.pupils.values()], state.is_asleep) == ([0, wins], True)
    await refused(teacher, "no_such_result", "correct", code=code, results=["没有"], struck=True)
    await refused(teacher, "no_such_pupil", "correct", code=code, results=[result.id], pupil="9")
    await refused(bob, "not_host", "correct", code=code, results=[result.id], struck=True)


async def test_adding_those_who_came_twice_on_computers_that_forget_gives_each_pupil_once(server):
    teacher, _ = await new_class(server)
    code = teacher.room.code
    for names in (["Ann", "Li", "Li"], ["li", "ann", "Li"]):
        await teacher.join(code, watch=True)
        pupils = [await sit(server, code, name=name) for name in names]
        await race(server, teacher, dict.fromkeys(pupils, 60))
        await pupils[0].drop()
        moved = await sit(server, code, name=names[0])
        await race(server, teacher, dict.fromkeys([moved, *pupils[1:]], 60))
        for _ in range(2):
            await teacher.roster(add_members=True)
        assert sorted((it.name, it.label) for it in teacher.room.roster) == [
            ("Ann", "Ann"),
            ("Li", "Li"),
            ("Li", "Li (2)"),
        ]
        await end_lesson(teacher)
    lessons = (await teacher.class_history(code=code)).lessons
    assert [[it.matches for it in lesson.pupils.values()] for lesson in lessons] == [[2, 2, 2]] * 2


async def test_a_pupil_who_is_deleted_in_a_race_leaves_no_result_and_no_name(server):
    teacher, ids = await new_class(server, "Ann", "Zoltan", series=2)
    code = teacher.room.code
    ann, other = await sit(server, code, ids["Ann"]), await sit(server, code, ids["Zoltan"])
    await race(server, teacher, {ann: 50, other: 60})
    await teacher.start()
    match = teacher.room.match
    await teacher.roster(remove=[ids["Zoltan"]])
    await server.type_at({ann: 50, other: 60})
    assert "Zoltan" not in repr([await teacher.expect("match_over", match=match), await ann.join(code)])
    assert table(ann.room) == [("Ann", 2)]
    assert [it.pupil for it in (await teacher.results()).results] == [ids["Ann"]] * 2


async def test_a_class_needs_a_name_and_a_place_among_the_kept_rooms(start):
    server = await start(max_kept_rooms=1)
    teacher, _ = await new_class(server)
    await refused(teacher, "bad_name", "create", game="race", class_name="x" * 61)
    await teacher.roster(class_name="五年级二班")
    assert teacher.room.class_name == "五年级二班"
    await end_lesson(teacher)
    await refused(teacher, "unavailable", "create", game="race", text=TEXT, class_name="5C")
