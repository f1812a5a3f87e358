"""The server's process collects garbage, but not in the middle of busy play."""

import asyncio
import gc
import weakref
from types import SimpleNamespace

from quickhit.engine.garbage import pace_collector
from support.web import eventually


class Cycle:
    def __init__(self):
        self.itself = self


async def test_garbage_waits_while_moves_come_fast_and_is_collected_afterwards():
    stats, thresholds = SimpleNamespace(moves=0), gc.get_threshold()

    async def is_collected(moves):
        """Whether the interpreter frees a cycle by itself while the program makes 50,000 objects."""
        stats.moves += moves
        gc.collect()
        cycle = weakref.ref(Cycle())
        _objects = [[] for _ in range(50_000)]
        return cycle() is None

    pacing = asyncio.create_task(pace_collector(stats))
    try:
        await eventually(lambda: is_collected(moves=1000), False)
        await eventually(lambda: is_collected(moves=1), True)
    finally:
        pacing.cancel()
        gc.set_threshold(*thresholds)
        gc.unfreeze()
