"""The clock of a test's server. It runs in real time, and can also be moved on, held, and waited on."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from quickhit.engine.clock import Clock, monotonic_ms


class MovableClock(Clock):
    def __init__(self) -> None:
        super().__init__()
        self._skipped_ms = 0
        self._held_at: int | None = None
        self._held_since = self._held_ms = 0
        self._alarms: dict[asyncio.Future[None], int] = {}

    def now(self) -> int:
        return super().now() if self._held_at is None else self._held_at

    def running_ms(self) -> int:
        return (monotonic_ms() if self._held_at is None else self._held_since) - self._held_ms

    def skip(self, ms: int) -> None:
        if self._held_at is None:
            self._skipped_ms += ms
            self._offset_ms += ms
        else:
            self._held_at += ms
        for alarm in self._alarms:
            if not alarm.done():
                alarm.set_result(None)

    async def sleep(self, ms: int) -> None:
        """Looks at the time again after each skip, and when as much real time has passed."""
        until = self.now() + ms
        if ms <= 0:
            await asyncio.sleep(0)
        while (left_ms := until - self.now()) > 0:
            self._alarms[alarm := asyncio.get_running_loop().create_future()] = until
            try:
                await asyncio.wait([alarm], timeout=left_ms / 1000)
            finally:
                del self._alarms[alarm]

    def next_alarm(self) -> int | None:
        return min(self._alarms.values(), default=None)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Only `skip` moves it meanwhile, so that a slow computer changes no result."""
        held_before, self._held_at = self._held_at, self.now()
        if held_before is None:
            self._held_since = monotonic_ms()
        try:
            yield
        finally:
            if held_before is None:
                self._held_ms += monotonic_ms() - self._held_since
                reached, self._held_at = self.now(), None
                self.skip(reached - self.now())

    def align(self, store_ms: int, asked_ms: int, answered_ms: int) -> int:
        return super().align(store_ms + self._skipped_ms, asked_ms, answered_ms)
