"""Practice: real words, weighted towards a learner's slow and wrong keys and pairs. A test has the same, unweighted."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise
from random import Random

from msgspec.structs import replace

from quickhit.games.learning import Gains, Records
from quickhit.games.race.run import Run
from quickhit.games.race.words import cut
from quickhit.games.tutor.messages import KeyFigure, KeyFigures
from quickhit.games.tutor.source import Drawn, Exercise, Options, Source, TutorRules
from quickhit.games.typing.key_record import WEAK, KeyGain, KeyRecord, accuracy_of, ms_of
from quickhit.protocol import Refused

TEST_SECONDS = (15, 30, 60)
# Enough for 200 WPM. Faster typists see the text start over.
TEST_WORDS_A_SECOND = 4
WORDS_A_RUN = 30
MAX_FOCUS = 3
# The words that are chosen for one key or pair, and for all of them. The rest keep the other pairs measured.
MOST_FOR_ONE, MOST_FOR_ALL = 11, 22
RUNS_BEFORE_REST = 4
MOST_REPEATS = 2
CANDIDATES_FOR_FOCUS, CANDIDATES_FOR_REST = 4, 50
ENOUGH_TIMES = 3
MAX_SUSPECTS = 3
SUSPECT_SLIPS = 0.15
BRACKETS = ("()", "[]", "{}", "<>", '""', "''", "``")
HEATS = (WEAK / 2, WEAK, 2 * WEAK)


@cache
def common_words() -> list[str]:
    return (files("quickhit.games.race") / "builtin" / "words-en.txt").read_text("utf-8").split()


class PracticeSource(Source):
    options = ("seconds",)

    def configured(self, rules: TutorRules, command: Options, records: Records) -> TutorRules:
        if command.seconds and command.seconds not in TEST_SECONDS:
            raise Refused("bad_message", "`seconds` is 15, 30 or 60 for a test, or 0 for practice.")
        is_unchanged = command.seconds is None and command.rules is None
        return rules if is_unchanged else replace(rules, seconds=command.seconds or 0)

    def draw(self, rules: TutorRules, records: Records, random: Random, now: int) -> Drawn:
        words, record = common_words(), records.get(KeyRecord)
        if rules.seconds:
            return Drawn([word + " " for word in random.sample(words, rules.seconds * TEST_WORDS_A_SECOND)])
        focus = focus_of(record, words)
        return Drawn(cut(" ".join(practice_words(record, focus, words, random))), Exercise(focus=focus))

    def gains(self, exercise: Exercise, words: list[str], run: Run, stars: int) -> Gains:
        return {KeyRecord: KeyGain(run.pairs, exercise.focus)} if stars and exercise.focus is not None else {}


def key_figures(records: Records) -> KeyFigures:
    record, figures = records.get(KeyRecord), []
    for key, weakness in sorted(record.key_weakness().items(), key=lambda it: -it[1]):
        figures.append(figure := KeyFigure(key, sum(weakness >= least for least in HEATS)))
        if tally := record.keys.get(key):
            figure.ms, figure.accuracy, figure.trend = ms_of(tally), accuracy_of(tally), record.trends[key]
    return KeyFigures(figures)


def focus_of(record: KeyRecord, words: Sequence[str]) -> list[str]:
    """The keys and pairs that the next run works on, the weakest first. One that was worked on for long has a rest."""
    everything = " ".join(words)
    pairs = {pair: it for pair, it in record.pair_weakness().items() if it >= WEAK and pair in everything}
    # A weak pair makes its second key look weak too.
    explained = {" ", *(pair[1] for pair in pairs)}
    weak = pairs | {key: it for key, it in record.key_weakness().items() if it >= WEAK and key not in explained}
    due = [keys for keys in weak if record.streaks.get(keys, 0) < RUNS_BEFORE_REST]
    return sorted(due, key=lambda keys: -weak[keys])[:MAX_FOCUS]


def practice_words(record: KeyRecord, focus: Sequence[str], words: Sequence[str], random: Random) -> list[str]:
    chosen: list[str] = []
    for keys in focus:
        chosen += _words_for(keys, min(MOST_FOR_ONE, MOST_FOR_ALL // len(focus)), words, random)
    for pair in _suspects(record, words)[:MAX_SUSPECTS]:
        having = [word for word in words if pair in word and word not in chosen]
        chosen += random.sample(having, min(1, len(having)))
    times = Counter({pair: int(it.timed) for pair, it in record.pairs.items()})

    def news(word: str) -> float:
        """How much typing it would tell of pairs that are little known."""
        return sum(max(0, ENOUGH_TIMES - times[pair]) ** 2 for pair in _pairs_in(word)) / (len(word) + 4)

    others = [word for word in words if word not in chosen and not any(keys in word for keys in focus)]
    while len(chosen) < WORDS_A_RUN:
        others.remove(word := max(random.choices(others, k=CANDIDATES_FOR_REST), key=news))
        times.update(_pairs_in(word))
        chosen.append(word)
    return _shuffled(chosen, random)


def _suspects(record: KeyRecord, words: Sequence[str]) -> list[str]:
    """Pairs that look wrong or slow after too few tries to be sure, the worst first."""
    weakness, everything, tallies = record.pair_weakness(), " ".join(words), record.pairs
    unsure = [pair for pair, it in weakness.items() if it < WEAK and pair in everything]
    wrong = [pair for pair in unsure if tallies[pair].slips >= tallies[pair].tries * SUSPECT_SLIPS]
    slow = [pair for pair in unsure if weakness[pair] >= WEAK / 2 and tallies[pair].timed < ENOUGH_TIMES]
    return sorted(dict.fromkeys(wrong + slow), key=lambda pair: (pair not in wrong, -weakness[pair]))


@cache
def _pairs_in(word: str) -> frozenset[str]:
    return frozenset(one + other for one, other in pairwise(word))


def _words_for(keys: str, count: int, words: Sequence[str], random: Random) -> list[str]:
    """Fewer where few words have them."""
    left = _having(keys, words, random) * MOST_REPEATS
    chosen: list[str] = []
    while left and len(chosen) < count:
        candidates = random.sample(left, min(len(left), CANDIDATES_FOR_FOCUS))
        chosen.append(max(candidates, key=lambda word: (word not in chosen, word.count(keys) / len(word))))
        left.remove(chosen[-1])
    return chosen


def _having(keys: str, words: Sequence[str], random: Random) -> list[str]:
    """The list has only small letters, so a capital, a digit or a mark is put where it would stand in a text."""
    if keys.islower():
        return [word for word in words if keys in word]
    if keys.isupper():
        having = [word for word in words if keys.lower() in word]
        return [word.capitalize() for word in having if word[0] == keys.lower()] or [word.upper() for word in having]
    if keys.isdigit():
        return [str(number) for number in range(1000) if keys in str(number)]
    before, after = next(((one, other) for one, other in map(tuple, BRACKETS) if keys in (one, other)), ("", keys))
    return [before + word + after for word in random.sample(words, WORDS_A_RUN)]


def _shuffled(words: list[str], random: Random) -> list[str]:
    """No word comes twice running."""
    random.shuffle(words)
    while any(one == other for one, other in pairwise(words)):
        random.shuffle(words)
    return words
