"""Dealing racers into teams of equal strength, and ranking the teams."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from itertools import combinations
from random import Random
from statistics import fmean, median

from quickhit.games.contract import ranked
from quickhit.games.race.messages import TeamStanding
from quickhit.games.race.run import Course, Run
from quickhit.games.typing.speed import speed

# Less than this is the rounding of floats.
SMALLEST_GAIN = 1e-6


def dealt(pars: Mapping[str, float | None], count: int, random: Random) -> dict[str, int]:
    """Each player's team, from 1."""
    strength = _strengths(pars)
    order = sorted(random.sample(list(pars), len(pars)), key=lambda player: -strength[player])
    teams: list[list[str]] = [[] for _ in range(min(count, len(order)))]
    # There and back, so that the team that picked last picks first.
    turns = [*teams, *reversed(teams)]
    for index, player in enumerate(order):
        turns[index % len(turns)].append(player)
    while sum(_swap_best(one, other, strength) for one, other in combinations(teams, 2)):
        pass
    return {player: number for number, team in enumerate(teams, 1) for player in team}


def _strengths(pars: Mapping[str, float | None]) -> dict[str, float]:
    guess = median([par for par in pars.values() if par] or [1])
    return {player: par or guess for player, par in pars.items()}


def _swap_best(one: list[str], other: list[str], strength: Mapping[str, float]) -> bool:
    """Makes the swap that brings these two teams' means closest, unless none brings them closer."""
    gap = fmean(strength[it] for it in one) - fmean(strength[it] for it in other)
    weight = 1 / len(one) + 1 / len(other)
    left, a, b = min(
        (abs(gap - (strength[goes] - strength[comes]) * weight), a, b)
        for a, goes in enumerate(one)
        for b, comes in enumerate(other)
    )
    if left > abs(gap) - SMALLEST_GAIN:
        return False
    one[a], other[b] = other[b], one[a]
    return True


def for_latecomer(player: str, pars: Mapping[str, float | None], teams: Mapping[str, int | None], count: int) -> int:
    """The others have seen their teams, and stay. Of the smallest, a strong racer joins the weakest, and vice versa."""
    strength = _strengths(pars)
    members = {team: [strength[it] for it in pars if teams.get(it) == team] for team in range(1, count + 1)}
    lead = strength[player] - fmean(strength.values())
    return min(members, key=lambda team: (len(members[team]), sum(members[team]) * lead))


def standings(runs: Collection[Run], course: Course) -> list[TeamStanding]:
    """The best first."""
    members: defaultdict[int, list[Run]] = defaultdict(list)
    for run in runs:
        members[run.terms.team or 0].append(run)
    longest = max((run.terms for run in runs), key=lambda terms: terms.distance or 0)

    def true_speed(run: Run) -> float:
        return speed(run.score, run.ms, course.unit)

    def pace(run: Run) -> float:
        """In per cent of par, or else the speed. A line falls on a word, and stands for a slightly different par."""
        par, distance = run.terms.par, run.terms.distance
        if not (par and distance and longest.par and longest.distance):
            return true_speed(run)
        return 100 * true_speed(run) / (par if course.timed else longest.par * distance / longest.distance)

    counted = {team: _counted(own, pace) for team, own in members.items()}
    paces = {team: fmean([pace(run) for run in own] or [0]) for team, own in counted.items()}
    whole = 0 if course.timed else len(course.span(1, course.last_word + 1))
    found = []
    for rank, team in ranked(sorted(members), lambda team: -round(paces[team], 6)):
        players, pulling = ([run.entrant.id for run in it[team]] for it in (members, counted))
        mean_speed = fmean([true_speed(run) for run in counted[team]] or [0])
        standing = TeamStanding(team, rank, players, round(mean_speed, 1), [it for it in players if it not in pulling])
        if longest.par and longest.distance:
            standing.percent = round(paces[team], 1)
        if whole and pulling:
            shares_a_ms = (run.score / (run.terms.distance or whole) / max(run.ms, 1) for run in counted[team])
            standing.ms = round(1 / fmean(shares_a_ms))
        found.append(standing)
    return found


def _counted(members: list[Run], pace: Callable[[Run], float]) -> list[Run]:
    """Someone who was idle or cut off at the end counts only if that does their team no harm."""
    # Someone who left was timed only that far, and may have typed one quick word.
    scorers = [run for run in members if run.score and run.end and run.end.reason != "left"]
    if not (present := [run for run in scorers if not run.was_away]):
        return scorers
    mean = fmean(map(pace, present))
    return [run for run in scorers if not run.was_away or pace(run) >= mean]
