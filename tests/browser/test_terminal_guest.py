"""Someone in a terminal joins a room that was opened in a browser."""

from playwright.async_api import expect

from browser.shortcuts import hosting
from support.terminal import ENTER, play


async def ready_up(ann, terminal):
    await terminal.shows(r"(?s)Ann +not ready.*Press Enter when")
    terminal.type(ENTER)
    await expect(ann.roster).to_have_count(2)
    await terminal.shows("Waiting for the others")
    await ann.start.click()


async def test_a_terminal_and_a_browser_type_the_same_prompts(visitors, server):
    ann, link = await hosting(visitors, server, "short")
    async with play(link, "--name", "小明") as terminal:
        await ready_up(ann, terminal)
        text = await ann.prompt(1)
        await terminal.shows("prompt 1/")
        assert f"\n  {text}\n" in terminal.text
        terminal.type(text + ENTER)
        await terminal.shows(r"小明 \[=+ *\] [1-9]")
        terminal.type("no" + ENTER)
        await ann.answer("no")
        await expect(ann.title).to_contain_text("小明")
        await terminal.shows("小明 wins")
