"""Redis publish and subscribe. It loses messages without saying so, so all it carries is hints."""

import asyncio
import logging
from collections import deque
from contextlib import suppress

from redis.asyncio import Redis
from redis.asyncio.client import PubSub
from redis.exceptions import RedisError

from quickhit.store.base import Listener
from quickhit.store.redis.archive import TIMEOUT_SECONDS, connect

log = logging.getLogger("quickhit")

EVERYONE = "*"
GOSSIP = b"-"
# Beyond this the oldest gossip is dropped: it is progress, and newer is on its way.
MAX_UNSENT_GOSSIP = 10_000
RETRY_SECONDS = 0.2
# The safety net for a lost hint that no reconnect gave away.
POLL_SECONDS = 2


def channel_prefix(client: Redis) -> str:
    """Channels ignore database numbers, so two clusters on one Redis would hear each other."""
    return f"qh:{client.connection_pool.connection_kwargs.get('db', 0)}:"


class Hints:
    def __init__(self, url: str, node: str, listener: Listener) -> None:
        self._subscriber = connect(url, connections=1)
        self._redis = connect(url, connections=2)
        self.prefix = channel_prefix(self._redis)
        self._node = node
        self._listener = listener
        self._followed: set[str] = set()
        self._changed: set[str] = set()
        self._gossip: deque[tuple[str, bytes]] = deque(maxlen=MAX_UNSENT_GOSSIP)
        self._has_work = asyncio.Event()
        self._is_doubted = False
        self._task = asyncio.create_task(self._run())

    def follow(self, room: str, wanted: bool) -> None:
        (self._followed.add if wanted else self._followed.discard)(room)
        self._changed.add(room)
        self._has_work.set()

    def gossip(self, room: str | None, data: bytes) -> None:
        self._gossip.append((room or EVERYONE, data))
        self._has_work.set()

    def reconnect(self) -> None:
        """After any failure: a subscriber's connection may be dead and never say so."""
        self._is_doubted = True
        self._has_work.set()

    async def _run(self) -> None:
        while True:
            pubsub = self._subscriber.pubsub()
            try:
                self._is_doubted = False
                await pubsub.subscribe(*(self.prefix + room for room in (EVERYONE, *self._followed)))
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._hear(pubsub))
                    tasks.create_task(self._speak(pubsub))
                    tasks.create_task(self._poll())
            except* (RedisError, OSError):
                pass  # The beat reports an outage.
            except* Exception:
                log.exception("A fault in a hint from another node; subscribing again.")
            finally:
                with suppress(RedisError, OSError):
                    await pubsub.aclose()
            await asyncio.sleep(RETRY_SECONDS)

    async def _hear(self, pubsub: PubSub) -> None:
        own = self._node.encode()
        async for message in pubsub.listen():
            room = message["channel"].decode().removeprefix(self.prefix)
            if message["type"] == "subscribe":
                # Also after a silent reconnect. Anything before this moment may have been missed.
                self._listener.on_version(room, None)
            elif message["type"] == "message":
                node, version, data = message["data"].split(b" ", 2)
                if node == own:
                    continue
                if version == GOSSIP:
                    self._listener.on_gossip(None if room == EVERYONE else room, data)
                else:
                    self._listener.on_entry(room, int(version), data)

    async def _speak(self, pubsub: PubSub) -> None:
        while not self._is_doubted:
            self._has_work.clear()
            changed, self._changed = self._changed, set()
            joined, left = changed & self._followed, changed - self._followed
            if joined:
                await pubsub.subscribe(*(self.prefix + room for room in joined))
            async with self._redis.pipeline(transaction=False) as pipeline:
                if left:
                    await pubsub.unsubscribe(*(self.prefix + room for room in left))
                    pipeline.srem(f"qh:follows:{self._node}", *left)
                while self._gossip:
                    room, data = self._gossip.popleft()
                    pipeline.publish(self.prefix + room, b" ".join((self._node.encode(), GOSSIP, data)))
                async with asyncio.timeout(TIMEOUT_SECONDS):
                    await pipeline.execute()
            await self._has_work.wait()
        raise ConnectionAbortedError

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if rooms := list(self._followed):
                for room, version in zip(rooms, await self._redis.hmget("qh:versions", rooms), strict=True):
                    self._listener.on_version(room, int(version or 0))

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task], timeout=RETRY_SECONDS)
        await self._subscriber.aclose()
        await self._redis.aclose()
