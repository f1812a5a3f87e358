"""The facts that a room's log holds, whatever its game."""

from msgspec import Raw

from quickhit.games.contract import Delayed, Entrant, Event, Play, Setup


class Opened(Event):
    code: str
    setup: Setup
    start: str
    host: str
    epoch: int
    listed: bool = False
    waiting: bool = False
    keep: bool = False


class Configured(Event):
    start: str
    listed: bool
    setup: Setup | None = None


class LockChanged(Event):
    locked: bool


class Joined(Event):
    who: Entrant
    seated: bool
    afresh: bool = False
    """Whoever last came with this token may have been someone else."""
    entered_by: str = ""


class Connected(Event):
    player: str
    connection: str
    node: str
    asked_at: int
    """When the socket asked for its place. Of two that overtake each other, the later asker keeps it."""


class Applied(Event):
    """A member's command has been applied, and must not be again if it is resent."""

    player: str
    digest: str


class Dropped(Event):
    player: str
    until: int


class Interrupted(Event):
    """An outage cut these players off: their clocks stand still until they resume or `until` passes."""

    players: list[str]
    until: int
    epoch: int


class Departed(Event):
    player: str
    reason: str


class Readmitted(Event):
    player: str


class SeatChanged(Event):
    player: str
    seated: bool


class ReadyChanged(Event):
    player: str
    ready: bool


class NameChanged(Event):
    who: Entrant


class HostChanged(Event):
    player: str


class OwnersChanged(Event):
    """A room that had none is kept from now on."""

    owners: list[str]
    key: str


class Reaction(Event):
    player: str
    reaction: str


class RosterChanged(Event):
    names: dict[str, str]
    """By pupil's id."""


class Picked(Event):
    who: Entrant
    pupil: str
    mends: bool
    """What this member has done so far was this pupil's doing. Otherwise someone else has sat down."""


class SeriesChanged(Event):
    matches: int
    restarts: bool


class StartingChanged(Event):
    starting: bool


class MatchDealt(Event):
    play: Play
    countdown_ms: int | None = None


class CountedDown(Event):
    pass


class MatchEnded(Event):
    over: Raw
    """The `match_over` as it was told. It is read back only as a `Result`, so the message is free to change."""
    series_points: dict[str, int] | None = None


class Slept(Event):
    pass


class Woke(Event):
    epoch: int


class Closed(Event):
    pass


ROOM_EVENTS = frozenset({
    Opened, Configured, Joined, Connected, Dropped, Interrupted, Departed, Readmitted, SeatChanged, ReadyChanged,
    NameChanged, HostChanged, OwnersChanged, Reaction, RosterChanged, Picked, SeriesChanged, MatchDealt, CountedDown,
    MatchEnded, LockChanged, Slept, Woke, Closed, Delayed, StartingChanged, Applied,
})  # fmt: skip
