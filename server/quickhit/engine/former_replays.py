"""Taking names out of a stored match. A replay can be tens of megabytes, so it is read a piece at a time.

The pieces before the first one with such a name stay as they are. In a typing game that is all but the last.
"""

import zlib
from collections.abc import AsyncIterator, Container

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from quickhit.engine.pacing import pause_if_due
from quickhit.engine.recording import OPENING, PIECE_BYTES, Packed
from quickhit.engine.replays import PIECES_A_READ, beginning_of
from quickhit.protocol import FORMER_PLAYER, encode
from quickhit.rooms import former
from quickhit.rooms.state import Placing
from quickhit.store.base import Record, Store


class _Summary(msgspec.Struct):
    standings: list[Placing]


class _PieceGone(Exception):
    """The match was rewritten or pruned while it was read."""


async def erase_names(store: Store, match: str, players: Container[str] | None) -> None:
    """With None, it is for the players whom its standings no longer name.

    The store takes the new record only if the summary is still as it was read. So that this suffices where two nodes
    rewrite one match, each also erases the names that the summary lacks already.
    """
    while record := await store.record(match):
        await pause_if_due()
        standings = msgspec.json.decode(record.summary, type=_Summary).standings
        nameless = {it.player for it in standings if it.label == FORMER_PLAYER}
        gone = nameless | {it.player for it in standings if players is not None and it.player in players}
        if players is not None and gone == nameless:
            return
        goes = former.among(gone)
        try:
            events = await _events_without(store, record, goes)
        except _PieceGone:
            if await store.record(match) == record:
                return  # It is being pruned, and is served no longer.
            continue
        parts = msgspec.json.decode(record.summary, type=dict[str, Raw])
        parts["standings"] = Raw(former.without_names(parts["standings"], goes))
        rewritten = replace(record, summary=encode(parts), events=encode(events))
        if await store.replace_record(rewritten, record.summary, events.stored):
            return


async def _events_without(store: Store, record: Record, goes: former.Goes) -> Packed:
    packed = beginning_of(record)
    if packed is None:
        return await _packed_without(record.events, goes)
    rebuilt, keys = Packed(), iter(packed.stored)
    async for piece in _pieces(store, record.id, packed):
        await pause_if_due()
        text, key = zlib.decompressobj(-zlib.MAX_WBITS).decompress(piece), next(keys, None)
        if (changed := former.messages_without_names(text, goes)) != text:
            rebuilt = rebuilt.plus(changed)
            continue
        rebuilt = replace(rebuilt, crc=zlib.crc32(text, rebuilt.crc), size=rebuilt.size + len(text))
        if key and not rebuilt.pieces:
            rebuilt = replace(rebuilt, stored=(*rebuilt.stored, key))
        else:
            rebuilt = replace(rebuilt, pieces=(*rebuilt.pieces, piece))
    return rebuilt


async def _pieces(store: Store, match: str, packed: Packed) -> AsyncIterator[bytes]:
    """Each can be inflated by itself, and holds whole messages."""
    for at in range(0, len(packed.stored), PIECES_A_READ):
        keys = packed.stored[at : at + PIECES_A_READ]
        if len(found := await store.pieces(match, keys)) < len(keys):
            raise _PieceGone
        for piece in found:
            yield piece
    for piece in packed.pieces:
        yield piece


async def _packed_without(events: bytes, goes: former.Goes) -> Packed:
    """For a record whose events are one JSON array."""
    packed, text = OPENING, bytearray()
    for message in msgspec.json.decode(events, type=list[Raw]):
        if len(text) > PIECE_BYTES:
            packed, text = packed.plus(former.messages_without_names(bytes(text), goes)), bytearray()
            await pause_if_due()
        text += message
        text += b","
    return packed.plus(former.messages_without_names(bytes(text[:-1]), goes))
