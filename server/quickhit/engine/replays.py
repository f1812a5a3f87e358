"""Reading finished matches. A replay can be tens of megabytes, so all work on one is done off the loop or in slices."""

import asyncio
import zlib
from collections.abc import AsyncIterator, Sequence
from functools import partial
from typing import NamedTuple

import msgspec

from quickhit.engine.pacing import pause_if_due
from quickhit.engine.recording import OPENING, Packed
from quickhit.store.base import Archive, Record

SLICE_BYTES = 64 << 10
# A class opens its replay within seconds, and all of them share one reading.
SHARED_SECONDS = 10
MAX_SHARED_BYTES = 32 << 20
PIECES_A_READ = 32


class _Owner(msgspec.Struct, rename={"room": "class"}):
    room: str | None = None


class Replay(NamedTuple):
    gzipped: bytes
    class_room: str | None


def class_of(record: Record) -> str | None:
    """The id of the class that played it, if one did."""
    return msgspec.json.decode(record.summary, type=_Owner).room


def beginning_of(record: Record) -> Packed | None:
    return msgspec.json.decode(record.events, type=Packed) if record.events.startswith(b"{") else None


def gzipped(record: Record, stored: Sequence[bytes] = ()) -> bytes:
    """The public record, as it is served."""
    packed = beginning_of(record) or OPENING.plus(memoryview(record.events)[1:-1])
    return packed.closed_with(record.summary, stored)


async def unzipped(data: bytes) -> AsyncIterator[bytes]:
    inflate = zlib.decompressobj(wbits=16 + zlib.MAX_WBITS)
    for at in range(0, len(data), SLICE_BYTES):
        rest = data[at : at + SLICE_BYTES]
        while piece := inflate.decompress(rest, SLICE_BYTES):
            yield piece
            rest = inflate.unconsumed_tail
            await pause_if_due()


class Replays:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._one_at_a_time = asyncio.Lock()
        self._shared: dict[str, Replay] = {}

    async def get(self, match: str) -> Replay | None:
        if shared := self._shared.get(match):
            return shared
        async with self._one_at_a_time:
            if match not in self._shared and (replay := await self._read(match)):
                room_left = MAX_SHARED_BYTES - len(replay.gzipped)
                while self._shared and sum(len(it.gzipped) for it in self._shared.values()) > room_left:
                    del self._shared[next(iter(self._shared))]
                self._shared[match] = replay
                asyncio.get_running_loop().call_later(SHARED_SECONDS, partial(self._shared.pop, match, None))
            return self._shared.get(match)

    async def drop(self, match: str) -> None:
        """The match has been rewritten or deleted. It waits for a reading under way, which may have the old one."""
        async with self._one_at_a_time:
            self._shared.pop(match, None)

    async def _read(self, match: str) -> Replay | None:
        if (record := await self._archive.record(match)) is None:
            return None
        keys = packed.stored if (packed := beginning_of(record)) else ()
        stored: list[bytes] = []
        for at in range(0, len(keys), PIECES_A_READ):
            stored += await self._archive.pieces(match, keys[at : at + PIECES_A_READ])
        # Pieces are missing only from a match that is being pruned.
        if len(stored) != len(keys):
            return None
        return Replay(await asyncio.to_thread(gzipped, record, stored), class_of(record))
