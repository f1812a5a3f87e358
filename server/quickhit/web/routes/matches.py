"""What has been played: leaderboards, replays, and a room's results."""

import asyncio
from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from quickhit.engine.node import Node
from quickhit.games.contract import ranked
from quickhit.players.codes import is_room_id
from quickhit.protocol import Refused
from quickhit.results import ResultsCsv
from quickhit.rooms.state import read_result
from quickhit.store.base import ALL_TIME, Score, day_of
from quickhit.web.api import Api, query
from quickhit.web.responses import json, respond
from quickhit.web.routes import replays

MAX_EXPORTED_MATCHES = 1000
_ENTRY_FIELDS = ("name", "match", "player", "ended")


def routes(api: Api, node: Node) -> list[Route]:
    return [
        api.get("leaderboard", partial(_leaderboard, node)),
        *replays.routes(api, node.replays),
        api.get("results/{file}", partial(_results, node, ResultsCsv(node.catalog.games.values()))),
    ]


async def _leaderboard(node: Node, request: Request) -> Response:
    asked = query(request)
    rules, board = node.catalog.board(asked.get("game"), asked.get("rules"))
    period = asked.get("period", "all")
    if period not in ("all", "today"):
        raise Refused("bad_message", "`period` is `all` or `today`.")
    day = day_of(node.clock.now()) if period == "today" else ALL_TIME
    leaders = ranked(await node.store.leaders(board, day), Score.sort_key)
    entries = [
        {"rank": rank} | {key: getattr(run, key) for key in _ENTRY_FIELDS} | run.figures for rank, run in leaders
    ]
    return json({"rules": rules.name, "period": period, "entries": entries})


async def _results(node: Node, csv: ResultsCsv, request: Request) -> Response:
    room = request.path_params["file"].removesuffix(".csv")
    state = await node.peek(room) if is_room_id(room) else None
    if state is None:
        raise Refused("no_such_room", "That room is gone.")
    match = read_result(state.last_match).match if state.last_match else None
    rows: list[str] = []
    while match and len(rows) < MAX_EXPORTED_MATCHES:
        record = await node.store.record(match, with_events=False)
        if record is None:
            break
        match = record.previous
        rows.append(csv.rows(record.summary))
        await asyncio.sleep(0)
    body = "".join([csv.head(), *reversed(rows)]).encode()
    disposition = f'attachment; filename="quickhit-{state.code}.csv"'
    return respond(200, "text/csv; charset=utf-8", body, {"Content-Disposition": disposition})
