"""The routes as one Starlette application, and what a request gets when none of them answers it."""

import logging
from collections.abc import Iterable
from urllib.parse import unquote, urlsplit

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Match, Route
from starlette.types import Scope

from quickhit.protocol import Refused
from quickhit.web.api import Api, Upload
from quickhit.web.responses import json, plain

log = logging.getLogger("quickhit")

SOCKET_PATH = "/ws"
HEALTH_PATH = "/healthz"
MAX_HEAD_BYTES = 32 << 10
MAX_LINE_BYTES = 8 << 10
MAX_HEADERS = 128


class Site:
    def __init__(self, routes: Iterable[Route], api: Api, public_url: str) -> None:
        self._routes = [*routes, Route(SOCKET_PATH, _upgrade_required)]
        self._prefix = unquote(urlsplit(public_url).path).rstrip("/")
        self._no_such_api = api.endpoint(_no_such_route)
        handlers = {404: self._not_found, 405: _wrong_method, ClientDisconnect: _cut_short, Exception: _fault}
        self.app = Starlette(routes=self._routes, exception_handlers=handlers)
        self.app.router.redirect_slashes = False

    def own_path(self, path: str) -> str:
        """Some proxies pass the sub-path on, and others strip it."""
        if self._prefix and path.startswith(f"{self._prefix}/"):
            scope = {"type": "http", "method": "GET", "path": path}
            if all(route.matches(scope)[0] is Match.NONE for route in self._routes):
                return path.removeprefix(self._prefix)
        return path

    def check_size(self, scope: Scope, headers: dict[str, str]) -> Response | None:
        """The refusal, if the request's head is too large, or if it announces a body that its route does not take."""
        return _check_head(scope) or self._check_body(scope, headers)

    def _check_body(self, scope: Scope, headers: dict[str, str]) -> Response | None:
        size, is_chunked = int(headers.get("content-length", 0)), "transfer-encoding" in headers
        if not (size or is_chunked):
            return None
        limit = self._max_body_bytes(scope["method"], scope["path"])
        if not limit:
            return plain(400, "This request takes no body.")
        if is_chunked:
            return plain(411, "Give the size of the body in Content-Length.")
        return plain(413, f"The body has at most {limit} bytes.") if size > limit else None

    def _max_body_bytes(self, method: str, path: str) -> int:
        scope = {"type": "http", "method": method, "path": path}
        route = next((route for route in self._routes if route.matches(scope)[0] is Match.FULL), None)
        return route.max_bytes if isinstance(route, Upload) else 0

    async def _not_found(self, request: Request, error: Exception) -> Response:
        if request.scope["path"].startswith("/api/"):
            return await self._no_such_api(request)
        return plain(404, "There is no such page.")


def headers_of(scope: Scope) -> dict[str, str]:
    """Names are in lower case, and the values of a repeated header are joined by commas."""
    headers: dict[str, str] = {}
    for raw_name, raw_value in scope["headers"]:
        name, value = raw_name.decode("latin-1"), raw_value.decode("latin-1")
        headers[name] = f"{headers[name]}, {value}" if name in headers else value
    return headers


def _check_head(scope: Scope) -> Response | None:
    """Uvicorn applies `MAX_HEAD_BYTES` only while it waits for the rest of a head."""
    target = len(scope["raw_path"]) + len(scope["query_string"])
    lines = [len(name) + len(value) + len(": \r\n") for name, value in scope["headers"]]
    if target > MAX_LINE_BYTES:
        return plain(414, f"A request's address has at most {MAX_LINE_BYTES} bytes.")
    if len(lines) > MAX_HEADERS or max(lines, default=0) > MAX_LINE_BYTES or target + sum(lines) > MAX_HEAD_BYTES:
        limits = f"{MAX_HEADERS} headers, of {MAX_LINE_BYTES} bytes each and {MAX_HEAD_BYTES} together"
        return plain(431, f"A request has at most {limits}.")
    return None


async def _no_such_route(request: Request) -> Response:
    raise Refused("not_found", "There is no such route.")


async def _upgrade_required(request: Request) -> Response:
    return plain(426, "This address is for websockets.", {"Upgrade": "websocket"})


async def _wrong_method(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException) and error.headers
    methods = sorted(error.headers["Allow"].split(", "))
    return plain(405, f"Use {' or '.join(methods)}.", {"Allow": ", ".join(methods)})


async def _cut_short(request: Request, error: Exception) -> Response:
    return plain(400, "The body was cut short.")


async def _fault(request: Request, error: Exception) -> Response:
    log.error("A fault in an HTTP request.", exc_info=error)
    response = json({"error": "The server failed, and has logged why."}, 500)
    response.headers["Connection"] = "close"  # Uvicorn closes it after a fault.
    return response
