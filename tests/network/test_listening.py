import asyncio
import sys
from contextlib import AsyncExitStack

import pytest

import quickhit
from quickhit.client import Client
from support.process import ServerProcess
from support.web import fetch

WITH_128_FILES = """
import resource, runpy
resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128))
runpy.run_module("quickhit", run_name="__main__")
"""


async def hang_up(reader, writer):
    writer.write_eof()
    await reader.read()
    writer.close()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
async def test_running_out_of_files_is_foretold_logged_and_counted():
    async with ServerProcess(":memory:", launcher=(sys.executable, "-c", WITH_128_FILES)) as server:
        assert "the limit on open files allows under 96 connections, not 20,000" in server.output
        async with AsyncExitStack() as stack:
            for _ in range(96):
                reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
                stack.push_async_callback(hang_up, reader, writer)
            assert (await fetch(server.url, "healthz")).status == 503
            await server.printed("WARNING Refused 127.0.0.1: the process is out of file descriptors")
        assert b'quickhit_refusals_total{reason="out_of_files"}' in (await fetch(server.url, "metrics")).body


async def test_an_accept_that_fails_as_on_windows_leaves_the_server_listening(monkeypatch):
    loop, failures = asyncio.get_running_loop(), [OSError(64, "The specified network name is no longer available")] * 2
    accept = loop.sock_accept

    async def accept_or_fail(listener):
        if failures:
            raise failures.pop()
        return await accept(listener)

    monkeypatch.setattr("quickhit.web.listener.LOOP_GIVES_UP", True)
    monkeypatch.setattr(loop, "sock_accept", accept_or_fail)
    async with quickhit.serve(port=0, store=":memory:") as url, Client(url) as ann:
        assert (await ann.connect()).player
        assert ((await fetch(url, "healthz")).status, failures) == (200, [])
    with pytest.raises(OSError, match=r"(?i)refused|connect"):
        await fetch(url, "healthz")
