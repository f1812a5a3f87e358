"""A QuickHit rule set, and the prompts that it gives."""

import hashlib
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice
from random import Random
from typing import Annotated, Any, ClassVar, Literal

import msgspec
from msgspec import Meta, Struct

from quickhit.games.contract import refuse_unknown_keys
from quickhit.games.quickhit.messages import OnWrong
from quickhit.protocol import Refused
from quickhit.text.characters import BadText, forbidden_character
from quickhit.text.lines import clean_lines

# A match draws and stores all its prompts at the start, so their size is bounded.
MAX_PROMPTS = 2000
MAX_CHARACTERS = 200_000
MAX_PROMPT_CHARACTERS = 5000

MAX_OWN_LINES = 500
MAX_OWN_BYTES = 48 * 1024
OWN_PROMPTS = 20


class Level(Struct, frozen=True, kw_only=True, gc=False):
    length: Annotated[int, Meta(ge=1, le=1000)] = 1
    prompts: Annotated[int, Meta(ge=1, le=MAX_PROMPTS)]
    seconds: Annotated[float, Meta(ge=0.001, le=86_400)]
    points: Annotated[int, Meta(ge=0, le=1_000_000)] = 1
    alphabet: str | None = None


class QuickHitRules(Struct, frozen=True, dict=True):
    game: ClassVar[str] = "quickhit"

    name: str
    levels: Annotated[tuple[Level, ...], Meta(min_length=1, max_length=100)]
    alphabet: str | None = None
    words: tuple[str, ...] = ()
    clock: Literal["prompt", "level", "run"] = "level"
    time_bonus: bool = False
    length_time: bool = False
    on_wrong: OnWrong = "end"

    @cached_property
    def board(self) -> str:
        """Changes with anything that changes the game. Stores hold it, so the recipe is fixed."""
        levels = [(it.length, it.prompts, float(it.seconds), it.points, it.alphabet) for it in self.levels]
        facts = (
            levels,
            self.alphabet,
            self.words,
            self.clock,
            self.time_bonus,
            self.length_time,
            self.on_wrong,
        )
        return f"{self.name}@{hashlib.sha256(msgspec.json.encode(facts)).hexdigest()[:12]}"

    @cached_property
    def places(self) -> tuple[tuple[int, int], ...]:
        """For each prompt of a run, its level and its index in that level, both from 1."""
        return tuple(
            (number, index) for number, level in enumerate(self.levels, 1) for index in range(1, level.prompts + 1)
        )

    def public(self) -> dict[str, Any]:
        keys = ("name", "game", "alphabet", "clock", "time_bonus", "length_time", "on_wrong", "levels")
        return {key: getattr(self, key) for key in keys}

    def allowed_ms(self, position: int, text: str) -> int:
        level = self.levels[self.places[position][0] - 1]
        extra_seconds = sum(1 if char.isascii() else 3 for char in text) if self.length_time else 0
        return round((level.seconds + extra_seconds) * 1000)

    def draw(self, random: Random) -> list[str]:
        words = _deck(self.words, random)
        return [
            "".join(random.choices(alphabet, k=level.length))
            if (alphabet := level.alphabet or self.alphabet)
            else " ".join(islice(words, level.length))
            for level in self.levels
            for _ in range(level.prompts)
        ]


def _deck(words: tuple[str, ...], random: Random) -> Iterator[str]:
    """Deals every word once before any comes again."""
    while words:
        left = list(words)
        while left:
            yield left.pop(random.randrange(len(left)))


def own_words(lines: list[str]) -> QuickHitRules:
    try:
        words = clean_lines(line for pasted in lines for line in pasted.splitlines() or [""])
    except BadText as error:
        raise Refused("bad_words", f"These words cannot be used: {error}.") from None
    if len(words) > MAX_OWN_LINES:
        raise Refused("bad_words", f"The list has {len(words)} lines, and the limit is {MAX_OWN_LINES}.")
    if (size := len("".join(words).encode())) > MAX_OWN_BYTES:
        raise Refused("bad_words", f"The list has {size} bytes, and the limit is 48 KiB.")
    level = Level(prompts=min(OWN_PROMPTS, len(words)), seconds=5)
    return QuickHitRules("custom", (level,), words=tuple(words), clock="prompt", length_time=True, on_wrong="retry")


def read_rules(table: dict[str, Any], read_file: Callable[[str], str]) -> QuickHitRules:
    if "words" in table:
        table = table | {"words": _read_words(table["words"], read_file)}
    refuse_unknown_keys(table, QuickHitRules)
    for index, keys in enumerate(table["levels"] if isinstance(table.get("levels"), list) else ()):
        refuse_unknown_keys(keys, Level, f"levels[{index}].")
    rules = msgspec.convert(table, QuickHitRules)
    if rules.words and rules.alphabet is not None:
        raise ValueError("words: give either words or alphabet, not both")
    if rules.length_time and rules.clock != "prompt":
        raise ValueError('length_time: needs clock = "prompt"')
    _check_alphabet("alphabet", rules.alphabet)
    longest_word = max(map(len, rules.words), default=0)
    characters = 0
    for index, level in enumerate(rules.levels):
        _check_alphabet(f"levels[{index}].alphabet", level.alphabet)
        alphabet = level.alphabet or rules.alphabet
        if not (alphabet or rules.words):
            raise ValueError(f"alphabet: missing; levels[{index}] needs an alphabet or words")
        if alphabet and "length" not in table["levels"][index]:
            raise ValueError(f"levels[{index}].length: missing; a level with an alphabet needs it")
        longest = level.length * (1 if alphabet else longest_word + 1)
        if longest > MAX_PROMPT_CHARACTERS:
            raise ValueError(f"levels[{index}].length: a prompt could pass {MAX_PROMPT_CHARACTERS} characters")
        characters += longest * level.prompts
    if len(rules.places) > MAX_PROMPTS or characters > MAX_CHARACTERS:
        raise ValueError(f"levels: a run has at most {MAX_PROMPTS} prompts and {MAX_CHARACTERS} characters")
    return rules


def _read_words(name: object, read_file: Callable[[str], str]) -> list[str]:
    if not isinstance(name, str):
        raise ValueError("words: expected the name of a file with one entry a line")
    try:
        # A file written on Windows should work on every server.
        return clean_lines(read_file(name.replace("\\", "/")).split("\n"))
    except ValueError as error:
        raise ValueError(f"words: {name!r}: {error}") from None


def _check_alphabet(key: str, alphabet: str | None) -> None:
    if alphabet is None:
        return
    if not alphabet:
        raise ValueError(f"{key}: is empty")
    if any(char.isspace() for char in alphabet) or forbidden_character(alphabet):
        raise ValueError(f"{key}: cannot hold spaces or control characters")
