"""The browser client. It is read once, at start, so no request ever touches the file system."""

import gzip
import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from quickhit.games.contract import Game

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
        self.by_path = {
            prefix + file.relative_to(folder).as_posix(): _load(file)
            for prefix, folder in folders.items()
            for file in sorted(folder.rglob("*"))
            if file.suffix in TYPES and file.is_file() and not file.is_symlink()
        }
        self.build = hashlib.sha256("".join(it.digest for it in self.by_path.values()).encode()).hexdigest()[:12]
        self.by_path["/"] = self.by_path["/index.html"]


def _load(file: Path) -> Asset:
    body = file.read_bytes()
    return Asset(TYPES[file.suffix], body, gzip.compress(body, mtime=0), hashlib.sha256(body).hexdigest()[:16])
