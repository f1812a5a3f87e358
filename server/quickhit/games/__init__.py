"""The games on offer, in the order of the front page. Each is a package here, and a folder of the browser client."""

from importlib import import_module
from types import ModuleType

NAMES = (
    "quickhit",
    "race",
    "rps",
    "knockout",
)


def part(game: str, module: str) -> ModuleType:
    """A game's `game`, `messages` or `bot`. They load apart, so that a client never imports the server."""
    return import_module(f"{__name__}.{game}.{module}")
