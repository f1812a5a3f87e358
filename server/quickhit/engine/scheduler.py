"""The one task that drives every room on this node, and stores their appends together."""

import asyncio
import heapq
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import islice

from quickhit.engine.clock import monotonic_ms
from quickhit.engine.inputs import Input, unavailable
from quickhit.engine.load import Load, load_of
from quickhit.engine.room import Context, LiveRoom
from quickhit.engine.stalls import SHORTEST_UNSENT_MS, TICK_MS, StallWatch
from quickhit.protocol import Refused, Report
from quickhit.store.base import Append, StoreDown

log = logging.getLogger("quickhit")

# Moves gather and share a commit: the more the last batch had, the longer. They are stamped on arrival,
# so no verdict changes.
WINDOW_MS_AN_INPUT = 1.5
MAX_WINDOW_MS = 20
# Sockets are not read during a batch, so its length bounds the error of an arrival stamp.
ROOMS_A_BATCH = 200
# A room's step can take milliseconds, as when it deals a long text or reads its log, so a batch is bounded in time too.
MAX_BUSY_MS = 20


class Scheduler:
    def __init__(self, context: Context) -> None:
        self.rooms: dict[str, LiveRoom] = {}
        self._context = context
        self._clock = context.heartbeat.clock
        self._ready: dict[str, LiveRoom] = {}
        self._inputs = 0
        self._timers: list[tuple[int, str]] = []
        self._woken = asyncio.Event()
        self._stalls = StallWatch(context.stats, self._clock)
        self._when_idle: list[asyncio.Future[None]] = []

    def room(self, id: str, is_new: bool = False) -> LiveRoom:
        """The local copy, which is read from the store before it decides anything."""
        room = self.rooms.get(id)
        if room is None:
            room = self.rooms[id] = LiveRoom(id, self._context, is_new)
            self._context.store.follow(id)
            self.wake(room)
        return room

    def wake(self, room: LiveRoom) -> None:
        if not self._ready:
            self._woken.set()
        self._ready[room.id] = room

    def submit(self, room: LiveRoom, input: Input) -> None:
        if self._context.heartbeat.up or input.is_internal:
            room.inbox.append(input)
            self._inputs += 1
            self.wake(room)
        else:
            input.finish(unavailable())

    async def ask(self, room: LiveRoom, input: Input) -> None:
        """Returns once the command is stored and told, or raises its refusal."""
        input.done = asyncio.get_running_loop().create_future()
        self.submit(room, input)
        if refusal := await input.done:
            raise refusal

    def report(self, room: LiveRoom, player: str, report: Report, is_local: bool = True) -> None:
        state = room.log.state
        if state and state.play and player in state.play and type(report) in room.log.game.reports:
            board = room.audience.progress_board()
            was_due = board.due
            board.report(player, report, is_local)
            if was_due is None and self._schedule(room):
                self._woken.set()

    async def idle(self) -> None:
        """Returns when nothing is waiting or due."""
        self._when_idle.append(idle := asyncio.get_running_loop().create_future())
        self._woken.set()
        await idle

    def next_timer(self) -> int | None:
        return self._timers[0][0] if self._timers else None

    async def watch_for_stalls(self) -> None:
        while True:
            self._excuse_stall()
            await asyncio.sleep(TICK_MS / 1000)

    def _excuse_stall(self) -> int:
        """Gives the time, up to which every stall is accounted for."""
        now = self._clock.now()
        if ms := self._stalls.look():
            now = self._clock.now()
            for room in self.rooms.values():
                if room.excuse(now - ms, ms, was_listening=False):
                    self.wake(room)
        return now

    async def run(self) -> None:
        heartbeat = self._context.heartbeat
        while True:
            now = self._excuse_stall()
            if not heartbeat.up:
                self._refuse_all(unavailable())
                await self._wait(None)
            elif not heartbeat.is_current():
                await heartbeat.next_beat()
            elif self._gather(now):
                inputs, self._inputs = self._inputs, 0
                window_ms = 0 if len(self._ready) > ROOMS_A_BATCH else min(inputs * WINDOW_MS_AN_INPUT, MAX_WINDOW_MS)
                await self._step(now, load_of(inputs))
                await asyncio.sleep(max(0, now + window_ms - self._clock.now()) / 1000)
            else:
                await self._wait(None if (at := self.next_timer()) is None else at - now)

    async def _wait(self, ms: int | None) -> None:
        while self._when_idle:
            if not (idle := self._when_idle.pop()).done():
                idle.set_result(None)
        self._woken.clear()
        deadline = None if ms is None else asyncio.get_running_loop().time() + ms / 1000
        # A timer may wake early; `_gather` checks the clock, not the wake-up.
        with suppress(TimeoutError):
            async with asyncio.timeout_at(deadline):
                await self._woken.wait()

    def _gather(self, now: int) -> bool:
        while self._timers and self._timers[0][0] <= now:
            at, id = heapq.heappop(self._timers)
            if (room := self.rooms.get(id)) and room.wakes_at == at:
                room.wakes_at = None
                if (room.next_wake() or now) <= now:
                    self._ready[id] = room
                else:
                    self._schedule(room)
        return bool(self._ready)

    async def _step(self, now: int, load: Load) -> None:
        drafts: list[tuple[LiveRoom, Append]] = []
        began_ms, clock_began_ms, stalled_ms = monotonic_ms(), self._clock.running_ms(), self._stalls.total_ms
        for id in list(islice(self._ready, ROOMS_A_BATCH)):
            room = self._ready.pop(id)
            try:
                if append := room.prepare(now, load):
                    drafts.append((room, append))
                else:
                    self._tidy(room, now)
            except Exception:
                self._contain(room)
            if monotonic_ms() - began_ms >= MAX_BUSY_MS:
                break
        if not drafts:
            return
        started = time.perf_counter()
        try:
            outcomes = await self._context.store.append([append for _, append in drafts])
        except StoreDown as error:
            self._context.heartbeat.fail(error)
            for room, _ in drafts:
                self._guarded(room, room.abort)
            return
        self._context.stats.store_seconds.observe(time.perf_counter() - started)

        def measure_unsent_ms() -> int:
            self._excuse_stall()
            return self._clock.running_ms() - clock_began_ms - (self._stalls.total_ms - stalled_ms)

        if (unsent_ms := measure_unsent_ms()) >= SHORTEST_UNSENT_MS:
            self._stalls.note_unsent(unsent_ms)
        busy_since_ms = monotonic_ms()
        for (room, _), outcome in zip(drafts, outcomes, strict=True):
            if monotonic_ms() - busy_since_ms >= MAX_BUSY_MS:
                await asyncio.sleep(0)
                unsent_ms, busy_since_ms = measure_unsent_ms(), monotonic_ms()
            try:
                room.settle(outcome, now)
                if unsent_ms >= SHORTEST_UNSENT_MS:
                    room.excuse(now, unsent_ms, was_listening=True)
                self._tidy(room, now)
            except Exception:
                self._contain(room)

    def _tidy(self, room: LiveRoom, now: int) -> None:
        state, store = room.log.state, self._context.store
        room.show_progress(now)
        if room.is_over():
            self._evict(room)
        elif room.inbox or room.needs_another_look():
            self._ready[room.id] = room
        elif not room.audience.viewers and (store.shared or (state and state.is_asleep)):
            self._evict(room)
        else:
            self._schedule(room)

    def _schedule(self, room: LiveRoom) -> bool:
        """Only an earlier time gets a new timer; a timer that turns out too early just schedules again."""
        at = room.next_wake()
        if at is None or (room.wakes_at is not None and room.wakes_at <= at):
            return False
        room.wakes_at = at
        heapq.heappush(self._timers, (at, room.id))
        if len(self._timers) > 4 * len(self.rooms) + 100:
            self._timers = [(it.wakes_at, id) for id, it in self.rooms.items() if it.wakes_at is not None]
            heapq.heapify(self._timers)
        return True

    def _refuse_all(self, refusal: Refused) -> None:
        for room in self._ready.values():
            room.refuse_waiting(refusal)
        self._ready.clear()

    def _guarded(self, room: LiveRoom, action: Callable[[], None]) -> None:
        try:
            action()
        except Exception:
            self._contain(room)

    def _contain(self, room: LiveRoom) -> None:
        """A fault costs the command that caused it, or else that one room. Its log stays in the store."""
        log.exception("A fault in a room; other rooms are not affected.")
        with suppress(Exception):
            if room.drop_faulty_input():
                self.wake(room)
                return
        self._evict(room)

    def _evict(self, room: LiveRoom) -> None:
        if self.rooms.get(room.id) is room:
            del self.rooms[room.id]
            self._context.store.unfollow(room.id)
        self._ready.pop(room.id, None)
        room.shut()
