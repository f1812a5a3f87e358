"""The store that several nodes share. Every write that must be atomic is one of the scripts in `lua`."""

import asyncio
import logging
from base64 import b64encode
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from itertools import islice
from typing import Any, Self

import msgspec
from redis.exceptions import RedisError

from quickhit.entries import ERASURES, Entry, PersonErasure, erasure, person_owner
from quickhit.options import CannotStart
from quickhit.store.base import (
    UNATTENDED_AT_ONCE,
    UNREAD,
    Append,
    Beat,
    Listener,
    Log,
    Outcome,
    Player,
    Record,
    StoreDown,
    matches_on_boards,
)
from quickhit.store.redis.archive import (
    PAGE,
    TIMEOUT_SECONDS,
    RedisArchive,
    connect,
    entries_for_lua,
    reaching_redis,
    run_of,
    scan_pages,
    script,
)
from quickhit.store.redis.checks import check_address, check_server, flushing_warnings, refuse_volatile
from quickhit.store.redis.hints import Hints, channel_prefix
from quickhit.store.redis.migrations import FORMAT, check_format, migrate

logger = logging.getLogger("quickhit")

# A room that a node took as overdue is offered again after this, in case that node died.
CLAIM_MS = 3000
GOODBYE_SECONDS = 0.2


class RedisStore(RedisArchive):
    shared = True
    # A lease and a beat together stay under the two seconds in which a dead node's players go on.
    beat_ms = 250
    lease_ms = 1500

    def __init__(self, url: str) -> None:
        super().__init__(url)
        self.notes: list[str] = []
        self._url = url
        # Connections of their own, so that a rush of hellos delays neither a move nor a beat.
        self._urgent = connect(url, connections=2, redis_connect_func=self._greet)
        self._accepted_run: list[bytes] | None = None
        self._newest_run: list[bytes] | None = None
        self._appending = asyncio.Lock()
        self._append = script(self._urgent, "append", using=["runs", "entries"])
        self._beat = script(self._urgent, "beat")
        self._put_entries = script(self._redis, "put_entries", using=["entries"])
        self._drop_lapsed = script(self._redis, "drop_lapsed", using=["entries"])
        self._replace_record = script(self._redis, "replace_record")
        self._overdue = script(self._redis, "overdue")
        self._node = ""
        self._hints: Hints | None = None

    @classmethod
    async def open(cls, url: str, allow_volatile: bool = False) -> Self:
        async with cls._opening(url) as store:
            await check_format(store._redis, may_be_older=True)
            if not allow_volatile:
                async with reaching_redis():
                    await refuse_volatile(store._redis)
                    store.notes = await flushing_warnings(store._redis)
            await migrate(store._redis, store.lease_ms)
        return store

    @classmethod
    async def open_as_archive(cls, url: str) -> Self:
        async with cls._opening(url) as store:
            await check_format(store._redis, may_be_older=False)
        return store

    @classmethod
    @asynccontextmanager
    async def _opening(cls, url: str) -> AsyncIterator[Self]:
        """Connects, and closes again if the block fails."""
        check_address(url)
        try:
            store = cls(url)
        except (ValueError, TypeError):
            raise CannotStart("--store has an option that redis-py does not take, or a wrong value for one.") from None
        try:
            async with reaching_redis():
                await check_server(store._redis, f"{channel_prefix(store._redis)}check")
            yield store
        except BaseException as error:
            await store.close()
            if isinstance(error, StoreDown | TypeError):
                raise CannotStart(f"Cannot reach Redis: {error}") from None
            raise

    async def _greet(self, connection: Any) -> None:
        """Another Redis may hold an older log of the same length, so it is refused until a beat has failed."""
        await connection.on_connect()
        await connection.send_command("INFO", "server")
        self._newest_run = [line for line in (await connection.read_response()).split() if line.startswith(b"run_id:")]
        if self._accepted_run is None:
            self._accepted_run = self._newest_run
        elif self._accepted_run != self._newest_run:
            raise RedisError("Redis has restarted or failed over.")

    async def beat(self, node: str, stamp: int) -> Beat:
        try:
            async with reaching_redis(TIMEOUT_SECONDS):
                now, epoch, *nodes = await self._beat(args=[node, stamp, self.lease_ms, FORMAT])
        except StoreDown:
            # Idle connections died too, and each would otherwise fail a call after Redis is back.
            with suppress(RedisError, OSError):
                for client in (self._redis, self._urgent):
                    await client.connection_pool.disconnect(inuse_connections=False)
            if self._hints:
                self._hints.reconnect()
            if not self._appending.locked():
                self._accepted_run = self._newest_run
            raise
        return Beat(now, epoch, {name.decode(): int(seen) for name, seen in zip(nodes[::2], nodes[1::2], strict=True)})

    async def append(self, batch: Sequence[Append]) -> list[Outcome]:
        packed = msgspec.msgpack.encode([_for_lua(append) for append in batch])
        async with self._appending, reaching_redis(TIMEOUT_SECONDS):
            replies = await self._append(args=[self._hints.prefix if self._hints else "", self._node, packed])
        return [_outcome(reply) for reply in replies]

    async def unattended(self, before: int, aged_before: int) -> list[str]:
        async with reaching_redis():
            rooms = await self._overdue(args=[before, before + CLAIM_MS, UNATTENDED_AT_ONCE, aged_before])
        return [room.decode() for room in rooms]

    async def take_close_requests(self) -> list[str]:
        return [room.decode() for room in await self._call("SPOP", "qh:close_requests", 100)]

    async def request_close(self, room: str) -> None:
        await self._call("SADD", "qh:close_requests", room)

    async def count_sleeping(self) -> int:
        return int(await self._call("SCARD", "qh:asleep"))

    async def logs(self, with_sleeping: bool) -> AsyncIterator[Log]:
        rooms = set(await self._call("HKEYS", "qh:versions"))
        if not with_sleeping:
            rooms -= set(await self._call("SMEMBERS", "qh:asleep"))
        unread = (Append(room.decode(), UNREAD) for room in rooms)
        while batch := list(islice(unread, PAGE)):
            for log in await self.append(batch):
                assert isinstance(log, Log)
                yield log

    async def lookup(self, pointer: str) -> str | None:
        kind, _, key = pointer.partition(":")
        room = await self._call("HGET", f"qh:pointers:{kind}", key)
        return room.decode() if room else None

    async def pointed_to(self, kind: str) -> list[str]:
        return [room.decode() for _, room in sorted((await self._call("HGETALL", f"qh:pointers:{kind}")).items())]

    async def player(self, id: str) -> Player | None:
        data = await self._call("GET", f"qh:player:{id}")
        return msgspec.json.decode(data, type=Player) if data else None

    async def put_player(self, player: Player) -> None:
        await self._call("SET", f"qh:player:{player.id}", msgspec.json.encode(player), "PXAT", player.expires)

    async def take_player(self, id: str) -> Player | None:
        data = await self._call("GETDEL", f"qh:player:{id}")
        return msgspec.json.decode(data, type=Player) if data else None

    async def players(self, ids: Sequence[str]) -> list[Player]:
        found = await self._call("MGET", *(f"qh:player:{id}" for id in dict.fromkeys(ids))) if ids else []
        return [msgspec.json.decode(data, type=Player) for data in found if data]

    async def put_entries(self, entries: Sequence[Entry]) -> None:
        async with reaching_redis():
            await self._put_entries(args=[msgspec.msgpack.encode(entries_for_lua(entries))])

    async def delete_entries(self, owner: str) -> None:
        await self._call("UNLINK", f"qh:entries:{owner}")

    async def replace_record(self, record: Record, read_summary: bytes, kept_pieces: Sequence[str]) -> bool:
        fields: list[str | bytes] = [record.id, read_summary, record.summary, record.events, *kept_pieces]
        async with reaching_redis():
            return bool(await self._replace_record(args=fields))

    async def delete_records(self, matches: Sequence[str]) -> None:
        for at in range(0, len(matches), PAGE):
            await self._delete_matches(matches[at : at + PAGE])

    async def _delete_matches(self, matches: Sequence[str]) -> int:
        await self._remove(list(await self._call("SUNION", *(f"qh:scores:{match}" for match in matches))))
        await self._call("UNLINK", *(f"qh:match:{match}" for match in matches))
        return int(await self._call("ZREM", "qh:matches", *matches))

    async def prune(self, ended_before: int, now: int) -> int:
        await self._drop_entries_of_lapsed_people(now)
        kept, pruned = await matches_on_boards(self, now), 0
        async for page in self._pages_by_age(0, f"({ended_before}"):
            if old := [match for match in page if match not in kept]:
                pruned += await self._delete_matches(old)
        return pruned

    async def _drop_entries_of_lapsed_people(self, now: int) -> None:
        """Their rows expire by themselves."""
        prefix = f"qh:entries:{person_owner('')}"
        async for keys in scan_pages(self._redis, "SCAN", match=f"{prefix}*"):
            people = [key.decode().removeprefix(prefix) for key in keys]
            if facts := [it for id in people for it in (id, person_owner(id), erasure(PersonErasure(id)).key)]:
                async with reaching_redis():
                    await self._drop_lapsed(args=[now, ERASURES, *facts])

    def listen(self, node: str, listener: Listener) -> None:
        self._node, self._hints = node, Hints(self._url, node, listener)

    def follow(self, room: str) -> None:
        if self._hints:
            self._hints.follow(room, True)

    def unfollow(self, room: str) -> None:
        if self._hints:
            self._hints.follow(room, False)

    def gossip(self, room: str | None, data: bytes) -> None:
        if self._hints:
            self._hints.gossip(room, data)

    async def close(self) -> None:
        if self._hints:
            with suppress(StoreDown, TimeoutError):
                async with asyncio.timeout(GOODBYE_SECONDS):
                    await self._call("DEL", f"qh:node:{self._node}")
            await self._hints.close()
        await self._urgent.aclose()
        await super().close()


def _outcome(reply: Any) -> Outcome:
    if reply == b"incomplete":
        logger.error("The log of a room is incomplete, so that room is lost.")
        return Log(0, [])
    return Log(reply[0], reply[2:], reply[1]) if isinstance(reply, list) else reply.decode()


def _for_lua(append: Append) -> dict[str, Any]:
    """Redis's MessagePack reader knows no binary type, so all goes as strings, and what is gzipped in Base64."""
    fields: dict[str, Any] = {"room": append.room, "version": append.version, "due": append.due}
    if append.entry is None:
        return fields
    fields["entry"] = append.entry.decode()
    if append.closes:
        fields["closes"] = True
    if append.drops_entries:
        fields["drops_entries"] = True
    if append.sleeps:
        fields["sleeps"] = True
    if append.ages_from is not None:
        fields["ages_from"] = append.ages_from
    if append.entries:
        fields["entries"] = entries_for_lua(append.entries)
    if append.pieces:
        fields["pieces"] = [
            {"match": it.match, "key": it.key, "data": b64encode(it.data).decode()} for it in append.pieces
        ]
    if append.checkpoint:
        fields["checkpoint"] = append.checkpoint.decode()
    if append.pointers is not None:
        fields["pointers"] = append.pointers
    if append.players:
        fields["players"] = [
            {"id": it.id, "data": msgspec.json.encode(it).decode(), "expires": it.expires} for it in append.players
        ]
    if append.records:
        fields["records"] = [
            {
                "id": it.id,
                "ended": it.ended,
                "previous": it.previous or "",
                "summary": it.summary.decode(),
                "events": it.events.decode(),
            }
            for it in append.records
        ]
    if append.scores:
        fields["runs"] = [run_of(it) for it in append.scores]
    return fields
