"""Cleaning the host's own text, which keeps its lines."""

import re
import textwrap

from quickhit.text.characters import BadText
from quickhit.text.lines import check_characters, tidy
from quickhit.text.prose import compose

TAB_COLUMNS = 4


def clean_text(text: str, limit: int) -> str:
    """Indentation becomes spaces, less what all lines share. At most one empty line stays between two others."""
    lines = []
    for number, raw in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        check_characters(line := tidy(raw), number)
        indentation = raw[: len(raw) - len(raw.lstrip())].replace("\u3000", "  ").expandtabs(TAB_COLUMNS)
        lines.append(line and " " * len(indentation) + line)
    cleaned = compose(re.sub("\n{3,}", "\n\n", textwrap.dedent("\n".join(lines)).strip("\n")))
    if not cleaned:
        raise BadText("the text is empty", "empty")
    if len(cleaned) > limit:
        raise BadText(f"the text has {len(cleaned)} characters, and the limit is {limit}")
    return cleaned
