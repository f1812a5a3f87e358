"""A series of matches, scored by rank. Pure."""

from collections.abc import Sequence

from quickhit.games.contract import Event, Play, ranked
from quickhit.protocol import Refused, SeriesStanding, Standing
from quickhit.rooms import turns
from quickhit.rooms.events import SeriesChanged
from quickhit.rooms.state import Series, State

MAX_MATCHES = 20


def change(series: Series | None, matches: int | None, now: int) -> list[Event]:
    """One that is under way is made longer or shorter, if that leaves a match to play."""
    if matches is None or not (matches or series):
        return []
    if matches and not 2 <= matches <= MAX_MATCHES:
        raise Refused("bad_message", f"`series` is 2 to {MAX_MATCHES} matches, or 0 for none.")
    if series and matches == series.matches and not series.is_over:
        return []
    return [SeriesChanged(now, matches, restarts=series is None or series.is_over or matches <= series.played)]


def points(state: State, play: Play, standings: Sequence[Standing]) -> dict[str, int] | None:
    """None for a match that does not count. To wait for a seat is worth what playing is on average."""
    earners = [it for it in standings if play.took_part(it)]
    if all(it.bot for it in earners):
        return None
    points = {it.player: 0 for it in standings}
    # In a class, someone who has yet to pick a name has no row that these points could go to.
    must_pick = bool(state.classroom and state.classroom.pupils)
    waiting = [it for it in turns.present(state) if it not in points and (state.pupil_of(it) or not must_pick)]
    for it in earners:
        points[it.player] = 1 + sum(other.rank > it.rank for other in standings) + len(waiting) * (it.rank == 1)
    return points | dict.fromkeys(waiting, (1 + len(standings) + len(waiting)) // 2)


def table(state: State, series: Series) -> list[SeriesStanding]:
    standings = []
    for rank, (key, row) in ranked(series.rows.items(), lambda item: -item[1].points):
        who = row.who
        if state.classroom and (pupil := state.classroom.pupils.get(key)):
            who = pupil.played_by((state.holder(key) or row).who.id)
        standings.append(
            SeriesStanding(who.id, who.name, who.label, rank, row.points, row.rank_before or None, who.bot)
        )
    return standings
