"""A recorded run, and how it is kept in and read from a match's record."""

from msgspec import Struct

from quickhit.games.contract import Json
from quickhit.games.quickhit.run import Run
from quickhit.games.typing.ghosts import RecordedRun
from quickhit.protocol import Refused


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
    """What a record's summary keeps for ghosts."""
    kept = {
        player: {"times_ms": run.times_ms} | ({"skipped": run.skipped} if run.skipped else {})
        for player, run in runs.items()
    }
    return {"paces": kept}


def ghost_of(recorded: RecordedRun) -> Ghost:
    id, match, run = recorded
    pace = match.get("paces", {}).get(run["player"], {})
    if len(pace.get("times_ms", ())) != run["hits"] + len(pace.get("skipped", ())) + 1:
        raise Refused("no_such_match", "The record of that run is incomplete, so it has no ghost.")
    return Ghost(
        id, run["name"], match["prompts"], hits=run["hits"], reason=run["reason"], hints=match.get("hints", []), **pace
    )
