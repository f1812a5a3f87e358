"""Pytest fixtures that start a real server and hand out connected players. docs/bots.md is their manual.

Installing QuickHit registers this module as a pytest plugin.
"""

import asyncio
import tempfile
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from random import Random
from typing import Any, TypeVar, overload

import pytest_asyncio

from quickhit.app import Running, running
from quickhit.client import Client, Closed, Error, Message
from quickhit.client.messages import MESSAGE_TYPES
from quickhit.engine.clock import Clock
from quickhit.games.contract import Chance, Game
from quickhit.games.rps.hands import read_hand
from quickhit.options import Options

__all__ = ["Player", "Server", "quickhit_server", "start_quickhit", "start_server"]

M = TypeVar("M", bound=Message)
_NAMES = ("Ann", "Bob", "Cai", "Dee")


class _MovableClock(Clock):
    _skipped_ms = 0

    def skip(self, ms: int) -> None:
        self._skipped_ms += ms
        self._offset_ms += ms

    def align(self, store_ms: int, asked_ms: int, answered_ms: int) -> int:
        return super().align(store_ms + self._skipped_ms, asked_ms, answered_ms)


class _ScriptedChance(Chance):
    def __init__(self, seed: int | None, hands: Sequence[str | int]) -> None:
        super().__init__(None if seed is None else Random(seed))
        self._hands = deque(map(read_hand, hands))

    def computer_move(self, equally_good: Sequence[str]) -> str:
        return self._hands.popleft() if self._hands else super().computer_move(equally_good)


class Player(Client):
    @overload
    async def expect(self, kind: type[M], /, *, timeout: float = 5, **fields: Any) -> M: ...
    @overload
    async def expect(self, kind: str, /, *, timeout: float = 5, **fields: Any) -> Any: ...
    async def expect(self, kind: type[Message] | str, /, *, timeout: float = 5, **fields: Any) -> Any:
        """Skips to the next message of this type whose fields have these values.

        Fails, showing what came in its place, on an unexpected `error`, a close, or the timeout.
        """
        __tracebackhide__ = True
        tag = kind if isinstance(kind, str) else kind.__struct_config__.tag
        if tag not in MESSAGE_TYPES:
            raise ValueError(f"The server sends no message {tag!r}.")
        for key in fields.keys() - set(MESSAGE_TYPES[tag].__struct_fields__):
            raise ValueError(f"{tag} has no field {key!r}.")
        skipped: list[Message] = []
        try:
            async with asyncio.timeout(timeout):
                while not (skipped and isinstance(skipped[-1], Error)):
                    message = await self.receive()
                    fits = all(getattr(message, key, ...) == value for key, value in fields.items())
                    if fits and message.__struct_config__.tag == tag:
                        return message
                    skipped.append(message)
            cause = "an error came"
        except TimeoutError:
            cause = f"{timeout} s passed"
        except Closed as closed:
            cause = f"the socket closed with {closed.code}"
        arrived = "".join(f"\n  {message!r}" for message in skipped) or " nothing"
        raise AssertionError(
            f"{self.name} expected {tag}{f' with {fields}' if fields else ''}, but {cause}. Arrived:{arrived}"
        )

    async def _flush(self) -> None:
        """Returns when the server has read all that this player sent."""
        with suppress(Exception):
            await (await self._connected().ping())


class Server:
    def __init__(self, inner: Running, clock: _MovableClock) -> None:
        self._clock = clock
        self.url = inner.url
        self._inner = inner
        self._players: list[Player] = []

    async def player(self, name: str | None = None, token: str | None = None) -> Player:
        count = len(self._players)
        player = Player(self.url, name or (_NAMES[count] if count < len(_NAMES) else f"Player {count + 1}"), token)
        self._players.append(player)
        await player.connect()
        return player

    async def match(self, game: str, players: int = 2, **create: Any) -> list[Player]:
        """Puts new players in a new room and makes the seated ones ready. The first is the host."""
        seated = [await self.player() for _ in range(players)]
        room = await seated[0].create(game, **create)
        for guest in seated[1:]:
            await guest.join(room.code)
        for player in seated[bool(create.get("watch")) :]:
            await player.ready()
        await self.advance(0)
        return seated

    async def advance(self, seconds: float) -> None:
        """Moves the server's clock on. What was sent before is decided first, then each deadline in turn."""
        await asyncio.gather(*(player._flush() for player in self._players))
        node, clock = self._inner.node, self._clock
        target = clock.now() + round(seconds * 1000)
        await node.scheduler.idle()
        while (now := clock.now()) < target:
            stop = node.scheduler.next_timer() if node.heartbeat.up else None
            clock.skip(max(0, (target if stop is None else min(target, stop)) - now))
            await node.scheduler.idle()


@asynccontextmanager
async def start_server(
    rules: str | Path | Sequence[str | Path] = (),
    seed: int | None = None,
    hands: Sequence[str | int] = (),
    *,
    _games: Sequence[Game] | None = None,
    **options: Any,
) -> AsyncIterator[Server]:
    """What the fixtures use, for a server of another lifetime or for tests without pytest."""
    defaults: dict[str, Any] = {"port": 0, "store": ":memory:", "countdown": 0, "message_rate": 0}
    with tempfile.TemporaryDirectory() as folder:
        files = []
        for number, text in enumerate([rules] if isinstance(rules, str | Path) else rules):
            files.append(text if isinstance(text, Path) else Path(folder, f"inline-{number + 1}.toml"))
            if isinstance(text, str):
                files[-1].write_text(text, encoding="utf-8")
        chance, clock = _ScriptedChance(seed, hands), _MovableClock()
        async with running(Options(**defaults | options, rules=files), _games, chance, clock) as inner:
            server = Server(inner, clock)
            try:
                yield server
            finally:
                await asyncio.gather(*(player.close() for player in server._players))


@pytest_asyncio.fixture
async def start_quickhit() -> AsyncIterator[Callable[..., Awaitable[Server]]]:
    """`await start_quickhit(rules=TOML, seed=1, hands=["rock"], **flags)` starts a server for this test."""
    async with AsyncExitStack() as stack:
        yield lambda **options: stack.enter_async_context(start_server(**options))


@pytest_asyncio.fixture
async def quickhit_server(start_quickhit: Callable[..., Awaitable[Server]]) -> Server:
    """A server with the built-in rules, in memory, with no countdown and no rate limit."""
    return await start_quickhit()
