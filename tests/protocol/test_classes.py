"""A class: a kept room with a roster, whose results follow the pupils and are the teacher's alone."""

import pytest

from support.play import refused, until_now
from support.web import fetch

DAY = 86_400


@pytest.fixture
async def teacher(server):
    teacher = await server.player("Teacher")
    await teacher.create("quickhit", rules="short", watch=True, keep=True)
    return teacher


async def set_roster(teacher, *names, **fields):
    await teacher.send("roster", pupils=[{"name": name} for name in names] or None, **fields)
    await until_now(teacher)
    room = await teacher.join(teacher.room.code, watch=True)
    return {pupil.name: pupil.id for pupil in room.roster}


async def sit(server, teacher, pupil=None, name="PC"):
    player = await server.player(name)
    await player.join(teacher.room.code)
    if pupil:
        await player.send("pick", pupil=pupil)
        assert "Error" not in repr(await until_now(player))
    return player


async def race(server, teacher, *racers):
    """The first racer takes a second for each prompt, the next two, and so on."""
    await teacher.send("start")
    for _ in range(2):
        for racer in racers:
            prompt = await racer.expect("prompt")
            await server.advance(1)
            await racer.answer(prompt.n, prompt.text)
    return await teacher.expect("match_over")


async def lessons(teacher):
    await teacher.send("class_history")
    return (await teacher.expect("class_history")).lessons


async def test_results_follow_the_pupil_to_another_computer_and_stay_off_the_boards(server, teacher):
    ids = await set_roster(teacher, "Ann", "欧阳娜娜", "Ann")
    assert list(ids) == ["Ann", "欧阳娜娜", "Ann (2)"]
    ann, nana = await sit(server, teacher, ids["Ann"]), await sit(server, teacher, ids["欧阳娜娜"])
    await refused(await sit(server, teacher), "name_taken", "pick", pupil=ids["Ann"])
    await server._players[-1].leave()
    over = await race(server, teacher, ann, nana)
    assert [it.label for it in over.standings] == ["Ann", "欧阳娜娜"]
    await refused(ann, "not_host", "class_history")
    code = teacher.room.code
    await server.advance(7 * DAY)

    await teacher.join(code, watch=True)
    assert all(pupil.player is None for pupil in (await nana.join(code)).roster)
    await nana.send("pick", pupil=ids["Ann"])
    await until_now(nana)
    assert [(it.label, it.wins, it.points) for it in (await nana.join(code)).players] == [("Ann", 1, 2)]
    await race(server, teacher, nana)
    first, second = await lessons(teacher)
    assert (set(first.pupils), set(second.pupils)) == ({ids["Ann"], ids["欧阳娜娜"]}, {ids["Ann"]})
    assert first.speed == pytest.approx(sum(it.speed for it in over.standings) / 2)
    assert (await fetch(server.url, "api/leaderboard?rules=short")).json()["entries"] == []
    await ann.send("history")
    assert (await ann.expect("history")).matches == []


async def test_mending_two_swapped_picks_moves_their_results(server, teacher):
    ids = await set_roster(teacher, "Tim", "Tom")
    tom, tim = await sit(server, teacher, ids["Tim"]), await sit(server, teacher, ids["Tom"])
    speeds = {it.player: it.speed for it in (await race(server, teacher, tom, tim)).standings}
    await teacher.send("pick", player=tom.id, pupil=ids["Tom"])
    await teacher.send("pick", player=tim.id, pupil=ids["Tim"])
    [lesson] = await lessons(teacher)
    assert {id: it.speed for id, it in lesson.pupils.items()} == {
        ids["Tom"]: speeds[tom.id],
        ids["Tim"]: speeds[tim.id],
    }
    assert [(it.label, it.wins) for it in (await tom.join(tom.room.code)).players] == [("Tom", 1), ("Tim", 0)]


async def test_a_mend_moves_what_that_sitting_earned_and_no_more_also_after_an_absence(server, teacher):
    ids, code = await set_roster(teacher, "Cat", "Dan"), teacher.room.code
    await teacher.send("configure", series=5)
    cat = await sit(server, teacher, ids["Cat"])
    for _ in range(2):
        await race(server, teacher, cat)
    await cat.leave()
    dan = await sit(server, teacher, ids["Cat"])
    await race(server, teacher, dan)
    await dan.leave()
    await dan.join(code)
    await teacher.send("pick", player=dan.id, pupil=ids["Dan"])
    await until_now(teacher)
    room = await cat.join(code)
    assert [(it.label, it.wins) for it in room.players] == [("Dan", 1), ("Cat", 2)]
    assert [(it.label, it.points) for it in room.series.standings] == [("Cat", 2), ("Dan", 1)]
    assert len({it.player for it in room.series.standings}) == 2


async def test_a_roster_grows_from_who_came_with_their_results_and_survives_a_new_paste(server, teacher):
    ann, bob = await sit(server, teacher, name="Ann"), await sit(server, teacher, name="Bob")
    await race(server, teacher, ann, bob)
    assert (await fetch(server.url, "api/leaderboard?rules=short")).json()["entries"] == []
    await bob.leave()
    ids = await set_roster(teacher, add_members=True)
    assert list(ids) == ["Ann", "Bob"] and set((await lessons(teacher))[0].pupils) == set(ids.values())
    again = await set_roster(teacher, "Cai", "Bob", "Ann")
    assert again == ids | {"Cai": "3"}
    assert [pupil.player for pupil in (await bob.join(teacher.room.code)).roster] == [None, bob.id, ann.id]
    await refused(teacher, "bad_message", "roster", pupils=[{"name": str(n)} for n in range(201)])
    assert "Entry 2" in await refused(teacher, "bad_name", "roster", pupils=[{"name": "A"}, {"name": " "}])


async def test_the_key_restores_the_class_on_any_computer_until_it_is_renewed(server, teacher):
    code, pupil = teacher.room.code, await sit(server, teacher)
    await teacher.send("host_key")
    key = (await teacher.expect("host_key")).key
    await teacher.send("configure", locked=True)
    assert key not in repr(await until_now(pupil))
    await refused(pupil, "not_host", "host_key")
    at_home = await server.player("Teacher")
    await refused(at_home, "bad_key", "join", code=code, key="密" + key)
    await at_home.send("join", code=code, watch=True, key=key)
    await at_home.expect("room", host=at_home.id)
    await at_home.send("host_key", renew=True)
    assert (await at_home.expect("host_key")).key != key
    await refused(teacher, "bad_key", "join", code=code, key=key)
