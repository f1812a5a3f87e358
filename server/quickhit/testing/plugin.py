"""The pytest plugin. It loads wherever QuickHit is installed, so it asks nothing of the version of pytest."""

import asyncio
from collections.abc import AsyncIterator, Generator
from contextlib import AsyncExitStack
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import pytest

from quickhit.testing import StartQuickHit, transcripts

if TYPE_CHECKING:
    from quickhit.testing.server import Server

# The servers of the test that is running.
_servers: list[tuple[asyncio.AbstractEventLoop, "Server"]] = []

if TYPE_CHECKING or find_spec("pytest_asyncio"):
    from pytest_asyncio import fixture as async_fixture
else:

    def async_fixture(function):
        def missing():
            pytest.fail(f'{function.__name__} needs pytest-asyncio. Install QuickHit as "quickhit[testing]".', False)

        missing.__doc__ = function.__doc__
        return pytest.fixture(name=function.__name__)(missing)


@async_fixture
async def start_quickhit() -> AsyncIterator[StartQuickHit]:
    """`await start_quickhit(rules=TOML, seed=1, hands=["rock"], **flags)` starts a server for this test."""
    from quickhit.testing.server import serving

    async def start(**options: Any) -> "Server":
        server = await stack.enter_async_context(serving(**options))
        _servers.append((asyncio.get_running_loop(), server))
        return server

    async with AsyncExitStack() as stack:
        stack.callback(_servers.clear)
        yield start


@async_fixture
async def quickhit_server(start_quickhit: StartQuickHit) -> "Server":
    """A server with the built-in rules, in memory, with no countdown and no rate limit."""
    return await start_quickhit()


@pytest.hookimpl(trylast=True)
def pytest_runtest_call() -> None:
    """Runs once the test's body has passed. After a check in teardown, the test would still count as passed."""
    for loop, server in _servers:
        if report := loop.run_until_complete(server._unread_errors()):
            pytest.fail(report, pytrace=False)


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport() -> Generator[None, Any, None]:
    report = (yield).get_result()
    if report.failed and (text := transcripts.report()):
        report.sections.append(("QuickHit: the last messages of each player", text))
    if report.when == "teardown":
        transcripts.forget()
