"""A race: everyone types the same text, each on their own clock."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from quickhit.games.contract import Delayed, Entrant, Event, Play, Turn, ranked
from quickhit.games.learning import Gains
from quickhit.games.race import handicap, teams, timing
from quickhit.games.race.computers import Ghost, ghost_step, rival_step
from quickhit.games.race.events import ClockNoted, ClockStarted, RunEnded, StepPlanned, Terms, TermsChanged, Typed
from quickhit.games.race.messages import EnterWords, RaceOver, RaceStanding
from quickhit.games.race.run import Course, Run
from quickhit.games.typing.key_record import KeyGain, KeyRecord
from quickhit.games.typing.messages import Unit, Untrusted
from quickhit.games.typing.runs import (
    MAX_HUMAN_WPM,
    SHORTEST_RUN_MS,
    RacerAdmitted,
    admission,
    is_too_short,
    match_over,
    untrusted_reason,
)
from quickhit.games.typing.speed import allowance_ms, speed
from quickhit.protocol import Refused

RANKED_PERCENT_RIGHT = 90
MAX_HUMAN_SPEED: dict[Unit, int] = {"wpm": MAX_HUMAN_WPM, "cpm": 600}
LEAST_SCORE_FOR_PAR: dict[Unit, int] = {"wpm": 10, "cpm": 5}


class Race(Struct, Play, tag="race", omit_defaults=True, dict=True):
    id: str
    course: Course
    passages: list[int] = []
    """The marks by which the room remembers them."""
    unranked: str | None = None
    rivals: dict[str, int] = {}
    ghost: Ghost | None = None
    runs: dict[str, Run] = {}
    due: dict[str, int] = {}
    """The deadline of each run that has one, kept here so that a word need not work out everyone's."""
    people: Literal["racing", "paused", "done"] = "racing"
    handicap: bool = False
    teams: int = 0

    @cached_property
    def scores_at_lines(self) -> list[int]:
        return handicap.scores_at_lines(self.course.words)

    @cached_property
    def moved(self) -> set[str]:
        """Whose lanes this node has yet to show. Not stored: a race that was just read shows them all."""
        return set(self.runs)

    def __contains__(self, player: str) -> bool:
        return player in self.runs

    def seat(self, entrant: Entrant) -> None:
        earlier = self.runs.get(entrant.id)
        self.runs[entrant.id] = Run(entrant, earlier.lane if earlier else len(self.runs))
        self.due[entrant.id] = 0

    def admit(self, entrant: Entrant, turn: Turn) -> Sequence[Event]:
        if not (admitted := admission(self.runs, entrant, turn.now)):
            return ()
        pars = self._pars([*(run.entrant for run in self._running()), entrant])
        team_of = {run.entrant.id: run.terms.team for run in self._running()}
        if self.teams:
            team_of[entrant.id] = teams.for_latecomer(entrant.id, pars, team_of, self.teams)
        known = {run.entrant.id: run.terms for run in self._running()}
        changed = {id: it for id, it in self._terms(pars, team_of).items() if it != known.get(id, Terms())}
        return [*admitted, TermsChanged(turn.now, changed)] if changed else admitted

    def line_up(self, entrants: Sequence[Entrant], random: Random) -> None:
        """Seats those who are there when the race is dealt."""
        for entrant in entrants:
            self.seat(entrant)
        pars = self._pars(entrants)
        for player, terms in self._terms(pars, teams.dealt(pars, self.teams, random) if self.teams else {}).items():
            self.runs[player].terms = terms

    def _pars(self, entrants: Iterable[Entrant]) -> dict[str, float | None]:
        computers: dict[str, float | None] = {}
        if self.handicap or self.teams:
            computers = {**self.rivals, **({self.ghost.id: self.ghost.par(self.course)} if self.ghost else {})}
        return {it.id: computers.get(it.id, it.par) for it in entrants}

    def _terms(self, pars: Mapping[str, float | None], team_of: Mapping[str, int | None]) -> dict[str, Terms]:
        even = handicap.even_terms(pars, self.course, self.scores_at_lines) if self.handicap else {}
        return {id: replace(even.get(id) or Terms(par), team=team_of.get(id)) for id, par in pars.items()}

    def course_of(self, run: Run) -> Course:
        return replace(self.course, last=run.terms.last) if run.terms.last else self.course

    def move(self, player: str, move: EnterWords, turn: Turn) -> Sequence[Event]:
        run = self.runs[player]
        if run.end:
            raise Refused("stale", "Your run is over.")
        if run.clock is None or turn.arrived < run.resumes_at:
            raise Refused("stale", "Your run is paused after an outage; wait for `go`.")
        typed = run.judge(course := self.course_of(run), move, turn.now)
        typed.ms = min(timing.charge(run, turn.arrived, typed.score), timing.last_ms(self.course, run))
        if course.is_cleared_at(typed.n):
            return [typed, RunEnded(turn.now, player, "cleared", typed.ms, timing.was_held_up(run, typed.ms))]
        return [typed]

    def depart(self, players: Sequence[str], turn: Turn) -> Sequence[Event]:
        ended = [self._end(run, "left", turn) for run in self._running() if run.entrant.id in players]
        people = (run for run in self.runs.values() if not run.entrant.bot)
        if all(run.end.reason == "left" if run.end else run.entrant.id in players for run in people):
            ended += [self._end(run, "stopped", turn) for run in self._running() if run.entrant.bot]
        return ended

    def stop(self, turn: Turn) -> Sequence[Event]:
        return [self._end(run, "stopped", turn) for run in self._running()]

    def deadlines(self) -> Iterable[tuple[int, str]]:
        return zip(self.due.values(), self.due, strict=False)

    def soonest_after_move(self, player: str) -> int:
        return self.due.get(player, 0)

    def clock_starts(self) -> Iterable[int]:
        return (run.clock.at for run in self.runs.values() if run.clock and not run.entrant.bot)

    def expire(self, player: str, turn: Turn) -> Sequence[Event]:
        run = self.runs[player]
        if run.clock is None:
            return [ClockStarted(turn.now, player, run.stored_ms, allowance_ms(turn.ping_ms), turn.ping_ms)]
        if not run.entrant.bot:
            ms = timing.next_deadline_ms(self.course, run)
            if ms < timing.last_ms(self.course, run):
                return [ClockNoted(turn.now, player, ms, turn.is_cut_off(player))]
            return [RunEnded(turn.now, player, "timeout", ms, turn.is_cut_off(player))]
        if plan := run.plan:
            step = replace(plan.step, at=turn.now)
            return [step, RunEnded(turn.now, player, plan.ends, step.ms)] if plan.ends else [step]
        hurry = self.people == "done"
        if self.ghost and player == self.ghost.id:
            last, distance = run.terms.last, run.terms.distance
            ghost = self.ghost.up_to(last, distance) if last and distance else self.ghost
            return [ghost_step(ghost, run, hurry, turn.now)]
        return [rival_step(self.rivals[player], self.course_of(run), run, hurry, turn)]

    def _running(self) -> Iterator[Run]:
        return (run for run in self.runs.values() if not run.end)

    def _end(self, run: Run, reason: str, turn: Turn) -> RunEnded:
        player, ms = run.entrant.id, min(run.charged_at(turn.arrived), timing.last_ms(self.course, run))
        return RunEnded(turn.now, player, reason, ms, run.clock is not None and turn.is_cut_off(player))

    def speed_of(self, run: Run) -> float:
        return round(speed(run.score, run.ms, self.course.unit), 1)

    def why_untrusted(self, run: Run) -> Untrusted | None:
        return self._why_spoiled(run) or ("too_short" if _was_too_short(run) else None)

    def _why_spoiled(self, run: Run) -> Untrusted | None:
        assert run.end
        too_fast = self.speed_of(run) > MAX_HUMAN_SPEED[self.course.unit]
        return untrusted_reason(run.interrupted, too_fast, run.end.cut_off)

    def why_unranked(self, run: Run) -> str | None:
        """`changed_rules` comes last, so that it tells of a run that is sound, and may be a personal best."""
        of_text = None if self.unranked == "changed_rules" else self.unranked
        if reason := of_text or self._why_spoiled(run):
            return reason
        if not self._finished(run):
            return "unfinished"
        if self._has_skipped(run):
            return "skipped"
        return "inaccurate" if run.hits * 100 < (run.n - 1) * RANKED_PERCENT_RIGHT else self.unranked

    def _finished(self, run: Run) -> bool:
        return run.end is not None and run.end.reason == ("timeout" if self.course.timed else "cleared")

    def _has_skipped(self, run: Run) -> bool:
        return not self.course.timed and run.misses > 0

    def _sets_par(self, run: Run) -> bool:
        assert run.end
        if run.entrant.bot or self.why_untrusted(run) or self._has_skipped(run) or run.misses > run.hits:
            return False
        # The time of a timed race runs out whatever its typist does.
        if run.was_away and not self._finished(run):
            return False
        return run.ms >= SHORTEST_RUN_MS and run.score >= LEAST_SCORE_FOR_PAR[self.course.unit]

    def result(self) -> RaceOver | None:
        if self.due or any(self._running()):
            return None
        skipped = {n for run in self.runs.values() if self._has_skipped(run) for n in (*run.left_wrong, *run.wrong)}

        def merit(run: Run) -> tuple[Fraction, int]:
            # Staying stuck in the middle of a word must not beat skipping it.
            score = run.score - run.rest if run.n in skipped else run.score
            terms = run.terms
            # A timed race's distance is rounded, so its par is the measure.
            measure = Fraction(str(terms.par)) if self.course.timed and terms.distance else terms.distance
            # With nothing typed, less time is no merit.
            return -Fraction(score, measure or 1), run.ms if score else 0

        order = list(ranked(self.runs.values(), merit))
        standings = [self._standing(rank, run) for rank, run in order]
        first = order[0][1]
        over = match_over(self.id, standings, self.course.unit, self._finished(first) and not self._has_skipped(first))
        by_team = teams.standings(self.runs.values(), self.course) if self.teams else None
        return RaceOver(over.match, over.winner, over.reason, standings, over.unit, by_team)

    def gains(self, player: str) -> Gains:
        return {KeyRecord: KeyGain(pairs)} if (pairs := self.runs[player].pairs) else {}

    def was_false_start(self) -> bool:
        return all(_was_too_short(run) for run in self.runs.values() if not run.entrant.bot)

    def _standing(self, rank: int, run: Run) -> RaceStanding:
        assert run.end
        who = run.entrant
        return RaceStanding(
            who.id, who.name, who.label, rank, run.score, who.bot, hits=run.hits, ms=run.ms, level=1,
            reason=run.end.reason, misses=run.misses, speed=self.speed_of(run), ping=run.ping_ms,
            unranked=self.why_unranked(run), accuracy=run.accuracy, untrusted=self.why_untrusted(run),
            sets_par=self._sets_par(run), **asdict(run.terms),
        )  # fmt: skip

    def evolve(self, event: Event) -> None:
        if type(event) is Typed:
            run = self.runs[event.player]
            if run.take(self.course_of(run), event):
                self.moved.add(event.player)
            self._schedule(run)
        elif type(event) is ClockNoted:
            run = self.runs[event.player]
            run.noted_ms = event.ms
            if event.cut_off:
                run.cut_off_ms = event.ms
            self._schedule(run)
        elif type(event) is StepPlanned:
            run = self.runs[event.step.player]
            run.plan = event
            self._schedule(run)
        elif type(event) is ClockStarted:
            run = self.runs[event.player]
            run.clock, run.ping_ms = event, event.ping_ms
            self._schedule(run)
        elif type(event) is RunEnded:
            run = self.runs[event.player]
            run.finish(event)
            self._reschedule(run)
        elif type(event) is RacerAdmitted:
            self.seat(event.entrant)
            self._reschedule(self.runs[event.entrant.id])
        elif type(event) is TermsChanged:
            for player, terms in event.terms.items():
                self.runs[player].terms = terms

    def excuse(self, delay: Delayed) -> None:
        for player, run in self.runs.items():
            if run.clock and delay.moves(player, run.clock.at):
                timing.excuse(run, delay)
                self._schedule(run)

    def pause(self, player: str) -> None:
        run = self.runs[player]
        if run.clock:
            run.interrupted, run.outages = True, run.outages + 1
        run.clock, run.stall, run.paused = None, None, not run.end
        run.active_ms = min(run.active_ms, run.stored_ms)
        self._reschedule(run)

    def resume(self, player: str, countdown_ends: int) -> None:
        run = self.runs[player]
        if run.paused:
            run.paused, run.resumes_at = False, countdown_ends
            self._reschedule(run)

    def _reschedule(self, changed: Run) -> None:
        """Computers stand still while an outage holds up all the people, and hurry once those are done."""
        paused = {run.paused for run in self._running() if not run.entrant.bot}
        self.people = "racing" if False in paused else "paused" if paused else "done"
        self._schedule(changed)
        for run in self._running():
            if run.entrant.bot:
                run.resumes_at = changed.resumes_at if run.paused else run.resumes_at
                run.paused = self.people == "paused"
                run.clock = None if run.paused else run.clock
                self._schedule(run)

    def _schedule(self, run: Run) -> None:
        player, clock = run.entrant.id, run.clock
        if run.end or run.paused:
            self.due.pop(player, None)
        elif clock and not run.entrant.bot:
            self.due[player] = timing.when(run, timing.next_deadline_ms(self.course, run))
        elif clock and run.plan and self.people != "done":
            self.due[player] = clock.at + run.plan.step.ms - clock.ms
        else:
            self.due[player] = 0 if clock else run.resumes_at


def _was_too_short(run: Run) -> bool:
    return run.end is not None and is_too_short(run.end.reason, run.ms)
