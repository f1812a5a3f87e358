"""A QuickHit match: everyone types the same prompts, each on their own clock."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from quickhit.games.contract import Delayed, Entrant, Event, Play, Turn, ranked
from quickhit.games.learning import Gains
from quickhit.games.quickhit.clues import clue
from quickhit.games.quickhit.events import LevelPassed, PromptHit, PromptMissed, PromptOpened, PromptSkipped, RunEnded
from quickhit.games.quickhit.ghost import Ghost
from quickhit.games.quickhit.messages import Answer, MissedWord, QuickHitOver, QuickHitStanding, Skip
from quickhit.games.quickhit.rules import QuickHitRules
from quickhit.games.quickhit.run import Run
from quickhit.games.typing.messages import Unit, Untrusted
from quickhit.games.typing.missed_words import Answers, MissedWords, Word, bounded
from quickhit.games.typing.rivals import effort, rival_speeds
from quickhit.games.typing.runs import (
    MAX_HUMAN_WPM,
    RacerAdmitted,
    admission,
    is_too_short,
    match_over,
    untrusted_reason,
)
from quickhit.games.typing.speed import accuracy, allowance_ms, charged_ms, speed, unit_of
from quickhit.protocol import Refused
from quickhit.text.judge import judge

# Of one run, in `match_over`, which everyone gets with everyone's.
MAX_MISSED_PROMPTS = 100


class QuickHitMatch(Struct, Play, tag="quickhit", omit_defaults=True, dict=True):
    id: str
    rules: QuickHitRules
    prompts: list[str]
    runs: dict[str, Run]
    unranked: str | None = None
    ghost: Ghost | None = None
    hints: list[str] = []

    @cached_property
    def unit(self) -> Unit:
        return unit_of("".join(self.prompts))

    def __contains__(self, player: str) -> bool:
        return player in self.runs

    def admit(self, entrant: Entrant, turn: Turn) -> Sequence[Event]:
        return admission(self.runs, entrant, turn.now)

    def move(self, player: str, move: Answer | Skip, turn: Turn) -> Sequence[Event]:
        run = self.runs[player]
        prompt, position = run.prompt, run.passed
        if prompt is None or move.n != position + 1 or turn.arrived >= prompt.expires_at:
            raise Refused("stale", f"Prompt {move.n} is not open.")
        ms = charged_ms(prompt.at, prompt.allowance_ms, turn.arrived)
        share = accuracy(move.keys, move.slips)
        if isinstance(move, Skip):
            if self.rules.on_wrong != "retry":
                raise Refused("not_now", "A prompt can be skipped only where a wrong answer may be retried.")
            return self._pass(run, PromptSkipped(turn.now, player, ms, share), turn)
        match judge(self.prompts[position], move.text, self.rules.lenient):
            case "right":
                return self._hit(run, ms, turn, share)
            case "blank":
                raise Refused("blank_answer", "The answer is blank.")
            case "input_method":
                raise Refused("input_method", "The answer is not ASCII: switch the input method to English.")
        if self.rules.on_wrong == "retry":
            return [PromptMissed(turn.now, player, share)]
        end = self._end(run, "wrong", turn)
        # Enough to show the slip, without letting an answer fill the log.
        end.typed, end.accuracy = move.text[: len(self.prompts[position]) + 200], share
        return [end]

    def depart(self, players: Sequence[str], turn: Turn) -> Sequence[Event]:
        return [self._end(run, "left", turn) for run in self._running() if run.entrant.id in players]

    def stop(self, turn: Turn) -> Sequence[Event]:
        return [self._end(run, "stopped", turn) for run in self._running()]

    def deadlines(self) -> Iterator[tuple[int, str]]:
        for player, run in self.runs.items():
            prompt = run.prompt
            if prompt is None:
                if not (run.end or run.paused):
                    yield 0, player
            elif not run.entrant.bot:
                yield prompt.expires_at, player
            elif all(other.entrant.bot for other in self._running()):
                yield 0, player  # Nobody should have to wait for a computer.
            elif ghost := self._ghost_in(run):
                yield prompt.at + ghost.times_ms[run.passed], player
            else:
                yield prompt.at + min(prompt.rival_ms, prompt.left_ms), player

    def soonest_after_move(self, player: str) -> int:
        return prompt.expires_at if (prompt := self.runs[player].prompt) else 0

    def clock_starts(self) -> Iterator[int]:
        return (run.prompt.at for run in self.runs.values() if run.prompt and not run.entrant.bot)

    def expire(self, player: str, turn: Turn) -> Sequence[Event]:
        run = self.runs[player]
        if run.prompt is None:
            return [self._open(run, run.passed, run.level_ms, run.ms, turn)]
        if ghost := self._ghost_in(run):
            return self._haunt(run, ghost, turn)
        if run.entrant.bot and run.prompt.rival_ms < run.prompt.left_ms:
            typed = run.characters(self.prompts) + len(self.prompts[run.passed])
            slips = run.rival_slips + run.prompt.rival_slips
            return self._hit(run, run.prompt.rival_ms, turn, accuracy(typed + slips, slips))
        if self.rules.on_wrong == "retry" and self.rules.clock == "prompt":
            return self._pass(run, PromptSkipped(turn.now, player, run.prompt.left_ms, timed_out=True), turn)
        return [self._end(run, "timeout", turn)]

    def _ghost_in(self, run: Run) -> Ghost | None:
        return self.ghost if run.entrant.bot == "ghost" else None

    def _haunt(self, run: Run, ghost: Ghost, turn: Turn) -> list[Event]:
        if run.passed == ghost.passed:
            return [self._end(run, ghost.reason, turn)]
        ms = ghost.times_ms[run.passed]
        if run.passed + 1 in ghost.skipped:
            return self._pass(run, PromptSkipped(turn.now, ghost.id, ms), turn)
        return self._hit(run, ms, turn)

    def _running(self) -> Iterator[Run]:
        return (run for run in self.runs.values() if not run.end)

    def _on_the_clock(self, prompt_ms: int, level_ms: int, run_ms: int) -> int:
        clock = self.rules.clock
        return prompt_ms if clock == "prompt" else level_ms if clock == "level" else run_ms

    def _open(self, run: Run, position: int, level_ms: int, run_ms: int, turn: Turn) -> PromptOpened:
        who, text = run.entrant, self.prompts[position]
        total_ms = self.rules.allowed_ms(position, text)
        left_ms = max(0, total_ms - self._on_the_clock(0, level_ms, run_ms))
        allowance = allowance_ms(turn.ping_ms)
        opened = PromptOpened(
            turn.now, who.id, total_ms, left_ms, allowance, turn.now + left_ms + allowance, turn.ping_ms
        )
        if who.bot == "rival":
            pace, done = rival_speeds(self.rules.rivals)[who.id], sum(map(len, self.prompts[:position]))
            opened.rival_ms, opened.rival_slips = effort(pace, self.unit, len(text), done, run_ms, turn.chance.random)
        return opened

    def _hit(self, run: Run, ms: int, turn: Turn, share: float | None = None) -> list[Event]:
        points = self.rules.levels[run.level - 1].points
        return self._pass(run, PromptHit(turn.now, run.entrant.id, ms, points, share), turn)

    def _pass(self, run: Run, passed: PromptHit | PromptSkipped, turn: Turn) -> list[Event]:
        """`passed`, and what follows from it."""
        player, level, position = run.entrant.id, self.rules.levels[run.level - 1], run.passed
        level_ms, run_ms = run.level_ms + passed.charged_ms, run.ms + passed.charged_ms
        if self.rules.places[position][1] < level.prompts:
            return [passed, self._open(run, position + 1, level_ms, run_ms, turn)]
        is_hit, bonus = type(passed) is PromptHit, 0
        skipped_in_level = not is_hit or (run.skipped and run.skipped[-1] > position + 1 - level.prompts)
        if self.rules.time_bonus and run.prompt and not skipped_in_level:
            used_ms = self._on_the_clock(passed.charged_ms, level_ms, run_ms) // 1000 * 1000
            bonus = max(0, run.prompt.total_ms - used_ms) * level.points // 1000
        if position + 1 < len(self.prompts):
            return [
                passed,
                LevelPassed(turn.now, player, bonus, level_ms),
                self._open(run, position + 1, 0, run_ms, turn),
            ]
        reason = "cleared" if is_hit and not run.skipped else "finished"
        return [passed, RunEnded(turn.now, player, reason, bonus)]

    def _end(self, run: Run, reason: str, turn: Turn) -> RunEnded:
        return RunEnded(turn.now, run.entrant.id, reason)

    def why_untrusted(self, run: Run) -> Untrusted | None:
        return self._why_spoiled(run) or ("too_short" if _was_too_short(run) else None)

    def _why_spoiled(self, run: Run) -> Untrusted | None:
        return untrusted_reason(run.interrupted, speed(*run.timed_work(self.prompts), "wpm") > MAX_HUMAN_WPM)

    def why_unranked(self, run: Run) -> str | None:
        return self.unranked or self._why_spoiled(run)

    def speed_of(self, run: Run) -> float:
        return round(speed(*run.timed_work(self.prompts), self.unit), 1)

    def hint(self, position: int) -> str | None:
        return self.hints[position] or None if self.hints else None

    def result(self) -> QuickHitOver | None:
        for run in self.runs.values():
            if run.end is None:
                return None
        order = ranked(self.runs.values(), lambda run: (-run.hits, -run.score, run.ms))
        standings = [self._standing(rank, run) for rank, run in order]
        over = match_over(self.id, standings, self.unit, standings[0].reason == "cleared")
        return QuickHitOver(self.id, over.winner, over.reason, standings, self.unit, self._missed_words() or None)

    def was_false_start(self) -> bool:
        return all(_was_too_short(run) for run in self.runs.values() if not run.entrant.bot)

    def _standing(self, rank: int, run: Run) -> QuickHitStanding:
        assert run.end
        who = run.entrant
        is_recall = self.rules.mode == "recall" and not who.bot
        return QuickHitStanding(
            who.id, who.name, who.label, rank, run.score, who.bot, hits=run.hits, ms=run.ms, level=run.level,
            reason=run.end.reason, misses=run.misses, speed=self.speed_of(run), ping=run.ping_ms,
            unranked=self.why_unranked(run), accuracy=run.accuracy, untrusted=self.why_untrusted(run),
            missed_prompts=self._missed(run)[:MAX_MISSED_PROMPTS] or None,
            known=len(run.known) if is_recall else None,
            asked=len(run.known) + len(run.missed) if is_recall else None,
        )  # fmt: skip

    def _missed(self, run: Run) -> list[int]:
        return run.missed if self.rules.asks_entries and not run.entrant.bot else []

    def _missed_words(self) -> list[MissedWord]:
        counts = Counter(n for run in self.runs.values() for n in self._missed(run))
        most_first = sorted(counts, key=lambda n: (-counts[n], n))
        return [MissedWord(n, self.prompts[n - 1], counts[n], self.hint(n - 1)) for n in most_first]

    def gains(self, player: str) -> Gains:
        """A word is kept only if it can be asked by its meaning, and copying it does not show that it is known."""
        run = self.runs[player]

        def words(numbers: Iterable[int]) -> Iterator[Word]:
            return (Word(self.prompts[n - 1], self.hints[n - 1], self.rules.lenient) for n in numbers if self.hints)

        missed = bounded(it for it in words(run.missed) if any(map(str.isalnum, it.text)) and clue(it.text, it.meaning))
        known = [it.mark for it in words(run.known)] if self.rules.mode == "recall" else []
        return {MissedWords: Answers(missed, known)} if missed or known else {}

    def evolve(self, event: Any) -> None:
        if type(event) is RacerAdmitted:
            self.runs[event.entrant.id] = Run(event.entrant)
        else:
            self.runs[event.player].evolve(event)

    def excuse(self, delay: Delayed) -> None:
        for player, run in self.runs.items():
            if (prompt := run.prompt) and delay.moves(player, prompt.at):
                run.prompt = replace(prompt, at=prompt.at + delay.ms, expires_at=prompt.expires_at + delay.ms)
                if delay.unranks:
                    run.interrupt()

    def pause(self, player: str) -> None:
        run = self.runs[player]
        if run.prompt:
            run.interrupt()
        run.prompt, run.paused = None, True

    def resume(self, player: str, countdown_ends: int) -> None:
        self.runs[player].paused = False


def _was_too_short(run: Run) -> bool:
    """A run's `ms` leaves out the prompt that it ended on, so the time is taken from `times_ms`."""
    return run.end is not None and is_too_short(run.end.reason, sum(run.times_ms))
