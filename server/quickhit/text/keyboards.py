"""Which entries of a list an ordinary keyboard cannot type."""

import re
import unicodedata

from quickhit.text.characters import script_of
from quickhit.text.judge import KEYS_OF, fold

_LOOK_ALIKE_ALPHABETS = {"LATIN", "CYRILLIC", "GREEK"}


def hard_characters(words: list[str], lenient: bool) -> dict[int, str]:
    """By index, the characters that the keyboard for most of the list lacks."""
    is_english = 2 * sum(fold(word).isascii() for word in words) > len(words)
    found = {index: _hard(fold(word, lenient), is_english) for index, word in enumerate(words)}
    return {index: "".join(dict.fromkeys(hard)) for index, hard in found.items() if hard}


def _hard(keys: str, is_english: bool) -> list[str]:
    unusual = [char for char in keys if not char.isascii() and char not in KEYS_OF]
    if is_english or not unusual:
        return unusual
    hard = [char for char in unusual if unicodedata.category(char) in ("So", "Sm", "Co", "Cn")]
    for word in re.findall(r"[^\W\d_]+", keys):
        alphabets = [alphabet for alphabet in map(script_of, word) if alphabet in _LOOK_ALIKE_ALPHABETS]
        if alphabets:
            own = max(dict.fromkeys(alphabets), key=alphabets.count)
            hard += [char for char in word if script_of(char) in _LOOK_ALIKE_ALPHABETS - {own}]
    return hard
