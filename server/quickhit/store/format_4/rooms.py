"""All that the upgrade writes for one room."""

from msgspec import Struct
from msgspec.json import decode

from quickhit.entries import Entry
from quickhit.store.base import DAY_MS, Log, Player
from quickhit.store.format_4 import Json, kept_rooms, paces, room_results
from quickhit.store.format_4.old_log import OldRoom
from quickhit.store.format_4.people import People

NEVER = 2**53
UNUSED_ROOM_MS = 7 * DAY_MS


class NewRoom(Struct):
    seats: list[Player]
    entries: list[Entry]
    log: Log | None = None
    """None if it stays as it is. Otherwise it has a checkpoint, and its versions follow the old ones."""
    class_matches: list[str] = []
    due: int = NEVER
    """This and the next are of a sleeping room, as in an `Append`. Format 3's depended on `--keep-days`."""
    ages_from: int | None = None


def upgrade(room: OldRoom, log: Log, timeline: list[Json], chain: list[bytes], people: People) -> NewRoom:
    """`timeline` and `chain` are as in `room_results`, and only a kept room needs them."""
    found = {(it.owner, it.key): it for it in (*people.ghost_in(room), *people.visits_to(room))}
    new, state = NewRoom(people.seats_in(room), list(found.values())), room.state
    next_version = log.start + len(log.entries) + 1
    if state.kept is None:
        if log.checkpoint and room.checkpoint != decode(log.checkpoint):
            new.log = Log(next_version, log.entries, paces.checkpoint_with_times(log.checkpoint))
        return new
    results = room_results.convert(room, timeline, chain)
    checkpoint, entries = kept_rooms.new_log(room, results, people)
    new.log, new.entries = Log(next_version, entries, checkpoint), new.entries + results.entries
    if room.is_class:
        new.class_matches = results.matches
    else:
        new.due, new.ages_from = NEVER if state.played else state.active_at + UNUSED_ROOM_MS, state.active_at
    return new
