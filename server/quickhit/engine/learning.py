"""Reading a learner's records, and adding to them what their runs have gained.

The append that ends a match stores each run's gains as an entry of their own, so rooms never overwrite each other's.
They are folded into the records just afterwards. A reader adds any that are still waiting.
"""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress

import msgspec
from msgspec import Raw

from quickhit import entries
from quickhit.engine.pacing import pause_if_due
from quickhit.entries import Entry, Gained
from quickhit.games.catalog import Catalog
from quickhit.games.learning import Learner, Records
from quickhit.protocol import encode
from quickhit.store.base import Archive, StoreDown
from quickhit.store.scanning import scan


class _Gaining(msgspec.Struct):
    """What the records need of a `Result`."""

    ended: int
    struck: bool = False
    gains: dict[str, Raw] = {}


class Learning:
    def __init__(self, archive: Archive, catalog: Catalog) -> None:
        self._archive = archive
        self._kinds = {kind.name: kind for game in catalog.games.values() for kind in game.learned}
        self._writing = asyncio.Lock()
        """Held from reading records to writing them."""

    async def read(self, learner: Learner) -> Records:
        return (await self._read(learner))[0]

    async def of_pupil(self, room: str, pupil: str) -> Records:
        """With the records that follow the pupil's results."""
        records = await self.read(entries.pupil_learner(room, pupil))
        async for page in scan(self._archive, entries.room_owner(room), entries.pupil_results(pupil)):
            for entry in page:
                await pause_if_due()
                if not (result := msgspec.json.decode(entry.data or b"", type=_Gaining)).struck:
                    records = self._after(records, Gained(result.ended, result.gains))
        return records

    async def fold(self, learners: Iterable[Learner]) -> None:
        """If the store is down, the gains wait for the learner's next match."""
        with suppress(StoreDown):
            async with self._writing:
                changes: list[Entry] = []
                for learner in learners:
                    records, found = await self._read(learner)
                    if waiting := [it for it in found if entries.gainer(it)]:
                        changes += *_deleted(waiting), *_written(learner, records)
                if changes:
                    await self._archive.put_entries(changes)

    async def inherit(self, old: Learner, heir: Learner) -> None:
        """Merges the records of one into the other's, and deletes them in the same write."""
        async with self._writing:
            (added, theirs), (records, own) = await self._read(old), await self._read(heir)
            for name in added.by_name.keys() & self._kinds.keys():
                records = records.having(records.get(self._kinds[name]).merged(added.get(self._kinds[name])))
            if theirs:
                await self._archive.put_entries([*_deleted([*theirs, *own]), *_written(heir, records)])

    async def delete(self, owner: str, prefix: str = entries.LEARN) -> None:
        """By default, of all the owner's learners. It waits for a fold, which would otherwise write them again."""
        async with self._writing:
            async for page in scan(self._archive, owner, prefix):
                await self._archive.put_entries(_deleted(page))

    async def _read(self, learner: Learner) -> tuple[Records, list[Entry]]:
        found = [it async for page in scan(self._archive, learner.owner, learner.prefix) for it in page]
        stored = (it for it in found if not entries.gainer(it))
        records = Records({it.key.removeprefix(learner.prefix): msgspec.json.decode(it.data or b"") for it in stored})
        for entry in filter(entries.gainer, found):
            await pause_if_due()
            records = self._after(records, msgspec.json.decode(entry.data or b"", type=Gained))
        return records, found

    def _after(self, records: Records, gained: Gained) -> Records:
        known: dict[str, Raw] = {name: it for name, it in gained.gains.items() if name in self._kinds}
        gains = {self._kinds[name]: msgspec.json.decode(it, type=self._kinds[name].gain) for name, it in known.items()}
        return records.after(gains, gained.at)


def _written(learner: Learner, records: Records) -> list[Entry]:
    return [Entry(learner.owner, learner.prefix + name, encode(it)) for name, it in records.by_name.items()]


def _deleted(found: Sequence[Entry]) -> list[Entry]:
    return [Entry(it.owner, it.key, None) for it in found]
