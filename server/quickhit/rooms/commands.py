"""What a room decides on besides the protocol's commands: who asks, under which policy, and the server's own asks."""

from dataclasses import dataclass

from msgspec import Struct

from quickhit.games.catalog import Catalog
from quickhit.games.contract import Setup
from quickhit.protocol import Command, Refused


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
    entered_by: str = ""


class Enter(Command):
    watch: bool = False
    from_queue: bool = False
    epoch: int = 0
    key: str | None = None
    entered_by: str = ""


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
    """The operator's."""


class Overtaken(Refused):
    pass
