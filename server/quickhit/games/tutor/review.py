"""The words that a learner has missed, as a source of text. Each is asked by its meaning."""

from random import Random

import msgspec

from quickhit.games.learning import Gains, Records
from quickhit.games.quickhit.clues import clue
from quickhit.games.race.run import Run
from quickhit.games.race.words import bare
from quickhit.games.tutor.messages import WordsToReview
from quickhit.games.tutor.source import Drawn, Exercise, Options, Source, TutorRules
from quickhit.games.typing.missed_words import Answers, MissedWords, Word
from quickhit.protocol import Refused

WORDS_A_RUN = 10


def words_to_review(records: Records, now: int) -> WordsToReview:
    missed = records.get(MissedWords)
    return WordsToReview(len(missed.words), len(missed.due(now)), missed.learned)


class ReviewSource(Source):
    def configured(self, rules: TutorRules, command: Options, records: Records) -> TutorRules:
        if self.is_spent(records):
            raise Refused("not_now", "There are no missed words to review.")
        return rules

    def is_spent(self, records: Records) -> bool:
        return not records.get(MissedWords).words

    def words_known(self, exercise: Exercise, run: Run) -> tuple[int, int]:
        answers = self.answers(exercise, run)
        return len(answers.known), len(answers.known) + len(answers.missed)

    def draw(self, rules: TutorRules, records: Records, random: Random, now: int) -> Drawn:
        missed = records.get(MissedWords)
        # A word that is missed again goes to the back, so no word keeps the others waiting.
        waiting = missed.due(now) or random.sample(missed.words, len(missed.words))
        # A run is judged in one way, and tells its slips apart by their bare words.
        lenient, by_bare_word = waiting[0].lenient, dict[str, Word]()
        for word in waiting:
            if word.lenient == lenient and len(by_bare_word) < WORDS_A_RUN:
                by_bare_word.setdefault(bare(word.text), word)
        asked = random.sample(list(by_bare_word.values()), len(by_bare_word))
        exercise = Exercise(hints=[clue(it.text, it.meaning) for it in asked], notes=msgspec.to_builtins(asked))
        return Drawn([*(f"{it.text} " for it in asked[:-1]), asked[-1].text], exercise, lenient)

    def answers(self, exercise: Exercise, run: Run) -> Answers:
        answers, skipped = Answers(), {*run.left_wrong, *run.wrong}
        for n, word in enumerate(msgspec.convert(exercise.notes, list[Word]), 1):
            if n in skipped or bare(word.text) in run.missed:
                answers.missed.append(word)
            elif n < run.n:
                answers.known.append(word.mark)
        return answers

    def gains(self, exercise: Exercise, words: list[str], run: Run, stars: int) -> Gains:
        return {MissedWords: self.answers(exercise, run)}
