"""Applies the facts that only a kept room, or a class, has."""

from msgspec.structs import replace

from quickhit.games.contract import Event
from quickhit.rooms import events as fact
from quickhit.rooms import pars, tallies
from quickhit.rooms.state import NO_MATCH, TEACHER_AWAY_MS, Classroom, Kept, Member, OpenLesson, Pupil, SignedIn, State


def evolve_kept(state: State, kept: Kept, event: Event) -> None:
    match event:
        case fact.Slept():
            kept.asleep = True
        case fact.Woke():
            kept.asleep, kept.woke_at, state.epoch = False, event.at, event.epoch
        case fact.OwnersChanged():
            kept.owners = event.owners
        case fact.KeysChanged():
            kept.keys = event.keys
        case fact.Adopted():
            _adopt(state, kept, event)
        case fact.ClassFounded():
            _found_class(state, kept, event)
        case _:
            assert kept.classroom
            _evolve_class(state, kept, kept.classroom, event)


def _adopt(state: State, kept: Kept, event: fact.Adopted) -> None:
    kept.owners = list(dict.fromkeys(event.heir if owner == event.player else owner for owner in kept.owners))
    if classroom := kept.classroom:
        moved = [replace(it, holder=event.device) if it.holder == event.old_device else it for it in classroom.sign_ins]
        classroom.sign_ins = list({it.holder: it for it in moved}.values())
    if event.player in kept.absent and not state.member_or_absent(event.heir):
        member = kept.absent[event.heir] = kept.absent.pop(event.player)
        member.who = replace(member.who, id=event.heir)


def _found_class(state: State, kept: Kept, event: fact.ClassFounded) -> None:
    """The meeting under way is its first lesson."""
    sign_ins = [SignedIn(device, event.at) for device in event.devices]
    kept.classroom = Classroom(event.name, sign_ins=sign_ins, lesson=OpenLesson(kept.woke_at, event.at))
    kept.absent = {player: member for player, member in kept.absent.items() if member.left_at >= kept.woke_at}
    for player, member in state.members.items():
        member.teacher = player in kept.owners
    kept.owners = []


def _evolve_class(state: State, kept: Kept, classroom: Classroom, event: Event) -> None:
    match event:
        case fact.ClassRenamed():
            classroom.name = event.name
        case fact.SignInsChanged():
            classroom.sign_ins = event.sign_ins
        case fact.RoleChanged():
            state.members[event.player].teacher = event.teacher
        case fact.RosterChanged():
            earlier = classroom.pupils
            classroom.pupils = {
                id: replace(earlier.get(id, Pupil("")), name=name, number=event.numbers.get(id, 1))
                for id, name in event.names.items()
            }
            classroom.last_id = max([classroom.last_id, *map(int, event.names)])
        case fact.Picked():
            _pick(state, event)
        case fact.Corrected():
            classroom.corrections += 1
            for correction in event.corrections:
                tallies.correct(state, correction)
                pars.correct(state, correction)
        case fact.WorkSet():
            assert classroom.lesson
            classroom.lesson.work = event.work
        case fact.DeskClaimed():
            state.members[event.player].work_room, state.members[event.player].work_filed = event.room, 0
        case fact.WorkFiled():
            worker = state.member_or_absent(event.run.desk.player)
            assert worker
            worker.work_filed = event.run.number
            worker.has_results = worker.has_results or event.run.result.counts
            classroom.work_results += event.run.result.counts
        case fact.LessonBegan():
            classroom.lesson = OpenLesson(event.at, event.at)
        case fact.LessonEnding():
            assert classroom.lesson
            classroom.lesson.is_ending = True
        case fact.LessonEnded():
            classroom.lesson, kept.absent = None, {}
            state.locked, state.starting, state.removed = False, False, []
            state.series, state.last_match = None, NO_MATCH
        case _:
            raise TypeError(f"{type(event).__name__} is no event of a room.")


def _pick(state: State, event: fact.Picked) -> None:
    player, lesson = event.who.id, state.lesson
    member = state.member_or_absent(player)
    assert member and lesson
    if event.with_run:
        lesson.runs.pop(player, None)
    elif state.play and player in state.play:
        lesson.runs.setdefault(player, member.pupil)
    member.who, member.pupil, member.picked_at, member.pars = event.who, event.pupil, event.since, {}
    member.has_results, member.wins, member.points = member.has_results and event.since < event.at, 0, 0


def note_teacher(state: State, member: Member, at: int) -> None:
    """A socket that outlasted a night in a sleeping laptop does not keep the lesson going."""
    if member.teacher and (lesson := state.lesson) and at < lesson.teacher_seen_at + TEACHER_AWAY_MS:
        lesson.teacher_seen_at = max(lesson.teacher_seen_at, at)
