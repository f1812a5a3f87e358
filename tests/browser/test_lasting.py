"""A player and a room outlast closed tabs, absences and slips of the finger."""

import json
import re

from playwright.async_api import expect

from browser.games.rps import RpsPlayer
from browser.pages import code_of, start_together
from browser.shortcuts import hosting, playing

PAST_THE_GRACE = 33


def token_of(player):
    return player.page.evaluate("JSON.parse(sessionStorage['quickhit.token'])")


async def friends(visitors, server, names=("Ann", "Bob")):
    first, link = await hosting(visitors, server, "short", names[0])
    return first, await visitors.open(link, names[1]), link


async def win(winner, loser):
    await start_together(winner, loser)
    await winner.hit(1, 3)
    await loser.prompt(1)
    await loser.answer("x")
    await expect(winner.title).to_have_text("You win!")


async def reopened(visitors, player, url):
    """A new tab of the same browser."""
    return await visitors.open(url, device=player.page.context)


async def go_away(player, server):
    """Closes the tab, and stays away for longer than a seat is held."""
    watcher = await server.player("Watcher")
    await watcher.join(code_of(player.page.url), watch=True)
    await player.page.close()
    while all(seat.connected for seat in (await watcher.expect("room")).players):
        pass
    await watcher.leave()
    await server.advance(PAST_THE_GRACE)


async def test_closing_the_tab_and_opening_the_link_again_keeps_the_player_the_tally_and_the_race(visitors, server):
    bob, ann, link = await friends(visitors, server, ["Bob", "Ann"])
    await win(ann, bob)
    await start_together(ann, bob)
    await ann.hit(1)
    second = await ann.prompt(2)
    await ann.page.close()
    ann = await reopened(visitors, ann, link)
    assert await ann.prompt(2) == second
    await ann.hit(2, 3)
    await bob.answer("x")
    await expect(bob.page.locator(".tally li")).to_have_text([re.compile("^Ann 2 wins"), re.compile("^Bob 0 wins")])


async def test_a_second_tab_is_a_second_player_and_both_are_remembered(visitors, server):
    ann = await visitors.open(server.url, "Ann")
    link = await ann.create()
    second = await reopened(visitors, ann, link)
    await second.page.get_by_label("Your name").fill("Bob")
    await expect(ann.roster.locator("bdi")).to_have_text(["Ann", "Bob"])
    tokens = [await token_of(ann), await token_of(second)]
    for player in ann, second:
        await player.page.close()
    for token, name in zip(tokens, ["Ann", "Bob"], strict=True):
        again = await reopened(visitors, ann, link)
        await expect(again.page.locator(".roster .me bdi")).to_have_text(name)
        assert await token_of(again) == token


async def test_a_tab_left_on_the_front_page_does_not_make_a_stranger_of_its_player(visitors, server):
    ann = await visitors.open(server.url, "Ann")
    link = await ann.create()
    await ann.leave()
    invited = await reopened(visitors, ann, link)
    await invited.lobby.wait_for()
    assert await token_of(invited) == await token_of(ann)
    await ann.create()
    assert await token_of(invited) != await token_of(ann)
    for player in ann, invited:
        await expect(player.banner).to_be_empty()


async def test_a_tab_that_crashed_holds_nobody_and_its_room_does_not_get_in_the_way(visitors, server):
    ann = await server.player("Ann")
    await ann.create("rps")
    players = json.dumps(json.dumps([None, {"token": ann.token, "name": "Ann", "held": True}]))
    again = await visitors.open(server.url, script=f"if (location.host) localStorage['quickhit.players'] ??= {players}")
    await again.play("short")
    await again.prompt(1)
    assert await token_of(again) == ann.token
    assert "/js/games/rps/index.js" not in await again.fetched()


async def test_the_player_of_a_tab_from_the_first_release_carries_over(visitors, server):
    ann = await server.player("Ann")
    link = f"{server.url}?room={(await ann.create('quickhit')).code}"
    old = await visitors.open(server.url + "?board")
    await old.page.evaluate("token => sessionStorage['quickhit.token'] = JSON.stringify(token)", ann.token)
    await old.page.goto(link)
    await old.lobby.wait_for()
    await old.page.close()
    new = await reopened(visitors, old, link)
    await expect(new.roster).to_have_text([re.compile("^Annyou · host")])


async def test_not_you_starts_afresh_in_the_same_room(visitors, server):
    ann = await server.player("Ann")
    bob = await visitors.open(f"{server.url}?room={(await ann.create('quickhit', keep=True)).code}", "Bob")
    await bob.lobby.wait_for()
    await expect(bob.button("Not you?")).to_have_count(0)
    token = await token_of(bob)
    await bob.page.reload()
    await bob.button("Not you?").click()
    async with bob.page.expect_event("load"):
        await bob.button("Start afresh").click()
    await bob.page.get_by_label("Your name").fill("Cy")
    await expect(bob.roster.locator("bdi")).to_have_text(["Ann", "Cy"])
    assert token not in await bob.page.evaluate("JSON.stringify([localStorage, sessionStorage])")


async def test_back_and_the_logo_ask_before_they_cost_a_match(visitors, server):
    ann, bob, link = await friends(visitors, server)
    await start_together(ann, bob)
    await bob.prompt(1)
    for slip in bob.page.go_back, bob.page.locator(".brand").click, bob.page.go_back:
        await slip()
        await bob.button("Stay").click()
        assert bob.page.url == link
    await bob.hit(1)
    await bob.prompt(2)
    await bob.page.go_back()
    await bob.button("Leave the match").click()
    await expect(bob.page.locator(".home")).to_be_visible()
    await expect(ann.page.locator('[data-reason="left"]')).to_have_count(1)


async def test_an_invite_outlasts_a_switch_to_a_chat_app(visitors, server):
    ann = await visitors.open(server.url, "Ann")
    link = await ann.create("short")
    await go_away(ann, server)
    await (await server.player("Bob")).join(code_of(link))
    ann = await reopened(visitors, ann, server.url)
    await expect(ann.page.locator(".yours li")).to_contain_text(code_of(link))
    await ann.button("Open").click()
    await expect(ann.page.locator(".host select").first).to_have_value("short")
    await expect(ann.roster).to_have_count(2)


async def test_an_invite_outlasts_playing_alone_meanwhile(visitors, server):
    visitors.kind = RpsPlayer
    ann, link = await hosting(visitors, server)
    await ann.button("Play alone").click()
    await ann.throw(1, "r")
    await (await server.player("Bob")).join(code_of(link))
    await ann.button(f"Back to {code_of(link)}").click()
    await expect(ann.status).to_have_text("0 of 2 ready")


async def test_a_room_opened_to_play_alone_lasts_once_its_link_is_copied(visitors, server):
    ann = await playing(visitors, server, name="Ann")
    await ann.hit(1, 3)
    await ann.button("Lobby").click()
    link = await ann.invite()
    await ann.button("Copy link").click()
    await ann.leave()
    room = await (await server.player("Bob")).join(code_of(link))
    assert [seat.name for seat in room.players] == ["Bob"]


async def test_namesakes_keep_their_labels_and_tally_through_an_absence(visitors, server):
    first, second, link = await friends(visitors, server, ["Ann", "Ann"])
    await win(first, second)
    await second.page.close()
    await go_away(first, server)
    second = await reopened(visitors, second, link)
    await expect(second.page.locator(".roster .me, .tally .me")).to_contain_text(re.compile(r"^Ann \(2\).*0 wins"))
    first = await reopened(visitors, first, link)
    await expect(first.page.locator(".roster .me bdi, .tally .me bdi")).to_have_text("Ann")
    await expect(first.page.locator(".roster .me, .tally .me")).to_contain_text("1 win")


async def test_a_reaction_is_read_in_the_readers_language(visitors, server):
    ann, bob, _ = await friends(visitors, server)
    await win(ann, bob)
    await bob.page.locator("#language").select_option("zh-CN")
    await bob.button("回到房间").click()
    await ann.button("One more?").click()
    await expect(bob.page.locator(".said p")).to_have_text("Ann 再来一局？")


async def test_a_players_own_page_goes_with_them_to_another_device_and_can_be_forgotten(visitors, server):
    bob = await server.player("Bob")
    ann = await visitors.open(f"{server.url}?room={(await bob.create('quickhit', rules='short')).code}", "Ann")
    await ann.lobby.wait_for()
    await bob.ready()
    await expect(ann.status).to_have_text("1 of 2 ready")
    await ann.start.click()
    await ann.prompt(1)
    await server.advance(3)
    await ann.hit(1, 3)
    await bob.answer(1, "x")
    await ann.results.wait_for()
    await ann.leave()
    urls = []
    ann.page.on("request", lambda request: urls.append(request.url))
    await ann.page.get_by_role("link", name="Your page").click()
    await expect(ann.page.locator(".records li").last).to_have_text("Bob 1 won, 0 lost")
    await expect(ann.page.locator(".trend").first.locator("circle")).to_have_count(1)
    await ann.button("Take me to another device").click()
    code = await ann.page.locator(".carry .code").text_content()
    token = await token_of(ann)
    assert [url for url in urls if token in url] == []

    phone = await visitors.open(f"{server.url}?me#{code}")
    await phone.button("Use it").click()
    await expect(phone.title).to_have_text("Ann")
    sockets = []
    ann.page.on("websocket", lambda socket: sockets.append(socket))
    await ann.page.get_by_role("link", name="Play", exact=True).click()
    await ann.button("Not you?").wait_for()
    await ann.settle()
    assert sockets == [], "the front page would take the seat from the phone"
    thief = await visitors.open(f"{server.url}?me#{code}")
    await thief.button("Use it").click()
    await expect(thief.page.locator(".carry .hint")).to_contain_text("used")

    replay = await phone.page.get_by_role("link", name="Replay").evaluate("link => link.href")
    await thief.page.goto(replay)
    await expect(thief.page.get_by_label("Follow").locator(":checked")).to_have_text("Ann")

    await phone.button("Forget all of it").click()
    await phone.page.locator("#question").get_by_text("Forget all of it").click()
    await expect(phone.page.locator(".home")).to_be_visible()
    assert await phone.page.evaluate("Object.keys(localStorage)") == []
    await ann.page.goto(f"{server.url}?me")
    await expect(ann.page.locator(".empty")).to_contain_text("No matches yet")
