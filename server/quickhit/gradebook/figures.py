"""Attendance, means and medians by lesson, computed from a class's results."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Sequence
from statistics import fmean, median

import msgspec
from msgspec import Struct

from quickhit.days import day_of
from quickhit.engine.pacing import pause_if_due
from quickhit.entries import PastLesson, time_key
from quickhit.games.work import WORK_GAME
from quickhit.gradebook.book import NOBODY, Book, unless_copied
from quickhit.protocol import Lesson, LessonFigures

# Lessons are read in batches of about so many pupils' lessons, since each pupil's results take a call to the store.
CELLS_A_BATCH = 1200
RESULTS_A_STEP = 1000

Kind = tuple[str, str, str | None, str | None]
"""Game, rules, mode and unit."""


class _Variant(Struct, frozen=True, gc=False):
    mode: str | None = None


class _Earned(Struct, frozen=True, gc=False):
    step: int | None = None
    stars: int = 0


class _Run(Struct, gc=False):
    """What the figures need of a `Result`. It decodes in half the time."""

    match: str
    ended: int
    game: str
    rules: str
    score: int
    counts: bool = True
    variant: _Variant = _Variant()
    unit: str | None = None
    speed: float | None = None
    accuracy: float | None = None
    untrusted: str | None = None
    bot: str | None = None
    number: int = 0
    struck: bool = False
    columns: _Earned = _Earned()
    known: int = 0
    asked: int = 0


_decode_run = msgspec.json.Decoder(_Run).decode


class _Tally:
    """One lesson."""

    def __init__(self, lesson: PastLesson) -> None:
        self.lesson = lesson
        self.has_results = False
        """Struck ones too, since the teacher must be able to find them again."""
        self._came = set(lesson.present)
        self._matches: defaultdict[Kind, set[str]] = defaultdict(set)
        self._first_ended: dict[Kind, int] = {}
        self._figures: defaultdict[Kind, dict[str, LessonFigures]] = defaultdict(dict)

    def add(self, pupil: str, kind: Kind, runs: list[_Run]) -> None:
        """Takes all of a pupil's runs of this kind at once, oldest first."""
        self.has_results = True
        self._came.add(pupil)  # A result that is struck out still shows that they were there.
        if not (runs := [run for run in runs if not run.struck]):
            return
        self._matches[kind].update([run.match for run in runs])
        self._first_ended[kind] = min(runs[0].ended, self._first_ended.get(kind, runs[0].ended))
        if pupil != NOBODY:
            # A run with no score shows that the pupil was there, and not how they type.
            scored = [run for run in runs if run.score and run.untrusted != "too_short"]
            speeds = [run.speed for run in scored if run.speed is not None and not run.untrusted]
            accuracies = [run.accuracy for run in scored if run.accuracy is not None]
            figures = self._figures[kind][pupil] = LessonFigures(len(runs), _mean(speeds), _mean(accuracies))
            if kind[0] == WORK_GAME:
                figures.stars = stars_of((it.columns.step, it.columns.stars) for it in runs)
            if asked := sum(run.asked for run in runs):
                figures.known, figures.asked = sum(run.known for run in runs), asked

    def present(self, pupils: Iterable[str]) -> list[str]:
        return [pupil for pupil in pupils if pupil in self._came]

    def parts(self, pupils: Sequence[str], with_medians: bool) -> list[Lesson]:
        """One for each kind, in the order in which they were first played."""
        began, present = self.lesson.began, self.present(pupils)
        # With no pupil there, it was the teacher's own trial, or else nobody had picked a name.
        others = set(pupils).difference(present) if present else ()
        absent = [pupil for pupil in pupils if pupil in others and int(pupil) <= self.lesson.last_pupil]
        parts = []
        for kind in sorted(self._matches, key=self._first_ended.__getitem__):
            figures = self._figures[kind]
            part = Lesson(day_of(began), len(self._matches[kind]), figures, began, present, absent, *kind)
            parts.append(part)
            if with_medians:
                part.speed = _median(it.speed for it in figures.values())
                part.accuracy = _median(it.accuracy for it in figures.values())
                part.known_percent = _median(100 * (it.known or 0) / it.asked for it in figures.values() if it.asked)
        return parts or [Lesson(day_of(began), 0, {}, began, present, absent)]


async def of_class(book: Book, before: int | None = None) -> AsyncIterator[list[Lesson]]:
    """The parts of each lesson, the newest lesson first."""
    pupils = list(book.names)
    async for tally in _tallies(book, [*pupils, NOBODY], before):
        if tally.has_results or tally.present(pupils):
            yield tally.parts(pupils, with_medians=True)


async def of_pupil(book: Book, pupil: str, before: int | None = None) -> AsyncIterator[list[Lesson]]:
    """The same for the lessons that this pupil came to. Nobody else's results are read."""
    async for tally in _tallies(book, [pupil], before):
        if tally.present([pupil]):
            yield tally.parts([pupil], with_medians=False)


async def _tallies(book: Book, pupils: Sequence[str], before: int | None) -> AsyncIterator[_Tally]:
    lessons = [it for it in await book.lessons() if before is None or it[0].began < before]
    size = max(1, CELLS_A_BATCH // len(pupils))
    while lessons:
        lessons, batch = lessons[:-size], lessons[-size:]
        tallies, ends = [_Tally(lesson) for lesson, _ in batch], [end for _, end in batch]
        async for pupil, results in book.by_pupil(pupils, time_key(tallies[0].lesson.began + 1), ends[-1]):
            runs: defaultdict[tuple[int, Kind], list[_Run]] = defaultdict(list)
            for at in range(0, len(results), RESULTS_A_STEP):
                await pause_if_due()
                for run in [_decode_run(it.data) for it in results[at : at + RESULTS_A_STEP] if it.data]:
                    if run.counts and not run.bot and run.number <= book.played:
                        kind = (run.game, run.rules, unless_copied(run.variant.mode), run.unit)
                        runs[bisect_left(ends, run.ended), kind].append(run)
            for (index, kind), own in runs.items():
                tallies[index].add(pupil, kind, own)
        for tally in reversed(tallies):
            await pause_if_due()
            yield tally


def stars_of(runs: Iterable[tuple[int | None, int]]) -> int:
    """Takes each run's step, if it has one, and its stars. Of several runs of one step, the best counts."""
    best: dict[int, int] = {}
    for index, (step, stars) in enumerate(runs):
        best[step or -index] = max(stars, best.get(step or -index, 0))
    return sum(best.values())


def _mean(values: list[float]) -> float | None:
    return round(fmean(values), 3) if values else None


def _median(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return round(median(known), 3) if known else None
