"""The rules of a room: from a command to the events that it causes, or `Refused`. Pure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec import Struct

from quickhit.games.catalog import Catalog
from quickhit.games.contract import Entrant, Event, Setup, Turn
from quickhit.games.options import own_options
from quickhit.protocol import (
    Command,
    Configure,
    Export,
    Leave,
    Move,
    Ready,
    Refused,
    Remove,
    Rename,
    Start,
    Stop,
)  # fmt: skip
from quickhit.rooms.state import (
    Configured,
    Connected,
    Departed,
    Dropped,
    Joined,
    MatchDealt,
    Member,
    NameChanged,
    Opened,
    ReadyChanged,
    SeatChanged,
    State,
)  # fmt: skip
from quickhit.text.names import clean_name


@dataclass(frozen=True, slots=True)
class Policy:
    """What this server contributes to every decision."""

    node: str
    catalog: Catalog
    countdown_ms: int
    grace_ms: int
    idle_ms: int
    max_spectators: int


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


class Enter(Command):
    watch: bool = False
    from_queue: bool = False


class Resume(Command):
    """A new socket claims its player's place."""


class Rejoin(Command):
    """A socket that stayed open through an outage takes its place back, unless a newer one has."""


class Drop(Command):
    pass


class Overtaken(Refused):
    pass


def open_room(caller: Caller, command: Open, turn: Turn, policy: Policy) -> list[Event]:
    check_start(command.setup, command.start)
    now, host = turn.now, Entrant(caller.player, caller.name, caller.name)
    return [
        Opened(
            now,
            command.code,
            command.setup,
            command.start,
            host.id,
            command.epoch,
            command.listed,
            command.waiting,
        ),
        Joined(now, host, not command.watch),
        Connected(now, host.id, caller.connection, policy.node, turn.arrived),
        *_seat_bots(command.setup.bots(), {host.label}, now),
    ]


def decide(state: State, caller: Caller, command: Command, turn: Turn, policy: Policy) -> Sequence[Event]:
    member = state.members.get(caller.player)
    if isinstance(command, Move):
        return _move(state, member, caller, command, turn, policy)
    if isinstance(command, Enter):
        return _enter(state, caller, command, turn, policy)
    if member is None:
        raise Refused("not_now", "You are not in a room.")
    if isinstance(command, Resume) or (isinstance(command, Rejoin) and not member.connection):
        if state.waiting:
            raise Refused("not_now", "A dropped socket leaves the queue.")
        if member.connection and turn.arrived < member.asked_at:
            raise Overtaken("not_now", "A newer connection has this seat.")
        return _connect(state, member, caller, turn, policy)
    if member.connection != caller.connection and not (isinstance(command, Leave) and member.interrupted):
        raise Refused("not_now", "Another connection has this seat.")
    match command:
        case Leave():
            return depart(state, [caller.player], "asked", turn)
        case Drop():
            return [Dropped(turn.now, caller.player, turn.now + policy.grace_ms)]
        case Rejoin():
            return []
        case Rename():
            _need_lobby(state, "A name can be changed only between matches.")
            name = clean_name(command.name)
            return [NameChanged(turn.now, _labelled(Entrant(caller.player, name, name), _labels(state, but=member)))]
    if state.waiting:
        raise Refused("not_now", "You are in the queue, and the match will start by itself.")
    if isinstance(command, Ready):
        _need_lobby(state, "A match is under way; get ready when it is over.")
        if not member.seated:
            raise Refused("not_now", "You are watching; take a seat first.")
        return [] if member.ready == command.ready else [ReadyChanged(turn.now, caller.player, command.ready)]
    if caller.player != state.host:
        raise Refused("not_host", "Only the host can do that.")
    return _as_host(state, command, turn, policy)


def _move(
    state: State, member: Member | None, caller: Caller, move: Move, turn: Turn, policy: Policy
) -> Sequence[Event]:
    play = state.play
    if member is None or not member.seated or member.connection != caller.connection:
        raise Refused("not_now", "You have no seat in this room.")
    if move.match is not None and (play is None or move.match != play.id):
        raise Refused("stale", "That match is not open.")
    if play is None:
        if member.saw_last_match:
            raise Refused("stale", "The match is over.")
        raise Refused("not_now", "No match has started.")
    if state.phase == "countdown":
        raise Refused("not_now", "The countdown is still running.")
    if member.who.id not in play:
        raise Refused("not_now", "This match started without you; you are in the next.")
    game = policy.catalog.games[state.setup.rules.game]
    if type(move) not in game.moves:
        raise Refused("not_now", f"This room plays {game.name}, which has no `{move.__struct_config__.tag}`.")
    return play.move(member.who.id, move, turn)


def _as_host(state: State, command: Command, turn: Turn, policy: Policy) -> Sequence[Event]:
    match command:
        case Configure():
            return _configure(state, command, turn, policy)
        case Start() | Stop() if "host" not in state.setup.start_modes:
            raise Refused("not_now", f"{state.setup.rules.game} is not started or stopped by its host.")
        case Start():
            _need_lobby(state, "A match is already under way.")
            if not any(member.connection for member in state.seated()):
                raise Refused("not_now", "Nobody is seated and connected.")
            if sum(member.present for member in state.seated()) < (fewest := state.setup.fewest_players):
                raise Refused("not_now", f"It takes {fewest} players who are seated and connected.")
            return [deal(state, turn, policy)]
        case Stop():
            if state.play is None:
                raise Refused("not_now", "No match is under way.")
            return state.play.stop(turn)
        case Remove():
            target = state.members.get(command.player)
            if target is None:
                raise Refused("no_such_player", "That player is not in this room.")
            if target.who.bot or command.player == state.host:
                raise Refused("not_now", "Neither the host nor a computer can be removed.")
            return depart(state, [command.player], "removed", turn)
    assert isinstance(command, Export)
    return []


def _configure(state: State, command: Configure, turn: Turn, policy: Policy) -> list[Event]:
    _need_lobby(state, "The rules can be changed only between matches.")
    game = policy.catalog.games[state.setup.rules.game]
    setup = state.setup.configured(own_options(command, game.configure, game.name), policy.catalog.find)
    start = command.start or state.start
    check_start(setup, start)
    listed = state.listed if command.listed is None else command.listed
    dismissed = {bot.id for bot in state.setup.bots()} - {bot.id for bot in setup.bots()}
    invited = [bot for bot in setup.bots() if bot.id not in state.members]
    if len(state.seated()) - len(dismissed) + len(invited) > setup.seats:
        raise Refused("room_full", f"All {setup.seats} seats are taken, and a computer needs one too.")
    labels = {member.who.label for player, member in state.members.items() if player not in dismissed}
    return [
        Configured(turn.now, start, listed, None if setup == state.setup else setup),
        *(Departed(turn.now, bot, "asked") for bot in sorted(dismissed)),
        *_seat_bots(invited, labels, turn.now),
    ]


def _seat_bots(bots: list[Entrant], labels: set[str], now: int) -> Iterator[Joined]:
    for bot in bots:
        yield Joined(now, who := _labelled(bot, labels), True)
        labels.add(who.label)


def check_start(setup: Setup, start: str) -> None:
    if start not in setup.start_modes:
        raise Refused("bad_message", f"In {setup.rules.game}, `start` is {' or '.join(setup.start_modes)}.")


def default_start(setup: Setup, host_watches: bool) -> str:
    return "host" if host_watches and "host" in setup.start_modes else setup.start_modes[0]


def _enter(state: State, caller: Caller, command: Enter, turn: Turn, policy: Policy) -> list[Event]:
    member, seated = state.members.get(caller.player), not command.watch
    if command.from_queue != state.waiting:
        raise Refused("no_such_room", "There is no room with that code.")
    if caller.player in state.removed:
        raise Refused("removed", "The host removed you from this room.")
    if member and member.seated == seated:
        return [] if member.connection == caller.connection else _connect(state, member, caller, turn, policy)
    if member:
        _need_lobby(state, "You can change between playing and watching only between matches.")
    taken = len(state.seated())
    if seated and taken >= state.setup.seats:
        raise Refused("room_full", f"All {taken} seats are taken; you can still watch.")
    if not seated and len(state.members) - taken >= policy.max_spectators:
        raise Refused("room_full", f"This room has its {policy.max_spectators} spectators.")
    if member:
        return [SeatChanged(turn.now, caller.player, seated), *_connect(state, member, caller, turn, policy)]
    who = _labelled(Entrant(caller.player, caller.name, caller.name), _labels(state))
    return [Joined(turn.now, who, seated), *_connect(state, Member(who, seated), caller, turn, policy)]


def _connect(state: State, member: Member, caller: Caller, turn: Turn, policy: Policy) -> list[Event]:
    admitted = state.play.admit(member.who, turn) if state.play and state.phase == "countdown" and member.seated else []
    return [*admitted, Connected(turn.now, caller.player, caller.connection, policy.node, turn.arrived)]


def depart(state: State, players: list[str], reason: str, turn: Turn) -> list[Event]:
    ended = state.play.depart(players, turn) if state.play else []
    return [*(Departed(turn.now, player, reason) for player in players), *ended]


def deal(state: State, turn: Turn, policy: Policy) -> MatchDealt:
    entrants = [member.who for member in state.seated() if member.present]
    play = state.setup.stocked(policy.catalog.find).deal(turn.chance.match_id(turn.now), entrants, turn.chance)
    return MatchDealt(turn.now, play, policy.countdown_ms if state.setup.counts_down else None)


def _need_lobby(state: State, why: str) -> None:
    if state.play:
        raise Refused("not_now", why)


def _labels(state: State, but: Member | None = None) -> set[str]:
    return {member.who.label for member in state.members.values() if member is not but}


def _labelled(who: Entrant, taken: set[str]) -> Entrant:
    label, number = who.name, 1
    while label in taken:
        number += 1
        label = f"{who.name} ({number})"
    return Entrant(who.id, who.name, label, who.bot)
