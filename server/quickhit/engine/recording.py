"""The public messages of the live match, which become its replay.

A long one is compressed and stored piece by piece as it grows, so that neither a checkpoint nor its end is much work
at once, for the event loop or for the store.
"""

import struct
import zlib
from collections.abc import Callable, Iterable
from hashlib import blake2s

from msgspec import Struct

from quickhit.protocol import encode
from quickhit.store.base import Piece

# Compressing this much takes about a millisecond.
PIECE_BYTES = 128 << 10
GZIP_HEADER = b"\x1f\x8b\x08\0\0\0\0\0\0\xff"


class Packed(Struct, frozen=True, gc=False):
    """The beginning of a record, as a gzip stream that is still open. Checkpoints and records hold it."""

    pieces: tuple[bytes, ...] = ()
    crc: int = 0
    size: int = 0
    stored: tuple[str, ...] = ()
    """The keys of the pieces before `pieces`, which the store keeps apart."""

    def plus(self, data: bytes | bytearray | memoryview, is_last: bool = False) -> "Packed":
        deflate = zlib.compressobj(3, wbits=-zlib.MAX_WBITS)
        piece = deflate.compress(data) + deflate.flush(zlib.Z_FINISH if is_last else zlib.Z_SYNC_FLUSH)
        return Packed((*self.pieces, piece), zlib.crc32(data, self.crc), self.size + len(data), self.stored)

    def closed_with(self, summary: bytes, stored: Iterable[bytes] = ()) -> bytes:
        """The whole record, gzipped."""
        whole = self.plus(b"]," + summary[1:], is_last=True)
        return b"".join((GZIP_HEADER, *stored, *whole.pieces, struct.pack("<II", whole.crc, whole.size % 2**32)))


OPENING = Packed().plus(b'{"events":[')


class Recording:
    __slots__ = ("_earlier", "_kept", "_opening", "at", "data", "packed")

    def __init__(self, data: bytes = b"", packed: Packed | None = None) -> None:
        self.packed = packed
        self.data = bytearray(data)
        """What follows `packed`: JSON objects, each followed by a comma. Checkpoints hold it in this form."""
        self._earlier: tuple[Packed | None, bytearray] | None = None
        """What `undo` goes back to, if `packed` has changed or a match began since `keep`."""
        self._kept = len(data)
        self.move_to(0)

    def move_to(self, at: int) -> None:
        """The time of the event being told, in milliseconds from the start of the match."""
        self.at, self._opening = at, b'{"at":%d,' % at

    def begin(self) -> None:
        self._go_on_from(None)
        self.move_to(0)

    def _go_on_from(self, packed: Packed | None) -> None:
        self._earlier = self._earlier or (self.packed, self.data)
        self.packed, self.data = packed, bytearray()

    def add(self, payload: bytes) -> None:
        if len(self.data) > PIECE_BYTES:
            self._go_on_from((self.packed or OPENING).plus(self.data))
        # Spliced into the bytes that were sent: encoding each message again with its time costs 1.6 µs, not 0.3.
        self.data += payload.replace(b"{", self._opening, 1) + b","

    def rewrite(self, change: Callable[[bytes], bytes]) -> None:
        """Changes what is not yet compressed."""
        data = change(bytes(self.data))
        self._go_on_from(self.packed)
        self.data += data

    def hand_over(self, match: str) -> list[Piece]:
        """The pieces that are yet to be stored. Two nodes may cut a replay differently, so a key is of the content."""
        packed = self.packed
        if not (packed and packed.pieces):
            return []
        pieces = [Piece(match, blake2s(data, digest_size=8).hexdigest(), data) for data in packed.pieces]
        self._earlier = self._earlier or (packed, self.data)
        self.packed = Packed((), packed.crc, packed.size, (*packed.stored, *(piece.key for piece in pieces)))
        return pieces

    def finish(self) -> bytes:
        """A `Record`'s events."""
        last = self.data[:-1]
        events = encode(self.packed.plus(last)) if self.packed else b"[" + last + b"]"
        self.begin()
        return events

    def keep(self) -> None:
        self._earlier = None
        self._kept = len(self.data)

    def undo(self) -> None:
        self.packed, self.data = self._earlier or (self.packed, self.data)
        del self.data[self._kept :]
        self._earlier = None
        self.move_to(0)
