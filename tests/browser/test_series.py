"""A series, from the host's choice to the podium."""

from playwright.async_api import expect

from browser.classroom import race_short, seat
from browser.pages import PHONE, code_of
from browser.shortcuts import hosting
from browser.test_accessibility import faults_of


async def test_a_series_shows_who_rose_and_fell_and_ends_on_a_podium(visitors, server):
    host, link = await hosting(
        visitors, server, "short", "Host", watch=True, color_scheme="dark", locale="zh-CN", **PHONE
    )
    page = host.page
    ann, bob, cy, di = await seat(server, code_of(link), ["Ann", "Bob", "欧阳娜娜", "Di"])
    progress, table = page.locator(".series-progress"), page.locator(".series .tiles li")

    async def screens():
        await page.locator(".choices .more > summary").click()
        await page.locator("#series").select_option("3")
        await expect(progress).to_have_text("下一场：第 1 场，共 3 场")
        await race_short(host, server, [ann, bob, cy, di])
        await expect(table).to_have_text(["1Ann4", "2Bob3", "3欧阳娜娜2", "4Di1"])
        await race_short(host, server, [bob, cy, di, ann])
        await expect(table).to_have_text(["1Bob▲17", "2Ann▼15", "2欧阳娜娜▲15", "4Di3"])
        yield "table", host
        await race_short(host, server, [bob, cy, ann, di])
        await page.reload()
        await expect(page.locator(".results .podium bdi")).to_have_text(["Bob", "欧阳娜娜", "Ann"])
        await expect(page.locator(".podium .first")).to_contain_text("11")
        await expect(table).to_have_text(["4Di4"])
        yield "podium", host

    assert await faults_of(screens()) == {"table": [], "podium": []}
    await host.start.click()
    await expect(progress).to_have_text("第 1 场，共 3 场")
