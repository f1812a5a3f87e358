"""The people of a store, and the rooms that they are in."""

from collections import defaultdict
from collections.abc import Iterable

from quickhit.entries import Entry, Result, device, person_result, visit
from quickhit.store.base import Player
from quickhit.store.format_4 import Json
from quickhit.store.format_4.old_log import OldRoom

# An old ghost's id ended with so many characters of its person's.
_GHOST_SUFFIX = 6


class People:
    def __init__(self, rows: Iterable[Player]) -> None:
        self.by_id: dict[str, Player] = {}
        self._devices: defaultdict[str, list[str]] = defaultdict(list)
        self._by_suffix: defaultdict[str, list[Player]] = defaultdict(list)
        for row in rows:
            if not row.same_as:
                self.by_id[row.id] = row
                self._by_suffix[row.id[-_GHOST_SUFFIX:]].append(row)
            elif row.token_hash:
                self._devices[row.same_as].append(row.id)

    def tokens_of(self, person: str) -> list[str]:
        """Their ids: the person's own, then those that were carried to other devices."""
        return [person, *sorted(self._devices.get(person, ()))]

    def devices(self) -> list[Entry]:
        return [device(person, token) for person in self.by_id for token in self.tokens_of(person)[1:]]

    def named_by(self, standing: Json) -> list[str]:
        """Those who still exist, and whose name this standing may have."""
        player = standing["player"]
        if standing.get("bot") != "ghost":
            return [player] if player in self.by_id else []
        candidates = self._by_suffix.get(player[-_GHOST_SUFFIX:], [])
        return [it.id for it in candidates if it.name == standing["name"]] or [it.id for it in candidates]

    def seats_in(self, room: OldRoom) -> list[Player]:
        """A person's own row used to name their room."""
        people = (self.by_id[player] for player in room.state.members if player in self.by_id)
        return [Player(f"seat:{it.id}", "", "", it.expires, room.id, it.id) for it in people if it.room == room.id]

    def ghost_in(self, room: OldRoom) -> list[Entry]:
        """What lets Forget find a ghost in the room and in its match: a visit, and a result that counts for nothing."""
        setup, at = room.state.setup, room.last_seen
        if not (ghost := setup.get("ghost")):
            return []
        dealt = [it["play"] for it in room.match_events if it["type"] == "match_dealt"]
        match = (room.state.play or (dealt[0] if dealt else {})).get("id", "")
        result = Result(match, at, setup["type"], setup["rules"]["name"], "abandoned", ghost["id"], 0, 0, 0, False)
        people = self.named_by({"player": ghost["id"], "name": ghost["name"], "bot": "ghost"})
        return [entry for it in people for entry in (visit(it, room.id, at, by_ghost=True), person_result(it, result))]

    def visits_to(self, room: OldRoom) -> list[Entry]:
        state = room.state
        named = [person for it in (state.last_match or {}).get("standings", ()) for person in self.named_by(it)]
        named += [*(state.series.rows if state.series else ()), *(state.kept.owners if state.kept else ())]
        times = dict.fromkeys([*named, *state.members, *room.leavers], room.last_seen)
        times |= {player: member.left_at for player, member in state.absent.items()}
        return [visit(player, room.id, at) for player, at in times.items() if player in self.by_id]
