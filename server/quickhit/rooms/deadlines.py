"""The rules of a room that no command sets off: consequences, deadlines and outages. Pure."""

from collections.abc import Callable, Sequence
from operator import itemgetter

from msgspec import Raw

from quickhit.games.contract import Delayed, Event, Play, Turn
from quickhit.protocol import MatchOver, encode
from quickhit.rooms import expiry, former, lessons, series, turns
from quickhit.rooms.commands import Excuse, Policy
from quickhit.rooms.events import (
    Closed,
    CountedDown,
    HoldChanged,
    HostChanged,
    Interrupted,
    MatchEnded,
    Slept,
    StartingChanged,
)
from quickhit.rooms.hosting import deal, why_too_few
from quickhit.rooms.members import depart
from quickhit.rooms.state import NEVER, Member, State, counts

# Players who drop within this long of each other go together, so that neither wins by forfeit while absent.
TOGETHER_MS = 2000

# Kinds of deadline. At the same instant, the lower fires first.
PLAY, COUNTDOWN, LESSON, GRACE, IDLE = range(5)
Deadline = tuple[int, int, str]
"""When (0 for at once), what kind, and whose."""
Defer = Callable[[Member, int], int]
"""Gives the time at which this node may fire the deadline of a player on another node."""
_when = itemgetter(0)


def consequences(state: State, turn: Turn, policy: Policy) -> Sequence[Event]:
    """What follows from the state as it stands. Apply, and ask again until nothing does."""
    if (state.kept or state.host not in state.members) and (host := _rightful_host(state)) != state.host:
        return [HostChanged(turn.now, host)]
    if state.next_up and not state.play and (filled := turns.filling_seats(state, turn.now)):
        return filled
    if state.hold:
        holder = state.members.get(state.hold.player)
        return () if holder and state.has_hosts_powers(holder) else [HoldChanged(turn.now, state.hold.player)]
    if state.play:
        return [_match_ended(state, state.play, over, turn.now)] if (over := state.play.result()) else ()
    if state.closed or state.is_asleep or (state.lesson and state.lesson.is_ending):
        return ()
    if state.starting and not state.awaits_reconnection():
        return [StartingChanged(turn.now, False) if why_too_few(state) else deal(state, turn, policy)]
    if state.host not in state.members and not any(state.people()) and not state.lesson:
        return [Slept(turn.now) if state.kept else Closed(turn.now)]
    if state.waiting and state.grace_ends:
        return depart(state, list(state.grace_ends), "room_gone", turn)
    return [deal(state, turn, policy)] if _can_start(state) else ()


def _match_ended(state: State, play: Play, over: MatchOver, now: int) -> MatchEnded:
    told = former.without_names(encode(over), former.among(state.erased)) if state.erased else encode(over)
    is_in_series = state.series and counts(over.reason) and not play.was_false_start()
    points = series.points(state, play, over.standings) if is_in_series else None
    return MatchEnded(now, Raw(told), points, turns.after_match(state, over))


def _rightful_host(state: State) -> str:
    host = state.members.get(state.host)
    if kept := state.kept:
        owners = [it for owner in kept.owners if (it := state.members.get(owner)) and it.connection]
        # The computer that came last, so that one that was left on locks nobody out.
        if present := state.connected_teachers() if kept.classroom else owners:
            return max(reversed(present), key=lambda member: member.asked_at).who.id
        if state.is_supervised:
            return "" if host and not state.has_hosts_powers(host) else state.host
    heir = host or min(
        state.people(), key=lambda member: (not member.connection, not state.plays(member)), default=None
    )
    return heir.who.id if heir else state.host


def _can_start(state: State) -> bool:
    if state.waiting:
        return len(state.members) == 2
    people = present = away = 0
    for member in state.members.values():
        if not member.seated:
            continue
        if member.connection and not member.ready:
            return False
        people += bool(member.connection)
        present += member.present
        away += not member.present
    # Two friends, of whom one is briefly away, do not want a match for one.
    if people == 1 and away:
        return False
    is_enough = people > 0 and present >= state.setup.fewest_players
    return state.start == "ready" and is_enough and not state.awaits_reconnection()


def next_deadline(state: State, policy: Policy, defer: Defer | None = None) -> Deadline:
    if state.play is None:
        at = expiry.expires_at(state, policy.keep_ms) if state.is_asleep else state.active_at + policy.idle_ms
        first = (NEVER if state.lesson and not any(state.people()) else at, IDLE, "")
    elif state.phase == "countdown":
        first = (state.playing_at if state.playing_at > state.dealt_at else 0, COUNTDOWN, "")
    else:
        # With every clock standing still, someone's grace period is running, and that ends sooner.
        due = state.play.deadlines()
        if defer:
            due = (_deferred(state, policy.node, defer, *deadline) for deadline in due)
        at, key = min(due, key=_when, default=(NEVER, ""))
        first = (at, PLAY, key)
    if state.grace_ends:
        ends = state.grace_ends.values()
        together = min(ends) + (TOGETHER_MS if state.play else 0)
        first = min(first, (max(end for end in ends if end <= together), GRACE, ""))
    if state.kept and (lesson := state.lesson):
        first = min(first, (lessons.next_deadline(state, lesson), LESSON, ""))
    return first


def _deferred(state: State, node: str, defer: Defer, at: int, key: str) -> tuple[int, str]:
    member = state.members.get(key)
    return defer(member, at or state.playing_at) if member and member.connection and member.node != node else at, key


def expire(state: State, deadline: Deadline, turn: Turn) -> Sequence[Event]:
    at, kind, player = deadline
    if kind == PLAY:
        assert state.play
        return state.play.expire(player, turn)
    if kind == COUNTDOWN:
        return [CountedDown(turn.now)]
    if kind == LESSON:
        assert state.lesson
        return lessons.expire(state, state.lesson, turn)
    if kind == GRACE:
        return depart(state, [player for player, end in state.grace_ends.items() if end <= at], "expired", turn)
    if state.is_asleep:
        return [Closed(turn.now)]
    return depart(state, [member.who.id for member in state.people()], "expired", turn)


def excuse(state: State, command: Excuse, node: str, turn: Turn) -> list[Event]:
    """Players on another node were heard all along, but they too get news only once it is stored."""
    players = [
        player
        for player, member in state.members.items()
        if state.play and player in state.play and (command.unsent_since or member.who.bot or member.node == node)
    ]
    return [Delayed(turn.now, command.ms, players, command.unsent_since)] if players else []


def outages(state: State, epoch: int, cut_off: Callable[[Member], bool], turn: Turn, policy: Policy) -> list[Event]:
    """In a new epoch nobody served this room for a while, so everyone was cut off."""
    everyone = state.epoch < epoch
    players = [
        player
        for player, member in state.members.items()
        if not member.who.bot and (everyone or (member.node and cut_off(member)))
    ]
    return [Interrupted(turn.now, players, turn.now + policy.grace_ms, max(epoch, state.epoch))] if players else []
