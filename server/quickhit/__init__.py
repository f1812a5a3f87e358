"""QuickHit. The public parts are `serve`, `quickhit.client` and `quickhit.testing`; all else is internal."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from quickhit.options import CannotStart, Options

__all__ = ["CannotStart", "serve"]


@asynccontextmanager
async def serve(**options: Any) -> AsyncIterator[str]:
    """Runs a server for the length of an `async with` block, and gives its address.

    The keywords are the flags of `quickhit serve`, such as `port=0` or `message_rate=0`.
    """
    # Imported here so that a program which only wants the client does not load the server.
    from quickhit.app import running

    async with running(Options(**options)) as server:
        yield server.url
