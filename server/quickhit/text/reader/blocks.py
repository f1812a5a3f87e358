"""Word lists that are printed in blocks side by side, each under the same heading."""

from dataclasses import replace

from quickhit.text.reader.choices import Choices
from quickhit.text.reader.labels import OF_WORDS
from quickhit.text.reader.sheet import MAX_TITLE_ROWS, Row, Sheet, check_lines, sample_of


def stacked(sheet: Sheet, choices: Choices) -> Sheet:
    """Each block goes below the one before it, and its rows are numbered on from there."""
    top = sample_of(sheet.rows[: MAX_TITLE_ROWS + 1]) if sheet.shape == "table" else []
    at, width = next(((at, width) for at, row in enumerate(top) if (width := _block_width(row))), (0, 0))
    chosen = [int(it) for it in (choices.word_column, choices.meaning_column) if it and str(it).isdecimal()]
    if not width or any(column > width for column in chosen):
        return sheet
    starts = range(0, len(top[at].cells), width)
    last, rows = sheet.rows[-1].number, sheet.rows[:at]
    for block, start in enumerate(starts):
        end = None if start == starts[-1] else start + width
        for row in sheet.rows[at + bool(block) :]:
            if (part := Row(row.number + block * last, row.cells[start:end])).filled:
                rows.append(part)
        check_lines(len(rows))
    return replace(sheet, rows=rows)


def _block_width(row: Row) -> int:
    """0 unless the row is a heading of two columns or more that comes again to its right."""
    cells = [cell.strip() for cell in row.cells]
    for width in range(2, len(cells)):
        first, *others = (Row(0, cells[start : start + width]).filled for start in range(0, len(cells), width))
        is_repeated = any(others) and all(not cell or cell == cells[at % width] for at, cell in enumerate(cells))
        if is_repeated and len({*filter(OF_WORDS.role, first)}) > 1:
            return width
    return 0
