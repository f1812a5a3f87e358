"""A list as the lobby shows it to its host. As a program, this reads one from standard input."""

import sys
from pathlib import PurePath
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from quickhit.text import prose
from quickhit.text.characters import BadText
from quickhit.text.keyboards import hard_characters
from quickhit.text.lines import clean_meaning
from quickhit.text.reader.files import ENCODINGS, decode_file
from quickhit.text.reader.reading import Choices, Reading, part_of
from quickhit.text.reader.sheet import SAMPLE_ROWS
from quickhit.text.reader.tables import SEPARATORS

# What one message can carry to a room.
MAX_ENTRIES = 500
MAX_ENTRY_BYTES = 48 << 10
# Of a book that is longer than that, a lesson's worth.
USUAL_PART = 50
MAX_NAME = 40


class Query(Choices, frozen=True, kw_only=True, forbid_unknown_fields=True):
    kind: Literal["words", "text"] = "words"
    file: Annotated[str, Meta(max_length=255)] = ""
    longest: Annotated[int, Meta(ge=20, le=10_000)] = 1000


def preview(data: bytes, query: Query) -> dict[str, Any]:
    """A refusal comes with all that was found before it, so that the host can choose otherwise."""
    found: dict[str, Any] = {"name": clean_meaning(PurePath(query.file).stem)[:MAX_NAME].strip()}
    found |= {"encodings": list(ENCODINGS.values()), "separators": list(SEPARATORS)}
    try:
        text, found["encoding"] = decode_file(data, query.encoding)
        reading = Reading(text, query, query.file, is_prose=query.kind == "text")
        found |= _layout(reading)
        word, meaning = reading.columns
        found |= {"word_column": word + 1, "meaning_column": 0 if meaning is None else meaning + 1}
        (_add_passage if query.kind == "text" else _add_words)(found, reading, query)
    except BadText as error:
        found |= {"error": f"{str(error)[0].upper()}{str(error)[1:]}.", "code": error.code, "values": error.values}
    return found


def _layout(reading: Reading) -> dict[str, Any]:
    sheet, rows = reading.sheet, reading.rows[:SAMPLE_ROWS]
    samples = [next((row.cell(at) for row in rows if row.cell(at).strip()), "") for at in range(len(reading.names))]
    layout = {
        "shape": sheet.shape,
        "separator": next((name for name, mark in SEPARATORS.items() if mark == sheet.separator), None),
        "columns": [
            {"name": name, "sample": clean_meaning(reading.shown(sample))[:40]}
            for name, sample in zip(reading.names, samples, strict=True)
        ],
        "above": [clean_meaning(", ".join(row.filled))[:60] for row in reading.above],
    }
    if not reading.top.heading:
        return layout
    row = clean_meaning(", ".join(sheet.rows[reading.top.heading - 1].filled))[:60]
    return layout | {"heading": {"row": row, "used": reading.has_heading, "clear": reading.top.is_clear}}


def _add_words(found: dict[str, Any], reading: Reading, query: Query) -> None:
    entries = reading.entries
    found |= {"total": len(entries), "wordless": len(reading.rows) - len(entries)}
    parts = [query.part] if query.part else [(1, USUAL_PART)]
    if not query.part and len(entries) <= MAX_ENTRIES:
        parts.insert(0, (1, MAX_ENTRIES))
    for wanted in parts:
        part = part_of(wanted, len(entries))
        found["part"], rows = [part.start + 1, part.stop], entries[part]
        if len(rows) > MAX_ENTRIES:
            raise BadText(
                f"a room takes at most {MAX_ENTRIES} entries; choose a smaller part", "many", most=MAX_ENTRIES
            )
        words, hints = reading.words(rows), reading.meanings(rows)
        if len(msgspec.json.encode([words, hints])) - 3 * len(words + hints) <= MAX_ENTRY_BYTES:
            found |= {"words": words, "hints": hints, "hard": _hard(words)}
            return
    raise BadText(f"a room takes at most {MAX_ENTRY_BYTES >> 10} KiB of entries; choose a smaller part", "heavy")


def _add_passage(found: dict[str, Any], reading: Reading, query: Query) -> None:
    passages = reading.passages(query.longest)
    found["total"] = len(passages)
    at = part_of(query.part, len(passages)).start
    found["part"] = [at + 1, at + 1]
    text = prose.compose(passages[at])
    found |= {"text": text, "hard": _hard(text.split(" "))}


def _hard(words: list[str]) -> dict[str, dict[int, str]]:
    return {"strict": hard_characters(words, lenient=False), "lenient": hard_characters(words, lenient=True)}


def answer(data: bytes, query: Query) -> bytes:
    return msgspec.json.encode(preview(data, query))


if __name__ == "__main__":
    asked = msgspec.json.decode(sys.stdin.buffer.readline(), type=Query)
    sys.stdout.buffer.write(answer(sys.stdin.buffer.read(), asked))
