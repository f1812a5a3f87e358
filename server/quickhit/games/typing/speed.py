"""The time that a typist is charged, and the speed that it makes."""

import unicodedata

from quickhit.games.typing.messages import Unit

MAX_ALLOWANCE_MS = 500
CHARACTERS_A_UNIT: dict[Unit, int] = {"wpm": 5, "cpm": 1}


def allowance_ms(ping_ms: int) -> int:
    """The round trip is not charged, up to a cap, so slow pongs buy little."""
    return min(ping_ms, MAX_ALLOWANCE_MS)


def charged_ms(opened_at: int, allowance_ms: int, arrived: int) -> int:
    return max(0, arrived - opened_at - allowance_ms)


def unit_of(text: str) -> Unit:
    """Characters a minute for text that is mostly Chinese, Japanese or Korean, not counting its layout."""
    if text.isascii():
        return "wpm"
    text = "".join(map(str.strip, text.split("\n")))
    wide = sum(unicodedata.east_asian_width(char) in "WF" for char in text)
    return "cpm" if wide * 2 > len(text) else "wpm"


def speed(characters: int, ms: int, unit: Unit) -> float:
    return characters * 60_000 / max(ms, 1) / CHARACTERS_A_UNIT[unit]


def typing_ms(characters: int, speed: float, unit: Unit) -> float:
    """How long so many characters take at that speed."""
    return characters * 60_000 / speed / CHARACTERS_A_UNIT[unit]


def accuracy(keys: int, slips: int) -> float | None:
    """A percentage, rounded down so that 100 means no slip."""
    return max(0, keys - slips) * 1000 // keys / 10 if keys else None
