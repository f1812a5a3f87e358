"""The last messages of each player, for the report of a test that fails."""

from collections import deque
from weakref import WeakKeyDictionary

LAST_MESSAGES = 10
MAX_PLAYERS = 20
MAX_CHARACTERS = 300


class Transcript:
    def __init__(self, name: str) -> None:
        self.name = name
        self._lines: deque[tuple[str, str]] = deque(maxlen=LAST_MESSAGES)

    def add(self, direction: str, text: str) -> None:
        self._lines.append((direction, text if len(text) <= MAX_CHARACTERS else f"{text[:MAX_CHARACTERS]}..."))
        _active[self] = None

    def __str__(self) -> str:
        return "\n".join([self.name, *(f"  {direction:4} {text}" for direction, text in self._lines)])


# An ordered set. Weak, since nothing empties it where pytest is not running.
_active: WeakKeyDictionary[Transcript, None] = WeakKeyDictionary()


def report() -> str:
    shown = list(map(str, _active))
    rest = len(shown) - MAX_PLAYERS
    return "\n".join([*shown[:MAX_PLAYERS], *[f"and {rest} more"] * (rest > 0)])


def forget() -> None:
    _active.clear()
