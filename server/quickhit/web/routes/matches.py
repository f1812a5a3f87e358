"""What has been played: leaderboards, replays, and a room's results."""

from functools import partial

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from quickhit.days import day_of
from quickhit.engine.node import Node
from quickhit.games.contract import ranked
from quickhit.protocol import Refused
from quickhit.store.base import ALL_TIME, Score
from quickhit.web.api import Api, query
from quickhit.web.responses import json
from quickhit.web.routes import exports, replays

_ENTRY_FIELDS = ("name", "match", "player", "ended")


def routes(api: Api, node: Node) -> list[Route]:
    return [
        api.get("leaderboard", partial(_leaderboard, node)),
        *replays.routes(api, node),
        *exports.routes(api, node),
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
