"""Pupils with one name of 60 characters can be told apart on a phone and on a small projector."""

from playwright.async_api import expect

from browser.classroom import host_class, pupil_at

LONG = "Maria Fernanda de los Santos y Villanueva de la Cruz Navarro"
# The last character of the name is drawn inside its box, and that inside the window.
SHOWS_ITS_END = """(name) => {
  const end = document.createRange();
  end.selectNodeContents(name);
  const { right } = [...end.getClientRects()].at(-1);
  return right <= Math.min(name.getBoundingClientRect().right + 1, innerWidth);
}"""


async def test_a_shortened_name_keeps_its_number_and_leaves_the_others_readable(visitors, server):
    names = [LONG, LONG, *(f"Pupil {number}" for number in range(18))]
    teacher, code = await host_class(visitors, server, names=names, viewport={"width": 800, "height": 450})
    maria = await pupil_at(visitors, server, code, f"{LONG} (2)", viewport={"width": 360, "height": 700})
    for id in [1, *range(3, 21)]:
        other = await server.player()
        await other.join(code)
        await other.pick(str(id))
    await teacher.start.click()
    for page in teacher.page, maria.page:
        name = page.locator(".lane .name", has_text=f"{LONG} (2)")
        await expect(name).to_be_visible()
        assert await name.evaluate(SHOWS_ITS_END)
    await teacher.page.wait_for_function("document.querySelector('.lanes').style.getPropertyValue('--size')")
    assert await teacher.page.locator(".lanes").evaluate("(it) => parseFloat(getComputedStyle(it).fontSize)") >= 14
