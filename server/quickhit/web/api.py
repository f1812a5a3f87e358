"""What every route under /api/ shares: its address's limit, errors as JSON, and compression."""

import asyncio
import gzip
from collections.abc import Awaitable, Callable

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from quickhit.players.limits import AddressLimits
from quickhit.protocol import Refused
from quickhit.store.base import StoreDown
from quickhit.web.responses import accepts_gzip, json

Handler = Callable[[Request], Awaitable[Response]]

GZIP_FROM_BYTES = 2048
_STATUS_OF = {"bad_message": 400, "too_many": 429, "unavailable": 503}


class Upload(Route):
    """The only kind of route that takes a body."""

    def __init__(self, path: str, endpoint: Handler, max_bytes: int) -> None:
        super().__init__(path, endpoint, methods=["POST"])
        self.max_bytes = max_bytes


class Api:
    """A handler gives a response, or raises `Refused`. `request.client.host` is the address that limits count."""

    def __init__(self, limits: AddressLimits) -> None:
        self._limits = limits

    def get(self, path: str, handler: Handler) -> Route:
        return Route(f"/api/{path}", self.endpoint(handler))

    def post(self, path: str, handler: Handler, max_bytes: int) -> Route:
        return Upload(f"/api/{path}", self.endpoint(handler), max_bytes)

    def endpoint(self, handler: Handler) -> Handler:
        async def answer(request: Request) -> Response:
            assert request.client
            try:
                self._limits.spend(request.client.host, "API requests")
                response = await handler(request)
            except Refused as refusal:
                return json({"error": refusal.message}, _STATUS_OF.get(refusal.code, 404))
            except StoreDown:
                return json({"error": "The server cannot reach its store."}, 503)
            self._limits.charge_for_size(request.client.host, len(response.body))
            if (
                len(response.body) >= GZIP_FROM_BYTES
                and accepts_gzip(request)
                and "content-encoding" not in response.headers
            ):
                await _compress(response)
            return response

        return answer


def query(request: Request) -> dict[str, str]:
    """A parameter that is left blank counts as not given."""
    return {name: value for name, value in request.query_params.multi_items() if value}


async def _compress(response: Response) -> None:
    response.body = await asyncio.to_thread(gzip.compress, response.body, 3)
    response.headers.update(
        {"Content-Length": str(len(response.body)), "Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
    )
