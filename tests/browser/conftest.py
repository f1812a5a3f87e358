"""The tests of one file share a Chromium, and so each file asks for one event loop in its `pytestmark`."""

from contextlib import AsyncExitStack

import pytest
import pytest_asyncio

from browser.games.quickhit import SHORT, QuickHitPlayer
from browser.pages import chromium
from quickhit import testing
from support.needs import program


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_browser():
    async with chromium(program("chromium")) as visitors:
        yield visitors


@pytest_asyncio.fixture(loop_scope="module")
async def stack():
    async with AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def player_kind():
    """A file that plays another game overrides this."""
    return QuickHitPlayer


@pytest_asyncio.fixture(loop_scope="module")
async def visitors(shared_browser, stack, player_kind):
    """Needs `stack` so that the pages close before their servers do."""
    shared_browser.kind = player_kind
    yield shared_browser
    await shared_browser.close()


@pytest_asyncio.fixture(loop_scope="module")
async def start_server(stack):
    return lambda **options: stack.enter_async_context(testing.start_server(**{"rules": SHORT, "seed": 1} | options))


@pytest_asyncio.fixture(loop_scope="module")
async def server(start_server):
    return await start_server()
