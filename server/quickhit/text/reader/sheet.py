"""What every file becomes before anything is picked out of it: rows of cells."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from quickhit.text.characters import BadText, script_of

Shape = Literal["lines", "table", "anki", "json", "quotes", "subtitles", "book"]

# As many as a dictionary has. It bounds the memory that a file of very short lines would take.
MAX_LINES = 500_000
MAX_COLUMNS = 50
MAX_TITLE_ROWS = 10
# Enough rows to tell what a list is like.
SAMPLE_ROWS = 200

_PRONUNCIATION = re.compile(r"(?:(?:[英美]|UK|US)? ?[\[/][^\[\]/]+[\]/][ ,;]*+)+")


class Row(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [*filter(None, map(str.strip, self.cells))]


@dataclass
class Sheet:
    shape: Shape
    rows: list[Row]
    """Those that hold anything."""
    separator: str | None = None
    """None if the format has cells of its own, and empty if lines are whole."""
    unit: Literal["line", "row", "entry"] = "line"
    """What the number of a row counts."""
    names: list[str] = field(default_factory=list)
    """Of the columns, where the format itself gives them."""
    bookkeeping: set[int] = field(default_factory=set)
    """Columns that the format says are neither word nor meaning."""
    notes: set[int] = field(default_factory=set)
    """The numbers of rows that the format says are no entries."""
    is_html: bool = False
    possible_separator: str = ""
    """What may separate columns, if the text does not show whether it does."""


def lines_of(text: str) -> list[Row]:
    return [Row(number, [line]) for number, line in enumerate(text.split("\n"), 1) if line.strip()]


def check_lines(count: int) -> None:
    if count > MAX_LINES:
        raise BadText(f"the list has more than {MAX_LINES:,} lines", "lines", most=MAX_LINES)


def sample_of(rows: list[Row]) -> list[Row]:
    return [Row(row.number, row.cells[:MAX_COLUMNS]) for row in rows[:SAMPLE_ROWS]]


def usual_width(rows: list[Row]) -> int:
    widths = Counter(len(row.cells) for row in rows[:SAMPLE_ROWS] if len(row.cells) > 1)
    return min(widths, key=lambda width: (-widths[width], width), default=1)


def usual_script(rows: Iterable[Row], column: int) -> str:
    """That of three in four of a column's filled cells, `pronunciation` or `mixed`. Nothing if the column is empty."""
    cells = filter(None, (row.cell(column).strip()[:100] for row in rows))
    scripts = Counter("pronunciation" if _PRONUNCIATION.fullmatch(cell) else script_of(cell) for cell in cells)
    if not scripts:
        return ""
    script, count = scripts.most_common(1)[0]
    return script if script and count >= 0.75 * scripts.total() else "mixed"
