"""Nodes, players and small steps that the fault tests share."""

import asyncio
import json
import os
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import pytest

from quickhit.testing import Player
from support.process import ServerProcess
from support.web import fetch

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot signal or freeze a process")
KILLS = int(os.environ.get("QUICKHIT_TEST_KILLS", "0"))
SEED = int(os.environ.get("QUICKHIT_TEST_SEED", "1"))
# What the built-in rule sets allow.
WORDS_MS = 40_000
ROUND_MS = 30_000


class Rig(AsyncExitStack):
    """Ends the processes and sockets that it started."""

    async def server(self, store, *flags, skew_seconds=0, constants=None, fresh=False):
        altered = (sys.executable, Path(__file__).with_name("altered.py"), skew_seconds, json.dumps(constants or {}))
        launch = {"launcher": altered} if skew_seconds or constants else {}
        # Clocks are shifted before any module has seen them.
        process = ServerProcess(store, *flags, fresh=fresh or bool(skew_seconds), **launch)
        server = await self.enter_async_context(process)
        self.callback(_check_output, server)
        return server

    async def nodes(self, count, store, *flags, fresh=0):
        """So many of them are `fresh`, the first ones."""
        async with asyncio.TaskGroup() as tasks:
            starting = [tasks.create_task(self.server(store, *flags, fresh=it < fresh)) for it in range(count)]
        return [task.result() for task in starting]

    async def player(self, node, name="Ann", token=None):
        player = Player(node.url, name, token)
        self.callback(drop, player)
        await player.connect()
        return player

    async def match(self, nodes, game, **create):
        """Starts a match with one player on each of `nodes`."""
        players = [await self.player(node, f"Player {number}") for number, node in enumerate(nodes, 1)]
        room = await players[0].create(game, **create)
        for guest in players[1:]:
            await guest.join(room.code)
        for player in players:
            await player.ready()
        return players


@pytest.fixture
async def rig():
    async with Rig() as rig:
        yield rig


def _check_output(server):
    assert "Traceback" not in server.output, server.output


def drop(player):
    """Closes without waiting for the other end, which may be frozen."""
    if player._socket:
        player._socket.tcp.abort()


async def resume(player, node):
    player.url = node.url
    return await player.connect()


async def hit(player, prompt):
    await player.answer(prompt.n, prompt.text)
    return await player.expect("hit", player=player.id, n=prompt.n)


async def clear(player, prompt):
    """Types a run of `words` to its end, from `prompt` on."""
    while (await hit(player, prompt)).n < 5:
        prompt = await player.expect("prompt", n=prompt.n + 1)
    return await player.expect("run_over", player=player.id, reason="cleared")


async def health(node):
    return (await fetch(node.url, "healthz")).status


def short_rules(folder, seconds):
    """The flags for a race called `short`, of two prompts."""
    path = folder / "short.toml"
    levels = f"[[levels]]\nlength = 4\nprompts = 2\nseconds = {seconds}\n"
    path.write_text(f'name = "short"\ngame = "quickhit"\nalphabet = "abc"\nclock = "prompt"\n{levels}', "utf-8")
    return "--rules", path


@asynccontextmanager
async def within(seconds):
    """A promised time. It is counted in short sleeps, which stretch on a busy machine as the server's work does."""

    async def count():
        for _ in range(round(seconds / 0.005)):
            await asyncio.sleep(0.005)
        limit.reschedule(0)

    async with asyncio.timeout(None) as limit:
        counting = asyncio.create_task(count())
        try:
            yield
        finally:
            counting.cancel()
