"""Rock-paper-scissors, from the front page to the results, a rematch and the replay."""

import re

import pytest
from playwright.async_api import expect

from browser.games.rps import RpsPlayer
from browser.pages import LAN_NAME, start_together

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.fixture
def player_kind():
    return RpsPlayer


async def test_two_people_play_rock_paper_scissors_and_rematch(visitors, server):
    ann = await visitors.open(server.url, "Ann")
    bob = await visitors.open(await ann.create("human"), "Bob")
    await start_together(ann, bob)
    await ann.page.locator("#rock").click()
    await expect(bob.page.locator(".side .state")).to_have_text(["Choosing…", "✓ Has thrown"])
    await ann.page.reload()
    await expect(ann.page.locator(".side .state").first).to_have_text("✓ You threw: Rock")
    await bob.throw(1, "0")
    await expect(bob.page.locator(".outcome")).to_have_text("Round 1 was a draw.")
    for round, (hers, his) in enumerate(["r1", "sr", "1p", "20"], 2):
        await ann.throw(round, hers)
        await bob.throw(round, his)
    await expect(ann.title).to_have_text("You win!")
    await expect(bob.summary).to_have_text("Final score 1 : 3.")
    await bob.page.reload()
    await expect(bob.page.locator(".history bdi")).to_have_text(["Draw", "Ann", "Bob", "Ann", "Ann"])

    await start_together(ann, bob)
    await ann.throw(1, "p")
    await expect(ann.page.locator(".score")).to_have_text("0 : 0")
    await expect(ann.page.locator(".history li")).to_have_count(0)
    await bob.button("Leave").click()
    await expect(ann.summary).to_contain_text("forfeited")
    await expect(bob.page.locator(".home")).to_be_visible()


async def test_the_computers_commitments_are_checked(visitors, start_server):
    server = await start_server(hands=["scissors"] * 3)
    ann = await visitors.open(server.url)
    await ann.create("human")
    await ann.button("Play alone").click()
    for round in 1, 2, 3:
        await ann.throw(round, "r")
    await expect(ann.title).to_have_text("You win!")
    await expect(ann.page.locator(".fairness")).to_have_attribute("data-verdict", "kept")


async def test_a_broken_commitment_is_reported(visitors, server):
    def tamper(socket):
        upstream = socket.connect_to_server()
        upstream.on_message(lambda text: socket.send(text.replace('"nonce":"', '"nonce":"0')))

    device = await visitors.device()
    await device.route_web_socket("**/ws", tamper)
    ann = await visitors.open(server.url, device=device)
    await ann.create("computer")
    await ann.start.click()
    await ann.throw(1, "r")
    await expect(ann.page.locator(".fairness")).to_contain_text("did not match")


async def test_without_webcrypto_the_page_says_that_it_cannot_check(visitors, server):
    ann = await visitors.open(server.url.replace("127.0.0.1", LAN_NAME))
    await ann.create("computer")
    await ann.start.click()
    await ann.throw(1, "r")
    await expect(ann.page.locator(".fairness")).to_contain_text("only over HTTPS")


async def test_the_adaptive_computer_names_the_habit_that_it_found(visitors, server):
    ann = await visitors.open(server.url)
    await ann.create("adaptive")
    for _ in range(3):
        await ann.start.click()
        for round in range(1, 100):
            await ann.page.locator(f'.rps[data-round="{round}"], .results >> nth=0').wait_for()
            if round > 1 and await ann.results.count():
                break
            await ann.throw(round, "r")
    await expect(ann.page.locator(".habit p")).to_have_text(re.compile(r"You tend to throw .*: \d+ times out of"))


async def test_rock_paper_scissors_is_replayed(visitors, server):
    ann = await visitors.open(server.url, "Ann")
    bob = await visitors.open(await ann.create("human"), "Bob")
    await start_together(ann, bob)
    for round in 1, 2, 3:
        await ann.throw(round, "p")
        await bob.throw(round, "r")
    await bob.stop_clock()
    await bob.page.goto(await ann.replay_link())
    length = int(await bob.page.get_by_label("Position").get_attribute("max"))
    await bob.page.clock.run_for(length - 400)
    await expect(bob.page.locator(".rps .score")).to_have_text("3 : 0")
    await bob.page.clock.run_for(800)
    await expect(bob.page.locator(".verdict h2")).to_have_text("Ann wins")
    await expect(bob.page.locator(".history li")).to_have_count(3)

    await bob.page.goto(server.url + "?replay=nothing")
    await expect(bob.page.locator("#screen")).to_contain_text("no longer kept")


async def test_a_full_room_can_be_watched_and_the_host_is_handed_over(visitors, server):
    ann = await visitors.open(server.url, "Ann")
    link = await ann.create("human")
    bob = await visitors.open(link, "Bob")
    await expect(bob.page.locator(".host")).to_be_hidden()
    await start_together(ann, bob)
    eve = await visitors.open(link, "Eve")
    await expect(eve.page.locator(".note")).to_contain_text("That room is full.")
    await eve.button("Watch").click()
    await ann.throw(1, "r")
    await expect(eve.page.locator(".side .state")).to_have_text(["✓ Has thrown", "Choosing…"])
    await expect(eve.page.locator(".throw")).to_have_count(0)

    await ann.page.go_back()
    await expect(eve.title).to_have_text("Bob wins")
    await eve.button("Lobby").click()
    await eve.button("Take a seat").click()
    await bob.button("Lobby").click()
    await expect(bob.page.locator(".host")).to_be_visible()
    await expect(bob.page.locator("#start-status")).to_have_text("0 of 2 ready")
