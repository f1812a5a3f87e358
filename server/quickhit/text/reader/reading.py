"""What word lists, texts and class lists share: which rows are used, why the others are not, and what is in doubt."""

from collections.abc import Iterable
from typing import NamedTuple

from quickhit.text.characters import BadText
from quickhit.text.lines import clean_meaning
from quickhit.text.reader.anki import plain_text
from quickhit.text.reader.choices import Choices, row_numbers
from quickhit.text.reader.headings import Top, top_of_a_list
from quickhit.text.reader.sheet import MAX_COLUMNS, Row, Sheet, sample_of, usual_width


class Question(NamedTuple):
    code: str
    values: dict[str, str | int]


class Reading:
    """A sheet, read as far as its heading. The subclasses go on in methods that raise `BadText`."""

    def __init__(self, sheet: Sheet, choices: Choices) -> None:
        self.sheet, self.choices = sheet, choices
        self.questions: list[Question] = []
        self.reasons: dict[int, str] = {}
        """By a row's number, why it is left out."""
        self.rows = sheet.rows
        """Those that are not left out."""
        last = sheet.rows[-1].number if sheet.rows else 0
        self.kept = row_numbers("keep", choices.keep, last)
        skipped = row_numbers("skip", choices.skip, last)
        if sheet.possible_separator:
            self.ask("separator", separator=sheet.possible_separator)
        self.leave_out("note", sheet.notes)
        names = self._take_heading() or sheet.names
        self.sample = sample_of(self.rows)
        """What the columns are chosen by, so that unticking a row does not change them."""
        self.width = max(len(names), usual_width(self.rows))
        widest = min(MAX_COLUMNS, max([self.width, *(len(row.cells) for row in self.sample)]))
        self.names = [clean_meaning(Row(0, names).cell(column))[:40] for column in range(widest)]
        self.kept -= skipped
        self.leave_out("skipped", skipped)

    def _find_top(self, rows: list[Row]) -> Top:
        return top_of_a_list(rows, is_table=self.sheet.shape == "table")

    def _take_heading(self) -> list[str]:
        """Leaves out the titles and the heading, and gives the names of the columns."""
        rows, chosen = sample_of(self.rows), self.choices.heading
        self.top = top = self._find_top(rows) if self.sheet.shape in ("table", "lines") else Top()
        self.heading = heading = self.rows[top.heading - 1] if top.heading else None
        self.has_heading = bool(heading and (top.has_heading if chosen is None else chosen))
        self.above = rows[: top.heading if self.has_heading else top.titles]
        if heading and chosen is None and not top.is_clear and heading.number not in self.kept:
            self.ask("heading", row=summary(heading), number=heading.number)
        names = []
        if heading and self.has_heading and (len(heading.filled) > 1 or usual_width(rows[top.heading :]) == 1):
            names = heading.cells
            # A long table repeats its heading on each page.
            again = self.rows if len(names) > 1 else [heading]
            self.leave_out("heading", (row.number for row in again if row.cells == names))
        self.leave_out("title", (row.number for row in self.above))
        return names

    def ask(self, code: str, **values: str | int) -> None:
        self.questions.append(Question(code, values))

    def leave_out(self, reason: str, numbers: Iterable[int]) -> None:
        """A row that the host keeps stays, unless it is blank."""
        if gone := set(numbers) - (set() if reason == "blank" else self.kept):
            self.reasons |= {row.number: reason for row in self.rows if row.number in gone}
            self.rows = [row for row in self.rows if row.number not in gone]

    def require_rows(self, message: str) -> None:
        if not self.rows:
            raise BadText(message, "empty")

    def shown(self, cell: str) -> str:
        return plain_text(cell) if self.sheet.is_html else cell

    def unused_cells(self, used: Iterable[int]) -> int:
        """How many filled cells the rows in use have outside these columns."""
        columns = set(used)
        return sum(1 for row in self.rows for at, cell in enumerate(row.cells) if at not in columns and cell.strip())


def summary(row: Row) -> str:
    return clean_meaning(", ".join(row.filled[:MAX_COLUMNS]))[:60]
