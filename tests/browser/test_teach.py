"""A teacher's pages outside a lesson: making a class, its key, signing in and out, and the gradebook."""

import re
import zipfile

from playwright.async_api import expect

from browser.classroom import add_names, class_page, open_page
from browser.pages import LAN_NAME
from browser.test_accessibility import faults_of, looks
from support.lessons import Class


async def make_class(teacher, name):
    await teacher.page.locator("#class-name").fill(name)
    await teacher.page.keyboard.press("Enter")
    await teacher.page.locator(".new-key").wait_for()


async def agree(teacher):
    await teacher.page.locator("#question button").last.click()


async def download(teacher, selector):
    async with teacher.page.expect_download() as started:
        await teacher.page.locator(selector).click()
    return await (await started.value).path()


async def test_two_classes_made_in_two_tabs_are_both_hers_and_each_key_is_given_once(visitors, server):
    url = server.url.replace("127.0.0.1", LAN_NAME)
    first = await visitors.open(url)
    page = first.page
    await page.get_by_role("link", name="Teach").click()
    second = await visitors.open(url + "?teach", device=page.context)
    await make_class(second, "七年级<b>二班")
    await make_class(first, "7B")
    assert [(it["game"], it["handicap"]) for it in first.sent_of("create")] == [("race", True)]
    code = page.url.partition("?teach=")[2]
    await expect(page.locator(".new-key .note")).to_contain_text("Do not show the key on the projector.")
    sheet = (await download(first, ".new-key .primary")).read_text("utf-8-sig")
    key = re.search(r"Key: (\S+)", sheet)[1]
    assert f"Class code: {code}" in sheet
    assert key not in await page.locator("body").inner_text()
    await expect(page.locator("#new-key")).to_have_css("clip-path", "inset(50%)")
    await first.button("Show the key").click()
    await expect(page.locator("#new-key")).to_have_css("clip-path", "none")
    await page.emulate_media(media="print")
    assert (await page.locator("body").inner_text()).split() == sheet.split()
    await page.emulate_media(media="screen")

    assert not await page.evaluate("isSecureContext")
    await first.button("Copy").click()
    await first.button("I have saved the key").click()
    assert key not in await page.content() + await page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    await page.locator("#pupils").press("Control+V")
    await expect(page.locator("#pupils")).to_have_value(key)
    await add_names(first, "Ann\nBob")
    await server.advance(86_400)
    await page.get_by_role("link", name="All classes").click()
    await expect(page.locator(".own-classes bdi")).to_have_count(2)
    assert set(await page.locator(".own-classes bdi").all_inner_texts()) == {"7B", "七年级<b>二班"}

    other = await server.player()
    await other.sign_in(code, key)
    info = await other.class_info(code=code)
    assert ([pupil.name for pupil in info.pupils], info.in_lesson) == (["Ann", "Bob"], False)


async def test_an_old_link_signs_nobody_in_but_pasted_it_does_for_one_tab_or_if_asked_for_good(visitors, server):
    school = await Class.of(server, "Ann")
    key = (await school.teacher.host_key()).key
    link = f"{server.url}?room={school.code}#key={key}"
    teacher = await visitors.open(link)
    page, code_field, key_field = teacher.page, *map(teacher.page.locator, ("#class-code", "#class-key"))
    await expect(code_field).to_have_value(school.code)
    await expect(key_field).to_have_value("")
    assert page.url == f"{server.url}?teach={school.code}"
    await key_field.fill("WRONG")
    await teacher.button("Sign in").click()
    await expect(page.locator(".sign-in [role=alert]")).to_contain_text("not this class’s key")
    await code_field.fill(link)
    await expect(code_field).to_have_value(school.code)
    await expect(key_field).to_have_value(key)
    await teacher.button("Sign in").click()
    await expect(teacher.title).to_have_text("7B")
    await page.get_by_role("link", name="Back to the lesson").click()
    await page.locator(".open-class").wait_for()

    second = await visitors.open(f"{server.url}?teach={school.code.lower()}", device=page.context)
    await second.page.locator("#class-key").fill(key.lower().replace("-", " "))
    await second.page.get_by_label("Remember this computer").check()
    await second.button("Sign in").click()
    await expect(second.title).to_have_text("7B")
    third = await visitors.open(f"{server.url}?teach", device=page.context)
    await expect(third.page.locator(".own-classes bdi")).to_have_text(["7B"])
    await third.page.close()
    await school.teacher.sign_out(everywhere=True)
    await expect(second.page.locator("#class-key")).to_be_visible()


async def test_the_settings_rename_sign_out_renew_the_key_and_delete(visitors, server):
    school = await Class.of(server, "Ann")
    key = (await school.teacher.host_key()).key
    others = [await server.player() for _ in range(2)]
    for other in others:
        await other.sign_in(school.code, key, remember=True)
        await other.join(school.code, watch=True)
    teacher = await class_page(visitors, school)
    page, computers = teacher.page, teacher.page.locator(".computers li")
    await open_page(teacher, "settings")
    await page.locator("#class-name").fill("8B")
    await teacher.button("Rename").click()
    await expect(teacher.title).to_have_text("8B")
    await expect(computers.locator("b")).to_have_text(["This computer", "Another computer", "Another computer"])
    await computers.nth(1).get_by_text("Sign out").click()
    await others[0].expect("left", reason="signed_out")
    await expect(computers).to_have_count(2)

    await teacher.button("Make a new key").click()
    await agree(teacher)
    await others[1].expect("left", reason="signed_out")
    renewed = await page.locator("#new-key").input_value()
    await teacher.button("I have saved the key").click()
    await open_page(teacher, "settings")
    await teacher.button("Sign out all").click()
    await agree(teacher)
    await page.locator("#class-code").fill(school.code)
    await page.locator("#class-key").fill(renewed)
    await teacher.button("Sign in").click()
    await page.locator(".tab-settings").click()
    await teacher.button("Delete the class").click()
    await expect(page.locator("#question")).to_contain_text("Delete 8B with all its pupils and results?")
    await agree(teacher)
    await expect(teacher.title).to_have_text("Teach")
    await others[0].send("join", code=school.code)
    await others[0].expect("error", code="no_such_room")


async def test_the_gradebook_shows_attendance_and_any_result_can_be_corrected_later(visitors, server):
    school = await Class.of(server, "Ann", "Bob")
    await school.race({await school.seat("1"): 20, await school.seat("2"): 40})
    await school.next_lesson()
    await school.race({await school.seat("1"): 25, await school.seat(): 30})
    await school.next_lesson()
    await school.teacher.roster(add=["Cy"])
    await school.teacher.configure(text="今天天气很好我们去公园")
    await school.race({await school.seat("3"): 60})
    await school.teacher.end_lesson()
    teacher = await class_page(visitors, school, "#gradebook")
    page, rows, box = teacher.page, teacher.page.locator("tr[data-pupil]"), teacher.page.locator(".single-results")

    async def assert_cells(wanted):
        await expect(rows.locator("td")).to_have_text([re.compile(rf"^{cell}$") for row in wanted for cell in row])

    await expect(page.locator("#kind option")).to_contain_text(["characters a minute", "words a minute"])
    await page.locator("#kind").select_option(index=1)
    await assert_cells([["20", "25", "absent"], ["40", "absent", "absent"], ["", "", "present"]])
    heights = await rows.locator("circle").evaluate_all("all => all.map((it) => it.cy.baseVal.value)")
    assert heights == [23.5, 4], "Ann's 25 is a quarter of the way up the scale of 20 to 40"

    await rows.first.locator("td").first.click()
    await expect(box.locator("tbody tr")).to_have_count(1)
    await teacher.button("Strike out").click()
    await expect(teacher.button("Restore")).to_be_visible()
    await teacher.button("Close").click()
    await page.locator(".grid thead button").nth(1).click()
    await expect(box.locator(".owner")).to_have_text(["Nobody", "Ann"])
    await page.locator("#whose").select_option(label="Nobody")
    await expect(box.locator(".owner")).to_have_text(["Nobody"])
    await teacher.button("Reassign").click()
    await box.locator(".owner select").select_option(label="Bob")
    await teacher.button("Save").click()
    await expect(box.locator(".owner")).to_have_text(["Bob"])
    await teacher.button("Close").click()
    await assert_cells([["present", "25", "absent"], ["40", "30", "absent"], ["", "", "present"]])
    await rows.first.locator("td").first.click()
    await teacher.button("Restore").click()
    await teacher.button("Close").click()
    await assert_cells([["20", "25", "absent"], ["40", "30", "absent"], ["", "", "present"]])

    assert "xl/workbook.xml" in zipfile.ZipFile(await download(teacher, ".workbook")).namelist()
    assert len((await download(teacher, ".csv")).read_text("utf-8-sig").splitlines()) == 1 + 5
    assert not (await school.teacher.class_info(code=school.code)).in_lesson


@looks
async def test_every_screen_passes_axe(visitors, server, look):
    school = await Class.of(server, "Ann", "欧阳娜娜", "Alexander Smith")
    for speeds in {"1": 20, "2": 40}, {"1": 25, "3": 30}:
        await school.race({await school.seat(pupil): speed for pupil, speed in speeds.items()})
        await school.next_lesson()
    teacher = await class_page(visitors, school, "#gradebook", **look)
    page = teacher.page

    async def screens():
        latest = page.locator(".grid tbody tr").last.locator("td").last
        await latest.wait_for()
        name, cell = await page.locator(".grid tbody th").last.bounding_box(), await latest.bounding_box()
        assert name["x"] + name["width"] <= cell["x"] < page.viewport_size["width"] - cell["width"]
        yield "gradebook", teacher
        await latest.click()
        await page.locator(".reassign").click()
        yield "results", teacher
        await page.keyboard.press("Escape")
        for tab in "list", "settings":
            await open_page(teacher, tab)
            yield tab, teacher
        await page.locator(".teach-renew").click()
        await agree(teacher)
        await page.locator(".new-key").wait_for()
        yield "key", teacher
        await page.locator(".all-classes").click()
        await page.locator(".own-classes").wait_for()
        yield "classes", teacher

    found = await faults_of(screens())
    assert found == {name: [] for name in ("gradebook", "results", "list", "settings", "key", "classes")}
