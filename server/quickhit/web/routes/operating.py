"""Health and metrics, for those who run the server."""

from prometheus_client import CONTENT_TYPE_LATEST
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from quickhit.engine.node import Node
from quickhit.web.responses import plain, respond


def routes(node: Node) -> list[Route]:
    async def health(request: Request) -> Response:
        return plain(200, "ok") if node.is_available else plain(503, "unavailable")

    async def metrics(request: Request) -> Response:
        return respond(200, CONTENT_TYPE_LATEST, node.stats.text())

    # HAProxy checks with OPTIONS unless told otherwise.
    return [Route("/healthz", health, methods=["GET", "OPTIONS"]), Route("/metrics", metrics)]
