"""The files of the browser client."""

from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Match, Route
from starlette.types import Scope

from quickhit.web.assets import Assets
from quickhit.web.responses import accepts_gzip, respond

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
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


async def _serve(assets: Assets, request: Request) -> Response:
    path = request.scope["path"]
    asset = assets.find(path, is_invite="room" in request.query_params)
    assert asset
    # What is asked for under another build's name is not kept for good, or a browser would keep a mix of two.
    caching = _FOR_GOOD if path.startswith(f"/{assets.folder}/") else "no-cache"
    zipped = accepts_gzip(request)
    tag = f'"{asset.digest}{"-gzip" if zipped else ""}"'
    headers = {
        "Cache-Control": caching,
        "Content-Security-Policy": _POLICY,
        "ETag": tag,
        "Vary": "Accept-Encoding",
    }
    if tag in ",".join(request.headers.getlist("if-none-match")):
        return respond(304, asset.content_type, b"", headers)
    if zipped:
        return respond(200, asset.content_type, asset.gzipped, headers | {"Content-Encoding": "gzip"})
    return respond(200, asset.content_type, asset.body, headers)
