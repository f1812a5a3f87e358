"""The messages that all games share. Each game adds its own, and docs/protocol.md explains them all."""

from collections.abc import Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct

VERSION = 1

CLOSE_FLOODING = 1008
CLOSE_RESTARTING = 1012
CLOSE_REPLACED = 4001

StartMode = Literal["ready", "host"]

encode = msgspec.json.Encoder().encode


def snake_case(name: str) -> str:
    return "".join(f"_{char.lower()}" if char.isupper() else char for char in name).lstrip("_")


class Command(
    Struct, tag_field="type", tag=snake_case, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, gc=False
):
    """A message from a client."""

    ref: Any = None


class LobbyCommand(Command, kw_only=True):
    """A command that depends on the room's rules and on which match is next."""

    revision: int | None = None


class Move(Command, kw_only=True):
    """What a player does in a match. It is stored before anyone is told."""

    match: str | None = None


class Report(Command):
    """What a player is in the middle of. For display only: never stored, and dropped silently when late."""


class Hello(Command):
    name: str
    token: str | None = None
    carry: str | None = None


class Create(Command):
    game: str
    rules: str | None = None
    watch: bool = False
    start: StartMode | None = None
    listed: bool = False
    keep: bool = False
    series: int | None = None


class Configure(LobbyCommand):
    rules: str | None = None
    start: StartMode | None = None
    listed: bool | None = None
    locked: bool | None = None
    keep: bool | None = None
    series: int | None = None


class Join(Command):
    code: str
    watch: bool = False
    key: str | None = None


class Queue(Command):
    game: str
    rules: str | None = None


class Ready(LobbyCommand):
    ready: bool = True


class Start(LobbyCommand):
    pass


class Stop(LobbyCommand):
    pass


class Rename(Command):
    name: str


class Remove(Command):
    player: str


class Export(Command):
    language: Literal["en", "zh-CN"] | None = None


class Leave(Command):
    pass


class Ping(Command):
    pass


class Readmit(Command):
    player: str


class HandOver(Command):
    player: str


class React(Command):
    reaction: Literal["good_game", "one_more", "well_played", "thanks"]


class Carry(Command):
    pass


class Forget(Command):
    pass


class HistoryRequest(Command, tag="history"):
    pass


class HostKeyRequest(Command, tag="host_key"):
    renew: bool = False


class ClassHistoryRequest(Command, tag="class_history"):
    pass


class Part(Struct, omit_defaults=True, gc=False):
    """An object inside a message."""


class RosterEntry(Part, forbid_unknown_fields=True):
    name: str
    id: str | None = None


class SetRoster(Command, tag="roster"):
    pupils: list[RosterEntry] | None = None
    add_members: bool = False
    add: list[str] | None = None
    rename: dict[str, str] | None = None
    remove: list[str] | None = None


class Pick(Command):
    pupil: str | None = None
    player: str | None = None


COMMANDS = (
    Hello, Create, Configure, Join, Queue, Ready, Start, Stop, Rename, Remove, Export, Leave, Ping, Readmit, HandOver,
    React, Carry, Forget, HistoryRequest, HostKeyRequest, ClassHistoryRequest, SetRoster, Pick,
)  # fmt: skip


class Seat(Part):
    id: str
    name: str
    label: str
    ready: bool
    connected: bool
    wins: int
    points: int
    bot: str | None = None


class Watcher(Part):
    id: str
    name: str
    label: str


class Standing(Part):
    player: str
    name: str
    label: str
    rank: int
    score: int
    bot: str | None = None


class RosterSeat(Part):
    id: str
    name: str
    player: str | None = None


class SeriesStanding(Part):
    player: str
    name: str
    label: str
    rank: int
    points: int
    rank_before: int | None = None
    bot: str | None = None


class SeriesTable(Part):
    matches: int
    played: int
    standings: list[SeriesStanding]


class PastMatch(Part):
    match: str
    game: str
    rules: str
    ended: int
    rank: int
    of: int
    score: int
    speed: float | None = None
    unit: str | None = None
    accuracy: float | None = None


class OpponentRecord(Part):
    player: str
    name: str
    wins: int
    losses: int


class LessonFigures(Part):
    matches: int
    speed: float | None = None
    accuracy: float | None = None


class Lesson(Part):
    day: str
    matches: int
    pupils: dict[str, LessonFigures]
    unit: str | None = None
    speed: float | None = None
    accuracy: float | None = None


class Message(Struct, tag_field="type", tag=snake_case, omit_defaults=True, gc=False):
    """A message from the server."""


class Welcome(Message):
    protocol: int
    player: str
    token: str
    name: str
    room: str | None
    build: str


class Room(Message):
    code: str
    game: str
    rules: str
    phase: str
    host: str
    players: list[Seat]
    watchers: list[Watcher]
    match: str | None
    state: list[dict[str, Any]]
    settings: dict[str, Any]
    start: str
    listed: bool
    played: int
    revision: int
    ref: Any = None
    keep: bool = False
    locked: bool = False
    strangers: bool = False
    absent: list[Seat] | None = None
    roster: list[RosterSeat] | None = None
    series: SeriesTable | None = None
    starting: bool = False


class Queued(Message):
    game: str
    rules: str


class Left(Message):
    reason: str


class Renamed(Message):
    name: str


class Exported(Message):
    path: str


class Status(Message):
    available: bool


class Pong(Message):
    pass


class Ok(Message):
    ref: Any


class Error(Message):
    code: str
    message: str
    ref: Any = None


class Countdown(Message):
    match: str
    ms_left: int


class MatchOver(Message):
    match: str
    winner: str | None
    reason: str
    standings: Sequence[Standing]


class SeriesOver(Message):
    standings: list[SeriesStanding]


class Reacted(Message):
    player: str
    reaction: str


class CarryCode(Message):
    code: str
    ms_left: int


class Forgotten(Message):
    pass


class History(Message):
    matches: list[PastMatch]
    opponents: list[OpponentRecord]
    bests: list[PastMatch]


class HostKey(Message):
    key: str


class ClassHistory(Message):
    lessons: list[Lesson]


MESSAGES = (
    Welcome, Room, Queued, Left, Renamed, Exported, Status, Pong, Ok, Error, Countdown, MatchOver, SeriesOver,
    Reacted, CarryCode, Forgotten, History, HostKey, ClassHistory,
)  # fmt: skip


class Refused(Exception):
    """A command that changes nothing and is answered by `error`."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
