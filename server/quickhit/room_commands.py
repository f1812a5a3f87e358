"""`quickhit rooms` and `quickhit classes`. They read the store, and leave requests in it for a server to carry out."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import NamedTuple

from quickhit.days import day_of
from quickhit.engine.log import LogFormat, RoomLog
from quickhit.entries import NEW_KEYS, Entry
from quickhit.games.catalog import installed_games
from quickhit.options import CannotStart
from quickhit.players.codes import key_hash, new_key, read_code
from quickhit.rooms.state import State
from quickhit.rooms.view import listing
from quickhit.store.base import UNREAD, Archive

PATIENCE_SECONDS = 5
_ROOM_ROW = "{code:6}  {phase:9}  {players:>7}  {game:8}  {rules:16}  {host}"
_CLASS_ROW = "{:6}  {:>6}  {:>7}  {:10}  {}"


class FoundClass(NamedTuple):
    room: str
    code: str
    description: str


async def _states(archive: Archive, with_sleeping: bool) -> AsyncIterator[State]:
    format = LogFormat({game.name: game for game in installed_games()})
    async for stored in archive.logs(with_sleeping):
        log = RoomLog("", UNREAD, format)
        log.restart(stored)
        for _ in log.follow(stored.entries):
            pass
        if log.state:
            yield log.state


async def list_rooms(archive: Archive, with_sleeping: bool) -> AsyncIterator[str]:
    yield _ROOM_ROW.format(**{name: name for name in ("code", "phase", "players", "game", "rules", "host")})
    async for state in _states(archive, with_sleeping):
        phase = "asleep" if state.is_asleep else "queue" if state.waiting else state.phase
        # A class's host may have picked a pupil's name.
        yield _ROOM_ROW.format(**listing(state) | {"phase": phase} | ({"host": "(a class)"} if state.classroom else {}))


async def close_room(archive: Archive, typed: str) -> str:
    code = read_code(typed)
    room = await archive.lookup(f"code:{code}")
    if room is None:
        raise CannotStart(f"There is no room {code}; `quickhit rooms list --all` shows the codes.")
    if await _close(archive, room, code):
        return f"Closed room {code}."
    return f"No server has answered. Room {code} will close when one runs on this store."


async def list_classes(archive: Archive) -> AsyncIterator[str]:
    yield _CLASS_ROW.format("code", "pupils", "matches", "last used", "name")
    async for state in _states(archive, with_sleeping=True):
        if classroom := state.classroom:
            yield _CLASS_ROW.format(
                state.code, len(classroom.pupils), state.played, day_of(state.active_at), classroom.name
            )


async def find_class(archive: Archive, typed: str) -> FoundClass:
    code = read_code(typed)
    if room := await archive.lookup(f"code:{code}"):
        async for state in _states(archive, with_sleeping=True):
            if state.code == code and (classroom := state.classroom):
                count = len(classroom.pupils)
                about = filter(None, [classroom.name, f"{count} pupil{'s' * (count != 1)}"])
                return FoundClass(room, code, f"class {code} ({', '.join(about)})")
    raise CannotStart(f"There is no class {code}; `quickhit classes list` shows the codes.")


async def replace_key(archive: Archive, typed: str) -> AsyncIterator[str]:
    """The key is printed before the wait for a server, so that it is not lost if the operator breaks that off."""
    found, key = await find_class(archive, typed), new_key()
    await archive.put_entries([Entry(NEW_KEYS, found.room, key_hash(key).encode())])
    yield f"The new key of {found.description} is {key}"
    yield "Give it to the teacher. It cannot be shown again."

    async def is_taken() -> bool:
        return not await archive.entries_at(NEW_KEYS, [found.room])

    if await _happens(is_taken):
        yield "Earlier keys no longer work, and every computer has been signed out."
    else:
        yield "No server has answered. When one runs on this store, this key replaces all others and every sign-in."


async def delete_class(archive: Archive, found: FoundClass) -> str:
    if await _close(archive, found.room, found.code):
        return f"Deleted {found.description}."
    return f"No server has answered. Class {found.code} will be deleted when one runs on this store."


async def _close(archive: Archive, room: str, code: str) -> bool:
    async def is_gone() -> bool:
        return await archive.lookup(f"code:{code}") != room

    await archive.request_close(room)
    return await _happens(is_gone)


async def _happens(has_happened: Callable[[], Awaitable[bool]]) -> bool:
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while not await has_happened():
        if time.monotonic() > give_up_at:
            return False
        await asyncio.sleep(0.1)
    return True
