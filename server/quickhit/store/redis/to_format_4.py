"""The steps that take a Redis to format 4.

Several nodes may run them at once, and one may start again after a crash. So an entry is added only where there is
none, a room is rewritten only once, and what the steps read is deleted last.
"""

from base64 import b64decode
from collections.abc import AsyncIterator, Iterable, Sequence

import msgspec
from msgspec.json import decode, encode
from msgspec.structs import replace
from redis.asyncio import Redis

from quickhit.entries import Entry
from quickhit.store.base import Log, Player
from quickhit.store.format_4 import Json, matches, old_log, paces, room_results, rooms
from quickhit.store.format_4.old_log import OldRoom
from quickhit.store.format_4.people import People
from quickhit.store.format_4.rooms import NewRoom
from quickhit.store.redis.archive import PAGE, call, call_each, entries_for_lua, reaching_redis, scan_pages, script

Command = tuple[str | bytes | int, ...]

ENTRIES_A_WRITE = 2000
UPGRADED_ROOMS = "qh:upgraded_rooms"


async def rewrite(client: Redis) -> None:
    upgrade = _Upgrade(client, People([it async for it in _players(client)]))
    await upgrade.devices()
    await upgrade.rooms()
    await upgrade.matches()
    await upgrade.histories_without_records()
    await upgrade.runs()
    await upgrade.delete_what_was_read()


async def _players(client: Redis) -> AsyncIterator[Player]:
    async for keys in scan_pages(client, "SCAN", match="qh:player:*"):
        for row in filter(None, await call(client, "MGET", *keys) if keys else ()):
            yield decode(row, type=Player)


class _Upgrade:
    def __init__(self, client: Redis, people: People) -> None:
        self._client, self._people = client, people
        self._while_upgrading = script(client, "while_upgrading", using=["entries"])

    async def _write(self, entries: Sequence[Entry], commands: Iterable[Command], *room_and_version: str | int) -> None:
        """The commands come last, and all or none of them run."""
        pack = msgspec.msgpack.encode
        texts = [[it.decode() if isinstance(it, bytes) else str(it) for it in command] for command in commands]
        pages = [entries[at : at + ENTRIES_A_WRITE] for at in range(0, len(entries), ENTRIES_A_WRITE)]
        for page in pages or ([entries] if texts else []):
            last = texts if not pages or page is pages[-1] else []
            async with reaching_redis():
                await self._while_upgrading(args=[pack(entries_for_lua(page)), pack(last), *room_and_version])

    async def devices(self) -> None:
        await self._write(self._people.devices(), ())

    async def rooms(self) -> None:
        for id in map(bytes.decode, await call(self._client, "HKEYS", "qh:versions")):
            if (log := await self._old_log(id)) and (room := old_log.read(id, log)):
                new = rooms.upgrade(room, log, *await self._matches_of(room), self._people)
                version = log.start + len(log.entries)
                for at in range(0, len(new.class_matches), PAGE):
                    await self._write((), await self._class_marks(id, new.class_matches[at : at + PAGE]), id, version)
                seats = [("SET", f"qh:player:{it.id}", encode(it), "PXAT", it.expires) for it in new.seats]
                await self._write(new.entries, [*seats, *_replacing_log(room, new)], id, version)

    async def _old_log(self, id: str) -> Log | None:
        """None if it is incomplete or already upgraded. That is asked last, in case it happens meanwhile."""
        version, (start, checkpoint), stream, is_upgraded, is_upgrading = await call_each(
            self._client,
            [
                ("HGET", "qh:versions", id),
                ("HMGET", f"qh:room:{id}", "checkpoint_version", "checkpoint"),
                ("XRANGE", f"qh:log:{id}", "-", "+"),
                ("SISMEMBER", UPGRADED_ROOMS, id),
                ("EXISTS", "qh:upgrading_from"),
            ],
        )
        start = int(start or 0)
        entries = [fields[b"e"] for at, fields in stream if int(at.partition(b"-")[0]) > start]
        is_old = is_upgrading and not is_upgraded
        return Log(start, entries, checkpoint) if is_old and start + len(entries) == int(version) else None

    async def _matches_of(self, room: OldRoom) -> tuple[list[Json], list[bytes]]:
        if room.state.kept is None:
            return [], []
        pages = scan_pages(self._client, "ZSCAN", f"qh:timeline:room:{room.id}")
        timeline, chain = room_results.read_timeline({entry async for page in pages for entry, _ in page}), []
        match = room_results.chain_start(room, timeline)
        while match:
            previous, summary = await call(self._client, "HMGET", f"qh:match:{match}", "previous", "summary")
            chain += [summary] if summary else []
            match = previous and previous.decode()
        return timeline, chain

    async def _summaries(self, ids: Sequence[str]) -> dict[str, bytes]:
        found = await call_each(self._client, (("HGET", f"qh:match:{id}", "summary") for id in ids))
        return {id: summary for id, summary in zip(ids, found, strict=True) if summary}

    async def _class_marks(self, room: str, ids: Sequence[str]) -> list[Command]:
        marked = ((id, old, matches.of_class(old, room)) for id, old in (await self._summaries(ids)).items())
        return [("HSET", f"qh:match:{id}", "summary", new) for id, old, new in marked if new != old]

    async def matches(self) -> None:
        found, was_filling = await call(self._client, "MGET", "qh:upgrading_from", "qh:lacks_timelines")
        async for keys in scan_pages(self._client, "SCAN", match="qh:match:*"):
            summaries = await self._summaries([key.decode().removeprefix("qh:match:") for key in keys])
            read = {id: match for id, summary in summaries.items() if (match := matches.read(summary))}
            for id in (id for id, match in read.items() if paces.lacks_paces(match)):
                await self._add_paces(id, read[id])
            changed = [(id, new) for id, match in read.items() if (new := encode(match)) != summaries[id]]
            entries = await self._histories(read, lacks_timelines=found == b"1" or bool(was_filling))
            await self._write(entries, [("HSET", f"qh:match:{id}", "summary", new) for id, new in changed])

    async def _add_paces(self, id: str, match: Json) -> None:
        fields = {name.decode(): it for name, it in (await call(self._client, "HGETALL", f"qh:match:{id}")).items()}
        pieces = {it.removeprefix("piece:"): b64decode(fields[it]) for it in fields if it.startswith("piece:")}
        paces.add_paces(match, fields.get("events", b""), pieces)

    async def _histories(self, read: dict[str, Json], lacks_timelines: bool) -> list[Entry]:
        places = [(id, it["player"], match["ended"]) for id, match in read.items() for it in match["standings"]]
        counts = await call_each(self._client, (("ZCOUNT", f"qh:timeline:player:{it}", at, at) for _, it, at in places))
        in_timelines: dict[str, set[str]] = {id: set() for id in read}
        for (id, player, _), count in zip(places, counts, strict=True):
            in_timelines[id] |= {player} if count else set()
        have_scores = await call_each(self._client, (("EXISTS", f"qh:scores:{id}") for id in read))
        return [
            entry
            for (id, match), has_scores in zip(read.items(), have_scores, strict=True)
            for entry in matches.histories(match, self._people, in_timelines[id], has_scores or lacks_timelines)
        ]

    async def histories_without_records(self) -> None:
        recorded = {id.decode() async for page in scan_pages(self._client, "ZSCAN", "qh:matches") for id, _ in page}
        played: list[Json] = []
        async for keys in scan_pages(self._client, "SCAN", match="qh:timeline:player:*"):
            timelines = await call_each(self._client, (("ZRANGE", key, 0, -1) for key in keys))
            for key, entries in zip(keys, timelines, strict=True):
                read = (matches.read_played(key.decode().rpartition(":")[2], entry) for entry in entries)
                played += [it for it in read if it and it["match"] not in recorded]
        await self._write(list(matches.histories_without_records(played, self._people)), ())

    async def runs(self) -> None:
        """They were indexed by name, and are now by player."""
        move = script(self._client, "reindex_runs", using=["runs"])
        async for keys in scan_pages(self._client, "SCAN", match="qh:runs:*"):
            while keys:
                async with reaching_redis():
                    keys = await move(args=keys)

    async def delete_what_was_read(self) -> None:
        rows = [replace(it, room=None) for it in self._people.by_id.values() if it.room]
        for at in range(0, len(rows), ENTRIES_A_WRITE):
            some = rows[at : at + ENTRIES_A_WRITE]
            await self._write((), [("SET", f"qh:player:{it.id}", encode(it), "XX", "KEEPTTL") for it in some])
        async for keys in scan_pages(self._client, "SCAN", match="qh:*"):
            if old := [key for key in keys if key.startswith((b"qh:timeline:", b"qh:best:", b"qh:board:"))]:
                await call(self._client, "UNLINK", *old)
        await call(self._client, "DEL", "qh:lacks_timelines")


def _replacing_log(room: OldRoom, new: NewRoom) -> list[Command]:
    if new.log is None or new.log.checkpoint is None:
        return []
    id, log = room.id, new.log
    commands: list[Command] = [
        ("SADD", UPGRADED_ROOMS, id),
        ("UNLINK", f"qh:log:{id}"),
        ("HSET", f"qh:room:{id}", "checkpoint_version", log.start, "checkpoint", new.log.checkpoint),
        *(("XADD", f"qh:log:{id}", version, "e", it) for version, it in enumerate(log.entries, log.start + 1)),
        ("HSET", "qh:versions", id, log.start + len(log.entries)),
    ]
    if room.is_asleep:
        commands.append(("ZADD", "qh:due", new.due, id))
        commands += [("ZADD", "qh:aging", new.ages_from, id)] if new.ages_from else []
    return commands
