"""What the owner of a list says of it. What they leave unsaid is found from the list."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from quickhit.text.characters import BadText

Kind = Literal["words", "text", "roster"]
Position = Annotated[int, Meta(ge=1)]
RowNumbers = Annotated[str, Meta(max_length=4000)]

_RANGE = re.compile(r" *([0-9]{1,7})(?: *- *([0-9]{1,7}))? *")


class Choices(Struct, frozen=True, kw_only=True):
    encoding: str | None = None
    sheet: int | str | None = None
    separator: str | None = None
    heading: bool | None = None
    word_column: int | str | None = None
    meaning_column: int | str | None = None
    skip: RowNumbers = ""
    keep: RowNumbers = ""
    part: tuple[Position, Position] | None = None
    lines: bool | None = None
    without: Annotated[str, Meta(max_length=200)] = ""


def index_of(key: str, choice: int | str, names: list[str]) -> int:
    """Of a sheet or a column, which is chosen by its name or by its number from 1."""
    folded = [name.strip().casefold() for name in names]
    if isinstance(choice, str) and choice.strip() and choice.strip().casefold() in folded:
        return folded.index(choice.strip().casefold())
    if isinstance(choice, int) and 1 <= choice <= len(names):
        return choice - 1
    named = "".join(f" or {name!r}" for name in names if name)
    raise BadText(f"{key}: expected a number from 1 to {len(names)}{named}, got {choice!r}", "choice")


def row_numbers(key: str, ranges: str, last: int) -> set[int]:
    """The numbers in `3,7-9`, up to `last`."""
    found = [_RANGE.fullmatch(part) for part in ranges.split(",") if part.strip()]
    spans = sorted((int(it[1]), int(it[2] or it[1])) for it in found if it)
    if len(spans) < len(found) or any(first > end for first, end in spans):
        raise BadText(f"{key}: expected numbers of rows, such as '3,7-9', got {ranges[:40]!r}", "choice")
    numbers: set[int] = set()
    reached = 0
    for first, end in spans:
        numbers.update(range(max(first, reached), min(end, last) + 1))
        reached = max(reached, end)
    return numbers


def part_of(part: tuple[int, int] | None, total: int) -> slice:
    """A part may run on past the end, as the last fifty of a book do."""
    first, last = part or (1, total)
    if first > min(last, total):
        message = f"part: expected the first and the last entry to use, of {total}; got {first} and {last}"
        raise BadText(message, "part", total=total)
    return slice(first - 1, min(last, total))
