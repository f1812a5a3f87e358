"""A class's list of pupils. Pure."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from quickhit.games.contract import Entrant, Event
from quickhit.protocol import FORMER_PLAYER, MAX_CLASS_NAME, Refused, RosterEntry, SetRoster
from quickhit.rooms.commands import Filed
from quickhit.rooms.corrections import corrected
from quickhit.rooms.events import ClassRenamed, Erased, NameChanged, Picked, RosterChanged
from quickhit.rooms.labels import numbered
from quickhit.rooms.picks import NAMELESS, nameless, since_pick
from quickhit.rooms.state import Classroom, Member, State
from quickhit.text.names import clean_name

MAX_PUPILS = 200


def set_roster(state: State, command: SetRoster, results: Sequence[Filed], now: int) -> list[Event]:
    """The room may be one that this command makes a class."""
    classroom = state.classroom or Classroom()
    if command.pupils is None:
        names = _edited(classroom, command)
    elif command.add or command.rename or command.remove:
        raise Refused(
            "bad_message", "`pupils` replaces the roster, so it cannot come with `add`, `rename` or `remove`."
        )
    else:
        names = _names_by_id(classroom, command.pupils)
    adds_members = command.add_members and not state.awaits_lesson
    picks = list(_add_who_came(state, names, classroom.last_id, results, now)) if adds_members else []
    if len(names) > MAX_PUPILS:
        raise Refused("bad_message", f"A roster has at most {MAX_PUPILS} names, and this one has {len(names)}.")
    events = _deleting(state, [id for id in classroom.pupils if id not in names], now)
    if command.class_name is not None:
        events.append(ClassRenamed(now, clean_name(command.class_name, MAX_CLASS_NAME)))
    events.append(RosterChanged(now, names))
    for player, member in state.members.items():
        if (name := names.get(member.pupil, member.who.label)) != member.who.label:
            events.append(NameChanged(now, Entrant(player, name, name)))
    return [*events, *picks]


def _deleting(state: State, pupils: list[str], now: int) -> list[Event]:
    if not pupils:
        return []
    runners = [it.who.id for it in state.everyone() if state.pupil_of(it.who.id) in pupils]
    holders = [it for it in state.everyone() if it.pupil in pupils]
    return [Erased(now, runners, pupils), *(Picked(now, nameless(state, it), "", now, True) for it in holders)]


def _edited(classroom: Classroom, command: SetRoster) -> dict[str, str]:
    """Each edit gives the same roster when it is applied twice."""
    removed = set(command.remove or ())
    names = {id: pupil.name for id, pupil in classroom.pupils.items() if id not in removed}
    renamed = command.rename or {}
    if not renamed.keys() <= names.keys():
        raise Refused("no_such_pupil", "A pupil to rename is not on the roster.")
    taken = {name for id, name in names.items() if id not in renamed}
    for id, name in renamed.items():
        names[id] = numbered(clean_name(name), taken)
        taken.add(names[id])
    added = _names_by_id(Classroom(), [RosterEntry(name) for name in command.add or ()])
    new = [name for name in added.values() if name not in names.values()]
    return names | {str(id): name for id, name in enumerate(new, classroom.last_id + 1)}


def _names_by_id(classroom: Classroom, entries: list[RosterEntry]) -> dict[str, str]:
    """An entry without an id is the pupil of that name, so pasting the list again loses nobody's results."""
    pupils, claimed = classroom.pupils, {entry.id for entry in entries}
    known = {pupil.name: id for id, pupil in pupils.items() if id not in claimed}
    names: dict[str, str] = {}
    last_id = classroom.last_id
    for number, entry in enumerate(entries[: MAX_PUPILS + 1], 1):
        if entry.id is not None and (entry.id not in pupils or entry.id in names):
            raise Refused("no_such_pupil", f"Entry {number} has an id that is not on the roster, or stands twice.")
        try:
            name = entry.name if entry.id and pupils[entry.id].name == entry.name else clean_name(entry.name)
        except Refused as refusal:
            raise Refused("bad_name", f"Entry {number}: {refusal.message}") from None
        name = numbered(name, set(names.values()))
        id = entry.id or known.pop(name, None) or str(last_id := last_id + 1)
        names[id] = name
    return names


def _add_who_came(
    state: State, names: dict[str, str], last_id: int, results: Sequence[Filed], now: int
) -> Iterator[Event]:
    """Adds to `names`. Someone is the pupil of their name, unless that pupil is evidently another person.

    That is so if both are connected, or if both played in one match.
    """
    last_id = max([last_id, *map(int, names)])
    held = {member.pupil for member in state.members.values() if member.connection}
    played: defaultdict[str, set[str]] = defaultdict(set)
    for it in results:
        played[it.pupil].add(it.result.match)
    for member in who_came(state):
        own = [it for it in since_pick(member, results) if not it.pupil]
        matches, wanted = {it.result.match for it in own}, _plain(member.who.name)
        fitting = (id for id, name in names.items() if _plain(name) == wanted and not played[id] & matches)
        pupil = next((id for id in fitting if not (member.connection and id in held)), None)
        if pupil is None:
            names[pupil := str(last_id := last_id + 1)] = numbered(member.who.name, set(names.values()))
        if pupil not in held:
            if holder := state.holder(pupil):
                yield Picked(now, nameless(state, holder), "", holder.picked_at)
            yield Picked(now, Entrant(member.who.id, names[pupil], names[pupil]), pupil, member.picked_at, True)
        held.add(pupil)
        played[pupil] |= matches
        yield from corrected(own, now, pupil)


def who_came(state: State) -> list[Member]:
    """Those of this lesson who play under a name of their own, the connected first."""
    assert state.kept
    left = [it for it in state.kept.absent.values() if it.has_results and it.left_at >= state.meeting_began]
    came = [
        member
        for member in (*state.people(), *left)
        if member.seated
        and not (member.pupil or member.teacher or member.who.name in (NAMELESS, FORMER_PLAYER))
        and member.who.id not in (*state.kept.owners, *state.removed)
    ]
    return sorted(came, key=lambda member: not member.connection)


def _plain(name: str) -> str:
    """Without the number of a namesake, and in one case."""
    return re.sub(r" \(\d+\)$", "", name).casefold()
