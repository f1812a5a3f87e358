"""What every shape of list becomes before its words are picked out: rows of cells."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from quickhit.text.characters import script_of

Shape = Literal["lines", "table", "anki", "json", "quotes"]

# Enough rows to tell what a list is like.
SAMPLE_ROWS = 200


class Row(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell.strip()]


@dataclass
class Sheet:
    shape: Shape
    rows: list[Row]
    separator: str = ""
    names: list[str] = field(default_factory=list)
    """Of the columns, where the format itself gives them."""
    bookkeeping: set[int] = field(default_factory=set)
    """Columns that the format says are neither word nor meaning."""
    is_html: bool = False

    @property
    def unit(self) -> str:
        """What the number of a row counts."""
        return "entry" if self.shape in ("json", "quotes") else "line"


def usual_script(rows: Iterable[Row], column: int) -> str:
    """That of three in four of a column's filled cells, or `mixed`. Nothing if the column is empty."""
    scripts = Counter(script_of(row.cell(column)) for row in rows if row.cell(column).strip())
    if not scripts:
        return ""
    script, count = scripts.most_common(1)[0]
    return script if script and count >= 0.75 * scripts.total() else "mixed"
