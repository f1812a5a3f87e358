"""The first invite works, wherever the host and the guest are. Everything here listens on loopback only."""

from playwright.async_api import expect

from browser.pages import LAN_NAME, code_of, start_together
from quickhit.web import addresses
from support.relay import SubPathProxy


async def pasted(player):
    await player.page.locator("#name").fill("")
    await player.page.keyboard.press("ControlOrMeta+v")
    return await player.page.locator("#name").input_value()


async def test_on_loopback_the_lobby_says_that_the_link_is_local(visitors, server):
    ann = await visitors.open(server.url)
    link = await ann.create()
    assert link == f"{server.url}?room={code_of(link)}"
    await expect(ann.page.locator(".invite .note")).to_contain_text("works only on this computer")
    await expect(ann.page.locator(".invite code")).to_have_text(["quickhit --lan", "python server/run.py --lan"])
    await expect(ann.page.locator(".qr")).to_be_hidden()
    await ann.button("Copy link").click()
    await expect(ann.page.locator(".invite")).to_contain_text("Link copied")
    assert await pasted(ann) == link


async def test_a_host_on_localhost_invites_with_a_lan_address_and_may_pick_another(visitors, server, monkeypatch):
    monkeypatch.setattr(addresses, "is_wildcard", lambda host: True)
    monkeypatch.setattr(addresses, "_adapters", lambda: [("192.0.2.7", "Wi-Fi"), ("198.51.100.9", "Ethernet")])
    ann = await visitors.open(server.url)
    link = await ann.create()
    assert link == f"{server.url.replace('127.0.0.1', '192.0.2.7')}?room={code_of(link)}"
    await ann.page.locator(".invite select").select_option(index=1)
    assert await ann.invite() == link.replace("192.0.2.7", "198.51.100.9")
    await ann.page.wait_for_function("() => document.querySelector('.qr').naturalWidth > 0")
    assert "198.51.100.9" in await ann.page.locator(".qr").get_attribute("src")


async def test_the_invite_is_copied_over_plain_http(visitors, server):
    url = server.url.replace("127.0.0.1", LAN_NAME)
    ann = await visitors.open(url)
    assert await ann.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    link = await ann.create()
    assert link.startswith(url)
    await ann.button("Copy link").click()
    await expect(ann.page.locator(".invite")).to_contain_text("Link copied")
    assert await pasted(ann) == link


async def test_a_friend_plays_through_a_tunnel_under_a_sub_path(visitors, start_server, stack):
    proxy = await stack.enter_async_context(SubPathProxy())
    public = proxy.url.replace("127.0.0.1", LAN_NAME)
    server = await start_server(public_url=public)
    proxy.target = server.url
    ann = await visitors.open(server.url, "Ann")
    link = await ann.create("short")
    assert link == f"{public}?room={code_of(link)}"

    device, responses = await visitors.device(), []
    device.on("response", lambda response: responses.append(response))
    bob = await visitors.open(link, "Bob", device)
    assert await bob.invite() == link
    await start_together(ann, bob)
    await bob.hit(1, 3)
    await ann.answer("x")
    await expect(bob.title).to_have_text("You win!")
    await bob.page.goto(await bob.replay_link())
    await expect(bob.page.locator(".lane")).to_have_count(2)
    assert [it.url for it in responses if it.status >= 400 or not it.url.startswith(public)] == []
