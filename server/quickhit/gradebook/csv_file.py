"""Results as CSV that a spreadsheet opens as it is."""

import csv
import io
from collections.abc import Iterable

import msgspec

from quickhit.games.contract import Game
from quickhit.gradebook.table import Row, Table

# Without it Excel reads the file in the system's code page, and garbles Chinese names.
BYTE_ORDER_MARK = "\ufeff"
# Spreadsheets in East Asian locales also take the full-width forms for the start of a formula.
_FORMULA_STARTS = tuple("=+-@＝＋－＠\t\r")


class ResultsCsv:
    def __init__(self, games: Iterable[Game], language: str = "en") -> None:
        self.table = Table(games, language)

    def head(self) -> str:
        return BYTE_ORDER_MARK + _lines([self.table.headings()])

    def rows(self, summary: bytes) -> str:
        return self.lines(self.table.rows_of_summary(msgspec.json.decode(summary)))

    def lines(self, rows: Iterable[Row]) -> str:
        return _lines(map(self.table.cells, rows))


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    # Quoted, since Excel splits at semicolons in some locales, and `a;=1+1` must stay one cell.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [f"'{it}" if type(it) is str and it.startswith(_FORMULA_STARTS) else it for it in row] for row in rows
    )
    return text.getvalue()
