"""Where the entries of a table begin."""

import re
from typing import NamedTuple

from quickhit.text.characters import script_of
from quickhit.text.reader.labels import OF_CLASSES, OF_WORDS
from quickhit.text.reader.sheet import MAX_TITLE_ROWS, Row, usual_script

_CLASS_TITLE = re.compile(r"(?i)[:：]$|名[单單册]|班\b|\b(?:class|roster|register|list|names?|year \d|grade \d)\b")


class Top(NamedTuple):
    """The rows above the entries."""

    titles: int = 0
    """How many are certainly no entries."""
    heading: int = 0
    """How many there are if the table has a heading, which is then the last of them."""
    has_heading: bool = False
    is_clear: bool = True


def top_of_a_class(rows: list[Row]) -> Top:
    named = [at for at, row in enumerate(rows[: 2 * MAX_TITLE_ROWS]) if _names_a_column(row, rows)]
    if named:
        # A title block may have a "Name:" of its own, and is narrower than the table.
        at = max(named, key=lambda at: (len(rows[at].filled), not rows[at].filled[0].endswith((":", "："))))
        above = rows[:at]
        is_clear = _may_be_titles(above, rows[at]) or all(_CLASS_TITLE.search(row.filled[0]) for row in above)
        return Top(at if is_clear else 0, at + 1, has_heading=True, is_clear=is_clear)
    if len(rows) > 1 and all(len(row.filled) < 2 for row in rows):
        return Top(0, 1, is_title := bool(_CLASS_TITLE.search(rows[0].filled[0])), is_clear=not is_title)
    return top_of_a_list(rows, is_table=True)


def _names_a_column(row: Row, rows: list[Row]) -> bool:
    """A column of roles says "Student" too, but in row after row."""
    labels = [(column, cell) for column, cell in enumerate(row.cells) if OF_CLASSES.role(cell)]
    return any(all(other.cell(column) != cell or other.cells == row.cells for other in rows) for column, cell in labels)


def top_of_a_list(rows: list[Row], is_table: bool) -> Top:
    if len(rows) < 2:
        is_heading = bool(rows and _heading_signs(rows[0], []))
        return Top(0, int(is_heading), is_heading)
    if all(len(row.filled) < 2 for row in rows):
        is_label = is_table and _roles(rows[0]) in (["word"], ["language"])
        return Top(0, 1, has_heading=is_label, is_clear=not is_label)
    top = range(min(MAX_TITLE_ROWS + 1, len(rows) - 1))
    signs = [_heading_signs(rows[at], rows[at + 1 :]) if _may_be_titles(rows[:at], rows[at]) else 0 for at in top]
    if any(signs):
        at = signs.index(max(signs))
        return Top(at, at + 1, has_heading=True)
    first = next(index for index, row in enumerate(rows) if len(row.filled) > 1)
    titles = first if first and rows[first].number > rows[first - 1].number + 1 else 0
    row, below = rows[first], rows[first + 1 :]
    if below and (all(_roles(row)) or _unlike(row, below)):
        return Top(titles, first + 1, has_heading=True, is_clear=False)
    if first > titles:
        # A title, or a word that lacks its meaning.
        return Top(0, first, has_heading=True, is_clear=False)
    # A number, or a translation into another script, is not how a heading reads.
    scripts = {usual_script(below, column) for column in range(len(row.cells))}
    is_entry = not below or "number" in scripts or len(scripts - {"", "mixed"}) > 1
    return Top(titles, first + 1, has_heading=False, is_clear=is_entry)


def _roles(row: Row) -> list[str]:
    return [OF_WORDS.role(cell) for cell in row.filled]


def _heading_signs(row: Row, below: list[Row]) -> int:
    """0 unless the row is surely a heading, and the more the more of its cells are the usual names of columns."""
    roles = _roles(row)
    known = sum(map(bool, roles))
    if {"word", "meaning"} <= set(roles):
        return 1 + known
    if len(roles) < 2 or any(script_of(cell) == "number" for cell in row.filled):
        return 0
    unlike = _unlike(row, below)
    return 1 + known if "number" in unlike or (unlike and known > 1) or known > 2 else 0


def _unlike(row: Row, below: list[Row]) -> set[str]:
    """The scripts of the columns in which this row stands out."""
    return {
        usual
        for column, cell in enumerate(row.cells)
        if cell.strip() and (usual := usual_script(below, column)) not in ("", "mixed", usual_script([row], column))
    }


def _may_be_titles(rows: list[Row], heading: Row) -> bool:
    """Narrower than the table, or set apart from it by an empty row."""
    is_apart = bool(rows) and heading.number > rows[-1].number + 1
    return is_apart or all(len(row.filled) < len(heading.filled) for row in rows)
