"""Who may connect, and the set of those who have."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Protocol
from urllib.parse import unquote, urlsplit

from quickhit.players.session import Sessions
from quickhit.protocol import CLOSE_RESTARTING
from quickhit.web.http import Request, Response, plain
from quickhit.web.routes import Routes

log = logging.getLogger("quickhit")

GOODBYE_SECONDS = 0.4

REFUSALS = {
    "flooding": "Closed %s for sending too many messages (--message-rate).",
    "no_hello": "Closed %s, which did not say hello in time (--hello-timeout).",
    "silent": "Dropped %s, which stopped answering.",
    "not_reading": "Cut off %s, which had 1 MiB unread.",
    "server_full": "Refused %s: the server is full (--max-connections).",
    "address_full": "Refused %s: too many connections from it (--max-per-address; behind a proxy, --trusted-proxy).",
    "origin": "Refused a socket from a page of %s (--public-url or --allow-origin lets it in).",
}


class Peer(Protocol):
    address: str

    def flush(self) -> None: ...
    def close(self, code: int, reason: str) -> None: ...
    def abort(self) -> None: ...


class Gate:
    def __init__(self, sessions: Sessions, routes: Routes) -> None:
        self.sessions = sessions
        self.node = node = sessions.node
        self.clock = node.clock
        self.options = options = node.options
        self._routes = routes
        self._peers: set[Peer] = set()
        self._by_address: Counter[str] = Counter()
        self._proxied: dict[Peer, str] = {}
        self._unflushed: list[Peer] = []
        self._emptied = asyncio.Event()
        self._proxies = [ip_network(network, strict=False) for network in options.trusted_proxy]
        self._origins = {_origin(url) for url in (*options.allow_origin, options.public_url) if url}
        self._prefix = unquote(urlsplit(options.public_url).path).rstrip("/")
        node.stats.gauge("connections", "Open connections.", lambda: len(self._peers))

    def admit(self, peer: Peer, host: str) -> Response | None:
        """A proxy's connection is counted against an address only once its request names one."""
        self._peers.add(peer)
        if len(self._peers) > self.options.max_connections:
            self.note_refusal("server_full", host)
            return plain(503, "The server is full; try again later.")
        if self._is_proxy(host):
            self._proxied[peer] = host
            return None
        return self._count(peer, host)

    def screen(self, peer: Peer, request: Request) -> Response | None:
        # Some proxies pass the sub-path on, and others strip it.
        if self._prefix and request.path.startswith(f"{self._prefix}/") and not self._routes.knows(request.path):
            request.path = request.path.removeprefix(self._prefix)
        if (proxy := self._proxied.pop(peer, None)) and (refusal := self._count(peer, self._client(proxy, request))):
            return refusal
        if request.method not in ("GET", "HEAD"):
            return Response(405, "text/plain; charset=utf-8", b"Use GET or HEAD.\n", {"Allow": "GET, HEAD"})
        if self.wants_socket(request) and not self._origin_is_allowed(request):
            self.note_refusal("origin", repr(request.headers["origin"][:100]))
            return plain(403, "Pages of another site may not open sockets here; see --allow-origin.")
        return None

    def release(self, peer: Peer) -> None:
        self._peers.discard(peer)
        self._proxied.pop(peer, None)
        if peer.address:
            self._by_address[peer.address] -= 1
            if not self._by_address[peer.address]:
                del self._by_address[peer.address]
        if not self._peers:
            self._emptied.set()

    def wants_socket(self, request: Request) -> bool:
        return request.path == "/ws" and request.method == "GET"

    def serve(self, request: Request, address: str, respond: Callable[[Response], None]) -> None:
        async def answer() -> None:
            response = await self._routes.answer(request, address)
            respond(response.without_body() if request.method == "HEAD" else response)

        self.node.spawn(answer())

    def note_refusal(self, reason: str, who: str) -> None:
        self.node.stats.refusals[reason] += 1
        log.info(REFUSALS[reason], who)

    def flush_soon(self, peer: Peer) -> None:
        if not self._unflushed:
            asyncio.get_running_loop().call_soon(self._flush)
        self._unflushed.append(peer)

    def _flush(self) -> None:
        peers, self._unflushed = self._unflushed, []
        for peer in peers:
            peer.flush()

    async def close_all(self) -> None:
        self._emptied.clear()
        for peer in list(self._peers):
            peer.close(CLOSE_RESTARTING, "the server is restarting")
        with suppress(TimeoutError):
            async with asyncio.timeout(GOODBYE_SECONDS if self._peers else 0):
                await self._emptied.wait()
        for peer in list(self._peers):
            peer.abort()
        await asyncio.sleep(0)

    def _count(self, peer: Peer, host: str) -> Response | None:
        address = _parse(host)
        # One subscriber has a whole /64.
        peer.address = str(ip_network((address, 64), False) if isinstance(address, IPv6Address) else address or "?")
        self._by_address[peer.address] += 1
        if self.sessions.limits.enabled and self._by_address[peer.address] > self.options.max_per_address:
            self.note_refusal("address_full", peer.address)
            return plain(429, "Too many connections from your address.")
        return None

    def _is_proxy(self, host: str) -> bool:
        address = _parse(host) if self._proxies else None
        return address is not None and any(address in network for network in self._proxies)

    def _client(self, proxy: str, request: Request) -> str:
        """The nearest hop that is not our own proxy. Whatever stands before it, the client may have written."""
        for hop in reversed(request.headers.get("x-forwarded-for", "").split(",")):
            if _parse(hop) is None:
                break
            if not self._is_proxy(hop):
                return hop
        return proxy

    def _origin_is_allowed(self, request: Request) -> bool:
        if "origin" not in request.headers:
            return True
        origin = _origin(request.headers["origin"])
        if origin is None:
            return False
        return origin in self._origins or origin == _origin(f"{origin[0]}://{request.headers.get('host', '')}")


def _origin(url: str) -> tuple[str, str, int] | None:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname:
            host = parts.hostname.encode("idna").decode()
            return parts.scheme, host, parts.port or (443 if parts.scheme == "https" else 80)
    return None


def _parse(host: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(host.strip().partition("%")[0])
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
