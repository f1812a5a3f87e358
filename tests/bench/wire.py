"""A websocket and HTTP client cut down to what load needs, so that it costs less than any server that it drives."""

import asyncio
import base64
import os
import re
import zlib

HOST = "127.0.0.1"
TEXT, BINARY, CLOSE, PING, PONG = 1, 2, 8, 9, 10
FINAL, COMPRESSED = 0x80, 0x40
# Not zeros, for which Node's `ws` skips the unmasking.
MASK = b"\x5a\xc3\x17\x8e"
DEFLATE_TAIL = b"\x00\x00\xff\xff"


class Spoiled(Exception):
    """The run did not go as planned, so its figures mean nothing."""


def masked(payload):
    size = len(payload)
    return (int.from_bytes(payload) ^ int.from_bytes((MASK * (size // 4 + 1))[:size])).to_bytes(size)


async def fetch(port, path, body=None, headers=""):
    reader, writer = await asyncio.open_connection(HOST, port)
    try:
        # Version 1.0 has no chunked replies, but `websockets` takes only 1.1.
        start = f"POST {path} HTTP/1.0\r\nContent-Length: {len(body)}" if body else f"GET {path} HTTP/1.1"
        writer.write(f"{start}\r\nHost: {HOST}:{port}\r\n{headers}Connection: close\r\n\r\n".encode() + (body or b""))
        head, _, content = (await reader.read()).partition(b"\r\n\r\n")
    finally:
        writer.close()
    if not head.startswith(b"HTTP/1.1 200"):
        raise Spoiled(f"{path} answered {head[:40]!r}")
    return content


class Socket(asyncio.Protocol):
    """A subclass gives `on_open` and `on_payload`."""

    def __init__(self, player):
        self.player = player
        self.tally = player.tally
        self.transport = self._deflate = self._inflate = None
        self._is_open = False
        self._unread = b""

    async def connect(self, port, path):
        self.port = port
        await asyncio.get_running_loop().create_connection(lambda: self, HOST, port)
        self.transport.write(
            f"GET {path} HTTP/1.1\r\nHost: {HOST}:{port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Key: {base64.b64encode(os.urandom(16)).decode()}\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n\r\n".encode()
        )

    def connection_made(self, transport):
        self.transport = transport

    def connection_lost(self, error):
        self.player.on_dropped()

    def data_received(self, data):
        self.tally.bytes += len(data)
        if self._unread:
            data = self._unread + data
        try:
            self._unread = self._read_frames(data) if self._is_open else self._read_handshake(data)
        except Exception as error:
            self.tally.faults.append(str(error) if isinstance(error, Spoiled) else repr(error))

    def _read_handshake(self, data):
        head, complete, rest = data.partition(b"\r\n\r\n")
        if not complete:
            return data
        if not head.startswith(b"HTTP/1.1 101"):
            raise Spoiled(f"the handshake was answered with {head[:40]!r}")
        if b"permessage-deflate" in head:
            bits = re.search(rb"client_max_window_bits=(\d+)", head)
            self._deflate = zlib.compressobj(1, wbits=-min(12, int(bits[1]) if bits else 15), memLevel=4)
            self._inflate = zlib.decompressobj(-15)
        self._is_open = True
        self.on_open()
        return self._read_frames(rest)

    def _read_frames(self, data):
        """Returns what is left over."""
        at, available = 0, len(data)
        while available - at >= 2:
            first, size, start = data[at], data[at + 1], at + 2
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > available:
                break
            at = start + size
            payload, opcode = data[start:at], first & 0x0F
            if not first & FINAL:
                raise Spoiled("a server sent a fragment, which this client cannot read")
            if opcode <= BINARY:
                self.on_payload(self._inflate.decompress(payload + DEFLATE_TAIL) if first & COMPRESSED else payload)
            elif opcode == PING:
                self.write(payload, PONG)
            elif opcode == CLOSE:
                self.transport.abort()
        return data[at:]

    def write(self, payload, opcode=TEXT):
        first = FINAL | opcode
        if self._deflate and opcode <= BINARY:
            first |= COMPRESSED
            payload = (self._deflate.compress(payload) + self._deflate.flush(zlib.Z_SYNC_FLUSH))[: -len(DEFLATE_TAIL)]
        size = len(payload)
        head = bytes((first, 0x80 | size)) if size < 126 else bytes((first, 0x80 | 126)) + size.to_bytes(2)
        if not self.transport.is_closing():
            self.transport.write(head + MASK + masked(payload))
