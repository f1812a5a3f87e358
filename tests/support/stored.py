"""Searching all that a test server's store holds, below the store's own interface."""

import base64
import re
import zlib
from contextlib import suppress

from support.web import eventually

_REDIS_READS = {
    b"string": ("GET",),
    b"hash": ("HGETALL",),
    b"set": ("SMEMBERS",),
    b"list": ("LRANGE", 0, -1),
    b"zset": ("ZRANGE", 0, -1),
    b"stream": ("XRANGE", "-", "+"),
    b"none": ("GET",),
}


async def _values(store):
    """Each value with where it is."""
    if store.shared:
        for key in await store._call("KEYS", "*"):
            command, *arguments = _REDIS_READS[await store._call("TYPE", key)]
            yield key.decode(), [key, await store._call(command, key, *arguments)]
    else:
        for (table,) in await store._run(store._db.rows, "SELECT name FROM sqlite_master WHERE type = 'table'"):
            yield table, await store._run(store._db.rows, f"SELECT * FROM {table}")


def _texts(value):
    """The value, and all that it holds in Base64 or compressed."""
    if isinstance(value, dict | list | tuple | set):
        for item in value.items() if isinstance(value, dict) else value:
            yield from _texts(item)
    elif isinstance(value, str):
        yield from _texts(value.encode())
    elif isinstance(value, bytes):
        yield value
        with suppress(zlib.error):
            yield zlib.decompressobj(-zlib.MAX_WBITS).decompress(value)
        for encoded in re.findall(rb"[A-Za-z0-9+/]{24,}={0,2}", value):
            with suppress(ValueError):
                yield from _texts(base64.b64decode(encoded))


async def places_of(server, name):
    """The tables or keys that hold this name."""
    values = _values(server._inner.node.store)
    return {place async for place, value in values if any(name.encode() in text for text in _texts(value))}


async def assert_gone(server, name):
    """SQLite deletes the log entries that a checkpoint has replaced with its next beat."""
    await eventually(lambda: places_of(server, name), set(), seconds=5)
