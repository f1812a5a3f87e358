"""Gives each racer a par to race against, and a distance in proportion to it."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import accumulate
from statistics import median

from quickhit.games.race.events import Terms
from quickhit.games.race.run import Course
from quickhit.games.race.words import all_to_type
from quickhit.games.typing.speed import typing_ms

# A line that is further than this from its due place is worth a shorter race.
TOLERANCE = 0.05
# The longest distance may be cut to this share of the text, and by at most so many words.
SHORTEST_SHARE, MOST_WORDS_CUT = 2 / 3, 30


def scores_at_lines(words: Sequence[str]) -> list[int]:
    """The score of a run that ends with each word. A last word has no space."""
    typed = all_to_type(words)
    return [score - word.endswith(" ") for score, word in zip(accumulate(map(len, typed)), typed, strict=True)]


def even_terms(pars: Mapping[str, float | None], course: Course, scores: Sequence[int]) -> dict[str, Terms]:
    """By player. `scores` are the `scores_at_lines` of the course."""
    if not (known := [par for par in pars.values() if par]):
        return dict.fromkeys(pars, Terms() if course.timed else Terms(last=len(scores), distance=scores[-1]))
    guess = round(median(known), 1)
    lines = {} if course.timed else _lines({par or guess for par in pars.values()}, scores)

    def terms(par: float, is_guessed: bool) -> Terms:
        if course.timed:
            return Terms(par, is_guessed, distance=max(1, round(course.limit_ms / typing_ms(1, par, course.unit))))
        return Terms(par, is_guessed, lines[par] + 1, scores[lines[par]])

    return {player: terms(par or guess, not par) for player, par in pars.items()}


def _lines(pars: set[float], scores: Sequence[int]) -> dict[float, int]:
    """The index of the last word for each par."""
    highest = max(pars)

    def lines_up_to(longest: int) -> dict[float, int]:
        return {par: _nearest(scores, longest * par / highest) for par in pars}

    def error(lines: dict[float, int]) -> float:
        times = [scores[index] / par for par, index in lines.items()]
        return max(times) / min(times) - 1

    whole = lines_up_to(scores[-1])
    if error(whole) <= TOLERANCE:
        return whole
    shorter = (it for it in reversed(scores[-MOST_WORDS_CUT - 1 :]) if it >= scores[-1] * SHORTEST_SHARE)
    # Of those that are close enough, this is the longest.
    best = min(map(lines_up_to, shorter), key=lambda lines: max(error(lines), TOLERANCE / 2))
    return best if error(best) <= error(whole) / 2 else whole


def _nearest(scores: Sequence[int], due: float) -> int:
    """By ratio, since that is what decides a race."""
    above = min(bisect_left(scores, due), len(scores) - 1)
    return above - 1 if above and due / scores[above - 1] < scores[above] / due else above
