"""All that a room has played, as the rows of an export."""

from collections.abc import AsyncIterator

import msgspec

from quickhit.engine.pacing import pause_if_due
from quickhit.gradebook.book import NOBODY, Book
from quickhit.gradebook.table import Row, Table, row_of_result


async def rows_by_match(book: Book, table: Table) -> AsyncIterator[list[Row]]:
    """Oldest first. A kept room has results, which outlive replays. What was played before is only in replays."""
    pupils = [NOBODY, *book.names]
    if match := await anext((it async for it in book.matches(pupils) if not it[0].result.is_set_work), None):
        record = await book.archive.record(match[0].result.match, with_events=False)
        earlier = await _from_replays(book, table, record.previous if record else None, match[0].result.number - 1)
    else:
        earlier = await _from_replays(book, table, book.last_match, book.played)
    while earlier:
        await pause_if_due()
        yield earlier.pop()
    async for match in book.matches(pupils):
        yield [row_of_result(it, pupil, book) for pupil, it in match if not it.struck]


async def _from_replays(book: Book, table: Table, match: str | None, number: int) -> list[list[Row]]:
    """This match, which has this number, and then those before it."""
    found = []
    while match and (record := await book.archive.record(match, with_events=False)):
        summary = msgspec.json.decode(record.summary)
        # A class's match that has no results was played by pupils who have been deleted.
        if "class" not in summary:
            found.append(table.rows_of_summary({"number": number} | summary))
        match, number = record.previous, number - 1
        await pause_if_due()
    return found
