"""The next step of a rival or a ghost. In a `hurry` nobody is left to watch, and the steps are long."""

from bisect import bisect_right
from itertools import accumulate
from math import ceil
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from quickhit.games.contract import Turn
from quickhit.games.race.events import StepPlanned, Typed
from quickhit.games.race.messages import MAX_WORDS_BACK
from quickhit.games.race.run import PACE_POINTS, Course, Run
from quickhit.games.race.words import all_to_type
from quickhit.games.typing.rivals import effort
from quickhit.games.typing.speed import speed as speed_of


class Ghost(Struct, frozen=True):
    id: str
    name: str
    pace: list[tuple[int, int, int]]
    misses: int
    reason: str
    wrong: list[int] = []

    def wrong_before(self, n: int) -> tuple[int, ...]:
        return tuple(it for it in self.wrong if n - MAX_WORDS_BACK <= it < n)

    def par(self, course: Course) -> float | None:
        ms, _, score = self.pace[-1]
        return round(speed_of(score, ms, course.unit), 1) or None

    def up_to(self, last: int, distance: int) -> Self:
        """With a finish line of its own, after word `last`. It earns no more than `distance`."""
        beyond = next((index for index, (_, n, _) in enumerate(self.pace) if n > last), None)
        if beyond is None:
            return self
        (ms_before, n_before, score_before), (ms, n, score) = [(0, 1, 0), *self.pace][beyond : beyond + 2]
        share = (last + 1 - n_before) / (n - n_before)
        wrong = [it for it in self.wrong if it <= last]
        score = min(distance - 1, round(score_before + (score - score_before) * share)) if wrong else distance
        line = (round(ms_before + (ms - ms_before) * share), last + 1, score)
        return replace(self, pace=[*self.pace[:beyond], line], misses=len(wrong), reason="cleared", wrong=wrong)

    def moved(self, recorded: list[str], words: list[str]) -> Self:
        """On today's `words` of its text. An earlier release cut Thai otherwise, and scored a space beside Chinese."""
        old_starts, starts = (list(accumulate(map(len, it), initial=0)) for it in (recorded, words))
        earned = list(accumulate(map(len, all_to_type(words)), initial=0))

        def number(n: int) -> int:
            laps, index = divmod(n - 1, len(recorded))
            return laps * len(words) + bisect_right(starts, old_starts[index])

        def most_before(n: int) -> int:
            laps, index = divmod(n - 1, len(words))
            return laps * earned[-1] + earned[index]

        pace = [(ms, number(n), min(score, most_before(number(n)))) for ms, n, score in self.pace]
        if self.reason != "cleared":
            # The last score has the beginning of the word in hand.
            ms, n, score = self.pace[-1]
            pace[-1] = (ms, number(n), min(score, most_before(number(n + 1))))
        return replace(self, pace=pace, wrong=list(map(number, self.wrong)))


def ghost_step(ghost: Ghost, run: Run, hurry: bool, now: int) -> StepPlanned:
    last = len(ghost.pace) - 1
    index = min(last, bisect_right(ghost.pace, run.ms, key=lambda point: point[0]))
    ms, n, score = ghost.pace[index]
    if (words := n - run.n) > 1 and not hurry:
        ms, score = run.ms + (ms - run.ms) // words, run.score + (score - run.score) // words
        return StepPlanned(now, Typed(now, ghost.id, ms, run.n + 1, score, wrong=ghost.wrong_before(run.n + 1)))
    step = Typed(now, ghost.id, ms, n, score, wrong=ghost.wrong_before(n))
    if index < last:
        return StepPlanned(now, step)
    step.misses = ghost.misses
    return StepPlanned(now, step, ghost.reason)


def rival_step(speed: int, course: Course, run: Run, hurry: bool, turn: Turn) -> StepPlanned:
    words_in_all = speed * course.limit_ms / 60_000 if course.timed else course.last_word
    n = run.n + (ceil(words_in_all / PACE_POINTS) if hurry else 1)
    if course.is_cleared_at(n):
        n = course.last_word + 1
    characters = len(course.span(run.n, n))
    ms, slips = effort(speed, course.unit, characters, run.score, run.ms, turn.chance.random)
    step = Typed(turn.now, run.entrant.id, run.ms + ms, n, run.score + characters, keys=run.keys, slips=run.slips)
    if step.ms >= course.limit_ms:
        step.rest = min(characters - 1, round(characters * (course.limit_ms - run.ms) / ms))
        step.ms, step.n, step.score = course.limit_ms, run.n, run.score
        while step.rest >= (length := len(course.word(step.n))):
            step.n, step.score, step.rest = step.n + 1, step.score + length, step.rest - length
        return StepPlanned(turn.now, step, "timeout")
    step.keys += characters + slips
    step.slips += slips
    step.slipped = (run.n,) if slips else ()
    return StepPlanned(turn.now, step, "cleared" if course.is_cleared_at(n) else None)
