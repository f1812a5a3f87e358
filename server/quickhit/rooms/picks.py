"""Which member is which pupil in this lesson. Pure."""

from collections.abc import Sequence

from quickhit.games.contract import Entrant, Event
from quickhit.protocol import Pick, Refused
from quickhit.rooms.commands import Caller, Filed
from quickhit.rooms.corrections import corrected
from quickhit.rooms.events import NameChanged, Picked
from quickhit.rooms.labels import labelled, labels, named, pupils_labels
from quickhit.rooms.state import Member, State

NAMELESS = "?"


def own_pick(state: State, caller: Caller, command: Pick, results: Sequence[Filed], now: int) -> list[Event]:
    """A first pick takes along what the member did without a name. A later one means that someone else has sat down."""
    member, pupil = state.members[caller.player], _pupil(state, command)
    if pupil and pupil == member.pupil:
        return []
    if member.pupil and state.play and caller.player in state.play:
        raise Refused("not_now", "A pick can be changed only between matches.")
    if not pupil:
        return [Picked(now, named(state, caller.player, caller.name), "", since=now)]
    if (holder := state.holder(pupil)) and holder.connection:
        raise Refused("name_taken", "Someone has picked that name; the teacher can correct it.")
    moved = [] if member.pupil else [it for it in since_pick(member, results) if not it.pupil]
    since = min((it.result.ended for it in moved), default=now)
    return [*_giving(state, member, pupil, since, True, now), *corrected(moved, now, pupil)]


def teachers_pick(state: State, member: Member, command: Pick, results: Sequence[Filed], now: int) -> list[Event]:
    """If another child had the name, that child's results become nobody's, until their own pick takes them along."""
    pupil, with_results = _pupil(state, command), command.with_results
    if pupil == member.pupil:
        return []
    if not with_results:
        return _giving(state, member, pupil, now, False, now)
    holder, freed = state.holder(pupil) if pupil else None, []
    is_another_child = holder is not None and _played_together(state, member, holder, results)
    if holder and is_another_child:
        freed = [it for it in since_pick(holder, results) if it.pupil == pupil]
    return [
        *_giving(state, member, pupil, member.picked_at, True, now, frees_holders_run=is_another_child),
        *corrected(freed, now, ""),
        *corrected(since_pick(member, results), now, pupil),
    ]


def _played_together(state: State, one: Member, other: Member, results: Sequence[Filed]) -> bool:
    if state.play and one.who.id in state.play and other.who.id in state.play:
        return True
    matches = {it.result.match for it in since_pick(one, results)}
    return any(it.result.match in matches for it in since_pick(other, results))


def _pupil(state: State, command: Pick) -> str:
    if state.classroom is None or (command.pupil and command.pupil not in state.classroom.pupils):
        raise Refused("no_such_pupil", "That name is not on the roster.")
    return command.pupil or ""


def since_pick(member: Member, results: Sequence[Filed]) -> list[Filed]:
    return [it for it in results if it.result.player == member.who.id and it.result.ended >= member.picked_at]


def _giving(
    state: State, member: Member, pupil: str, since: int, with_run: bool, now: int, frees_holders_run: bool = False
) -> list[Event]:
    """Whoever had the name is left without one."""
    assert state.classroom
    if not pupil:
        return [Picked(now, nameless(state, member), "", since, with_run)]
    who, holder = state.classroom.pupils[pupil].played_by(member.who.id), state.holder(pupil)
    events: list[Event] = (
        [Picked(now, nameless(state, holder), "", holder.picked_at, frees_holders_run)] if holder else []
    )
    for other in state.members.values():
        if other.who.label == who.label and not other.pupil and other is not member:
            events.append(NameChanged(now, labelled(other.who, labels(state) | pupils_labels(state))))
    return [*events, Picked(now, who, pupil, since, with_run)]


def nameless(state: State, member: Member) -> Entrant:
    return labelled(Entrant(member.who.id, NAMELESS, NAMELESS), labels(state))
