"""What each viewer sees of a race. A prompt's text goes to its typist alone."""

from collections.abc import Mapping
from typing import Any

from quickhit.games.contract import Audience, Event, View
from quickhit.games.quickhit.match import LevelPassed, PromptHit, PromptMissed, PromptOpened, QuickHitMatch, RunEnded
from quickhit.games.quickhit.messages import Hit, LevelUp, Miss, Progress, Prompt, RunOver, Typing
from quickhit.protocol import Message


class QuickHitView(View):
    progress_ms = 200

    def tell(self, play: QuickHitMatch, event: Event, audience: Audience) -> None:
        if type(event) is PromptOpened:
            audience.only(event.player, _prompt(play, event, event.left_ms), recorded=True)
        elif type(event) is PromptHit:
            run = play.runs[event.player]
            scores = (run.level_score, run.score, run.level_ms, run.ms)
            audience.everyone(Hit(play.id, event.player, run.hits, run.level, *scores))
        elif type(event) is LevelPassed:
            run = play.runs[event.player]
            audience.everyone(LevelUp(play.id, event.player, run.level, event.bonus, run.score, event.level_ms))
        elif type(event) is PromptMissed:
            audience.only(event.player, Miss(play.id, play.runs[event.player].hits + 1))
        elif type(event) is RunEnded:
            audience.everyone(_run_over(play, event), but=(event.player,))
            audience.only(event.player, _own_run_over(play, event))

    def snapshot(self, play: QuickHitMatch) -> list[dict[str, Any]]:
        return [
            {
                "player": player,
                "label": run.entrant.label,
                "level": run.level,
                "hits": run.hits,
                "level_score": run.level_score,
                "score": run.score,
                "level_ms": run.level_ms,
                "ms": run.ms,
                "reason": run.end.reason if run.end else None,
            }
            for player, run in play.runs.items()
        ]

    def catch_up(self, play: QuickHitMatch, viewer: str, now: int) -> list[Message]:
        run = play.runs.get(viewer)
        if run and run.prompt:
            return [_prompt(play, run.prompt, max(0, run.prompt.left_ms - max(0, now - run.prompt.at)))]
        return [_own_run_over(play, run.end)] if run and run.end else []

    def progress(self, play: QuickHitMatch, reports: Mapping[str, Typing]) -> Message | None:
        done = {
            player: round(min(1, report.chars / len(play.prompts[run.hits])), 2)
            for player, report in reports.items()
            if (run := play.runs.get(player)) and run.prompt and report.n == run.hits + 1
        }
        return Progress(play.id, done) if done else None

    def disclosed(self, play: QuickHitMatch) -> dict[str, Any]:
        return {"prompts": play.prompts}


def _prompt(play: QuickHitMatch, opened: PromptOpened, ms_left: int) -> Prompt:
    hits = play.runs[opened.player].hits
    level, index = play.rules.places[hits]
    return Prompt(play.id, opened.player, hits + 1, level, index, play.prompts[hits], ms_left, opened.total_ms)


def _run_over(play: QuickHitMatch, end: RunEnded) -> RunOver:
    run = play.runs[end.player]
    return RunOver(play.id, end.player, end.reason, run.level, run.hits, end.bonus, run.score, run.ms, end.unranked)


def _own_run_over(play: QuickHitMatch, end: RunEnded) -> RunOver:
    message = _run_over(play, end)
    run = play.runs[end.player]
    # A run that ended in the countdown was never shown its first prompt.
    message.expected = play.prompts[run.hits] if run.shown > run.hits else ""
    message.typed = end.typed
    return message
