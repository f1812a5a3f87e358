"""How a browser gets the client: files that it keeps for good, and the page that names them."""

import re

import pytest

import quickhit
from support.web import fetch

FOR_GOOD = "public, max-age=31536000, immutable"


async def files_of_page(url):
    return re.findall(r'(?:href|src)="([^"]+\.\w+)"', (await fetch(url, "")).body.decode())


@pytest.mark.parametrize("base", ["", "games/"])
async def test_the_page_is_revalidated_and_its_files_are_kept_for_good(base):
    async with quickhit.serve(port=0, store=":memory:", public_url="https://example.org/games/") as url:
        assert (await fetch(url, base)).headers["Cache-Control"] == "no-cache"
        paths = await files_of_page(url + base)
        assert len(paths) > 5
        for path in paths:
            kept, released = await fetch(url, base + path), await fetch(url, base + path.split("/", 2)[2])
            assert (kept.headers["Cache-Control"], released.headers["Cache-Control"]) == (FOR_GOOD, "no-cache")
            assert (kept.status, kept.body) == (200, released.body)


async def test_a_file_asked_for_under_another_build_is_served_and_not_kept(quickhit_server):
    reply = await fetch(quickhit_server.url, "build/0123456789ab/js/main.js", Accept_Encoding="gzip")
    assert (reply.status, reply.headers["Cache-Control"]) == (200, "no-cache")
    assert (await fetch(quickhit_server.url, "build/0123456789ab/")).status == 404


async def test_an_invite_has_a_preview_that_tells_nothing_of_its_room(quickhit_server):
    room = await (await quickhit_server.player("Ann")).create("quickhit")
    real, wrong, front = [await fetch(quickhit_server.url, path) for path in (f"?room={room.code}", "?room=%22%3E", "")]
    assert (real.status, real.body, real.headers.items()) == (wrong.status, wrong.body, wrong.headers.items())
    invite, plain = (dict(re.findall(r'property="og:(\w+)" content="(.*)"', it.body.decode())) for it in (real, front))
    assert invite["title"] == "Join me on QuickHit · 来 QuickHit 一起玩"
    assert re.search("invited.*邀请", invite["description"])
    assert (plain["title"], "invited" in plain["description"]) == ("QuickHit", False)
