"""The course as a source of text, and the stars that a learner has earned in it."""

from random import Random
from typing import ClassVar, Self

from msgspec.structs import replace

from quickhit.games.learning import Gains, Learned, Records
from quickhit.games.race.run import Run
from quickhit.games.race.words import cut
from quickhit.games.tutor import messages
from quickhit.games.tutor.source import Drawn, Exercise, Options, Source, TutorRules
from quickhit.games.tutor.steps import STEPS, taught
from quickhit.protocol import Refused


class Stars(Learned):
    name: ClassVar[str] = "course"
    gain: ClassVar = tuple[int, int]
    """A step, and the stars of a run of it."""

    by_step: dict[int, int] = {}
    latest: int = 0
    """The step that was finished last."""

    def after(self, gain: tuple[int, int], at: int) -> Self:
        step, stars = gain
        return replace(self, by_step=self.by_step | {step: max(stars, self.by_step.get(step, 0))}, latest=step)

    def merged(self, other: Self) -> Self:
        best = {step: max(stars, self.by_step.get(step, 0)) for step, stars in other.by_step.items()}
        return replace(self, by_step=self.by_step | best, latest=max(self.latest, other.latest))

    @property
    def next(self) -> int:
        """The first step without a star after the latest, or else before it. Whoever has jumped ahead stays ahead."""
        order = (*range(self.latest + 1, len(STEPS) + 1), *range(1, self.latest + 1))
        return min(order, key=lambda step: self.by_step.get(step, 0))


def course_map(records: Records, words: messages.WordsToReview) -> messages.CourseMap:
    stars = records.get(Stars)
    steps = [
        messages.CourseStep(step, it.keys, stars.by_step.get(step, 0), it.kind, it.part, it.goal)
        for step, it in enumerate(STEPS, 1)
    ]
    return messages.CourseMap(steps, stars.next, words)


class CourseSource(Source):
    options = ("step",)

    def configured(self, rules: TutorRules, command: Options, records: Records) -> TutorRules:
        if command.step is not None and not 1 <= command.step <= len(STEPS):
            raise Refused("bad_message", f"`step` is from 1 to {len(STEPS)}.")
        return replace(rules, step=command.step or rules.step or records.get(Stars).next)

    def draw(self, rules: TutorRules, records: Records, random: Random, now: int) -> Drawn:
        step, keys = STEPS[rules.step - 1], sorted(taught(rules.step) - {" "})
        text = " ".join("".join(random.choices(keys, k=3)) for _ in range(15))
        return Drawn(cut(text), Exercise(rules.step, focus=list(step.keys.strip()), goal=step.goal))

    def gains(self, exercise: Exercise, words: list[str], run: Run, stars: int) -> Gains:
        return {Stars: (exercise.step, stars)} if stars else {}

    def after(self, rules: TutorRules, exercise: Exercise, stars: int) -> TutorRules:
        return replace(rules, step=min(rules.step + 1, len(STEPS))) if stars else rules
