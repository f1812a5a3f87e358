"""The figures that a person's next run is compared with: those of their results, and those that a browser kept."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from quickhit import entries
from quickhit.engine.node import Node
from quickhit.engine.pacing import pause_if_due
from quickhit.entries import Entry, Imported, Result
from quickhit.games.catalog import Catalog
from quickhit.games.contract import Game
from quickhit.players.limits import AddressLimits
from quickhit.players.own_results import own_results, reader
from quickhit.players.visitor import Visitor
from quickhit.protocol import Best, Bests, Command, RecentSpeeds, Refused, encode
from quickhit.store.base import Store

RECENT_SPEEDS = 5
MAX_IMPORTED_BESTS = 500
MAX_BEST_BYTES = 500

_Kind = tuple[str, str, frozenset[tuple[str, object]]]


async def bests(node: Node, limits: AddressLimits, visitor: Visitor, command: Command, arrived: int) -> None:
    person = await reader(node.store, limits, visitor)
    results = await own_results(node.store, limits, visitor.link.address, person)
    imported = await read_imported(node.store, person)
    highest = _highest(imported.bests)
    speeds = defaultdict(list, {(it.game, it.unit): it.speeds for it in imported.speeds})
    for it in reversed(results):
        await pause_if_due()
        if it.unit and (speed := it.trusted_speed):
            speeds[it.game, it.unit].append(speed)
            if _may_be_a_best(it, node.catalog.games):
                _raise(highest, Best(it.game, it.rules, it.score, speed, it.variant))
    recent = [RecentSpeeds(game, unit, found[-RECENT_SPEEDS:]) for (game, unit), found in speeds.items()]
    visitor.send(encode(Bests(list(highest.values()), recent)))


def _may_be_a_best(result: Result, games: Mapping[str, Game]) -> bool:
    return result.unranked is None or (result.game in games and result.unranked in games[result.game].best_despite)


def _highest(found: Iterable[Best]) -> dict[_Kind, Best]:
    highest: dict[_Kind, Best] = {}
    for best in found:
        _raise(highest, best)
    return highest


def _raise(highest: dict[_Kind, Best], best: Best) -> None:
    known = highest.setdefault((best.game, best.rules, frozenset(best.variant.items())), best)
    known.score, known.speed = max(known.score, best.score), max(known.speed, best.speed)


async def read_imported(store: Store, person: str) -> Imported:
    found = await store.entries_at(entries.person_owner(person), [entries.IMPORTED])
    return msgspec.json.decode(found[0].data or b"", type=Imported) if found else Imported()


async def add_imported(store: Store, person: str, added: Imported) -> None:
    """Adding the same again changes nothing."""
    if not (added.bests or added.speeds):
        return
    known = await read_imported(store, person)
    highest = list(_highest([*known.bests, *added.bests]).values())
    if len(highest) > MAX_IMPORTED_BESTS:
        raise Refused("too_many", f"A person can bring along at most {MAX_IMPORTED_BESTS} bests.")
    speeds = {(it.game, it.unit): it for it in (*known.speeds, *added.speeds) if it.speeds}
    data = encode(Imported(highest, list(speeds.values())))
    await store.put_entries([Entry(entries.person_owner(person), entries.IMPORTED, data)])


def checked(catalog: Catalog, kept_bests: Sequence[Best], kept_speeds: Sequence[RecentSpeeds]) -> Imported:
    """What a browser has sent, in the form in which it is stored."""
    if unknown := {it.game for it in kept_bests} - catalog.games.keys():
        raise Refused("bad_message", f"`bests` names a game that this server does not have: {min(unknown)[:40]}.")
    if any(it.game not in catalog.games or it.unit not in ("wpm", "cpm") for it in kept_speeds):
        raise Refused("bad_message", "Each of `speeds` needs a game of this server, and the unit `wpm` or `cpm`.")
    if any(len(encode(it)) > MAX_BEST_BYTES for it in kept_bests):
        raise Refused("bad_message", f"Each of `bests` takes at most {MAX_BEST_BYTES} bytes.")
    if not all(isinstance(value, int | float | str | None) for it in kept_bests for value in it.variant.values()):
        raise Refused("bad_message", "The values of a `variant` are numbers, texts, true or false.")
    return Imported([_in_its_variant(catalog, it) for it in kept_bests], list(kept_speeds))


def _in_its_variant(catalog: Catalog, best: Best) -> Best:
    """Where only unchanged rules give a best, a browser kept no variant, and it is that of the rule set."""
    game, settings = catalog.games[best.game], best.variant
    if not (settings or game.best_despite):
        with suppress(Refused):
            settings = catalog.find(best.game, best.rules).public()
    return replace(best, variant=game.variant_of(settings))
