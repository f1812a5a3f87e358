"""The store's time, tracked as an offset from the monotonic clock."""

import time


def monotonic_ms() -> int:
    # `monotonic` ticks only every 16 ms on Windows before Python 3.13.
    return int(time.perf_counter() * 1000)


class Clock:
    def __init__(self) -> None:
        self._offset_ms = 0

    def now(self) -> int:
        return int(time.perf_counter() * 1000) + self._offset_ms

    def running_ms(self) -> int:
        """Measures real time as far as it passes on this clock, whatever the clock is set to."""
        return monotonic_ms()

    def align(self, store_ms: int, asked_ms: int, answered_ms: int) -> int:
        """Moves no further than the reading proves, so a slow reply changes nothing. Returns how far."""
        before = self._offset_ms
        self._offset_ms = min(max(before, store_ms - answered_ms - 1), store_ms - asked_ms + 1)
        return abs(self._offset_ms - before)
