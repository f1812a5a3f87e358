"""Reading a server's address or an invite link."""

from urllib.parse import parse_qs, urlsplit, urlunsplit

from quickhit.client.errors import ClientError


def room_code(link: str) -> str:
    """The code in an invite link."""
    codes = parse_qs(link.partition("?")[2].partition("#")[0]).get("room")
    if not codes:
        raise ClientError(f"{link} is not an invite link: it has no ?room=CODE.")
    return codes[0]


def socket_url(link: str) -> str:
    parts = urlsplit(link if "://" in link else f"http://{link}")
    path = parts.path.removesuffix("/ws").removesuffix("/index.html").rstrip("/")
    return urlunsplit(("wss" if parts.scheme in ("https", "wss") else "ws", parts.netloc, f"{path}/ws", "", ""))
