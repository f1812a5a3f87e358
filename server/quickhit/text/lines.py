"""Word lists, as people really type and paste them."""

import re
from collections.abc import Iterable

from quickhit.text.characters import BadText, composed, forbidden_character

MAX_LINE = 200

# Word processors and web pages leave these in copied text, and nobody can type them.
_STRAY_INVISIBLES = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u00ad]")


def clean_lines(lines: Iterable[str]) -> list[str]:
    """The entries of a word list, less blank lines and stray spaces."""
    entries = []
    for number, raw in enumerate(lines, 1):
        entry = composed(" ".join(_STRAY_INVISIBLES.sub("", raw).split()), MAX_LINE)
        if len(entry) > MAX_LINE:
            raise BadText(f"line {number} has {len(entry)} characters, and the limit is {MAX_LINE}")
        if found := forbidden_character(entry):
            raise BadText(f"line {number} holds the control character {found}")
        if "\ufffd" in entry:
            raise BadText(f"line {number} holds U+FFFD, left by saving the text in the wrong encoding")
        if entry:
            entries.append(entry)
    if not entries:
        raise BadText("the list has no words")
    return entries
