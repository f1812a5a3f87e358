"""A room's events, and the state that they add up to."""

import msgspec
from msgspec import Raw, Struct

from quickhit.games.contract import Entrant, Event, Play, Rules, Setup

# Enough for any class, and a bound on what a host can make a room remember.
MAX_REMOVED = 1000


class Opened(Event):
    code: str
    setup: Setup
    start: str
    host: str
    epoch: int
    listed: bool = False
    waiting: bool = False


class Configured(Event):
    start: str
    listed: bool
    setup: Setup | None = None


class Joined(Event):
    who: Entrant
    seated: bool


class Connected(Event):
    player: str
    connection: str
    node: str
    asked_at: int
    """When the socket asked for its place. Of two that overtake each other, the later asker keeps it."""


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


class MatchDealt(Event):
    play: Play
    countdown_ms: int | None = None


class CountedDown(Event):
    pass


class MatchEnded(Event):
    over: Raw
    """The `match_over` as it was told. It is read back only as a `Result`, so the message is free to change."""


class Closed(Event):
    pass


ROOM_EVENTS = frozenset({
    Opened, Configured, Joined, Connected, Dropped, Interrupted, Departed, SeatChanged, ReadyChanged, NameChanged,
    HostChanged, MatchDealt, CountedDown, MatchEnded, Closed,
})  # fmt: skip


class Placing(Struct, gc=False):
    player: str
    rank: int
    score: int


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

    @property
    def present(self) -> bool:
        return bool(self.connection or self.who.bot)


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
    members: dict[str, Member] = {}
    grace_ends: dict[str, int] = {}
    removed: list[str] = []
    phase: str = "lobby"
    play: Play | None = None
    dealt_at: int = 0
    playing_at: int = 0
    played: int = 0
    last_match: Raw = Raw()
    closed: bool = False

    def seated(self) -> list[Member]:
        return [member for member in self.members.values() if member.seated]

    def pointers(self) -> tuple[str, ...]:
        if self.closed:
            return ()
        queue = (queue_pointer(self.setup.rules),) if self.waiting else ()
        return (f"code:{self.code}", *queue, *([f"listed:{self.code}"] if self.listed else []))


def queue_pointer(rules: Rules) -> str:
    return f"queue:{rules.game}:{rules.name}"


def first_state(event: Event) -> State:
    assert isinstance(event, Opened)
    return State(event.code, event.setup, event.start, event.host, event.epoch, event.at, event.listed, event.waiting)


def evolve(state: State, event: Event) -> None:
    """Applies a fact, in place. It runs no rule and rolls no dice, so old logs outlive rule changes."""
    if type(event) not in ROOM_EVENTS:
        assert state.play
        state.play.evolve(event)
    elif isinstance(event, (Connected, Dropped, Interrupted)):
        _evolve_presence(state, event)
    else:
        state.active_at = event.at
        _evolve_room(state, event)


def _evolve_presence(state: State, event: Connected | Dropped | Interrupted) -> None:
    play = state.play
    match event:
        case Connected():
            member = state.members[event.player]
            member.connection, member.node, member.connected_at = event.connection, event.node, event.at
            member.asked_at, member.interrupted = event.asked_at, False
            state.grace_ends.pop(event.player, None)
            if play and event.player in play:
                play.resume(event.player)
        case Dropped():
            state.members[event.player].connection = ""
            state.grace_ends[event.player] = event.until
        case Interrupted():
            state.epoch, state.active_at = event.epoch, event.at
            for player in event.players:
                member = state.members[player]
                member.connection, member.node, member.interrupted = "", "", True
                state.grace_ends[player] = event.until
                if play and player in play:
                    play.pause(player)


def _evolve_room(state: State, event: Event) -> None:
    match event:
        case ReadyChanged():
            state.members[event.player].ready = event.ready
        case MatchDealt():
            state.play, state.waiting, state.dealt_at = event.play, False, event.at
            state.playing_at = event.at + (event.countdown_ms or 0)
            state.phase = "playing" if event.countdown_ms is None else "countdown"
        case MatchEnded():
            _end_match(state, event.over)
        case CountedDown():
            state.phase = "playing"
        case Joined():
            state.members[event.who.id] = Member(event.who, event.seated)
        case Departed():
            del state.members[event.player]
            state.grace_ends.pop(event.player, None)
            if event.reason == "removed":
                state.removed = [*state.removed, event.player][-MAX_REMOVED:]
        case SeatChanged():
            member = state.members[event.player]
            member.seated, member.ready = event.seated, False
        case NameChanged():
            state.members[event.who.id].who = event.who
        case HostChanged():
            state.host = event.player
        case Configured():
            state.setup, state.start, state.listed = event.setup or state.setup, event.start, event.listed
            for member in state.members.values():
                member.ready = False
        case Closed():
            state.closed = True


def _end_match(state: State, told: Raw) -> None:
    over = read_result(told)
    state.setup.remember(state.play)
    state.play, state.phase, state.last_match = None, "lobby", told.copy()
    state.played += 1
    for member in state.members.values():
        member.ready, member.saw_last_match = False, True
    for standing in over.standings:
        if member_there := state.members.get(standing.player):
            member_there.points += standing.score
            member_there.wins += standing.player == over.winner
