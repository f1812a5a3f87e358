import re
import shutil

import pytest

import quickhit
from quickhit.static_files import client_folder
from quickhit.web.site import Site
from support.process import free_port


@pytest.fixture
def asked(monkeypatch):
    """The paths that reach the server. The browser's own events also report what its cache answers."""
    paths, own_path = [], Site.own_path

    def note(site, path):
        paths.append(path)
        return own_path(site, path)

    monkeypatch.setattr(Site, "own_path", note)
    return paths


@pytest.mark.parametrize("place", ["front page", "invite"])
async def test_a_return_visit_makes_three_requests_besides_its_socket(visitors, server, asked, place):
    room = await (await server.player()).create("quickhit")
    url, device = server.url + (f"?room={room.code}" if place == "invite" else ""), await visitors.device()
    for _ in range(2):
        asked.clear()
        ann = await visitors.open(url, "Ann", device)
        await ann.title.wait_for()
        await ann.page.wait_for_load_state("networkidle")
        await ann.page.close()
    assert 0 < len([target for target in asked if target != "/ws"]) <= 3, asked


async def test_a_visit_after_an_upgrade_runs_the_new_client(visitors, tmp_path, monkeypatch):
    folder = shutil.copytree(client_folder(), tmp_path / "static")
    monkeypatch.setattr("quickhit.app.client_folder", lambda: folder)
    device, port, module = await visitors.device(), free_port(), folder / "js/pages/home/home.js"
    for version in (1, 2):
        source = re.sub(r"globalThis.version.*", "", module.read_text("utf-8"))
        module.write_text(f"{source}globalThis.version = {version};", "utf-8")
        async with quickhit.serve(port=port, store=":memory:") as url:
            ann = await visitors.open(url, device=device)
            await ann.title.wait_for()
            assert await ann.page.evaluate("version") == version
            await ann.page.close()
