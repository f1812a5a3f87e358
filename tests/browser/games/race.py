"""The race's page helpers and scenes."""

from collections.abc import AsyncIterator
from random import Random
from typing import Any

from playwright.async_api import Page, expect

from browser.pages import Player, Visitors, code_of
from browser.scenes import GIVEN_NAMES, fill_room
from quickhit import testing
from support.lessons import Class


class RacePlayer(Player):
    game = "race"

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.field = page.locator(".entry")
        self.hint = page.locator(".desk .hint")
        self.words = page.locator(".lines > span")
        self.current = page.locator(".lines > .current")
        self.right = page.locator(".lines > .right")
        self.wrong = page.locator(".lines > .wrong")
        self.echo = page.locator(".echo")
        self.lanes = page.locator(".race-lane")
        self.figures = page.locator(".figures.large")

    async def started(self) -> list[str]:
        """Waits until keys count. Returns the words on the page."""
        await self.page.locator(".race .desk.open").wait_for()
        return await self.words.all_text_contents()

    async def type(self, text: str) -> None:
        await self.page.keyboard.type(text)

    async def press(self, key: str, times: int = 1) -> None:
        for _ in range(times):
            await self.page.keyboard.press(key)

    async def caret(self) -> tuple[float, float]:
        return tuple(
            await self.page.locator(".caret").evaluate("(el) => (({ x, y }) => [x, y])(el.getBoundingClientRect())")
        )


async def join(
    visitors: Visitors, server: testing.Server, tap: Any = None, **options: Any
) -> tuple[RacePlayer, testing.Player]:
    """Ann's page in a race that a host, by default only watching, has started; and that host."""
    host = await server.player("Host")
    room = await host.create("race", **{"watch": True} | options)
    ann = await visitors.open(f"{server.url}?room={room.code}", "Ann", tap=tap)
    await ann.lobby.wait_for()
    await host.send("start")
    await ann.started()
    return ann, host


async def stored(host: testing.Player, n: int, score: int) -> None:
    """Waits until the server has the first lane at this word and score."""
    while (await host.expect("lanes")).lanes[0][1:3] != (n, score):
        pass


async def _passage(ann: RacePlayer, server: testing.Server) -> AsyncIterator[str]:
    page = ann.page
    code = code_of(await ann.create("passage"))
    friends = await fill_room(server, code, 2)
    await page.locator(".add-rival").click()
    await expect(ann.roster).to_have_count(4)
    for friend in friends:
        await friend.ready()
    yield "race-lobby"

    await ann.start.click()
    await page.locator(".race .lines").wait_for()
    yield "race-countdown"
    await server.advance(60)
    words = await ann.started()
    random = Random(1)
    done = [0, 0]
    for index, word in enumerate(words):
        await server.advance(len(word) * random.uniform(0.11, 0.22))
        for place, (friend, share) in enumerate(zip(friends, (0.93, 0.74), strict=True)):
            reached = round((index + 1) * share)
            await friend.send("enter", n=done[place] + 1, words=words[done[place] : reached], keys=reached * 6, slips=3)
            done[place] = reached
        if index == len(words) // 2:
            # The page learns the time that was skipped.
            await page.reload()
            await ann.started()
            await ann.type(word[:2])
            await expect(page.locator(".speed b")).not_to_have_text("0")
            yield "race"
            await ann.type("#")
            yield "race-slip"
            await ann.press("Backspace", 3)
        elif index % 14 == 8:
            await ann.type("#")
            await ann.press("Backspace")
        await page.keyboard.insert_text(word)
    await page.locator(".race .aside").wait_for()
    yield "race-finished"
    for friend, reached, seconds in zip(friends, done, (3, 9), strict=True):
        await server.advance(seconds)
        await friend.send("enter", n=reached + 1, words=words[reached:])
    await page.locator(".armed .graph").wait_for()
    yield "race-results"

    replay = await ann.replay_link()
    await page.locator(".room-bar .key").last.click()
    await page.locator(".home").wait_for()
    await page.goto(replay)
    await page.locator("#play").click()
    await page.locator("[type=range]").fill("20000")
    yield "race-replay"
    await page.goto(server.url + "?board=passage&game=race")
    await page.locator("table").wait_for()
    yield "race-leaderboard"


async def _timed_chinese(ann: RacePlayer, server: testing.Server) -> AsyncIterator[str]:
    await ann.play("timed-zh")
    await ann.page.locator(".race .lines").wait_for()
    await server.advance(60)
    text = "".join(await ann.started())
    await ann.page.keyboard.insert_text(text[:11] + "〇" + text[12:20])
    await expect(ann.wrong).to_have_count(1)
    yield "race-timed"
    await ann.page.locator(".room-bar .key").last.click()
    await ann.page.locator(".home").wait_for()


async def _classroom(teacher: RacePlayer, server: testing.Server) -> AsyncIterator[str]:
    names = [f"{name} {initial}" for initial in "AB" for name in GIVEN_NAMES.split(",")][:30]
    school = await Class.of(server, *names, rules="passage")
    pupils = [await school.seat(str(number + 1)) for number in range(len(names))]
    await teacher.page.goto(f"{server.url}?room={school.code}&watch")
    await teacher.lobby.wait_for()
    random = Random(1)
    for teams, screen in (0, "race-classroom"), (2, "race-teams"):
        await school.teacher.send("configure", teams=teams)
        await school.teacher.send("start")
        words = (await school.teacher.expect("text")).words
        await server.advance(60)
        await server.advance(30)
        for pupil in pupils:
            await pupil.send("enter", n=1, words=words[: random.randint(len(words) // 4, len(words) - 4)])
        moved = ".crew.running" if teams else '.race-lane:not([data-rank="0"])'
        await expect(teacher.page.locator(moved)).to_have_count(teams or 5)
        yield screen
        await school.teacher.send("stop")
        await teacher.page.locator(".honours").wait_for()
        if not teams:
            yield "race-honours"


PLAYER = RacePlayer
SCENES = [_passage, _timed_chinese, _classroom]
SCREENS = 12
