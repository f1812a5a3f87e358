"""How the text of a class list is divided: into columns, into names that run on, or not at all."""

import re

from quickhit.text.characters import script_of
from quickhit.text.reader.labels import OF_CLASSES
from quickhit.text.reader.sheet import MAX_TITLE_ROWS, Sheet, lines_of
from quickhit.text.reader.tables import LIST, find_table, first_lines, listed, split_table

_HAN = "\u3400-\u9fff\U00020000-\U000323af"
# A name of two characters is often padded to the width of three.
PADDED = re.compile(rf"(?<![^\s\d.、,，])([{_HAN}]) +([{_HAN}])(?![^\s、,，])")
# The next name begins after a space with its number, and a Chinese name after any space.
_NEXT_NAME = re.compile(rf"(?<=\D) (?=\d+(?:[.．)）] ?\D| ?[{_HAN}]))|(?<=[{_HAN}]{{2}}) (?=[{_HAN}]{{2}})")
# A mail program quotes a name that holds a comma, and puts the address outside the quotation marks.
_ADDRESS_AFTER_QUOTES = re.compile(r'(?<=") <[^\s@<>]+@[^\s<>]+>')


def read_names(text: str) -> Sheet:
    text = re.sub(r"(?<=\d)、(?=\D)", ". ", re.sub("[ \u00a0\u3000]+", " ", text))
    text = PADDED.sub(r"\1\2", _ADDRESS_AFTER_QUOTES.sub("", text))
    lines = [line.strip() for line in first_lines(text)]
    table = find_table(text, is_csv=False, may_be_glossary=False)
    if table.shape == "table" and (len(table.rows) > 1 or _has_heading(table)):
        return table
    if table.possible_separator in (",", ";") and _has_heading(table := split_table(text, table.possible_separator)):
        return table
    if len(lines) > 1 and all(script_of(line) == "wide" for line in lines) and not re.search("[,;，；、]", text):
        # Chinese is written without spaces, so there a space separates columns.
        table = split_table(text, " ")
        widths = {len(row.filled) for row in table.rows[-2:]}
        if min(widths) > 1 and (_has_heading(table) or len({len(row.filled) for row in table.rows}) == 1):
            return table
    pieces = [piece.strip().strip('"') for piece in re.split("[\n\t;；、]", text) if piece.strip()]
    # "Lee, Ann" is one name, unless some line shows that commas stand between names.
    is_inverted = len(pieces) > 1 and all(it.count(",") < 2 and not it.endswith(",") for it in pieces)
    if not is_inverted or "，" in text or script_of(pieces[-1]) == "wide":
        pieces = [row.cells[0] for row in split_table(text, LIST).rows]
    names = [name for piece in pieces for name in _NEXT_NAME.split(piece.strip())]
    whole = lines_of(text)
    sheet = Sheet("lines", whole, "") if names == [row.cells[0].strip().strip('"') for row in whole] else listed(names)
    if sheet.separator == "" and "," in text and not any(map(OF_CLASSES.role, lines)):
        sheet.possible_separator = ","
    return sheet


def _has_heading(table: Sheet) -> bool:
    top = [row.filled for row in table.rows[: MAX_TITLE_ROWS + 1]]
    return any(len(cells) > 1 and any(map(OF_CLASSES.role, cells[:50])) for cells in top)
