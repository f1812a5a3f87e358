"""A walk through a game's screens, for the accessibility test and the screenshots."""

import asyncio
from collections.abc import AsyncIterator
from importlib import import_module
from itertools import cycle, islice
from pathlib import Path
from types import ModuleType
from typing import Any

from browser.pages import Player, Visitors
from quickhit import testing

GIVEN_NAMES = "Mei,Omar,小明,Lena,思远,Kofi,Ines,雨桐,Ravi,Noor,子涵,Theo,Yuki,浩然,Zoe,欣怡,Ada"
# With reduced motion, a match or a replay is drawn only ten times a second.
NEXT_DRAWING = """async () => {
  if (document.querySelector(".timer, .lanes, .arena, .tie")) await new Promise((resolve) => setTimeout(resolve, 100));
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
}"""


async def fill_room(server: testing.Server, code: str, count: int) -> list[testing.Player]:
    players = [await server.player(name) for name in islice(cycle(GIVEN_NAMES.split(",")), count)]
    for player in players:
        await player.send("join", code=code)
    return players


async def until_watchers_lapse(server: testing.Server, witness: testing.Player) -> None:
    """Nobody is told when a watcher drops, so the clock moves on until the place has gone."""
    assert witness.room and witness.room.watchers
    async with asyncio.timeout(15):
        while witness.room.watchers:
            await server.advance(5)
            await witness.send("ping")
            await witness.expect("pong")


def games() -> dict[str, ModuleType]:
    """Each file in games/, which has a `PLAYER`, its `SCENES`, and the number of `SCREENS` that they yield."""
    files = sorted((Path(__file__).parent / "games").glob("*.py"))
    return {file.stem: import_module(f"browser.games.{file.stem}") for file in files}


async def tour(
    visitors: Visitors, server: testing.Server, game: ModuleType, **options: Any
) -> AsyncIterator[tuple[str, Player]]:
    """Yields the name of each of a game's screens while it is on show. The server needs a countdown of a minute."""
    visitors.kind = game.PLAYER
    player = await visitors.open(server.url, "Swift Otter", **options)
    for index, scene in enumerate(game.SCENES):
        if index and not await player.card.count():
            await player.page.goto(server.url)
        async for name in scene(player, server):
            await player.page.evaluate(NEXT_DRAWING)
            yield name, player


async def front_page(ann: Player, server: testing.Server) -> AsyncIterator[str]:
    page = ann.page
    await (await server.player("Ms Chen")).create(ann.game, listed=True, watch=True)
    await page.reload()
    await page.locator(".listed li").first.wait_for()
    yield "home"
    await ann.more()
    await ann.card.locator(".quick").click()
    await page.locator(".waiting").wait_for()
    await page.locator("#code").fill("NOSUCH")
    await page.keyboard.press("Enter")
    await page.locator("#toast p").wait_for()
    yield "queue-and-error"
    await page.locator(".waiting .cancel").click()
    await page.locator(".waiting").wait_for(state="hidden")
