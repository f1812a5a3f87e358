"""Pupils with long names, and with the same name: each keeps their real name, and a label that tells them apart."""

import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quickhit.protocol import FORMER_PLAYER, RosterEntry, SetRoster
from quickhit.rooms.roster import _edited
from quickhit.rooms.state import Classroom
from quickhit.store.format_4.kept_rooms import _pupils
from quickhit.store.format_4.old_state import Pupil, Roster
from support.lessons import TEXT, Class
from support.play import refused
from support.web import fetch

LONG = "Maria Fernanda de los Santos y Villanueva de la Cruz Navarro"


async def roster(class_):
    return {it.id: (it.name, it.label) for it in (await class_.teacher.class_info(code=class_.code)).pupils}


async def standings(class_, match):
    reply = await fetch(class_.server.url, f"api/matches/{match}", Authorization=f"Bearer {class_.teacher.token}")
    return [(it["name"], it["label"]) for it in reply.json()["standings"]]


async def test_namesakes_race_under_their_labels_and_are_exported_under_their_names(server):
    class_, both = await Class.of(server, LONG, LONG), [(LONG, LONG), (LONG, f"{LONG} (2)")]
    assert "at most 60 characters, and this one has 61" in await refused(
        class_.teacher, "bad_name", "roster", add=[f"{LONG}s"]
    )
    for _ in range(2):
        await class_.next_lesson()
        second, first = await class_.seat("2"), await class_.seat("1")
        assert await standings(class_, await class_.race({first: 60, second: 40})) == both
    await server.restart()
    await class_.teacher.connect()
    assert list((await roster(class_)).values()) == both
    assert [(it["name"], it["label"]) for it in await class_.csv()] == both * 2
    file = await fetch(server.url, (await class_.teacher.export(code=class_.code, format="xlsx")).path)
    rows = list(openpyxl.load_workbook(io.BytesIO(file.body)).worksheets[0].values)[2:]
    assert [row[:3] for row in rows] == [("Pupil", "Shown as", "Lessons attended"), *((*it, 2) for it in both)]


async def test_a_label_outlasts_every_edit_but_a_new_name(server):
    class_ = await Class.of(server, "Ann", "Bob", "Ann")
    for edit, labels in [
        ({"add": ["Ann", "Ann", "Bob"]}, {"1": "Ann", "2": "Bob", "3": "Ann (2)"}),
        ({"add": ["Ann (2)", "Ann"]}, {"1": "Ann", "2": "Bob", "3": "Ann (2)"}),
        ({"add": ["Ann"] * 3}, {"1": "Ann", "2": "Bob", "3": "Ann (2)", "4": "Ann (3)"}),
        ({"remove": ["1", "2"]}, {"3": "Ann (2)", "4": "Ann (3)"}),
        ({"add": ["Ann", "Ann"], "rename": {"4": "Ann"}}, {"3": "Ann (2)", "4": "Ann (3)"}),
        ({"pupils": [RosterEntry("Ann"), RosterEntry("Ann (2)")]}, {"4": "Ann (3)", "3": "Ann (2)"}),
        ({"pupils": [RosterEntry("Ann (2)", "3"), RosterEntry("Ann", "4")]}, {"3": "Ann (2)", "4": "Ann (3)"}),
        ({"rename": {"3": "Bob"}}, {"3": "Bob", "4": "Ann (3)"}),
    ]:
        for _ in range(2):
            await class_.teacher.roster(**edit)
            assert await roster(class_) == {id: (label[:3], label) for id, label in labels.items()}, edit


NAMES = st.sampled_from(["Ann", "Ann (2)", "Ann (3)", "Bob"])


@settings(derandomize=True, max_examples=100)
@given(st.lists(st.tuples(st.lists(NAMES, max_size=4), st.sets(st.sampled_from("12345"))), max_size=4))
def test_labels_are_unique_and_lasting_and_any_list_can_be_sent_twice(edits):
    classroom = Classroom()
    for add, remove in edits:
        command = SetRoster(add=add, remove=sorted(remove & classroom.pupils.keys()))
        pupils = _edited(classroom, command)
        assert len({it.label for it in pupils.values()}) == len(pupils) >= len(add)
        assert all(pupils[id] == it for id, it in classroom.pupils.items() if id not in remove)
        classroom = Classroom(pupils=pupils, last_id=max([classroom.last_id, *map(int, pupils)]))
        assert _edited(classroom, command) == pupils


@pytest.mark.parametrize(("gone", "stays", "label"), [("1", "2", "Ann (2)"), ("2", "1", "Ann")])
async def test_deleting_or_forgetting_one_namesake_leaves_the_other_alone(server, gone, stays, label):
    class_ = await Class.of(server, "Ann", "Ann", text=TEXT, series=5)
    one, other = await class_.seat(gone), await class_.seat(stays)
    match = await class_.race({other: 60, one: 40})
    rows = await class_.csv()
    await one.forget()
    assert await class_.csv() == rows
    await class_.teacher.roster(remove=[gone])
    assert await class_.csv() == rows[:1]
    assert await standings(class_, match) == [("Ann", label), (FORMER_PLAYER, FORMER_PLAYER)]
    room = class_.teacher.room
    assert [(it.name, it.label) for it in (*room.players, *room.series.standings)] == [("Ann", label)] * 2


async def test_a_guest_of_that_name_never_has_a_namesakes_label(server):
    class_ = await Class.of(server)
    guests = [await server.player("Ann") for _ in range(2)]
    await guests[0].join(class_.code)
    await class_.teacher.roster(add=["Ann", "Ann"])
    await class_.seat("1")
    await guests[1].join(class_.code)
    await class_.teacher.roster(add=["Ann"] * 3)
    assert [it.label for it in class_.teacher.room.players] == ["Ann (5)", "Ann", "Ann (4)"]
    await class_.teacher.roster(remove=["2", "3"])
    assert [it.label for it in class_.teacher.room.players] == ["Ann (5)", "Ann", "Ann (4)"]


def test_an_older_stores_namesake_gets_their_real_name_and_keeps_their_label():
    old = Roster({"1": Pupil("Ann (2)", wins=3), "2": Pupil("Ann"), "3": Pupil("Wang (7)")})
    assert _pupils(old) == {
        "1": {"name": "Ann", "number": 2, "wins": 3},
        "2": {"name": "Ann"},
        "3": {"name": "Wang (7)"},
    }
