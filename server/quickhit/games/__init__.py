"""The games on offer, in the order of the front page. Each is a package here, and a folder of the browser client."""

from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

NAMES = (
    "quickhit",
    "race",
    "rps",
    "knockout",
    "tutor",
)


def part(game: str, module: str) -> ModuleType:
    """A game's `game`, `messages`, `bot` or `terminal`. They load apart, so that a client never imports the server."""
    return import_module(f"{__name__}.{game}.{module}")


def has_part(game: str, module: str) -> bool:
    """A game need not have a `bot` or a `terminal`, and a newer server may have other games."""
    return game in NAMES and find_spec(f"{__name__}.{game}.{module}") is not None
