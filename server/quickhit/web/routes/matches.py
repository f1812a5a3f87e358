"""What has been played: leaderboards, replays, and a room's results."""

from functools import partial

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from quickhit.engine.node import Node
from quickhit.engine.pacing import pause_if_due
from quickhit.games.contract import ranked
from quickhit.players.codes import is_room_id
from quickhit.protocol import Refused
from quickhit.results import LANGUAGES, ResultsCsv
from quickhit.rooms.state import read_ending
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
        api.get("results/{file}", partial(_results, node)),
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


async def _results(node: Node, request: Request) -> Response:
    language = query(request).get("language", "en")
    if language not in LANGUAGES:
        raise Refused("bad_message", f"`language` is {' or '.join(LANGUAGES)}.")
    room = request.path_params["file"].removesuffix(".csv")
    state = await node.peek(room) if is_room_id(room) else None
    if state is None:
        raise Refused("no_such_room", "That room is gone.")
    csv = ResultsCsv(node.catalog.games.values(), language)
    rows: list[bytes] = []
    # A kept room's timeline outlives its replays. What it played before it was kept is only in the chain of records.
    earlier = read_ending(state.last_match).match if state.last_match else None
    number = state.played
    while earlier and len(rows) < MAX_EXPORTED_MATCHES:
        record = await node.store.record(earlier, with_events=False)
        if record is None:
            break
        rows.insert(0, csv.rows_of({"number": number} | msgspec.json.decode(record.summary)).encode())
        earlier, number = record.previous, number - 1
        await pause_if_due()
    body = b"".join([csv.head().encode(), *rows])
    disposition = f'attachment; filename="quickhit-{state.code}.csv"'
    return respond(200, "text/csv; charset=utf-8", body, {"Content-Disposition": disposition})
