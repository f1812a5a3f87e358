"""Whether the line breaks of a text belong to it, as in a poem, a dialogue or a program, or only wrap prose."""

import re
import unicodedata
from itertools import pairwise
from statistics import median

# In columns of a terminal. Nobody wraps prose narrower than this, and few verses are wider than that.
_NARROWEST_WRAP = 30
_WIDEST_VERSE = 60
_FULL = 0.75

_LINE_ENDS = tuple('.!?:;…{}()[]"”»。！？：；」』')
_SPEAKER = re.compile(r"\s*(?:[^\W\d][\w .]{0,19}(?:: |：)|[-–—] )")


def is_laid_out(lines: list[str]) -> bool | None:
    """None if it is in doubt. Paragraphs and stanzas have an empty line between them."""
    lines = [line.rstrip()[:200] for line in lines]
    widths = {line: _width(line) for line in lines if line}
    if sum(map(bool, lines)) < 2:
        return False
    if 2 * sum(bool(_SPEAKER.match(line)) for line in widths) > len(widths):
        return True
    # A few lines may run past the margin, such as those with an address in them.
    margin = sorted(widths.values())[len(widths) * 9 // 10]
    breaks = [(line, below) for line, below in pairwise(lines) if line and below]
    full = [pair for pair in breaks if margin >= _NARROWEST_WRAP and widths[pair[0]] >= _FULL * margin]
    wraps = sum(not line.endswith(_LINE_ENDS) and not below.lstrip()[:1].isupper() for line, below in full)
    if 2 * wraps > len(breaks):
        return False
    are_paragraphs = not breaks and 2 * sum(line.endswith(_LINE_ENDS) for line in widths) > len(widths)
    if are_paragraphs or median(widths.values()) > _WIDEST_VERSE:
        return False
    return None if 4 * wraps > len(breaks) else True


def _width(line: str) -> int:
    return len(line) + sum(unicodedata.east_asian_width(char) in "WF" for char in line if not char.isascii())
