"""QuickHit's page helpers and scenes. The tests of the shell play this game too."""

from collections.abc import AsyncIterator
from random import Random

from playwright.async_api import Page, expect

from browser.pages import Player, code_of
from browser.scenes import fill_room, front_page
from quickhit import testing

SHORT = """
name = "short"
game = "quickhit"
alphabet = "<>?,*/+"
time_bonus = true
levels = [
    { length = 2, prompts = 1, seconds = 60, points = 1 },
    { length = 3, prompts = 2, seconds = 60, points = 2 },
]
"""


class QuickHitPlayer(Player):
    game = "quickhit"

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.field = page.locator(".answer")
        self.hint = page.locator(".field .hint")

    async def play_alone(self, rules: str) -> str:
        """From the front page into a match. Returns its first prompt."""
        await self.create(rules)
        await self.start.click()
        return await self.prompt()

    async def use_words(self, words: str) -> None:
        await self.page.locator(".own-list > summary").click()
        await self.page.locator("#words").fill(words)
        await self.page.locator("#words").blur()
        await expect(self.page.locator(".host select").first).to_have_value("custom")

    async def prompt(self, n: int | None = None) -> str:
        """Waits for a prompt of the match, by default any."""
        which = f'[data-n="{n}"]' if n else "[data-n]"
        return await self.page.locator(f".quickhit .field{which} .prompt").text_content() or ""

    async def answer(self, text: str) -> None:
        await self.page.keyboard.type(text)
        await self.page.keyboard.press("Enter")

    async def hit(self, first: int, last: int | None = None) -> None:
        """Answers the prompts from `first` to `last` correctly."""
        for n in range(first, (last or first) + 1):
            await self.answer(await self.prompt(n))


async def hit(player: testing.Player, prompts: int) -> list[str]:
    texts = []
    for _ in range(prompts):
        prompt = await player.expect("prompt")
        await player.answer(prompt.n, prompt.text)
        texts.append(prompt.text)
    return texts


async def finished_run(server: testing.Server) -> tuple[str, str]:
    """Ann's scripted run of the rules `short`: the ids of its match and of Ann."""
    ann = await server.player("Ann")
    await ann.create("quickhit", rules="short")
    await ann.ready()
    await hit(ann, 3)
    return (await ann.expect("match_over")).match, ann.id


async def _match(ann: QuickHitPlayer, server: testing.Server) -> AsyncIterator[str]:
    page = ann.page
    code = code_of(await ann.create("symbols"))
    yield "lobby-alone"
    rivals = await fill_room(server, code, 3)
    await expect(ann.roster).to_have_count(4)
    for rival in rivals:
        await rival.ready()
    await expect(page.locator('[data-state="ready"]')).to_have_count(3)
    # Not every summary: opening the host's list loads one more, at no set time.
    for summary in await page.locator("details:not(.list-more, .room-list) > summary").all():
        await summary.click()
    await page.locator("#words").wait_for()
    yield "lobby"

    await ann.start.click()
    await page.locator(".count").wait_for()
    await server.advance(57)
    await page.reload()
    await page.locator(".count").wait_for()
    yield "countdown"
    await server.advance(3)
    for n in range(1, 12):
        text = await ann.prompt(n)
        await server.advance(0.9 + n * 7 % 5 / 6)
        for rival, last in zip(rivals, (11, 8, 5), strict=True):
            await hit(rival, int(n <= last) + int(n <= 3 and last == 11))
        if n in (3, 7):
            await page.keyboard.type("," if text[0] == "<" else ".")
            await page.keyboard.press("Backspace")
        await page.keyboard.insert_text(text)
        await page.keyboard.press("Enter")
    await rivals[2].answer(6, "x")
    text = await ann.prompt(12)
    await page.keyboard.type(text[:3])
    await expect(page.locator('[data-reason="wrong"]')).to_have_count(1)
    yield "quickhit"
    await page.keyboard.type("," if text[3] != "," else "/")
    yield "quickhit-slip"
    await ann.answer(text[4:])
    await page.locator(".aside").wait_for()
    yield "quickhit-out"
    await server.advance(60)
    await page.locator(".armed").wait_for()
    yield "results"

    replay = await ann.replay_link()
    await page.locator(".brand").click()
    await ann.create("words")
    await ann.start.click()
    await page.locator(".count").wait_for()
    await server.advance(60)
    await page.keyboard.type((await ann.prompt(1))[:14] + "x")
    yield "quickhit-words"
    await page.locator(".room-bar .key").last.click()
    await page.locator(".home").wait_for()
    await page.goto(replay)
    await page.locator("#play").click()
    await page.locator("[type=range]").fill("9000")
    yield "replay"
    await page.goto(server.url + "?board=symbols")
    await page.locator("table").wait_for()
    yield "leaderboard"


async def _classroom(teacher: QuickHitPlayer, server: testing.Server) -> AsyncIterator[str]:
    await teacher.page.locator(".teach-link").click()
    await teacher.page.locator("#class-name").fill("7B")
    await teacher.page.locator(".new-class button").click()
    await teacher.page.locator(".key-done").click()
    await teacher.page.locator(".open-lesson").click()
    await teacher.change_game("quickhit")
    await teacher.page.locator(".host select").first.select_option("words")
    pupils = await fill_room(server, code_of(await teacher.invite()), 100)
    await expect(teacher.roster).to_have_count(101)
    yield "classroom-lobby"
    await teacher.start.click()
    await teacher.page.locator(".count").wait_for()
    await server.advance(60)
    await server.advance(9)
    texts = await hit(pupils[0], 5)
    random = Random(1)
    # Sent blind, because a hundred players reading one another's hits would take longer than all the rest.
    for pupil in pupils[1:]:
        for n in range(1, (hits := random.choice([1, 1, 2, 2, 3, 4])) + 1):
            await pupil.answer(n, texts[n - 1])
        await pupil.send("typing", n=hits + 1, chars=random.randint(0, 30))
    await expect(teacher.page.locator(".lane .rank", has_text="–")).to_have_count(0)
    yield "classroom"
    await teacher.page.locator(".room-bar .key").first.click()
    await teacher.results.wait_for()
    yield "classroom-results"


PLAYER = QuickHitPlayer
SCENES = [front_page, _match, _classroom]
SCREENS = 15
