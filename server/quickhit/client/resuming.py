"""Coming back after a drop, for our own programs that keep a seat."""

import asyncio
import random
from contextlib import suppress

from quickhit.client import Client, ClientError, Closed, Left, Message
from quickhit.protocol import CLOSE_REPLACED

RECONNECT_TRIES = 30


async def resume(client: Client, closed: Closed) -> Message:
    """Gives `Left` if the seat has gone. A socket that another has replaced does not fight for it."""
    if closed.code == CLOSE_REPLACED:
        raise closed
    for attempt in range(RECONNECT_TRIES):
        await asyncio.sleep(random.uniform(0.5, 1) * min(2, 0.1 * 2**attempt))
        with suppress(ClientError):
            welcome = await client.connect()
            return welcome if welcome.room else Left("expired")
    raise ClientError("The server did not come back.")
