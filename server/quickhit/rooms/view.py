"""What viewers see of a room."""

from msgspec import Raw

from quickhit.games.contract import View
from quickhit.protocol import Countdown, Message, Room, Seat, Watcher
from quickhit.rooms.state import State


def snapshot(state: State, game: View, ref: object = None) -> Room:
    players, watchers = [], []
    for member in state.members.values():
        who = member.who
        if member.seated:
            ready = member.ready or who.bot is not None
            players.append(
                Seat(who.id, who.name, who.label, ready, member.present, member.wins, member.points, who.bot)
            )
        else:
            watchers.append(Watcher(who.id, who.name, who.label))
    rules, play = state.setup.rules, state.play
    return Room(
        state.code, rules.game, rules.name, state.phase, state.host, players, watchers,
        match=play.id if play else None, state=game.snapshot(play) if play else [],
        settings=rules.public(), start=state.start, listed=state.listed, played=state.played, ref=ref,
    )  # fmt: skip


def catch_up(state: State, game: View, viewer: str, now: int) -> list[Message | Raw]:
    """What follows the snapshot for someone who enters or resumes."""
    if state.play is None:
        return [state.last_match] if state.members[viewer].saw_last_match else []
    countdown = [Countdown(state.play.id, max(0, state.playing_at - now))] if state.phase == "countdown" else []
    return [*countdown, *game.catch_up(state.play, viewer, now)]


def listing(state: State) -> dict[str, object]:
    rules, host = state.setup.rules, state.members.get(state.host)
    return {
        "code": state.code,
        "game": rules.game,
        "rules": rules.name,
        "host": host.who.label if host else "",
        "players": len(state.seated()),
        "phase": state.phase,
    }
