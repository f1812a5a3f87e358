"""A class's roster, and who is which pupil today. Pure."""

from collections.abc import Iterator

from quickhit.games.contract import Entrant, Event, Turn
from quickhit.protocol import Pick, Refused, RosterEntry, SetRoster
from quickhit.rooms.events import NameChanged, Picked, RosterChanged
from quickhit.rooms.members import holder, labelled, labels
from quickhit.rooms.state import Kept, Member, Roster, State
from quickhit.text.names import clean_name

MAX_PUPILS = 200


def set_roster(state: State, kept: Kept, command: SetRoster, turn: Turn) -> list[Event]:
    roster = kept.roster or Roster()
    if command.pupils is None:
        names = _edited(roster, command)
    elif command.add or command.rename or command.remove:
        raise Refused(
            "bad_message", "`pupils` replaces the roster, so it cannot come with `add`, `rename` or `remove`."
        )
    else:
        names = _names_by_id(roster, command.pupils)
    came = dict(_add_who_came(state, kept, names, roster.last_id)) if command.add_members else {}
    if len(names) > MAX_PUPILS:
        raise Refused("bad_message", f"A roster has at most {MAX_PUPILS} names, and this one has {len(names)}.")
    events: list[Event] = [RosterChanged(turn.now, names)]
    for player, member in {**kept.absent, **state.members}.items():
        pupil = came.get(player, member.pupil)
        if pupil in names and (player in came or (player in state.members and member.who.label != names[pupil])):
            events.append(Picked(turn.now, Entrant(player, names[pupil], names[pupil]), pupil, mends=True))
        elif pupil and pupil not in names:
            events.append(Picked(turn.now, member.who, "", mends=False))
    return events


def _edited(roster: Roster, command: SetRoster) -> dict[str, str]:
    """Each edit gives the same roster when it is applied twice."""
    removed = set(command.remove or ())
    names = {id: pupil.name for id, pupil in roster.pupils.items() if id not in removed}
    renamed = command.rename or {}
    if not renamed.keys() <= names.keys():
        raise Refused("no_such_pupil", "A pupil to rename is not on the roster.")
    taken = {name for id, name in names.items() if id not in renamed}
    for id, name in renamed.items():
        names[id] = _numbered(clean_name(name), taken)
        taken.add(names[id])
    added = _names_by_id(Roster(), [RosterEntry(name) for name in command.add or ()])
    new = [name for name in added.values() if name not in names.values()]
    return names | {str(id): name for id, name in enumerate(new, roster.last_id + 1)}


def _numbered(name: str, taken: set[str]) -> str:
    return labelled(Entrant("", name, name), taken).label


def _names_by_id(roster: Roster, entries: list[RosterEntry]) -> dict[str, str]:
    """An entry without an id is the pupil of that name, so pasting the list again loses nobody's results."""
    claimed = {entry.id for entry in entries}
    known = {pupil.name: id for id, pupil in roster.pupils.items() if id not in claimed}
    names: dict[str, str] = {}
    last_id = roster.last_id
    for number, entry in enumerate(entries[: MAX_PUPILS + 1], 1):
        if entry.id is not None and (entry.id not in roster.pupils or entry.id in names):
            raise Refused("no_such_pupil", f"Entry {number} has an id that is not on the roster, or stands twice.")
        try:
            name = entry.name if entry.id and roster.pupils[entry.id].name == entry.name else clean_name(entry.name)
        except Refused as refusal:
            raise Refused("bad_name", f"Entry {number}: {refusal.message}") from None
        name = _numbered(name, set(names.values()))
        id = entry.id or known.pop(name, None) or str(last_id := last_id + 1)
        names[id] = name
    return names


def _add_who_came(state: State, kept: Kept, names: dict[str, str], last_id: int) -> Iterator[tuple[str, str]]:
    """Adds to `names`, and gives each player with their pupil. Someone with a free pupil's very name is that pupil."""
    last_id = max([last_id, *map(int, names)])
    watching = {member.who.label for member in state.members.values() if not member.seated}
    free = {name: id for id, name in names.items() if not holder(state, id)}
    for member in (*state.people(), *(it for it in kept.absent.values() if it.has_results)):
        player = member.who.id
        if member.seated and member.pupil not in names and player not in (*kept.owners, *state.removed):
            id = free.pop(member.who.name, None)
            if id is None:
                names[id := str(last_id := last_id + 1)] = labelled(member.who, watching | set(names.values())).label
            yield player, id


def pick(state: State, member: Member, command: Pick, by_host: bool, turn: Turn) -> list[Event]:
    """The host's pick mends a mistake, so results move with it. A pupil's second pick is someone else sitting down."""
    pupil, player = command.pupil or "", member.who.id
    if state.roster is None or (pupil and pupil not in state.roster.pupils):
        raise Refused("no_such_pupil", "That name is not on the roster.")
    if pupil == member.pupil:
        return []
    if not by_host and member.pupil and state.play and player in state.play:
        raise Refused("not_now", "A pick can be changed only between matches.")
    events: list[Event] = []
    if pupil and (other := holder(state, pupil)):
        if not by_host:
            raise Refused("name_taken", "Someone has picked that name; the teacher can mend it.")
        events.append(Picked(turn.now, _nameless(state, other), "", mends=True))
    if not pupil:
        return [Picked(turn.now, _nameless(state, member), "", mends=by_host)]
    name = state.roster.pupils[pupil].name
    for guest in state.members.values():
        if guest.who.label == name and not guest.pupil and guest is not member:
            events.append(NameChanged(turn.now, labelled(guest.who, labels(state))))
    return [*events, Picked(turn.now, Entrant(player, name, name), pupil, mends=by_host or not member.pupil)]


def _nameless(state: State, member: Member) -> Entrant:
    return labelled(Entrant(member.who.id, "?", "?"), labels(state))
