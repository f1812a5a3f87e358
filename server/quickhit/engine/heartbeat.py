"""The store's clock, and which nodes are alive. Both come from a regular beat against the store."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from quickhit.engine.clock import Clock, monotonic_ms
from quickhit.rooms.state import Member
from quickhit.store.base import Store, StoreDown

log = logging.getLogger("quickhit")

# Beyond drift: the machine slept or someone set its clock, and no player should pay for that.
CLOCK_JUMP_MS = 1000
# The node that holds a player's socket gets this long to store an answer that arrived in time.
HEAD_START_MS = 1000

Change = Literal["down", "up", "node_lost"]


class Heartbeat:
    def __init__(self, store: Store, node: str, clock: Clock, on_change: Callable[[Change], None]) -> None:
        self.clock = clock
        self.node = node
        self.up = True
        self.epoch = 0
        self._store = store
        self._on_change = on_change
        self._nodes: dict[str, int] = {}
        self._nodes_as_of = 0
        self._beat_at_ms = 0
        self._beaten = asyncio.Event()

    async def start(self) -> None:
        # The first beat sets the clock, and the second carries a true stamp.
        await self._beat()
        await self._beat()

    async def run(self) -> None:
        while True:
            await asyncio.sleep(self._store.beat_ms / 1000)
            known = self._nodes
            try:
                steady = await self._beat()
            except StoreDown as error:
                self.fail(error)
            else:
                if not (steady and self.up):
                    log.warning("Back after an outage; open prompts and rounds get their time again.")
                    self.up = True
                    self._on_change("up")
                elif lost := known.keys() - self._nodes.keys():
                    log.info("Node %s is gone.", ", ".join(lost))
                    self._on_change("node_lost")
            self._beaten.set()
            self._beaten = asyncio.Event()

    async def _beat(self) -> bool:
        """Whether nothing was missed since the last beat."""
        asked_ms, stamp = monotonic_ms(), self.clock.now()
        beat = await self._store.beat(self.node, stamp)
        in_time = self.is_current()
        moved_ms = self.clock.align(beat.now, asked_ms, monotonic_ms())
        steady = in_time and moved_ms < CLOCK_JUMP_MS and beat.epoch == self.epoch
        self.epoch, self._nodes, self._nodes_as_of, self._beat_at_ms = beat.epoch, beat.nodes, stamp, asked_ms
        return steady

    def fail(self, error: StoreDown) -> None:
        if self.up:
            log.error("The store is unavailable, so play is paused: %s", error)
            self.up = False
            self._on_change("down")

    def is_current(self) -> bool:
        """False after a freeze: others may have given this node up, so it must beat before it decides."""
        return monotonic_ms() - self._beat_at_ms < self._store.lease_ms

    async def next_beat(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(self._store.lease_ms / 1000):
                await self._beaten.wait()

    def is_first_node(self) -> bool:
        """For work that one node is enough for. While nodes come and go, two may take themselves for it."""
        return self.node == min(self._nodes, default=self.node)

    def has_lost_node(self, member: Member) -> bool:
        return member.node not in self._nodes and member.connected_at < self._nodes_as_of

    def vouches_for(self, member: Member, stamp: int) -> bool:
        """Whether the member's node was alive at `stamp`. Until it is known, an outage is possible."""
        return member.node == self.node or self._nodes.get(member.node, 0) >= stamp

    def may_fire_at(self, member: Member, deadline: int) -> int:
        if self.vouches_for(member, deadline):
            return deadline + HEAD_START_MS
        return max(deadline + HEAD_START_MS, self.clock.now() + self._store.beat_ms)
