"""Cutting a text into the words that are judged, and what is typed for each."""

from collections.abc import Sequence

import regex  # type: ignore[import-untyped]

from quickhit.text.judge import matches

# A longer run without a space is cut, so that a beginner can finish a word within the idle minute.
LONGEST_WORD = 40

_STANDS_ALONE = r"[\p{Han}\p{Hiragana}\p{Katakana}\u3001-\u303f\u30a0\u30fb\u30fc\uff01-\uff65]"
# Thai, Lao, Khmer, Burmese and others have no spaces between words, which only a dictionary could find.
_IN_CLUSTERS = r"[\p{Line_Break=Complex_Context}\p{Tibetan}\p{Javanese}\p{Balinese}\p{Yi}]"
# A letter with its marks, the consonants that are stacked under it, and the vowels that are written beside it.
_CLUSTER = (
    rf"(?:[\u0e40-\u0e44\u0ec0-\u0ec4](?={_IN_CLUSTERS}))?\X"
    r"(?:(?<=[\u1039\u17d2\u1a60])(?=\p{L})\X|(?=[\p{M}\u0e30\u0e32\u0eb0\u0eb2\u0f0b])\X){0,4}"
)
# Most words are of this kind, which is found several times as fast as by its grapheme clusters.
_ASCII_WORD = rf"[!-~]{{1,{LONGEST_WORD}}}+(?=[ \n])"
_OTHER_WORD = rf"(?:(?!{_STANDS_ALONE}|{_IN_CLUSTERS}|[ \n])\X){{1,{LONGEST_WORD}}}"
_WORD = regex.compile(rf" *+(?:{_ASCII_WORD}|(?={_STANDS_ALONE})\X|(?={_IN_CLUSTERS}){_CLUSTER}|{_OTHER_WORD}) *\n*")
_STARTS_UNSPACED = regex.compile(rf"\p{{P}}*{_STANDS_ALONE}")
_ENDS_UNSPACED = regex.compile(rf"{_STANDS_ALONE}[\p{{M}}\p{{P}}]*$", regex.REVERSE)
_OUTER_PUNCTUATION = regex.compile(r"^[\p{P} ]+|[\p{P} ]+$")


def cut(text: str) -> list[str]:
    """Each word has its line's indentation before it, and the space or line breaks after it.

    In Chinese and Japanese each character is a word, and in other scripts without spaces each cluster.
    """
    return list(_WORD.findall(text))


def to_type(words: Sequence[str], index: int) -> str:
    """What is typed for a word, which is also what it scores. `index` counts from 0, and runs on past the end.

    Indentation is left out and a line's end is one space. Next to Chinese or Japanese no space is needed.
    The page has the same in games/race/draft.js.
    """
    count = len(words)
    word = words[index % count]
    if word[-1] not in " \n":
        return word.lstrip()
    # A quotation mark is a word of its own in Chinese, so this looks two words each way.
    before, after = words[(index - 1) % count] + word, words[(index + 1) % count] + words[(index + 2) % count]
    if is_unspaced(before.rstrip()) or (not after.isascii() and _STARTS_UNSPACED.match(after.lstrip())):
        return word.strip()
    return word.strip() + " "


def all_to_type(words: Sequence[str]) -> list[str]:
    return [to_type(words, index) for index in range(len(words))]


def is_unspaced(text: str) -> bool:
    """Whether what follows this text needs no space before it."""
    return not text.isascii() and _ENDS_UNSPACED.match(text) is not None


def bare(word: str) -> str:
    return str(_OUTER_PUNCTUATION.sub("", word))


def is_right(word: str, typed: str, lenient: bool) -> bool:
    return typed == word or matches(word.rstrip(), typed, lenient)


def right_beginning(word: str, typed: str, lenient: bool) -> int:
    """In characters of `word`, whose space is earned only by entering it."""
    word, typed = word.rstrip(), typed.lstrip()
    if word.isascii() and word.startswith(typed):
        return len(typed)
    if is_right(word, typed, lenient):
        return len(word)
    pairs = enumerate(zip(word, typed, strict=False))
    return next((index for index, (a, b) in pairs if not matches(a, b, lenient)), min(len(word), len(typed)))
