"""Reading any number of entries, a page at a time."""

from collections.abc import AsyncIterator

from quickhit.entries import Entry
from quickhit.store.base import Archive

ENTRIES_A_PAGE = 1000
# Keys are ASCII, and this sorts after any of their characters.
_LAST = "\x7f"


async def scan(
    archive: Archive, owner: str, prefix: str = "", start: str = "", end: str = _LAST, descending: bool = False
) -> AsyncIterator[list[Entry]]:
    """The entries whose keys have this prefix, and go on with text from `start` up to but not including `end`."""
    start, end = prefix + start, prefix + end
    while page := await archive.entries(owner, start, end, ENTRIES_A_PAGE, descending):
        yield page
        if len(page) < ENTRIES_A_PAGE:
            return
        # A space sorts before any character of a key.
        start, end = (start, page[-1].key) if descending else (page[-1].key + " ", end)
