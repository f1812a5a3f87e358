"""The rules of a room that no command sets off: consequences, deadlines and outages. Pure."""

from collections.abc import Callable, Sequence

from msgspec import Raw

from quickhit.games.contract import Event, Turn
from quickhit.protocol import encode
from quickhit.rooms.decide import Policy, deal, depart
from quickhit.rooms.state import Closed, CountedDown, HostChanged, Interrupted, MatchEnded, Member, State

# Kinds of deadline. At the same instant, the lower fires first.
PLAY, COUNTDOWN, GRACE, IDLE = range(4)
Deadline = tuple[int, int, str]
"""When (0 for at once), what kind, and whose."""


def consequences(state: State, turn: Turn, policy: Policy) -> Sequence[Event]:
    """What follows from the state as it stands. Apply, and ask again until nothing does."""
    if state.host not in state.members and (heir := _heir(state)):
        return [HostChanged(turn.now, heir)]
    if state.play:
        over = state.play.result()
        return [MatchEnded(turn.now, Raw(encode(over)))] if over else ()
    if state.closed:
        return ()
    if state.host not in state.members:
        return [Closed(turn.now)]
    if state.waiting and state.grace_ends:
        return depart(state, list(state.grace_ends), "room_gone", turn)
    return [deal(state, turn, policy)] if _can_start(state) else ()


def _heir(state: State) -> str | None:
    people = [member for member in state.members.values() if not member.who.bot]
    return min(people, key=lambda member: (not member.connection, not member.seated)).who.id if people else None


def _can_start(state: State) -> bool:
    if state.waiting:
        return len(state.members) == 2
    people = present = 0
    for member in state.members.values():
        if not member.seated:
            continue
        # After an outage, whoever is back first must not start without the others.
        if member.interrupted or (member.connection and not member.ready):
            return False
        people += bool(member.connection)
        present += member.present
    return state.start == "ready" and people > 0 and present >= state.setup.fewest_players


def next_deadline(state: State, policy: Policy, defer: Callable[[Member, int], int] | None = None) -> Deadline:
    """`defer` gives the time at which this node may fire the deadline of a player on another node."""
    if state.play is None:
        first = (state.active_at + policy.idle_ms, IDLE, "")
    elif state.phase == "countdown":
        first = (state.playing_at if state.playing_at > state.dealt_at else 0, COUNTDOWN, "")
    else:
        # With every clock standing still, someone's grace period is running, and that ends sooner.
        first = (2**53, IDLE, "")
        for at, player in state.play.deadlines():
            if defer and (member := state.members.get(player)) and member.connection and member.node != policy.node:
                at = defer(member, at or state.playing_at)
            if at < first[0]:
                first = (at, PLAY, player)
    if state.grace_ends:
        first = min(first, (min(state.grace_ends.values()), GRACE, ""))
    return first


def expire(state: State, deadline: Deadline, turn: Turn) -> Sequence[Event]:
    at, kind, player = deadline
    if kind == PLAY:
        assert state.play
        return state.play.expire(player, turn)
    if kind == COUNTDOWN:
        return [CountedDown(turn.now)]
    if kind == GRACE:
        # Together, so that of two players cut off by one outage neither wins by forfeit.
        return depart(state, [player for player, end in state.grace_ends.items() if end <= at], "expired", turn)
    return depart(state, list(state.members), "expired", turn)


def outages(state: State, epoch: int, cut_off: Callable[[Member], bool], turn: Turn, policy: Policy) -> list[Event]:
    """In a new epoch nobody served this room for a while, so everyone was cut off."""
    everyone = state.epoch < epoch
    players = [
        player
        for player, member in state.members.items()
        if not member.who.bot and (everyone or (member.node and cut_off(member)))
    ]
    return [Interrupted(turn.now, players, turn.now + policy.grace_ms, max(epoch, state.epoch))] if players else []
