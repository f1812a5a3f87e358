"""Adds results to a room's running tallies and its series, and moves them when a result is corrected."""

from quickhit.entries import Result
from quickhit.games.contract import Entrant, ranked
from quickhit.rooms.events import Correction
from quickhit.rooms.state import Ending, Series, SeriesRow, State


def add_match(state: State, ending: Ending, series_points: dict[str, int] | None) -> None:
    series = state.series if series_points is not None else None
    if series:
        for rank, row in ranked(series.rows.values(), lambda row: -row.points):
            row.rank_before = rank
        series.played += 1
    for placing in ending.standings:
        player, pupil = placing.player, state.pupil_of(placing.player)
        if state.classroom and player in state.erased:
            continue
        member = state.member_or_absent(player)
        if member and ending.counts:
            member.has_results = member.has_results or (state.kept is not None and member.pupil == pupil)
            is_false_start = state.classroom is not None and placing.untrusted == "too_short"
            _credit(state, player, pupil, player == ending.winner and not is_false_start, placing.score)
        if series and series_points:
            who = member.who if member else Entrant(player, placing.name, placing.label, placing.bot)
            _credit_series(series, pupil, who, series_points[player])
    if series and series_points:
        for player in filter(series_points.__contains__, state.next_up):
            if all(placing.player != player for placing in ending.standings):
                _credit_series(series, state.pupil_of(player), state.members[player].who, series_points[player])


def correct(state: State, change: Correction) -> None:
    if change.result.is_set_work:
        return
    if not change.was_struck:
        _add_result(state, change.result, change.was_pupil, -1)
    if not change.result.struck:
        _add_result(state, change.result, change.pupil, 1)


def _add_result(state: State, result: Result, pupil: str, sign: int) -> None:
    member = state.member_or_absent(result.player)
    if result.counts and (pupil or (member and not member.pupil and result.ended >= member.picked_at)):
        _credit(state, result.player, pupil, sign * result.won, sign * result.score)
    if (series := state.series) and result.series_points and result.ended > series.began:
        who = Entrant(result.player, result.label, result.label)
        if not _credit_series(series, pupil, who, sign * result.series_points).points:
            del series.rows[pupil or who.id]


def _credit(state: State, player: str, pupil: str, wins: int, points: int) -> None:
    tally = state.classroom.pupils[pupil] if pupil and state.classroom else state.member_or_absent(player)
    assert tally
    tally.wins, tally.points = max(0, tally.wins + wins), max(0, tally.points + points)


def _credit_series(series: Series, pupil: str, who: Entrant, points: int) -> SeriesRow:
    """A pupil's row has no name of its own, and is shown under the roster's."""
    who = Entrant(f"pupil-{pupil}", "", "") if pupil else who
    row = series.rows.setdefault(pupil or who.id, SeriesRow(who))
    row.who, row.points = who, row.points + points
    return row
