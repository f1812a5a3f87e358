"""Set work: the class's side, which alone decides whose a run is, and the limits of a pupil's own room. Pure."""

from msgspec.structs import replace

from quickhit.entries import Desk, FinishedWork
from quickhit.games.contract import Event
from quickhit.protocol import Command, Configure, Refused, Rename
from quickhit.rooms.commands import AssignWork, Caller, ClaimDesk, device_of
from quickhit.rooms.events import DeskClaimed, WorkFiled, WorkSet
from quickhit.rooms.state import Member, State, Work


def assign(state: State, command: AssignWork, now: int) -> list[Event]:
    if not (lesson := state.lesson) or lesson.is_ending:
        raise Refused("not_now", "Work is set in a lesson, and none is under way.")
    earlier = lesson.work
    if command.assignment == (earlier.assignment if earlier else None):
        return []
    id = max(now, earlier.id + 1 if earlier else 0)
    return [WorkSet(now, Work(id, command.assignment) if command.assignment else None)]


def desk_for(state: State, room: str, caller: Caller, player: str) -> Desk:
    """Where this caller may work, as the member `player` of the class `room`."""
    member = state.members.get(player)
    if not (member and member.pupil and device_of(member.seat_key) == device_of(caller.seat)):
        raise Refused("not_now", "Join the class with this token and pick your name first.")
    if not (state.lesson and state.lesson.work):
        raise Refused("not_now", "No work is set in this class.")
    return Desk(room, player, member.pupil, state.lesson.work.id)


def _holder(state: State, desk: Desk, at: int) -> Member | None:
    """The member who had this pick and this work at that time, if they have no other now."""
    member, work = state.member_or_absent(desk.player), state.lesson and state.lesson.work
    if not (member and work and member.pupil == desk.pupil and work.id == desk.work):
        return None
    return member if desk.player in state.members or at <= member.left_at else None


def is_open(state: State, desk: Desk, room: str, at: int) -> bool:
    """Whether what is done in that room at that time is the pupil's."""
    member = _holder(state, desk, at)
    return member is not None and member.work_room == room


def claim(state: State, command: ClaimDesk, now: int) -> list[Event]:
    if command.desk.player not in state.members or not _holder(state, command.desk, now):
        raise Refused("not_now", "The pick or the work has changed.")
    return [DeskClaimed(now, command.desk.player, command.room)]


def file(state: State, run: FinishedWork, now: int) -> list[Event]:
    if not is_open(state, run.desk, run.room, run.result.ended):
        raise Refused("stale", "The pick or the work has changed.")
    member = state.member_or_absent(run.desk.player)
    assert member
    if run.number <= member.work_filed:
        return []
    return [WorkFiled(now, replace(run, result=replace(run.result, label=member.who.label)))]


def check_in_own_room(command: Command) -> None:
    """A pupil's room stays theirs alone, nameless and in its game. The game guards the rest of its options."""
    is_change = isinstance(command, Configure) and (command.game, command.locked, command.keep) != (None, None, None)
    if is_change or isinstance(command, Rename):
        raise Refused("not_now", "This room is for the work that the teacher has set.")
