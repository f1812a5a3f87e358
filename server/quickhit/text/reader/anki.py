"""Anki's plain-text exports: header lines, then a table whose cells may be HTML."""

import re
from html import unescape

from quickhit.text.reader.sheet import SAMPLE_ROWS, Row, Sheet
from quickhit.text.reader.tables import SEPARATORS, split_rows

_KEYS = "separator|html|tags|columns|notetype|deck|if matches|(?:notetype|deck|tags|guid) column"
_HEADER = re.compile(rf"\s*#({_KEYS}):([^\n]*)(?:\n|\Z)")
_MEDIA = re.compile(r"\[sound:[^\]\[]*\]")
_CLOZE = re.compile(r"\{\{c\d+::([^{}]*?)(?:::[^{}:]*)?\}\}")
_MARKUP = re.compile(r"[^<>\s]</(?:b|i|u|div|span|font)>|\w<br ?/?>\w|\w&nbsp;|\[sound:")
# No pattern looks past the next `<`, or for an end that may never come, so each takes linear time.
_TAG = re.compile(r"<(?:/?[a-zA-Z]|!)[^<>]*>")
_BLOCK = re.compile(r"(?i)</?(?:br|div|p|li|tr|hr)\b[^<>]*>")
_UNSEEN = re.compile(r"(?is)<(?:style|script|rt|rp)\b[^<>]*>.*?(?:</(?:style|script|rt|rp|ruby)>|\Z)")


def read_anki(text: str) -> Sheet | None:
    headers, end = {}, 0
    while header := _HEADER.match(text, end):
        headers[header[1]], end = header[2], header.end()
    if not headers:
        return None
    named = headers.get("separator", "tab")
    separator = SEPARATORS.get(named.lower().strip(" \t,;")) or named.strip(' "')[:1] or "\t"
    sheet = Sheet("anki", split_rows("\n" * text.count("\n", 0, end) + text[end:], separator), separator)
    # Anki takes any other line that starts with # for a comment. Its cards' cloze marks are there without HTML too.
    sheet.notes = {row.number for row in sheet.rows if len(row.cells) == 1 and row.cells[0].startswith("#")}
    if "{{c" in text:
        sheet.rows = [Row(row.number, [_CLOZE.sub(r"\1", cell) for cell in row.cells]) for row in sheet.rows]
    sheet.names = headers["columns"].split(separator) if "columns" in headers else []
    columns = (re.match(r" *([0-9]{1,3})", value) for key, value in headers.items() if key.endswith(" column"))
    sheet.bookkeeping = {int(column[1]) - 1 for column in columns if column}
    sheet.is_html = headers["html"].strip().lower().startswith("true") if "html" in headers else has_markup(sheet)
    return sheet


def has_markup(sheet: Sheet) -> bool:
    """Older exports have no header lines. A list that teaches tags has them bare, and is left alone."""
    return sheet.separator == "\t" and any(
        _MARKUP.search(cell) for row in sheet.rows[:SAMPLE_ROWS] for cell in row.cells
    )


def plain_text(html: str) -> str:
    """What a card shows, with a line for each block."""
    text = unescape(_TAG.sub("", _BLOCK.sub("\n", _UNSEEN.sub("", html))))
    return _CLOZE.sub(lambda cloze: cloze[1], _MEDIA.sub("", text))
