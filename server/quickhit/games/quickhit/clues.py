"""The meaning that Recall shows, with every form of its word blanked out.

Both are cut into pieces, which are compared without case or accents. A piece is a whole word, a sign, or one
character of a script that does not set its words apart. Two words are the same if only their endings differ.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

import regex  # type: ignore[import-untyped]

from quickhit.text.judge import keys_of

BLANK = "___"

# Korean has spaces, but writes its particles and compounds without them.
_UNSPACED = r"\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
_PIECE = regex.compile(rf"(?:(?![{_UNSPACED}])[\p{{L}}\p{{N}}][\p{{M}}\u200c\u200d]*)+|(?![\s\p{{Pd}}])\X")
_STARTS = regex.compile(r"(?<![a-z])[a-z]{1,2}|[^a-z ]")

# What a list writes around a word: "swim (v.)", "colour / color", "to swim", "the cat!", "食べる".
_NOTE = regex.compile(r"[(\[（【][^()\[\]（）【】]*[)\]）】]")
_BETWEEN_FORMS = regex.compile(r"[/;；、，]|, ")
_LEAD = regex.compile(
    r"(?i)^(?:(?:to|an?|the|l[aeo]s?|une?|un[ao]s?|de[mnrs]|die|das|eine?|sich|se|el|il|gli|os?|uma?|het|een) +"
    r"|(?:l|s|un)['’]|ال(?=...))"
)
_OUTER_MARKS = regex.compile(r"^[\p{P}\s~]+|[\p{P}\s~]+$")
_VERB_ENDING = regex.compile(r"(?<=\p{Han}\p{Hira}*)\p{Hira}$|(?<=\p{Hangul}{2})하?다$")
# Arabic and Hebrew join articles and prepositions to the next word.
_JOINED_LEAD = regex.compile("[وف]?(?:لل|[بك]?ال|[بكل])?|ו?ש?[בכלמ]?ה?")

# In Latin letters: how a word ends in a list, and what may stand there instead. Any short ending would not do,
# since "catch" is no form of "cat". Stemmers need to be told the language, and miss "goes", "knives" and "bigger".
_PLURALS_AND_VERBS = {"": "s es ed ing", "e": "ed ing", "y": "ies ied", "ie": "ying", "f": "ves", "fe": "ves"}
_OTHER_ENDINGS = {
    "": "er est ly ren x e en ern nen a as",
    "y": "ier iest ily",
    "o": "a as e i",
    "a": "e",
    "e": "er est en i",
    "l": "ln",
    "r": "rn",
    "al": "aux",
    "z": "ces",
    "um": "a",
    "us": "i",
    "is": "es",
    "en": "e st t est et te ten",
    "ar": "o a as amos ais an ado ando",
    "er": "e es ons ez ent ee ait ant o emos en ido iendo",
    "ir": "i is it issons issez issent o e es imos en ido iendo",
    "are": "o i a iamo ate ano ato",
}
_SHORTEST_STEM = 3
# In other alphabets.
_LONGEST_ENDING = 3
_LATIN = regex.compile(r"\p{Latin}")


def clue(word: str, hint: str) -> str:
    """The meaning with its word blanked out; empty if nothing else is left of it. An ending stays: "___s"."""
    whole = _fold(hint)
    # A rule file's list may be a whole dictionary, and most meanings have no word that even begins like theirs.
    if not any(start in whole for start in _STARTS.findall(_fold(word))):
        return hint
    forms, pieces = _forms(word), list(_PIECE.finditer(hint))
    folded = [_fold(it[0]) for it in pieces]
    shown, at, copied, has_more = "", 0, 0, False
    while at < len(pieces):
        for form in forms:
            if stem := _stem_of_last(form, folded[at : at + len(form)]):
                last = pieces[at + len(form) - 1]
                shown += hint[copied : pieces[at].start()] + BLANK
                copied = last.start() + _unfolded_length(last[0], stem)
                at += len(form)
                break
        else:
            has_more = has_more or any(map(str.isalnum, folded[at]))
            at += 1
    return hint if not shown else shown + hint[copied:] if has_more else ""


def _fold(text: str) -> str:
    return keys_of(text, True).casefold()


def _forms(word: str) -> list[tuple[str, ...]]:
    """The pieces of the entry, and of each word in it without what the list has added. The longest come first."""
    texts = [word]
    for part in _BETWEEN_FORMS.split(_NOTE.sub(" ", word)):
        part = _OUTER_MARKS.sub("", part)
        bare = _LEAD.sub("", part)
        texts += [part, bare, bare.replace(" ", "").replace("-", ""), _VERB_ENDING.sub("", bare)]
    forms = dict.fromkeys(tuple(map(_fold, _PIECE.findall(text))) for text in dict.fromkeys(texts))
    return sorted(filter(None, forms), key=len, reverse=True)


def _stem_of_last(form: Sequence[str], pieces: Sequence[str]) -> int:
    """If the pieces are this form, how much of the last one is to be blanked. Otherwise 0."""
    stem = 0
    if len(pieces) == len(form):
        for word, other in zip(form, pieces, strict=True):
            if not (stem := _stem(word, other)):
                break
    return stem


def _stem(word: str, other: str) -> int:
    """If `other` is a form of `word`, its length without the ending. Otherwise 0."""
    if word == other:
        return len(other)
    if _LATIN.match(word):
        return _shared(word, other) if word[:2] == other[:2] and _is_latin_form(word, other) else 0
    for lead in _leads(other):
        stem = _shared(word, other[lead:])
        is_most_of_word = stem >= max(_SHORTEST_STEM, len(word) - 2) and not word.isdigit()
        if other[lead:] == word or (is_most_of_word and len(other) - lead - stem <= _LONGEST_ENDING):
            return lead + stem
    return 0


def _shared(word: str, other: str) -> int:
    """How many letters both begin with."""
    return next(end for end in range(len(word), -1, -1) if other.startswith(word[:end]))


def _leads(word: str) -> Iterator[int]:
    return (length for length in range(5) if _JOINED_LEAD.fullmatch(word, 0, length))


def _is_latin_form(word: str, other: str) -> bool:
    """The list may have the plural itself. "forest" does not blank "for", so the other endings go one way only."""
    return (
        _ends_differently(word, other, _PLURALS_AND_VERBS, _SHORTEST_STEM - 1)
        or _ends_differently(other, word, _PLURALS_AND_VERBS, _SHORTEST_STEM)
        or _ends_differently(word, other, _OTHER_ENDINGS, _SHORTEST_STEM)
    )


def _ends_differently(word: str, other: str, endings: dict[str, str], shortest_stem: int) -> bool:
    for ending, others in endings.items():
        stem = word.removesuffix(ending)
        if word.endswith(ending) and len(stem) >= shortest_stem and other.startswith(stem):
            rest = other.removeprefix(stem)
            # A last letter may be doubled, as in "swimming".
            if {rest, rest.removeprefix(stem[-1])} & set(others.split()):
                return True
    return False


def _unfolded_length(text: str, folded_length: int) -> int:
    return bisect_right(range(len(text) + 1), folded_length, key=lambda end: len(_fold(text[:end]))) - 1
