"""Takes the runs that pupils have finished in their own rooms to their classes.

One append writes to one room's log, so the append that ends such a run only stores it as an entry. The class then
decides whose it is, in turn with its picks and deletions. Taking a run twice is harmless.
"""

import asyncio
from collections.abc import Awaitable, Callable

import msgspec

from quickhit.entries import HAND_INS, Entry, FinishedWork
from quickhit.protocol import Command, Refused
from quickhit.rooms.commands import HandIn
from quickhit.store.base import Archive
from quickhit.store.scanning import scan

_decode = msgspec.json.Decoder(FinishedWork).decode


class HandIns:
    def __init__(
        self, archive: Archive, ask: Callable[[str, Command], Awaitable[None]], close: Callable[[str], Awaitable[None]]
    ) -> None:
        self._archive = archive
        self._ask = ask
        self._close = close
        self._lock = asyncio.Lock()

    async def deliver(self) -> None:
        """Returns once every run that had ended before the call is filed. Call it before a pick or the work changes."""
        async with self._lock:
            async for page in scan(self._archive, HAND_INS):
                await asyncio.gather(*(self._hand_in(_decode(it.data or b"")) for it in page))
                await self._archive.put_entries([Entry(HAND_INS, it.key, None) for it in page])

    async def _hand_in(self, run: FinishedWork) -> None:
        try:
            await self._ask(run.desk.classroom, HandIn(run))
        except Refused as refusal:
            if refusal.code != "stale":
                raise
            await self._close(run.room)
