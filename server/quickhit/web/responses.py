"""HTTP responses, each with the headers that keep a browser safe."""

from collections.abc import Mapping
from http import HTTPStatus

from starlette.requests import Request
from starlette.responses import Response

from quickhit.protocol import encode

_UNLESS_GIVEN = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def respond(status: int, content_type: str, body: bytes, headers: Mapping[str, str] | None = None) -> Response:
    return Response(body, status, {"Content-Type": content_type, **_UNLESS_GIVEN, **(headers or {})})


def plain(status: int, text: str, headers: Mapping[str, str] | None = None) -> Response:
    return respond(status, "text/plain; charset=utf-8", f"{text}\n".encode(), headers)


def json(value: object, status: int = 200) -> Response:
    return respond(status, "application/json", value if isinstance(value, bytes) else encode(value))


def serialized(response: Response) -> bytes:
    status = HTTPStatus(response.status_code)
    start = f"HTTP/1.1 {status.value} {status.phrase}".encode()
    return b"\r\n".join([start, *(b"%b: %b" % header for header in response.raw_headers), b"", response.body])


def accepts_gzip(request: Request) -> bool:
    listed = ",".join(request.headers.getlist("accept-encoding")).replace(" ", "")
    offers = (offer.partition(";q=") for offer in listed.split(","))
    return any(name == "gzip" and (not quality or quality.strip("0.")) for name, _, quality in offers)
