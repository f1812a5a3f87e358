"""A class that lasts a term: its list, picks, removals, progress and private link."""

from playwright.async_api import expect

from browser.classroom import add_names, close_box, host_class, open_page, race_short, seat
from browser.test_accessibility import faults_of, looks


async def test_what_the_reader_decides_is_shown_and_can_be_changed_and_the_list_mended(visitors, server):
    teacher, code = await host_class(visitors, server)
    page = teacher.page
    await open_page(teacher, "list")
    text, preview, listed = page.locator("#pupils"), page.locator(".pasted li"), page.locator(".listed-pupils input")
    await text.fill("Ann\n" + "x" * 25)
    await expect(page.get_by_text("has more than 24 characters")).to_be_visible()
    await expect(page.locator(".add")).to_be_disabled()
    await text.fill("Names\nAnn, Bob\nAnn, <b>Cy")
    await expect(preview).to_have_text(["Ann, Bob", "Ann, <b>Cy"])
    await page.locator("#commas").select_option("between")
    await page.get_by_label("Leave out the heading “Names”").click()
    await expect(preview).to_have_text(["Names", "Ann", "Bob", "Ann (2)", "<b>Cy"])
    await teacher.button("Add 5 names").dblclick()
    await expect(listed).to_have_count(5)

    await teacher.button("Delete").first.click()
    await teacher.button("Yes").click()
    await expect(listed).to_have_count(4)
    await listed.nth(1).fill("Bobby")
    await page.keyboard.press("Enter")
    await text.fill("Ann\nBobby\nDi")
    await expect(preview).to_have_text(["Di"])
    await expect(page.get_by_text("2 names are on the list already.")).to_be_visible()
    [eve] = await seat(server, code, ["Eve"])
    await teacher.button("Add the 1 who came").click()
    await expect(listed).to_have_count(5)
    roster = (await eve.expect("room")).roster
    assert [pupil.name for pupil in roster] == ["Ann", "Bobby", "Ann (2)", "<b>Cy", "Eve"]


async def test_pupils_pick_their_names_and_the_teacher_mends_a_wrong_pick(visitors, server):
    teacher, code = await host_class(visitors, server)
    await add_names(teacher, "Ann\nBob\n小明")
    ann, bob = [await visitors.open(f"{server.url}?room={code}", name) for name in ("Fox", "Yak")]
    await ann.button("小明").click()
    await expect(bob.button("小明")).to_be_disabled()
    await expect(ann.page.locator("#name")).to_be_hidden()
    await ann.button("Not me").click()
    await expect(bob.button("小明")).to_be_enabled()
    await ann.button("I’m not on the list").click()
    await expect(ann.page.locator(".roster .me bdi")).to_have_text("Fox")
    await ann.button("Pick your name").click()
    await ann.button("Bob").click()
    await expect(teacher.page.locator(".open-class")).to_have_text("Class 1/3")
    await close_box(teacher)

    # Bob has picked nothing yet, and his box must not keep the keys from the race.
    await teacher.start.click()
    await bob.prompt(1)
    # Or the speeds would be too high to be trusted, and progress would leave them out.
    await server.advance(5)
    for pupil in ann, bob:
        await pupil.hit(1, 3)
    await teacher.results.wait_for()
    await open_page(teacher, "people")
    await teacher.page.get_by_label("Who Bob really is").select_option(label="Ann")
    await expect(ann.page.locator(".pupil bdi")).to_have_text("Ann")
    await bob.button("Bob").click()
    await expect(teacher.page.locator(".missing")).to_have_text("Not here: 小明")
    await open_page(teacher, "progress")
    await expect(teacher.page.locator(".progress tbody tr:has(b) th")).to_have_text(["Class median", "Ann", "Bob"])
    await expect(teacher.page.locator(".progress td > small")).to_have_text(["100%"] * 3)


async def test_a_removal_takes_one_pupil_works_in_a_race_and_can_be_undone(visitors, server):
    teacher, code = await host_class(visitors, server)
    ann = await visitors.open(f"{server.url}?room={code}", "Ann")
    await ann.lobby.wait_for()
    await seat(server, code, ["Bob", "Cy"])
    names = teacher.roster.locator("bdi")
    await expect(names).to_have_count(4)
    await teacher.button("Remove Ann").dblclick(delay=80)
    await expect(names).to_have_text(["Bob", "Cy", "Teacher"])
    await teacher.page.locator("#undo").get_by_text("Undo").click()
    await teacher.settle()
    await ann.page.locator(".join").get_by_text("Join").click()
    await expect(names).to_have_count(4)
    await expect(teacher.sending).to_be_empty()

    await teacher.start.click()
    await ann.prompt()
    await open_page(teacher, "people")
    await teacher.page.get_by_label("Lock the room").click()
    await teacher.button("Remove Ann").dblclick(delay=80)
    await expect(ann.page.locator(".note")).to_have_text("The host removed you from the room.")
    await expect(teacher.page.locator(".present bdi")).to_have_text(["Bob", "Cy"])
    await teacher.page.reload()
    await open_page(teacher, "people")
    await teacher.button("Undo").click()
    await teacher.settle()
    stranger = await server.player()
    await stranger.send("join", code=code)
    await stranger.expect("error", code="locked")
    await ann.page.locator(".join").get_by_text("Join").click()
    await expect(teacher.page.locator(".present bdi")).to_have_text(["Bob", "Cy", "Ann"])


async def test_the_private_link_is_unseen_and_restores_the_class_which_can_be_given_away(visitors, server):
    teacher, code = await host_class(visitors, server, permissions=["clipboard-read", "clipboard-write"])
    await add_names(teacher, "Ann")
    await open_page(teacher, "key")
    await teacher.button("Copy the private link").click()
    await expect(teacher.page.get_by_text("Copied.")).to_be_visible()
    link = await teacher.page.evaluate("navigator.clipboard.readText()")
    field = teacher.page.locator("#private-link")
    await expect(field).to_have_css("clip-path", "inset(50%)")
    await teacher.button("Show it on this screen").click()
    await expect(field).to_have_css("clip-path", "none")
    await close_box(teacher)
    await expect(field).to_have_count(0)
    await teacher.leave()

    device, urls = await visitors.device(), []
    device.on("request", lambda request: urls.append(request.url))
    home = await visitors.open(link, device=device)
    await expect(home.page.locator(".open-class")).to_have_text("Class 0/1")
    await open_page(home, "key")
    await home.button("Make a new link").click()
    await home.button("Yes").click()
    await expect(home.page.get_by_text("The link is new.")).to_be_visible()
    key = link.partition("#key=")[2]
    assert len(key) >= 32
    assert [url for url in (*urls, home.page.url) if key in url] == []
    late = await visitors.open(link)
    await expect(late.page.locator(".note")).to_have_text("That host’s link is not the one for this room.")

    [heir] = await seat(server, code, ["Mr Okafor"])
    await open_page(home, "people")
    await home.page.get_by_text("Give the room to someone else").click()
    await home.button("Make host").click()
    await home.button("Yes").click()
    await heir.expect("room", host=heir.id)
    await expect(home.page.locator(".open-class:visible, dialog[open]")).to_have_count(0)


@looks
async def test_progress_shows_each_lesson_and_who_was_absent_and_every_screen_passes_axe(visitors, server, look):
    teacher, code = await host_class(visitors, server, **look)
    page = teacher.page

    async def screens():
        await open_page(teacher, "list")
        await page.locator("#pupils").fill("No,Name,Sex\n1,Ann,F\n2,欧阳娜娜,F\n3,Alexander Smith,M")
        yield "paste", teacher
        await page.locator(".add").click()
        await expect(page.locator(".listed-pupils li")).to_have_count(3)
        yield "list", teacher
        await close_box(teacher)
        for day, came in enumerate(["123", "31"]):
            await page.goto("about:blank")
            await server.advance(86_400 * day)
            await page.goto(f"{server.url}?room={code}")
            pupils = await seat(server, code, came)
            for pupil, id in zip(pupils, came, strict=True):
                await pupil.send("pick", pupil=id)
            await expect(page.locator(".open-class")).to_contain_text(f"{len(came)}/3")
            await race_short(teacher, server, pupils)
            for pupil in pupils[:-1] if day else pupils:
                await pupil.send("leave")
        await open_page(teacher, "progress")
        rows = page.locator(".progress tbody tr")
        await expect(rows.locator("th")).to_contain_text(["", "Ann", "欧阳娜娜", "Alexander Smith"])
        await expect(rows.nth(2).locator("td").nth(1)).to_have_class("absent")
        await expect(page.locator(".absent")).to_have_count(1)
        median, *speeds = [int(await rows.nth(row).locator("b").first.inner_text()) for row in range(4)]
        assert speeds[0] > speeds[1] == median > speeds[2]
        await expect(rows.nth(1).locator("circle")).to_have_count(2)
        name, latest = [await rows.last.locator(cell).last.bounding_box() for cell in ("th", "b")]
        assert name["x"] + name["width"] <= latest["x"]
        yield "progress", teacher
        async with page.expect_download() as download:
            await page.locator(".progress > .key").click()
        heading = "结束时间" if "locale" in look else "ended"
        assert (await (await download.value).path()).read_text("utf-8-sig").startswith(f'"{heading}"')
        for name in "people", "key":
            await open_page(teacher, name)
            yield name, teacher
        pupil = await visitors.open(f"{server.url}?room={code}", **look)
        await pupil.page.locator(".picker[open]").wait_for()
        yield "picker", pupil
        await pupil.button("欧阳娜娜").click()
        await expect(pupil.page.locator(".pupil bdi")).to_have_text("欧阳娜娜")
        yield "picked", pupil

    found = await faults_of(screens())
    assert found == {name: [] for name in ("paste", "list", "progress", "people", "key", "picker", "picked")}
