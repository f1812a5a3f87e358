"""Finished matches, leaderboards and entries in Redis."""

import asyncio
from base64 import b64decode
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from msgspec.json import decode, encode
from msgspec.structs import replace
from redis.asyncio import BlockingConnectionPool, Redis
from redis.commands.core import AsyncScript
from redis.exceptions import RedisError

from quickhit.entries import Entry
from quickhit.store.base import ALL_TIME, BOARD_SIZE, Record, Score, StoreDown

PAGE = 100
TIMEOUT_SECONDS = 2
_FACTS = ("board", "name", "match", "player", "ended", "day")


def connect(url: str, connections: int, **options: Any) -> Redis:
    """From a URL, redis-py never retries, so no write is applied twice. A full pool waits and does not raise."""
    if not url.startswith("unix://"):
        options["socket_keepalive"] = True
    pool = BlockingConnectionPool.from_url(
        url, max_connections=connections, timeout=None, protocol=2, socket_timeout=None,
        socket_connect_timeout=TIMEOUT_SECONDS, **options,
    )  # fmt: skip
    return Redis.from_pool(pool)


def script(client: Redis, name: str, using: Sequence[str] = ()) -> AsyncScript:
    """`using` names the files whose functions it calls."""
    files = [Path(__file__).parent / "lua" / f"{it}.lua" for it in (*using, name)]
    return client.register_script("".join(file.read_text(encoding="utf-8") for file in files))


@asynccontextmanager
async def reaching_redis(seconds: float = 5 * TIMEOUT_SECONDS) -> AsyncIterator[None]:
    """Our own timeout: redis-py's uses `wait_for`, which on Python 3.11 can swallow a cancellation."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except (RedisError, OSError) as error:
        raise StoreDown(str(error) or type(error).__name__) from error


async def call(client: Redis, *command: object) -> Any:
    async with reaching_redis():
        return await client.execute_command(*command)  # type: ignore[no-untyped-call]


async def call_each(client: Redis, commands: Iterable[Sequence[object]]) -> list[Any]:
    async with reaching_redis(), client.pipeline(transaction=False) as pipeline:
        for command in commands:
            pipeline.execute_command(*command)
        return await pipeline.execute()


async def scan_pages(client: Redis, *scan: str, match: str = "*") -> AsyncIterator[list[Any]]:
    """Of SCAN, or of SSCAN or ZSCAN with a key."""
    cursor = None
    while cursor != 0:
        command = (*scan, cursor or 0, "MATCH", match, "COUNT", PAGE)
        async with reaching_redis():
            cursor, page = await client.execute_command(*command)  # type: ignore[no-untyped-call]
        yield page


def run_of(score: Score) -> str:
    """Digits that sort the best run first, then the score and its figures as one JSON object."""
    tier, merit, cost = score.order
    facts = {key: getattr(score, key) for key in _FACTS}
    return f"{9999 - tier:04}{10**15 - merit:016}{cost:013}{score.ended:014}" + encode(facts | score.figures).decode()


def _score_of(run: bytes) -> Score:
    figures = decode(run.lstrip(b"0123456789"))
    order = (9999 - int(run[:4]), 10**15 - int(run[4:20]), int(run[20:33]))
    return Score(**{key: figures.pop(key) for key in _FACTS}, order=order, figures=figures)


def entries_for_lua(entries: Iterable[Entry]) -> list[tuple[str, ...]]:
    return [(it.owner, it.key) if it.data is None else (it.owner, it.key, it.data.decode()) for it in entries]


def _entries_of(owner: str, joined: bytes) -> list[Entry]:
    members = (member.partition(b"\0") for member in joined.split(b"\xff") if member)
    return [Entry(owner, key.decode(), data) for key, _, data in members]


class RedisArchive:
    def __init__(self, url: str) -> None:
        self._redis = connect(url, connections=8)
        self._remove_runs = script(self._redis, "remove_runs", using=["runs"])
        self._replace_runs = script(self._redis, "replace_runs", using=["runs"])
        self._entries_between = script(self._redis, "entries_between", using=["entries"])
        self._entries_at = script(self._redis, "entries_at", using=["entries"])

    async def _call(self, *command: object) -> Any:
        return await call(self._redis, *command)

    async def entries(self, owner: str, start: str, end: str, limit: int, descending: bool = False) -> list[Entry]:
        span = (f"({end}", f"[{start}", "BYLEX", "REV") if descending else (f"[{start}", f"({end}", "BYLEX")
        async with reaching_redis():
            return _entries_of(owner, await self._entries_between(args=[owner, *span, "LIMIT", 0, limit]))

    async def entries_at(self, owner: str, keys: Sequence[str]) -> list[Entry]:
        async with reaching_redis():
            return _entries_of(owner, await self._entries_at(args=[owner, *keys]))

    async def record(self, match: str, with_events: bool = True) -> Record | None:
        fields = ("ended", "previous", "summary", "events" if with_events else "none")
        ended, previous, summary, events = await self._call("HMGET", f"qh:match:{match}", *fields)
        return Record(match, int(ended), previous.decode() or None, summary, events or b"") if summary else None

    async def pieces(self, match: str, keys: Sequence[str]) -> list[bytes]:
        found = await self._call("HMGET", f"qh:match:{match}", *(f"piece:{key}" for key in keys))
        return [b64decode(data) for data in found if data]

    async def summaries(self, since: int = 0) -> AsyncIterator[bytes]:
        async for page in self._pages_by_age(since, "+inf"):
            for match in page:
                if record := await self.record(match, with_events=False):
                    yield record.summary

    async def _pages_by_age(self, since: int, until: str) -> AsyncIterator[list[str]]:
        """A page ends with a whole millisecond, so deleting between pages skips nothing."""
        start = str(since)
        while page := await self._call("ZRANGEBYSCORE", "qh:matches", start, until, "WITHSCORES", "LIMIT", 0, PAGE):
            last = int(page[-1])
            yield [match.decode() for match in await self._call("ZRANGEBYSCORE", "qh:matches", start, last)]
            start = f"({last}"

    async def boards(self) -> list[str]:
        return sorted(board.decode() for board in await self._call("SMEMBERS", "qh:boards"))

    async def leaders(self, board: str, day: str = ALL_TIME, limit: int = BOARD_SIZE) -> list[Score]:
        return [_score_of(run) for run in await self._call("ZRANGE", f"qh:leaders:{board}:{day}", 0, limit - 1)]

    async def remove_scores(self, match: str | None, name: str | None) -> int:
        if match is not None:
            scored = await self._call("SMEMBERS", f"qh:scores:{match}")
            return await self._remove([run for run in scored if name in (None, _score_of(run).name)])
        removed = 0
        async for keys in scan_pages(self._redis, "SCAN", match="qh:runs_of:*"):
            removed += await self._remove([run for run in await self._runs_in(keys) if _score_of(run).name == name])
        return removed

    async def _runs_in(self, keys: Iterable[str]) -> list[bytes]:
        """Worst first, so that no run becomes its player's best only to be removed next."""
        found = await call_each(self._redis, (("ZREVRANGE", key, 0, -1) for key in keys))
        return [run for runs in found for run in runs]

    async def rename_scores(self, player: str, name: str) -> None:
        await self._change_scores(player, {"name": name})

    async def move_scores(self, player: str, heir: str) -> None:
        await self._change_scores(player, {"player": heir})

    async def _change_scores(self, player: str, changes: dict[str, Any]) -> None:
        runs = await self._runs_in([f"qh:runs_of:{player}:{board}" for board in await self.boards()])
        for at in range(0, len(runs), PAGE):
            pairs = [(old, run_of(replace(_score_of(old), **changes)).encode()) for old in runs[at : at + PAGE]]
            if changed := [run for old, new in pairs if new != old for run in (old, new)]:
                async with reaching_redis():
                    await self._replace_runs(args=changed)

    async def _remove(self, runs: Sequence[bytes]) -> int:
        async with reaching_redis():
            return sum([await self._remove_runs(args=runs[at : at + PAGE]) for at in range(0, len(runs), PAGE)])

    async def close(self) -> None:
        await self._redis.aclose()
