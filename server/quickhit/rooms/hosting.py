"""What only a room's host may do. Pure."""

from collections.abc import Sequence

from quickhit.games.contract import Event, Setup, Turn
from quickhit.games.options import own_options
from quickhit.protocol import Command, Configure, HandOver, Hold, OwnListRequest, Readmit, Refused, Remove, Start, Stop
from quickhit.rooms import series, teaching
from quickhit.rooms.commands import Policy
from quickhit.rooms.events import (
    Configured,
    Departed,
    HoldChanged,
    HostChanged,
    LockChanged,
    MatchDealt,
    OwnersChanged,
    Readmitted,
    StartingChanged,
)
from quickhit.rooms.labels import labels
from quickhit.rooms.members import depart, need_lobby, need_revision, seat_bots
from quickhit.rooms.state import Member, StartHold, State


def decide(state: State, player: str, command: Command, turn: Turn, policy: Policy) -> Sequence[Event]:
    if state.strangers:
        raise Refused("not_host", "Between strangers, nobody has a host's powers.")
    if isinstance(command, Start | Stop):
        need_revision(state, True, command)
    match command:
        case Configure():
            return _configure(state, command, turn, policy)
        case Hold():
            # A list that is opened just as a match starts is too late to hold it.
            wanted = StartHold(player, command.reason) if command.reason and not state.play else None
            return [] if wanted == state.hold else [HoldChanged(turn.now, player, command.reason)]
        case OwnListRequest():
            return []
        case Start() | Stop() if "host" not in state.setup.start_modes:
            raise Refused("not_now", f"{state.setup.rules.game} is not started or stopped by its host.")
        case Start():
            need_lobby(state, "A match is already under way.")
            if state.hold:
                raise Refused("not_now", "The start is held until the host's list is ready.")
            if state.awaits_reconnection():
                return [] if state.starting else [StartingChanged(turn.now, True)]
            if why := why_too_few(state):
                raise Refused("not_now", why)
            return [deal(state, turn, policy)]
        case Stop() if state.starting:
            return [StartingChanged(turn.now, False)]
        case Stop():
            if state.play is None:
                raise Refused("not_now", "No match is under way.")
            return state.play.stop(turn)
        case Remove() if command.player in state.removed and command.player not in state.members:
            return []
        case Remove():
            if other_person(state, command.player) and state.kept and command.player in state.kept.owners:
                raise Refused("not_now", "The room's creator cannot be removed.")
            return depart(state, [command.player], "removed", turn)
        case Readmit():
            return [Readmitted(turn.now, command.player)] if command.player in state.removed else []
    assert isinstance(command, HandOver)
    heir = other_person(state, command.player)
    if state.classroom:
        return teaching.handing_over(state, heir, turn.now)
    owners = [OwnersChanged(turn.now, [heir.who.id])] if state.kept and teaching.need_creator(state) else []
    return [*owners, HostChanged(turn.now, heir.who.id)]


def other_person(state: State, player: str) -> Member:
    member = state.members.get(player)
    if member is None:
        raise Refused("no_such_player", "That player is not in this room.")
    if member.who.bot or state.has_hosts_powers(member):
        raise Refused("not_now", "That cannot be done to the host or to a computer.")
    return member


def _configure(state: State, command: Configure, turn: Turn, policy: Policy) -> list[Event]:
    game = policy.catalog.games[state.setup.rules.game]
    command = own_options(command, game.configure, game.name)
    if command.keep is False and state.kept:
        raise Refused("not_now", "A kept room stays kept; it goes by itself when it is no longer used.")
    access: list[Event] = []
    if command.keep and not state.kept:
        access.append(OwnersChanged(turn.now, [state.host]))
    if command.locked is not None and command.locked != state.locked:
        access.append(LockChanged(turn.now, command.locked))
    # These two change nothing about a match, so they are allowed at any time.
    only_access = game.configure(locked=command.locked, keep=command.keep, revision=command.revision, ref=command.ref)
    if (command.locked, command.keep) != (None, None) and command == only_access:
        return access
    need_revision(state, True, command)
    need_lobby(state, "The rules can be changed only between matches.")
    return [*_change_rules(state, command, turn, policy), *access]


def _change_rules(state: State, command: Configure, turn: Turn, policy: Policy) -> list[Event]:
    """No events if the room has these rules already, so whoever is ready stays so."""
    setup, start = state.setup.configured(command, policy.catalog.find), command.start or state.start
    check_start(setup, start)
    if state.kept and not state.classroom and start != state.start:
        teaching.need_creator(state)
    listed = state.listed if command.listed is None else command.listed
    new_series = series.change(state.series, setup, command.series, turn.now)
    if (setup, start, listed) == (state.setup, state.start, state.listed) and not new_series:
        return []
    dismissed = sorted({bot.id for bot in state.setup.bots()} - {bot.id for bot in setup.bots()})
    invited = [bot for bot in setup.bots() if bot.id not in state.members]
    if len(state.seated()) - len(dismissed) + len(invited) > setup.seats:
        raise Refused("room_full", f"All {setup.seats} seats are taken, and a computer needs one too.")
    taken = labels(state) - {state.members[bot].who.label for bot in dismissed}
    return [
        Configured(turn.now, start, listed, None if setup == state.setup else setup),
        *new_series,
        *(Departed(turn.now, bot, "asked") for bot in dismissed),
        *seat_bots(invited, taken, turn.now),
    ]


def why_too_few(state: State) -> str | None:
    if not any(member.connection for member in state.seated()):
        return "Nobody is seated and connected."
    if sum(member.present for member in state.seated()) < (fewest := state.setup.fewest_players):
        return f"It takes {fewest} players who are seated and connected."
    return None


def check_start(setup: Setup, start: str) -> None:
    if start not in setup.start_modes:
        raise Refused("bad_message", f"In {setup.rules.game}, `start` is {' or '.join(setup.start_modes)}.")


def default_start(setup: Setup, host_watches: bool) -> str:
    return "host" if host_watches and "host" in setup.start_modes else setup.start_modes[0]


def deal(state: State, turn: Turn, policy: Policy) -> MatchDealt:
    entrants = [member.who for member in state.seated() if member.present]
    play = state.setup.stocked(policy.catalog.find).deal(turn.chance.match_id(turn.now), entrants, turn.chance)
    return MatchDealt(turn.now, play, policy.countdown_ms if state.setup.counts_down else None)
