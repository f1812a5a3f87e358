"""What each viewer sees of a match. A prompt's text goes to its typist alone, and in recall not even to them."""

from collections.abc import Mapping
from typing import Any

from quickhit.games.contract import Audience, Event, View
from quickhit.games.quickhit.clues import clue
from quickhit.games.quickhit.events import LevelPassed, PromptHit, PromptMissed, PromptOpened, PromptSkipped, RunEnded
from quickhit.games.quickhit.ghost import paces
from quickhit.games.quickhit.match import QuickHitMatch
from quickhit.games.quickhit.messages import Hit, LevelUp, Miss, Pacing, Progress, Prompt, Skipped, Typing
from quickhit.games.typing.messages import RunOver
from quickhit.protocol import Message


class QuickHitView(View):
    low_priority = (Hit, LevelUp, Skipped)

    def tell(self, play: QuickHitMatch, event: Event, audience: Audience) -> None:
        if type(event) is PromptOpened:
            audience.only(event.player, _prompt(play, event, event.left_ms), recorded=True)
            if event.rival_ms:
                audience.everyone(Pacing(play.id, event.player, event.rival_ms), recorded=False)
        elif type(event) is PromptHit:
            run = play.runs[event.player]
            scores = (run.level_score, run.score, run.level_ms, run.ms)
            audience.everyone(Hit(play.id, event.player, run.passed, run.level, *scores))
        elif type(event) is LevelPassed:
            run = play.runs[event.player]
            audience.everyone(LevelUp(play.id, event.player, run.level, event.bonus, run.score, event.level_ms))
        elif type(event) is PromptMissed:
            audience.only(event.player, Miss(play.id, play.runs[event.player].passed + 1))
        elif type(event) is PromptSkipped:
            run = play.runs[event.player]
            skipped = (play.id, event.player, run.passed, run.level_ms, run.ms)
            audience.everyone(Skipped(*skipped, None, event.timed_out), but=(event.player,))
            audience.only(event.player, Skipped(*skipped, play.prompts[run.passed - 1], event.timed_out))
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
            | ({"skips": len(run.skipped)} if run.skipped else {})
            for player, run in play.runs.items()
        ]

    def catch_up(self, play: QuickHitMatch, viewer: str, now: int) -> list[Message]:
        run = play.runs.get(viewer)
        if run and run.prompt:
            return [_prompt(play, run.prompt, max(0, run.prompt.left_ms - max(0, now - run.prompt.at)))]
        return [_own_run_over(play, run.end)] if run and run.end else []

    def progress(self, play: QuickHitMatch, reports: Mapping[str, Typing]) -> Message | None:
        done = {
            player: round(min(1, report.chars / len(play.prompts[run.passed])), 2)
            for player, report in reports.items()
            if (run := play.runs.get(player)) and run.prompt and report.n == run.passed + 1
        }
        return Progress(play.id, done) if done else None

    def disclosed(self, play: QuickHitMatch) -> dict[str, Any]:
        return {"prompts": play.prompts} | ({"hints": play.hints} if play.hints else {}) | paces(play.runs)


def _prompt(play: QuickHitMatch, opened: PromptOpened, ms_left: int) -> Prompt:
    position = play.runs[opened.player].passed
    level, index = play.rules.places[position]
    text, hint = play.prompts[position], play.hint(position)
    prompt = Prompt(play.id, opened.player, position + 1, level, index, text, ms_left, opened.total_ms, hint)
    if play.rules.mode == "recall":
        prompt.text, prompt.hint, prompt.length = "", clue(text, hint or ""), len(text)
    return prompt


def _run_over(play: QuickHitMatch, end: RunEnded) -> RunOver:
    run = play.runs[end.player]
    return RunOver(
        play.id, end.player, end.reason, run.level, run.hits, end.bonus, run.score, run.ms,
        unranked=play.why_unranked(run), untrusted=play.why_untrusted(run),
    )  # fmt: skip


def _own_run_over(play: QuickHitMatch, end: RunEnded) -> RunOver:
    message = _run_over(play, end)
    run = play.runs[end.player]
    # A run that ended in the countdown was never shown its first prompt, and one to recall needs an answer.
    is_known = run.shown > run.passed and (play.rules.mode == "copy" or end.reason == "wrong")
    message.expected = play.prompts[run.passed] if is_known else ""
    message.typed, message.speed, message.accuracy = end.typed, play.speed_of(run), run.accuracy
    return message
