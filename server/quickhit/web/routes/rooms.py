"""What can be played: the rule sets, and the listed rooms."""

import asyncio
import time

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from quickhit.engine.node import Node
from quickhit.rooms import view
from quickhit.web.api import Api
from quickhit.web.responses import json

MAX_LISTED_ROOMS = 50
LISTING_SECONDS = 2


def routes(api: Api, node: Node) -> list[Route]:
    async def rule_sets(request: Request) -> Response:
        return json({"rules": [rules.public() for rules in node.catalog]})

    return [api.get("rules", rule_sets), api.get("rooms", _Listings(node).answer)]


class _Listings:
    """Another node's room has to be read from its log, so what was read serves for a while."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._by_room: dict[str, object] = {}
        self._expires = 0.0

    async def answer(self, request: Request) -> Response:
        node = self._node
        listed = (await node.store.pointed_to("listed"))[:MAX_LISTED_ROOMS]
        if time.monotonic() > self._expires:
            self._by_room, self._expires = {}, time.monotonic() + LISTING_SECONDS
        listings = self._by_room
        unknown = [room for room in listed if room not in listings or room in node.scheduler.rooms]
        for room, state in zip(unknown, await asyncio.gather(*map(node.peek, unknown)), strict=True):
            listings[room] = view.listing(state) if state else None
        return json({"rooms": [listings[room] for room in listed if listings[room]]})
