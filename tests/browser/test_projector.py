"""A whole class on a projector of 1280x720, and on the narrowest that one can be when it is scaled up."""

from itertools import cycle, islice

import pytest
from playwright.async_api import expect

from browser.classroom import host_class
from browser.test_accessibility import faults_of

NAMES = ["Alexander Smith", "欧阳娜娜", "Mei Lin", "Omar Haddad", "王小明", "Isabella Rossi", "Kofi Mensah"]
LONG_NAMES = ["Maximiliana Featherstone", "阿依古丽·买买提艾力", *NAMES]
MEASURE = """async (list) => {
  for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
  const names = [...list.querySelectorAll("bdi")].filter((name) => name.getClientRects().length > 0);
  const tiles = names.map((name) => name.closest("li").getBoundingClientRect());
  const isCut = (name, index) =>
    name.scrollWidth > name.clientWidth || name.offsetHeight > tiles[index].height + 1 || tiles[index].top < 0;
  return {
    count: names.length,
    cut: names.filter(isCut).map((name) => name.textContent),
    pixels: parseFloat(getComputedStyle(names[0]).fontSize),
    right: Math.max(...tiles.map(({ right }) => right)),
    bottom: Math.max(...tiles.map(({ bottom }) => bottom)),
  };
}"""


async def assert_fills_the_screen(teacher, selector, count, pixels):
    found = await teacher.page.locator(selector).evaluate(MEASURE)
    assert (found["count"], found["cut"]) == (count, []), selector
    assert found["pixels"] >= pixels, selector
    screen = teacher.page.viewport_size
    assert 0 <= screen["width"] - found["right"] < 80, selector
    assert 0 <= screen["height"] - found["bottom"] < 60, selector


@pytest.mark.parametrize(
    ("game", "width", "names", "count", "pixels"),
    [
        # This one is also audited.
        pytest.param("race", 1280, NAMES, 30, 22, marks=pytest.mark.slow),
        ("quickhit", 1280, NAMES, 100, 14),
        ("quickhit", 853, LONG_NAMES, 45, 10),
        ("race", 800, LONG_NAMES, 45, 9),
    ],
)
async def test_every_name_is_whole_and_large_and_the_leaders_stand_out(
    visitors, server, game, width, names, count, pixels
):
    rules, viewport = "passage" if game == "race" else "short", {"width": width, "height": round(width * 9 / 16)}
    teacher, code = await host_class(visitors, server, game, rules, viewport=viewport)
    page = teacher.page
    pupils = [await server.player(name) for name in islice(cycle(names), count)]
    for pupil in pupils:
        await pupil.send("join", code=code)

    async def race():
        await teacher.start.click()
        await expect(page.locator(".lane")).to_have_count(count)
        start = await pupils[0].expect("text" if game == "race" else "prompt")
        # A race that is stopped in its first seconds does not count in a series.
        await server.advance(10)
        for place, pupil in enumerate(pupils[:12]):
            await server.advance(1)
            if game == "race":
                await pupil.send("enter", n=1, words=start.words[: None if place == 0 else 20 - place])
            else:
                await pupil.answer(1, start.text)
        await expect(page.locator('.lane:not([data-rank="–"])')).to_have_count(12)

    async def stop():
        await page.locator(".room-bar .key").first.click()
        await page.locator(".results .tiles").wait_for()

    async def assert_leaders_stand_out(item):
        colour = "(el) => getComputedStyle(el).backgroundColor"
        colours = [await page.locator(f'{item}[data-rank="{rank}"]').first.evaluate(colour) for rank in (1, 2, 3, 4)]
        assert len(set(colours)) == 4

    async def screens():
        await expect(teacher.roster).to_have_count(count + 1)
        await assert_fills_the_screen(teacher, ".roster", count, pixels)
        yield "lobby", teacher
        await race()
        await assert_fills_the_screen(teacher, ".lanes", count, pixels)
        await assert_leaders_stand_out(".lane")
        bar, lanes = [await page.locator(part).bounding_box() for part in (".room-bar", ".lanes")]
        assert 0 <= bar["y"] < lanes["y"] - bar["height"]
        yield "race", teacher
        await stop()
        await assert_fills_the_screen(teacher, ".tiles", count, pixels)
        await assert_leaders_stand_out(".tiles li")
        yield "results", teacher
        if game != "race":
            return
        await teacher.button("Lobby").click()
        await page.locator(".choices .more > summary").click()
        await page.locator("#series").select_option("2")
        await race()
        await stop()
        await assert_fills_the_screen(teacher, ".series .tiles", count, pixels)
        await expect(page.locator(".series-progress")).to_have_text("Next: race 2 of 2")
        await race()
        await stop()
        await expect(page.locator(".podium")).to_be_in_viewport(ratio=1)
        await assert_fills_the_screen(teacher, ".series .tiles", count - 3, 0.9 * pixels)
        yield "podium", teacher

    if (game, width) == ("race", 1280):
        assert not any((await faults_of(screens())).values())
    else:
        assert len([screen async for screen, _ in screens()]) == (4 if game == "race" else 3)
