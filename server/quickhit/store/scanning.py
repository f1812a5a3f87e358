"""Reading any number of entries, a page at a time."""

from collections.abc import AsyncIterator

from quickhit.entries import Entry
from quickhit.store.base import Archive

ENTRIES_A_PAGE = 1000
# Keys are ASCII, and this sorts after any of their characters.
_LAST = "\x7f"


async def scan(
    archive: Archive,
    owner: str,
    prefix: str = "",
    start: str = "",
    end: str = _LAST,
    descending: bool = False,
    page_size: int | None = None,
) -> AsyncIterator[list[Entry]]:
    """The entries whose keys have this prefix, and go on with text from `start` up to but not including `end`."""
    start, end, page_size = prefix + start, prefix + end, page_size or ENTRIES_A_PAGE
    while page := await archive.entries(owner, start, end, page_size, descending):
        yield page
        if len(page) < page_size:
            return
        # A space sorts before any character of a key.
        start, end = (start, page[-1].key) if descending else (page[-1].key + " ", end)
