"""Reads a room's log of an earlier format."""

from msgspec import Struct, convert
from msgspec.json import decode

from quickhit.store.base import Log
from quickhit.store.format_4 import DAMAGED, Json, old_state, paces
from quickhit.store.format_4.old_state import LOBBY_EVENTS, Member, State


class OldRoom(Struct):
    id: str
    state: State
    """After its last event, except that a match under way is as the checkpoint had it."""
    last_seen: int
    """When somebody last did something in it."""
    checkpoint: Json = {}
    match_events: list[Json] = []
    """What the match under way still needs: its own events, and who was connected when."""
    leavers: dict[str, Member] = {}
    """Those whom `match_events` may name and who have since left."""

    @property
    def is_asleep(self) -> bool:
        return bool(self.state.kept and self.state.kept.sleeps_until)

    @property
    def is_class(self) -> bool:
        """Without a roster, it is one if its host started the matches and did not play, as a teacher would."""
        state, host = self.state, self.state.member_or_absent(self.state.host)
        if state.kept is None:
            return False
        is_supervised = state.start == "host" and state.setup["type"] in ("race", "quickhit")
        was_used = bool(state.played or state.kept.key)
        return bool(state.roster.pupils) or (is_supervised and was_used and not (host and host.seated))


def read(id: str, log: Log) -> OldRoom | None:
    """None if it is damaged."""
    try:
        events = [event for entry in log.entries for event in decode(entry)]
        checkpoint = decode(paces.checkpoint_with_times(log.checkpoint)) if log.checkpoint else {}
        state = convert(checkpoint["state"], State) if checkpoint else old_state.first_state(events.pop(0))
        last_seen = max([state.active_at, *(member.connected_at for member in state.members.values())])
        room = OldRoom(id, state, last_seen, checkpoint)
        for event in events:
            _follow(room, event)
    except DAMAGED:
        return None
    return room


def _follow(room: OldRoom, event: Json) -> None:
    state, kind = room.state, event["type"]
    if state.play or room.match_events or kind == "match_dealt":
        if kind not in LOBBY_EVENTS:
            room.match_events.append(event)
        elif kind == "departed":
            room.leavers[event["player"]] = state.members[event["player"]]
        elif kind == "joined":
            room.leavers.pop(event["who"]["id"], None)
    if kind != "interrupted":
        room.last_seen = max(room.last_seen, event["at"])
    old_state.evolve(state, event)
