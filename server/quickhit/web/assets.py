"""The browser client. It is read once, at start, so no request ever touches the file system."""

import gzip
import hashlib
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from quickhit.games.contract import Game
from quickhit.web.http import Request, Response

# Not `mimetypes`, which on Windows believes the registry, where .js is often text/plain.
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".ico": "image/x-icon",
}

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'{sockets}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class Asset(NamedTuple):
    content_type: str
    body: bytes
    gzipped: bytes
    digest: str


def client_folder() -> Path:
    """A clone's own folder if this runs from one, else the copy in the wheel."""
    package = Path(__file__).parent.parent
    return package / "static" if (package / "static").is_dir() else package.parent.parent / "static"


class Assets:
    def __init__(self, client: Path, games: Iterable[Game]) -> None:
        folders = {"/": client} | {f"/js/games/{game.name}/": game.folder / "static" for game in games}
        self._by_path = {
            prefix + file.relative_to(folder).as_posix(): _load(file)
            for prefix, folder in folders.items()
            for file in sorted(folder.rglob("*"))
            if file.suffix in TYPES and file.is_file() and not file.is_symlink()
        }
        self.build = hashlib.sha256("".join(it.digest for it in self._by_path.values()).encode()).hexdigest()[:12]

    def __contains__(self, path: str) -> bool:
        return path == "/" or path in self._by_path

    def serve(self, request: Request) -> Response | None:
        asset = self._by_path.get("/index.html" if request.path == "/" else request.path)
        if asset is None:
            return None
        zipped = request.accepts_gzip()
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
        if tag in request.headers.get("if-none-match", ""):
            return Response(304, asset.content_type, b"", headers)
        if zipped:
            return Response(200, asset.content_type, asset.gzipped, headers | {"Content-Encoding": "gzip"})
        return Response(200, asset.content_type, asset.body, headers)


def _load(file: Path) -> Asset:
    body = file.read_bytes()
    return Asset(TYPES[file.suffix], body, gzip.compress(body, mtime=0), hashlib.sha256(body).hexdigest()[:16])
