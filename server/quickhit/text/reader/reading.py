"""The one reader of lists, for rule files, opened files and pasted text."""

import re
from functools import cached_property
from pathlib import PurePath
from typing import Annotated

from msgspec import Meta, Struct

from quickhit.text import prose
from quickhit.text.characters import BadText
from quickhit.text.lines import check_characters, clean_meaning, clean_word, tidy
from quickhit.text.reader.anki import has_markup, plain_text, read_anki
from quickhit.text.reader.columns import MAX_COLUMNS, find_top, pick_columns, usual_width
from quickhit.text.reader.json_lists import read_json
from quickhit.text.reader.sheet import SAMPLE_ROWS, Row, Sheet
from quickhit.text.reader.tables import SEPARATORS, read_table

MAX_LIST_BYTES = 4 << 20
# As many as a dictionary has. It bounds the memory that a file of very short lines would take.
MAX_LINES = 500_000

_WEB_PAGE = re.compile(r"(?is)\s*<(?:!doctype html|html[ >]|\?xml ).*</[\w:]+>\s*\Z")
_FENCED = re.compile(r"(?s)(\s*)```\w* *(\n.*\n) *```\s*")

Position = Annotated[int, Meta(ge=1)]


class Choices(Struct, frozen=True, kw_only=True):
    """What the owner of a list says of it. What is left out is found from the list."""

    encoding: str | None = None
    separator: str | None = None
    heading: bool | None = None
    word_column: int | str | None = None
    meaning_column: int | str | None = None
    part: tuple[Position, Position] | None = None


class Reading:
    """A text, read as far as its rows and heading. Its properties and methods go on, and raise `BadText`."""

    def __init__(self, text: str, choices: Choices, file_name: str = "", is_prose: bool = False) -> None:
        """`is_prose` says that a text for a race is wanted, whose commas and quotation marks are part of it."""
        self._choices = choices
        self.sheet = sheet = _read_sheet(text, choices, PurePath(file_name).suffix.lower(), is_prose)
        self.top = top = find_top(sheet)
        self.has_heading = top.has_heading if choices.heading is None else choices.heading and top.heading > 0
        self.above = sheet.rows[: top.heading if self.has_heading else top.titles]
        self.rows = sheet.rows[len(self.above) :]
        names = sheet.names
        if self.has_heading and (len(self.above[-1].filled) > 1 or usual_width(self.rows) == 1):
            names = self.above[-1].cells
            # A long table repeats its heading on each page.
            self.rows = [row for row in self.rows if row.cells != names or len(names) == 1]
        self._width = max(len(names), usual_width(self.rows))
        widest = min(MAX_COLUMNS, max([self._width, *(len(row.cells) for row in self.rows[:SAMPLE_ROWS])]))
        self.names = [clean_meaning(Row(0, names).cell(column))[:40] for column in range(widest)]

    @property
    def is_heading_unclear(self) -> bool:
        return self._choices.heading is None and not self.top.is_clear

    @cached_property
    def columns(self) -> tuple[int, int | None]:
        """Of the words and of the meanings, from 0."""
        choices = self._choices
        return pick_columns(self.sheet, self.rows, self.names, choices.word_column, choices.meaning_column)

    @cached_property
    def entries(self) -> list[Row]:
        """The rows that have a word."""
        column = self.columns[0]
        if entries := [row for row in self.rows if tidy(self.shown(row.cell(column)))]:
            return entries
        raise BadText("the list has no words", "empty")

    def shown(self, cell: str) -> str:
        return plain_text(cell) if self.sheet.is_html else cell

    def words(self, rows: list[Row]) -> list[str]:
        return [clean_word(self.shown(row.cell(self.columns[0])), row.number, self.sheet.unit) for row in rows]

    def meanings(self, rows: list[Row]) -> list[str]:
        """One for each row, or none at all."""
        column = self.columns[1]
        meanings = [] if column is None else [self._meaning(row, column) for row in rows]
        return meanings if any(meanings) else []

    def _meaning(self, row: Row, column: int) -> str:
        cell = row.cell(column)
        if column == self._width - 1 >= self.columns[0] and self.sheet.separator in (",", ";", "，"):
            # In a table typed by hand, the last cell holds the separator without quotation marks.
            cell = f"{self.sheet.separator} ".join(Row(0, row.cells[column:]).filled)
        meaning = clean_meaning("; ".join(filter(None, map(tidy, self.shown(cell).split("\n")))))
        check_characters(meaning, row.number, self.sheet.unit)
        return meaning

    def passages(self, longest: int, each_line: bool = False) -> list[str]:
        """Quotations stay apart, and with `each_line` lines do. All else is one text, cut only where it is too long."""
        column, unit = self.columns[0], self.sheet.unit
        lines = [(row.number, self.shown(row.cell(column))) for row in self.entries]
        are_long_cells = self.sheet.shape != "lines" and sum(len(line) for _, line in lines) > 40 * len(lines)
        if each_line or are_long_cells or self.sheet.shape == "quotes":
            texts = [prose.unwrap([line], unit) for line in lines]
        elif self.sheet.shape == "lines":
            texts = [prose.unwrap(lines, unit)]
        else:
            texts = [" ".join(prose.unwrap([line], unit) for line in lines)]
        return [passage for text in texts for passage in prose.cut(text, longest)]


def part_of(part: tuple[int, int] | None, total: int) -> slice:
    """A part may run on past the end, as the last fifty of a book do."""
    first, last = part or (1, total)
    if first > min(last, total):
        message = f"part: expected the first and the last entry to use, of {total}; got {first} and {last}"
        raise BadText(message, "part", total=total)
    return slice(first - 1, min(last, total))


def _read_sheet(text: str, choices: Choices, suffix: str, is_prose: bool) -> Sheet:
    separator, is_csv = choices.separator, suffix in (".csv", ".tsv")
    if text.count("\n") > MAX_LINES:
        raise BadText(f"the list has more than {MAX_LINES:,} lines", "lines", most=MAX_LINES)
    if separator != "none" and (fenced := _FENCED.fullmatch(text)):
        # As a chat or a Markdown page hands a list over.
        text = fenced[1] + fenced[2]
    if separator is None:
        if sheet := read_json(text, suffix == ".json") or read_anki(text):
            return sheet
        if _WEB_PAGE.match(text):
            raise BadText("this is a web page or XML; copy its text, or save the list as CSV", "markup")
        # The host asks for the columns of a text by naming one, or by giving a file that is saved as a table.
        if is_prose and choices.word_column is None and not is_csv:
            separator = SEPARATORS["none"]
    elif separator in SEPARATORS or separator in SEPARATORS.values():
        separator = SEPARATORS.get(separator, separator)
    else:
        raise BadText(f"separator: expected one of {', '.join(SEPARATORS)}, got {separator[:40]!r}", "choice")
    sheet = read_table(text, separator, is_csv)
    sheet.is_html = has_markup(sheet)
    return sheet
