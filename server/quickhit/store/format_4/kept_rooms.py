"""Writes a kept room's log anew: keys become hashes, and a roster becomes a class with teachers and a lesson."""

import hashlib
import re

from msgspec import to_builtins
from msgspec.json import encode
from msgspec.structs import replace

from quickhit.store.format_4 import Json
from quickhit.store.format_4.old_log import OldRoom
from quickhit.store.format_4.old_state import Member, Roster, Series
from quickhit.store.format_4.people import People
from quickhit.store.format_4.room_results import RoomResults

HOUR_MS = 3_600_000
SIGN_IN_MS = 12 * HOUR_MS
MAX_SIGN_INS = 20


def new_log(room: OldRoom, results: RoomResults, people: People) -> tuple[bytes, list[bytes]]:
    """A checkpoint with all that the old events did to the room, and then the events of its match under way.

    Only its game can apply those. Whoever left that match is put back into the room for them, and leaves again.
    """
    state = _state(room, results, people)
    for player, leaver in room.leavers.items():
        state["kept"]["absent"].pop(player, None)
        state["members"][player] = _member(room, room.state.absent.get(player, leaver), people)
    leaving = [{"type": "departed", "at": room.last_seen, "player": it, "reason": "asked"} for it in room.leavers]
    events = [*room.match_events, *leaving]
    return encode(room.checkpoint | {"state": state}), [encode(events)] if events else []


def _state(room: OldRoom, results: RoomResults, people: People) -> Json:
    old, absent = room.state, room.state.absent
    assert old.kept
    kept: Json = {"owners": old.kept.owners, "asleep": room.is_asleep, "woke_at": results.meeting_began}
    # A key that is typed is now read in upper case, and the old ones are hexadecimal.
    kept["keys"] = [hashlib.sha256(old.kept.key.upper().encode()).hexdigest()] if old.kept.key else []
    if room.is_class:
        kept |= {"owners": [], "classroom": _classroom(room, results, people)}
        # After an hour, format 3 too asked whoever came to that computer for their name.
        absent = {id: it for id, it in absent.items() if room.last_seen - it.left_at <= HOUR_MS}
        if room.is_asleep:
            old, absent = replace(old, locked=False, removed=[], series=None, last_match=None), {}
    state: Json = to_builtins(old)
    state["members"] = {id: _member(room, it, people) for id, it in old.members.items()}
    state["kept"] = kept | {"absent": {id: _member(room, it, people) for id, it in absent.items()}}
    if old.series:
        state["series"] = _series(room, old.series, results)
    return state


def _classroom(room: OldRoom, results: RoomResults, people: People) -> Json:
    roster = room.state.roster
    pupils = _pupils(roster)
    classroom = {"pupils": pupils, "last_id": roster.last_id, "sign_ins": _sign_ins(room, people)}
    for pupil, pars in results.pars().items():
        pupils[pupil]["pars"] = pars
    lesson = {"began": results.meeting_began, "teacher_seen_at": room.last_seen}
    return classroom if room.is_asleep else classroom | {"lesson": lesson}


def _pupils(roster: Roster) -> Json:
    """Format 3 wrote a namesake's number into the name. With no plain name beside it, it may be the teacher's own."""
    pupils: Json = to_builtins(roster.pupils)
    names = {it.name for it in roster.pupils.values()}
    for pupil in pupils.values():
        if (found := re.fullmatch(r"(.+) \(([2-9]|[1-9][0-9]+)\)", pupil["name"])) and found[1] in names:
            pupil.update(name=found[1], number=int(found[2]))
    return pupils


def _sign_ins(room: OldRoom, people: People) -> list[Json]:
    """Every owner but the first is a computer on which the key was once shown, and a pupil may be using it now."""
    assert room.state.kept
    (first, *others), host, since = room.state.kept.owners, room.state.host, room.last_seen
    lasting = [{"holder": token, "since": since} for token in people.tokens_of(first)[: MAX_SIGN_INS - 1]]
    is_teaching = host in others and not room.is_asleep
    return [*lasting, {"holder": host, "since": since, "until": since + SIGN_IN_MS}] if is_teaching else lasting


def _member(room: OldRoom, old: Member, people: People) -> Json:
    is_pupil = old.pupil in room.state.roster.pupils
    cleared = replace(old, sitting="", series_points=0, pupil=old.pupil if is_pupil else "")
    member: Json = to_builtins(replace(cleared, wins=0, points=0) if is_pupil else cleared)
    if old.sitting:
        member["picked_at"] = int(old.sitting[6:], 16)
    if room.is_class and any(it["holder"] == old.who["id"] for it in _sign_ins(room, people)):
        member["teacher"] = True
    return member


def _series(room: OldRoom, old: Series, results: RoomResults) -> Json:
    """A pupil's row no longer has a name of its own, and that of a deleted pupil goes."""
    roster, rows = room.state.roster, {}
    for key, row in old.rows.items():
        if key in roster.pupils:
            rows[key] = replace(row, who={"id": f"pupil-{key}", "name": "", "label": ""})
        elif not (key.isdecimal() and int(key) <= roster.last_id):
            rows[key] = replace(row, who=row.who | {"id": key})
    began = results.series_began if old.played else room.last_seen
    return {"matches": old.matches, "played": old.played, "rows": to_builtins(rows), "began": began}
