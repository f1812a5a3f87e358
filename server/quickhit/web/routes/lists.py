"""Reading a list that a host has pasted or opened. Nothing of it is kept."""

import asyncio
from functools import partial

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from quickhit.players.limits import AddressLimits
from quickhit.protocol import Refused
from quickhit.text.characters import BadText
from quickhit.text.reader import preview
from quickhit.text.reader.files import MAX_LIST_BYTES, office_format
from quickhit.text.reader.process import in_a_process
from quickhit.web.api import Api, query
from quickhit.web.responses import json

# A thread shares the interpreter's lock with every room, so a larger list gets a process of its own.
LARGE_FROM_BYTES = 16 << 10
# Each holds its bytes while it waits. One more is told to try again.
MAX_LARGE_WAITING = 8
# Of all large lists that are still on their way. Bytes count as they come, so an upload that is merely slow holds few.
MAX_ARRIVING_BYTES = 8 * MAX_LIST_BYTES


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
        elif office_format(data := await request.body()):
            self._limits.spend(request.client.host, "large lists")
            body = await self._read_large(data, asked)
        else:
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
                return await _in_a_process(data, asked)
        finally:
            self._large_waiting -= 1


def _busy() -> Refused:
    return Refused("unavailable", "The server is busy with other lists; try again in a moment.")


async def _in_a_process(data: bytes, asked: preview.Query) -> bytes:
    try:
        return await asyncio.to_thread(in_a_process, partial(preview.answer, data, asked))
    except BadText as error:
        return msgspec.json.encode(preview.refusal(error))


def _read_query(request: Request) -> preview.Query:
    given: dict[str, object] = {}
    for name, value in query(request).items():
        is_number = name.endswith(("_column", "sheet")) and value.isascii() and value.isdigit() and len(value) < 5
        given[name] = value.split("-") if name == "part" else int(value) if is_number else value
    try:
        return msgspec.convert(given, preview.Query, strict=False)
    except msgspec.ValidationError as error:
        raise Refused("bad_message", f"{error}.") from None
