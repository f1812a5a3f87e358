"""A teacher's page with scripted pupils, for the tests of classes, series and the projector."""

from playwright.async_api import expect

from browser.games.quickhit import hit
from browser.shortcuts import stored
from support.lessons import Class


async def teacher_at(visitors, school: Class, query, **options):
    """A page of the browser that made the class."""
    script = stored(token=school.teacher.token, name="Teacher")
    return await visitors.open(school.server.url + query, script=script, **options)


async def class_page(visitors, school: Class, part="", **options):
    teacher = await teacher_at(visitors, school, f"?teach={school.code}{part}", **options)
    await teacher.page.locator(".class-page").wait_for()
    return teacher


async def host_class(visitors, server, game="quickhit", rules="short", names=(), **options):
    """The teacher's page in a lesson, and the class's code. The pupils' ids are "1", "2" and so on."""
    school = await Class.of(server, *names, game=game, rules=rules)
    await school.teacher.leave()
    teacher = await teacher_at(visitors, school, f"?room={school.code}&teach", **options)
    # The host's choices come late, and move the rest.
    await teacher.page.locator(".lobby:has(#invite):has(.host > *)").wait_for()
    return teacher, school.code


async def pupil_at(visitors, server, code, name, **options):
    """The page of a pupil who has picked that name."""
    pupil = await visitors.open(f"{server.url}?room={code}", **options)
    await pupil.button(name).click()
    await expect(pupil.page.locator(".pupil bdi")).to_have_text(name)
    return pupil


async def seat(server, code, names):
    pupils = [await server.player(name) for name in names]
    for pupil in pupils:
        await pupil.join(code)
    return pupils


async def open_page(teacher, name):
    """One of the pages of the teacher's box, or of a class's own page."""
    if not await teacher.page.locator("dialog[open], .class-page").count():
        await teacher.page.locator(".open-class").click()
    await teacher.page.locator(f".tab-{name}").click()


async def close_box(player):
    await player.page.keyboard.press("Escape")
    await expect(player.page.locator("dialog[open]")).to_have_count(0)


async def add_names(teacher, text):
    await open_page(teacher, "list")
    await teacher.page.locator("#pupils").fill(text)
    await teacher.page.locator(".add").click()
    await expect(teacher.page.locator("#pupils")).to_have_value("")


async def race_short(teacher, server, order):
    """A race on the rules `short`, which these finish in this order, a second apart."""
    await teacher.start.click()
    await teacher.page.locator(".lane").first.wait_for()
    for pupil in order:
        await server.advance(1)
        await hit(pupil, 3)
        await pupil.expect("run_over", player=pupil.id)
    await teacher.results.wait_for()
