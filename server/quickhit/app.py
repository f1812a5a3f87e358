"""Builds a server from its options, and takes it apart in the right order."""

import asyncio
import errno
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from quickhit.engine.clock import Clock
from quickhit.engine.node import Node
from quickhit.games.catalog import BadRules, Catalog
from quickhit.games.contract import Chance, Game
from quickhit.options import CannotStart, Options
from quickhit.players.limits import AddressLimits
from quickhit.players.session import Sessions
from quickhit.store import open_store
from quickhit.store.base import StoreDown
from quickhit.web.addresses import is_wildcard, listen_host, url_of
from quickhit.web.admission import Admission
from quickhit.web.api import Api
from quickhit.web.assets import Assets, client_folder
from quickhit.web.http import http_connections
from quickhit.web.routes import invites, lists, matches, operating, pages, rooms
from quickhit.web.site import Site
from quickhit.web.websocket import WebSockets

# A whole school may connect in the same second.
LISTEN_BACKLOG = 4096


@dataclass(frozen=True)
class Running:
    node: Node
    sessions: Sessions
    port: int
    url: str


@asynccontextmanager
async def running(
    options: Options, games: Sequence[Game] | None = None, chance: Chance | None = None, clock: Clock | None = None
) -> AsyncIterator[Running]:
    try:
        catalog = Catalog(map(Path, options.rules), games)
    except BadRules as error:
        raise CannotStart(str(error)) from None
    assets, host = Assets(client_folder(), catalog.games.values()), listen_host(options)
    async with AsyncExitStack() as stack:
        # Bound first, so that a taken port leaves the store untouched.
        listener = stack.enter_context(_bind(host, options.port))
        store = await open_store(options.store)
        stack.push_async_callback(store.close)
        node = Node(options, store, catalog, chance or Chance(), clock or Clock())
        sessions = Sessions(node, assets.build)
        port = listener.getsockname()[1]
        site = _site(node, sessions.limits, assets, port)
        sockets = WebSockets(node, sessions, Admission(node))
        # Sockets close after the node has stopped, so that their closing is not taken for players leaving.
        new_connection = await stack.enter_async_context(http_connections(site, sockets))
        try:
            await stack.enter_async_context(node.running())
        except StoreDown as error:
            raise CannotStart(f"Cannot use the store: {error}") from None
        loop = asyncio.get_running_loop()
        # A new object, because asyncio turns Nagle's delay off only where `proto` says TCP.
        sock = socket.socket(listener.family, listener.type, socket.IPPROTO_TCP, listener.detach())
        server = await loop.create_server(new_connection, sock=sock, backlog=LISTEN_BACKLOG)
        stack.callback(server.close)
        yield Running(node, sessions, port, url_of("127.0.0.1" if is_wildcard(host) else host, port))


def _site(node: Node, limits: AddressLimits, assets: Assets, port: int) -> Site:
    api = Api(limits)
    routes = [
        *operating.routes(node),
        *invites.routes(api, node.options, port, assets.build),
        *rooms.routes(api, node),
        *matches.routes(api, node),
        *lists.routes(api, limits),
        *pages.routes(assets),
    ]
    return Site(routes, api, node.options.public_url)


def _bind(host: str, port: int) -> socket.socket:
    try:
        if ":" in host:
            both = host == "::" and socket.has_dualstack_ipv6()
            return socket.create_server((host, port), family=socket.AF_INET6, dualstack_ipv6=both)
        return socket.create_server((host, port))
    except (OSError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CannotStart(f"Port {port} is taken; stop what uses it, or give another --port.") from None
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise CannotStart(f"Cannot listen on {host}:{port}: {cause}.") from None
