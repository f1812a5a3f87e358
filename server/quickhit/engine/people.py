"""Reading what is stored about a person beside their row."""

import msgspec

from quickhit import entries
from quickhit.engine.pacing import pause_if_due
from quickhit.entries import Visit
from quickhit.store.base import Archive, Player, Store
from quickhit.store.scanning import scan

# A token may lead to a person who was adopted, and so on. Real chains have two or three rows.
MAX_ROWS_IN_A_CHAIN = 8

_decode_visit = msgspec.json.Decoder(Visit).decode


async def ids_of(archive: Archive, person: str) -> list[str]:
    """The person's own id, and then those of the players whom they have adopted."""
    pages = scan(archive, entries.person_owner(person), entries.ALIASES)
    return [person, *[it.key.removeprefix(entries.ALIASES) async for page in pages for it in page]]


async def devices_of(archive: Archive, person: str) -> list[str]:
    """The ids of the person's first token, and of those that they have carried to further devices."""
    pages = scan(archive, entries.person_owner(person), entries.DEVICES)
    return [person, *[it.key.removeprefix(entries.DEVICES) async for page in pages for it in page]]


async def visits_of(archive: Archive, person: str) -> dict[str, Visit]:
    """By room, the latest first."""
    visits: dict[str, Visit] = {}
    async for page in scan(archive, entries.person_owner(person), entries.VISITS):
        visits |= {it.key.removeprefix(entries.VISITS): _decode_visit(it.data or b"") for it in page}
        await pause_if_due()
    return dict(sorted(visits.items(), key=lambda item: -item[1].at))


async def people_behind(store: Store, ids: set[str]) -> dict[str, Player]:
    """The person whom each id stands for today. One who was forgotten or has lapsed is left out."""
    found: dict[str, Player] = {}
    leads_to = {id: id for id in ids}
    for _ in range(MAX_ROWS_IN_A_CHAIN):
        if not leads_to:
            break
        rows = {row.id: row for row in await store.players(list(set(leads_to.values())))}
        reached = {id: rows[row] for id, row in leads_to.items() if row in rows}
        found |= {id: row for id, row in reached.items() if not row.same_as}
        leads_to = {id: row.same_as for id, row in reached.items() if row.same_as}
    return found
