"""The client's websocket. Internal."""

import asyncio

from websockets.asyncio.client import ClientConnection


class Socket(ClientConnection):
    """Keeps its transport, which `websockets` does not offer: `close` waits for a peer that may be gone."""

    tcp: asyncio.Transport

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.tcp = transport  # type: ignore[assignment]
        super().connection_made(transport)
