"""A series, from the host's choice to the podium."""

from playwright.async_api import expect

from browser.classroom import host_class, race_short, seat
from browser.pages import PHONE
from browser.test_accessibility import faults_of


async def test_a_series_shows_who_rose_and_fell_and_ends_on_a_podium(visitors, server):
    teacher, code = await host_class(visitors, server, color_scheme="dark", locale="zh-CN", **PHONE)
    page = teacher.page
    ann, bob, cy, di = await seat(server, code, ["Ann", "Bob", "欧阳娜娜", "Di"])
    progress, table = page.locator(".series-progress"), page.locator(".series .tiles li")

    async def screens():
        await page.locator(".choices .more > summary").click()
        await page.locator("#series").select_option("3")
        await expect(progress).to_have_text("下一场：第 1 场，共 3 场")
        await race_short(teacher, server, [ann, bob, cy, di])
        await expect(table).to_have_text(["1Ann4", "2Bob3", "3欧阳娜娜2", "4Di1"])
        await race_short(teacher, server, [bob, cy, di, ann])
        await expect(table).to_have_text(["1Bob▲17", "2Ann▼15", "2欧阳娜娜▲15", "4Di3"])
        yield "table", teacher
        await race_short(teacher, server, [bob, cy, ann, di])
        await page.reload()
        await expect(page.locator(".results .podium bdi")).to_have_text(["Bob", "欧阳娜娜", "Ann"])
        await expect(page.locator(".podium .first")).to_contain_text("11")
        await expect(table).to_have_text(["4Di4"])
        yield "podium", teacher

    assert await faults_of(screens()) == {"table": [], "podium": []}
    await teacher.start.click()
    await expect(progress).to_have_text("第 1 场，共 3 场")
