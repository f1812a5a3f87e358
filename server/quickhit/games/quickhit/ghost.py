"""A recorded run, and how it is kept in and read from a match's record."""

from itertools import pairwise

from msgspec import Struct

from quickhit.games.contract import Json
from quickhit.games.quickhit.run import Run
from quickhit.games.typing.ghosts import RecordedRun


class Ghost(Struct, frozen=True, omit_defaults=True):
    """`times_ms` has each prompt's charged time, that of the one it ended on included."""

    id: str
    name: str
    prompts: list[str]
    times_ms: list[int]
    hits: int
    reason: str
    skipped: list[int] = []
    hints: list[str] = []

    @property
    def passed(self) -> int:
        return self.hits + len(self.skipped)


def paces(runs: dict[str, Run]) -> Json:
    """What a record's summary keeps for ghosts. A run that began under an older server lacks its first times."""
    if any(len(run.times_ms) != run.passed + 1 for run in runs.values()):
        return {}
    kept = {
        player: {"times_ms": run.times_ms} | ({"skipped": run.skipped} if run.skipped else {})
        for player, run in runs.items()
    }
    return {"paces": kept}


def ghost_of(recorded: RecordedRun) -> Ghost:
    id, match, run = recorded
    pace = match["paces"][run["player"]] if "paces" in match else _pace_in_events(match["events"], run["player"])
    return Ghost(
        id, run["name"], match["prompts"], hits=run["hits"], reason=run["reason"], hints=match.get("hints", []), **pace
    )


def _pace_in_events(everyones: list[Json], player: str) -> Json:
    events = [event for event in everyones if event.get("player") == player]
    totals_ms = [0, *(event["ms"] for event in events if event["type"] in ("hit", "skipped"))]
    # The last two events are the prompt that the run ended on, and its end.
    last_ms = events[-1]["at"] - events[-2]["at"] if len(events) > 1 else 0
    return {
        "times_ms": [after - before for before, after in pairwise(totals_ms)] + [last_ms],
        "skipped": [event["n"] for event in events if event["type"] == "skipped"],
    }
