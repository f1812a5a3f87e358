"""A crowd on a projector of 1280x720, and on the narrowest that one can be when it is scaled up."""

import re
from itertools import cycle, islice

import pytest
from playwright.async_api import expect

from browser.classroom import host_class, seat
from browser.pages import code_of
from browser.shortcuts import hosting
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


def projector(width):
    return {"width": width, "height": round(width * 9 / 16)}


async def stop(page):
    await page.locator(".room-bar .key").first.click()
    await page.locator(".results").wait_for()


@pytest.mark.parametrize(("width", "names", "count", "pixels"), [(1280, NAMES, 100, 14), (853, LONG_NAMES, 45, 10)])
async def test_at_a_party_every_name_is_whole_and_large_and_the_leaders_stand_out(
    visitors, server, width, names, count, pixels
):
    host, link = await hosting(visitors, server, "short", watch=True, viewport=projector(width))
    page = host.page
    guests = await seat(server, code_of(link), islice(cycle(names), count))

    async def assert_leaders_stand_out(item):
        colour = "(el) => getComputedStyle(el).backgroundColor"
        colours = [await page.locator(f'{item}[data-rank="{rank}"]').first.evaluate(colour) for rank in (1, 2, 3, 4)]
        assert len(set(colours)) == 4

    await expect(host.roster).to_have_count(count + 1)
    await assert_fills_the_screen(host, ".roster.crowd", count, pixels)
    await host.start.click()
    await expect(page.locator(".lane")).to_have_count(count)
    prompt = await guests[0].expect("prompt")
    for guest in guests[:12]:
        await server.advance(1)
        await guest.answer(1, prompt.text)
    await expect(page.locator('.lane:not([data-rank="–"])')).to_have_count(12)
    await assert_fills_the_screen(host, ".lanes", count, pixels)
    await assert_leaders_stand_out(".lane")
    bar, lanes = [await page.locator(part).bounding_box() for part in (".room-bar", ".lanes")]
    assert 0 <= bar["y"] < lanes["y"] - bar["height"]
    await stop(page)
    await assert_fills_the_screen(host, ".tiles", count, pixels)
    await assert_leaders_stand_out(".tiles li")


# The wider one is also audited.
@pytest.mark.parametrize("width", [800, pytest.param(1280, marks=pytest.mark.slow)])
async def test_a_class_sees_its_first_five_or_its_teams_and_never_who_is_last(visitors, server, width):
    teacher, code = await host_class(visitors, server, "race", "passage", viewport=projector(width))
    page = teacher.page
    pupils = await seat(server, code, islice(cycle(LONG_NAMES), 45))
    leaders = LONG_NAMES[:5]

    async def race(seconds):
        await teacher.start.click()
        words = (await pupils[0].expect("text")).words
        await server.advance(seconds)
        for place, pupil in enumerate(pupils[:12]):
            await pupil.send("enter", n=1, words=words[: 20 - place])
        await server.advance(0)

    async def assert_named(part, names):
        shown = await page.locator(f"{part} bdi").all_text_contents()
        assert sorted(shown) == sorted(names)
        await expect(page.locator(part).last).to_be_in_viewport(ratio=1)

    async def screens():
        await expect(teacher.roster).to_have_count(46)
        await assert_fills_the_screen(teacher, ".roster.crowd", 45, 9)
        yield "lobby", teacher
        await race(20)
        await expect(page.locator('.race-lane:not([data-rank="0"])')).to_have_count(5)
        await assert_named(".arena", leaders)
        await expect(page.locator(".pack")).to_have_text("40 more")
        yield "race", teacher
        await stop(page)
        await assert_named(".results .honours", leaders)
        await expect(page.locator(".ranking, .tiles")).to_have_count(0)
        yield "results", teacher

        await teacher.button("Lobby").click()
        await page.locator("#teams").select_option("2")
        await page.locator("#handicap").check()
        await expect(page.locator(".terms")).to_contain_text("the team that does best")
        await page.locator("#handicap").uncheck()
        await page.locator(".choices .more > summary").click()
        await page.locator("#series").select_option("3")
        await race(10)
        await expect(page.locator(".members li")).to_have_count(45)
        await expect(page.locator(".tug")).to_be_in_viewport(ratio=1)
        await expect(page.locator(".race-lane")).to_have_count(0)
        await page.locator(".crew.running").first.wait_for()
        assert await page.evaluate("document.getAnimations().length") == 0, "Motion is reduced."
        yield "teams", teacher
        await stop(page)
        await expect(teacher.title).to_have_text(re.compile("Team (Sun|Sky) wins"))
        await expect(page.locator(".series li")).to_have_count(5)
        await assert_named(".series", leaders)
        yield "series", teacher

    if width == 1280:
        assert not any((await faults_of(screens())).values())
    else:
        assert len([screen async for screen, _ in screens()]) == 5
