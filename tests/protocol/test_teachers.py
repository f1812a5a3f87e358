"""A class is its teacher's alone: its key, and the computers that are signed in."""

import pytest

from quickhit.client import Rejected
from support.classroom import DAY, HOUR, end_lesson, new_class, sit
from support.play import refused

TEACHERS_COMMANDS = ("class_info", "class_history", "results", "export", "host_key", "roster", "end_lesson")


async def is_signed_in(player, code):
    try:
        await player.class_info(code=code)
    except Rejected as rejected:
        assert rejected.code == "not_host"
        return False
    return True


async def test_the_key_is_stored_as_a_hash_and_works_as_typed_until_it_is_renewed(server):
    teacher, _ = await new_class(server, "Ann")
    code, first = teacher.room.code, (await teacher.host_key()).key
    await teacher.configure(locked=True)
    for _ in range(12):
        await teacher.host_key()
    stored = repr([log async for log in server._inner.node.store.logs(with_sleeping=True)])
    assert code in stored and first[:9] not in stored and first.replace("-", "") not in stored
    at_home = await server.player("Teacher")
    await refused(at_home, "bad_key", "join", code=code, key="密" + first)
    await at_home.join(code, watch=True, key=f" {first.lower().replace('-', ' ')}\n")
    assert (at_home.room.host, at_home.room.teachers) == (at_home.id, [teacher.id, at_home.id])
    renewed = (await at_home.host_key(renew=True)).key
    await teacher.expect("left", reason="signed_out")
    await refused(teacher, "bad_key", "sign_in", code=code, key=first)
    await teacher.sign_in(code, renewed)


async def test_another_computer_is_signed_in_for_one_tab_and_one_day_unless_she_asks_for_more(server):
    teacher, _ = await new_class(server)
    code, key = teacher.room.code, (await teacher.host_key()).key
    tab = await server.player(seat="one")
    other_tab = await server.player(token=tab.token, seat="two")
    await tab.sign_in(code, key)
    assert [await is_signed_in(it, code) for it in (tab, other_tab)] == [True, False]
    await server.advance(12 * HOUR)
    assert not await is_signed_in(tab, code)
    await tab.sign_in(code, key, remember=True)
    await server.advance(100 * DAY)
    assert [await is_signed_in(it, code) for it in (teacher, tab, other_tab)] == [True] * 3


async def test_she_signs_out_one_computer_or_all(server):
    teacher, _ = await new_class(server)
    code, key = teacher.room.code, (await teacher.host_key()).key
    computers = [teacher, *[await server.player() for _ in range(3)]]
    for computer in computers[1:]:
        await computer.join(code, watch=True, key=key)
    listed = (await teacher.class_info()).computers
    assert [it.current for it in listed] == [True, False, False, False]
    await teacher.sign_out(computer=listed[1].id)
    await computers[1].expect("left", reason="signed_out")
    for _ in range(2):
        await computers[2].sign_out(code=code)
    assert [await is_signed_in(it, code) for it in computers] == [True, False, False, True]
    await teacher.sign_out(everywhere=True)
    assert [await is_signed_in(it, code) for it in computers] == [False] * 4


async def test_two_classes_in_two_tabs_are_both_hers_tomorrow_and_two_pages_of_one_both_have_her_powers(server):
    first, _ = await new_class(server)
    second = await server.player(token=first.token, seat="second")
    codes = [first.room.code, (await second.create("race", watch=True, class_name="6A")).code]
    await server.advance(DAY)
    pages = [await server.player(token=first.token, seat=f"new{n}") for n in range(2)]
    for code in codes:
        for page in pages:
            await page.join(code, watch=True, as_teacher=True)
        for page, seconds in zip(pages, (15, 30), strict=True):
            await page.configure(seconds=seconds)
        assert pages[1].room.teachers == [page.id for page in pages]


@pytest.mark.parametrize("tab", ["beside hers", "after hers was closed", "her own"])
async def test_who_opens_the_ordinary_link_at_her_computer_is_a_pupil(server, tab):
    teacher, ids = await new_class(server, "Ann", "Bob")
    code, elsewhere = teacher.room.code, await server.player()
    await elsewhere.join(code, watch=True, key=(await teacher.host_key()).key)
    await sit(server, code, ids["Bob"])
    await elsewhere.start()
    if tab == "after hers was closed":
        await teacher.drop()
    pupil = await sit(server, code, ids["Ann"], token=teacher.token, seat=None if tab == "her own" else "new")
    assert pupil.room.teachers == [teacher.id, elsewhere.id][tab != "beside hers" :]
    for command in (*TEACHERS_COMMANDS, "stop", "delete_class"):
        await refused(pupil, "not_host", command)
        if command != "stop":
            await refused(pupil, "not_host", command, code=code)
    await elsewhere.stop()


async def test_a_stranger_with_the_code_gets_nothing_and_begins_no_lesson(server):
    teacher, _ = await new_class(server, "Ann")
    code, stranger = teacher.room.code, await server.player()
    await end_lesson(teacher)
    for command in (*TEACHERS_COMMANDS, "delete_class"):
        await refused(stranger, "not_host", command, code=code)
    await refused(stranger, "not_host", "sign_out", code=code, everywhere=True)
    await refused(stranger, "not_host", "join", code=code, as_teacher=True)
    assert not (await teacher.class_info(code=code)).in_lesson


async def test_handing_a_class_over_leaves_the_heir_as_its_only_teacher(server):
    teacher, _ = await new_class(server, "Ann")
    code, colleague = teacher.room.code, await server.player()
    await colleague.join(code, watch=True)
    for _ in range(2):
        await teacher.hand_over(colleague.id)
    assert (teacher.room.host, teacher.room.teachers, teacher.room.roster) == (colleague.id, [colleague.id], None)
    await end_lesson(colleague)
    assert [await is_signed_in(it, code) for it in (teacher, colleague)] == [False, True]


async def test_the_key_of_a_kept_room_that_is_no_class_makes_its_holder_a_creator(server):
    ann, at_home = await server.player(), await server.player()
    code = (await ann.create("rps", keep=True)).code
    key = (await ann.host_key()).key
    await refused(at_home, "no_such_room", "sign_in", code=code, key=key)
    assert (await at_home.join(code, key=key)).host == at_home.id
    await at_home.host_key(renew=True)
    await refused(ann, "bad_key", "join", code=code, key=key)
