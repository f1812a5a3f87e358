"""Whether an answer is the prompt, whatever keyboard or input method typed it."""

import json
import re
import unicodedata
from typing import Literal

from quickhit.static_files import client_folder
from quickhit.text.characters import MAX_DECOMPOSITION

Verdict = Literal["right", "wrong", "blank", "input_method"]

# Shared with the page, whose games/typing/judge.js describes its fields.
_TABLE = json.loads((client_folder() / "js/games/typing/equivalents.json").read_text("utf-8"))
DOUBLED: dict[str, str] = _TABLE["doubled"]
KEY_OF: dict[str, str] = {mark: key for key, marks in _TABLE["marks"].items() for mark in marks}
KEYS_OF: dict[str, str] = _TABLE["either"]
SPELLINGS: dict[str, list[str]] = _TABLE["spellings"]

_TO_KEYS = str.maketrans(KEY_OF)
_TO_PLAIN = str.maketrans(_TABLE["letters"])
_ACCENTS = re.compile(_TABLE["accents"])
_SPELLED = re.compile(f"({'|'.join(sorted(SPELLINGS, key=len, reverse=True))})")


def judge(prompt: str, answer: str, lenient: bool = False) -> Verdict:
    """`lenient` also ignores case and accents."""
    if matches(prompt, answer, lenient):
        return "right"
    typed = fold(answer.strip()[: _longest_answer(prompt)], lenient)
    if not typed:
        return "blank"
    if prompt.isascii() and not all(char.isascii() or char in KEYS_OF for char in typed):
        return "input_method"
    return "wrong"


def matches(prompt: str, answer: str, lenient: bool = False) -> bool:
    """Whether `judge` would say "right". An answer that equals its prompt costs one comparison."""
    if answer == prompt:
        return True
    if len(answer := answer.strip()) > _longest_answer(prompt):
        return False
    typed, ends = fold(answer, lenient), {0}
    for ways in _ways_to_type(prompt, lenient):
        ends = {at + len(way) for at in ends for way in ways if _same_keys(way, typed[at : at + len(way)])}
    return len(typed) in ends


def begins(prompt: str, typed: str, lenient: bool = False) -> bool:
    """Whether more keys could make it right."""
    keys, ends = keys_of(typed.lstrip(), lenient), {0}
    for ways in _ways_to_type(prompt, lenient):
        ends = {at + len(way) for at in ends for way in ways if all(map(same_key, way, keys[at : at + len(way)]))}
    return any(end >= len(keys) for end in ends)


def fold(text: str, lenient: bool = False) -> str:
    """The keys that make a text."""
    return keys_of(text, lenient).strip()


def keys_of(text: str, lenient: bool) -> str:
    """As `fold`, with the outer spaces."""
    if text.isascii():
        return text.lower() if lenient else text
    for pair, key in DOUBLED.items():
        text = text.replace(pair, key)
    # Before NFKC, which takes some marks apart, and after it, which makes others.
    text = unicodedata.normalize("NFKC", text.translate(_TO_KEYS)).translate(_TO_KEYS)
    if lenient:
        bare = _ACCENTS.sub("", unicodedata.normalize("NFD", text.lower()))
        text = unicodedata.normalize("NFC", bare).translate(_TO_PLAIN)
    return text


def spellings_of(prompt: str, lenient: bool) -> list[list[str]]:
    """For each stretch of the prompt, the keys that may stand for it."""
    return [[keys_of(part, lenient), *SPELLINGS.get(part, ())] for part in _SPELLED.split(prompt)]


def _ways_to_type(prompt: str, lenient: bool) -> list[list[str]]:
    """The spellings, less the prompt's outer spaces."""
    ways = spellings_of(prompt, lenient)
    ways[0][0] = ways[0][0].lstrip()
    ways[-1][0] = ways[-1][0].rstrip()
    return ways


def _longest_answer(prompt: str) -> int:
    """A longer one cannot be right, and normalising a pile of accents takes quadratic time."""
    return MAX_DECOMPOSITION * len(fold(prompt)) + 2 * prompt.count("……") + 50


def _same_keys(wanted: str, typed: str) -> bool:
    return wanted == typed or (len(wanted) == len(typed) and all(map(same_key, wanted, typed)))


def same_key(one: str, other: str) -> bool:
    return one == other or one in KEYS_OF.get(other, "") or other in KEYS_OF.get(one, "")
