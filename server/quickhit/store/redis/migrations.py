"""The format of what Redis holds, and the steps from each format to the next.

No transaction can span an upgrade. `qh:upgrading_from` stays set until the last step is done, and every node that
starts meanwhile runs all the steps itself. So a step must be harmless to repeat, and must write only while that key is
set, since a quicker node may already be serving.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from redis.asyncio import Redis

from quickhit.options import CannotStart
from quickhit.store.redis import to_format_4
from quickhit.store.redis.archive import call, reaching_redis, script

logger = logging.getLogger("quickhit")

# The steps that lead to each format. Formats 2 and 3 only added keys. Never edit the steps of a released format.
MIGRATIONS: dict[int, list[Callable[[Redis], Awaitable[None]]]] = {4: [to_format_4.rewrite]}
FORMAT = max(MIGRATIONS)


async def check_format(client: Redis, may_be_older: bool) -> None:
    stored, upgrading_from = await call(client, "MGET", "qh:format", "qh:upgrading_from")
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
        await call(client, "DEL", "qh:upgrading_from", to_format_4.UPGRADED_ROOMS)


async def _shut_out_older_nodes(client: Redis, lease_ms: int) -> int:
    """Gives the format of the data. A node that has just stopped counts as live for one lease."""
    for patience_ms in (lease_ms, 0):
        async with reaching_redis():
            if found := await script(client, "upgrade")(args=[FORMAT]):
                return int(found)
        await asyncio.sleep(patience_ms / 1000)
    raise CannotStart("An older QuickHit is running on this Redis. Stop all its nodes, then start the new ones.")
