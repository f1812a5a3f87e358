"""axe-core on every screen."""

from pathlib import Path

import pytest

from browser.pages import PHONE
from browser.scenes import games, tour
from support.needs import lacking

pytestmark = pytest.mark.asyncio(loop_scope="module")

AXE = Path(__file__).parents[2] / ".ci" / "node_modules" / "axe-core" / "axe.min.js"
AUDIT = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  const page = document.documentElement;
  return page.scrollWidth > page.clientWidth ? [...found, "the page scrolls sideways"] : found;
}"""


@pytest.mark.parametrize(
    "look",
    [{"color_scheme": "light"}, {"color_scheme": "dark", "locale": "zh-CN"} | PHONE],
    ids=["light desktop in English", "dark phone in Chinese"],
)
@pytest.mark.parametrize("game", games().values(), ids=games())
async def test_no_screen_has_a_violation_or_scrolls_sideways(visitors, start_server, game, look):
    if not AXE.exists():
        lacking("axe-core is missing: npm --prefix .ci install")
    found = {}
    async for screen, player in tour(visitors, await start_server(seed=3, countdown=60), game, **look):
        if not await player.page.evaluate("'axe' in window"):
            await player.page.evaluate(AXE.read_text("utf-8"))
        found[screen] = await player.page.evaluate(AUDIT)
    assert len(found) == game.SCREENS
    assert {screen: faults for screen, faults in found.items() if faults} == {}
