"""The files of the browser client."""

import re
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Match, Route
from starlette.types import Scope

from quickhit.web.assets import Asset, Assets
from quickhit.web.responses import accepts_gzip, respond, serialized

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'{sockets}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_FOR_GOOD = "public, max-age=31536000, immutable"


class Pages(Route):
    """One route for all the files, since Starlette tries its routes one by one."""

    def __init__(self, assets: Assets) -> None:
        super().__init__("/{file:path}", partial(_serve, assets))
        self._assets = assets

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        return super().matches(scope) if self._assets.find(scope["path"]) else (Match.NONE, {})


def ready_answers(assets: Assets) -> dict[bytes, bytes]:
    """By target, the whole answer to a browser that asks for a file of this build. Most requests are such."""
    return {
        f"/{assets.folder}{path}".encode(): serialized(_response(asset, _FOR_GOOD, zipped=True))
        for path, asset in assets.files.items()
    }


async def _serve(assets: Assets, request: Request) -> Response:
    path = request.scope["path"]
    asset = assets.find(path, is_invite="room" in request.query_params)
    assert asset
    # What is asked for under another build's name is not kept for good, or a browser would keep a mix of two.
    caching = _FOR_GOOD if path.startswith(f"/{assets.folder}/") else "no-cache"
    headers = request.headers
    offered = ",".join(headers.getlist("if-none-match"))
    return _response(asset, caching, accepts_gzip(request), headers.get("host", ""), offered)


def _response(asset: Asset, caching: str, zipped: bool, host: str = "", offered_tags: str = "") -> Response:
    tag = f'"{asset.digest}{"-gzip" if zipped else ""}"'
    # Safari before 15.4 does not count sockets as 'self'.
    sockets = f" ws://{host} wss://{host}" if re.fullmatch(r"[A-Za-z0-9.:-]+", host) else ""
    headers = {
        "Cache-Control": caching,
        "Content-Security-Policy": _POLICY.format(sockets=sockets),
        "ETag": tag,
        "Vary": "Accept-Encoding",
    }
    if tag in offered_tags:
        return respond(304, asset.content_type, b"", headers)
    if zipped:
        return respond(200, asset.content_type, asset.gzipped, headers | {"Content-Encoding": "gzip"})
    return respond(200, asset.content_type, asset.body, headers)
