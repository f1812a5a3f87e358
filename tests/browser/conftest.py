"""The tests of one worker share a Chromium, and so they share an event loop too."""

import json
from contextlib import AsyncExitStack
from pathlib import Path

import pytest
import pytest_asyncio

from browser.games.quickhit import SHORT, QuickHitPlayer
from browser.pages import LAN_NAME, chromium
from browser.savings import NO_TILES, UNHEARD, UNPAINTED, in_batches
from browser.tabs import SpareTabs, reserved_port
from quickhit import testing
from quickhit.codec import codec_of
from quickhit.games.catalog import installed_games
from quickhit.protocol import Error
from support.needs import program
from tiny import Tiny

CODEC = codec_of(*installed_games(), Tiny())


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents and pytest_asyncio.is_async_test(item):
            item.add_marker(pytest.mark.asyncio(loop_scope="session"), append=False)


@pytest.fixture(scope="session")
def port():
    """The same for every test's server, so that the browser's caches serve them all."""
    with reserved_port() as port:
        yield port


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def shared_browser(port):
    async with AsyncExitStack() as stack:
        with in_batches():
            visitors = await stack.enter_async_context(chromium(program("chromium"), flags=NO_TILES))
        visitors.spares, visitors.savings = SpareTabs(port), UNPAINTED + UNHEARD
        yield visitors


@pytest_asyncio.fixture(loop_scope="session")
async def stack():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def player_kind():
    """A file that plays another game overrides this."""
    return QuickHitPlayer


@pytest_asyncio.fixture(loop_scope="session")
async def visitors(shared_browser, stack, player_kind, request):
    """Needs `stack` so that the pages close before their servers do."""
    shared_browser.kind = player_kind
    failures = request.session.testsfailed
    yield shared_browser
    commands = shared_browser.commands()
    # A test that failed may have left a key down.
    await shared_browser.close(reuse=request.session.testsfailed == failures)
    # The page shows a refusal and goes on, so a test might otherwise miss a field that the server does not know.
    decoded = [CODEC.decode(json.dumps(command).encode()) for command in commands]
    assert [it.message for it in decoded if isinstance(it, Error)] == []


@pytest_asyncio.fixture(loop_scope="session")
async def start_server(stack, port):
    defaults = {"rules": SHORT, "seed": 1, "port": port, "allow_origin": f"http://{LAN_NAME}:{port}"}
    return lambda **options: stack.enter_async_context(testing.start_server(**defaults | options))


@pytest_asyncio.fixture(loop_scope="session")
async def server(start_server):
    return await start_server()
