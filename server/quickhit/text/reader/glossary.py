"""Lists typed by hand as a word, a gap and its meaning: `1. apple - 苹果`, `pear n. 梨`."""

import re
from itertools import islice

from quickhit.text.characters import script_of
from quickhit.text.reader.sheet import SAMPLE_ROWS, Row

_WIDE = r"\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3"
_NUMBERING = r"(?:[(（]?\d{1,4}(?:[.)] |[、）．]|[.)](?=\D)) *)?"
_PART_OF_SPEECH = r"(?:n|v|vt|vi|adj|adv|prep|pron|conj|num|art|int|interj|aux)\."
# A word with a table's separator in it is the start of a table's row.
_NO_WORD = r'\t,;|，"'
# In each, the first group is the word and the second its meaning.
_FORMS = [
    re.compile(_NUMBERING + form)
    for form in (
        rf"([^{_NO_WORD}]{{1,60}}?)(?: +(?:--?|[–—=]) +| *[:：] *| *—— *)(.+)",
        rf"([^{_NO_WORD}{_WIDE}]{{2,60}}?)(?: +(?=[\[/(（]|{_PART_OF_SPEECH})| *(?=[{_WIDE}]))(.*[{_WIDE}].*)",
        rf"([^{_NO_WORD}]{{0,59}}[{_WIDE}]) +([^{_WIDE}]+)",
    )
]
_SENTENCE_ENDS = tuple(".。!！?？")
_LONGEST_LINE = 500


def _cells(line: str) -> list[str]:
    # Single spaces, or the search for a gap would be quadratic in a run of them.
    plain = " ".join(line.split())
    found = (form.fullmatch(plain) for form in _FORMS if len(plain) <= _LONGEST_LINE)
    # The first gap in a line is the list's; a later one is part of the meaning.
    return min(([*it.groups()] for it in found if it), key=lambda cells: len(cells[0]), default=[line])


def glossary_rows(text: str) -> list[Row]:
    return [Row(number, _cells(line)) for number, line in enumerate(text.split("\n"), 1) if line.strip()]


def is_glossary(text: str) -> bool:
    """Only where the script changes at the gap, since a dash or a colon alone may be part of an entry."""
    lines = list(islice(filter(str.strip, text.split("\n", 4 * SAMPLE_ROWS)[: 4 * SAMPLE_ROWS]), SAMPLE_ROWS))
    words = [cells[0] for cells in map(_cells, lines) if len(cells) > 1 and _translates(*cells)]
    # What comes again and again is a unit or a speaker.
    are_words = len(set(words)) > max(1, len(words) / 2)
    return are_words and len(words) >= 0.75 * len(lines) and not any("\t" in line for line in lines)


def _translates(word: str, meaning: str) -> bool:
    is_one_sentence = meaning.endswith(_SENTENCE_ENDS) and not word.endswith(_SENTENCE_ENDS)
    return len({script_of(word), script_of(meaning)} - {"", "number"}) > 1 and not is_one_sentence
