"""What loads QuickHit without running a server pays for none, and a server loads no library before it needs it."""

import sys

import pytest

from support.command import run

SERVER = ("quickhit.app", "quickhit.engine", "quickhit.store", "quickhit.web", "quickhit.rooms", "prometheus_client")


async def loaded_by(statement):
    return (await run(sys.executable, "-c", f"import sys; {statement}; print(*sys.modules)", check=True)).stdout.split()


@pytest.mark.parametrize(
    ("statement", "unwanted"),
    [
        ("import quickhit.testing.plugin", (*SERVER, "quickhit.client", "quickhit.games", "websockets", "msgspec")),
        ("import quickhit.client, quickhit.bot", (*SERVER, "quickhit.games.contract", "starlette", "pytest")),
        ("import quickhit.terminal.command", (*SERVER, "quickhit.games.contract")),
        ("import quickhit.cli", (*SERVER, "quickhit.client", "quickhit.games", "asyncio", "prompt_toolkit")),
        ("import quickhit.app", ("xlsxwriter",)),
    ],
    ids=["plugin", "client", "terminal", "command", "server"],
)
async def test_nothing_unneeded_is_imported(statement, unwanted):
    assert [name for name in await loaded_by(statement) if name.startswith(unwanted)] == []
