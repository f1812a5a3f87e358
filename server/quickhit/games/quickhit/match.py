"""A QuickHit match: everyone types the same prompts, each on their own clock."""

import unicodedata
from collections.abc import Iterator, Sequence

from msgspec import Struct

from quickhit.games.contract import Entrant, Event, Play, Turn, ranked
from quickhit.games.quickhit.messages import Answer, QuickHitOver, RunStanding
from quickhit.games.quickhit.rules import QuickHitRules
from quickhit.protocol import Refused
from quickhit.text.judge import judge

# Who leaves during the countdown stays in the standings, so there can be more runs than seats.
MAX_RUNS = 200
MAX_ALLOWANCE_MS = 500
# The fastest people reach about this in short bursts of easy words.
MAX_HUMAN_WPM = 300


class RacerAdmitted(Event):
    entrant: Entrant


class PromptOpened(Event):
    player: str
    total_ms: int
    left_ms: int
    allowance_ms: int
    expires_at: int
    ping_ms: int


class PromptHit(Event):
    player: str
    charged_ms: int
    points: int


class PromptMissed(Event):
    player: str


class LevelPassed(Event):
    player: str
    bonus: int
    level_ms: int


class RunEnded(Event):
    player: str
    reason: str
    bonus: int = 0
    typed: str = ""
    unranked: str | None = None


EVENTS = (PromptOpened, PromptHit, PromptMissed, LevelPassed, RunEnded, RacerAdmitted)


class Ghost(Struct, frozen=True):
    """A recorded run. `times_ms` has each prompt's charged time, that of the one it ended on included."""

    id: str
    name: str
    prompts: list[str]
    times_ms: list[int]
    hits: int
    reason: str


class Run(Struct, omit_defaults=True, gc=False):
    entrant: Entrant
    level: int = 1
    hits: int = 0
    shown: int = 0
    misses: int = 0
    score: int = 0
    level_score: int = 0
    ms: int = 0
    level_ms: int = 0
    ping_ms: int = 0
    prompt: PromptOpened | None = None
    paused: bool = False
    interrupted: bool = False
    end: RunEnded | None = None


class QuickHitMatch(Struct, Play, tag="quickhit", omit_defaults=True):
    id: str
    rules: QuickHitRules
    prompts: list[str]
    runs: dict[str, Run]
    unranked: str | None = None
    ghost: Ghost | None = None

    def __contains__(self, player: str) -> bool:
        return player in self.runs

    def admit(self, entrant: Entrant, turn: Turn) -> Sequence[Event]:
        run = self.runs.get(entrant.id)
        may_start = run.end is not None if run else len(self.runs) < MAX_RUNS
        return [RacerAdmitted(turn.now, entrant)] if may_start else []

    def move(self, player: str, move: Answer, turn: Turn) -> Sequence[Event]:
        run = self.runs[player]
        prompt = run.prompt
        if prompt is None or move.n != run.hits + 1 or turn.arrived >= prompt.expires_at:
            raise Refused("stale", f"Prompt {move.n} is not open.")
        match judge(self.prompts[run.hits], move.text):
            case "right":
                return self._hit(run, max(0, turn.arrived - prompt.at - prompt.allowance_ms), turn)
            case "blank":
                raise Refused("blank_answer", "The answer is blank.")
            case "input_method":
                raise Refused("input_method", "The answer is not ASCII: switch the input method to English.")
        if self.rules.on_wrong == "retry":
            return [PromptMissed(turn.now, player)]
        # Enough to show the slip, without letting an answer fill the log.
        return [self._end(run, "wrong", turn, move.text[: len(self.prompts[run.hits]) + 200])]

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
            elif not (self.ghost and run.entrant.bot):
                yield prompt.expires_at, player
            elif any(not other.entrant.bot for other in self._running()):
                yield prompt.at + self.ghost.times_ms[run.hits], player
            else:
                yield 0, player  # Nobody should have to wait for a recording.

    def expire(self, player: str, turn: Turn) -> Sequence[Event]:
        run = self.runs[player]
        if run.prompt is None:
            return [self._open(player, run.hits, run.level_ms, run.ms, turn)]
        if not (self.ghost and run.entrant.bot):
            return [self._end(run, "timeout", turn)]
        if run.hits < self.ghost.hits:
            return self._hit(run, self.ghost.times_ms[run.hits], turn)
        return [self._end(run, self.ghost.reason, turn)]

    def _running(self) -> Iterator[Run]:
        return (run for run in self.runs.values() if not run.end)

    def _on_the_clock(self, prompt_ms: int, level_ms: int, run_ms: int) -> int:
        clock = self.rules.clock
        return prompt_ms if clock == "prompt" else level_ms if clock == "level" else run_ms

    def _open(self, player: str, position: int, level_ms: int, run_ms: int, turn: Turn) -> PromptOpened:
        total_ms = self.rules.allowed_ms(position, self.prompts[position])
        left_ms = max(0, total_ms - self._on_the_clock(0, level_ms, run_ms))
        allowance_ms = min(turn.ping_ms, MAX_ALLOWANCE_MS)
        expires_at = turn.now + left_ms + allowance_ms
        return PromptOpened(turn.now, player, total_ms, left_ms, allowance_ms, expires_at, turn.ping_ms)

    def _hit(self, run: Run, charged_ms: int, turn: Turn) -> list[Event]:
        player, level = run.entrant.id, self.rules.levels[run.level - 1]
        hits, level_ms, run_ms = run.hits + 1, run.level_ms + charged_ms, run.ms + charged_ms
        hit = PromptHit(turn.now, player, charged_ms, level.points)
        if self.rules.places[run.hits][1] < level.prompts:
            return [hit, self._open(player, hits, level_ms, run_ms, turn)]
        bonus = 0
        if self.rules.time_bonus and run.prompt:
            used_ms = self._on_the_clock(charged_ms, level_ms, run_ms) // 1000 * 1000
            bonus = max(0, run.prompt.total_ms - used_ms) * level.points // 1000
        if hits == len(self.prompts):
            unranked = self._unranked(run, hits, run_ms)
            return [hit, RunEnded(turn.now, player, "cleared", bonus, unranked=unranked)]
        return [
            hit,
            LevelPassed(turn.now, player, bonus, level_ms),
            self._open(player, hits, 0, run_ms, turn),
        ]

    def _end(self, run: Run, reason: str, turn: Turn, typed: str = "") -> RunEnded:
        return RunEnded(turn.now, run.entrant.id, reason, 0, typed, self._unranked(run, run.hits, run.ms))

    def _unranked(self, run: Run, hits: int, ms: int) -> str | None:
        if self.unranked:
            return self.unranked
        if run.interrupted:
            return "outage"
        return "too_fast" if self._per_minute(hits, ms) / 5 > MAX_HUMAN_WPM else None

    def _per_minute(self, hits: int, ms: int) -> float:
        return sum(map(len, self.prompts[:hits])) * 60_000 / max(ms, 1)

    def result(self) -> QuickHitOver | None:
        for run in self.runs.values():
            if run.end is None:
                return None
        text = "".join(self.prompts)
        wide = 0 if text.isascii() else sum(unicodedata.east_asian_width(char) in "WF" for char in text)
        unit, characters = ("cpm", 1) if wide * 2 > len(text) else ("wpm", 5)
        standings = [
            self._standing(rank, run, characters)
            for rank, run in ranked(self.runs.values(), lambda run: (-run.hits, -run.score, run.ms))
        ]
        if all(standing.bot or standing.reason == "left" for standing in standings):
            return QuickHitOver(self.id, None, "abandoned", standings, unit)
        won = standings[1].rank > 1 if len(standings) > 1 else standings[0].reason == "cleared"
        return QuickHitOver(self.id, standings[0].player if won else None, "finished", standings, unit)

    def _standing(self, rank: int, run: Run, characters_a_unit: int) -> RunStanding:
        assert run.end
        who = run.entrant
        speed = round(self._per_minute(run.hits, run.ms) / characters_a_unit, 1)
        return RunStanding(
            who.id, who.name, who.label, rank, run.score, who.bot, hits=run.hits, ms=run.ms, level=run.level,
            reason=run.end.reason, misses=run.misses, speed=speed, ping=run.ping_ms, unranked=run.end.unranked,
        )  # fmt: skip

    def evolve(self, event: Event) -> None:
        if type(event) is PromptOpened:
            run = self.runs[event.player]
            run.prompt, run.ping_ms, run.shown = event, event.ping_ms, run.hits + 1
        elif type(event) is PromptHit:
            run = self.runs[event.player]
            run.prompt = None
            run.hits += 1
            run.score += event.points
            run.level_score += event.points
            run.ms += event.charged_ms
            run.level_ms += event.charged_ms
        elif type(event) is LevelPassed:
            run = self.runs[event.player]
            run.level += 1
            run.score += event.bonus
            run.level_score = run.level_ms = 0
        elif type(event) is PromptMissed:
            self.runs[event.player].misses += 1
        elif type(event) is RunEnded:
            run = self.runs[event.player]
            run.prompt, run.end = None, event
            run.score += event.bonus
        elif type(event) is RacerAdmitted:
            self.runs[event.entrant.id] = Run(event.entrant)

    def pause(self, player: str) -> None:
        run = self.runs[player]
        run.interrupted |= run.prompt is not None
        run.prompt, run.paused = None, True

    def resume(self, player: str) -> None:
        self.runs[player].paused = False
