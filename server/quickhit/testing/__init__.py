"""Pytest fixtures that start a real server and hand out connected players. docs/bots.md is their manual.

Installing QuickHit makes this a plugin of every pytest run, so nothing else of ours loads until it is asked for.
"""

from collections.abc import AsyncIterator, Generator, Sequence
from contextlib import AsyncExitStack
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

import pytest
import pytest_asyncio

from quickhit.testing import transcripts

if TYPE_CHECKING:
    from quickhit.testing.player import Player
    from quickhit.testing.server import Server, start_server
else:

    def __getattr__(name):
        if module := {"Player": "player", "Server": "server", "start_server": "server"}.get(name):
            return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = ["Player", "Server", "StartQuickHit", "quickhit_server", "start_quickhit", "start_server"]


class StartQuickHit(Protocol):
    """The type of the `start_quickhit` fixture."""

    async def __call__(
        self,
        *,
        rules: str | Path | Sequence[str | Path] = (),
        seed: int | None = None,
        hands: Sequence[str | int] = (),
        **flags: Any,
    ) -> "Server": ...


@pytest_asyncio.fixture
async def start_quickhit() -> AsyncIterator[StartQuickHit]:
    """`await start_quickhit(rules=TOML, seed=1, hands=["rock"], **flags)` starts a server for this test."""
    from quickhit.testing.server import start_server

    async with AsyncExitStack() as stack:
        yield lambda **options: stack.enter_async_context(start_server(**options))


@pytest_asyncio.fixture
async def quickhit_server(start_quickhit: StartQuickHit) -> "Server":
    """A server with the built-in rules, in memory, with no countdown and no rate limit."""
    return await start_quickhit()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport() -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if report.failed and (text := transcripts.report()):
        report.sections.append(("QuickHit: the last messages of each player", text))
    if report.when == "teardown":
        transcripts.forget()
    return report
