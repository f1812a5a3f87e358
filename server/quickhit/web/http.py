"""HTTP requests and responses, as plain values."""

from dataclasses import dataclass, field
from urllib.parse import parse_qsl, unquote

from quickhit.protocol import encode

_ALWAYS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


@dataclass
class Request:
    method: str
    target: str
    headers: dict[str, str]
    """By lower-case name."""

    def __post_init__(self) -> None:
        path, _, query = self.target.partition("?")
        self.path = unquote(path)
        self.query = dict(parse_qsl(query))

    def accepts_gzip(self) -> bool:
        offers = (
            offer.replace(" ", "").partition(";q=") for offer in self.headers.get("accept-encoding", "").split(",")
        )
        return any(name == "gzip" and (not quality or quality.strip("0.")) for name, _, quality in offers)


@dataclass
class Response:
    status: int
    content_type: str
    body: bytes
    headers: dict[str, str] = field(default_factory=dict)

    def all_headers(self) -> dict[str, str]:
        length = {} if self.status == 304 else {"Content-Length": str(len(self.body))}
        return {"Content-Type": self.content_type, **length, **_ALWAYS, **self.headers}

    def without_body(self) -> "Response":
        return Response(self.status, self.content_type, b"", self.all_headers())


def plain(status: int, text: str) -> Response:
    return Response(status, "text/plain; charset=utf-8", f"{text}\n".encode())


def json(value: object, status: int = 200) -> Response:
    return Response(status, "application/json", value if isinstance(value, bytes) else encode(value))
