"""What a room's events add up to. Checkpoints hold it."""

from collections.abc import Iterator

import msgspec
from msgspec import Raw, Struct

from quickhit.games.contract import Entrant, Play, Rules, Setup

NEVER = 2**53


class Placing(Struct, gc=False):
    player: str
    name: str
    label: str
    rank: int
    score: int
    bot: str | None = None


class Result(Struct, gc=False):
    match: str
    winner: str | None
    standings: list[Placing]


read_result = msgspec.json.Decoder(Result).decode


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
    pupil: str = ""
    sitting: str = ""
    """In a kept room: names the results of one person at this browser, so that a wrong pick can be mended."""
    has_results: bool = False
    series_points: int = 0
    """Like `wins` and `points`, of this sitting alone, so that they can move with a mended pick."""
    entered_by: str = ""
    """A digest of the `create` or `queue` that brought this member here, so that it is known when it is resent."""
    applied: list[str] = []
    """Digests of this member's last commands; see `resends`."""
    may_resend: bool = False

    @property
    def present(self) -> bool:
        return bool(self.connection or self.who.bot)

    @property
    def series_key(self) -> str:
        return self.pupil or self.who.id


class Pupil(Struct, omit_defaults=True, gc=False):
    name: str
    wins: int = 0
    points: int = 0


class Roster(Struct, omit_defaults=True):
    pupils: dict[str, Pupil] = {}
    mended: dict[str, str] = {}
    """From a sitting to the pupil whose results they really were."""
    last_id: int = 0


class SeriesRow(Struct, omit_defaults=True, gc=False):
    who: Entrant
    points: int = 0
    rank_before: int = 0


class Series(Struct, omit_defaults=True):
    matches: int
    played: int = 0
    rows: dict[str, SeriesRow] = {}
    """By pupil, or else by player."""

    @property
    def is_over(self) -> bool:
        return self.played >= self.matches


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
    phase: str = "lobby"
    play: Play | None = None
    dealt_at: int = 0
    playing_at: int = 0
    played: int = 0
    revision: int = 0
    """Goes up when the rules change, and when a match is dealt or ends."""
    host_revision: int = 0
    """Since this revision, nothing has changed but by the host's own `configure`."""
    last_match: Raw = Raw()
    reacted_at: int = 0
    series: Series | None = None
    kept: "Kept | None" = None
    closed: bool = False

    def seated(self) -> list[Member]:
        return [member for member in self.members.values() if member.seated]

    def awaits_reconnection(self) -> bool:
        """After an outage, whoever is back first must not start without the others."""
        return any(member.interrupted and member.seated for member in self.members.values())

    def people(self) -> Iterator[Member]:
        return (member for member in self.members.values() if not member.who.bot)

    def member_or_absent(self, player: str) -> Member | None:
        return self.members.get(player) or (self.kept.absent.get(player) if self.kept else None)

    @property
    def roster(self) -> Roster | None:
        return self.kept.roster if self.kept and self.kept.roster and self.kept.roster.pupils else None

    @property
    def is_supervised(self) -> bool:
        """Kept, and started by a host who does not play."""
        host = self.member_or_absent(self.host)
        return self.kept is not None and self.start == "host" and not (host and host.seated)

    @property
    def is_asleep(self) -> bool:
        return self.kept is not None and self.kept.asleep

    def pointers(self) -> tuple[str, ...]:
        if self.closed:
            return ()
        queue = (queue_pointer(self.setup.rules),) if self.waiting else ()
        listing = (f"listed:{self.code}",) if self.listed and not self.is_asleep else ()
        return (f"code:{self.code}", *queue, *listing)


class Kept(Struct, omit_defaults=True):
    """What only a room that lasts has."""

    owners: list[str]
    """Its creator, on each computer that has shown the key."""
    key: str = ""
    absent: dict[str, Member] = {}
    roster: Roster | None = None
    asleep: bool = False


def queue_pointer(rules: Rules) -> str:
    return f"queue:{rules.game}:{rules.name}"
