"""Notices when this process was not listening: it was stopped, starved of CPU, or busy with one long step."""

import logging

from quickhit.engine.clock import Clock
from quickhit.engine.stats import Stats

log = logging.getLogger("quickhit")

TICK_MS = 25
# Shorter ones are as much as a busy network adds, and excusing one costs every match an append.
SHORTEST_STALL_MS = 150
# For news that waited for the store. Excusing that costs only the rooms whose clocks it started.
SHORTEST_UNSENT_MS = 50


class StallWatch:
    def __init__(self, stats: Stats, clock: Clock) -> None:
        self._clock = clock
        self.total_ms = 0
        self._stats = stats
        self._alive_at: int | None = None

    def look(self) -> int:
        """How long the stall was that has just ended, or 0. Each is given once."""
        now = self._clock.running_ms()
        ms, self._alive_at = now - (self._alive_at or now), now
        if ms < SHORTEST_STALL_MS:
            return 0
        self.total_ms += ms
        self._stats.note_stall("not_listening", ms)
        log.warning("The server was not listening for %d ms, which is charged to nobody.", ms)
        return ms

    def note_unsent(self, ms: int) -> None:
        self._stats.note_stall("not_sent", ms)
        if ms >= SHORTEST_STALL_MS:
            log.warning("Messages waited %d ms for the store, which is charged to nobody.", ms)
