"""One server process: its store, its rooms, and the chores that keep them."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any

import msgspec

from quickhit.engine.clock import Clock
from quickhit.engine.erasures import Erasures
from quickhit.engine.hand_ins import HandIns
from quickhit.engine.heartbeat import HEAD_START_MS, Change, Heartbeat
from quickhit.engine.inputs import Barrier, Input, RecordOutages
from quickhit.engine.learning import Learning
from quickhit.engine.log import LogFormat
from quickhit.engine.replays import Replays
from quickhit.engine.room import Context
from quickhit.engine.scheduler import Scheduler
from quickhit.engine.stats import Stats
from quickhit.entries import NEW_KEYS, Entry
from quickhit.games.catalog import Catalog
from quickhit.games.contract import Chance
from quickhit.options import Options
from quickhit.protocol import Command, Refused, encode
from quickhit.rooms.commands import Close, Policy, ReplaceKeys
from quickhit.rooms.state import State
from quickhit.store.base import DAY_MS, UNATTENDED_AT_ONCE, Store, StoreDown
from quickhit.store.scanning import scan

log = logging.getLogger("quickhit")

SWEEP_SECONDS = 0.5
PRUNE_EVERY_SECONDS = 3600
# Half of the two seconds in which the process promises to exit.
HAND_OVER_SECONDS = 0.8


class _News(msgspec.Struct):
    """What a node reads of a broadcast before it passes it on."""

    changed_replay: str | None = None


class Node:
    def __init__(self, options: Options, store: Store, catalog: Catalog, chance: Chance, clock: Clock) -> None:
        self.options = options
        self.store = store
        self.catalog = catalog
        self.clock = clock
        self.stats = Stats()
        self.replays = Replays(store)
        self.learning = Learning(store, catalog)
        self.hand_ins = HandIns(store, self.ask, self.close_room)
        self.keep_ms = round(options.keep_days * DAY_MS)
        self.stopping = False
        self.on_failure: Callable[[], object] = lambda: None
        self.on_availability: Callable[[bool], object] = lambda _: None
        self.on_broadcast: Callable[[bytes], object] = lambda _: None
        self.heartbeat = Heartbeat(store, secrets.token_urlsafe(6), clock, self._on_heartbeat)
        self.erasures = Erasures(self, self.heartbeat)
        self._tasks: set[asyncio.Task[None]] = set()
        policy = Policy(
            self.heartbeat.node,
            catalog,
            countdown_ms=round(options.countdown * 1000),
            grace_ms=round(options.grace * 1000),
            idle_ms=round(options.idle_room * 1000),
            max_spectators=options.max_spectators,
            keep_ms=self.keep_ms,
        )
        context = Context(
            policy, LogFormat(catalog.games), chance, self.heartbeat, self.stats, store,
            on_gains=lambda learners: self.spawn(self.learning.fold(learners)),
        )  # fmt: skip
        self.scheduler = Scheduler(context)
        rooms = self.scheduler.rooms
        self.stats.gauge("rooms", "Rooms held by this process.", lambda: len(rooms))
        self.stats.gauge(
            "live_matches", "Matches under way.",
            lambda: sum(bool(room.log.state and room.log.state.play) for room in rooms.values()),
        )  # fmt: skip

    @property
    def is_available(self) -> bool:
        return self.heartbeat.up and self.heartbeat.is_current() and not self.stopping

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self.store.listen(self.heartbeat.node, self)
        await self.heartbeat.start()
        work = (self.heartbeat.run, self.scheduler.run, self.scheduler.watch_for_stalls, self._sweep, self._prune)
        chores = [asyncio.create_task(chore()) for chore in (*work, self.erasures.run)]
        for chore in chores:
            chore.add_done_callback(self._on_chore_end)
        try:
            await self._adopt_unattended()
            yield
        finally:
            await self._hand_over()
            tasks = [*chores, *self._tasks]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def _on_chore_end(self, chore: asyncio.Task[None]) -> None:
        if not chore.cancelled():
            log.critical("The server cannot go on.", exc_info=chore.exception())
            self.stopping = True
            self.on_failure()

    async def _hand_over(self) -> None:
        """Stores what has arrived. In a cluster, also stops our players' clocks before they turn up elsewhere."""
        self.stopping = True
        if self.store.shared:
            for room in self.scheduler.rooms.values():
                self.scheduler.submit(
                    room, Input(RecordOutages(own=True, final=True), self.clock.now(), is_internal=True)
                )
        with suppress(TimeoutError):
            async with asyncio.timeout(HAND_OVER_SECONDS):
                await self.scheduler.idle()

    async def peek(self, room_id: str) -> State | None:
        """The room's state, or None if it is gone."""
        room = self.scheduler.room(room_id)
        if room.log.state is None or room.is_busy():
            await self.ask(room_id, Barrier())
        return None if room.is_over() else room.log.state

    async def ask(self, room_id: str, command: Command) -> None:
        """Has the room decide a command of the server's own. A room that is gone has nothing to do."""
        try:
            await self.scheduler.ask(self.scheduler.room(room_id), Input(command, self.clock.now()))
        except Refused as refusal:
            if refusal.code != "no_such_room":
                raise

    async def drop_replay(self, match: str) -> None:
        """From the memory of every node. One that does not hear of it serves its copy for a few seconds more."""
        self.store.gossip(None, encode(_News(match)))
        await self.replays.drop(match)

    def _on_heartbeat(self, change: Change) -> None:
        if change != "node_lost":
            self.on_availability(change == "up")
        now = self.clock.now()
        for room in self.scheduler.rooms.values():
            if change == "up":
                room.recover(now)
            elif change == "node_lost":
                room.inbox.insert(0, Input(RecordOutages(), now, is_internal=True))
            self.scheduler.wake(room)

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            while await self._adopt_unattended():
                pass
            with suppress(StoreDown):
                for room in await self.store.take_close_requests():
                    self.spawn(self._close_if_possible(room))
            with suppress(StoreDown, Refused):
                await self._replace_keys()
            with suppress(StoreDown, Refused):
                await self.hand_ins.deliver()

    async def _replace_keys(self) -> None:
        """Gives classes the keys that the operator has made for them."""
        async for requests in scan(self.store, NEW_KEYS):
            for request in requests:
                assert request.data
                await self.ask(request.key, ReplaceKeys(request.data.decode()))
                await self.store.put_entries([Entry(NEW_KEYS, request.key, None)])

    async def close_room(self, room_id: str) -> None:
        while await self.peek(room_id):
            await self.ask(room_id, Close())

    async def _close_if_possible(self, room_id: str) -> None:
        with suppress(Refused):
            await self.close_room(room_id)

    async def _adopt_unattended(self) -> bool:
        """Some at a time, so that after a restart the rooms that players ask for need not wait behind the rest."""
        with suppress(StoreDown):
            before = self.clock.now() - HEAD_START_MS
            rooms = await self.store.unattended(before, aged_before=before - self.keep_ms if self.keep_ms else 0)
            if unknown := [room for room in rooms if room not in self.scheduler.rooms]:
                await asyncio.gather(*map(self.peek, unknown), return_exceptions=True)
            return len(rooms) >= UNATTENDED_AT_ONCE and self.heartbeat.up
        return False

    async def _prune(self) -> None:
        while True:
            now, keep_ms = self.clock.now(), self.keep_ms
            with suppress(StoreDown):
                if pruned := await self.store.prune(now - keep_ms if keep_ms else 0, now):
                    log.info("Pruned %d old matches.", pruned)
            await asyncio.sleep(PRUNE_EVERY_SECONDS)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Runs it in a task, which is cancelled when the node stops."""
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    def on_entry(self, room: str, version: int, entry: bytes) -> None:
        if (local := self.scheduler.rooms.get(room)) and version > local.log.version and self.heartbeat.up:
            local.hints.append((version, entry))
            self.scheduler.wake(local)

    def on_version(self, room: str, version: int | None) -> None:
        if (local := self.scheduler.rooms.get(room)) and version != local.log.version:
            local.behind = True
            self.scheduler.wake(local)

    def on_gossip(self, room: str | None, data: bytes) -> None:
        if room is None:
            if match := msgspec.json.decode(data, type=_News).changed_replay:
                self.spawn(self.replays.drop(match))
            else:
                self.on_broadcast(data)
        elif (local := self.scheduler.rooms.get(room)) and local.log.state:
            kinds = {kind.__struct_config__.tag: kind for kind in local.log.game.reports}
            for player, report in msgspec.json.decode(data).items():
                if kind := kinds.get(report["type"]):  # The room may have changed its game since.
                    self.scheduler.report(local, player, msgspec.convert(report, kind), is_local=False)
