"""A real server whose clock, chance and life are in a test's hands."""

import asyncio
import math
import tempfile
from collections import deque
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, nullcontext, suppress
from dataclasses import fields, replace
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, Unpack

from quickhit.app import BrowserClient, Running, running
from quickhit.client import Client, CreateOptions, GameName, Room, RunOver
from quickhit.games.contract import Chance, Game
from quickhit.games.rps.hands import read_hand
from quickhit.options import Options
from quickhit.store.sqlite.file import APPLICATION_ID
from quickhit.store.sqlite.store import SqliteStore
from quickhit.testing.clock import MovableClock
from quickhit.testing.pace import Typist
from quickhit.testing.player import MAX_LATENCY, Player
from quickhit.testing.wire import Wire
from quickhit.web.websocket import WebSocket

_NAMES = ("Ann", "Bob", "Cai", "Dee")
# Reading it is half of a server's start, and a test run starts many.
_read_client_once = cache(BrowserClient)
# Bots that answer each other and never wait would otherwise hold the clock for ever.
_MOST_EXCHANGES_AN_INSTANT = 100


class ScriptedChance(Chance):
    def __init__(self, seed: int | None, hands: Sequence[str | int]) -> None:
        super().__init__(None if seed is None else Random(seed))
        self._hands = deque(map(read_hand, hands))

    def computer_move(self, equally_good: Sequence[str]) -> str:
        return self._hands.popleft() if self._hands else super().computer_move(equally_good)


class Server:
    url: str
    _inner: Running

    def __init__(self, games: Sequence[Game] | None, chance: Chance, folder: Path) -> None:
        self._games, self._chance, self._folder = games, chance, folder
        self._clock = MovableClock()
        self._life = AsyncExitStack()
        self._players: list[Player] = []

    async def player(
        self, name: str | None = None, token: str | None = None, *, latency: float = 0, seat: str | None = None
    ) -> Player:
        """`latency` is a round trip, in seconds. With a `token`, `seat` makes it another tab of that person."""
        count = len(self._players)
        name = name or (_NAMES[count] if count < len(_NAMES) else f"Player {count + 1}")
        player = Player(self.url, name, token, latency=latency, seat=seat)
        player._settle = self.settle
        self._players.append(player)
        await player.connect()
        return player

    async def match(self, game: GameName, players: int | None = None, **create: Unpack[CreateOptions]) -> list[Player]:
        """Puts new players in a new room and makes the seated ones ready. The first is the host.

        By default there are two, and in the tutor one.
        """
        players = (1 if game == "tutor" else 2) if players is None else players
        seated = [await self.player() for _ in range(players)]
        room = await seated[0]._ask(Room, "create", game=game, **create)
        for guest in seated[1:]:
            await guest.join(room.code)
        for player in seated[bool(create.get("watch")) :]:
            await player.ready()
        # A game that only its host starts. A test that asked for such a start makes it itself.
        if room.start == "host" and not (create.get("watch") or create.get("start")):
            await self._await_answers()
            await seated[0].send("start")
        await self.advance(0)
        return seated

    async def settle(self) -> None:
        """Returns when all that the players have sent is decided, and all that follows from it has reached them."""
        await self._await_answers()
        scheduler = self._inner.node.scheduler
        for room in scheduler.rooms.values():
            # Snapshots and progress wait a moment to be merged with later ones. Here their wait is over.
            room.audience._shown_at = 0
            if room.audience.progress:
                room.audience.progress.next_at = 0
            scheduler.wake(room)
        await scheduler.idle()
        await self._await_answers()

    def time(self) -> float:
        """The server's clock, in seconds."""
        return self._clock.now() / 1000

    async def sleep(self, seconds: float) -> None:
        """`asyncio.sleep` on the server's clock, for a bot: `advance` and `type_at` stop on their way to wake it."""
        await self._clock.sleep(math.ceil(round(seconds * 1000, 3)))

    async def advance(self, seconds: float) -> None:
        """Moves the server's clock on. What was sent before is decided first, then each deadline in turn."""
        await asyncio.sleep(0)  # A bot's task that was only just made has not begun to wait yet.
        await asyncio.gather(*(wire.flush() for wire in self._wires()))
        with self._clock.held() if self._has_bots() else nullcontext():
            await self._run_until(self._clock.now() + round(seconds * 1000))

    async def type_at(self, speeds: Mapping[Player, float]) -> list[RunOver]:
        """Each types without a mistake, at so many words a minute on the server's clock, until their run is over."""
        __tracebackhide__ = True
        typists, clock = [Typist(player, speed) for player, speed in speeds.items()], self._clock
        with clock.held(), _without_waiting(self._wires()):
            await self._await_answers()
            for typist in typists:
                await typist.catch_up(clock.now())
            while running := [it for it in typists if not it.over]:
                if waiting := [it for it in running if it.due is None]:
                    await self._run_until(self._inner.node.scheduler.next_timer() or clock.now())
                    for typist in waiting:
                        await typist.catch_up(clock.now())
                else:
                    await self._make_next_move(min(running, key=lambda it: it.due or 0))
        return [it.over for it in typists if it.over]

    async def restart(self) -> None:
        """Dies as in a crash, once all that was sent is decided, and starts again on the same store and address."""
        await self.advance(0)
        node = self._inner.node
        node.stopping = True
        for visitor in list(self._inner.sessions.directory.online.values()):
            assert isinstance(visitor.link, WebSocket)
            visitor.link.abort()
        store = node.options.store
        if store == ":memory:":
            assert isinstance(node.store, SqliteStore)
            store = str(self._folder / "store.db")
            await node.store._run(node.store._db.rows, f"PRAGMA application_id = {APPLICATION_ID}")
            await node.store._run(node.store._db.rows, "VACUUM INTO ?", store)
        await self._life.aclose()
        await self._start(replace(node.options, port=self._inner.port, store=store))

    async def _start(self, options: Options) -> None:
        starting = running(options, self._games, self._chance, self._clock, _read_client_once)
        self._inner = await self._life.enter_async_context(starting)
        self.url = self._inner.url

    def _wires(self) -> list[Wire]:
        return [player._wire() for player in self._players if player._socket]

    async def _await_answers(self) -> None:
        await asyncio.gather(*(player._await_answers() for player in self._players if player._socket))
        await self._inner.node.scheduler.idle()

    def _has_bots(self) -> bool:
        """Whether other tasks wait for the clock or for a message."""
        return self._clock.next_alarm() is not None or any(it._inbox and it._inbox.is_awaited for it in self._players)

    async def _let_bots_act(self) -> None:
        """Returns when they all wait again."""
        for _ in range(_MOST_EXCHANGES_AN_INSTANT):
            before = [wire.traffic for wire in self._wires()]
            # The first brings in what they have sent, and the second what that has told the others.
            await self._await_answers()
            await self._await_answers()
            if [wire.traffic for wire in self._wires()] == before:
                return

    async def _run_until(self, target: int) -> None:
        node, clock = self._inner.node, self._clock
        has_bots = False
        while True:
            has_bots = has_bots or self._has_bots()
            await (self._let_bots_act() if has_bots else node.scheduler.idle())
            if (now := clock.now()) >= target:
                return
            stops = (target, node.scheduler.next_timer() if node.heartbeat.up else None, clock.next_alarm())
            clock.skip(max(0, min(stop for stop in stops if stop is not None) - now))

    async def _unread_errors(self) -> str:
        """A report of the errors that no player has read, which is empty if there are none."""
        # A test may end with its store frozen, and then what has arrived is all there is.
        with suppress(TimeoutError):
            async with asyncio.timeout(MAX_LATENCY + 1):
                await self._await_answers()
        found = [(player, error) for player in self._players for error in player._unread_errors()]
        return "\n".join(f"{player.name} never read this error: {error!r}" for player, error in found)

    async def _make_next_move(self, typist: Typist) -> None:
        """The clock stops at each deadline on the way, since that may be the end of the run."""
        due, scheduler = round(typist.due or 0), self._inner.node.scheduler
        await self._run_until(min(due, scheduler.next_timer() or due))
        await typist.catch_up(self._clock.now())
        if self._clock.now() >= due and not typist.over:
            await typist.move()
            await scheduler.idle()
            await typist.catch_up(self._clock.now())


@contextmanager
def _without_waiting(wires: Sequence[Wire]) -> Iterator[None]:
    for wire in wires:
        wire.only_pongs_are_late = True
    try:
        yield
    finally:
        for wire in wires:
            wire.only_pongs_are_late = False


@asynccontextmanager
async def start_server(
    rules: str | Path | Sequence[str | Path] = (),
    seed: int | None = None,
    hands: Sequence[str | int] = (),
    **flags: Any,
) -> AsyncIterator[Server]:
    """A server for another lifetime, or for tests without pytest. At its end it fails if an error is unread."""
    async with serving(rules, seed, hands, **flags) as server:
        yield server
        if report := await server._unread_errors():
            raise AssertionError(report)


@asynccontextmanager
async def serving(
    rules: str | Path | Sequence[str | Path] = (),
    seed: int | None = None,
    hands: Sequence[str | int] = (),
    *,
    _games: Sequence[Game] | None = None,
    **options: Any,
) -> AsyncIterator[Server]:
    known = sorted({"seed", "hands", *(option.name for option in fields(Options))})
    if unknown := [repr(key) for key in options if key not in known]:
        raise TypeError(f"A test's server has no option {' or '.join(unknown)}. It takes {', '.join(known)}.")
    defaults: dict[str, Any] = {"port": 0, "store": ":memory:", "countdown": 0, "message_rate": 0}
    with tempfile.TemporaryDirectory() as folder:
        files = []
        for number, text in enumerate([rules] if isinstance(rules, str | Path) else rules):
            files.append(text if isinstance(text, Path) else Path(folder, f"inline-{number + 1}.toml"))
            if isinstance(text, str):
                files[-1].write_text(text, encoding="utf-8")
        server = Server(_games, ScriptedChance(seed, hands), Path(folder))
        async with server._life:
            await server._start(Options(**defaults | options, rules=files))
            try:
                yield server
            finally:
                await asyncio.gather(*(Client.close(player) for player in server._players))
