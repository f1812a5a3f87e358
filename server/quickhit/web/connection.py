"""A client's TCP connection: one HTTP request, or a websocket. With `frames`, all that knows `websockets`.

It drives that library's sans-I/O layer, which needs no task or queue for a connection and lets a message be
stamped in the callback that reads it.
"""

import asyncio
import logging
import os
import time
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus

from websockets.datastructures import Headers
from websockets.frames import Frame, Opcode
from websockets.http11 import Request as RawRequest
from websockets.http11 import Response as RawResponse
from websockets.protocol import SEND_EOF, State
from websockets.server import ServerProtocol

from quickhit.codec import MAX_MESSAGE_BYTES
from quickhit.players.limits import Bucket
from quickhit.players.session import Session
from quickhit.protocol import CLOSE_FLOODING, Error
from quickhit.web.frames import CLOSE, TEXT, next_frame, text_header
from quickhit.web.gate import Gate
from quickhit.web.http import Request, Response, plain

# The library logs each connection, and a traceback for some mistakes of clients.
_quiet = logging.Logger("quickhit.websockets", logging.CRITICAL)

MESSAGE_BURST = 100
# A large frame takes longer to read, so it counts as several.
BYTES_A_MESSAGE = 8 << 10
# With the rate limit off, this still bounds what can queue behind a command that awaits the store.
MAX_BACKLOG = 10_000
# Past this the peer has stopped reading. It is cut off, since a close frame would only queue behind the rest.
MAX_UNSENT_BYTES = 1 << 20
CONGESTED_BYTES = 16 << 10
ROUND_TRIP_SAMPLES = 5
# A peer is pinged after one silent tick and cut off after three, which is 10.5 to 14 seconds.
TICK_SECONDS = 3.5
SILENT_TICKS = 3
TICKS_A_SAMPLE = 4
CLOSE_SECONDS = 1
DOWNLOAD_SECONDS = 60


class Connection(asyncio.Protocol):
    __slots__ = (
        "_bucket", "_fragments", "_gate", "_is_http", "_out", "_partial_frame", "_ping", "_samples", "_session",
        "_silent_ticks", "_ticks", "_timer", "_transport", "_ws", "address", "ping_ms",
    )  # fmt: skip

    def __init__(self, gate: Gate) -> None:
        self.address = ""
        self.ping_ms = 0
        self._gate = gate
        self._ws = ServerProtocol(max_size=MAX_MESSAGE_BYTES, logger=_quiet)
        self._partial_frame = b""
        self._is_http = False
        """One request has come that is not for a socket. Whatever follows it is ignored."""
        self._session: Session | None = None
        self._out: list[bytes] = []
        self._fragments: tuple[Opcode, bytearray] | None = None
        self._ping: tuple[bytes, float] | None = None
        self._samples: list[int] = []
        self._ticks = self._silent_ticks = 0
        rate = gate.options.message_rate
        self._bucket = Bucket(MESSAGE_BURST, rate) if rate else None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport: asyncio.Transport = transport  # type: ignore[assignment]
        self._timer = asyncio.get_running_loop().call_later(self._gate.options.hello_timeout, self._too_slow)
        peer = transport.get_extra_info("peername")
        if refusal := self._gate.admit(self, peer[0] if peer else ""):
            self._respond(refusal)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._end_session()
        self._gate.release(self)

    def data_received(self, data: bytes) -> None:
        arrived, ws = self._gate.clock.now(), self._ws
        self._silent_ticks = -1
        data, self._partial_frame, at = self._partial_frame + data, b"", 0
        while at < len(data) and not (self._is_http or ws.eof_sent):
            if ws.state is State.CONNECTING:
                # By lines, so that the library gets nothing past the end of the request.
                end = data.find(b"\n", at) + 1 or len(data)
                self._parse(data[at:end], arrived)
            elif frame := next_frame(data, at):
                payload, end = frame
                if payload is not None and not self._fragments:
                    self._on_frame(Opcode.TEXT if data[at] == TEXT else Opcode.PONG, payload, True, arrived)
                    if ws.writes:
                        self._write_protocol_data()
                elif self._session or data[at] == CLOSE:
                    self._parse(data[at:end], arrived)
            else:
                self._partial_frame = data[at:]
                return
            at = end

    def _parse(self, data: bytes, arrived: int) -> None:
        ws = self._ws
        ws.receive_data(data)
        for event in ws.events_received():
            if isinstance(event, Frame):
                self._on_frame(event.opcode, bytes(event.data), event.fin, arrived)
            elif isinstance(event, RawRequest):
                self._on_request(event)
        if not ws.writes or self._is_http:
            return
        if ws.writes == [SEND_EOF] and ws.handshake_exc:
            # The library would just hang up, which a proxy takes for a dead server.
            self._respond(plain(400, "This is not a GET or HEAD request that HTTP/1.1 allows."))
        else:
            self._write_protocol_data()

    def _on_request(self, raw: RawRequest) -> None:
        headers = {name.lower(): ", ".join(raw.headers.get_all(name)) for name in raw.headers}
        request = Request(raw.method, raw.path, headers)
        if refusal := self._gate.screen(self, request):
            self._respond(refusal)
        elif self._gate.wants_socket(request):
            self._open_socket(raw)
        else:
            self._is_http = True
            self._transport.pause_reading()
            self._set_timer(DOWNLOAD_SECONDS, self.abort)
            self._gate.serve(request, self.address, self._respond)

    def _respond(self, response: Response) -> None:
        self._is_http = True
        if not self._transport.is_closing():
            headers = Headers({**response.all_headers(), "Connection": "close"})
            status = HTTPStatus(response.status)
            self._transport.resume_reading()
            self._write(RawResponse(status, status.phrase, headers, response.body).serialize())
            self._hang_up(DOWNLOAD_SECONDS if status < 400 else CLOSE_SECONDS)

    def _open_socket(self, raw: RawRequest) -> None:
        if self._ws.eof_sent:
            self._respond(plain(400, "A websocket request has no body."))
            return
        self._ws.send_response(response := self._ws.accept(raw))
        if response.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
            self._session = self._gate.sessions.open(self)
            self._send_ping()
            self._set_timer(self._gate.options.hello_timeout, self._expect_hello)

    def _on_frame(self, opcode: Opcode, data: bytes, is_final: bool, arrived: int) -> None:
        session = self._session
        if session is None:
            return
        if self._ping and data == self._ping[0] and opcode is Opcode.PONG:
            self._on_pong(self._ping[1])
        elif (
            self._bucket and not self._bucket.take(1 + len(data) // BYTES_A_MESSAGE)
        ) or session.backlog() > MAX_BACKLOG:
            self._gate.note_refusal("flooding", self.address)
            self.close(CLOSE_FLOODING, "too many messages")
        elif opcode is Opcode.TEXT and is_final:
            session.receive(data, arrived)
        elif opcode in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
            kind, whole = self._fragments = self._fragments or (opcode, bytearray())
            whole += data
            if is_final:
                self._fragments = None
                if kind is Opcode.TEXT:
                    session.receive(bytes(whole), arrived)
                else:
                    session.take(Error("bad_message", "Messages are text frames, not binary ones."), arrived)

    def _send_ping(self) -> None:
        # Unpredictable, so that a pong cannot be sent ahead of its ping.
        self._ping = (os.urandom(4), time.perf_counter())
        self._ws.send_ping(self._ping[0])
        self._ticks = 0

    def _on_pong(self, sent_at: float) -> None:
        self._ping = None
        self._samples = [*self._samples, int((time.perf_counter() - sent_at) * 1000)][-ROUND_TRIP_SAMPLES:]
        self.ping_ms = min(self._samples)
        if len(self._samples) < ROUND_TRIP_SAMPLES and self._ws.state is State.OPEN:
            self._send_ping()

    def _set_timer(self, seconds: float, callback: Callable[[], None]) -> None:
        self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, callback)

    def _too_slow(self) -> None:
        # Browsers open spare connections and never use them, so this is counted but not logged.
        self._gate.node.stats.refusals["slow_handshake"] += 1
        self.abort()

    def _expect_hello(self) -> None:
        if self._session and self._session.player is None and self._gate.node.is_available:
            self._gate.note_refusal("no_hello", self.address)
            self.close(CLOSE_FLOODING, "no hello in time")
        elif self._session and self._session.player is None:
            self._set_timer(self._gate.options.hello_timeout, self._expect_hello)

    def greeted(self) -> None:
        if self._session:
            self._set_timer(TICK_SECONDS, self._tick)

    def _tick(self) -> None:
        self._ticks += 1
        self._silent_ticks += 1
        if self._silent_ticks >= SILENT_TICKS:
            self._gate.note_refusal("silent", self.address)
            self.abort()
            return
        # On a busy connection a due ping rides with the next message, which saves a write.
        if self._silent_ticks == 1 or (self._ticks > TICKS_A_SAMPLE and not self._silent_ticks):
            self._send_ping()
            self._write_protocol_data()
        self._timer = asyncio.get_running_loop().call_later(TICK_SECONDS, self._tick)

    def send(self, payload: bytes) -> None:
        """Queues a text frame. All that one turn of the event loop sends goes out in one write."""
        out = self._out
        if not out:
            self._gate.flush_soon(self)
        out += (text_header(len(payload)), payload)

    def flush(self) -> None:
        out = self._out
        if out and self._session:
            if self._ticks >= TICKS_A_SAMPLE and not self._ws.writes:
                self._send_ping()
                out += self._ws.data_to_send()
            self._write(b"".join(out))
        out.clear()

    def _write(self, data: bytes) -> None:
        transport = self._transport
        if transport.is_closing():
            return
        transport.write(data)
        if self._session and transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            self._gate.note_refusal("not_reading", self.address)
            self.abort()

    def is_congested(self) -> bool:
        return self._transport.get_write_buffer_size() > CONGESTED_BYTES

    def _write_protocol_data(self) -> None:
        self.flush()
        for data in self._ws.data_to_send():
            if data:
                self._write(data)
            else:
                self._hang_up(CLOSE_SECONDS)

    def _hang_up(self, patience_seconds: float) -> None:
        self._end_session()
        if not self._transport.is_closing():
            # Half-closed, since a full close with input unread would reset, and lose what was last sent.
            with suppress(OSError):
                self._transport.write_eof()
            self._set_timer(patience_seconds, self.abort)

    def close(self, code: int, reason: str) -> None:
        if self._ws.state is State.OPEN:
            self._ws.send_close(code, reason)
            self._write_protocol_data()
            self._end_session()
            self._set_timer(CLOSE_SECONDS, self.abort)
        elif self._ws.state is State.CONNECTING:
            self._transport.close()

    def abort(self) -> None:
        self._transport.abort()

    def _end_session(self) -> None:
        session, self._session = self._session, None
        if session:
            session.close()
