"""A finished match, whole."""

from collections.abc import AsyncIterator

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from quickhit.engine.node import Node
from quickhit.engine.pacing import pause_if_due
from quickhit.engine.replays import SLICE_BYTES, unzipped
from quickhit.players import tokens
from quickhit.protocol import Refused
from quickhit.rooms import teachers
from quickhit.web.api import Api
from quickhit.web.responses import accepts_gzip, json


def routes(api: Api, node: Node) -> list[Route]:
    async def replay(request: Request) -> Response:
        found = await node.replays.get(request.path_params["match"])
        if found is None or (found.class_room and not await _is_in_class(node, request, found.class_room)):
            raise Refused("no_such_match", "There is no finished match with that id.")
        return _Replay(found.gzipped, accepts_gzip(request))

    return [api.get("matches/{match}", replay)]


async def _is_in_class(node: Node, request: Request, room: str) -> bool:
    """Whether the request is from a member of the lesson under way, or from a teacher."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    now = node.clock.now()
    if scheme.lower() != "bearer" or not await tokens.known_player(node.store, token, now):
        return False
    seat, state = tokens.seat_key(token, request.headers.get("quickhit-seat")), await node.peek(room)
    if not (state and state.classroom):
        return False
    # In the room, it counts how one entered: a pupil may be using a computer that is signed in.
    if any(member.seat_key == seat for member in state.people()):
        return state.lesson is not None
    return teachers.is_signed_in(state.classroom, seat, now)


class _Replay(Response):
    """Sent in slices as its reader takes them, so that many readers share one copy. `body` is always gzipped."""

    def __init__(self, data: bytes, stays_zipped: bool) -> None:
        size = len(data) if stays_zipped else int.from_bytes(data[-4:], "little")
        encoding = {"content-encoding": "gzip"} if stays_zipped else {}
        headers = {**json(b"").headers, "content-length": str(size), "vary": "Accept-Encoding", **encoding}
        super().__init__(data, headers=headers)
        self._pieces = _sliced(data) if stays_zipped else unzipped(data)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
        if scope["method"] != "HEAD":
            async for piece in self._pieces:
                await send({"type": "http.response.body", "body": piece, "more_body": True})
        await send({"type": "http.response.body"})


async def _sliced(data: bytes) -> AsyncIterator[bytes]:
    for at in range(0, len(data), SLICE_BYTES):
        yield data[at : at + SLICE_BYTES]
        await pause_if_due()
