"""Texts that come with lines which are not part of them: subtitles, and Project Gutenberg's books."""

import html
import re

from quickhit.text.reader.sheet import Row, Sheet, lines_of

_TIMES = re.compile(r"(?m)^ *(?:\d+:)?\d\d?:\d\d[.,]\d{1,3} *--> *\d")
_STYLE = re.compile(r"</?[\w.][^<>]*>|\{\\[^{}]*\}")
_LYRIC = re.compile(r"(?m)^(?:\[\d{1,3}:\d\d(?:[.:]\d{1,3})?\])+")
_BOOK_EDGE = re.compile(r"(?i)\*\*\* ?(START|END) OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*\*\*")
# The first cue comes after a header and styles at most.
_OPENING_CHARACTERS = 5000


def read_subtitles(text: str) -> Sheet | None:
    opening = text[:_OPENING_CHARACTERS]
    are_lyrics = 2 * len(_LYRIC.findall(opening)) > sum(not it.endswith("]") for it in opening.split("\n") if it)
    if not (are_lyrics or _TIMES.search(opening)):
        return None
    sheet = Sheet("subtitles", lines_of(text), "")
    # The words of a cue follow its times, up to an empty line or the next cue's number.
    words_at = 0
    for index, (number, [line]) in enumerate(sheet.rows):
        words = ""
        if are_lyrics:
            words = line[times.end() :] if (times := _LYRIC.match(line)) else ""
        elif _TIMES.match(line):
            if number == words_at and sheet.rows[index - 1].cells[0].isdigit():
                sheet.notes.add(number - 1)
            words_at = number + 1
        elif number == words_at:
            words, words_at = line, number + 1
        if words := html.unescape(_STYLE.sub("", words)).strip():
            sheet.rows[index] = Row(number, [words])
        else:
            sheet.notes.add(number)
    return sheet


def read_book(text: str) -> Sheet | None:
    edges = {edge[1].upper(): edge for edge in _BOOK_EDGE.finditer(text)}
    if not edges:
        return None
    before = text.count("\n", 0, edges["START"].end()) + 1 if "START" in edges else 0
    after = text.count("\n", 0, edges["END"].start()) + 1 if "END" in edges else len(text)
    rows = lines_of(text)
    return Sheet("book", rows, "", notes={row.number for row in rows if not before < row.number < after})
