"""The facts that a room's log holds, whatever its game."""

from msgspec import Raw, Struct

from quickhit.entries import Desk, FinishedWork, Result
from quickhit.games.contract import Delayed, Entrant, Event, Play, Setup
from quickhit.games.pars import Pars
from quickhit.rooms.state import SignedIn, Work


class Opened(Event):
    code: str
    setup: Setup
    start: str
    host: str
    epoch: int
    listed: bool = False
    waiting: bool = False
    keep: bool = False
    desk: Desk | None = None


class Configured(Event):
    start: str
    listed: bool
    setup: Setup | None = None


class GameChanged(Event):
    setup: Setup
    start: str
    listed: bool
    next_up: list[str]
    chosen_start: str
    sets_aside: bool
    """The room keeps what it had chosen for the game before."""


class NextUpChanged(Event):
    """These wait for a seat. Any other who waited has one now."""

    next_up: list[str]


class LockChanged(Event):
    locked: bool


class Joined(Event):
    who: Entrant
    seated: bool
    entered_by: str = ""
    teacher: bool = False


class Connected(Event):
    player: str
    connection: str
    node: str
    asked_at: int
    """When the socket asked for its place. Of two that overtake each other, the later asker keeps it."""
    seat: str = ""


class ParsRead(Event):
    """A member has brought these from other rooms."""

    player: str
    pars: Pars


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


class KeysChanged(Event):
    keys: list[str]


class Adopted(Event):
    """This player's rights and tally are now the heir's, and the old device's sign-in is the new one's."""

    player: str
    heir: str
    old_device: str
    device: str


class Erased(Event):
    """These players lose their names, and these pupils their results."""

    players: list[str]
    pupils: list[str] = []
    results: list[tuple[str, Result]] = []
    """Results that have lost their label, each with the pupil whom it is filed under."""


class Reaction(Event):
    player: str
    reaction: str


class ClassFounded(Event):
    name: str
    devices: list[str]
    """The tokens that are signed in."""


class ClassRenamed(Event):
    name: str


class SignInsChanged(Event):
    sign_ins: list[SignedIn]


class RoleChanged(Event):
    player: str
    teacher: bool


class LessonBegan(Event):
    pass


class TeacherSeen(Event):
    pass


class LessonEnding(Event):
    pass


class LessonEnded(Event):
    pass


class RosterChanged(Event):
    names: dict[str, str]
    """By pupil's id."""
    numbers: dict[str, int] = {}
    """Of the pupils whose label has one."""


class Picked(Event):
    who: Entrant
    pupil: str
    since: int
    """The member's `picked_at`."""
    with_run: bool = False
    """The run under way is the new pupil's. Otherwise it stays whose it was."""


class Correction(Struct, gc=False):
    result: Result
    pupil: str
    was_pupil: str
    was_struck: bool


class Corrected(Event):
    corrections: list[Correction]


class WorkSet(Event):
    work: Work | None


class DeskClaimed(Event):
    """This member does the set work in this room from now on."""

    player: str
    room: str


class WorkFiled(Event):
    run: FinishedWork


class SeriesChanged(Event):
    matches: int
    restarts: bool


class StartingChanged(Event):
    starting: bool


class HoldChanged(Event):
    player: str
    reason: str | None = None
    """None ends the hold."""


class MatchDealt(Event):
    play: Play
    countdown_ms: int | None = None


class CountedDown(Event):
    pass


class MatchEnded(Event):
    over: Raw
    """The `match_over` as it was told. It is read back only as an `Ending`, so the message is free to change."""
    series_points: dict[str, int] | None = None
    """Also of those who waited for a seat."""
    next_up: list[str] | None = None
    """As in `NextUpChanged`, if seats change hands."""


class Slept(Event):
    pass


class Woke(Event):
    epoch: int


class Closed(Event):
    pass


ROOM_EVENTS = frozenset({
    Opened, Configured, Joined, Connected, Dropped, Interrupted, Departed, Readmitted, SeatChanged, ReadyChanged,
    NameChanged, HostChanged, OwnersChanged, Reaction, RosterChanged, Picked, SeriesChanged, MatchDealt, CountedDown,
    MatchEnded, LockChanged, Slept, Woke, Closed, Delayed, StartingChanged, Applied, KeysChanged, Adopted, Erased,
    ClassFounded, ClassRenamed, SignInsChanged, RoleChanged, LessonBegan, TeacherSeen, LessonEnding, LessonEnded,
    Corrected, HoldChanged, GameChanged, NextUpChanged, ParsRead, WorkSet, DeskClaimed, WorkFiled,
})  # fmt: skip
