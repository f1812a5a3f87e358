"""A class's lessons and results, in pages that are well under what a socket may leave unread."""

from collections.abc import AsyncIterator

from quickhit.entries import time_key
from quickhit.gradebook import figures
from quickhit.gradebook.book import NOBODY, Book, following, unless_copied
from quickhit.protocol import ClassHistory, ClassResult, Lesson, PupilHistory, Refused, Results, ResultsRequest, encode
from quickhit.rooms.commands import Filed

# A page has whole lessons, or whole matches, and at least one.
BYTES_A_PAGE = 256 << 10


async def class_history(book: Book, before: int | None) -> ClassHistory:
    return ClassHistory(*await _page(figures.of_class(book, before)))


async def pupil_history(book: Book, pupil: str, before: int | None) -> PupilHistory:
    return PupilHistory(*await _page(figures.of_pupil(book, pupil, before)))


async def _page(newest_first: AsyncIterator[list[Lesson]]) -> tuple[list[Lesson], int | None]:
    """Gives the newest lessons, oldest first, and the `before` of the next page."""
    page: list[Lesson] = []
    size = 0
    async for parts in newest_first:
        if (size := size + len(encode(parts))) > BYTES_A_PAGE and page:
            return page, page[0].began
        page[:0] = parts
    return page, None


async def results(book: Book, request: ResultsRequest, since: int) -> Results:
    if request.pupil and request.pupil not in book.names:
        raise Refused("no_such_pupil", "That name is not on the roster.")
    after = request.after or ""
    if not (after.isascii() and after.isprintable()):
        raise Refused("bad_message", "`after` is the `more` of an earlier answer.")
    ends = {lesson.began: end for lesson, end in await book.lessons()}
    began = max(ends, default=None) if request.lesson is None else request.lesson
    if began is None:
        return Results([])
    if began not in ends:
        raise Refused("bad_message", "`lesson` is the `began` of one of this class's lessons.")
    pupils = [NOBODY, *book.names] if request.pupil is None else [request.pupil]
    page: list[ClassResult] = []
    size = 0
    async for match in book.matches(pupils, max(after, time_key(max(began + 1, since))), ends[began]):
        wanted = (it for it in match if request.player in (None, "", it.result.player))
        if shown := [_shown(it) for it in wanted if it.result.counts and not it.result.bot]:
            if (size := size + len(encode(shown))) > BYTES_A_PAGE and page:
                return Results(page, after)
            page += shown
            after = following(match[0].result)
    return Results(page)


def _shown(filed: Filed) -> ClassResult:
    it = filed.result
    return ClassResult(
        it.id, it.match, it.number, it.ended, it.game, it.rules, it.player, it.label, it.rank, it.score,
        filed.pupil or None, unless_copied(it.variant.get("mode")), it.unit, it.trusted_speed,
        it.accuracy, it.untrusted, it.struck, it.known, it.asked,
        step=it.columns.get("step"), stars=it.columns.get("stars"),
    )  # fmt: skip
