"""What only Firefox does."""

import pytest

from browser.firefox import ENTER, firefox
from support.needs import program

pytestmark = pytest.mark.slow

FIELD = "document.querySelector('.quickhit .answer')"


async def test_slash_reaches_the_field_and_never_opens_quick_find(start_server, tmp_path):
    server = await start_server(countdown=60)
    async with firefox(program("firefox-esr"), tmp_path) as browser:
        await browser.goto(server.url)
        await browser.until("document.querySelector('#quickhit option')")
        await browser.press("#quickhit .primary")

        await browser.until("document.querySelector('.count')?.textContent")
        await browser.click_background()
        assert await browser.evaluate("document.activeElement.tagName") == "BODY"
        await browser.type("/'a")
        assert await browser.evaluate(f"{FIELD}.value") == "/'a"

        await server.advance(60)
        await browser.until("document.querySelector('[data-n]')")
        await browser.click_background()
        await browser.type("/*")
        assert await browser.evaluate(f"{FIELD}.value") == "/*"
        await browser.type(ENTER)
        assert await browser.until("document.querySelector('.results h1')?.textContent") == "Wrong answer."
        await browser.type("/")
        assert await browser.evaluate("document.hasFocus()")
        assert browser.errors == []

        # The front page has no such guard, which shows that Quick Find does take the keys in this Firefox.
        await browser.press(".brand")
        await browser.until("document.querySelector('.home')")
        await browser.click_background()
        await browser.type("/")
        assert await browser.until("!document.hasFocus()")
