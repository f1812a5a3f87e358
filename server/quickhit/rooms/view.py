"""What viewers see of a room."""

from msgspec import Raw

from quickhit.games.contract import View
from quickhit.protocol import Countdown, Message, Room, RosterSeat, Seat, SeriesOver, SeriesTable, Watcher
from quickhit.rooms import series
from quickhit.rooms.state import Member, Pupil, State

MAX_SHOWN_ABSENT = 20


def snapshot(state: State, game: View, ref: object = None) -> Room:
    roster, rules, play = state.roster, state.setup.rules, state.play
    pupils = roster.pupils if roster else {}
    players, watchers = [], []
    for member in state.members.values():
        if member.seated:
            players.append(_seat(member, pupils.get(member.pupil)))
        else:
            watchers.append(Watcher(member.who.id, member.who.name, member.who.label))
    room = Room(
        state.code, rules.game, rules.name, state.phase, state.host, players, watchers,
        match=play.id if play else None, state=game.snapshot(play) if play else [],
        settings=rules.public(), start=state.start, listed=state.listed, played=state.played, revision=state.revision,
        ref=ref, keep=state.kept is not None, locked=state.locked, strangers=state.strangers, starting=state.starting,
    )  # fmt: skip
    if roster:
        holders = {member.pupil: player for player, member in state.members.items()}
        room.roster = [RosterSeat(id, pupil.name, holders.get(id)) for id, pupil in pupils.items()]
    elif state.kept and state.kept.absent:
        absent = [it for player, it in state.kept.absent.items() if it.has_results and player not in state.removed]
        room.absent = [_seat(member, None) for member in absent[-MAX_SHOWN_ABSENT:]] or None
    if state.series:
        room.series = SeriesTable(state.series.matches, state.series.played, series.table(state.series))
    return room


def _seat(member: Member, pupil: Pupil | None) -> Seat:
    who, wins, points = member.who, (pupil or member).wins, (pupil or member).points
    return Seat(who.id, who.name, who.label, member.ready or who.bot is not None, member.present, wins, points, who.bot)


def series_over(state: State) -> list[SeriesOver]:
    return [SeriesOver(series.table(state.series))] if state.series and state.series.is_over else []


def catch_up(state: State, game: View, viewer: str, now: int) -> list[Message | Raw]:
    """What follows the snapshot for someone who enters or resumes."""
    if state.play is None:
        return [state.last_match, *series_over(state)] if state.members[viewer].saw_last_match else []
    countdown = [Countdown(state.play.id, max(0, state.playing_at - now))] if state.phase == "countdown" else []
    return [*countdown, *game.catch_up(state.play, viewer, now)]


def listing(state: State) -> dict[str, object]:
    rules, host = state.setup.rules, state.member_or_absent(state.host)
    return {
        "code": state.code,
        "game": rules.game,
        "rules": rules.name,
        "host": host.who.label if host else "",
        "players": len(state.seated()),
        "phase": state.phase,
    }
