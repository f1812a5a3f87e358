"""What a page needs to invite others: where this server can be reached, and a QR code."""

import asyncio
import io
from functools import lru_cache

import segno
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from quickhit.options import Options
from quickhit.protocol import Refused
from quickhit.web.addresses import find_reach
from quickhit.web.api import Api, query
from quickhit.web.responses import json, respond

MAX_QR_CHARACTERS = 300


def routes(api: Api, options: Options, port: int, build: str) -> list[Route]:
    drawing = asyncio.Lock()

    async def server(request: Request) -> Response:
        reach = find_reach(options, port)
        return json({"build": build, "reach": reach.kind, "urls": list(reach.urls)})

    async def qr_code(request: Request) -> Response:
        text = query(request).get("text", "")
        if not 0 < len(text) <= MAX_QR_CHARACTERS:
            raise Refused("bad_message", f"Give `text`, of 1 to {MAX_QR_CHARACTERS} characters.")
        # One at a time and off the loop: a code takes milliseconds, and a class asks for the same one.
        async with drawing:
            svg = await asyncio.to_thread(_qr_svg, text)
        return respond(200, "image/svg+xml", svg, {"Cache-Control": "private, max-age=3600"})

    return [api.get("server", server), api.get("qr.svg", qr_code)]


@lru_cache(maxsize=256)
def _qr_svg(text: str) -> bytes:
    svg = io.BytesIO()
    segno.make_qr(text, error="m").save(svg, kind="svg", omitsize=True, light="#fff", xmldecl=False)
    return svg.getvalue()
