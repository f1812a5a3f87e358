"""The rules of a room: from a command to the events that it causes, or `Refused`. Pure."""

from collections.abc import Sequence

from quickhit.games.contract import Entrant, Event, Game, Turn
from quickhit.protocol import Command, HandOver, Leave, Move, Pick, React, Ready, Refused, Rename, TeacherCommand
from quickhit.rooms import configuring, hosting, members, pars, picks, resends, series, teaching, work
from quickhit.rooms.commands import (
    Caller,
    Drop,
    Enter,
    Filed,
    Open,
    Overtaken,
    Policy,
    Rejoin,
    ResultsChanged,
    Resume,
    WithResults,
    device_of,
)
from quickhit.rooms.events import (
    Applied,
    ClassFounded,
    Dropped,
    Joined,
    LockChanged,
    NameChanged,
    Opened,
    Reaction,
    ReadyChanged,
)
from quickhit.rooms.labels import named
from quickhit.rooms.state import Member, State
from quickhit.text.names import clean_name

# In a room of more members, reactions are thinned out to one in so many milliseconds.
CROWD = 8
CROWD_REACTION_MS = 250


def open_room(caller: Caller, command: Open, turn: Turn, policy: Policy) -> list[Event]:
    # A replay of set work names nobody, since the computer's person did not type it.
    name = picks.NAMELESS if command.desk else caller.name
    now, setup, host = turn.now, command.setup, Entrant(caller.player, name, name)
    configuring.check_start(setup, command.start)
    opened = Opened(now, command.code, setup, command.start, host.id, command.epoch)
    opened.listed, opened.waiting, opened.keep = command.listed, command.waiting, command.keep
    opened.desk = command.desk
    founded = [] if command.class_name is None else [ClassFounded(now, command.class_name, [device_of(caller.seat)])]
    return [
        opened,
        *series.change(None, command.series, now),
        Joined(now, host, not command.watch, entered_by=command.entered_by),
        *pars.bringing({}, host.id, command.pars, now),
        members.connected(caller, turn, policy),
        *founded,
        *([LockChanged(now, True)] if setup.learner_of(host.id) else []),
        *members.seat_bots(setup.bots(), {host.label}, now),
    ]


def decide(state: State, caller: Caller, command: Command, turn: Turn, policy: Policy) -> Sequence[Event]:
    """Any command but a move."""
    if type(command) is Enter:
        return members.enter(state, caller, command, turn, policy)
    member = state.members.get(caller.player)
    command, results = _unwrapped(state, command)
    if isinstance(command, TeacherCommand) and not (member and member.connection == caller.connection):
        return teaching.decide(state, caller, command, results, turn)
    if member is None:
        raise Refused("not_now", "You are not in a room.")
    if type(command) is Resume or (not member.connection and isinstance(command, Rejoin)):
        return _resume(state, member, caller, turn, policy)
    if member.connection != caller.connection and not (isinstance(command, Leave) and member.interrupted):
        raise Refused("not_now", "Another connection has this seat.")
    if resends.was_applied(member, command):
        return []
    if state.desk:
        work.check_in_own_room(command)
    if isinstance(command, TeacherCommand):
        events: Sequence[Event] = teaching.decide(state, caller, command, results, turn)
    elif isinstance(command, Pick):
        events = _pick(state, member, caller, command, results, turn)
    else:
        events = _as_member(state, member, command, turn, policy)
    return events if command.ref is None else [Applied(turn.now, caller.player, resends.digest(command)), *events]


def _unwrapped(state: State, command: Command) -> tuple[Command, Sequence[Filed]]:
    if not isinstance(command, WithResults):
        return command, ()
    if command.version != state.results_version:
        raise ResultsChanged("unavailable", "The results changed while they were read.")
    return command.command, command.results


def _resume(state: State, member: Member, caller: Caller, turn: Turn, policy: Policy) -> list[Event]:
    if state.waiting:
        raise Refused("not_now", "A dropped socket leaves the queue.")
    if member.seat_key != caller.seat:
        raise Refused("not_now", "Another tab or device has taken this place.")
    if member.connection and turn.arrived < member.asked_at:
        raise Overtaken("not_now", "A newer connection has this seat.")
    return members.connect(state, member, caller, turn, policy)


def _pick(
    state: State, member: Member, caller: Caller, command: Pick, results: Sequence[Filed], turn: Turn
) -> list[Event]:
    _need_lesson(state)
    if command.player is None or command.player == caller.player:
        return picks.own_pick(state, caller, command, results, turn.now)
    if not state.has_hosts_powers(member):
        raise Refused("not_host", "Only the teacher can correct a pick.")
    return picks.teachers_pick(state, hosting.other_person(state, command.player), command, results, turn.now)


def _need_lesson(state: State) -> None:
    if state.awaits_lesson:
        raise Refused("not_now", "The lesson has not begun.")


def _as_member(state: State, member: Member, command: Command, turn: Turn, policy: Policy) -> Sequence[Event]:
    player, is_host = member.who.id, state.has_hosts_powers(member)
    match command:
        case Leave():
            return members.depart(state, [player], "asked", turn)
        case Drop():
            return [Dropped(turn.now, player, turn.now + policy.grace_ms)]
        case Rejoin():
            return []
        case Rename() if state.play and not member.pupil and clean_name(command.name) == member.who.name:
            return []
        case Rename():
            members.need_lobby(state, "A name can be changed only between matches.")
            if member.pupil:
                raise Refused("not_now", "In this class, your name is the one on the roster.")
            return [NameChanged(turn.now, named(state, player, clean_name(command.name)))]
    if state.waiting:
        raise Refused("not_now", "You are in the queue, and the match will start by itself.")
    _need_lesson(state)
    match command:
        case Ready():
            members.need_revision(state, is_host, command)
            members.need_lobby(state, "A match is under way; get ready when it is over.")
            if player in state.next_up:
                raise Refused("not_now", "You are waiting for a seat; get ready when it is your turn.")
            if not member.seated:
                raise Refused("not_now", "You are watching; take a seat first.")
            return [] if member.ready == command.ready else [ReadyChanged(turn.now, player, command.ready)]
        case React():
            is_too_soon = len(state.members) > CROWD and turn.now < state.reacted_at + CROWD_REACTION_MS
            return [] if is_too_soon else [Reaction(turn.now, player, command.reaction)]
        case HandOver() if command.player == state.host and not is_host:
            return []
    if not is_host:
        raise Refused("not_host", "Only the host can do that.")
    return hosting.decide(state, player, command, turn, policy)


def decide_move(state: State, game: Game, caller: Caller, move: Move, turn: Turn) -> Sequence[Event]:
    play, player = state.play, caller.player
    member = state.members.get(player)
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
    if player not in play:
        raise Refused("not_now", "This match started without you; you are in the next.")
    if type(move) not in game.moves:
        raise Refused("not_now", f"This room plays {game.name}, which has no `{move.__struct_config__.tag}`.")
    events = play.move(player, move, turn)
    if move.ref is None or not (events and events[-1].leaves_turn_open):
        return events
    return [] if resends.was_applied(member, move) else [Applied(turn.now, player, resends.digest(move)), *events]
