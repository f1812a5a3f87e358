"""What each viewer sees of a race. Everyone sees the text and which words were left wrong, but not what was typed."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import asdict

from quickhit.games.contract import Audience, Event, Json, View
from quickhit.games.race import timing
from quickhit.games.race.events import ClockNoted, ClockStarted, RunEnded, Typed
from quickhit.games.race.match import Race
from quickhit.games.race.messages import Entered, Go, Lane, Lanes, Paused, Step, StoredRun, Text
from quickhit.games.race.run import Run
from quickhit.games.typing.messages import RunOver
from quickhit.protocol import Countdown, Message


class RaceView(View):
    def text(self, play: Race) -> Text:
        return Text(play.id, play.course.words)

    def begin(self, play: Race, audience: Audience) -> None:
        audience.everyone(self.text(play))

    def tell(self, play: Race, event: Event, audience: Audience) -> None:
        if type(event) is Typed:
            run = play.runs[event.player]
            audience.only(event.player, Entered(play.id, run.n, run.score))
            audience.refresh_progress()
            if run.pace and run.pace[-1] == (event.ms, run.n, run.score):
                audience.record(_step(play, run))
        elif type(event) is ClockNoted:
            audience.probe(event.player)
        elif type(event) is ClockStarted:
            audience.only(event.player, stored_run(Go, play, play.runs[event.player], event.ms))
        elif type(event) is RunEnded:
            run = play.runs[event.player]
            if event.reason != "cleared":
                audience.record(_step(play, run))
            audience.everyone(_run_over(play, run))

    def snapshot(self, play: Race) -> list[Json]:
        lanes: list[Json] = msgspec.to_builtins([_lane(run) for run in play.runs.values()])
        return lanes

    def catch_up(self, play: Race, viewer: str, now: int) -> list[Message]:
        news: list[Message] = [self.text(play)]
        run = play.runs.get(viewer)
        if run and run.clock:
            # This `go` and the last word travel too, so no allowance is taken off.
            news.append(stored_run(Go, play, run, run.clock.ms + max(0, now - run.clock.at)))
        elif run and run.end:
            news.append(_run_over(play, run))
        elif run and run.resumes_at:
            news += stored_run(Paused, play, run, run.stored_ms), Countdown(play.id, max(0, run.resumes_at - now))
        return news

    def progress(self, play: Race, reports: Mapping[str, Any]) -> Message | None:
        runs = sorted((play.runs[player] for player in play.moved), key=lambda run: run.lane)
        lanes = [(run.lane, run.n, run.score, run.ms) for run in runs]
        play.moved.clear()
        return Lanes(play.id, lanes, [(run.lane, run.wrong) for run in runs if run.wrong]) if lanes else None

    def disclosed(self, play: Race) -> Json:
        return {"words": play.course.words, "runs": {player: run.story() for player, run in play.runs.items()}}


def stored_run(kind: type[StoredRun], play: Race, run: Run, ms: int) -> StoredRun:
    idle_ms_left = None if play.course.timed else max(0, timing.idle_limit_ms(play.course, run) - ms)
    return kind(
        play.id, run.n, max(0, play.course.limit_ms - ms), ms, run.score, run.keys, run.slips, list(run.wrong),
        run.rest, run.outages, idle_ms_left, None if play.course.timed else play.course_of(run).last_word,
    )  # fmt: skip


def _step(play: Race, run: Run) -> Step:
    return Step(play.id, run.entrant.id, run.n, run.score, run.ms, run.wrong)


def _lane(run: Run) -> Lane:
    who, reason = run.entrant, run.end.reason if run.end else None
    return Lane(who.id, who.label, run.n, run.hits, run.score, run.ms, reason, who.bot, run.wrong, **asdict(run.terms))


def _run_over(play: Race, run: Run) -> RunOver:
    assert run.end
    return RunOver(
        play.id, run.entrant.id, run.end.reason, level=1, hits=run.hits, bonus=0, score=run.score, ms=run.ms,
        unranked=play.why_unranked(run), speed=play.speed_of(run), accuracy=run.accuracy,
        untrusted=play.why_untrusted(run),
    )  # fmt: skip
