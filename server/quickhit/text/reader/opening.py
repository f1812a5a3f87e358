"""From a file to its rows: first its text or the chosen sheet, and then the format of that."""

import re
from pathlib import PurePath
from typing import NamedTuple

from quickhit.text.characters import BadText
from quickhit.text.reader.anki import has_markup, read_anki
from quickhit.text.reader.blocks import stacked
from quickhit.text.reader.choices import Choices, Kind, index_of
from quickhit.text.reader.files import decode_file, office_format
from quickhit.text.reader.json_lists import read_json
from quickhit.text.reader.name_tables import read_names
from quickhit.text.reader.numbering import without_numbering
from quickhit.text.reader.office import parts_of
from quickhit.text.reader.sheet import Row, Sheet, check_lines, lines_of
from quickhit.text.reader.tables import LIST, find_table, is_one_run, separator_called, split_table
from quickhit.text.reader.texts import read_book, read_subtitles

_WEB_PAGE = re.compile(r"(?is)\s*<(?:!doctype html|html[ >]|\?xml ).*</[\w:]+>\s*\Z")
_FENCED = re.compile(r"(?s)(\s*)```\w* *(\n.*\n) *```\s*")
# A first sheet of so few rows, or so few paragraphs beside a Word file's table, are likelier a title than the list.
_COVER_LINES = 3


class Opened(NamedTuple):
    content: list[Row] | str
    encoding: str | None = None
    sheets: tuple[tuple[str, str], ...] = ()
    """The name and the kind of each."""
    at: int = 0
    """The index of the sheet that was read."""
    is_sheet_unclear: bool = False


def open_file(data: bytes, choices: Choices, kind: Kind) -> Opened:
    """Call this through `process` if the file has an `office_format`."""
    if not (office := office_format(data)):
        if choices.sheet is not None:
            raise BadText("sheet: only a workbook or a Word file has sheets", "choice")
        return Opened(*decode_file(data, choices.encoding))
    with parts_of(data, is_word=office == "word") as parts:
        sheets = tuple((part.name, part.kind) for part in parts)
        if choices.sheet is not None:
            at = index_of("sheet", choices.sheet, [part.name for part in parts])
            return Opened(parts[at].read(), None, sheets, at)
        order = sorted(range(len(parts)), key=lambda at: (parts[at].kind == "text") != (kind == "text"))
        filled = ((at, read) for at in order if _size(read := parts[at].read()))
        at, content = next(filled, (0, []))
        for other_at, other in filled:
            if parts[other_at].kind == parts[at].kind and _size(content) <= _COVER_LINES < _size(other):
                at, content = other_at, other
            if not isinstance(other, str) or _size(other) > _COVER_LINES:
                return Opened(content, None, sheets, at, is_sheet_unclear=True)
        return Opened(content, None, sheets, at)


def _size(content: list[Row] | str) -> int:
    return len(lines_of(content) if isinstance(content, str) else content)


def sheet_of(content: list[Row] | str, choices: Choices, kind: Kind, file_name: str = "") -> Sheet:
    sheet = _split(content, choices, kind, file_name)
    if kind != "words":
        return sheet
    return stacked(without_numbering(sheet) if choices.separator is None else sheet, choices)


def _split(content: list[Row] | str, choices: Choices, kind: Kind, file_name: str) -> Sheet:
    if isinstance(content, str):
        return _from_text(content, choices, kind, PurePath(file_name).suffix.lower())
    is_one_column = all(len(row.cells) == 1 for row in content)
    if choices.separator is None and not (is_one_column and kind != "text") and len(content) != 1:
        return Sheet("table", content, unit="row")
    # Cells that are all in one column or one row may hold a list that is still to be split.
    lines = {row.number: "\t".join(row.cells).replace("\n", " ") for row in content}
    text = "\n".join(lines.get(number, "") for number in range(1, max(lines, default=0) + 1))
    sheet = _from_text(text, choices, kind, "")
    if choices.separator is None and sheet.separator in ("", "\t"):
        return Sheet("table", content, unit="row", possible_separator=sheet.possible_separator)
    return sheet


def _from_text(text: str, choices: Choices, kind: Kind, suffix: str) -> Sheet:
    check_lines(text.count("\n"))
    is_csv = suffix in (".csv", ".tsv")
    if choices.separator != "none" and (fenced := _FENCED.fullmatch(text)):
        # As a chat or a Markdown page hands a list over.
        text = fenced[1] + fenced[2]
    if choices.separator is not None:
        sheet = split_table(text, separator_called(choices.separator, text))
    elif known := read_subtitles(text) or read_json(text, suffix == ".json") or read_anki(text) or read_book(text):
        return known
    elif _WEB_PAGE.match(text):
        raise BadText("this is a web page or XML; copy its text, or save the list as CSV", "markup")
    elif kind == "roster":
        sheet = read_names(text)
    elif kind == "text" and choices.word_column is None and not is_csv:
        # The host asks for the columns of a text by naming one, or by giving a file that is saved as a table.
        sheet = split_table(text, "")
    elif kind == "words" and choices.word_column is None and is_one_run(text):
        sheet = split_table(text, LIST)
    else:
        sheet = find_table(text, is_csv)
    sheet.is_html = has_markup(sheet)
    return sheet
