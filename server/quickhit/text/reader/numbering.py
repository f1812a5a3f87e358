"""Word lists of one column whose lines are numbered by hand: `1. because`, `2. friend`."""

import re
from dataclasses import replace
from itertools import pairwise

from quickhit.text.reader.labels import SECTION
from quickhit.text.reader.sheet import MAX_TITLE_ROWS, SAMPLE_ROWS, Row, Sheet

_NUMBER = re.compile(r"\s*[(（]?(\d{1,6})(?:[.)]\s+|[、）．]\s*|[.)](?=[^\W\d]))(?=\S)")


def without_numbering(sheet: Sheet) -> Sheet:
    """Only if most lines count upwards. The lines above the first number, and the names of sections, are notes."""
    sample = sheet.rows[:SAMPLE_ROWS]
    if sheet.shape not in ("lines", "table") or any(len(row.cells) > 1 for row in sample):
        return sheet
    numbers = {at: int(found[1]) for at, row in enumerate(sample) if (found := _NUMBER.match(row.cell(0)))}
    steps = sum(below == above + 1 for above, below in pairwise(numbers.values()))
    if not steps or 2 * (steps + 1) <= len(sample) or min(numbers) > MAX_TITLE_ROWS:
        return sheet
    rows, notes = [], {row.number for row in sample[: min(numbers)]}
    for row in sheet.rows:
        if found := _NUMBER.match(row.cell(0)):
            rows.append(Row(row.number, [row.cells[0][found.end() :], *row.cells[1:]]))
        else:
            rows.append(row)
            if SECTION.match(row.cell(0)):
                notes.add(row.number)
    return replace(sheet, rows=rows, notes=sheet.notes | notes)
