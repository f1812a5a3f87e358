"""Who may run, whose speed can be trusted, and who has won."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from quickhit.games.contract import Entrant, Event
from quickhit.games.typing.messages import RunsOver, RunStanding, Unit, Untrusted

# Who leaves during the countdown stays in the standings, so there can be more runs than seats.
MAX_RUNS = 200
# The fastest people reach about this in short bursts of easy words.
MAX_HUMAN_WPM = 300
SHORTEST_RUN_MS = 3000


class RacerAdmitted(Event):
    entrant: Entrant


class _Run(Protocol):
    @property
    def end(self) -> object: ...


def admission(runs: Mapping[str, _Run], entrant: Entrant, now: int) -> list[Event]:
    """For someone who sits down during the countdown, perhaps for the second time."""
    run = runs.get(entrant.id)
    may_start = run.end is not None if run else len(runs) < MAX_RUNS
    return [RacerAdmitted(now, entrant)] if may_start else []


def untrusted_reason(interrupted: bool, too_fast: bool, cut_off: bool = False) -> Untrusted | None:
    """Why a finished run's speed says nothing about its typist, however long it was. It is then unranked too."""
    if interrupted:
        return "outage"
    if cut_off:
        return "cut_off"
    return "too_fast" if too_fast else None


def is_too_short(reason: str, ms: int) -> bool:
    """Whether a run that ended so, and after so long, was cut short before it could show a speed."""
    return reason in ("stopped", "left") and ms < SHORTEST_RUN_MS


def match_over(match: str, standings: Sequence[RunStanding], unit: Unit, first_finished: bool) -> RunsOver:
    """`standings` are in order of rank. Someone who runs alone wins only if `first_finished`."""
    if all(standing.bot or standing.reason == "left" for standing in standings):
        return RunsOver(match, None, "abandoned", standings, unit)
    if not any(standing.hits or standing.score for standing in standings):
        stopped = any(standing.reason == "stopped" for standing in standings)
        return RunsOver(match, None, "cancelled" if stopped else "finished", standings, unit)
    won = standings[1].rank > 1 if len(standings) > 1 else first_finished
    return RunsOver(match, standings[0].player if won else None, "finished", standings, unit)
