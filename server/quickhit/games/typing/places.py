"""A text as the places where a typist can be in it, joined by the keys that lead from one to the next.

It branches where a mark can be typed in several ways. The page has the same in games/typing/lineup.js.
"""

from collections.abc import Callable
from dataclasses import dataclass

import regex  # type: ignore[import-untyped]

from quickhit.text.judge import spellings_of

# How many keys a typist may leave out, and still be found further on.
LONGEST_GAP = 12
_FROM_CANDIDATES = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]")


@dataclass(eq=False, slots=True)
class Place:
    """The lists are made when first needed."""

    word: int
    steps: "list[Step] | None" = None
    ahead: "list[tuple[Step, int]] | None" = None


@dataclass(eq=False, slots=True)
class Step:
    key: str
    word: int
    to: Place


def needs_candidates(text: str) -> bool:
    """Whether a text has characters that are picked from an input method's candidates."""
    return _FROM_CANDIDATES.search(text) is not None


class Places:
    def __init__(self, word_at: Callable[[int], str], lenient: bool) -> None:
        """`word_at` counts from 0, and is empty past the end of the text."""
        self.word_at, self.lenient = word_at, lenient
        self._starts: dict[int, Place] = {}

    def start_of(self, word: int) -> Place:
        return self._starts.setdefault(word, Place(word))

    def steps_from(self, place: Place) -> list[Step]:
        """The keys that are right at a place. The end of the text has none."""
        if place.steps is None:
            place.steps = self._spell(place.word)
        return place.steps

    def steps_ahead(self, place: Place) -> list[tuple[Step, int]]:
        """The steps that come soon after those, each with the number of keys before it."""
        if place.ahead is None:
            place.ahead, steps = [], self.steps_from(place)
            for gap in range(1, LONGEST_GAP + 1):
                steps = list(dict.fromkeys(new for step in steps for new in self.steps_from(step.to)))
                place.ahead += [(step, gap) for step in steps]
        return place.ahead

    def after_space(self, place: Place) -> Place:
        """Where Space leads: past the next space, or else to the end of the word."""
        word = place.word
        while place.word == word and (steps := self.steps_from(place)):
            place = steps[0].to
            if steps[0].key == " ":
                break
        return place

    def _spell(self, word: int) -> list[Step]:
        """Builds a word's places from its end, and returns the steps from its start."""
        if not (text := self.word_at(word)):
            return []
        stretches = [ways for ways in spellings_of(text, self.lenient) if ways[0]]
        end = self.start_of(word + 1)
        # A word that has only characters which lenient judging drops is typed with one of those.
        if not stretches:
            return [Step("", word, end)]
        for ways in reversed(stretches):
            steps = []
            # The shortest way comes first, so that a word is finished as soon as it is right.
            for way in sorted(ways, key=len):
                to = end
                for key in reversed(way[1:]):
                    to = Place(word, [Step(key, word, to)])
                steps.append(Step(way[0], word, to))
            end = Place(word, steps)
        return self.steps_from(end)
