"""A websocket client at the level of frames, for what a well-behaved library will not do."""

import asyncio
import json
import socket
from urllib.parse import urlsplit

from websockets.frames import Frame, Opcode

PATIENCE = 10
HANDSHAKE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec_WebSocket_Key": "AAAAAAAAAAAAAAAAAAAAAA==",
    "Sec_WebSocket_Version": "13",
}


def request(path, method="GET", **headers):
    headers = {"Host": "localhost"} | {key.replace("_", "-"): value for key, value in headers.items()}
    lines = [f"{method} /{path} HTTP/1.1", *(f"{key}: {value}" for key, value in headers.items()), "", ""]
    return "\r\n".join(lines).encode()


def handshake(path="ws", **changes):
    return request(path, **HANDSHAKE | changes)


def frame(opcode, data=b"", fin=True):
    """Masked with zeros, and not checked, so that it can be malformed."""
    size = len(data)
    length = bytes([0x80 | size]) if size < 126 else b"\xff" + size.to_bytes(8)
    return bytes([0x80 * fin | opcode]) + length + bytes(4) + data


def text(type, **fields):
    return frame(Opcode.TEXT, json.dumps({"type": type, **fields}).encode())


async def exchange(url, data):
    """All that the server sends for these bytes, until it closes. A request is followed by a half-close."""
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(url).port)
    try:
        if data:
            writer.write(data)
            writer.write_eof()
        return await asyncio.wait_for(reader.read(), PATIENCE)
    finally:
        writer.close()


class Wire:
    """It reads, and answers pings, only while a test waits on it. `pong_delay` maps a ping's number to seconds."""

    def __init__(self, reader, writer):
        self.reader, self.writer, self.write = reader, writer, writer.write
        self.pings = 0
        self.pong_delay = lambda number: 0
        self.bytes_read = 0

    @classmethod
    async def open(cls, url, receive_buffer=None, **headers):
        parts, sock = urlsplit(url), socket.socket(proto=socket.IPPROTO_TCP)
        sock.setblocking(False)
        if receive_buffer:
            sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        await asyncio.get_running_loop().sock_connect(sock, ("127.0.0.1", parts.port))
        wire = cls(*await asyncio.open_connection(sock=sock))
        wire.write(handshake(f"{parts.path[1:]}ws", **{"Host": parts.netloc} | headers))
        wire.status = int((await asyncio.wait_for(wire.reader.readuntil(b"\r\n\r\n"), PATIENCE)).split()[1])
        return wire

    def abort(self):
        self.writer.transport.abort()

    async def read_frame(self):
        first, size = await self.reader.readexactly(2)
        if size >= 126:
            size = int.from_bytes(await self.reader.readexactly(2 if size == 126 else 8))
        found = Frame(Opcode(first & 0x0F), await self.reader.readexactly(size))
        self.bytes_read += size
        if found.opcode is Opcode.PING:
            self.pings += 1
            await asyncio.sleep(self.pong_delay(self.pings))
            self.write(frame(Opcode.PONG, found.data))
        return found

    async def be_pinged(self, times):
        async with asyncio.timeout(PATIENCE):
            while self.pings < times:
                await self.read_frame()

    async def expect(self, *types):
        """The next message of one of these types. An `error` that was not asked for fails the test."""
        async with asyncio.timeout(PATIENCE):
            while True:
                found = await self.read_frame()
                assert found.opcode is not Opcode.CLOSE, f"closed: {found}"
                if found.opcode is Opcode.TEXT:
                    message = json.loads(found.data)
                    if message["type"] in types:
                        return message
                    assert message["type"] != "error", message

    async def ask(self, type, **fields):
        """The reply, which may be an `error`."""
        self.write(text(type, **fields))
        replies = {"hello": "welcome", "ping": "pong", "queue": "queued", "leave": "left"}
        return await self.expect(replies.get(type, "room"), "error")

    async def outcome(self, type, **fields):
        """The error's code, or else the reply's type."""
        reply = await self.ask(type, **fields)
        return reply["code"] if reply["type"] == "error" else reply["type"]

    async def closing(self):
        """The close code, and the frames that came before it."""
        frames = []
        async with asyncio.timeout(PATIENCE):
            while (found := await self.read_frame()).opcode is not Opcode.CLOSE:
                frames.append(found)
        return int.from_bytes(found.data[:2]), frames

    async def close_code(self):
        return (await self.closing())[0]
