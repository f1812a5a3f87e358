"""What each kind of `Erasure` does. Every step can be done twice, by two nodes at once or again after a crash."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Iterable
from contextlib import suppress
from functools import partial
from typing import Protocol

from msgspec.structs import replace

from quickhit import entries
from quickhit.engine import people
from quickhit.engine.former_replays import erase_names
from quickhit.engine.learning import Learning
from quickhit.engine.pacing import pause_if_due
from quickhit.engine.replays import class_of
from quickhit.entries import Entry, Result
from quickhit.games.contract import person_of
from quickhit.protocol import FORMER_PLAYER, Command
from quickhit.rooms.commands import ErasePerson, Relabel, ResultsChanged
from quickhit.rooms.labels import pupils_labels
from quickhit.rooms.state import State
from quickhit.store.base import Store
from quickhit.store.scanning import scan

ROOMS_AT_ONCE = 16
RESULTS_A_COMMAND = 200


class Server(Protocol):
    """What an eraser needs of its node."""

    store: Store
    learning: Learning

    async def peek(self, room_id: str) -> State | None: ...
    async def ask(self, room_id: str, command: Command) -> None: ...
    async def drop_replay(self, match: str) -> None: ...


class Eraser:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._store = server.store
        self._one_replay_at_a_time = asyncio.Lock()

    async def person(self, person: str) -> list[str]:
        """Gives their ids. Rooms come first, since a match that ends before its room knows stores the name again."""
        store = self._store
        ids = await people.ids_of(store, person)
        for id in ids:
            await store.take_player(id)
        owners = [entries.person_owner(id) for id in ids]
        # A ghost from an older store has an id of its own, which only its result tells.
        named = {*ids, *[person_of(player) for it in owners for _, player in await self._runs(it, entries.RESULTS)]}
        while True:
            for id in ids:
                await self._in_visited_rooms(id, named)
            for id, owner in zip(ids, owners, strict=True):
                await store.rename_scores(id, FORMER_PLAYER)
                async for page in scan(store, owner, entries.RESULTS):
                    await self._in_replays(entries.run_in(it.key) for it in page)
                    await store.put_entries([Entry(owner, it.key, None) for it in page])
            # Someone may have begun to race their ghost meanwhile.
            if not any([await people.visits_of(store, id) for id in ids]):
                break
        for id, owner in zip(reversed(ids), reversed(owners), strict=True):
            await store.take_player(id)  # Another of their connections may have written the row again.
            await self._server.learning.delete(owner)
            await store.delete_entries(owner)
        return ids

    async def _in_visited_rooms(self, person: str, named: Collection[str]) -> None:
        rooms = list(await people.visits_of(self._store, person))
        for at in range(0, len(rooms), ROOMS_AT_ONCE):
            await pause_if_due()
            batch = rooms[at : at + ROOMS_AT_ONCE]
            for room, state in zip(batch, await asyncio.gather(*map(self._server.peek, batch)), strict=True):
                if state:
                    await self._server.ask(room, ErasePerson(list(named)))
                    await self._relabel(room, partial(self._results_named_after, room, named))
            await self._store.put_entries([entries.no_visit(person, room) for room in batch])

    async def _results_named_after(self, room: str, named: Collection[str], state: State) -> list[Entry]:
        """A name on the roster is the class's, and stays."""
        roster = pupils_labels(state)
        found = []
        async for page in scan(self._store, entries.room_owner(room), entries.RESULTS):
            for it in page:
                await pause_if_due()
                if person_of(entries.run_in(it.key)[1]) in named and _result_in(it).label not in roster:
                    found.append(it)
        return found

    async def pupils(self, room: str, pupils: Collection[str]) -> None:
        """Several at once, so that a replay in which they all ran is rewritten once."""
        owner = entries.room_owner(room)
        prefixes = [prefix(pupil) for pupil in pupils for prefix in (entries.pupil_results, entries.pupil_names)]
        await self._in_replays([run for prefix in prefixes for run in await self._runs(owner, prefix)])
        await self._relabel(room, partial(self._results_taken_from, owner, pupils))
        for pupil in pupils:
            await self._server.learning.delete(owner, entries.pupil_learner(room, pupil).prefix)
        for prefix in prefixes:
            async for page in scan(self._store, owner, prefix):
                await self._store.put_entries([Entry(owner, it.key, None) for it in page])

    async def _results_taken_from(self, owner: str, pupils: Collection[str], state: State) -> list[Entry]:
        filings, found = ["", *(state.classroom.pupils if state.classroom else ())], []
        for prefix in map(entries.pupil_names, pupils):
            async for page in scan(self._store, owner, prefix):
                for filing in filings:
                    keys = [entries.pupil_results(filing) + it.key.removeprefix(prefix) for it in page]
                    found += await self._store.entries_at(owner, keys)
        return found

    async def _relabel(self, room: str, find: Callable[[State], Awaitable[list[Entry]]]) -> None:
        """The room writes them, so that a teacher's correction at the same moment is neither lost nor doubled."""
        while (state := await self._server.peek(room)) and state.kept:
            version, found = state.corrections, await find(state)
            named = [(entries.pupil_in(it.key), _result_in(it)) for it in found]
            results = [(pupil, replace(it, label=FORMER_PLAYER)) for pupil, it in named if it.label != FORMER_PLAYER]
            await self._in_replays((it.match, it.player) for _, it in results)
            with suppress(ResultsChanged):
                # Even with no results, since a correction during the reading may have hidden one from it.
                await self._server.ask(room, Relabel(results[:RESULTS_A_COMMAND], version))
                if len(results) <= RESULTS_A_COMMAND:
                    return

    async def room(self, room: str, was_class: bool) -> None:
        owner = entries.room_owner(room)
        if was_class:
            await self._matches_of_class(owner)
        await self._server.learning.delete(owner)
        await self._store.delete_entries(owner)

    async def _matches_of_class(self, owner: str) -> None:
        """What the room played before it became a class is its players' own too, and only loses the pupils' names."""
        runs = await self._runs(owner, entries.RESULTS)
        of_nobody = set(await self._runs(owner, entries.pupil_results("")))
        of_nobody -= set(await self._runs(owner, entries.NAMED))
        earlier = set()
        for match in dict.fromkeys(match for match, _ in runs):
            await pause_if_due()
            record = await self._store.record(match, with_events=False)
            if record and class_of(record):
                await self._store.delete_records([match])
                await self._server.drop_replay(match)
            elif record:
                earlier.add(match)
        await self._in_replays(run for run in runs if run[0] in earlier and run not in of_nobody)

    async def match(self, match: str, players: Collection[str] | None = None) -> None:
        async with self._one_replay_at_a_time:
            await erase_names(self._store, match, players)
        await self._server.drop_replay(match)

    async def _in_replays(self, runs: Iterable[tuple[str, str]]) -> None:
        by_match = defaultdict(set)
        for match, player in runs:
            await pause_if_due()
            by_match[match].add(player)
        for match, players in by_match.items():
            await self.match(match, players)

    async def _runs(self, owner: str, prefix: str) -> list[tuple[str, str]]:
        """The match and the player of each of these results."""
        runs = []
        async for page in scan(self._store, owner, prefix):
            await pause_if_due()
            runs += [entries.run_in(it.key) for it in page]
        return runs


def _result_in(entry: Entry) -> Result:
    return entries.decode_result(entry.data or b"")
