"""Applies a room's facts to its state. It runs no rule and rolls no dice, so old logs outlive rule changes."""

from msgspec.structs import replace

from quickhit.games.contract import Delayed, Entrant, Event, ranked
from quickhit.rooms import events as fact
from quickhit.rooms import resends
from quickhit.rooms.state import Kept, Member, Pupil, Result, Roster, Series, SeriesRow, State, read_result

# Enough for any class, and bounds on what a room can be made to remember.
MAX_REMOVED = 1000
MAX_ABSENT = 500
MAX_MENDED = 2000


def first_state(event: Event) -> State:
    assert isinstance(event, fact.Opened)
    state = State(event.code, event.setup, event.start, event.host, event.epoch, event.at, event.listed)
    state.waiting = state.strangers = event.waiting
    state.kept = Kept([event.host]) if event.keep else None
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
            state.grace_ends.pop(event.player, None)
            if play and event.player in play:
                play.resume(event.player, event.at + state.playing_at - state.dealt_at)
        case fact.Dropped():
            state.members[event.player].connection = ""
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
                _begin_series(state, state.series.matches)
        case fact.StartingChanged():
            state.starting = event.starting
        case fact.MatchEnded():
            _end_match(state, event)
        case fact.CountedDown():
            state.phase = "playing"
        case fact.Joined():
            _join(state, event)
        case fact.Departed():
            _depart(state, event)
        case fact.Readmitted():
            state.removed.remove(event.player)
        case fact.SeatChanged():
            member = state.members[event.player]
            member.seated, member.ready = event.seated, False
        case fact.NameChanged():
            state.members[event.who.id].who = event.who
        case fact.HostChanged():
            state.host, state.host_revision = event.player, state.revision
        case fact.Configured():
            state.setup, state.start, state.listed = event.setup or state.setup, event.start, event.listed
            state.starting, state.revision = False, state.revision + 1
            for member in state.members.values():
                member.ready = False
        case fact.LockChanged():
            state.locked = event.locked
        case fact.OwnersChanged() if state.kept is None:
            state.kept = Kept(event.owners, event.key)
            for member in state.people():
                member.sitting, member.has_results = _sitting(member.who, event.at), member.saw_last_match
        case fact.SeriesChanged():
            if state.series and not event.restarts:
                state.series.matches = event.matches
            else:
                _begin_series(state, event.matches)
        case fact.Reaction():
            state.reacted_at = event.at
        case fact.Closed():
            state.closed = True
        case _:
            assert state.kept
            _evolve_kept(state, state.kept, event)


def _evolve_kept(state: State, kept: Kept, event: Event) -> None:
    match event:
        case fact.Slept():
            kept.asleep = True
        case fact.Woke():
            kept.asleep, state.epoch = False, event.epoch
        case fact.OwnersChanged():
            kept.owners, kept.key = event.owners, event.key
        case fact.RosterChanged():
            roster = kept.roster = kept.roster or Roster()
            roster.pupils = {id: roster.pupils.get(id) or Pupil(name) for id, name in event.names.items()}
            for id, name in event.names.items():
                roster.pupils[id].name, roster.last_id = name, max(roster.last_id, int(id))
        case fact.Picked():
            assert kept.roster
            _pick(state, kept.roster, event)


def _join(state: State, event: fact.Joined) -> None:
    earlier = state.kept.absent.pop(event.who.id, None) if state.kept else None
    if earlier and not event.afresh:
        state.members[event.who.id] = replace(earlier, who=event.who, seated=event.seated, left_at=0)
    else:
        sitting = _sitting(event.who, event.at) if state.kept else ""
        state.members[event.who.id] = Member(event.who, event.seated, sitting=sitting)
    state.members[event.who.id].entered_by = event.entered_by


def _depart(state: State, event: fact.Departed) -> None:
    member = state.members.pop(event.player)
    state.grace_ends.pop(event.player, None)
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


def _pick(state: State, roster: Roster, event: fact.Picked) -> None:
    member = state.member_or_absent(event.who.id)
    assert member
    moves_results = event.mends and member.has_results and event.pupil != member.pupil
    if moves_results:
        _credit(state, member, -member.wins, -member.points, -member.series_points)
        roster.mended[member.sitting] = event.pupil
        if len(roster.mended) > MAX_MENDED:
            del roster.mended[next(iter(roster.mended))]
    if state.series and event.pupil != member.pupil:
        _vacate_row(state.series, member)
    member.who, member.pupil = event.who, event.pupil
    if moves_results:
        _credit(state, member, member.wins, member.points, member.series_points)
    elif not event.mends:
        member.sitting, member.has_results = _sitting(event.who, event.at), False
        member.wins = member.points = member.series_points = 0


def _vacate_row(series: Series, member: Member) -> None:
    """The row stays its pupil's, and no longer points at this browser."""
    row = series.rows.get(member.series_key)
    if row and row.who.id == member.who.id:
        if row.points:
            row.who = replace(row.who, id=f"pupil-{member.series_key}")
        else:
            del series.rows[member.series_key]


def _credit(state: State, member: Member, wins: int, points: int, series_points: int) -> None:
    """To whoever this member stands for."""
    if state.roster and (pupil := state.roster.pupils.get(member.pupil)):
        pupil.wins, pupil.points = pupil.wins + wins, pupil.points + points
    if state.series and series_points:
        row = state.series.rows.setdefault(member.series_key, SeriesRow(member.who))
        row.who, row.points = member.who, row.points + series_points


def _begin_series(state: State, matches: int) -> None:
    state.series = Series(matches) if matches else None
    for member in (*state.members.values(), *(state.kept.absent.values() if state.kept else ())):
        member.series_points = 0


def _sitting(who: Entrant, at: int) -> str:
    return f"{who.id[:6]}{at:x}"


def _end_match(state: State, event: fact.MatchEnded) -> None:
    result = read_result(event.over)
    state.setup.remember(state.play)
    state.play, state.phase, state.last_match = None, "lobby", event.over.copy()
    state.played += 1
    state.revision = state.host_revision = state.revision + 1
    for member in state.members.values():
        member.ready, member.saw_last_match = False, True
    for member in (*state.members.values(), *(state.kept.absent.values() if state.kept else ())):
        member.applied = []  # What was meant for that match or its lobby is `stale` from now on.
    for placing in result.standings:
        if there := state.member_or_absent(placing.player):
            has_won = placing.player == result.winner
            there.wins, there.points = there.wins + has_won, there.points + placing.score
            if state.kept:
                there.has_results = True
                _credit(state, there, has_won, placing.score, 0)
    if state.series and event.series_points is not None:
        _score_series(state, state.series, result, event.series_points)


def _score_series(state: State, series: Series, result: Result, points: dict[str, int]) -> None:
    for rank, row in ranked(series.rows.values(), lambda row: -row.points):
        row.rank_before = rank
    series.played += 1
    for placing in result.standings:
        member = state.member_or_absent(placing.player)
        who = member.who if member else Entrant(placing.player, placing.name, placing.label, placing.bot)
        row = series.rows.setdefault(member.series_key if member else who.id, SeriesRow(who))
        row.who, row.points = who, row.points + points[placing.player]
        if member:
            member.series_points += points[placing.player]
