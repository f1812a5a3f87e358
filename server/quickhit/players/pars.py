"""Reading a person's pars, which they take into every room."""

import msgspec

from quickhit import entries
from quickhit.entries import Imported
from quickhit.games.catalog import Catalog
from quickhit.games.pars import Par, Pars, latest
from quickhit.store.base import Store


async def read_pars(store: Store, catalog: Catalog, person: str) -> Pars:
    """One call to the store, however long their history. The speeds that a browser kept give a first par."""
    pars: Pars = {}
    for entry in await store.entries_at(entries.person_owner(person), [entries.PARS, entries.IMPORTED]):
        if entry.key == entries.PARS:
            pars |= msgspec.json.decode(entry.data or b"", type=Pars)
            continue
        for kept in msgspec.json.decode(entry.data or b"", type=Imported).speeds:
            runs = [(0, round(speed, 1)) for speed in kept.speeds if speed >= 1]
            if runs and kept.game in catalog.games and catalog.games[kept.game].sets_pars:
                pars.setdefault(kept.unit, Par.of(runs))
    return pars


async def inherit_pars(store: Store, catalog: Catalog, old: str, heir: str) -> None:
    """In each unit, the heir gets the par of whichever of the two has raced last."""
    own = await read_pars(store, catalog, heir)
    inherited = {unit: par for unit, par in (await read_pars(store, catalog, old)).items() if par.last_ended}
    if (pars := latest(own, inherited)) != own:
        await store.put_entries([entries.pars(heir, pars)])
