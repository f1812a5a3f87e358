"""A series of matches, scored by rank. Pure."""

from collections.abc import Sequence

from quickhit.games.contract import Event, Setup, ranked
from quickhit.protocol import Refused, SeriesStanding, Standing
from quickhit.rooms.events import SeriesChanged
from quickhit.rooms.state import Series, State

MAX_MATCHES = 20


def change(series: Series | None, setup: Setup, matches: int | None, now: int) -> list[Event]:
    """One that is under way is made longer or shorter, if that leaves a match to play."""
    if matches is None or not (matches or series):
        return []
    if not setup.plays_series:
        raise Refused("bad_message", f"{setup.rules.game} has no series.")
    if matches and not 2 <= matches <= MAX_MATCHES:
        raise Refused("bad_message", f"`series` is 2 to {MAX_MATCHES} matches, or 0 for none.")
    if series and matches == series.matches and not series.is_over:
        return []
    return [SeriesChanged(now, matches, restarts=series is None or series.is_over or matches <= series.played)]


def points(standings: Sequence[Standing]) -> dict[str, int] | None:
    """None for a match that does not count, since no person scored in it."""
    if not any(standing.score and not standing.bot for standing in standings):
        return None
    return {it.player: 1 + sum(other.rank > it.rank for other in standings) if it.score else 0 for it in standings}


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
