"""QuickHit from the front page to the results and on to a rematch."""

import re

from playwright.async_api import expect

from browser.pages import start_together
from browser.shortcuts import hosting, playing


async def test_one_click_leads_from_the_address_to_a_run(visitors, server):
    ann = await visitors.open(server.url)
    await expect(ann.page.locator("#name")).to_have_value(re.compile(r"\w+ \w+"))
    await ann.play()
    await ann.hit(1, 4)
    await expect(ann.page.locator(".how kbd")).to_have_text((await ann.prompt(5))[0])
    await ann.button("Hide the keyboard").click()
    await expect(ann.page.locator(".keyboard")).to_be_hidden()
    await expect(ann.page.locator(".answer")).to_be_focused()
    await expect(ann.page.locator(".level")).to_have_text("Level 3")
    await expect(ann.page.locator(".facts")).to_have_text("Prompt 2 of 3 · length 4 · 40 s for the level")
    await expect(ann.page.locator(".figures dd")).to_have_text(["3", "8", re.compile(r"\d+\.\d s")])
    await server.advance(41)
    await expect(ann.title).to_have_text("Too slow: time ran out.")


async def test_a_cleared_run_shows_its_bonuses_and_totals(visitors, server):
    ann = await playing(visitors, server)
    await ann.hit(1)
    await expect(ann.page.locator(".news")).to_have_text(re.compile(r"Level 1 done in \d+\.\d s, bonus \+\d\d"))
    await ann.hit(2, 3)
    await expect(ann.title).to_have_text("Cleared. Congratulations!")
    await expect(ann.summary).to_have_text(re.compile(r"Score \d+ in \d+\.\d s\."))
    await expect(ann.results).to_contain_text(re.compile(r"last level’s bonus: \+\d+"))
    await expect(ann.page.locator(".chart li")).to_have_count(3)


async def test_two_tabs_of_one_browser_race_and_rematch(visitors, server):
    ann = await visitors.open(server.url, "Ann")
    twin = await visitors.open(await ann.create("short"), device=ann.page.context)
    await expect(ann.roster.locator("bdi")).to_have_text(["Ann", "Ann (2)"])

    for winner, loser, label in (ann, twin, "Ann"), (twin, ann, "Ann (2)"):
        await start_together(ann, twin)
        prompt = await loser.prompt(1)
        assert await winner.prompt(1) == prompt
        await winner.page.keyboard.type(prompt[0])
        await expect(loser.page.locator(".lane:not(.me)")).to_have_attribute("style", re.compile(r"0\.167"))
        await loser.answer("x")
        await expect(loser.page.locator(".aside")).to_contain_text("Wrong answer.")
        await winner.answer(prompt[1])
        await winner.hit(2, 3)
        await expect(winner.title).to_have_text("You win!")
        await expect(loser.title).to_have_text(f"{label} wins")
        await expect(loser.summary).to_contain_text("Rank 2 of 2")
        await expect(loser.page.locator("tr.me")).to_contain_text(re.compile(r"0\.00 s\d+ msWrong"))

    await ann.button("Lobby").click()
    await expect(ann.roster).to_contain_text(["1 win,", "1 win,"])


async def test_quick_match_pairs_two_waiting_players(visitors, server):
    ann, bob = await visitors.open(server.url, "Ann"), await server.player("Bob")
    await ann.more()
    await ann.card.get_by_text("Quick match").click()
    await bob.send("queue", game="quickhit")
    assert await ann.prompt(1) == (await bob.expect("prompt")).text


async def test_enter_starts_the_next_match_unless_it_is_held_or_doubled(visitors, server):
    ann = await playing(visitors, server)
    await ann.page.keyboard.type("x")
    await ann.page.keyboard.down("Enter")
    await expect(ann.title).to_have_text("Wrong answer.")
    await ann.page.locator(".armed").wait_for()
    await ann.page.keyboard.down("Enter")
    await ann.page.keyboard.up("Enter")
    await ann.settle()
    assert len(ann.sent_of("ready")) == 1

    await ann.page.keyboard.press("Enter")
    await ann.prompt(1)
    await ann.stop_clock()
    await ann.answer("x")
    await expect(ann.title).to_have_text("Wrong answer.")
    await ann.page.keyboard.press("Enter")
    await ann.settle()
    assert len(ann.sent_of("ready")) == 2


async def test_a_run_is_played_by_keyboard_alone_and_announced(visitors, server):
    ann = await visitors.open(server.url)
    await ann.page.locator("#quickhit option").first.wait_for(state="attached")
    for _ in "race", "quickhit":
        await ann.tab_to("Play")
    await ann.page.keyboard.press("Enter")
    names = {"<": "less than", ">": "greater than"}
    prompt = await ann.prompt(1)
    await expect(ann.page.locator("#urgent p").last).to_have_text(", ".join(names[char] for char in prompt))
    await ann.answer("+")
    await expect(ann.results.locator("h1")).to_be_focused()
    await expect(ann.page.locator("#news p").last).to_contain_text("Score 0")


async def test_sounds_play_until_they_are_muted(visitors, server):
    device = await visitors.device(saves=False)
    await device.add_init_script("window.notes = 0; OscillatorNode.prototype.start = () => notes++;")
    await device.add_init_script("OscillatorNode.prototype.stop = () => {};")
    ann = await playing(visitors, server, "symbols", device=device)
    await ann.hit(1)
    await ann.page.wait_for_function("() => notes > 0")
    await ann.button("Sound on").click()
    await ann.page.reload()
    await ann.hit(2)
    await ann.prompt(3)
    await expect(ann.button("Sound off")).to_be_visible()
    assert await ann.page.evaluate("notes") == 0


async def test_the_countdown_does_not_look_like_a_key_to_type(visitors, start_server):
    server = await start_server(countdown=60)
    ann, _ = await hosting(visitors, server, "short")
    await ann.start.click()
    await expect(ann.page.locator(".count")).to_have_css("border-radius", "50%")
