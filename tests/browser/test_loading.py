"""What a first visit fetches, and what happens when a request hangs."""

import gzip

import pytest
from playwright.async_api import expect

from browser.games.race import RacePlayer
from browser.pages import file_of
from quickhit.games import NAMES
from quickhit.static_files import client_folder

FRONT_PAGE_KIB, INVITE_KIB, MOST_REQUESTS = 100, 150, 61
# Chinese takes the same requests and more bytes.
locales = pytest.mark.parametrize("locale", [pytest.param("en-US", marks=pytest.mark.slow), "zh-CN"])


@pytest.fixture
def player_kind():
    return RacePlayer


async def first_visit(visitors, url, locale):
    """A page in a new profile, and the list of all that it requests, its socket included."""
    device, urls = await visitors.device(locale=locale), []
    device.on("request", lambda request: urls.append(request.url))
    device.on(
        "page", lambda page: page.on("websocket", lambda socket: urls.append(socket.url.replace("ws", "http", 1)))
    )
    return await visitors.open(url, device=device), urls


async def check_cost(player, urls, server, title, most_kib):
    await player.settle()
    assert all(url.startswith(server.url) for url in urls)
    paths = [file_of(url).lstrip("/") or "index.html" for url in urls]
    # That one is the test's own.
    paths.remove("healthz")
    files = [client_folder() / path for path in paths if path != "ws" and not path.startswith("api/")]
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)
    print(f"{title}: {size / 1024:.1f} KiB, {len(paths)} requests")
    assert 10_000 < size <= 1024 * most_kib
    assert len(paths) <= MOST_REQUESTS, sorted(paths)


@locales
async def test_the_front_page_is_small_and_asks_no_other_host(visitors, server, locale):
    ann, urls = await first_visit(visitors, server.url, locale)
    await ann.card.wait_for()
    await check_cost(ann, urls, server, f"front page, {locale}", FRONT_PAGE_KIB)


@locales
# Nobody is invited to the tutor, whose room has one seat.
@pytest.mark.parametrize("game", [name for name in NAMES if name != "tutor"])
async def test_an_invite_is_small_up_to_the_first_move_and_asks_no_other_host(visitors, server, game, locale):
    host = await server.player()
    room = await host.create(game)
    ann, urls = await first_visit(visitors, f"{server.url}?room={room.code}", locale)
    await ann.lobby.wait_for()
    if room.start == "ready":
        await ann.start.click()
        await host.send("ready")
    else:
        await host.send("start")
    await ann.page.locator('[data-screen="match"]').wait_for()
    await check_cost(ann, urls, server, f"invite to {game}, {locale}", INVITE_KIB)
    assert server.url + "ws" in urls


async def test_so_is_a_pupils_first_visit_to_a_class_in_a_series(visitors, server):
    teacher = await server.player()
    room = await teacher.create("race", watch=True, keep=True, series=2)
    await teacher.send("roster", pupils=[{"name": "Mei"}])
    await teacher.expect("room")
    mei, urls = await first_visit(visitors, f"{server.url}?room={room.code}", "zh-CN")
    await mei.button("Mei").click()
    await expect(mei.page.locator(".pupil bdi")).to_have_text("Mei")
    await teacher.send("start")
    await mei.started()
    await check_cost(mei, urls, server, "invite to a class", INVITE_KIB)


async def test_a_match_reaches_its_results_though_every_request_after_the_lobby_hangs(visitors, server):
    host, device = await server.player(), await visitors.device()
    room = await host.create("race", watch=True, text="one two", series=2)
    ann = await visitors.open(f"{server.url}?room={room.code}", device=device)
    await ann.lobby.wait_for()
    await device.route("**/*", lambda _: None)
    await host.send("start")
    await ann.started()
    await server.advance(5)
    await ann.type("one two")
    await expect(ann.page.locator(".results .personal")).to_contain_text("Accuracy")
    await expect(ann.page.locator(".results .series")).to_be_visible()
    await expect(ann.page.locator(".results .reactions")).to_be_visible()


@pytest.mark.parametrize("file", ["games/race/index.js", "pages/board.js"])
async def test_a_page_that_waits_long_for_a_file_says_so_until_it_comes(visitors, server, file):
    room, device, held = await (await server.player()).create("race"), await visitors.device(), []
    await device.clock.install()
    await device.route(f"**/{file}", lambda route: held.append(route))
    query = "?board" if "board" in file else f"?room={room.code}"
    async with device.expect_event("request", lambda request: request.url.endswith(file)):
        ann = await visitors.open(server.url + query, device=device)
    await device.clock.run_for(8000)
    await expect(ann.banner).to_contain_text("slow to load")
    await held[0].continue_()
    await expect(ann.title).to_be_visible()
    await expect(ann.banner).to_be_empty()
