"""What each viewer sees of a race. The text is no secret, and what a typist got wrong is told only at the end."""

from collections.abc import Mapping
from typing import Any

import msgspec

from quickhit.games.contract import Audience, Event, Json, View
from quickhit.games.race.events import ClockStarted, RunEnded, Typed
from quickhit.games.race.match import Race
from quickhit.games.race.messages import Entered, Go, Lane, Lanes, Step, Text
from quickhit.games.race.run import Run
from quickhit.games.typing.messages import RunOver
from quickhit.protocol import Message


class RaceView(View):
    def begin(self, play: Race, audience: Audience) -> None:
        audience.everyone(Text(play.id, play.course.words))

    def tell(self, play: Race, event: Event, audience: Audience) -> None:
        if type(event) is Typed:
            run = play.runs[event.player]
            audience.only(event.player, Entered(play.id, run.n, run.score))
            audience.refresh_progress()
            if run.pace and run.pace[-1] == (event.ms, run.n, run.score):
                audience.record(Step(play.id, event.player, run.n, run.score, event.ms))
        elif type(event) is ClockStarted:
            audience.only(event.player, _go(play, play.runs[event.player], event.ms))
        elif type(event) is RunEnded:
            audience.everyone(_run_over(play, play.runs[event.player]))

    def snapshot(self, play: Race) -> list[Json]:
        lanes: list[Json] = msgspec.to_builtins([_lane(run) for run in play.runs.values()])
        return lanes

    def catch_up(self, play: Race, viewer: str, now: int) -> list[Message]:
        news: list[Message] = [Text(play.id, play.course.words)]
        run = play.runs.get(viewer)
        if run and run.clock:
            # This `go` and the last word travel too, so no allowance is taken off.
            news.append(_go(play, run, run.clock.ms + max(0, now - run.clock.at)))
        elif run and run.end:
            news.append(_run_over(play, run))
        return news

    def progress(self, play: Race, reports: Mapping[str, Any]) -> Message | None:
        runs = (play.runs[player] for player in play.moved)
        lanes = sorted((run.lane, run.n, run.score, run.ms) for run in runs)
        play.moved.clear()
        return Lanes(play.id, lanes) if lanes else None

    def disclosed(self, play: Race) -> Json:
        return {"words": play.course.words, "runs": {player: run.story() for player, run in play.runs.items()}}


def _go(play: Race, run: Run, ms: int) -> Go:
    return Go(play.id, run.n, max(0, play.course.limit_ms - ms), ms, run.score, run.keys, run.slips, list(run.wrong))


def _lane(run: Run) -> Lane:
    who = run.entrant
    return Lane(who.id, who.label, run.n, run.hits, run.score, run.ms, run.end.reason if run.end else None, who.bot)


def _run_over(play: Race, run: Run) -> RunOver:
    assert run.end
    return RunOver(
        play.id, run.entrant.id, run.end.reason, level=1, hits=run.hits, bonus=0, score=run.score, ms=run.ms,
        unranked=play.why_unranked(run), speed=play.speed_of(run), accuracy=run.accuracy,
    )  # fmt: skip
