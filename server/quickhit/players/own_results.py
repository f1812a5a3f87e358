"""The results that make a person's history and bests."""

from quickhit import entries
from quickhit.engine import people
from quickhit.engine.pacing import pause_if_due
from quickhit.entries import Result
from quickhit.players.limits import AddressLimits
from quickhit.players.visitor import Visitor
from quickhit.store.base import Store
from quickhit.store.scanning import scan

# More than fifty matches a day for a year. Older results are kept, and enter no figure.
MAX_RESULTS = 20_000


async def reader(store: Store, limits: AddressLimits, visitor: Visitor) -> str:
    """The id of the person who asks to read what is theirs. It costs their address a request."""
    limits.spend(visitor.link.address, "API requests")
    return (await visitor.reread_person()).id


async def own_results(store: Store, limits: AddressLimits, address: str, person: str) -> list[Result]:
    """Newest first, without a guest's or a ghost's, and only those that count. The address pays for the reading."""
    ids, read = set(await people.ids_of(store, person)), 0
    by_match: dict[str, Result] = {}
    async for page in scan(store, entries.person_owner(person), entries.RESULTS, descending=True):
        limits.charge_for_size(address, sum(len(it.data or b"") for it in page))
        for entry in page:
            await pause_if_due()
            result = entries.decode_result(entry.data or b"")
            # The person may have played against a player whom they adopted later, and that match counts once.
            if result.player == person or (result.player in ids and result.match not in by_match):
                by_match[result.match] = result
        if (read := read + len(page)) >= MAX_RESULTS:
            break
    return [result for result in by_match.values() if result.counts]
