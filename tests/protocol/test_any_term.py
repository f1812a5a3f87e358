"""Over a random term, every result is with the right pupil and lesson, and only the teacher reads another's.

The test keeps its own account of who typed what, from what the children at the computers did and the teacher said.
`QUICKHIT_TEST_TERMS=200` searches further.
"""

import os
import random
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count, dropwhile
from statistics import fmean

import pytest

from quickhit.client import Rejected
from support.classroom import DAY, crash_for, end_lesson, new_class, race, sit
from support.play import refused

STEPS = 40


@dataclass(eq=False)
class Run:
    lesson: int
    match: str
    typist: str
    speed: float
    credited: str | None
    is_struck: bool = False


@dataclass(eq=False)
class Desk:
    """A tab, the child at it, and the name that it goes by, which may be another child's."""

    player: object
    child: str
    name: str | None = None
    runs: list = field(default_factory=list)
    """Since that child sat down."""


class Term:
    def __init__(self, server, teacher, pupils, seed):
        self.server, self.teacher, self.code, self.pupils = server, teacher, teacher.room.code, pupils
        self.random, self.tabs = random.Random(seed), count()
        self.tokens = [teacher.token]
        self.desks = []
        self.runs = {}
        """By match and player."""
        self.lesson = 0

    def some_desk(self):
        return self.random.choice(self.desks) if self.desks else None

    def idle_child(self):
        idle = [it for it in self.pupils if it not in {desk.child for desk in self.desks}]
        return self.random.choice(idle) if idle else None

    async def pick(self, desk):
        """Mostly their own name. Sometimes another's, or none."""
        free = [it for it in self.pupils if it not in {other.name for other in self.desks}]
        wanted = self.random.choice([desk.child, desk.child, desk.child, self.random.choice(self.pupils), None])
        if wanted in free:
            await desk.player.pick(wanted)
            desk.name, desk.runs = wanted, list(dropwhile(lambda run: run.credited, desk.runs))
            for run in desk.runs:
                run.credited = run.credited or wanted

    async def a_child_comes(self):
        """To a computer that is new, or that has been used, or that has another tab open: the teacher's too."""
        if child := self.idle_child():
            token = self.random.choice([None, *self.tokens])
            player = await sit(self.server, self.code, token=token, seat=f"tab{next(self.tabs)}")
            self.tokens.append(player.token)
            # A computer that was left in this lesson still has its name, so the child says "Not me".
            await player.pick()
            self.desks.append(desk := Desk(player, child))
            await self.pick(desk)

    async def a_child_goes(self):
        if desk := self.some_desk():
            self.desks.remove(desk)
            await desk.player.leave()

    async def a_computer_dies(self):
        if desk := self.some_desk():
            self.desks.remove(desk)
            await desk.player.drop()
            new = Desk(await sit(self.server, self.code, desk.name), desk.child, desk.name)
            self.desks.append(new)
            await self.server.advance(31)

    async def two_children_swap_seats(self):
        named = [desk for desk in self.desks if desk.name]
        if len(named) >= 2:
            one, other = self.random.sample(named, 2)
            one.child, other.child = other.child, one.child
            for desk in (one, other):
                await desk.player.pick()
                desk.name, desk.runs = None, []
            for desk in (one, other):
                await self.pick(desk)

    async def a_nameless_child_picks(self):
        if nameless := [desk for desk in self.desks if not desk.name]:
            await self.pick(self.random.choice(nameless))

    async def they_race(self):
        if self.desks:
            speeds = {desk.player: self.random.uniform(20, 90) for desk in self.desks}
            standings = await race(self.server, self.teacher, speeds)
            match = (await self.teacher.results()).results[-1].match
            for desk in self.desks:
                speed = standings[desk.player.id].speed
                assert speed == pytest.approx(speeds[desk.player], rel=0.05)
                desk.runs.append(Run(self.lesson, match, desk.child, speed, desk.name))
                self.runs[match, desk.player.id] = desk.runs[-1]

    async def the_teacher_corrects_a_pick(self):
        if (desk := self.some_desk()) and desk.name != desk.child:
            await self.teacher.pick(desk.child, player=desk.player.id)
            for other in (it for it in self.desks if it.name == desk.child):
                other.name = None
                if {run.match for run in other.runs} & {run.match for run in desk.runs}:
                    for run in (it for it in other.runs if it.credited == desk.child):
                        run.credited = None
            desk.name = desk.child
            for run in desk.runs:
                run.credited = desk.child

    async def the_teacher_corrects_a_result(self):
        if stored := [result for lesson in await self.stored_lessons() for result in lesson]:
            result = self.random.choice(stored)
            run = self.runs[result.match, result.player]
            if self.random.random() < 0.3:
                run.is_struck = not run.is_struck
                await self.teacher.correct([result.id], struck=run.is_struck)
            else:
                run.credited = run.typist
                await self.teacher.correct([result.id], pupil=run.typist)

    async def the_server_restarts(self):
        await self.server.restart()
        for player in (self.teacher, *(desk.player for desk in self.desks)):
            assert (await player.connect()).room == self.code

    async def the_day_changes(self):
        """Some tabs are left open, and are there again with whoever sits at them."""
        if self.random.random() < 0.5:
            await end_lesson(self.teacher)
        await crash_for(self.server, DAY)
        players, self.desks = [desk.player for desk in self.desks[:2]], []
        self.lesson += 1
        await self.teacher.connect()
        await self.teacher.join(self.code, watch=True)
        for player in players:
            await player.connect()
            room = await player.join(self.code, as_teacher=False)
            assert [seat.pupil for seat in room.players if seat.id == player.id] == [None]
            self.desks.append(desk := Desk(player, self.idle_child()))
            await self.pick(desk)

    async def a_child_snoops(self):
        if (desk := self.some_desk()) is None:
            return
        for command in ("class_history", "results", "export", "class_info"):
            await refused(desk.player, "not_host", command, code=self.code)
        try:
            lessons = (await desk.player.pupil_history()).lessons
        except Rejected:
            assert not (desk.name and desk.runs)
        else:
            assert desk.runs, "A name that is only picked must not open its history."
            own = [{desk.name: it[desk.name]} for it in self.means() if desk.name in it]
            assert shown_means(lessons) == own

    async def stored_lessons(self):
        began = dict.fromkeys(it.began for it in (await self.teacher.class_history()).lessons)
        return [results for it in began if (results := (await self.teacher.results(lesson=it)).results)]

    def means(self):
        speeds = defaultdict(lambda: defaultdict(list))
        for run in self.runs.values():
            if run.credited and not run.is_struck:
                speeds[run.lesson][run.credited].append(run.speed)
        return [{id: pytest.approx(fmean(it), abs=0.001) for id, it in speeds[n].items()} for n in sorted(speeds)]

    async def check(self):
        wanted = defaultdict(dict)
        for key, run in self.runs.items():
            wanted[run.lesson][key] = (run.credited, run.speed, run.is_struck)
        stored = await self.stored_lessons()
        assert sum(map(len, stored)) == len(self.runs)
        found = [{(it.match, it.player): (it.pupil, it.speed, it.struck) for it in lesson} for lesson in stored]
        assert found == list(wanted.values())
        assert shown_means((await self.teacher.class_history()).lessons) == self.means()


def shown_means(lessons):
    return [{id: it.speed for id, it in lesson.pupils.items()} for lesson in lessons if lesson.pupils]


WEIGHTS = {
    Term.a_child_comes: 6, Term.they_race: 6, Term.a_child_goes: 1, Term.a_computer_dies: 1,
    Term.two_children_swap_seats: 2, Term.the_teacher_corrects_a_pick: 3, Term.the_teacher_corrects_a_result: 2,
    Term.a_nameless_child_picks: 2, Term.the_server_restarts: 1, Term.the_day_changes: 1, Term.a_child_snoops: 3,
}  # fmt: skip


@pytest.mark.parametrize("seed", range(int(os.environ.get("QUICKHIT_TEST_TERMS", "2"))))
async def test_every_result_is_with_the_right_pupil_and_lesson(server, seed):
    teacher, ids = await new_class(server, "Ann", "Bob", "Cai", "Dee")
    term = Term(server, teacher, list(ids.values()), seed)
    for step in term.random.choices(list(WEIGHTS), list(WEIGHTS.values()), k=STEPS):
        await step(term)
        await term.check()
    for lesson in await term.stored_lessons():
        for result in lesson:
            run = term.runs[result.match, result.player]
            run.credited, run.is_struck = run.typist, False
            await teacher.correct([result.id], pupil=run.typist, struck=False)
    assert term.runs
    await term.check()
