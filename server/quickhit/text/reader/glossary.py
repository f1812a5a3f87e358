"""Lists typed by hand as a word, a gap and its meaning: `1. apple - 苹果`, `pear n. 梨`."""

import re
from itertools import pairwise

from quickhit.text.characters import script_of
from quickhit.text.reader.labels import SECTION
from quickhit.text.reader.sheet import Row, Sheet, lines_of

GAP = "gap"

_WIDE = r"\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3"
_NUMBERING = r"(?:[(（]?\d{1,4}(?:[.)] |[、）．]|[.)](?=\D)) ?)?+(?:[*•·△▲★]+ ?|- )?+"
_PART_OF_SPEECH = r"(?:n|v|vt|vi|a|ad|adj|adv|prep|pron|conj|num|art|int|interj|aux|abbr)\."
_GAPS = (
    r" (?:--?|[–—=]) | ?(?:[:：]|——) ?",
    # Before a Chinese, Japanese or Korean meaning, its pronunciation or its part of speech. `T恤` is one word.
    rf"(?<![{_WIDE} ])(?: (?=[\[/(（{_WIDE}]|{_PART_OF_SPEECH})|(?<!\b\w)(?=[\[（{_WIDE}]))(?=.*[{_WIDE}])",
    rf"(?<=[{_WIDE}]) (?=[^{_WIDE}]+$)",
)
# The first gap in a line is the list's. A word with a table's separator in it is the start of a table's row.
_ENTRY = re.compile(rf'{_NUMBERING}([^,;|，"]{{1,60}}?)(?:{"|".join(_GAPS)})(.+)')
_SENTENCE_ENDS = tuple(".。!！?？")
_LONGEST_LINE = 500


def _cells(line: str) -> list[str]:
    found = len(plain := " ".join(line.split())) <= _LONGEST_LINE and _ENTRY.fullmatch(plain)
    return [*found.groups()] if found else [line]


def read_glossary(text: str) -> Sheet:
    rows = [Row(number, _cells(line)) for number, [line] in lines_of(text)]
    letters = {
        row.number
        for row, below in pairwise(rows)
        if len(row.cells) == 1 and row.cells[0].strip() == below.cells[0][:1].upper()
    }
    sections = {row.number for row in rows if len(row.cells) == 1 and SECTION.match(row.cells[0])}
    return Sheet("table", rows, GAP, notes=letters | sections)


def is_glossary(lines: list[str]) -> bool:
    """Only where the script changes at the gap, since a dash or a colon alone may be part of an entry."""
    lines = [line for line in lines if len(line.strip()) > 1 and not SECTION.match(line)]
    words = [cells[0] for cells in map(_cells, lines) if len(cells) > 1 and _translates(*cells)]
    # What comes again and again is a unit or a speaker.
    are_words = len(set(words)) > max(1, len(words) / 2)
    return are_words and len(words) >= 0.75 * len(lines) and not any("\t" in line.strip() for line in lines)


def _translates(word: str, meaning: str) -> bool:
    is_one_sentence = meaning.endswith(_SENTENCE_ENDS) and not word.endswith(_SENTENCE_ENDS)
    return len({script_of(word), script_of(meaning)} - {"", "number"}) > 1 and not is_one_sentence
