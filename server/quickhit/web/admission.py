"""Who may connect, and the set of those who have."""

import asyncio
import logging
import math
import sys
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_network
from typing import Protocol
from urllib.parse import urlsplit

from starlette.responses import Response

from quickhit.engine.node import Node
from quickhit.web.host_names import HostNames
from quickhit.web.proxies import Address, Networks, forwarded_client, parse_address
from quickhit.web.responses import plain

log = logging.getLogger("quickhit")

GOODBYE_SECONDS = 0.4
# Left for the store and for refusals. With none left, the event loop resets connections and tells nobody.
SPARE_FILES = 64

REFUSALS = {
    "flooding": "Closed %s for sending too many messages (--message-rate).",
    "no_hello": "Closed %s, which did not say hello in time (--hello-timeout).",
    "silent": "Dropped %s, which stopped answering.",
    "not_reading": "Cut off %s, which had 1 MiB unread.",
    "server_full": "Refused %s: the server is full (--max-connections).",
    "address_full": "Refused %s: too many connections from it (--max-per-address; behind a proxy, --trusted-proxy).",
    "out_of_files": "Refused %s: the process is out of file descriptors (raise `ulimit -n`, or LimitNOFILE).",
    "origin": "Refused a socket from a page of %s (--public-url or --allow-origin lets it in).",
    "host": "Refused a request for the name %s (--public-url or --allow-origin lets it in).",
}

# A person may see this in a browser, before any page is there to translate it.
_UNKNOWN_HOST = (
    "This server does not answer to that name. Use its IP address, "
    "or start it with --public-url or --allow-origin set to the address that you used.\n"
    "服务器不接受通过这个域名访问。请改用它的 IP 地址，或在启动时用 --public-url 或 --allow-origin 指定你访问的地址。"
)


class Peer(Protocol):
    def shutdown(self) -> None: ...
    def abort(self) -> None: ...


@dataclass(eq=False, slots=True)
class Slot:
    """A TCP connection's place in the counts, which it keeps when it turns from HTTP into a websocket."""

    peer: Peer
    proxy: Address | None = None
    address: str = ""


class Admission:
    """A method that gives a response refuses the connection with it."""

    def __init__(self, node: Node) -> None:
        self._options = options = node.options
        self._stats = node.stats
        self._slots: set[Slot] = set()
        self._by_address: Counter[str] = Counter()
        self._emptied = asyncio.Event()
        self._proxies = Networks(options.trusted_proxy)
        self._host_names = HostNames(options)
        self._origins = {_origin(url) for url in (*options.allow_origin, options.public_url) if url}
        self._files = usable_files()
        node.stats.gauge("connections", "Open connections.", lambda: len(self._slots))

    def admit(self, slot: Slot, host: str, descriptor: int) -> Response | None:
        self._slots.add(slot)
        # The system gives out the lowest free descriptor, so all below this one are in use.
        if descriptor >= self._files:
            self.note_refusal("out_of_files", host)
            return plain(503, "The server is full; try again later.")
        if len(self._slots) > self._options.max_connections:
            self.note_refusal("server_full", host)
            return plain(503, "The server is full; try again later.")
        if (address := parse_address(host)) in self._proxies:
            slot.proxy = address
            return None
        return self._count(slot, address)

    def begin_request(self, slot: Slot, headers: Mapping[str, str]) -> Response | None:
        """A proxy's connection serves one client after another, and counts against the one that it serves now."""
        if slot.proxy is None:
            return None
        self._uncount(slot)
        return self._count(slot, forwarded_client(headers.get("x-forwarded-for", ""), self._proxies) or slot.proxy)

    def end_request(self, slot: Slot) -> None:
        if slot.proxy is not None:
            self._uncount(slot)

    def check_host(self, headers: Mapping[str, str]) -> Response | None:
        if self._host_names.accepts(headers.get("host", "")):
            return None
        self.note_refusal("host", repr(headers["host"][:100]))
        return plain(403, _UNKNOWN_HOST)

    def check_origin(self, headers: Mapping[str, str]) -> Response | None:
        if "origin" not in headers:
            return None
        origin = _origin(headers["origin"])
        if origin and (origin in self._origins or origin == _origin(f"{origin[0]}://{headers.get('host', '')}")):
            return None
        self.note_refusal("origin", repr(headers["origin"][:100]))
        return plain(403, "Pages of another site may not open sockets here; see --allow-origin.")

    def release(self, slot: Slot) -> None:
        self._slots.discard(slot)
        del slot.peer  # The cycle would keep its buffers until the next collection.
        self._uncount(slot)
        if not self._slots:
            self._emptied.set()

    def note_refusal(self, reason: str, who: str) -> None:
        self._stats.refusals[reason] += 1
        log.log(logging.WARNING if reason == "out_of_files" else logging.INFO, REFUSALS[reason], who)

    def note_slow_handshake(self) -> None:
        # Browsers open spare connections and never use them, so this is counted but not logged.
        self._stats.refusals["slow_handshake"] += 1

    async def close_all(self) -> None:
        self._emptied.clear()
        for slot in list(self._slots):
            slot.peer.shutdown()
        with suppress(TimeoutError):
            async with asyncio.timeout(GOODBYE_SECONDS if self._slots else 0):
                await self._emptied.wait()
        for slot in list(self._slots):
            slot.peer.abort()
        await asyncio.sleep(0)

    def _count(self, slot: Slot, address: Address | None) -> Response | None:
        # One subscriber has a whole /64.
        slot.address = str(ip_network((address, 64), False) if isinstance(address, IPv6Address) else address or "?")
        self._by_address[slot.address] += 1
        if self._options.message_rate and self._by_address[slot.address] > self._options.max_per_address:
            self.note_refusal("address_full", slot.address)
            return plain(429, "Too many connections from your address.")
        return None

    def _uncount(self, slot: Slot) -> None:
        address, slot.address = slot.address, ""
        if address:
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]


def usable_files() -> float:
    """How many descriptors the process may have open before it refuses connections."""
    if sys.platform != "win32":
        import resource

        limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        if limit != resource.RLIM_INFINITY:
            return limit - min(SPARE_FILES, limit // 4)
    return math.inf


def _origin(url: str) -> tuple[str, str, int] | None:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname:
            host = parts.hostname.encode("idna").decode()
            return parts.scheme, host, parts.port or (443 if parts.scheme == "https" else 80)
    return None
