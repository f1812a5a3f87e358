"""Lines typed text up with the words of a text, and finds its slips.

There is one rule: of all the ways to read what was typed, believe the one with the fewest slips, and count a key as a
slip if it raises that number. This is the edit distance, kept up key by key. The page has the same in
games/typing/lineup.js, and a test compares the two.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import takewhile
from operator import attrgetter, eq
from typing import NamedTuple

from quickhit.games.typing.places import Place, Places, needs_candidates
from quickhit.text.judge import keys_of, same_key

# A reading is given up once it has this many slips more than the best, or is no longer among the best few.
MOST_SLIPS_BEHIND, READINGS_KEPT = 6, 40
# What one press or one choice of a candidate adds: a character with its accents, or a mark that comes doubled.
_CHARACTER = re.compile("……|——|.[\u0300-\u036f\u3099\u309a\uff9e\uff9f]*", re.DOTALL)


class Reading(NamedTuple):
    """One way to read what has been typed."""

    place: Place
    """Where it leaves the typist."""
    slips: int
    bare: int
    """Letters that still lack their accents. They become slips at the next space."""
    word: int
    """The word that the last character was meant for."""
    before: "Reading | None" = None
    """The reading of all but the last character."""
    mistaken: tuple[str, str] | None = None
    """The wanted key and the typed one, if it takes the last key for a wrong one."""


class Row(NamedTuple):
    """What is known after a character. The best reading is first."""

    readings: list[Reading]
    caret: int


def shared_start(one: list[str], other: list[str]) -> int:
    """How many items two lists begin with alike."""
    return sum(takewhile(bool, map(eq, one, other)))


def _on_its_way(typed: str, wanted: str) -> bool:
    """Vietnamese keyboards type `o`, and replace it by `ơ` and then `ớ`."""
    if wanted.isascii():
        return False
    have, need = (
        unicodedata.normalize("NFD", it).replace("đ", "d\u0335").replace("Đ", "D\u0335") for it in (typed, wanted)
    )
    return set(have) <= set(need)


class Lineup:
    def __init__(
        self,
        word_at: Callable[[int], str],
        lenient: bool,
        first: int = 0,
        space_skips: Callable[[int], bool] = lambda _: False,
    ) -> None:
        """Typing begins at word `first`, counted from 0. `space_skips` says if Space at a word's start skips it."""
        self.first = first
        self._places, self._space_skips = Places(word_at, lenient), space_skips
        self._characters: list[str] = []
        self._rows = [Row([Reading(self._places.start_of(first), 0, 0, first)], first)]
        """One row for the start, and one for each character."""

    @property
    def word(self) -> int:
        """The word that the typist is believed to be in."""
        return max(self.first, self._rows[-1].readings[0].place.word)

    @property
    def caret(self) -> int:
        """The furthest that `word` has been. If the typist turns out to be behind it, the caret waits there."""
        return max(self.first, self._rows[-1].caret)

    def read(self, text: str) -> list[int]:
        """Takes all that stands typed from word `first` on, and returns the word of each new slip."""
        characters = _CHARACTER.findall(text)
        start = shared_start(self._characters, characters)
        self._characters = characters
        del self._rows[start + 1 :]
        slipped = []
        for character in characters[start:]:
            before = self._rows[-1].readings[0]
            self._rows.append(self._next_row(list(keys_of(character, self._places.lenient)) or [""]))
            if self._rows[-1].readings[0].slips > before.slips:
                slipped.append(before.place.word)
        return slipped

    def split(self) -> list[str]:
        """What was typed for each word from `first` to the caret's."""
        typed = [""] * (self.caret - self.first + 1)
        for character, word in zip(self._characters, self._meant_for(), strict=True):
            if word >= self.first:
                typed[word - self.first] += character
        return typed

    def settle(self, first: int) -> str:
        """Makes a later word the first, and returns what stands typed from there on."""
        count = sum(word < first for word in self._meant_for())
        self.first = first
        del self._rows[:count], self._characters[:count]
        return "".join(self._characters)

    def _meant_for(self) -> list[int]:
        """The word of each character, by the best reading."""
        words: list[int] = []
        reading: Reading | None = self._rows[-1].readings[0]
        while reading and len(words) < len(self._characters):
            words.append(reading.word)
            reading = reading.before
        return words[::-1]

    def _next_row(self, keys: list[str]) -> Row:
        """`keys` are those of one character."""
        last = self._rows[-1]
        readings = [it._replace(before=it) for it in last.readings]
        # A typist whom the caret waits for may look up and go on from there, which is no slip.
        if (best := readings[0]).place.word < last.caret:
            readings.append(best._replace(place=self._places.start_of(last.caret)))
        for key in keys:
            readings = _best_of([new for it in readings for new in self._read_key(it, key)])
        return Row(readings, max(last.caret, readings[0].place.word))

    def _is_ignored(self, place: Place, key: str) -> bool:
        """Whether judging overlooks a key, as it does a space before a word."""
        if key != " ":
            return key == ""
        return place is self._places.start_of(place.word) and not self._space_skips(place.word)

    def _read_key(self, reading: Reading, key: str) -> Iterator[Reading]:
        """All the ways to read one more key, the likeliest first."""
        place, slips, bare, _, before, mistaken = reading
        if key == " ":
            slips, bare = slips + bare, 0
        steps = self._places.steps_from(place)
        for step in steps:
            ends_swap = mistaken and same_key(key, mistaken[0]) and same_key(mistaken[1], step.key)
            if same_key(key, step.key) or ends_swap:
                yield Reading(step.to, slips, bare, step.word, before)
            elif key and _on_its_way(key, step.key) and not needs_candidates(key):
                yield Reading(step.to, slips, bare + 1, step.word, before)
        if self._is_ignored(place, key):
            yield Reading(place, slips, bare, place.word, before)
        # Space ends the word, however much of it is missing.
        if key == " ":
            yield Reading(self._places.after_space(place), slips + 1, bare, place.word, before)
        # A wrong key, or one too many. Where a space is due the second is likelier, and leaves the caret in the word.
        wrong = [Reading(step.to, slips + 1, bare, step.word, before, (step.key, key)) for step in steps]
        too_many = Reading(place, slips + 1, bare, place.word, before)
        yield from [too_many, *wrong] if steps and steps[0].key == " " else [*wrong, too_many]
        # The right key, after some that were left out. Several are two slips, so it takes three keys to believe it.
        for step, gap in self._places.steps_ahead(place):
            if same_key(key, step.key):
                yield Reading(step.to, slips + min(gap, 2), bare, step.word, before)


def _best_of(readings: list[Reading]) -> list[Reading]:
    """The best reading for each place, the fewest slips first. Equals keep their order."""
    best: dict[Place, Reading] = {}
    readings.sort(key=attrgetter("slips"))
    for reading in readings:
        if len(best) == READINGS_KEPT or reading.slips > readings[0].slips + MOST_SLIPS_BEHIND:
            break
        best.setdefault(reading.place, reading)
    return list(best.values())
