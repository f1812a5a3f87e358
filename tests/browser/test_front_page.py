"""The ways in: playing at once, inviting, and the queue."""

from playwright.async_api import expect

from browser.pages import PHONE

NOTE_SCREENS = """window.screens = new Set();
new MutationObserver(() => screens.add(document.body.dataset.screen)).observe(document.body, { attributes: true })"""


async def queue(player, rules):
    await player.choose(rules)
    await player.card.get_by_text("Quick match").click()
    await expect(player.page.locator(".waiting")).to_be_visible()


async def test_play_is_one_click_and_shows_no_lobby_on_the_way(visitors, server):
    ann = await visitors.open(server.url, viewport={"width": 1280, "height": 720})
    await ann.card.wait_for()
    for part in await ann.page.locator(".game > .row > .key, #code").all():
        await expect(part).to_be_in_viewport(ratio=1)
    await ann.page.evaluate(NOTE_SCREENS)
    await ann.play()
    assert await ann.prompt(1)
    assert await ann.page.evaluate("screens.has('match') && !screens.has('lobby')")


async def test_the_tap_on_play_opens_the_keyboard_and_the_match_takes_it_over(visitors, server):
    ann = await visitors.open(server.url, **PHONE)
    await ann.choose("words")
    await ann.page.evaluate("addEventListener('click', () => { window.focusInTap = document.activeElement.tagName })")
    await ann.card.locator(".primary").tap()
    await ann.prompt(1)
    assert await ann.page.evaluate("focusInTap") == "INPUT"
    await expect(ann.field).to_be_focused()
    await expect(ann.page.locator("#keyboard")).to_have_count(0)


async def test_the_rule_set_that_the_first_release_remembered_is_still_chosen(visitors, server):
    ann = await visitors.open(server.url, script="""if (location.host) localStorage['quickhit.rules'] = '"letters"'""")
    await expect(ann.card.locator("summary")).to_have_text("More · Letters")
    keys = await ann.page.evaluate("['rules', 'rules.quickhit'].map((key) => localStorage.getItem('quickhit.' + key))")
    assert keys == [None, '"letters"']


async def test_a_card_that_fails_to_load_leaves_the_other_games_playable(visitors, server):
    device = await visitors.device()
    await device.route("**/games/rps/card.js", lambda route: route.abort())
    ann = await visitors.open(server.url, device=device)
    await expect(ann.page.locator("#rps")).to_contain_text("could not be loaded")
    await ann.play()
    assert await ann.prompt(1)


async def test_the_queue_is_for_the_rules_that_it_names_through_a_change_and_a_reload(visitors, server):
    ann = await visitors.open(server.url)
    await queue(ann, "letters")
    waiting = ann.page.locator(".waiting")
    await expect(waiting).to_contain_text("Letters")
    await ann.choose("short")
    await expect(waiting).to_contain_text("short")
    await ann.page.reload()
    await expect(waiting).to_contain_text("short")
    bob = await server.player("Bob")
    await bob.send("queue", game="quickhit", rules="short")
    assert await ann.prompt(1) == (await bob.expect("prompt")).text

    # Ann came first, yet has no say over a stranger's match.
    await expect(ann.page.locator(".room-bar .key:visible")).to_have_text(["Leave"])
    await server.advance(61)
    await ann.button("Lobby").click()
    await expect(ann.roster).to_have_count(2)
    await expect(ann.page.locator(".host:visible, .remove:visible, .invite:visible")).to_have_count(0)


async def test_after_ten_seconds_alone_in_the_queue_a_computer_is_offered(visitors, server):
    ann = await visitors.open(server.url)
    await ann.stop_clock()
    await queue(ann, "short")
    offer = ann.button("Play a computer instead")
    for _ in range(3):
        await ann.page.clock.run_for(3300)
        await ann.settle()
    await expect(offer).to_have_count(0)
    await ann.page.clock.run_for(200)
    await offer.click()
    await ann.page.clock.resume()
    await ann.prompt(1)
    await expect(ann.page.locator(".lane")).to_have_count(2)


async def test_play_on_a_leaderboard_plays_its_rule_set(visitors, server):
    ann = await visitors.open(server.url + "?board=short")
    await ann.page.get_by_role("link", name="Play", exact=True).click()
    await ann.prompt(1)
    assert [command["rules"] for command in ann.sent_of("create")] == ["short"]
