"""The page helpers and scenes of rock-paper-scissors."""

from collections.abc import AsyncIterator

from playwright.async_api import expect

from browser.pages import Player, code_of
from browser.scenes import fill_room
from browser.shortcuts import duplicated
from quickhit import testing


class RpsPlayer(Player):
    game = "rps"

    async def throw(self, round: int, key: str) -> None:
        """Presses R, S, P, 0, 1 or 2 once that round is open."""
        await self.page.locator(f'.rps[data-round="{round}"]').wait_for()
        await self.page.keyboard.press(key)


async def _match(ann: RpsPlayer, server: testing.Server) -> AsyncIterator[str]:
    (rival,) = await fill_room(server, code_of(await ann.create()), 1)
    await expect(ann.roster).to_have_count(2)
    yield "rps-lobby"
    copy = await duplicated(ann)
    await ann.banner.locator("button").first.wait_for()
    await copy.page.close()
    yield "replaced"
    await ann.banner.locator("button").first.click()
    await expect(ann.banner).to_be_empty()
    await rival.ready()
    await ann.start.click()
    for round, (key, hand) in enumerate([("r", 1), ("p", 2), ("r", 2), ("s", 2), ("p", 0)], 1):
        await rival.expect("round", round=round)
        await rival.throw(round, hand)
        if round == 5:
            await ann.page.locator('[data-round="5"] .thrown').wait_for()
            yield "rps"
        await ann.throw(round, key)
    await ann.page.locator(".armed").wait_for()
    yield "rps-results"


PLAYER = RpsPlayer
SCENES = [_match]
SCREENS = 4
