"""A test player's socket, which can be slow, can be cut, and keeps a transcript.

It stands between asyncio and `websockets`, and so needs only what those two document.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, cast

from websockets.exceptions import ConnectionClosed

from quickhit.client.socket import Socket
from quickhit.testing.transcripts import Transcript

# Only a frozen server takes so long to close its end.
CUT_SECONDS = 5
_PONG_START = b"\x8a"
BARRIER = "barrier"
"""No command has this type, and its refusal keeps its place behind the answers to all earlier commands."""
_BARRIER_END = f'-{BARRIER}"}}'


class _Delay:
    """Does things later, and never out of order."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._waiting: deque[tuple[float, Callable[[], None]]] = deque()

    def put(self, seconds: float, action: Callable[[], None]) -> None:
        if not (seconds or self._waiting):
            return action()
        self._waiting.append((self._loop.time() + seconds, action))
        if len(self._waiting) == 1:
            self._loop.call_at(self._waiting[0][0], self._release)
        return None

    def _release(self) -> None:
        _, action = self._waiting.popleft()
        if self._waiting:
            self._loop.call_at(self._waiting[0][0], self._release)
        action()


class _Diverted:
    """A transport whose writes go elsewhere."""

    def __init__(self, transport: asyncio.BaseTransport, write: Callable[[bytes], None]) -> None:
        self._transport, self.write = transport, write

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)


class Wire(Socket):
    def __init__(self, round_trip: float, transcript: Transcript, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.traffic = 0
        """How many messages have gone either way, less the barriers."""
        self.only_pongs_are_late = False
        """For a caller who counts the round trip on the server's clock. The server still measures the same."""
        self._round_trip = round_trip
        self._transcript = transcript
        self._inwards, self._outwards = _Delay(), _Delay()
        self._is_cut = False

    async def flush(self) -> None:
        """Returns when the server has read all that was sent, and all that it had sent by then has arrived."""
        with suppress(ConnectionClosed):
            await (await self.ping())

    async def cut(self) -> None:
        """Ends TCP with no close frame, and waits for the server to close its end, which shows that it knows."""
        self._is_cut = True
        with suppress(OSError, RuntimeError):  # TLS cannot half-close, and the socket may be closed already.
            async with asyncio.timeout(CUT_SECONDS):
                self.tcp.write_eof()
                await self.wait_closed()
        self.tcp.abort()

    async def send(self, message: Any, **options: Any) -> None:
        await super().send(message, **options)
        self._record("sent", message)

    async def recv(self, decode: bool | None = None) -> Any:
        self._record("got", text := await super().recv(decode))
        return text

    def _record(self, direction: str, text: object) -> None:
        if isinstance(text, str) and not text.endswith(_BARRIER_END):
            self.traffic += 1
            self._transcript.add(direction, text)

    def _one_way(self) -> float:
        return 0 if self.only_pongs_are_late else self._round_trip / 2

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(cast(asyncio.Transport, _Diverted(transport, self._depart)))
        self.tcp = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        self._inwards.put(self._one_way(), partial(self._arrive, data))

    def _arrive(self, data: bytes) -> None:
        if not self._is_cut:
            super().data_received(data)

    def eof_received(self) -> None:
        """`connection_lost` follows, behind the data that is still on its way."""

    def connection_lost(self, exc: Exception | None) -> None:
        self._inwards.put(self._one_way(), partial(super().connection_lost, exc))

    def _depart(self, frame: bytes) -> None:
        is_late_pong = self.only_pongs_are_late and frame.startswith(_PONG_START)
        self._outwards.put(self._round_trip if is_late_pong else self._one_way(), partial(self._write, frame))

    def _write(self, frame: bytes) -> None:
        if not (self._is_cut or self.tcp.is_closing()):
            self.tcp.write(frame)
