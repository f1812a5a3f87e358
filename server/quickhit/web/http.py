"""A connection while it speaks HTTP. Uvicorn parses and answers; this adds the deadlines, and admission."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any
from urllib.parse import unquote

import uvicorn
from starlette.responses import Response
from starlette.types import Message, Receive, Scope, Send

from quickhit.web import embedded_uvicorn
from quickhit.web.admission import Slot
from quickhit.web.responses import plain, serialized
from quickhit.web.site import HEALTH_PATH, SOCKET_PATH, Site, headers_of
from quickhit.web.websocket import WebSocket, WebSockets

UPLOAD_SECONDS = 60
# The workbook of a class takes about 20 s for each of its years.
PREPARE_SECONDS = 600
DOWNLOAD_SECONDS = 60
REFUSAL_SECONDS = 1


@asynccontextmanager
async def http_connections(site: Site, sockets: WebSockets) -> AsyncIterator[Callable[[], asyncio.Protocol]]:
    """Gives the protocol factory for a listening socket, and at the end closes all that it made."""
    requests: set[asyncio.Task[None]] = set()

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        task = asyncio.current_task()
        assert task
        requests.add(task)
        task.add_done_callback(requests.discard)
        await scope["state"].pop("connection").answer(scope, receive, send)

    config = embedded_uvicorn.configure(app, _Upgrade)
    try:
        yield lambda: HttpConnection(config, site, sockets)
    finally:
        await sockets.admission.close_all()
        for request in requests:
            request.cancel()
        await asyncio.gather(*requests, return_exceptions=True)


class HttpConnection(asyncio.Protocol):
    """Passes the transport's events on to uvicorn's protocol, which on its own would wait for a request for ever."""

    def __init__(self, config: uvicorn.Config, site: Site, sockets: WebSockets) -> None:
        self._config = config
        self._site = site
        self._sockets = sockets
        self._admission = sockets.admission
        self._slot = Slot(self)
        self._closed = asyncio.Event()
        self._is_idle = self._owes_answer = self._is_refused = self._closes_after_answer = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._transport = transport
        self._timer = self._sockets.loop.call_later(self._sockets.node.options.hello_timeout, self._too_slow)
        peer_host = (transport.get_extra_info("peername") or [""])[0]  # A client that has already reset has none.
        self._uvicorn = embedded_uvicorn.connect(self._config, transport, {"connection": self, "peer_host": peer_host})
        if refusal := self._admission.admit(self._slot, peer_host, transport.get_extra_info("socket").fileno()):
            self._refuse(refusal)

    def connection_lost(self, exc: Exception | None) -> None:
        self._uvicorn.connection_lost(exc)
        del self._uvicorn  # It refers back to this object.
        self._closed.set()
        self._timer.cancel()
        self._admission.release(self._slot)

    def data_received(self, data: bytes) -> None:
        if self._is_refused:
            return
        if self._is_idle:
            self._is_idle = False
            self._set_timer(self._sockets.node.options.hello_timeout, self._too_slow)
        embedded_uvicorn.feed(self._uvicorn, data)

    def eof_received(self) -> bool:
        """A client may half-close once its request is whole, and still gets the answer, whose task may yet start."""
        self._sockets.loop.call_soon(self.shutdown)
        return True

    def pause_writing(self) -> None:
        self._uvicorn.pause_writing()

    def resume_writing(self) -> None:
        self._uvicorn.resume_writing()

    async def answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        """The ASGI application for this connection's requests. If it raises, uvicorn closes the connection."""
        headers = headers_of(scope)
        if not self._admit_request(scope, headers):
            await self._closed.wait()  # Or uvicorn would send an answer of its own.
            return
        has_body = int(headers.get("content-length", 0)) > 0
        self._is_idle, self._owes_answer = False, not has_body
        self._set_timer(UPLOAD_SECONDS if has_body else PREPARE_SECONDS, self.abort)

        async def receive_body() -> Message:
            message = await receive()
            if message["type"] == "http.request" and not message["more_body"]:
                self._owes_answer = True
                self._set_timer(PREPARE_SECONDS, self.abort)
            return message

        async def send_in_time(message: Message) -> None:
            if message["type"] == "http.response.start" and not self._transport.is_closing():
                self._set_timer(DOWNLOAD_SECONDS, self.abort)
            await send(message)

        scope["client"] = (self._slot.address, 0)
        await self._site.app(scope, receive_body, send_in_time)
        # The timer runs on, since the response may still be in the transport's buffer.
        self._is_idle, self._owes_answer = True, False
        if self._closes_after_answer:
            self._transport.close()
        elif not (self._transport.is_closing() or self._transport.get_write_buffer_size()):
            self._admission.end_request(self._slot)

    def open_websocket(self, scope: Scope) -> None:
        """Hands the transport to a `WebSocket`, after which nothing refers to this object."""
        headers = headers_of(scope)
        if not self._admit_request(scope, headers):
            return
        is_socket = (scope["method"], scope["path"]) == ("GET", SOCKET_PATH)
        handshake = self._sockets.handshake(headers) if is_socket else plain(404, "There is no websocket here.")
        if isinstance(handshake, Response):
            self._refuse(handshake)
            return
        self._timer.cancel()
        del self._uvicorn
        self._slot.peer = socket = WebSocket(self._sockets, self._slot)
        self._transport.set_protocol(socket)
        self._transport.write(handshake)
        self._transport.resume_reading()
        socket.connection_made(self._transport)

    def _admit_request(self, scope: Scope, headers: dict[str, str]) -> bool:
        """Takes the public sub-path off the scope's path. If the request may not go on, this sends the refusal."""
        if self._transport.is_closing():
            return False
        scope["path"] = self._site.own_path(scope["path"])
        refusal = (
            self._admission.begin_request(self._slot, headers)
            or (None if scope["path"] == HEALTH_PATH else self._admission.check_host(headers))
            or self._site.check_size(scope, headers)
        )
        if refusal:
            self._refuse(refusal)
        return not refusal

    def _refuse(self, response: Response) -> None:
        """Half-closes and discards the input, since a close with input unread would reset, and lose the refusal."""
        self._is_refused = True
        response.headers["Connection"] = "close"
        self._set_timer(REFUSAL_SECONDS, self.abort)
        self._transport.set_protocol(self)
        self._transport.write(serialized(response))
        with suppress(OSError, RuntimeError):
            self._transport.resume_reading()
            self._transport.write_eof()

    def _set_timer(self, seconds: float, callback: Callable[[], None]) -> None:
        self._timer.cancel()
        self._timer = self._sockets.loop.call_later(seconds, callback)

    def _too_slow(self) -> None:
        self._admission.note_slow_handshake()
        self.abort()

    def shutdown(self) -> None:
        self._closes_after_answer = True
        if not self._owes_answer:
            self._transport.close()

    def abort(self) -> None:
        self._transport.abort()


class _Upgrade(asyncio.Protocol):
    """Uvicorn's `ws` protocol. It is given the transport, and then the request, which uvicorn has checked."""

    def __init__(self, app_state: dict[str, Any], **_: object) -> None:
        self._connection: HttpConnection = app_state["connection"]

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        transport.pause_reading()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connection.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        request_line, *lines = data.removesuffix(b"\r\n\r\n").split(b"\r\n")
        method, target, _ = request_line.split()
        path, _, query = target.partition(b"?")
        scope = {"method": method.decode(), "path": unquote(path), "raw_path": path, "query_string": query}
        # Not at once, since uvicorn may still be setting the transport's protocol.
        asyncio.get_running_loop().call_soon(
            self._connection.open_websocket, scope | {"headers": [line.split(b": ", 1) for line in lines]}
        )
