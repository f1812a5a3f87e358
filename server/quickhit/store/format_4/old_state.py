"""A room's state as format 3 had it, and what its events did to it. A game's own state and events are not read."""

from collections.abc import Callable

from msgspec import Struct, convert
from msgspec.structs import replace

from quickhit.store.format_4 import Json

MAX_REMOVED = 1000
MAX_ABSENT = 500


class Member(Struct, omit_defaults=True):
    who: Json
    seated: bool
    ready: bool = False
    connection: str = ""
    node: str = ""
    connected_at: int = 0
    asked_at: int = 0
    interrupted: bool = False
    saw_last_match: bool = False
    wins: int = 0
    points: int = 0
    left_at: int = 0
    pupil: str = ""
    sitting: str = ""
    """Named the results of one person at this browser: six characters of its id, then a time in hexadecimal."""
    has_results: bool = False
    series_points: int = 0

    @property
    def series_key(self) -> str:
        return self.pupil or str(self.who["id"])


class Pupil(Struct, omit_defaults=True):
    name: str
    wins: int = 0
    points: int = 0


class Roster(Struct):
    pupils: dict[str, Pupil] = {}
    mended: dict[str, str] = {}
    """From a sitting to the pupil whose results they really were."""
    last_id: int = 0


class SeriesRow(Struct, omit_defaults=True):
    who: Json
    points: int = 0
    rank_before: int = 0


class Series(Struct):
    matches: int
    played: int = 0
    rows: dict[str, SeriesRow] = {}


class Kept(Struct):
    owners: list[str]
    key: str = ""
    absent: dict[str, Member] = {}
    roster: Roster | None = None
    sleeps_until: int = 0


class State(Struct, omit_defaults=True):
    code: str
    setup: Json
    start: str
    host: str
    epoch: int
    active_at: int
    listed: bool = False
    waiting: bool = False
    strangers: bool = False
    locked: bool = False
    members: dict[str, Member] = {}
    grace_ends: dict[str, int] = {}
    removed: list[str] = []
    phase: str = "lobby"
    play: Json | None = None
    dealt_at: int = 0
    playing_at: int = 0
    played: int = 0
    last_match: Json | None = None
    reacted_at: int = 0
    series: Series | None = None
    kept: Kept | None = None

    @property
    def absent(self) -> dict[str, Member]:
        return self.kept.absent if self.kept else {}

    @property
    def roster(self) -> Roster:
        return self.kept.roster if self.kept and self.kept.roster else Roster()

    def member_or_absent(self, player: str) -> Member | None:
        return self.members.get(player) or self.absent.get(player)


def first_state(opened: Json) -> State:
    state = convert(opened | {"active_at": opened["at"]}, State)
    state.strangers, state.kept = state.waiting, Kept([state.host]) if opened.get("keep") else None
    return state


def evolve(state: State, event: Json) -> None:
    """Only events that follow a checkpoint. The end of a match, falling asleep and waking each brought a new one."""
    match event["type"]:
        case "connected" | "dropped" | "interrupted":
            _evolve_presence(state, event)
        case kind if change := _CHANGES.get(kind):
            state.active_at = event["at"]
            change(state, event)


def _evolve_presence(state: State, event: Json) -> None:
    if event["type"] == "connected":
        member = state.members[event["player"]]
        member.connection, member.node, member.connected_at = event["connection"], event["node"], event["at"]
        member.asked_at, member.interrupted = event["asked_at"], False
        state.grace_ends.pop(event["player"], None)
    elif event["type"] == "dropped":
        state.members[event["player"]].connection, state.grace_ends[event["player"]] = "", event["until"]
    else:
        state.epoch = event["epoch"]
        for player in event["players"]:
            member = state.members[player]
            member.connection, member.node, member.interrupted = "", "", True
            state.grace_ends[player] = event["until"]


def _configure(state: State, event: Json) -> None:
    state.setup, state.start, state.listed = event.get("setup", state.setup), event["start"], event["listed"]
    for member in state.members.values():
        member.ready = False


def _join(state: State, event: Json) -> None:
    who, seated = event["who"], event["seated"]
    earlier = state.absent.pop(who["id"], None)
    if earlier and not event.get("afresh"):
        state.members[who["id"]] = replace(earlier, who=who, seated=seated, left_at=0)
    else:
        state.members[who["id"]] = Member(who, seated, sitting=_sitting(who, event) if state.kept else "")


def _sitting(who: Json, event: Json) -> str:
    return f"{who['id'][:6]}{event['at']:x}"


def _depart(state: State, event: Json) -> None:
    member, absent = state.members.pop(player := event["player"]), state.absent
    state.grace_ends.pop(player, None)
    if event["reason"] == "removed":
        state.removed = [*state.removed, player][-MAX_REMOVED:]
    if "bot" not in member.who:
        absent[player] = replace(
            member, left_at=event["at"], connection="", node="", connected_at=0, asked_at=0,
            ready=False, interrupted=False, saw_last_match=False,
        )  # fmt: skip
        if len(absent) > MAX_ABSENT:
            del absent[min(absent, key=lambda player: absent[player].has_results)]


def _change_seat(state: State, event: Json) -> None:
    member = state.members[event["player"]]
    member.seated, member.ready = event["seated"], False


def _change_owners(state: State, event: Json) -> None:
    if state.kept is None:
        state.kept = Kept([])
        for member in state.members.values():
            if "bot" not in member.who:
                member.sitting, member.has_results = _sitting(member.who, event), member.saw_last_match
    state.kept.owners, state.kept.key = event["owners"], event["key"]


def _change_roster(state: State, event: Json) -> None:
    roster, names = state.roster, event["names"]
    roster.pupils = {id: replace(roster.pupils.get(id, Pupil("")), name=name) for id, name in names.items()}
    roster.last_id = max([roster.last_id, *map(int, names)])
    if state.kept:
        state.kept.roster = roster


def _pick(state: State, event: Json) -> None:
    who, pupil = event["who"], event["pupil"]
    member = state.members.get(who["id"]) or state.absent[who["id"]]
    moves_results = event["mends"] and member.has_results and pupil != member.pupil
    if moves_results:
        _credit(state, member, -1)
        state.roster.mended[member.sitting] = pupil
    row = state.series.rows.get(member.series_key) if state.series else None
    if state.series and row and pupil != member.pupil and row.who["id"] == who["id"] and not row.points:
        del state.series.rows[member.series_key]
    member.who, member.pupil = who, pupil
    if moves_results:
        _credit(state, member, 1)
    elif not event["mends"]:
        member.sitting, member.has_results = _sitting(who, event), False
        member.wins = member.points = member.series_points = 0


def _credit(state: State, member: Member, sign: int) -> None:
    if pupil := state.roster.pupils.get(member.pupil):
        pupil.wins, pupil.points = pupil.wins + sign * member.wins, pupil.points + sign * member.points
    if state.series and member.series_points:
        row = state.series.rows.setdefault(member.series_key, SeriesRow(member.who))
        row.who, row.points = member.who, row.points + sign * member.series_points


def _change_series(state: State, event: Json) -> None:
    if state.series and not event["restarts"]:
        state.series.matches = event["matches"]
    else:
        _begin_series(state, event["matches"])


def _begin_series(state: State, matches: int) -> None:
    state.series = Series(matches) if matches else None
    for member in (*state.members.values(), *state.absent.values()):
        member.series_points = 0


def _deal(state: State, event: Json) -> None:
    """The match itself is left to its events, which stay in the log."""
    if state.series and state.series.played >= state.series.matches:
        _begin_series(state, state.series.matches)


_CHANGES: dict[str, Callable[[State, Json], None]] = {
    "configured": _configure,
    "joined": _join,
    "departed": _depart,
    "seat_changed": _change_seat,
    "owners_changed": _change_owners,
    "roster_changed": _change_roster,
    "picked": _pick,
    "series_changed": _change_series,
    "match_dealt": _deal,
    "lock_changed": lambda state, event: setattr(state, "locked", event["locked"]),
    "host_changed": lambda state, event: setattr(state, "host", event["player"]),
    "reaction": lambda state, event: setattr(state, "reacted_at", event["at"]),
    "readmitted": lambda state, event: state.removed.remove(event["player"]),
    "ready_changed": lambda state, event: setattr(state.members[event["player"]], "ready", event["ready"]),
    "name_changed": lambda state, event: setattr(state.members[event["who"]["id"]], "who", event["who"]),
}
LOBBY_EVENTS = _CHANGES.keys() - {"match_dealt"}
"""Those that change nothing about a match under way."""
