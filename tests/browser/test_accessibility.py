"""axe-core on every screen."""

from pathlib import Path

import pytest

from browser.pages import PHONE
from browser.scenes import games, tour
from support.needs import lacking

AXE = Path(__file__).parents[2] / ".ci" / "node_modules" / "axe-core" / "axe.min.js"
AUDIT = """async () => {
  // axe judges no text that is transparent, or that lies on the page's dots.
  const sheets = [...document.adoptedStyleSheets];
  document.adoptedStyleSheets = [new CSSStyleSheet()];
  document.adoptedStyleSheets[0].replaceSync("body { background-image: none }");
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  document.adoptedStyleSheets = sheets;
  const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  const page = document.documentElement;
  return page.scrollWidth > page.clientWidth ? [...found, "the page scrolls sideways"] : found;
}"""


# Nearly all other tests have the first look, so its audit can wait for the second tier.
looks = pytest.mark.parametrize(
    "look",
    [pytest.param({}, marks=pytest.mark.slow), {"color_scheme": "dark", "locale": "zh-CN"} | PHONE],
    ids=["light desktop in English", "dark phone in Chinese"],
)


async def faults_of(screens):
    if not AXE.exists():
        lacking("axe-core is missing: npm --prefix .ci install")
    found = {}
    async for screen, player in screens:
        if not await player.page.evaluate("'axe' in window"):
            await player.page.evaluate(AXE.read_text("utf-8"))
        found[screen] = await player.page.evaluate(AUDIT)
    return found


async def test_the_audit_sees_colours(visitors, server):
    async def screens():
        ann = await visitors.open(server.url + "?board=short")
        await ann.title.evaluate("title => title.style.color = '#eee'")
        yield "faint", ann

    assert [fault.partition(":")[0] for fault in (await faults_of(screens()))["faint"]] == ["color-contrast"]


@looks
@pytest.mark.parametrize("game", games().values(), ids=games())
async def test_no_screen_has_a_violation_or_scrolls_sideways(visitors, start_server, game, look):
    found = await faults_of(tour(visitors, await start_server(seed=3, countdown=60), game, **look))
    assert len(found) == game.SCREENS
    assert {screen: faults for screen, faults in found.items() if faults} == {}


@looks
async def test_nor_has_any_screen_of_a_player_who_returns(visitors, server, look):
    async def screens():
        ann = await visitors.open(server.url, **look)
        await ann.play_alone("short")
        await ann.page.locator(".brand").click()
        await ann.page.locator("#question").wait_for()
        yield "question", ann
        await ann.page.keyboard.press("Escape")
        await server.advance(3)
        await ann.hit(1, 3)
        await ann.results.wait_for()
        await ann.leave()
        yield "your rooms", ann
        await ann.page.locator('[href="?me"]').click()
        await ann.page.locator(".trend").first.wait_for()
        await ann.page.locator(".carry .key").first.click()
        await ann.page.locator(".carry .code").wait_for()
        yield "your page", ann

    assert await faults_of(screens()) == {"question": [], "your rooms": [], "your page": []}


async def test_with_reduced_motion_a_view_is_drawn_about_ten_times_a_second(visitors, server):
    ann = await visitors.open(server.url + "?board=short")
    await ann.stop_clock()
    await ann.page.evaluate("""async () => {
      window.drawn = 0;
      (await import("./js/ui/timer.js")).everyFrame(new AbortController().signal, () => drawn++);
    }""")
    await ann.page.clock.run_for(1000)
    assert 9 <= await ann.page.evaluate("drawn") <= 11
