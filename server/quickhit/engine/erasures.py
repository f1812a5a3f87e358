"""The chore that carries out erasures. Each is an entry until it is done, so none is lost in a crash."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

import msgspec

from quickhit import entries
from quickhit.engine.clock import monotonic_ms
from quickhit.engine.erasers import Eraser, Server
from quickhit.engine.heartbeat import Heartbeat
from quickhit.entries import ERASURES, Entry, Erasure, MatchErasure, PersonErasure, PupilErasure, RoomErasure
from quickhit.protocol import Refused
from quickhit.store.base import StoreDown
from quickhit.store.scanning import scan

log = logging.getLogger("quickhit")

LOOK_EVERY_SECONDS = 0.5
# Of those that nobody waits for.
MAX_AT_ONCE = 8
RETRY_FAULT_AFTER_MS = 60_000

_decode_erasure = msgspec.json.Decoder(Erasure).decode


class Erasures:
    def __init__(self, server: Server, heartbeat: Heartbeat) -> None:
        self.on_forgotten: Callable[[str], object] = lambda _: None
        self._store = server.store
        self._heartbeat = heartbeat
        self._eraser = Eraser(server)
        self._running: dict[str, asyncio.Task[None]] = {}
        """By the key of each erasure. Those of one class's pupils may share a task."""
        self._faulty_until: dict[str, int] = {}

    async def run(self) -> None:
        """Takes up what nobody waits for: what rooms have left, and what a crash or an outage has cut short."""
        try:
            while True:
                if self._heartbeat.up and self._heartbeat.is_first_node():
                    with suppress(StoreDown):
                        await self._start_some()
                await asyncio.sleep(LOOK_EVERY_SECONDS)
        finally:
            tasks = set(self._running.values())
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _start_some(self) -> None:
        now = monotonic_ms()
        self._faulty_until = {key: until for key, until in self._faulty_until.items() if until > now}
        for jobs in self._not_running([it for it in await self._pending("") if it.key not in self._faulty_until]):
            if len(tasks := set(self._running.values())) >= MAX_AT_ONCE:
                await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            if jobs := [job for job in jobs if job.key not in self._running]:
                self._start(jobs)

    async def forget(self, person: str) -> None:
        """Returns once the person is gone."""
        job = entries.erasure(PersonErasure(person))
        await self._store.put_entries([job])
        await self._finish([job])

    async def is_forgetting(self, person: str) -> bool:
        return bool(await self._store.entries_at(ERASURES, [entries.erasure(PersonErasure(person)).key]))

    async def finish_room(self, room: str) -> None:
        """Returns once what the room has deleted so far, pupils or itself, is gone."""
        await self._finish([job for prefix in entries.erasures_of(room) for job in await self._pending(prefix)])

    async def _finish(self, pending: list[Entry]) -> None:
        for jobs in self._not_running(pending):
            self._start(jobs)
        for task in {self._running[job.key] for job in pending}:
            await asyncio.shield(task)

    async def _pending(self, prefix: str) -> list[Entry]:
        return [job async for page in scan(self._store, ERASURES, prefix) for job in page]

    def _not_running(self, pending: list[Entry]) -> list[list[Entry]]:
        """Each by itself, but the pupils of one class together."""
        groups = defaultdict(list)
        for entry in pending:
            if entry.key not in self._running:
                job = _decode_erasure(entry.key)
                groups[job.room if isinstance(job, PupilErasure) else entry.key].append(entry)
        return list(groups.values())

    def _start(self, jobs: list[Entry]) -> None:
        def on_end(task: asyncio.Task[None]) -> None:
            for job in jobs:
                del self._running[job.key]
            error = None if task.cancelled() else task.exception()
            if error and not isinstance(error, StoreDown | Refused):
                log.error("An erasure failed, and will be tried again.", exc_info=error)
                self._faulty_until |= {job.key: monotonic_ms() + RETRY_FAULT_AFTER_MS for job in jobs}

        task = asyncio.create_task(self._carry_out([_decode_erasure(job.key) for job in jobs]))
        task.add_done_callback(on_end)
        self._running |= {job.key: task for job in jobs}

    async def _carry_out(self, jobs: list[Erasure]) -> None:
        match first := jobs[0]:
            case PersonErasure():
                for id in await self._eraser.person(first.person):
                    self.on_forgotten(id)
            case PupilErasure():
                await self._eraser.pupils(first.room, [job.pupil for job in jobs if isinstance(job, PupilErasure)])
            case RoomErasure():
                await self._eraser.room(first.room, first.was_class)
            case MatchErasure():
                await self._eraser.match(first.match)
        await self._store.put_entries([Entry(ERASURES, entries.erasure(job).key, None) for job in jobs])
