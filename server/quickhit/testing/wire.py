"""A test player's socket, which can be slow, can be cut, and knows what has arrived and is still unread."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.protocol import Event

from quickhit.testing.transcripts import Transcript

# Only a frozen server takes so long to close its end.
CUT_SECONDS = 5
_PONG_START = b"\x8a"
# No command has this type, and its refusal keeps its place behind all earlier replies.
_BARRIER = '{"type":"barrier","ref":"quickhit.testing"}'
_BARRIER_END = b'"ref":"quickhit.testing"}'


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


class Wire(ClientConnection):
    def __init__(self, round_trip: float, transcript: Transcript, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.unread: deque[bytes] = deque()
        self.only_pongs_are_late = False
        """For a caller who counts the round trip on the server's clock. The server still measures the same."""
        self._round_trip = round_trip
        self._transcript = transcript
        self._inwards, self._outwards = _Delay(), _Delay()
        self._barriers: deque[asyncio.Future[None]] = deque()
        self._is_cut = False

    async def flush(self) -> None:
        """Returns when the server has read all that was sent, and all that it had sent by then has arrived."""
        with suppress(ConnectionClosed):
            await (await self.ping())

    async def await_replies(self) -> None:
        """Returns when every command sent so far is decided, and its replies have arrived."""
        self._barriers.append(passed := self.loop.create_future())
        with suppress(ConnectionClosed):
            await self.send(_BARRIER)
            await asyncio.wait([passed, self.connection_lost_waiter], return_when=asyncio.FIRST_COMPLETED)

    async def cut(self) -> None:
        """Ends TCP with no close frame, and waits for the server to close its end, which shows that it knows."""
        self._is_cut = True
        with suppress(OSError, RuntimeError):  # TLS cannot half-close, and the socket may be closed already.
            async with asyncio.timeout(CUT_SECONDS):
                self.transport.write_eof()
                await self.wait_closed()
        self.transport.abort()

    async def recv(self, decode: bool | None = None) -> Any:
        message = await super().recv(decode)
        self.unread.popleft()
        return message

    def process_event(self, event: Event) -> None:
        if isinstance(event, Frame) and event.opcode is Opcode.TEXT:
            data = bytes(event.data)
            if self._barriers and data.endswith(_BARRIER_END):
                self._barriers.popleft().set_result(None)
                return
            self.unread.append(data)
            self._transcript.add("got", data.decode())
        super().process_event(event)

    def _one_way(self) -> float:
        return 0 if self.only_pongs_are_late else self._round_trip / 2

    def data_received(self, data: bytes) -> None:
        self._inwards.put(self._one_way(), partial(self._arrive, data))

    def _arrive(self, data: bytes) -> None:
        if not self._is_cut:
            super().data_received(data)

    def eof_received(self) -> None:
        """`connection_lost` follows, behind the data that is still on its way."""

    def connection_lost(self, exc: Exception | None) -> None:
        self._inwards.put(self._one_way(), partial(super().connection_lost, exc))

    def send_data(self) -> None:
        for data in self.protocol.data_to_send():
            is_late_pong = self.only_pongs_are_late and data.startswith(_PONG_START)
            self._outwards.put(self._round_trip if is_late_pong else self._one_way(), partial(self._write, data))

    def _write(self, data: bytes) -> None:
        if not data:
            self.transport.close()
        elif not (self._is_cut or self.transport.is_closing()):
            self.transport.write(data)
