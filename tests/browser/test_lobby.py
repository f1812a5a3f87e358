"""Getting a match started and ended, with slips, impatience and friends who come and go."""

import re

import pytest
from playwright.async_api import expect

from browser.games.quickhit import finished_run, hit
from browser.pages import LAN_NAME, LAPTOP, PHONE, code_of
from browser.scenes import fill_room
from browser.shortcuts import hosting
from browser.wiretap import Wiretap


async def with_friend(visitors, server, **options):
    ann, link = await hosting(visitors, server, "short", **options)
    bob = await server.player("Bob")
    await bob.join(code_of(link))
    await expect(ann.roster).to_have_count(2)
    return ann, bob


@pytest.mark.parametrize("look", [LAPTOP, PHONE], ids=["laptop", "phone"])
async def test_the_host_sees_the_link_the_choices_and_the_start_without_scrolling(visitors, server, look):
    ann = await visitors.open(server.url.replace("127.0.0.1", LAN_NAME), **look)
    await fill_room(server, code_of(await ann.create()), 1)
    await expect(ann.roster).to_have_count(2)
    choices = await ann.page.locator(".host :is(select, summary):visible").all()
    assert len(choices) >= 3
    for part in ann.start, ann.page.locator("#invite"), *choices:
        await expect(part).to_be_in_viewport(ratio=1)
    if look is LAPTOP:
        assert await ann.page.evaluate("document.documentElement.scrollHeight") <= 720


async def test_a_name_typed_on_an_invite_counts_and_a_bad_one_holds_the_start(visitors, server):
    host = await server.player("Host")
    room = await host.create("quickhit", rules="short")
    ann = await visitors.open(f"{server.url}?room={room.code}")
    await ann.lobby.wait_for()
    await host.ready()
    await ann.stop_clock()
    name = ann.page.get_by_label("Your name")
    await name.fill("x" * 25)
    await ann.start.click()
    await expect(ann.status).to_contain_text("1 to 24 characters")
    assert ann.sent_of("ready") == []
    await name.click()
    await ann.page.keyboard.press("ControlOrMeta+a")
    await ann.page.keyboard.type("Ann Lee")
    await ann.start.click()
    assert [seat.name for seat in (await host.expect("room", phase="playing")).players] == ["Host", "Ann Lee"]


async def test_a_double_click_is_one_action(visitors, server):
    ann, bob = await with_friend(visitors, server)
    await ann.start.dblclick(delay=60)
    await bob.ready()
    await ann.hit(1)
    await ann.button("Stop the race").dblclick(delay=60)
    await ann.button("Play again").dblclick(delay=60)
    await expect(ann.status).to_have_text("1 of 2 ready")
    await ann.settle()
    assert [command["type"] for command in ann.sent if command["type"] in ("ready", "stop", "leave")] == [
        "ready",
        "stop",
        "ready",
    ]
    await expect(ann.page.locator("#toast")).to_be_empty()
    await expect(ann.page.locator(".tally li")).to_have_text([re.compile("^Ann 1 win")])


async def test_a_double_tap_or_enter_is_one_action(visitors, server):
    ann, _ = await with_friend(visitors, server, **PHONE)
    await ann.stop_clock()
    for press, label in (ann.start.tap, "Not ready"), (lambda: ann.start.press("Enter"), "I’m ready"):
        await ann.page.clock.run_for(1000)
        for _ in range(2):
            await press()
            await expect(ann.start).to_have_text(label)
    await ann.settle()
    assert [command.get("ready", True) for command in ann.sent_of("ready")] == [True, False]


async def test_a_ghost_that_a_change_of_rules_dismisses_does_not_go_unnoticed(visitors, server):
    match, _ = await finished_run(server)
    ann = await visitors.open(f"{server.url}?ghost={match}&game=quickhit")
    await ann.page.locator(".host select").first.select_option("letters")
    await expect(ann.page.locator(".notice")).to_contain_text("ghost")


async def test_a_friend_who_is_away_is_waited_for_and_one_who_leaves_starts_nothing(visitors, server):
    ann, bob = await with_friend(visitors, server)
    await ann.start.click()
    await expect(ann.status).to_have_text("1 of 2 ready")
    await bob.close()
    await expect(ann.status).to_have_text("Waiting for Bob, who is away.")
    await expect(ann.button("Go on alone")).to_be_visible()
    await (await server.player(token=bob.token)).leave()
    await expect(ann.status).to_have_text("Bob has left.")
    await ann.button("Play alone").click()
    assert await ann.prompt(1)


async def test_a_match_stopped_in_the_countdown_is_cancelled_and_one_with_no_score_has_no_first(visitors, start_server):
    server = await start_server(countdown=60)
    ann, bob = await with_friend(visitors, server)
    for wait, title in (0, "Cancelled"), (60, "No winner"):
        await ann.start.click()
        await bob.ready()
        await bob.expect("countdown")
        await server.advance(wait)
        await (server.advance(61) if wait else ann.button("Stop the race").click())
        await expect(ann.title).to_have_text(title)
        await expect(ann.page.locator(".medal")).to_have_count(0)
        await bob.expect("match_over")


async def test_what_is_pressed_on_a_stalled_connection_is_shown_and_then_applied(visitors, server):
    tap = Wiretap()
    ann, bob = await with_friend(visitors, server, tap=tap.connect)
    await bob.ready()
    await expect(ann.status).to_have_text("1 of 2 ready")

    async def stalled(act):
        tap.stall()
        await act
        await expect(ann.sending).to_have_text("Sending…")
        await tap.reconnect()
        await expect(ann.sending).to_be_empty()

    await ann.start.click()
    await stalled(ann.answer(await ann.prompt(1)))
    await ann.prompt(2)
    await stalled(ann.button("Leave").click())
    await expect(ann.page.locator(".home")).to_be_visible()
    while len((await bob.expect("room")).players) > 1:
        pass


async def test_standings_fit_a_phone_and_the_replay_follows_the_loser_who_opens_it(visitors, server):
    ann, bob = await with_friend(visitors, server, **PHONE)
    await ann.start.click()
    await bob.ready()
    await ann.prompt(1)
    await server.advance(2.966)
    await hit(bob, 3)
    await ann.hit(1)
    await server.advance(61)
    await ann.results.wait_for()
    edges = await ann.page.locator(".ranking td").evaluate_all("all => all.map(it => it.getBoundingClientRect().right)")
    assert len(edges) >= 8
    assert max(edges) <= 360

    await ann.stop_clock()
    await ann.page.goto(await ann.replay_link())
    await expect(ann.page.get_by_label("Follow").locator(":checked")).to_have_text("Ann")
    await ann.button("Pause").click()
    for key in "Right", "Right", "Right", "Left":
        await ann.page.keyboard.press(f"Arrow{key}")
    position = ann.page.locator("[type=range]")
    await expect(position).to_have_value(re.compile("^(2000|10000)$"))
    place = await position.input_value()
    await ann.page.locator("#language").select_option("zh-CN")
    await expect(ann.page.locator("#play")).to_have_text("播放")
    await expect(position).to_have_value(place)
    shown = "async () => (await import(new URL('lib/i18n.js', document.querySelector('script').src))).seconds(2966)"
    assert await ann.page.evaluate(shown) == "2.9 秒"
