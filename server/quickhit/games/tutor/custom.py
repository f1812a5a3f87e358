"""A teacher's text or word list as a source. It is typed in parts, from where the learner left off."""

from hashlib import blake2s
from random import Random
from typing import ClassVar, Self

from msgspec.structs import replace

from quickhit.games.learning import Gains, Learned, Records
from quickhit.games.quickhit.own_words import own_words
from quickhit.games.race.run import Run
from quickhit.games.race.setup import own_text
from quickhit.games.race.words import cut
from quickhit.games.tutor.source import Drawn, Exercise, Options, Source, TutorRules
from quickhit.games.typing.messages import Unit
from quickhit.games.typing.speed import unit_of
from quickhit.protocol import OwnList, Refused, encode

MAX_PLACES = 200
# A part ends with the first sentence or entry that reaches this length, or else at twice this length.
PART_CHARACTERS: dict[Unit, int] = {"wpm": 100, "cpm": 30}
GOAL: dict[Unit, int] = {"wpm": 15, "cpm": 20}
_SENTENCE_ENDS = tuple(".!?。！？")
_CLOSING = "\"')”’」』）"

Part = list[tuple[str, str]]
"""Words, each with its hint."""


class Places(Learned):
    name: ClassVar[str] = "places"
    gain: ClassVar = tuple[str, int]
    follows_results: ClassVar[bool] = True

    finished: dict[str, int] = {}
    """How many parts of each list were finished, by `list_key`, counting every round. The latest list is last."""

    def after(self, gain: tuple[str, int], at: int) -> Self:
        return self.merged(type(self)(dict([gain])))

    def merged(self, other: Self) -> Self:
        earlier = [it for it in self.finished.items() if it[0] not in other.finished]
        later = [(key, max(count, self.finished.get(key, 0))) for key, count in other.finished.items()]
        return replace(self, finished=dict([*earlier, *later][-MAX_PLACES:]))


def list_key(own: OwnList) -> str:
    """A list keeps its place when its name or a meaning is corrected."""
    return blake2s(encode([own.text, own.words]), digest_size=8).hexdigest()


def parts_of(own: OwnList) -> list[Part]:
    unit = unit_of(own.text or "".join(own.words or ()))
    length, parts, size = PART_CHARACTERS[unit], list[Part]([[]]), 0
    for piece in _sentences(own.text, 2 * length) if own.text else _entries(own):
        if size >= length:
            parts.append([])
            size = 0
        parts[-1] += piece
        size += sum(len(word.strip()) + word.endswith(" ") for word, _ in piece)
    # A few words are too little for a run of their own.
    if len(parts) > 1 and size < length / 3:
        parts[-2:] = [parts[-2] + parts[-1]]
    return parts


def _sentences(text: str, longest: int) -> list[Part]:
    sentences: list[Part] = []
    so_far, has_ended = "", True
    for word in cut(text):
        # In Chinese a closing quotation mark is a word, which stays with its sentence.
        if has_ended and (not sentences or so_far[-1].isspace() or word.strip().strip(_CLOSING)):
            sentences.append([])
            so_far = ""
        sentences[-1].append((word, ""))
        so_far += word
        has_ended = "\n" in word or so_far.rstrip(" " + _CLOSING).endswith(_SENTENCE_ENDS) or len(so_far) >= longest
    return sentences


def _entries(own: OwnList) -> list[Part]:
    """An entry's meaning goes with its first word."""
    entries = own.words or ()
    return [
        [(word, "" if index else hint) for index, word in enumerate(cut(entry + " "))]
        for entry, hint in zip(entries, own.hints or [""] * len(entries), strict=True)
    ]


class CustomSource(Source):
    options = ("text", "words", "hints")

    def configured(self, rules: TutorRules, command: Options, records: Records) -> TutorRules:
        if command.text is not None and command.words is not None:
            raise Refused("bad_message", "Give either `text` or `words`.")
        if command.words is not None:
            checked = own_words(command.words, command.hints)
            return replace(rules, own=OwnList(words=list(checked.words), hints=list(checked.hints) or None))
        if command.hints is not None:
            raise Refused("bad_message", "`hints` go with the `words` that they explain.")
        if command.text is not None:
            return replace(rules, own=OwnList(text=own_text(command.text).texts[0]))
        if rules.own is None:
            raise Refused("bad_message", "The rules `custom` need a `text` or `words`.")
        return rules

    def draw(self, rules: TutorRules, records: Records, random: Random, now: int) -> Drawn:
        assert rules.own
        key, parts = list_key(rules.own), parts_of(rules.own)
        finished = records.get(Places).finished.get(key, 0)
        index = finished % len(parts)
        words, hints = map(list, zip(*parts[index], strict=True))
        words[-1] = words[-1].rstrip()
        goal, part = GOAL[unit_of("".join(words))], (index + 1, len(parts))
        return Drawn(words, Exercise(hints=hints if any(hints) else None, part=part, goal=goal, notes=[key, finished]))

    def gains(self, exercise: Exercise, words: list[str], run: Run, stars: int) -> Gains:
        key, finished = exercise.notes
        return {Places: (key, finished + 1)} if stars else {}
