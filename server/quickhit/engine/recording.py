"""The public messages of the live match, which become its replay.

A long one is compressed piece by piece as it grows, so that neither a checkpoint nor its end is much work at once.
"""

import struct
import zlib

from msgspec import Struct

from quickhit.store.base import GZIP_HEADER

# Compressing this much takes about a millisecond.
PIECE_BYTES = 128 << 10


class Packed(Struct, frozen=True, gc=False):
    """The beginning of a record, as a gzip stream that is still open. Checkpoints hold it."""

    pieces: tuple[bytes, ...] = ()
    crc: int = 0
    size: int = 0

    def plus(self, data: bytes | bytearray | memoryview, is_last: bool = False) -> "Packed":
        deflate = zlib.compressobj(3, wbits=-zlib.MAX_WBITS)
        piece = deflate.compress(data) + deflate.flush(zlib.Z_FINISH if is_last else zlib.Z_SYNC_FLUSH)
        return Packed((*self.pieces, piece), zlib.crc32(data, self.crc), self.size + len(data))

    def closed_with(self, summary: bytes) -> bytes:
        """The whole record, gzipped."""
        whole = self.plus(b"]," + summary[1:], is_last=True)
        return b"".join((GZIP_HEADER, *whole.pieces, struct.pack("<II", whole.crc, whole.size % 2**32)))


OPENING = Packed().plus(b'{"events":[')


class Recording:
    __slots__ = ("_kept", "at", "data", "packed")

    def __init__(self, data: bytes = b"", packed: Packed | None = None) -> None:
        self.packed = packed
        self.data = bytearray(data)
        """What follows `packed`: JSON objects, each followed by a comma. Checkpoints hold it in this form."""
        self.at = 0
        """Of the event being told, in milliseconds from the start of the match."""
        self.keep()

    def begin(self) -> None:
        self.packed, self.data, self.at = None, bytearray(), 0

    def add(self, payload: bytes) -> None:
        if len(self.data) > PIECE_BYTES:
            self.packed, self.data = (self.packed or OPENING).plus(self.data), bytearray()
        # Spliced into the bytes that were sent: encoding each message again with its time costs 1.6 µs, not 0.3.
        self.data += b'{"at":%d,%b,' % (self.at, payload[1:])

    def stored_size(self) -> int:
        return len(self.data) + (sum(map(len, self.packed.pieces)) if self.packed else 0)

    def finish(self, summary: bytes) -> bytes:
        """A `Record`'s events."""
        last = self.data[:-1]
        events = self.packed.plus(last).closed_with(summary) if self.packed else b"[" + last + b"]"
        self.begin()
        return events

    def keep(self) -> None:
        self._kept = (self.packed, self.data, len(self.data))

    def undo(self) -> None:
        self.packed, self.data, length = self._kept
        del self.data[length:]
        self.at = 0
