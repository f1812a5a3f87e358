"""The lists that a rule file names. Nobody sees a preview of these, so a doubt is a refusal."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from quickhit.text import prose
from quickhit.text.characters import BadText
from quickhit.text.lines import clean_meaning
from quickhit.text.reader.columns import names_the_words
from quickhit.text.reader.files import OF_RULE_FILES, decode_file
from quickhit.text.reader.reading import MAX_LIST_BYTES, Choices, Reading, part_of
from quickhit.text.reader.tables import GAP

MAX_RULES_BYTES = 1 << 20

# A list of code or of odd sentences can look like another format.
_MAY_BE_LINES = ("json", "json_shape", "json_entry", "markup", "quote")
_AS_LINES = 'if each whole line is an entry, set separator = "none"'


class WordList(NamedTuple):
    words: list[str]
    hints: list[str]
    """One for each word, or none at all."""


class ListFiles:
    """Reads one rule file and the files beside it. A method takes the keys that it uses out of `table`."""

    def __init__(self, rule_file: Path, notes: list[str], encoding: str | None = None) -> None:
        """What is guessed is added to `notes`, for whoever starts the server."""
        self._rule_file, self._notes, self._encoding = rule_file, notes, encoding

    def rules_text(self) -> str:
        text, encoding = decode_file(_read(self._rule_file, MAX_RULES_BYTES), self._encoding, OF_RULE_FILES)
        if encoding and not self._encoding:
            self._notes.append(f"{self._rule_file} was read as {encoding}. If that is wrong, save it as UTF-8.")
        return text

    def word_list(self, table: dict[str, Any], key: str) -> WordList:
        with self._reading(table, key, is_prose=False) as (reading, choices):
            rows = reading.entries[part_of(choices.part, len(reading.entries))]
            return WordList(reading.words(rows), reading.meanings(rows))

    def passages(self, table: dict[str, Any], key: str, longest: int, each_line: bool = False) -> list[str]:
        with self._reading(table, key, is_prose=True) as (reading, choices):
            passages = reading.passages(longest, each_line)
            return [prose.compose(passage) for passage in passages[part_of(choices.part, len(passages))]]

    @contextmanager
    def _reading(self, table: dict[str, Any], key: str, is_prose: bool) -> Iterator[tuple[Reading, Choices]]:
        name = table.pop(key, None)
        if not isinstance(name, str):
            raise ValueError(f"{key}: expected the name of a file")
        choices = msgspec.convert({it: table.pop(it) for it in Choices.__struct_fields__ if it in table}, Choices)
        choices = replace(choices, encoding=choices.encoding or self._encoding)
        # A rule file written on Windows should work on every server.
        path = self._rule_file.parent / name.replace("\\", "/")
        try:
            text, encoding = decode_file(_read(path, MAX_LIST_BYTES), choices.encoding)
            if encoding and not choices.encoding:
                self._notes.append(f"{path} was read as {encoding}. If that is wrong, set `encoding` in its rule file.")
            reading = Reading(text, choices, path.name, is_prose)
            if reading.sheet.separator == GAP and choices.separator is None:
                # Such lines may well be meant whole, and a rule file's game and leaderboard must not change.
                reading = Reading(text, choices := replace(choices, separator="none"), path.name)
                self._notes.append(f'{path}: each line is one entry. For words and meanings, set separator = "gap".')
            _refuse_doubts(reading, choices)
            yield reading, choices
        except ValueError as error:
            may_be_lines = isinstance(error, BadText) and error.code in _MAY_BE_LINES
            raise ValueError(f"{key}: {name!r}: {error}{f'; {_AS_LINES}' if may_be_lines else ''}") from None
        if len(reading.names) > 1:
            word, meaning = reading.columns
            start = f"{reading.sheet.unit} {reading.entries[0].number}"
            means = "" if meaning is None else f", and meanings from column {meaning + 1}"
            self._notes.append(f"{path}: words are from column {word + 1}{means}, starting at {start}.")


def _refuse_doubts(reading: Reading, choices: Choices) -> None:
    if reading.is_heading_unclear:
        row = reading.sheet.rows[reading.top.heading - 1]
        raise BadText(
            f"line {row.number} ({clean_meaning(', '.join(row.filled))[:60]!r}) may be a heading or an entry; "
            f"set heading = true or heading = false, or, {_AS_LINES}"
        )
    names = reading.sheet.names if reading.sheet.unit == "entry" else []
    if choices.word_column is None and len(names) > 1 and not any(map(names_the_words, names)):
        raise BadText(f"set word_column to the field that holds the words: {', '.join(map(repr, reading.names))}")


def _read(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise BadText(f"cannot be read: {error.strerror}") from None
    if len(data) > limit:
        raise BadText(f"the file is larger than {limit >> 20} MiB")
    return data
