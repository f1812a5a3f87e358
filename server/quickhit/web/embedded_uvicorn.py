"""Uvicorn inside a program that is not its own. There is no `uvicorn.Server`, which would take over the signals."""

import asyncio
import logging
from contextvars import ContextVar
from typing import Any

import uvicorn
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.server import ServerState

from quickhit.web.site import MAX_HEAD_BYTES

KEEP_ALIVE_SECONDS = 5

# Uvicorn logs each request and each mistake of a client, and the site logs its own faults. The program that runs us
# may have a uvicorn of its own, so we drop only the lines that our connections cause.
_is_our_request = ContextVar("is_our_request", default=False)
for _name in ("uvicorn.access", "uvicorn.error"):
    logging.getLogger(_name).addFilter(lambda _record: not _is_our_request.get())


def configure(app: ASGIApp, websocket_protocol: type[asyncio.Protocol]) -> uvicorn.Config:
    """The parser is h11, because with httptools uvicorn holds any amount of headers and of requests sent ahead."""

    async def quiet_app(scope: Scope, receive: Receive, send: Send) -> None:
        _is_our_request.set(True)  # For the rest of this request's task.
        await app(scope, receive, send)

    config = uvicorn.Config(
        quiet_app, http="h11", ws=websocket_protocol, lifespan="off", interface="asgi3", proxy_headers=False, workers=1,
        log_config=None, timeout_keep_alive=KEEP_ALIVE_SECONDS, h11_max_incomplete_event_size=MAX_HEAD_BYTES,
    )  # fmt: skip
    config.load()
    return config


def connect(config: uvicorn.Config, transport: asyncio.Transport, state: dict[str, Any]) -> asyncio.Protocol:
    """Gives the protocol that answers on `transport`. Each request gets a copy of `state` as `scope["state"]`."""
    protocol_class: Any = config.http_protocol_class
    protocol: asyncio.Protocol = protocol_class(config=config, server_state=ServerState(), app_state=state)
    protocol.connection_made(transport)
    return protocol


def feed(protocol: asyncio.Protocol, data: bytes) -> None:
    """Calls `data_received` with uvicorn's log turned off."""
    token = _is_our_request.set(True)
    try:
        protocol.data_received(data)
    finally:
        _is_our_request.reset(token)
