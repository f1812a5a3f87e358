"""Making one person of the players that an older browser kept, one for each tab.

Each step can be done twice, and the old token leads to the heir only after the last. So sending the command again
finishes what an outage interrupted.
"""

import asyncio

from msgspec.structs import replace

from quickhit import entries
from quickhit.engine import people
from quickhit.engine.node import Node
from quickhit.engine.pacing import pause_if_due
from quickhit.entries import Entry
from quickhit.players import bests, pars, tokens, visits
from quickhit.players.limits import AddressLimits
from quickhit.players.visitor import Visitor
from quickhit.protocol import Adopt, Refused
from quickhit.rooms import teachers
from quickhit.rooms.commands import AdoptPlayer, device_of
from quickhit.store.base import Player
from quickhit.store.scanning import scan

MAX_ADOPTED = 200
ENTRIES_A_WRITE = 100


class Adoptions:
    def __init__(self, node: Node, limits: AddressLimits) -> None:
        self._node = node
        self._store = node.store
        self._limits = limits
        self._one_at_a_time = asyncio.Lock()
        """Two tabs of one browser may each try to adopt the other."""

    async def adopt(self, visitor: Visitor, command: Adopt, arrived: int) -> None:
        self._limits.spend(visitor.link.address, "API requests")
        imported = bests.checked(self._node.catalog, command.bests, command.speeds)
        async with self._one_at_a_time:
            heir = await visitor.reread_person()
            await bests.add_imported(self._store, heir.id, imported)
            await self._add_gains(heir.id, command, arrived)
            for token in command.tokens:
                device = tokens.seat_key(token, None)
                old = await tokens.known_player(self._store, token, arrived)
                if old is None or device == device_of(visitor.seat_key):
                    continue
                self._limits.spend(visitor.link.address, "API requests")
                if old.id != heir.id and len(await people.devices_of(self._store, old.id)) > 1:
                    await self._take_sign_ins(visitor, old.id, device, heir.id, arrived)
                else:
                    await self._take_over(visitor, old, device, heir.id)

    async def _add_gains(self, heir: str, command: Adopt, now: int) -> None:
        games, learner = self._node.catalog.games.values(), entries.person_learner(heir)
        if gains := {kind: gain for game in games for kind, gain in game.adopted(command).items()}:
            await self._store.put_entries([entries.gained(learner, "adopt", heir, now, gains)])
            await self._node.learning.fold([learner])

    async def _take_sign_ins(self, visitor: Visitor, old: str, old_device: str, heir: str, now: int) -> None:
        """Someone who uses another device too stays who they are. Only this browser's own sign-ins are the heir's."""
        async for room, state in visits.kept_rooms(self._node, self._limits, visitor.link.address, old):
            if state.classroom and teachers.is_signed_in(state.classroom, old_device, now):
                await self._store.put_entries([entries.visit(heir, room, now)])
                await self._node.ask(room, AdoptPlayer(old, old, old_device, device_of(visitor.seat_key)))

    async def _take_over(self, visitor: Visitor, old: Player, old_device: str, heir: str) -> None:
        """A token that leads to the heir already may still be the one that is signed in to a class."""
        if old.id != heir:
            await self._add_aliases(old.id, heir)
        command = AdoptPlayer(old.id, heir, old_device, device_of(visitor.seat_key))
        async for room, _ in visits.kept_rooms(self._node, self._limits, visitor.link.address, old.id):
            await self._node.ask(room, command)
        if old.id != heir:
            await self._move_entries(visitor.link.address, old.id, heir)
            await self._store.move_scores(old.id, heir)
            await self._lead_to_heir(old, heir)

    async def _add_aliases(self, old: str, heir: str) -> None:
        """First of all, so that the heir's Forget reaches whatever has been moved."""
        added, known = await people.ids_of(self._store, old), await people.ids_of(self._store, heir)
        if len({*added, *known}) > MAX_ADOPTED + 1:
            raise Refused("too_many", f"A person can adopt at most {MAX_ADOPTED} players.")
        await self._store.put_entries([entries.alias(heir, id) for id in added if id != heir])

    async def _move_entries(self, address: str, old: str, heir: str) -> None:
        """A result keeps its `player`, which is the id in its replay. Of two visits of a room, the heir's stays."""
        store, owner = self._store, entries.person_owner(heir)
        await bests.add_imported(store, heir, await bests.read_imported(store, old))
        await pars.inherit_pars(store, self._node.catalog, old, heir)
        await self._node.learning.inherit(entries.person_learner(old), entries.person_learner(heir))
        own_visits = await people.visits_of(store, heir)
        staying = {entries.VISITS + room for room, visit in own_visits.items() if not visit.by_ghost}
        staying |= {entries.IMPORTED, entries.PARS, entries.alias(heir, heir).key}
        async for page in scan(store, entries.person_owner(old)):
            self._limits.charge_for_size(address, sum(len(it.data or b"") for it in page))
            for at in range(0, len(page), ENTRIES_A_WRITE):
                await pause_if_due()
                some = page[at : at + ENTRIES_A_WRITE]
                moved = [Entry(owner, it.key, it.data) for it in some if it.key not in staying]
                await store.put_entries([*moved, *(Entry(it.owner, it.key, None) for it in some)])

    async def _lead_to_heir(self, old: Player, heir: str) -> None:
        await self._store.put_player(replace(old, name="", same_as=heir))
        # Another node may have adopted the heir for this very player meanwhile, and then neither token would work.
        if not await people.people_behind(self._store, {heir}):
            await self._store.put_player(old)
            raise Refused("unavailable", "This person was changed from another connection; send it again.")
