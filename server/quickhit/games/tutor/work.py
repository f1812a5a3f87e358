"""The steps that a teacher has set, and which of them a pupil types next."""

from quickhit.games.tutor.course import Stars


def next_step(steps: tuple[int, int], stars: Stars) -> int:
    """The first without a star. After that, the one with the fewest, going round from the one that was typed last."""
    first, last = steps
    latest = stars.latest if first <= stars.latest <= last else last
    order = [*range(latest + 1, last + 1), *range(first, latest + 1)]
    earned: dict[int, int] = {step: stars.by_step.get(step, 0) for step in order}
    return min(earned, key=earned.__getitem__)


def is_done(steps: tuple[int, int], stars: Stars) -> bool:
    return all(stars.by_step.get(step) for step in range(steps[0], steps[1] + 1))
