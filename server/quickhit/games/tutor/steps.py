"""The steps of the course, in order. Stores hold stars by a step's number, so new steps go at the end."""

from typing import NamedTuple

from quickhit.games.tutor.messages import StepKind


class CourseStep(NamedTuple):
    part: str
    keys: str
    goal: int
    """The speed that the third star needs."""
    kind: StepKind = "keys"


def _steps(part: str, goal: int, *added: str) -> list[CourseStep]:
    return [CourseStep(part, keys, goal, "keys" if keys else "review") for keys in added]


STEPS = (
    *_steps("home", 8, "fj ", "dk", "sl", "a;", "gh", ""),
    *_steps("top", 10, "ei", "ru", "to", "wy", "qp", ""),
    *_steps("bottom", 12, "nc", "mv", "bx", "z.", ""),
    *_steps("capitals", 12, "HIJKLMNOPUY", "ABCDEFGQRSTVWXZ", ""),
    *_steps("digits", 10, "4567", "38", "29", "10"),
    *_steps("symbols", 10, ",'", '!"', "-:()", "/?", "<>", "*+"),
    *[CourseStep("chinese", "", 10, "pinyin")] * 3,
    *[CourseStep("chinese", "", 12, "words")] * 2,
    CourseStep("chinese", "", 18, "passage"),
)
ENGLISH_STEPS = sum(it.part != "chinese" for it in STEPS)


def taught(step: int) -> set[str]:
    """The keys of this step and all before it."""
    return {key for it in STEPS[:step] for key in it.keys}
