"""Reading a list that a host has pasted or opened. Nothing of it is kept."""

import asyncio
import os
import subprocess
import sys
from contextlib import suppress

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from quickhit.players.limits import AddressLimits
from quickhit.protocol import Refused
from quickhit.text.reader import preview
from quickhit.text.reader.reading import MAX_LIST_BYTES
from quickhit.web.api import Api, query
from quickhit.web.responses import json

# A thread shares the interpreter's lock with every room, so a larger list gets a process of its own.
LARGE_FROM_BYTES = 16 << 10
# Each holds its bytes while it waits. One more is told to try again.
MAX_LARGE_WAITING = 8
# Of all large lists that are still on their way. Bytes count as they come, so an upload that is merely slow holds few.
MAX_ARRIVING_BYTES = 8 * MAX_LIST_BYTES
READING_SECONDS = 20


def routes(api: Api, limits: AddressLimits) -> list[Route]:
    return [api.post("lists", _Reader(limits).answer, MAX_LIST_BYTES)]


class _Reader:
    """One small list and one large list at a time, so that reading takes one core at most from the rooms."""

    def __init__(self, limits: AddressLimits) -> None:
        self._limits = limits
        self._small, self._large = asyncio.Lock(), asyncio.Lock()
        self._large_waiting = self._arriving_bytes = 0

    async def answer(self, request: Request) -> Response:
        assert request.client
        asked = _read_query(request)
        is_large = int(request.headers.get("content-length", 0)) >= LARGE_FROM_BYTES
        self._limits.spend(request.client.host, "large lists" if is_large else "lists")
        if is_large:
            body = await self._read_large(await self._receive(request), asked)
        else:
            data = await request.body()
            async with self._small:
                body = await asyncio.to_thread(preview.answer, data, asked)
        return json(body, 422 if "error" in msgspec.json.decode(body, type=dict[str, msgspec.Raw]) else 200)

    async def _receive(self, request: Request) -> bytes:
        data = bytearray()
        try:
            async for part in request.stream():
                if self._arriving_bytes + len(part) > MAX_ARRIVING_BYTES:
                    raise _busy()
                data += part
                self._arriving_bytes += len(part)
            return bytes(data)
        finally:
            self._arriving_bytes -= len(data)

    async def _read_large(self, data: bytes, asked: preview.Query) -> bytes:
        if self._large_waiting >= MAX_LARGE_WAITING:
            raise _busy()
        self._large_waiting += 1
        try:
            async with self._large:
                return await _in_a_process(msgspec.json.encode(asked) + b"\n" + data)
        finally:
            self._large_waiting -= 1


def _busy() -> Refused:
    return Refused("unavailable", "The server is busy with other lists; try again in a moment.")


async def _in_a_process(request: bytes) -> bytes:
    """Not asyncio's own subprocesses, which the selector loop on Windows lacks."""
    command, path = [sys.executable, "-P", "-m", preview.__name__], {"PYTHONPATH": os.pathsep.join(sys.path)}
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=os.environ | path)
    try:
        body, _ = await asyncio.to_thread(process.communicate, request, READING_SECONDS)
    except subprocess.TimeoutExpired:
        raise Refused("bad_message", f"Reading the list took over {READING_SECONDS} s; use a part of it.") from None
    finally:
        with suppress(OSError):
            process.kill()
        await asyncio.to_thread(process.wait)
    if process.returncode:
        raise RuntimeError(f"The reader of lists ended with status {process.returncode}.")
    return body


def _read_query(request: Request) -> preview.Query:
    given: dict[str, object] = {}
    for name, value in query(request).items():
        is_number = name.endswith("_column") and value.isascii() and value.isdigit() and len(value) < 5
        given[name] = value.split("-") if name == "part" else int(value) if is_number else value
    try:
        return msgspec.convert(given, preview.Query, strict=False)
    except msgspec.ValidationError as error:
        raise Refused("bad_message", f"{error}.") from None
