"""Tabs that one test hands on to the next, since a cold renderer and cache cost more than most tests do."""

import socket
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.async_api import BrowserContext, Page

# The page may still write, as it goes or when a message arrives. Playwright's clock can never be taken out again.
WIPE = """() => {
  Storage.prototype.setItem = () => {};
  localStorage.clear();
  sessionStorage.clear();
  return setTimeout.toString().includes("[native code]");
}"""


@contextmanager
def reserved_port() -> Iterator[int]:
    """A port for one server after another. Linux gives it to no parallel test between them."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        port = holder.getsockname()[1]
        if sys.platform != "linux":
            holder.close()
        yield port


class SpareTabs:
    """Each is the one tab of a profile that has nothing stored, and has been to no server but those on `port`."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.home = f"http://127.0.0.1:{port}/"
        self._spare: dict[str, list[Page]] = defaultdict(list)

    def take(self, look: str) -> Page | None:
        return self._spare[look].pop() if self._spare[look] else None

    def holds(self, device: BrowserContext) -> bool:
        return any(page.context is device for pages in self._spare.values() for page in pages)

    async def put_back(self, look: str, device: BrowserContext) -> None:
        """Keeps the device only if it can be made as new."""
        pages = device.pages
        if not pages or not all(page.url.startswith(self.home) for page in pages):
            return
        page, *others = pages
        for other in others:
            await other.close()
        # Only now, since a page starts again when another empties the storage.
        if not await page.evaluate(WIPE):
            return
        await page.goto("about:blank")
        await page.mouse.move(0, 0)
        self._spare[look].append(page)
