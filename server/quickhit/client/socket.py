"""The client's websocket, and opening one."""

import asyncio
from typing import Any
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException

from quickhit.client.errors import ClientError
from quickhit.client.links import socket_url
from quickhit.hosts import is_loopback


class Socket(ClientConnection):
    """Keeps its transport, which `websockets` does not offer: `close` waits for a peer that may be gone."""

    tcp: asyncio.Transport

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.tcp = transport  # type: ignore[assignment]
        super().connection_made(transport)


async def open_socket(link: str, make_socket: Any) -> Socket:
    try:
        url = socket_url(link)
        socket = await connect(
            url,
            # The system's proxy cannot reach this computer's loopback.
            proxy=None if is_loopback(urlsplit(url).hostname or "") else True,
            compression=None,
            max_size=None,
            # A socket that paused for its reader would stop answering pings.
            max_queue=None,
            create_connection=make_socket,
        )
    except (OSError, ValueError, WebSocketException) as error:
        raise ClientError(f"Cannot connect to {link.partition('?')[0]}: {_cause(error)}") from error
    assert isinstance(socket, Socket)
    return socket


def _cause(error: Exception) -> str:
    """The server says in plain text why it refuses a socket. A proxy's page of HTML would not help."""
    if isinstance(error, InvalidStatus) and "text/plain" in error.response.headers.get("content-type", ""):
        line = bytes(error.response.body).decode(errors="replace").partition("\n")[0]
        return f"{error}. {''.join(filter(str.isprintable, line[:300]))}"
    return str(error)
