"""The files of the browser client."""

import re
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from quickhit.web.assets import Asset, Assets
from quickhit.web.responses import accepts_gzip, respond

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'{sockets}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def routes(assets: Assets) -> list[Route]:
    return [Route(path, partial(_serve, asset)) for path, asset in assets.by_path.items()]


async def _serve(asset: Asset, request: Request) -> Response:
    zipped = accepts_gzip(request)
    tag = f'"{asset.digest}{"-gzip" if zipped else ""}"'
    # Safari before 15.4 does not count sockets as 'self'.
    host = request.headers.get("host", "")
    sockets = f" ws://{host} wss://{host}" if re.fullmatch(r"[A-Za-z0-9.:-]+", host) else ""
    headers = {
        # Revalidated on every load, so an upgrade never leaves a browser with a mix of old and new files.
        "Cache-Control": "no-cache",
        "Content-Security-Policy": _POLICY.format(sockets=sockets),
        "ETag": tag,
        "Vary": "Accept-Encoding",
    }
    if any(tag in offered for offered in request.headers.getlist("if-none-match")):
        return respond(304, asset.content_type, b"", headers)
    if zipped:
        return respond(200, asset.content_type, asset.gzipped, headers | {"Content-Encoding": "gzip"})
    return respond(200, asset.content_type, asset.body, headers)
