"""The format of what Redis holds, and the steps from each format to the next.

No transaction can span an upgrade. `qh:upgrading_from` stays set until the last step is done, and every node that
starts meanwhile runs all the steps itself. So a step must be harmless to repeat, and must replace a value only if it is
still the one that was read, since a quicker node may already be serving.
"""

import asyncio
import logging
from base64 import b64decode
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any

from redis.asyncio import Redis

from quickhit.options import CannotStart
from quickhit.store import format_4, format_4_paces
from quickhit.store.redis.archive import reaching_redis, scan_pages, script

logger = logging.getLogger("quickhit")

_REPLACE_FIELD = """
local field, old, new = unpack(ARGV)
if redis.call('HGET', KEYS[1], field) == old then redis.call('HSET', KEYS[1], field, new) end"""
_REPLACE_ENTRY = """
local ended = redis.call('ZSCORE', KEYS[1], ARGV[1])
if ended then
  redis.call('ZADD', KEYS[1], ended, ARGV[2])
  redis.call('ZREM', KEYS[1], ARGV[1])
end"""
_REPLACE_SLEEPER = """
local room, old, checkpoint, due, ages_from = unpack(ARGV)
if redis.call('HGET', 'qh:room:' .. room, 'checkpoint') == old and redis.call('SISMEMBER', 'qh:asleep', room) == 1 then
  redis.call('HSET', 'qh:room:' .. room, 'checkpoint', checkpoint)
  redis.call('ZADD', 'qh:due', due, room)
  if ages_from ~= '' then redis.call('ZADD', 'qh:aging', ages_from, room) end
end"""


async def _call(client: Redis, *command: object) -> Any:
    async with reaching_redis():
        return await client.execute_command(*command)  # type: ignore[no-untyped-call]


async def _field_of_each(client: Redis, keys: list[bytes], field: str) -> list[bytes | None]:
    async with reaching_redis(), client.pipeline(transaction=False) as pipeline:
        for key in keys:
            pipeline.execute_command("HGET", key, field)
        return await pipeline.execute()


async def _persist_timelines(client: Redis) -> None:
    """Format 3 let a player's timeline expire by the `--keep-days` of the time."""
    async for keys in scan_pages(client, "SCAN", match="qh:timeline:*"):
        for key in keys:
            await _call(client, "PERSIST", key)


async def _values(client: Redis, pattern: str, field: str) -> AsyncIterator[tuple[bytes, bytes]]:
    """The key and that field of each hash that has it."""
    async for keys in scan_pages(client, "SCAN", match=pattern):
        for key, value in zip(keys, await _field_of_each(client, keys, field), strict=True):
            if value:
                yield key, value


async def _rewrite_field(client: Redis, pattern: str, field: str, rewritten: Callable[[bytes], bytes]) -> None:
    async for key, old in _values(client, pattern, field):
        if (new := rewritten(old)) != old:
            await _call(client, "EVAL", _REPLACE_FIELD, 1, key, field, old, new)


async def _rewrite_summaries(client: Redis) -> None:
    await _rewrite_field(client, "qh:match:*", "summary", format_4.summary)


async def _add_paces(client: Redis) -> None:
    async for key, old in _values(client, "qh:match:*", "summary"):
        if format_4_paces.lacks_paces(old):
            fields = {name.decode(): value for name, value in (await _call(client, "HGETALL", key)).items()}
            pieces = {it.removeprefix("piece:"): b64decode(fields[it]) for it in fields if it.startswith("piece:")}
            new = format_4_paces.summary_with_paces(old, fields.get("events", b""), pieces)
            await _call(client, "EVAL", _REPLACE_FIELD, 1, key, "summary", old, new)


async def _add_times(client: Redis) -> None:
    await _rewrite_field(client, "qh:room:*", "checkpoint", format_4_paces.checkpoint_with_times)


async def _rewrite_timelines(client: Redis) -> None:
    async for keys in scan_pages(client, "SCAN", match="qh:timeline:*"):
        for key in keys:
            async for entries in scan_pages(client, "ZSCAN", key):
                for old, _ended in entries:
                    if (new := format_4.timeline_entry(old)) != old:
                        await _call(client, "EVAL", _REPLACE_ENTRY, 1, key, old, new)


async def _index_runs_by_player(client: Redis) -> None:
    """They were indexed by name."""
    move = script(client, "reindex_runs", using=["runs"])
    async for keys in scan_pages(client, "SCAN", match="qh:runs:*"):
        while keys:
            async with reaching_redis():
                keys = await move(args=keys)
    for pattern in ("qh:best:*", "qh:board:*"):
        async for keys in scan_pages(client, "SCAN", match=pattern):
            if keys:
                await _call(client, "UNLINK", *keys)


async def _rewrite_sleepers(client: Redis) -> None:
    async for rooms in scan_pages(client, "SSCAN", "qh:asleep"):
        checkpoints = await _field_of_each(client, [b"qh:room:" + room for room in rooms], "checkpoint")
        for room, old in zip(rooms, checkpoints, strict=True):
            if old:
                new = format_4.sleeper(old)
                await _call(
                    client, "EVAL", _REPLACE_SLEEPER, 0, room, old, new.checkpoint, new.due, new.ages_from or ""
                )


# The steps that lead to each format. Formats 2 and 3 only added keys. Never edit the steps of a released format.
MIGRATIONS: dict[int, list[Callable[[Redis], Awaitable[None]]]] = {
    4: [
        _persist_timelines,
        _rewrite_summaries,
        _add_paces,
        _add_times,
        _rewrite_timelines,
        _rewrite_sleepers,
        _index_runs_by_player,
    ],
}
FORMAT = max(MIGRATIONS)


async def check_format(client: Redis, may_be_older: bool) -> None:
    stored, upgrading_from = await _call(client, "MGET", "qh:format", "qh:upgrading_from")
    if (found := int(stored or FORMAT)) > FORMAT:
        raise CannotStart(f"This Redis holds format {found}, from a newer QuickHit, and was left untouched.")
    if (found < FORMAT or upgrading_from) and not may_be_older:
        raise CannotStart("This Redis holds an older format; start the server on it once to upgrade it.")


async def migrate(client: Redis, lease_ms: int) -> None:
    found = await _shut_out_older_nodes(client, lease_ms)
    if found < FORMAT:
        logger.info("Upgrading the store from format %d to %d.", found, FORMAT)
        for step in (step for format, steps in MIGRATIONS.items() if format > found for step in steps):
            await step(client)
        await _call(client, "DEL", "qh:upgrading_from")


async def _shut_out_older_nodes(client: Redis, lease_ms: int) -> int:
    """Gives the format of the data. A node that has just stopped counts as live for one lease."""
    for patience_ms in (lease_ms, 0):
        async with reaching_redis():
            if found := await script(client, "upgrade")(args=[FORMAT]):
                return int(found)
        await asyncio.sleep(patience_ms / 1000)
    raise CannotStart("An older QuickHit is running on this Redis. Stop all its nodes, then start the new ones.")
