"""One run of the tutor: a race for one, whose clock starts with the first key."""

from collections.abc import Sequence

from msgspec.structs import asdict

from quickhit.games.contract import Event, Turn
from quickhit.games.learning import Gains
from quickhit.games.race import events
from quickhit.games.race.events import ClockStarted, RunEnded
from quickhit.games.race.match import Race
from quickhit.games.race.messages import EnterWords
from quickhit.games.race.run import Run
from quickhit.games.tutor.messages import TutorOver, TutorStanding
from quickhit.games.tutor.source import Exercise
from quickhit.games.tutor.sources import SOURCES
from quickhit.games.typing.speed import accuracy, speed
from quickhit.games.work import Glance

# A run that nobody has touched for so long is over, so that its room can close.
IDLE_MS = 30 * 60_000
KEYS_TO_TELL_ACCURACY = 20
ACCURACY_FOR_TWO_STARS, ACCURACY_FOR_THREE_STARS = 90, 96


class Offered(Event):
    """The text is open, and the clock waits for the first key."""


class Began(Event):
    """The first key has come."""

    head_start: int
    """The characters that came with it, if there were several. Their time is not known."""


EVENTS = (*events.EVENTS, Offered, Began)


class TutorRun(Race, tag="tutor"):
    source: str = "course"
    exercise: Exercise = Exercise()
    offered_at: int = 0
    has_begun: bool = False
    head_start: int = 0

    @property
    def run(self) -> Run:
        [run] = self.runs.values()
        return run

    def move(self, player: str, move: EnterWords, turn: Turn) -> Sequence[Event]:
        if self.has_begun or self.run.end:
            return super().move(player, move, turn)
        first = self.run.judge(self.course, move, turn.now)
        characters = first.score + first.rest
        began = Began(turn.arrived, characters if characters > 1 else 0)
        cleared = [RunEnded(turn.now, player, "cleared", 0)] if self.course.is_cleared_at(first.n) else []
        return [began, first, *cleared]

    def expire(self, player: str, turn: Turn) -> Sequence[Event]:
        if self.has_begun:
            return super().expire(player, turn)
        return [RunEnded(turn.now, player, "timeout", 0) if self.offered_at else Offered(turn.now)]

    def evolve(self, event: Event) -> None:
        if type(event) is Offered:
            self.offered_at = event.at
            self._schedule(self.run)
        elif type(event) is Began:
            self.has_begun, self.head_start = True, event.head_start
            # The first key took as long to arrive as the last will, so there is no round trip to allow for.
            super().evolve(ClockStarted(event.at, self.run.entrant.id, 0, 0, 0))
        else:
            super().evolve(event)

    def pause(self, player: str) -> None:
        if self.has_begun:
            super().pause(player)

    def _schedule(self, run: Run) -> None:
        if self.has_begun or run.end:
            super()._schedule(run)
        else:
            self.due[run.entrant.id] = self.offered_at and self.offered_at + IDLE_MS

    def speed_of(self, run: Run) -> float:
        return round(speed(max(0, run.score - self.head_start), run.ms, self.course.unit), 1)

    def _finished(self, run: Run) -> bool:
        return self.has_begun and super()._finished(run)

    def _sets_par(self, run: Run) -> bool:
        return False

    @property
    def stars(self) -> int:
        """One for finishing, two for accuracy, and three for more accuracy with some speed."""
        run = self.run
        if not (self._finished(run) and run.hits > run.misses):
            return 0
        by_words = accuracy(run.n - 1, run.misses if run.keys else max(run.misses, len(run.slip_marks))) or 0
        right = min(by_words, 100 if run.accuracy is None else run.accuracy)
        # An outage makes the time unsure, which is not the learner's fault.
        is_quick = self.speed_of(run) >= self.exercise.goal or run.interrupted
        return 1 + (right >= ACCURACY_FOR_TWO_STARS) + (right >= ACCURACY_FOR_THREE_STARS and is_quick)

    def glance(self) -> Glance:
        run, clock = self.run, self.run.clock
        active_at = clock.at + run.active_ms - clock.ms if clock else self.offered_at
        right = run.accuracy if run.keys >= KEYS_TO_TELL_ACCURACY else None
        return Glance(self.exercise.step, accuracy=right, active_at=active_at, stalled_ms=run.active_ms - run.ms)

    def gains(self, player: str) -> Gains:
        own = SOURCES[self.source].gains(self.exercise, self.course.words, self.run, self.stars)
        return {**super().gains(player), **own}

    def result(self) -> TutorOver | None:
        if (over := super().result()) is None:
            return None
        standings = [TutorStanding(**asdict(it), stars=self.stars, step=self.exercise.step) for it in over.standings]
        standings[0].known, standings[0].asked = SOURCES[self.source].words_known(self.exercise, self.run)
        reason = over.reason if self._finished(self.run) or over.reason == "abandoned" else "cancelled"
        return TutorOver(over.match, over.winner, reason, standings, over.unit)
