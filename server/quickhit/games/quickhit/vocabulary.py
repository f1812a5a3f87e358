"""A sample of a list's characters to warm up on, which gives none of its words away."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

_SAMPLE_KEYS = 5
# Each takes several keys and a choice of candidates.
_SAMPLE_WIDE_CHARACTERS = 2
# A commonplace word for a list that has no letters to spare, by the first word of a letter's Unicode name.
_STOCK = {
    "LATIN": ("quick", "zest"), "CJK": ("文字", "打印"), "HIRAGANA": ("もじ", "かな"), "KATAKANA": ("カナ", "テスト"),
    "HANGUL": ("한글", "타자"), "CYRILLIC": ("текст", "буква"), "GREEK": ("τεστ", "και"), "ARABIC": ("نص", "حرف"),
    "HEBREW": ("אות", "מקש"),
}  # fmt: skip


def warm_up_sample(words: Sequence[str], secret: bool) -> str:
    """A few of the list's commonest characters, those beyond ASCII first. It never holds an entry.

    Of a `secret` list it takes only characters that several entries have, which point to none of them.
    """
    entries = dict.fromkeys(words)
    counts = Counter(char for word in entries for char in dict.fromkeys(word) if _is_key(char))
    commonest = sorted(counts, key=lambda char: (char.isascii(), not char.isalpha(), -counts[char]))
    if not commonest:
        return ""
    first = commonest[0]
    is_wide = unicodedata.east_asian_width(first) == "W"
    spare = [char for char in commonest if char not in entries and counts[char] > secret]
    # A warm-up in the wrong script would test nothing.
    if spare and spare[0].isascii() != first.isascii() and _script(first) != "LATIN":
        spare = []
    own = "".join(spare[: _SAMPLE_WIDE_CHARACTERS if is_wide else _SAMPLE_KEYS])
    candidates = (own, own[::-1], *_STOCK.get(_script(first), ()))
    return next((it for it in candidates if len(it) > 1 and not _holds_entry(it, words)), "")


def _is_key(char: str) -> bool:
    return char.isalnum() or (char.isascii() and char != " ")


def _script(char: str) -> str:
    return unicodedata.name(char, "").partition(" ")[0]


def _holds_entry(sample: str, words: Sequence[str]) -> bool:
    # Nearly any sample holds an English list's "a" or "I".
    return any(word in sample for word in words if len(word) > 1 or not word.isascii())
