"""Whether a text is a table or one entry a line, and its rows either way."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from quickhit.text.characters import BadText, script_of
from quickhit.text.reader.glossary import glossary_rows, is_glossary
from quickhit.text.reader.sheet import SAMPLE_ROWS, Row, Sheet

GAP = " "
SEPARATORS = {
    "tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "wide-comma": "，", "colon": ":", "gap": GAP, "none": "",
}  # fmt: skip
MAX_TITLE_ROWS = 10

_GUESSED = "\t,;|，"
_DECLARED = re.compile(r'"?sep=([^\w"\n])"?[,;\t]*\n')
_RULE = re.compile(r":?-{3,}:?")
_SENTENCE_END = re.compile(r"""[.!?…。！？]["'”’»」]?$""")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


def read_table(text: str, separator: str | None, is_csv: bool) -> Sheet:
    """`separator` is None to find it, and empty for none. `is_csv`, from a file's name, only settles a doubt."""
    if separator is None:
        if declared := _DECLARED.match(text):
            separator, text = declared[1], "\n" + text[declared.end() :]
        elif is_glossary(text) and not (is_csv and _find_separator(text, is_csv)):
            separator = GAP
        else:
            separator = _find_separator(text, is_csv) or ("\t" if _is_quoted_column(text, is_csv) else "")
    if not separator:
        return Sheet("lines", [Row(number, [line]) for number, line in enumerate(text.split("\n"), 1) if line.strip()])
    return Sheet("table", glossary_rows(text) if separator == GAP else split_rows(text, separator), separator)


def split_rows(text: str, separator: str) -> list[Row]:
    """The rows that hold anything. Markdown's rule under a heading holds nothing."""
    rows, line = [], 1
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            if "".join(cells).strip() and not (separator == "|" and all(map(_RULE.fullmatch, Row(0, cells).filled))):
                rows.append(Row(line, cells))
            line = reader.line_num + 1
    except csv.Error:
        if separator != "\t":
            message = f"line {line} has a quotation mark that is not closed where its cell ends, or too long a cell"
            raise BadText(message, "quote", line=line) from None
        # Quizlet and plain editors quote nothing, so there a quotation mark is text.
        return [Row(number, line.split("\t")) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    return rows


def _find_separator(text: str, is_csv: bool) -> str:
    lines = list(islice((line[:2000] for line in io.StringIO(text) if line.strip()), SAMPLE_ROWS))
    candidates = []
    for separator in _GUESSED:
        try:
            cells = list(csv.reader(lines, delimiter=separator, skipinitialspace=True))
        except csv.Error:
            continue
        rows = [row for row in (Row(0, it) for it in cells) if row.filled]
        if _has_columns(rows, separator, lines, is_csv):
            widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
            # A word seldom holds a separator and its meaning often does, so the first in a line is the table's.
            leads = sum(separator == next((char for char in line if char in _GUESSED), "") for line in lines)
            candidates.append((separator == "\t", widths.total(), leads, separator))
    return max(candidates)[-1] if candidates else ""


def _has_columns(rows: list[Row], separator: str, lines: list[str], is_csv: bool) -> bool:
    first = next((index for index, row in enumerate(rows[: MAX_TITLE_ROWS + 1]) if len(row.filled) > 1), None)
    if first is None:
        # A spreadsheet pads a single column to the width of what it once held.
        return is_csv and separator in ",;" and bool(rows) and all(len(row.cells) > 1 for row in rows)
    split = [row.filled for row in rows[first:] if len(row.filled) > 1]
    padded = sum(len(row.cells) > 1 for row in rows[first:]) if is_csv or separator == "\t" else len(split)
    if 2 * padded < len(rows) - first or first > 3 * padded or (padded == 1 and len(rows) > 2):
        return False
    if separator == "\t":
        return True

    def mostly(count: int) -> bool:
        return 2 * count > len(split)

    if mostly(sum(map(_is_code, split))):
        return False
    is_tight = separator != "，" and _is_tight(lines, separator)
    are_sentences = mostly(sum(map(_is_sentence, split)))
    if mostly(sum(map(_translates, split))) and (is_tight or not are_sentences):
        return True
    if separator == "，":
        return False
    if mostly(sum(f'"{separator}"' in line or f'" {separator} "' in line for line in lines)):
        return True
    is_even = len({len(cells) for cells in split}) == 1
    if are_sentences:
        # A row may end in an example, and a Chinese sentence has no space after its commas either.
        return is_tight and (is_csv or (is_even and len(split[0]) > 2 and script_of(split[0][0]) != "wide"))
    return is_csv or is_tight or (separator == "|" and is_even)


def _translates(cells: list[str]) -> bool:
    """A word, then its meaning in another script."""
    return len({script_of(cell) for cell in cells} - {"", "number"}) > 1


def _is_sentence(cells: list[str]) -> bool:
    return bool(_SENTENCE_END.search(cells[-1])) and not _SENTENCE_END.search(cells[0])


def _is_code(cells: list[str]) -> bool:
    """Also numbers such as 1,000, and rows of symbols."""
    is_cut_in_brackets = any(cells[0].count(pair[0]) != cells[0].count(pair[1]) for pair in ("()", "[]", "{}"))
    return is_cut_in_brackets or "=" in cells[0] or all(script_of(cell) in ("", "number") for cell in cells)


def _is_tight(lines: list[str], separator: str) -> bool:
    """People put a space after punctuation, and programs put none after a separator."""
    after = [line.partition(separator)[2] for line in lines if separator in line]
    return 2 * sum(not rest[:1].isspace() for rest in after) > len(after)


def _is_quoted_column(text: str, is_csv: bool) -> bool:
    """A spreadsheet quotes a cell of a single column too, which a line of dialogue must not be taken for."""
    if '"' not in text:
        return False
    lines = [line.strip() for line in text.split("\n") if '"' in line]
    if is_csv:
        return all(line.startswith('"') or line.endswith('"') for line in lines) and _parses(text)
    cells = [_QUOTED.fullmatch(line[:2000]) for line in lines]
    return all(cells) and any(cell and '""' in cell[1] for cell in cells)


def _parses(text: str) -> bool:
    try:
        return all(len(cells) < 2 for cells in csv.reader(io.StringIO(text), delimiter="\t", strict=True))
    except csv.Error:
        return False
