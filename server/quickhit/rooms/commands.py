"""What a room decides on besides the protocol's commands: who asks, under which policy, and the server's own asks."""

from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct

from quickhit.entries import Desk, FinishedWork, Result
from quickhit.games.catalog import Catalog
from quickhit.games.contract import Setup
from quickhit.games.pars import Pars
from quickhit.games.work import Assignment
from quickhit.protocol import Command, Refused, TeacherCommand


@dataclass(frozen=True, slots=True)
class Policy:
    """What this server contributes to every decision."""

    node: str
    catalog: Catalog
    countdown_ms: int
    grace_ms: int
    idle_ms: int
    max_spectators: int
    keep_ms: int = 0
    """How long matches and sleeping rooms are kept; 0 is for ever."""


class Caller(Struct, gc=False):
    player: str
    name: str
    connection: str
    seat: str
    """The id of the connection's token, and then `:` and its `seat` if `hello` gave one. It outlasts a connection."""


def device_of(seat: str) -> str:
    return seat.partition(":")[0]


class Open(Command):
    code: str
    setup: Setup
    start: str
    epoch: int
    watch: bool = False
    listed: bool = False
    waiting: bool = False
    keep: bool = False
    series: int | None = None
    class_name: str | None = None
    entered_by: str = ""
    pars: Pars = {}
    desk: Desk | None = None


class Enter(Command):
    watch: bool = False
    from_queue: bool = False
    epoch: int = 0
    key_hash: str | None = None
    as_teacher: bool | None = None
    entered_by: str = ""
    begins_lesson: bool = True
    take_turns: bool = False
    pars: Pars = {}


class Resume(Command):
    """A new socket claims its player's place."""


class Rejoin(Command):
    """A socket that stayed open through an outage takes its place back, unless a newer one has."""


class Reappear(Rejoin):
    """A socket that was taken for dropped has spoken again. It has missed nothing, so it is told nothing."""


class Drop(Command):
    pass


class Excuse(Command):
    """The server's own delay; see `Delayed`."""

    ms: int
    unsent_since: int


class Close(Command):
    """Send it until the room is gone: a match under way ends first."""


class ReplaceKeys(Command):
    """From the operator: this becomes a class's only key, and every computer is signed out."""

    key_hash: str


class ErasePerson(Command):
    ids: list[str]
    """The person's own, and those of the players whom they have adopted."""


class Relabel(Command):
    """Stores these results, whose labels have been erased, in place of those that were read."""

    results: list[tuple[str, Result]]
    corrections: int
    """The room's `corrections` before they were read."""


class AdoptPlayer(Command):
    """See the event `Adopted`."""

    player: str
    heir: str
    old_device: str
    device: str


class AddKey(TeacherCommand):
    key_hash: str
    renew: bool


class ShowKey(TeacherCommand):
    key_hash: str
    remember: bool


class AssignWork(TeacherCommand):
    assignment: Assignment | None


class ClaimDesk(Command):
    desk: Desk
    room: str


class HandIn(Command):
    """Is refused as `stale` if the run is not its pupil's."""

    run: FinishedWork


class Filed(NamedTuple):
    """A class's result, and whose it is. The pupil is empty for nobody."""

    pupil: str
    result: Result


class WithResults(Command):
    """A command that may move results. The rules read no store, so they get those that it could concern."""

    command: Command
    results: list[Filed]
    version: int
    """The room's `results_version` before they were read."""


class ResultsChanged(Refused):
    """Read them again."""


class Overtaken(Refused):
    pass


class PlaceTaken(Refused):
    """Another seat of the same person has this place. Ask again as `player`."""

    def __init__(self, player: str) -> None:
        super().__init__("not_now", "Another connection has this seat.")
        self.player = player
