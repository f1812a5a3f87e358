"""Coming into a room, and going. Pure."""

import hmac
from collections.abc import Iterator

from quickhit.games.contract import Entrant, Event, Turn
from quickhit.protocol import LobbyCommand, Refused
from quickhit.rooms.commands import Caller, Enter, Policy
from quickhit.rooms.events import Connected, Departed, Joined, OwnersChanged, ReadyChanged, SeatChanged, Woke
from quickhit.rooms.state import Member, State

# After so long, someone else may be sitting at a class's computer, and is asked for their name.
SITTING_MS = 3_600_000
MAX_OWNERS = 10


def enter(state: State, caller: Caller, command: Enter, turn: Turn, policy: Policy) -> list[Event]:
    if command.from_queue != state.waiting:
        raise Refused("no_such_room", "There is no room with that code.")
    waking = [Woke(turn.now, command.epoch)] if state.is_asleep else []
    return [*waking, *_admit(state, caller, command.key, turn), *_seat(state, caller, command, turn, policy)]


def _admit(state: State, caller: Caller, key: str | None, turn: Turn) -> list[Event]:
    kept, player = state.kept, caller.player
    if key is not None:
        if not (kept and kept.key and hmac.compare_digest(key.encode(), kept.key.encode())):
            raise Refused("bad_key", "That is not this room's key; its host may have made a new one.")
        owners = [*(owner for owner in kept.owners if owner != player), player][-MAX_OWNERS:]
        return [] if player in kept.owners else [OwnersChanged(turn.now, owners, kept.key)]
    if kept and player in kept.owners:
        return []
    if player in state.removed:
        raise Refused("removed", "The host removed you from this room.")
    if state.locked and not state.member_or_absent(player):
        raise Refused("locked", "The host has locked this room to newcomers.")
    return []


def _seat(state: State, caller: Caller, command: Enter, turn: Turn, policy: Policy) -> list[Event]:
    member, seated = state.members.get(caller.player), not command.watch
    if member and member.seated == seated:
        return [] if member.connection == caller.connection else connect(state, member, caller, turn, policy)
    if member:
        need_lobby(state, "You can change between playing and watching only between matches.")
    taken = len(state.seated())
    if seated and taken >= state.setup.seats:
        raise Refused("room_full", f"All {taken} seats are taken; you can still watch.")
    is_owner = state.kept and caller.player in state.kept.owners
    if not (seated or is_owner) and len(state.members) - taken >= policy.max_spectators:
        raise Refused("room_full", f"This room has its {policy.max_spectators} spectators.")
    if member:
        left_alone = [] if seated else _unready_if_alone(state, [caller.player], turn)
        return [
            SeatChanged(turn.now, caller.player, seated),
            *left_alone,
            *connect(state, member, caller, turn, policy),
        ]
    joined = _join(state, caller, seated, turn.now)
    joined.entered_by = command.entered_by
    return [joined, *connect(state, Member(joined.who, seated), caller, turn, policy)]


def _join(state: State, caller: Caller, seated: bool, now: int) -> Joined:
    earlier, roster = state.member_or_absent(caller.player), state.roster
    if earlier and roster:
        if now - earlier.left_at > SITTING_MS or (earlier.pupil and holder(state, earlier.pupil)):
            return Joined(now, named(state, caller.player, caller.name), seated, afresh=True)
        if pupil := roster.pupils.get(earlier.pupil):
            return Joined(now, Entrant(caller.player, pupil.name, pupil.name), seated)
    return Joined(now, named(state, caller.player, caller.name), seated)


def connect(state: State, member: Member, caller: Caller, turn: Turn, policy: Policy) -> list[Event]:
    admitted = state.play.admit(member.who, turn) if state.play and state.phase == "countdown" and member.seated else []
    return [*admitted, Connected(turn.now, caller.player, caller.connection, policy.node, turn.arrived)]


def depart(state: State, players: list[str], reason: str, turn: Turn) -> list[Event]:
    following = state.play.depart(players, turn) if state.play else _unready_if_alone(state, players, turn)
    return [*(Departed(turn.now, player, reason) for player in players), *following]


def _unready_if_alone(state: State, going: list[str], turn: Turn) -> list[Event]:
    """Who was ready to play a friend has not asked to play alone."""
    seated = [member for member in state.people() if member.seated]
    staying = [member for member in seated if member.who.id not in going]
    if len(seated) > len(staying) == 1 == state.setup.fewest_players and staying[0].ready:
        return [ReadyChanged(turn.now, staying[0].who.id, False)]
    return []


def seat_bots(bots: list[Entrant], taken: set[str], now: int) -> Iterator[Joined]:
    for bot in bots:
        yield Joined(now, who := labelled(bot, taken), True)
        taken.add(who.label)


def need_lobby(state: State, why: str) -> None:
    if state.play:
        raise Refused("not_now", why)


def need_revision(state: State, player: str, command: LobbyCommand) -> None:
    """A host need not wait to see their own changes of the rules before sending the next command."""
    oldest = state.host_revision if player == state.host else state.revision
    if command.revision is not None and not oldest <= command.revision <= state.revision:
        raise Refused("stale", "The rules have changed, or a match has begun or ended, since that revision.")


def holder(state: State, pupil: str) -> Member | None:
    return next((member for member in state.members.values() if member.pupil == pupil), None)


def named(state: State, player: str, name: str) -> Entrant:
    """Under a label that nobody has, or will come back to."""
    earlier = state.member_or_absent(player)
    if earlier and earlier.who.name == name and not state.roster:
        return earlier.who
    if state.roster:
        reserved = {pupil.name for pupil in state.roster.pupils.values()}
    else:
        reserved = {it.who.label for id, it in state.kept.absent.items() if id != player} if state.kept else set()
    return labelled(Entrant(player, name, name), labels(state, but=player) | reserved)


def labels(state: State, but: str = "") -> set[str]:
    return {member.who.label for player, member in state.members.items() if player != but}


def labelled(who: Entrant, taken: set[str]) -> Entrant:
    label, number = who.name, 1
    while label in taken:
        number += 1
        label = f"{who.name} ({number})"
    return Entrant(who.id, who.name, label, who.bot)
