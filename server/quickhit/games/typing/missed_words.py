"""The words that a learner has missed, kept with their meanings until they have been right on two different days."""

import zlib
from collections.abc import Iterable
from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from quickhit.days import day_of
from quickhit.games.learning import Learned

# Beyond either, those that were missed longest ago go.
MAX_WORDS = 300
MAX_CHARACTERS = 16_000


class Word(Struct, frozen=True, omit_defaults=True, gc=False):
    text: str
    meaning: str
    lenient: bool = False
    """Its list ignored case and accents."""
    missed_at: int = 0
    right_on: str = ""
    """The day on which it was first right since then, if there is one."""

    @property
    def mark(self) -> int:
        """Stands for it among the right words of a run, which may be hundreds for each of a hundred players."""
        return zlib.crc32(f"{self.text}\n{self.meaning}".encode())


class Answers(Struct, omit_defaults=True, gc=False):
    """What one run has shown."""

    missed: list[Word] = []
    known: list[int] = []
    """The marks of those that were asked by their meanings, and were right at the first try."""


class MissedWords(Learned):
    name: ClassVar[str] = "words"
    gain: ClassVar = Answers

    words: list[Word] = []
    """The one that was missed longest ago comes first."""
    learned: int = 0
    """How many have left by being right."""

    def after(self, gain: Answers, at: int) -> Self:
        known, today = set(gain.known).difference(it.mark for it in gain.missed), day_of(at)
        kept = [it for it in self.words if it.mark not in known or it.right_on in ("", today)]
        words = [replace(it, right_on=today) if it.mark in known else it for it in kept]
        words += (replace(it, missed_at=at, right_on="") for it in gain.missed)
        return replace(self, words=bounded(words), learned=self.learned + len(self.words) - len(kept))

    def merged(self, other: Self) -> Self:
        words = sorted([*self.words, *other.words], key=lambda it: it.missed_at)
        return replace(self, words=bounded(words), learned=self.learned + other.learned)

    def due(self, now: int) -> list[Word]:
        """Those that have not been right today."""
        today = day_of(now)
        return [it for it in self.words if it.right_on != today]


def bounded(words: Iterable[Word]) -> list[Word]:
    """The last of them that fit, each once."""
    kept: dict[int, Word] = {}
    characters = 0
    for word in reversed(list(words)):
        if word.mark not in kept:
            characters += len(word.text) + len(word.meaning)
            if len(kept) == MAX_WORDS or characters > MAX_CHARACTERS:
                break
            kept[word.mark] = word
    return [*reversed(kept.values())]
