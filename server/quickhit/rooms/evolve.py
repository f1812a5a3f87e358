"""Applies a room's facts to its state. It runs no rule and rolls no dice, so old logs outlive rule changes."""

from msgspec.structs import replace

from quickhit.games.contract import Delayed, Event
from quickhit.rooms import events as fact
from quickhit.rooms import former, pars, resends, tallies
from quickhit.rooms.evolve_kept import evolve_kept, note_teacher
from quickhit.rooms.state import Kept, Member, Series, StartHold, State, read_ending

# Enough for any class, and bounds on what a room can be made to remember.
MAX_REMOVED = 1000
MAX_ABSENT = 500


def first_state(event: Event) -> State:
    assert isinstance(event, fact.Opened)
    state = State(event.code, event.setup, event.start, event.host, event.epoch, event.at, event.listed)
    state.waiting = state.strangers = event.waiting
    state.kept = Kept([event.host], woke_at=event.at) if event.keep else None
    state.desk, state.locked = event.desk, event.desk is not None
    return state


def evolve(state: State, event: Event) -> None:
    if type(event) not in fact.ROOM_EVENTS:
        assert state.play
        state.play.evolve(event)
    elif isinstance(event, (fact.Connected, fact.Dropped, fact.Interrupted)):
        _evolve_presence(state, event)
    elif isinstance(event, Delayed):
        assert state.play
        state.play.excuse(event)
    elif isinstance(event, fact.Applied):
        resends.remember(state.members[event.player], event.digest)
    elif isinstance(event, fact.TeacherSeen):
        assert state.lesson
        state.lesson.teacher_seen_at = event.at
    elif isinstance(event, fact.Erased):  # It is no use of the room, so it does not put off its expiry.
        former.erase(state, event)
    else:
        state.active_at = event.at
        _evolve_room(state, event)


def _evolve_presence(state: State, event: fact.Connected | fact.Dropped | fact.Interrupted) -> None:
    play = state.play
    match event:
        case fact.Connected():
            member = state.members[event.player]
            member.connection, member.node, member.connected_at = event.connection, event.node, event.at
            member.asked_at, member.interrupted, member.may_resend = event.asked_at, False, True
            member.seat = event.seat
            note_teacher(state, member, event.at)
            state.grace_ends.pop(event.player, None)
            if play and event.player in play:
                play.resume(event.player, event.at + state.playing_at - state.dealt_at)
        case fact.Dropped():
            note_teacher(state, member := state.members[event.player], event.at)
            member.connection = ""
            state.grace_ends[event.player] = event.until
        case fact.Interrupted():
            state.epoch, state.active_at = event.epoch, event.at
            for player in event.players:
                member = state.members[player]
                member.connection, member.node, member.interrupted = "", "", True
                state.grace_ends[player] = event.until
                if play and player in play:
                    play.pause(player)


def _evolve_room(state: State, event: Event) -> None:
    match event:
        case fact.ReadyChanged():
            state.members[event.player].ready = event.ready
        case fact.MatchDealt():
            state.play, state.waiting, state.starting, state.dealt_at = event.play, False, False, event.at
            state.revision = state.host_revision = state.revision + 1
            state.playing_at = event.at + (event.countdown_ms or 0)
            state.phase = "playing" if event.countdown_ms is None else "countdown"
            if state.series and state.series.is_over:
                state.series = Series(state.series.matches, began=event.at)
        case fact.StartingChanged():
            state.starting = event.starting
        case fact.HoldChanged():
            state.hold = StartHold(event.player, event.reason) if event.reason else None
        case fact.MatchEnded():
            _end_match(state, event)
        case fact.CountedDown():
            state.phase = "playing"
        case fact.Joined():
            _join(state, event)
        case fact.Departed():
            _depart(state, event)
        case fact.ParsRead():
            state.members[event.player].pars = event.pars
        case fact.Readmitted():
            state.removed.remove(event.player)
        case fact.SeatChanged():
            member = state.members[event.player]
            member.seated, member.ready, member.turns_in_a_row = event.seated, False, 0
            state.next_up = [player for player in state.next_up if player != event.player]
        case fact.NextUpChanged():
            _change_next_up(state, event.next_up)
        case fact.NameChanged():
            state.members[event.who.id].who = event.who
        case fact.HostChanged():
            state.host, state.host_revision = event.player, state.revision
        case fact.Configured():
            _configure(state, event)
        case fact.GameChanged():
            _change_game(state, event)
        case fact.LockChanged():
            state.locked = event.locked
        case fact.OwnersChanged() if state.kept is None:
            state.kept = Kept(event.owners, woke_at=event.at)
            for member in state.people():
                member.has_results = member.saw_last_match
        case fact.SeriesChanged():
            if state.series and not event.restarts:
                state.series.matches = event.matches
            else:
                state.series = Series(event.matches, began=event.at) if event.matches else None
        case fact.Reaction():
            state.reacted_at = event.at
        case fact.Closed():
            state.closed = True
        case _:
            assert state.kept
            evolve_kept(state, state.kept, event)


def _configure(state: State, event: fact.Configured | fact.GameChanged) -> None:
    state.setup, state.start, state.listed = event.setup or state.setup, event.start, event.listed
    state.starting, state.revision = False, state.revision + 1
    for member in state.members.values():
        member.ready = False


def _change_game(state: State, event: fact.GameChanged) -> None:
    old, new = state.setup.rules.game, event.setup.rules.game
    state.set_aside.pop(new, None)
    if event.sets_aside:
        state.set_aside[old] = state.setup
    last_game = state.last_game or old
    state.last_game = last_game if state.played and last_game != new else ""
    state.chosen_start, state.hold = event.chosen_start, None
    for member in state.members.values():
        member.turns_in_a_row = 0
    _configure(state, event)
    _change_next_up(state, event.next_up)


def _change_next_up(state: State, next_up: list[str]) -> None:
    for player in {*state.next_up, *next_up}:
        member = state.members[player]
        member.seated, member.ready, member.turns_in_a_row = player not in next_up, False, 0
    state.next_up = next_up


def _join(state: State, event: fact.Joined) -> None:
    earlier = state.kept.absent.pop(event.who.id, None) if state.kept else None
    member = earlier or Member(event.who, event.seated, picked_at=event.at if state.kept else 0)
    member.who, member.seated, member.left_at = event.who, event.seated, 0
    member.entered_by, member.teacher = event.entered_by, event.teacher
    state.members[event.who.id] = member


def _depart(state: State, event: fact.Departed) -> None:
    member = state.members.pop(event.player)
    member.seated, member.turns_in_a_row = state.plays(member), 0
    state.next_up = [player for player in state.next_up if player != event.player]
    state.grace_ends.pop(event.player, None)
    if member.connection:
        note_teacher(state, member, event.at)
    if state.play and event.player in state.play and member.pars and not state.kept:
        state.leavers_pars[event.player] = member.pars
    if event.reason == "asked":
        member.applied = []
    if event.reason == "removed":
        state.removed = [*state.removed, event.player][-MAX_REMOVED:]
    if state.kept and not member.who.bot:
        absent = state.kept.absent
        absent[event.player] = replace(
            member, left_at=event.at, connection="", node="", connected_at=0, asked_at=0,
            ready=False, interrupted=False, saw_last_match=False,
        )  # fmt: skip
        if len(absent) > MAX_ABSENT:
            del absent[min(absent, key=lambda player: absent[player].has_results)]


def _end_match(state: State, event: fact.MatchEnded) -> None:
    tallies.add_match(state, ending := read_ending(event.over), event.series_points)
    pars.add_match(state, ending, event.at)
    if event.next_up is not None:
        for member in filter(None, (state.members.get(it.player) for it in ending.standings)):
            member.turns_in_a_row, member.last_turn = member.turns_in_a_row + 1, state.played + 1
        _change_next_up(state, event.next_up)
    state.mixed, state.last_game = state.mixed or bool(state.last_game), ""
    state.setup.remember(state.play)
    state.play, state.phase, state.last_match, state.erased = None, "lobby", event.over.copy(), []
    state.played += 1
    state.revision = state.host_revision = state.revision + 1
    if state.lesson:
        state.lesson.runs, state.lesson.raced_at = {}, event.at
    for member in state.members.values():
        member.ready, member.saw_last_match = False, True
    for member in state.everyone():
        member.applied = []  # What was meant for that match or its lobby is `stale` from now on.
