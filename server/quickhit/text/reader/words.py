"""A sheet as words and their meanings."""

from quickhit.text.lines import check_characters, clean_meaning, clean_word, tidy
from quickhit.text.reader.columns import word_columns
from quickhit.text.reader.labels import OF_WORDS
from quickhit.text.reader.reading import Reading
from quickhit.text.reader.sheet import Row


class Words(Reading):
    def choose_columns(self) -> None:
        """Call this first. It leaves out the rows that have no word."""
        self.word, self.meaning = word_columns(self.sheet, self.sample, self.names, self.choices)
        fields = self.sheet.names if self.sheet.unit == "entry" else []
        if self.choices.word_column is None and len(fields) > 1 and not OF_WORDS.columns("word", fields):
            self.ask("word_column")
        self.leave_out("blank", (row.number for row in self.rows if not self._is_filled(row.cell(self.word))))

    def _is_filled(self, cell: str) -> bool:
        # A cell that starts with a letter shows it, whatever markup follows.
        return cell[:1].isalnum() or bool(tidy(self.shown(cell)))

    @property
    def used_columns(self) -> list[int]:
        if self.meaning is None:
            return [self.word]
        return [self.word, *range(self.meaning, len(self.names) if self._overflows else self.meaning + 1)]

    @property
    def _overflows(self) -> bool:
        """In a table typed by hand, the last cell holds the separator without quotation marks."""
        is_typed = self.sheet.separator not in (None, "", "\t", "|")
        return is_typed and self.meaning == self.width - 1 >= self.word

    def words(self, rows: list[Row]) -> list[str]:
        return [clean_word(self.shown(row.cell(self.word)), row.number, self.sheet.unit) for row in rows]

    def meanings(self, rows: list[Row]) -> list[str]:
        """One for each row, or none at all."""
        meanings = [] if self.meaning is None else [self._meaning(row, self.meaning) for row in rows]
        return meanings if any(meanings) else []

    def _meaning(self, row: Row, column: int) -> str:
        cell = (
            f"{self.sheet.separator} ".join(Row(0, row.cells[column:]).filled) if self._overflows else row.cell(column)
        )
        meaning = clean_meaning("; ".join(filter(None, map(tidy, self.shown(cell).split("\n")))))
        check_characters(meaning, row.number, self.sheet.unit)
        return meaning
