"""The text of one run of a step: its new keys by themselves, and then real words as soon as the taught keys allow."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import cycle
from pathlib import Path
from random import Random

from quickhit.games.tutor.steps import ENGLISH_STEPS, STEPS, taught
from quickhit.games.typing.speed import CHARACTERS_A_UNIT

# A text takes this long at the speed that its third star needs.
MINUTES = 1.5
QUICKHIT_SYMBOLS = "<>?,*/+"
# The keys that a finger reaches from each key of the home row.
_REACHES = {"a": "qz1", "s": "wx2", "d": "ec3", "f": "grtvb45", "j": "huynm67", "k": "i8", "l": "o.9", ";": "p0"}
_HOME_KEY = {key: home for home, keys in _REACHES.items() for key in keys}
# These are practised at the end of a word.
_ENDINGS = ";."
# Chance must not spell anything that a child should not be given.
_UNFIT = ("kkk", "fk")


@cache
def _lines(name: str) -> list[str]:
    text = (Path(__file__).parent / "builtin" / f"course-{name}.txt").read_text(encoding="utf-8")
    return [line for line in text.splitlines() if not line.startswith("#")]


@cache
def typable(step: int) -> list[str]:
    """The words and phrases that have only the keys taught so far."""
    keys = taught(step)
    return [it for it in (*" ".join(_lines("words")).split(), *_lines("phrases")) if keys.issuperset(it)]


def chinese(step: int) -> list[tuple[str, str]]:
    """Each text of a step for Chinese, with its pinyin if it has any."""
    lines = (line.split() for line in _lines("chinese"))
    texts = (it.partition(":") for number, *its in lines if int(number) == step - ENGLISH_STEPS for it in its)
    return [(text, pinyin) for text, _, pinyin in texts]


def added_by(step: int) -> str:
    """The characters that a step adds. Those of a Chinese passage are on no key, and come from an input method."""
    if STEPS[step - 1].kind == "passage":
        return "".join(dict.fromkeys("".join(text for text, _ in chinese(step))))
    return STEPS[step - 1].keys


def english_text(step: int, random: Random) -> str:
    it = STEPS[step - 1]
    new = it.keys.strip()
    if it.kind == "review":
        return " ".join(_enough(step, [], _review(step, random)))
    opening = [] if new.isupper() else _warm_up(new)
    if step == ENGLISH_STEPS:
        opening += _symbols(random)
    if not typable(step):
        return " ".join(_enough(step, opening, _groups(step, random)))
    items = _with_each(new, step, random)
    return " ".join(_enough(step, [*opening, *(next(items) for _ in new)], items))


def pinyin_text(step: int, random: Random) -> tuple[str, list[str]]:
    """The pinyin to type, and the Chinese of each of its words."""
    meanings = {pinyin: text for text, pinyin in chinese(step)}
    words = _enough(step, [], _shuffled(list(meanings), random))
    return " ".join(words), [meanings[it] for it in words]


def _enough(step: int, opening: list[str], more: Iterator[str]) -> list[str]:
    wanted, items = STEPS[step - 1].goal * CHARACTERS_A_UNIT["wpm"] * MINUTES, list(opening)
    while len(" ".join(items)) < wanted:
        items.append(next(more))
    return items


def _shuffled(items: Sequence[str], random: Random) -> Iterator[str]:
    """Without end. None comes again before all have come."""
    while True:
        yield from random.sample(items, len(items))


def _warm_up(new: str) -> list[str]:
    """Each key twice, or from its finger's place on the home row and back."""
    reaches = [f"{_HOME_KEY[key]}{key}{_HOME_KEY[key]}" for key in new if key in _HOME_KEY]
    return reaches if len(reaches) > 2 else [*(key * 2 for key in new), *reaches]


def _symbols(random: Random) -> list[str]:
    symbols = "".join(random.sample(QUICKHIT_SYMBOLS, len(QUICKHIT_SYMBOLS)))
    return [symbols[:2], symbols[2:4], symbols[4:]]


def _groups(step: int, random: Random) -> Iterator[str]:
    """For the steps before the first vowel. Each group has a new key."""
    new, known = STEPS[step - 1].keys.strip(), sorted(taught(step) - {" "})
    for key in cycle(new):
        group = "".join(random.sample([key, *random.choices(known, k=2)], 3))
        if not any(it in group for it in _UNFIT):
            yield group


def _with_each(keys: Iterable[str], step: int, random: Random) -> Iterator[str]:
    """A word or phrase for each key in turn, without end."""
    pool, used = typable(step), set[str]()
    for key in cycle(keys):
        fitting = pool if key in _ENDINGS else [it for it in pool if key in it and not (key.isupper() and " " in it)]
        used.add(item := random.choice([it for it in fitting if it not in used] or fitting))
        yield item + key if key in _ENDINGS else item


def _review(step: int, random: Random) -> Iterator[str]:
    """Sentences once there are any, and until then words with the keys of this part of the course."""
    if sentences := [it for it in typable(step) if it.endswith(".")]:
        return _shuffled(sentences, random)
    keys = [key for it in STEPS if it.part == STEPS[step - 1].part for key in it.keys if key.isalpha()]
    return _with_each([key for key in random.sample(keys, len(keys)) if key in "".join(typable(step))], step, random)
