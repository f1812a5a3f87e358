"""The course as a source of text, and the stars that a learner has earned in it."""

from random import Random
from typing import ClassVar, Self

from msgspec.structs import replace

from quickhit.games.learning import Gains, Learned, Records
from quickhit.games.race.run import Run
from quickhit.games.race.words import cut
from quickhit.games.tutor import messages, texts
from quickhit.games.tutor.source import Drawn, Exercise, Options, Source, TutorRules
from quickhit.games.tutor.steps import ENGLISH_STEPS, STEPS
from quickhit.protocol import Refused


class Stars(Learned):
    name: ClassVar[str] = "course"
    gain: ClassVar = tuple[int, int]
    """A step, and the stars of a run of it."""
    follows_results: ClassVar[bool] = True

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
        """The first of the steps with the fewest stars, going on from the latest, so whoever has jumped ahead stays so.

        The steps for Chinese count only for someone who has begun them.
        """
        last = len(STEPS) if max(self.by_step, default=0) > ENGLISH_STEPS else ENGLISH_STEPS
        order: list[int] = [*range(self.latest + 1, last + 1), *range(1, self.latest + 1)]
        return min(order, key=lambda step: self.by_step.get(step, 0))


def course_map(records: Records, words: messages.WordsToReview) -> messages.CourseMap:
    stars = records.get(Stars)
    steps = [
        messages.CourseStep(step, texts.added_by(step), stars.by_step.get(step, 0), it.kind, it.part, it.goal)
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
        step, hints = STEPS[rules.step - 1], None
        if step.kind == "passage":
            text, _ = random.choice(texts.chinese(rules.step))
        elif step.part == "chinese":
            text, hints = texts.pinyin_text(rules.step, random)
        else:
            text = texts.english_text(rules.step, random)
        return Drawn(cut(text), Exercise(rules.step, hints, list(step.keys.strip()) or None, goal=step.goal))

    def gains(self, exercise: Exercise, words: list[str], run: Run, stars: int) -> Gains:
        return {Stars: (exercise.step, stars)} if stars else {}

    def after(self, rules: TutorRules, exercise: Exercise, stars: int) -> TutorRules:
        return replace(rules, step=min(rules.step + 1, len(STEPS))) if stars else rules
