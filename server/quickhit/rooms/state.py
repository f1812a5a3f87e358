"""What a room's events add up to. Checkpoints hold it."""

from collections.abc import Iterator

import msgspec
from msgspec import Raw, Struct

from quickhit.entries import Desk
from quickhit.games.contract import Entrant, Play, Rules, Setup
from quickhit.games.pars import Pars
from quickhit.games.work import Assignment
from quickhit.text.names import label_of

NEVER = 2**53
# Only this very object is left out of a checkpoint. Another empty `Raw` would be written as broken JSON.
NO_MATCH = Raw()
# A lesson ends when its teacher has been away for so long.
TEACHER_AWAY_MS = 3_600_000


class Placing(Struct, gc=False):
    player: str
    name: str
    label: str
    rank: int
    score: int
    bot: str | None = None
    untrusted: str | None = None
    speed: float = 0
    sets_par: bool = False


class Ending(Struct, gc=False):
    """What a room reads of a `match_over`."""

    match: str
    winner: str | None
    reason: str
    standings: list[Placing]
    unit: str = ""

    @property
    def counts(self) -> bool:
        return counts(self.reason)


def counts(reason: str) -> bool:
    """Whether a match that ended so enters tallies, series, histories and means."""
    return reason not in ("abandoned", "cancelled")


read_ending = msgspec.json.Decoder(Ending).decode


class Member(Struct, omit_defaults=True, gc=False):
    who: Entrant
    seated: bool
    ready: bool = False
    connection: str = ""
    node: str = ""
    """The process that holds or last held the socket; empty once an outage has been recorded."""
    connected_at: int = 0
    asked_at: int = 0
    interrupted: bool = False
    saw_last_match: bool = False
    wins: int = 0
    points: int = 0
    left_at: int = 0
    seat: str = ""
    """Empty if it is the same as the member's id; see `seat_key`."""
    teacher: bool = False
    pupil: str = ""
    picked_at: int = 0
    """Since when, as far as the room knows, one and the same person has sat here."""
    has_results: bool = False
    """In a kept room: since `picked_at`."""
    entered_by: str = ""
    """A digest of the `create` or `queue` that brought this member here, so that it is known when it is resent."""
    applied: list[str] = []
    """Digests of this member's last commands; see `resends`."""
    may_resend: bool = False
    turns_in_a_row: int = 0
    """A turn is a match that this member played while others waited for a seat."""
    last_turn: int = 0
    """The number of that match in the room."""
    pars: Pars = {}
    """Those of a pupil take their place."""
    work_room: str = ""
    """The id of the room in which this member last started on set work."""
    work_filed: int = 0
    """How many of that room's runs the class has taken."""

    @property
    def present(self) -> bool:
        return bool(self.connection or self.who.bot)

    @property
    def seat_key(self) -> str:
        """The seat that holds or last held this place: see `Caller.seat`."""
        return self.seat or self.who.id


class Pupil(Struct, omit_defaults=True, gc=False):
    name: str
    wins: int = 0
    points: int = 0
    number: int = 1
    """Among the pupils of this name. It changes only with the name."""
    pars: Pars = {}

    @property
    def label(self) -> str:
        return label_of(self.name, self.number)

    def played_by(self, player: str) -> Entrant:
        return Entrant(player, self.name, self.label)


class SignedIn(Struct, omit_defaults=True, gc=False):
    holder: str
    """A token's id, which covers all its seats, or one seat."""
    since: int
    until: int | None = None


class Work(Struct):
    id: int
    """When it was set."""
    assignment: Assignment


class OpenLesson(Struct, omit_defaults=True):
    """Picks, the lock, removals and the series are in the room's own state, and go when this ends."""

    began: int
    teacher_seen_at: int
    runs: dict[str, str] = {}
    """Whose the run under way is, for each player whose pick has changed since and left it behind."""
    is_ending: bool = False
    work: Work | None = None
    raced_at: int = 0
    """When its last match ended."""


class Classroom(Struct, omit_defaults=True):
    name: str = ""
    pupils: dict[str, Pupil] = {}
    last_id: int = 0
    sign_ins: list[SignedIn] = []
    lesson: OpenLesson | None = None
    corrections: int = 0
    """How often results have been corrected or deleted."""
    work_results: int = 0
    """How many results of set work it has filed."""


class SeriesRow(Struct, omit_defaults=True, gc=False):
    who: Entrant
    points: int = 0
    rank_before: int = 0


class Series(Struct, omit_defaults=True):
    matches: int
    played: int = 0
    rows: dict[str, SeriesRow] = {}
    """By pupil, or else by player."""
    began: int = 0

    @property
    def is_over(self) -> bool:
        return self.played >= self.matches


class StartHold(Struct, gc=False):
    player: str
    reason: str


class State(Struct, omit_defaults=True):
    code: str
    setup: Setup
    start: str
    host: str
    epoch: int
    active_at: int
    listed: bool = False
    waiting: bool = False
    """A quick match that lacks its second player. To that player it is the queue, not a room."""
    strangers: bool = False
    locked: bool = False
    members: dict[str, Member] = {}
    grace_ends: dict[str, int] = {}
    removed: list[str] = []
    starting: bool = False
    """The host has pressed Start, and the match waits for players whom an outage cut off."""
    hold: StartHold | None = None
    """A host's list is not ready, so no match starts. It outlasts a dropped socket, but not the host's place."""
    phase: str = "lobby"
    play: Play | None = None
    dealt_at: int = 0
    playing_at: int = 0
    played: int = 0
    revision: int = 0
    """Goes up when the rules change, and when a match is dealt or ends."""
    host_revision: int = 0
    """Since this revision, nothing has changed but by the host's own `configure`."""
    last_match: Raw = NO_MATCH
    erased: list[str] = []
    """Those in the match under way whose names are to stay out of its record."""
    leavers_pars: dict[str, Pars] = {}
    """Of those who have left the match under way, perhaps after finishing their run."""
    reacted_at: int = 0
    series: Series | None = None
    kept: "Kept | None" = None
    closed: bool = False
    next_up: list[str] = []
    """The members who have no seat and wait for one, the next first."""
    set_aside: dict[str, Setup] = {}
    """What the room had chosen for its earlier games, by their names."""
    chosen_start: str = ""
    """The `start` of the last earlier game that left the choice to the host."""
    last_game: str = ""
    """The game of the last match, if the room has another now."""
    mixed: bool = False
    """It has finished matches of more than one game."""
    desk: Desk | None = None
    """Only a pupil's own room for set work has one."""

    def seated(self) -> list[Member]:
        return [member for member in self.members.values() if member.seated]

    def plays(self, member: Member) -> bool:
        """Has a seat or waits for one, and so has not chosen to watch."""
        return member.seated or member.who.id in self.next_up

    def awaits_reconnection(self) -> bool:
        """After an outage, whoever is back first must not start without the others."""
        return any(member.interrupted and member.seated for member in self.members.values())

    def people(self) -> Iterator[Member]:
        return (member for member in self.members.values() if not member.who.bot)

    def member_or_absent(self, player: str) -> Member | None:
        return self.members.get(player) or (self.kept.absent.get(player) if self.kept else None)

    def everyone(self) -> list[Member]:
        """The members, and those whom a kept room remembers."""
        return [*self.members.values(), *(self.kept.absent.values() if self.kept else ())]

    @property
    def classroom(self) -> Classroom | None:
        return self.kept.classroom if self.kept else None

    @property
    def lesson(self) -> OpenLesson | None:
        return self.kept.classroom.lesson if self.kept and self.kept.classroom else None

    @property
    def awaits_lesson(self) -> bool:
        return self.classroom is not None and self.lesson is None

    @property
    def meeting_began(self) -> int:
        """When the lesson did, or when a kept room that is no class last woke."""
        return self.lesson.began if self.lesson else self.kept.woke_at if self.kept else 0

    @property
    def results_version(self) -> int:
        """Goes up whenever results are added or corrected, so that a correction can tell that it read the latest."""
        return self.played + self.corrections + (self.classroom.work_results if self.classroom else 0)

    @property
    def corrections(self) -> int:
        return self.classroom.corrections if self.classroom else 0

    def connected_teachers(self) -> list[Member]:
        return [member for member in self.members.values() if member.teacher and member.connection]

    def holder(self, pupil: str) -> Member | None:
        return next((member for member in self.members.values() if member.pupil == pupil), None)

    def pupil_of(self, player: str) -> str:
        """Who gets this player's result in the match under way. Empty for nobody."""
        member = self.member_or_absent(player) if self.lesson else None
        return self.lesson.runs.get(player, member.pupil) if self.lesson and member else ""

    def has_hosts_powers(self, member: Member) -> bool:
        return member.teacher if self.classroom else member.who.id == self.host

    @property
    def is_supervised(self) -> bool:
        """A class, or a kept room whose creator watches and has chosen to start the matches, as a teacher would."""
        if self.kept is None or self.classroom:
            return self.classroom is not None
        owner_plays = any(self.plays(it) for owner in self.kept.owners if (it := self.member_or_absent(owner)))
        return self.start == "host" and len(self.setup.start_modes) > 1 and not owner_plays

    @property
    def is_asleep(self) -> bool:
        return self.kept is not None and self.kept.asleep

    def pointers(self) -> tuple[str, ...]:
        if self.closed:
            return ()
        queue = (queue_pointer(self.setup.rules),) if self.waiting else ()
        listing = (f"listed:{self.code}",) if self.listed and not (self.is_asleep or self.awaits_lesson) else ()
        return (f"code:{self.code}", *queue, *listing)


class Kept(Struct, omit_defaults=True):
    """What only a room that lasts has."""

    owners: list[str]
    """Its creator, and each person who has shown its key. A class has teachers in their place."""
    keys: list[str] = []
    """As hashes."""
    absent: dict[str, Member] = {}
    classroom: Classroom | None = None
    woke_at: int = 0
    asleep: bool = False


def queue_pointer(rules: Rules) -> str:
    return f"queue:{rules.game}:{rules.name}"
