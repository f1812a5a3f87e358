"""Every HTTP route but the socket."""

import asyncio
import gzip
import io
import logging
import time
from collections.abc import Awaitable, Callable
from functools import lru_cache

import segno
from prometheus_client import CONTENT_TYPE_LATEST

from quickhit.engine.records import whole_record
from quickhit.games.contract import ranked
from quickhit.players.codes import is_room_id
from quickhit.players.session import Sessions
from quickhit.protocol import Refused
from quickhit.results import ResultsCsv
from quickhit.rooms import view
from quickhit.rooms.state import read_result
from quickhit.store.base import ALL_TIME, Score, StoreDown, day_of
from quickhit.web.assets import Assets
from quickhit.web.http import Request, Response, json, plain
from quickhit.web.reach import find_reach

log = logging.getLogger("quickhit")

MAX_QR_CHARACTERS = 300
MAX_LISTED_ROOMS = 50
LISTING_SECONDS = 2
MAX_EXPORTED_MATCHES = 1000
GZIP_FROM_BYTES = 2048
_STATUS_OF = {"bad_message": 400, "too_many": 429, "unavailable": 503}
_ENTRY_FIELDS = ("name", "match", "player", "ended")


class Routes:
    def __init__(self, sessions: Sessions, assets: Assets, port: int) -> None:
        self._port = port
        self._node = sessions.node
        self._limits = sessions.limits
        self._csv = ResultsCsv(sessions.node.catalog.games.values())
        self._assets = assets
        self._listings: dict[str, object] = {}
        self._listings_expire = 0.0
        self._drawing = asyncio.Lock()
        self._api: dict[str, Callable[[Request], Awaitable[Response]]] = {
            "/api/server": self._server,
            "/api/rules": self._rules,
            "/api/rooms": self._rooms,
            "/api/qr.svg": self._qr,
            "/api/leaderboard": self._leaderboard,
            "/api/matches/": self._match,
            "/api/results/": self._results,
        }

    def knows(self, path: str) -> bool:
        return path in self._assets or self._find(path) is not None

    def _find(self, path: str) -> Callable[[Request], Awaitable[Response]] | None:
        return self._api.get(path) or self._api.get(path[: path.rfind("/") + 1])

    async def answer(self, request: Request, address: str) -> Response:
        if request.path == "/healthz":
            return plain(200, "ok") if self._node.is_available else plain(503, "unavailable")
        if request.path == "/metrics":
            return Response(200, CONTENT_TYPE_LATEST, self._node.stats.text())
        if not request.path.startswith("/api/"):
            return self._assets.serve(request) or plain(404, "There is no such page.")
        try:
            self._limits.spend(address, "API requests")
            handler = self._find(request.path)
            if handler is None:
                raise Refused("not_found", "There is no such route.")
            response = await handler(request)
            self._limits.charge_for_size(address, len(response.body))
            return await _compressed(response, request)
        except Refused as refusal:
            return json({"error": refusal.message}, _STATUS_OF.get(refusal.code, 404))
        except StoreDown:
            return json({"error": "The server cannot reach its store."}, 503)
        except Exception:
            log.exception("A fault in an API request.")
            return json({"error": "The server failed, and has logged why."}, 500)

    async def _server(self, request: Request) -> Response:
        reach = find_reach(self._node.options, self._port)
        return json({"build": self._assets.build, "reach": reach.kind, "urls": list(reach.urls)})

    async def _rules(self, request: Request) -> Response:
        return json({"rules": [rules.public() for rules in self._node.catalog]})

    async def _rooms(self, request: Request) -> Response:
        listed = (await self._node.store.pointed_to("listed"))[:MAX_LISTED_ROOMS]
        # Another node's room has to be read from its log, so what was read serves for a while.
        if time.monotonic() > self._listings_expire:
            self._listings, self._listings_expire = {}, time.monotonic() + LISTING_SECONDS
        listings = self._listings
        unknown = [room for room in listed if room not in listings or room in self._node.scheduler.rooms]
        for room, state in zip(unknown, await asyncio.gather(*map(self._node.peek, unknown)), strict=True):
            listings[room] = view.listing(state) if state else None
        return json({"rooms": [listings[room] for room in listed if listings[room]]})

    async def _qr(self, request: Request) -> Response:
        text = request.query.get("text", "")
        if not 0 < len(text) <= MAX_QR_CHARACTERS:
            raise Refused("bad_message", f"Give `text`, of 1 to {MAX_QR_CHARACTERS} characters.")
        # One at a time and off the loop: a code takes milliseconds, and a class asks for the same one.
        async with self._drawing:
            svg = await asyncio.to_thread(_qr_svg, text)
        return Response(200, "image/svg+xml", svg, {"Cache-Control": "private, max-age=3600"})

    async def _leaderboard(self, request: Request) -> Response:
        rules, board = self._node.catalog.board(request.query.get("game"), request.query.get("rules"))
        period = request.query.get("period", "all")
        if period not in ("all", "today"):
            raise Refused("bad_message", "`period` is `all` or `today`.")
        day = day_of(self._node.clock.now()) if period == "today" else ALL_TIME
        leaders = ranked(await self._node.store.leaders(board, day), Score.sort_key)
        entries = [
            {"rank": rank} | {key: getattr(run, key) for key in _ENTRY_FIELDS} | run.figures for rank, run in leaders
        ]
        return json({"rules": rules.name, "period": period, "entries": entries})

    async def _match(self, request: Request) -> Response:
        record = await self._node.store.record(request.path.removeprefix("/api/matches/"))
        if record is None:
            raise Refused("no_such_match", "There is no finished match with that id.")
        return json(whole_record(record))

    async def _results(self, request: Request) -> Response:
        room = request.path.removeprefix("/api/results/").removesuffix(".csv")
        state = await self._node.peek(room) if is_room_id(room) else None
        if state is None:
            raise Refused("no_such_room", "That room is gone.")
        match = read_result(state.last_match).match if state.last_match else None
        rows: list[str] = []
        while match and len(rows) < MAX_EXPORTED_MATCHES:
            record = await self._node.store.record(match, with_events=False)
            if record is None:
                break
            match = record.previous
            rows.append(self._csv.rows(record.summary))
            await asyncio.sleep(0)
        body = "".join([self._csv.head(), *reversed(rows)]).encode()
        disposition = f'attachment; filename="quickhit-{state.code}.csv"'
        return Response(200, "text/csv; charset=utf-8", body, {"Content-Disposition": disposition})


async def _compressed(response: Response, request: Request) -> Response:
    if len(response.body) >= GZIP_FROM_BYTES and request.accepts_gzip():
        response.body = await asyncio.to_thread(gzip.compress, response.body, 3)
        response.headers |= {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
    return response


@lru_cache(maxsize=256)
def _qr_svg(text: str) -> bytes:
    svg = io.BytesIO()
    segno.make_qr(text, error="m").save(svg, kind="svg", omitsize=True, light="#fff", xmldecl=False)
    return svg.getvalue()
