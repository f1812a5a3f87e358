"""Leaderboards, replays, ghosts and a player's own figures."""

from playwright.async_api import expect

from browser.games.quickhit import QuickHitPlayer, hit
from browser.pages import code_of
from browser.shortcuts import hosting, playing, stored

VERSION_1 = {
    "version": 1,
    "bests": {"short": {"score": 900, "speed": 9000}},
    "slips": [{"wanted": "?", "typed": "/", "weight": 3}],
}


async def test_a_run_goes_from_the_leaderboard_to_its_replay_and_its_ghost(visitors, server):
    [ann] = await server.match("quickhit", 1, rules="short")
    prompts = []
    for _ in range(3):
        await server.advance(2)
        prompts += await hit(ann, 1)
    await ann.expect("match_over")

    bob = await visitors.open(server.url, "Bob")
    await bob.more()
    await bob.card.get_by_role("link", name="Leaderboard").click()
    await expect(bob.page.locator(".empty")).to_be_visible()
    await bob.page.get_by_role("link", name="short").click()
    await bob.page.get_by_role("link", name="Today").click()
    await expect(bob.page.locator("[aria-current]")).to_have_text(["QuickHit", "short", "Today"])
    await expect(bob.page.locator("tbody bdi")).to_have_text("Ann")

    await bob.stop_clock()
    await bob.page.get_by_role("link", name="Replay").click()
    await bob.button("Pause").click()
    position = bob.page.get_by_label("Position")
    for at, prompt in (3500, prompts[1]), (1000, prompts[0]):
        await position.fill(str(at))
        await expect(bob.page.locator(".prompt")).to_have_text(prompt)
    await bob.page.clock.run_for(500)
    await expect(position).to_have_value("1000")
    await bob.page.get_by_label("Speed").select_option("8")
    await bob.button("Play").click()
    await bob.page.clock.run_for(int(await position.get_attribute("max")) // 8)
    await expect(bob.page.locator(".verdict h2")).to_have_text("Ann wins")
    await bob.page.clock.resume()

    await bob.page.get_by_role("link", name="Race this run").click()
    await expect(bob.roster.locator("bdi")).to_have_text(["Bob", "Ann (ghost)"])
    await bob.start.click()
    for n, prompt in enumerate(prompts, 1):
        assert await bob.prompt(n) == prompt
        await bob.answer(prompt)
    await bob.page.locator(".aside, .results").get_by_text("Cleared").first.wait_for()
    await server.advance(10)
    await expect(bob.title).to_have_text("You win!")
    await expect(bob.page.locator(".note")).to_contain_text("A ghost’s prompts are known")


async def test_personal_figures_of_version_1_open_and_lead_to_practice(visitors, server):
    ann = await playing(visitors, server, script=stored(personal=VERSION_1))
    await server.advance(1)  # Or the run might be above 300 WPM, and no best.
    await ann.hit(1)
    await ann.prompt(2)
    await ann.answer("x")
    await expect(ann.page.locator(".best")).to_have_text(["Your best: 900", "Your best: 9000"])
    await expect(ann.page.locator(".slips li").first).to_have_text("/ in place of ?")
    before = await ann.stored("slips")
    await ann.page.reload()
    await ann.button("Practise these keys").click()
    assert (await ann.stored("slips"), await ann.stored("personal")) == (before, None)
    mixed_up = {slip[key] for slip in before for key in ("wanted", "typed")}
    assert set(await ann.prompt(1)) <= mixed_up
    assert any("?" in line for line in ann.sent_of("create")[-1]["words"])

    # Alone there is no code to see, and the drill's second tries end with the drill.
    await ann.button("Stop the race").click()
    await ann.button("Lobby").click()
    await ann.page.locator(".host select").first.select_option("symbols")
    await expect(ann.page.locator(".room-bar p")).to_have_text("Symbols")
    await expect(ann.page.get_by_label("A wrong answer")).to_have_value("end")
    await expect(ann.page.locator(".invite")).to_have_count(0)


async def test_practising_does_not_cost_a_seat_among_others(visitors, server):
    ann, link = await hosting(visitors, server, "short")
    bob = await server.player("Bob")
    await bob.join(code_of(link))
    await bob.ready()
    await expect(ann.status).to_have_text("1 of 2 ready")
    await ann.start.click()
    wanted = (await ann.prompt(1))[0]
    await ann.answer("x")
    await bob.answer(1, "x")
    await bob.expect("match_over")
    async with ann.page.context.expect_page() as opened:
        await ann.button("Practise these keys").click()
    assert set(await QuickHitPlayer(await opened.value).prompt(1)) <= {wanted, "x"}
    await bob.ready()
    await ann.start.click()
    assert await ann.prompt(1) == (await bob.expect("prompt")).text


async def test_a_link_to_practice_with_no_weak_keys_leads_to_the_front_page(visitors, server):
    ann = await visitors.open(server.url + "?practice")
    await expect(ann.page.locator(".home")).to_be_visible()


async def test_a_players_own_ghost_bears_their_name_without_a_number(visitors, server):
    ann = await playing(visitors, server, name="Ann")
    await ann.hit(1, 3)
    await ann.page.goto(await ann.replay_link())
    await ann.page.get_by_role("link", name="Race this run").click()
    await expect(ann.roster.locator("bdi")).to_have_text(["Ann", "Ann (ghost)"])


async def test_a_browser_that_blocks_storage_still_plays(visitors, server):
    device = await visitors.device()
    await device.add_init_script("""
      for (const area of ["localStorage", "sessionStorage"]) {
        Object.defineProperty(window, area, { get() { throw new DOMException("Blocked", "SecurityError"); } });
      }""")
    ann = await visitors.open(server.url, device=device)
    await ann.play_alone("short")
    await ann.hit(1, 3)
    await expect(ann.page.locator(".figures.large")).to_contain_text("Accuracy100%")
