"""Learn's page helpers and scenes."""

from collections.abc import AsyncIterator

from playwright.async_api import Page, expect

from browser.games.race import RacePlayer
from quickhit import testing


class Learner(RacePlayer):
    game = "tutor"

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.steps = page.locator(".course-step")
        self.lit = page.locator(".keyboard .next")
        self.how = page.locator(".how")
        self.stars = page.locator(".verdict .stars .won")

    async def started(self) -> list[str]:
        await self.page.locator(".lesson .desk.open").wait_for()
        return await self.words.all_text_contents()

    async def finish(self, server: testing.Server, text: str) -> None:
        """Types the rest of a run, in no less time than a person takes."""
        await self.type(text[:-1])
        await server.advance(30)
        await self.type(text[-1])
        await self.page.locator(".verdict").wait_for()


async def _course(ann: Learner, server: testing.Server) -> AsyncIterator[str]:
    await ann.card.locator(".ways .key").nth(1).click()
    await ann.steps.nth(7).click()
    text = "".join(await ann.started()).strip()
    await ann.type(text[:16])
    yield "learn"
    await ann.finish(server, text[16:])
    yield "learn-results"
    await ann.page.locator(".verdict .key").last.click()
    await expect(ann.page.locator(".course-step.done")).to_have_count(1)
    yield "learn-map"


PLAYER = Learner
SCENES = [_course]
SCREENS = 3
