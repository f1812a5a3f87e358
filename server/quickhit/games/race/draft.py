"""Turns the text in the terminal's field into a race's words. The page has the same in games/race/draft.js."""

from collections.abc import Sequence

from quickhit.games.race.words import is_right, to_type
from quickhit.games.typing.lineup import Lineup, shared_start

# How many words Backspace reaches back to a wrong one.
REACH = 30


class Draft:
    """What can still be changed: the word in hand and, in a timed race, all since the first wrong word.

    Words are counted from 0.
    """

    def __init__(self, words: Sequence[str], timed: bool, lenient: bool, entered: Sequence[str] = ()) -> None:
        """Typing goes on after `entered`, which can no longer be changed."""
        self._words, self._timed, self._lenient = words, timed, lenient
        self._lineup = Lineup(self._word_at, lenient, len(entered), self._space_skips)
        self.entered = list(entered)
        """What was typed for each word before the one in hand."""
        self.text = ""
        """All that stands typed after the settled words."""
        self.rest = ""
        """The word in hand."""
        self.behind = ""
        """While the caret waits, what is being typed for a word behind it."""

    def _word_at(self, index: int) -> str:
        """Empty past the finish line."""
        return to_type(self._words, index) if self._timed or index < len(self._words) else ""

    def _space_skips(self, index: int) -> bool:
        """Not where a space is optional, nor at the start of a line, where it may be meant as indentation."""
        word, before = (self._words[at % len(self._words)] for at in (index, index - 1))
        if not self._timed or word.startswith(" ") or before.endswith("\n"):
            return False
        return self._word_at(index).endswith(" ") and (index == 0 or self._word_at(index - 1).endswith(" "))

    def skip(self) -> None:
        """Gives up the word in hand on the way to the finish line, with all that stands typed."""
        self.entered.append("")
        self._lineup = Lineup(self._word_at, self._lenient, len(self.entered))
        self.text = self.rest = ""

    def edit(self, text: str) -> tuple[int | None, list[int]]:
        """Takes the field's new text. Returns the first finished word that changed, and the word of each new slip."""
        lineup, first = self._lineup, self._lineup.first
        slipped = lineup.read(text)
        *typed, in_hand = pieces = lineup.split()
        words = [self._to_judge(first + offset, *pieces[offset:]) for offset in range(len(typed))]
        right = [is_right(self._word_at(index), word, self._lenient) for index, word in enumerate(words, first)]
        out_of_reach = max(0, len(words) - REACH) if self._timed else 0
        done = min([*right, False].index(False, out_of_reach), lineup.word - first)
        # On the way to the finish line, a wrong word stays in hand with all that follows it.
        if not self._timed:
            del words[done:]
        old, self.entered[first:] = self.entered[first:], words

        self.text = lineup.settle(first + max(done, out_of_reach))
        self.rest = (in_hand if self._timed else self.text).lstrip() if self._word_at(len(self.entered)) else ""
        self.behind = [*typed, ""][lineup.word - first].lstrip() if self._timed else ""
        changed = None if old == words else first + shared_start(old, words)
        return changed, [min(max(word, first), len(self.entered)) for word in slipped]

    def _to_judge(self, index: int, own: str, *later: str) -> str:
        """A word that ran into the next gets the key that came in place of its space, so that it is judged wrong."""
        lacks_space = self._word_at(index).endswith(" ") and own[-1:].strip()
        return own + "".join(later)[:1] if lacks_space else own
