"""One racer's run. Its size does not grow with the text, and neither does the cost of a word."""

from operator import itemgetter

from msgspec import Struct

from quickhit.games.contract import Entrant
from quickhit.games.race.events import ClockStarted, RunEnded, StepPlanned, Terms, Typed
from quickhit.games.race.messages import MAX_WORDS, MAX_WORDS_BACK, EnterWords, Story
from quickhit.games.race.words import bare, is_right, right_beginning, to_type
from quickhit.games.typing.messages import Unit
from quickhit.games.typing.speed import accuracy, charged_ms, speed
from quickhit.games.typing.strokes import Tally, add_strokes, fresh_strokes
from quickhit.protocol import Refused

PACE_POINTS = 150
MAX_SLIP_MARKS = 100
MAX_MISSED = 30
MAX_SLOWEST = 8
MAX_LEFT_WRONG = 200
# Sifting them for each word would cost as much as judging it.
MAX_UNSIFTED = 64
# An input method commits a few characters at once, and they count as one slow word.
LONGEST_COMMIT = 6
# The most time that an outage gives back for a phrase that was not yet committed.
LONGEST_COMPOSITION_MS = 20_000
# A typist who sends no key for so long has stopped typing.
AWAY_MS = 15_000


class Course(Struct, frozen=True, gc=False):
    """What is typed in a race, and how."""

    words: list[str]
    """As they are laid out."""
    unit: Unit
    timed: bool
    limit_ms: int
    lenient: bool
    last: int | None = None
    """In one racer's course, the word after which their own finish line falls."""
    idle_ms: int = 0
    """How long a run to the finish line waits for a key, if not as long as in a race."""

    @property
    def last_word(self) -> int:
        return self.last or len(self.words)

    def word(self, n: int) -> str:
        """As it is typed and scored."""
        word = to_type(self.words, n - 1)
        return word.removesuffix(" ") if n == self.last else word

    def span(self, first: int, stop: int) -> str:
        return self.word(first) if stop == first + 1 else "".join(map(self.word, range(first, stop)))

    def is_cleared_at(self, n: int) -> bool:
        return not self.timed and n > (self.last or len(self.words))


class Run(Struct, omit_defaults=True, gc=False):
    entrant: Entrant
    lane: int
    n: int = 1
    furthest: int = 1
    score: int = 0
    misses: int = 0
    rest: int = 0
    ms: int = 0
    """Charged up to the latest word, or to the end."""
    noted_ms: int = 0
    """Charged up to the latest note of the clock, or `enter` that left nothing in an input method."""
    cut_off_ms: int = 0
    """Charged up to the latest note that found the typist's connection down."""
    active_ms: int = 0
    """Charged up to the latest `enter` that changed anything."""
    wrong: tuple[int, ...] = ()
    left_wrong: list[int] = []
    """The wrong words that are too far back to be replaced."""
    keys: int = 0
    slips: int = 0
    ping_ms: int = 0
    clock: ClockStarted | None = None
    plan: StepPlanned | None = None
    paused: bool = False
    resumes_at: int = 0
    outages: int = 0
    stall: tuple[int, int] | None = None
    """The start and the end of the server's latest stall."""
    interrupted: bool = False
    end: RunEnded | None = None
    pace: list[tuple[int, int, int]] = []
    last_slipped: int = 0
    slip_marks: list[int] = []
    missed: list[str] = []
    slowest: list[tuple[str, float]] = []
    terms: Terms = Terms()
    pairs: dict[str, Tally] = {}

    @property
    def hits(self) -> int:
        return self.n - 1 - self.misses

    @property
    def accuracy(self) -> float | None:
        return accuracy(self.keys, self.slips)

    @property
    def stored_ms(self) -> int:
        """Where the clock starts again after an outage."""
        return max(self.ms, self.noted_ms)

    @property
    def was_away(self) -> bool:
        """Whether it ended short of the line with its typist gone, cut off or idle."""
        if self.end is None or self.end.reason == "cleared" or self.entrant.bot:
            return False
        return self.end.reason == "left" or self.end.cut_off or self.ms - self.active_ms >= AWAY_MS

    def charged_at(self, at: int) -> int:
        clock = self.clock
        return max(self.ms, clock.ms + charged_ms(clock.at, clock.allowance_ms, at)) if clock else self.stored_ms

    def story(self) -> Story:
        wrong = [*self.left_wrong, *self.wrong][:MAX_LEFT_WRONG]
        return Story(self.pace, self.slip_marks, self.missed, self._sifted(), wrong)

    def judge(self, course: Course, move: EnterWords, now: int) -> Typed:
        """The caller fills in the charged time."""
        if move.n > self.n:
            raise Refused("stale", f"Word {move.n} is not open; the next is {self.n}.")
        typed = Typed(now, self.entrant.id, 0, self.n, self.score, self.misses, composing=move.composing)
        wrong = (self._replace if course.timed else self._advance)(course, move, typed)
        if move.rest and typed.n == move.n + len(move.words) and not course.is_cleared_at(typed.n):
            self._hold(course, move.rest, typed)
        elif not course.timed and move.n < self.n == typed.n:
            typed.rest = self.rest  # An old message, sent again.
        typed.keys, typed.slips = max(self.keys, move.keys), max(self.slips, move.slips)
        if move.strokes:
            typed.strokes = fresh_strokes(move.strokes, self.keys, move.keys)
        if wrong or move.slipped:
            fresh = sorted(n for n in {*wrong, *move.slipped} if self.last_slipped < n <= typed.n)
            typed.slipped = tuple(fresh[-MAX_SLIP_MARKS:])
        return typed

    def _advance(self, course: Course, move: EnterWords, typed: Typed) -> list[int]:
        known, to_skip = self.n - move.n, set(move.skipped)
        skipped, wrong = list(self.wrong), []
        for text in move.words[known : known + course.last_word + 1 - self.n]:
            if typed.n in to_skip:
                skipped.append(typed.n)
                typed.misses += 1
            elif is_right(word := course.word(typed.n), text, course.lenient):
                typed.score += len(word)
            else:
                wrong.append(typed.n)
                break
            typed.n += 1
        if skipped:
            typed.wrong = tuple(n for n in skipped if n >= typed.n - MAX_WORDS_BACK)
        return wrong

    def _replace(self, course: Course, move: EnterWords, typed: Typed) -> list[int]:
        if move.n < self.furthest - MAX_WORDS_BACK:
            raise Refused("stale", f"Word {move.n} is more than {MAX_WORDS_BACK} words back.")
        typed.n = move.n + len(move.words)
        if typed.n > MAX_WORDS:
            raise Refused("bad_message", f"A run has fewer than {MAX_WORDS} words.")
        for n in range(move.n, self.n):
            if n in self.wrong:
                typed.misses -= 1
            else:
                typed.score -= len(course.word(n))
        wrong = []
        for n, text in enumerate(move.words, move.n):
            if is_right(word := course.word(n), text, course.lenient):
                typed.score += len(word)
            else:
                wrong.append(n)
        if wrong or self.wrong:
            typed.misses += len(wrong)
            oldest, kept = max(self.furthest, typed.n) - MAX_WORDS_BACK, (n for n in self.wrong if n < move.n)
            typed.wrong = tuple(n for n in (*kept, *wrong) if n >= oldest)
        return wrong

    def _hold(self, course: Course, rest: str, typed: Typed) -> None:
        word = course.word(typed.n)
        if course.is_cleared_at(typed.n + 1) and is_right(word, rest, course.lenient):
            typed.n += 1
            typed.score += len(word)
        else:
            typed.rest = right_beginning(word, rest, course.lenient)

    def take(self, course: Course, typed: Typed) -> bool:
        """Applies the event. True if the lane moved."""
        has_moved = typed.n != self.n or typed.score != self.score or typed.wrong != self.wrong
        if has_moved or typed.keys != self.keys or typed.rest != self.rest or typed.composing:
            self.active_ms = typed.ms
        if self.wrong and len(self.left_wrong) < MAX_LEFT_WRONG:
            self.left_wrong += (n for n in self.wrong if n < typed.n - MAX_WORDS_BACK)
        self.rest, self.keys, self.slips, self.wrong = typed.rest, typed.keys, typed.slips, typed.wrong
        self.noted_ms = max(self.noted_ms, typed.ms - LONGEST_COMPOSITION_MS if typed.composing else typed.ms)
        add_strokes(self.pairs, typed.strokes)
        if typed.slipped:
            self._note_slips(course, typed)
        if not (has_moved or self.entrant.bot):
            return False
        if typed.n > self.furthest:
            # The first word's time is mostly the reaction to the start.
            if self.n == self.furthest > 1 and typed.misses == self.misses:
                self._note_if_slow(course, typed)
            self.furthest = typed.n
        self.n, self.score, self.misses, self.ms, self.plan = typed.n, typed.score, typed.misses, typed.ms, None
        ms, n, _ = self.pace[-1] if self.pace else (0, 1, 0)
        gone, whole = (self.ms - ms, course.limit_ms) if course.timed else (self.n - n, course.last_word)
        if gone * PACE_POINTS >= whole:
            self.pace.append((self.ms, self.n, self.score))
        return True

    def finish(self, end: RunEnded) -> None:
        self.end, self.clock, self.plan, self.ms, self.paused = end, None, None, end.ms, False
        self.score += self.rest
        if self.pace[-1:] != [last := (self.ms, self.n, self.score)]:
            self.pace.append(last)

    def _note_slips(self, course: Course, typed: Typed) -> None:
        self.last_slipped = typed.slipped[-1]
        for n in typed.slipped:
            if len(self.slip_marks) < MAX_SLIP_MARKS:
                self.slip_marks.append(typed.ms)
            if len(self.missed) < MAX_MISSED and not course.is_cleared_at(n):
                word = bare(course.word(n))
                if word and word not in self.missed:
                    self.missed.append(word)

    def _note_if_slow(self, course: Course, typed: Typed) -> None:
        if typed.n - self.n > (LONGEST_COMMIT if course.unit == "cpm" else 1):
            return
        pace = speed(typed.score - self.score, typed.ms - self.ms, course.unit)
        self.slowest.append((course.span(self.n, typed.n), pace))
        if len(self.slowest) > MAX_UNSIFTED:
            self.slowest = self._sifted()

    def _sifted(self) -> list[tuple[str, float]]:
        """The slowest words, each once."""
        speeds: dict[str, float] = {}
        for text, pace in sorted(self.slowest, key=itemgetter(1)):
            if len(speeds) == MAX_SLOWEST:
                break
            if word := bare(text):
                speeds.setdefault(word, round(pace, 1))
        return list(speeds.items())
