"""A game that only the tests have, and so one that the shell cannot know."""

import pytest
from playwright.async_api import expect

from browser.pages import Player, start_together
from tiny import start_tiny


class TinyPlayer(Player):
    game = "tiny"


@pytest.fixture
def player_kind():
    return TinyPlayer


async def test_a_new_game_is_offered_played_and_replayed(visitors, stack):
    server = await stack.enter_async_context(start_tiny())
    ann = await visitors.open(server.url, "Ann")
    await expect(ann.card.locator("h2")).to_have_text("Three taps")
    bob = await visitors.open(await ann.create(), "Bob", locale="zh-CN")
    await start_together(ann, bob)
    # Its card has no Chinese texts, so its English ones stand in.
    await expect(bob.title).to_have_text("Three taps")
    await expect(ann.page.locator(".tiny li").first).to_have_css("font-weight", "700")
    for player, scores in (bob, (0, 1)), (ann, (1, 1)), (ann, (2, 1)):
        await player.button("Tap" if player is ann else "点").click()
        await expect(ann.page.locator(".tiny li")).to_have_text([f"Ann: {scores[0]}", f"Bob: {scores[1]}"])
    await ann.page.reload()
    await expect(ann.page.locator(".tiny li")).to_have_text(["Ann: 2", "Bob: 1"])
    await ann.button("Tap").click()
    await expect(ann.title).to_have_text("You win!")
    await expect(bob.page.locator("tbody bdi")).to_have_text(["Ann", "Bob"])

    await ann.stop_clock()
    await ann.page.goto(await ann.replay_link())
    length = int(await ann.page.get_by_label("Position").get_attribute("max"))
    await ann.page.clock.run_for(length - 400)
    await expect(ann.page.locator(".tiny li")).to_have_text(["Ann: 3", "Bob: 1"])
    await ann.page.clock.run_for(800)
    await expect(ann.page.locator(".verdict h2")).to_have_text("Ann wins")
