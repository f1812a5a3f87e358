"""Leaderboards and start-up with a million stored runs, against a thousand."""

import sys
import time
from pathlib import Path
from random import Random
from statistics import median

from msgspec import json

from bench.report import interleave, ratio, section
from bench.servers import QuickHit, scratch_folder
from bench.wire import Spoiled, fetch
from quickhit.days import day_of
from quickhit.games.catalog import Catalog
from quickhit.store import open_store
from quickhit.store.base import BOARD_SIZE, Append, Record, Score

FEW_RUNS = 1000
RUNS_A_MATCH = 10
RUNS_A_NAME = 4
MATCHES_A_BATCH = 2000
# Within the default --keep-days, so that the server prunes nothing while it is measured.
DAYS = 80
DAY_MS = 86_400_000
# Enough to fill today's board from the small store too, so that both answers are the same size.
SHARE_TODAY = 0.2
QUERIES = 100
COLUMNS = {"start": "start-up, ms", "all": "all-time board, ms", "today": "today's board, ms", "size": "file, MiB"}


def _finished_match(number, ended, board, names, random):
    match, day = f"match-{number:017}", day_of(ended)
    scores = []
    for name in random.sample(range(names), RUNS_A_MATCH):
        hits, ms = random.randint(1, 21), random.randint(10_000, 90_000)
        figures = {"hits": hits, "score": hits * 4, "ms": ms, "speed": 40.0, "unit": "wpm"}
        scores.append(Score(board, f"Player {name}", (hits, hits * 4, ms), match, f"{name:016}", ended, day, figures))
    record = Record(match, ended, None, json.encode({"id": match, "ended": ended}), b"[]")
    return Append(match, 0, b"{}", closes=True, records=[record], scores=scores)


async def _fill(path, runs):
    """Returns the best run's hits and time."""
    print(f"store, writing {runs:,} runs", file=sys.stderr, flush=True)
    board, random, now = Catalog().find("quickhit", None).board, Random(0), time.time_ns() // 1_000_000
    matches, best = runs // RUNS_A_MATCH, (0, 0)
    past = matches * (1 - SHARE_TODAY)
    store = await open_store(path)
    try:
        for first in range(0, matches, MATCHES_A_BATCH):
            batch = []
            for number in range(first, min(matches, first + MATCHES_A_BATCH)):
                ended = now - round(max(0, 1 - number / past) * DAYS * DAY_MS)
                batch.append(_finished_match(number, ended, board, runs // RUNS_A_NAME, random))
            if set(await store.append(batch)) != {"stored"}:
                raise Spoiled("the store refused a match")
            best = max(best, *((run.order[0], -run.order[2]) for match in batch for run in match.scores))
    finally:
        await store.close()
    return best[0], -best[1]


async def _run(options, path, best):
    began = time.perf_counter()
    async with QuickHit(options, path) as server:
        await fetch(server.port, "/healthz")
        figures = {"start": (time.perf_counter() - began) * 1000, "size": path.stat().st_size / 2**20}
        for period in ("all", "today"):
            times = []
            for _ in range(QUERIES):
                began = time.perf_counter()
                body = await fetch(server.port, f"/api/leaderboard?period={period}")
                times.append(time.perf_counter() - began)
            entries = json.decode(body)["entries"]
            if len(entries) != BOARD_SIZE or (period == "all" and (entries[0]["hits"], entries[0]["ms"]) != best):
                raise Spoiled(f"the board for {period} is not what was stored")
            figures[period] = median(times) * 1000
        return figures


async def store(options):
    sizes = {f"{runs:,}": runs for runs in (FEW_RUNS, options.stored_runs)}
    with scratch_folder() as folder:
        paths = {size: Path(folder) / f"{runs}.db" for size, runs in sizes.items()}
        best = {size: await _fill(paths[size], runs) for size, runs in sizes.items()}
        figures = await interleave(
            "store", list(sizes), options.repeats, lambda size: _run(options, paths[size], best[size])
        )
    few, many = f"{FEW_RUNS:,}", f"{options.stored_runs:,}"
    measures = {"start": "start-up", "all": "all-time board", "today": "today's board"}
    ratios = [
        ratio(f"{measure}, {many} against {few}", figures[many][name], figures[few][name])
        for name, measure in measures.items()
    ]
    about = (
        f"Runs on one board over {DAYS} days, {SHARE_TODAY:.0%} of them today, in matches of {RUNS_A_MATCH} with empty "
        f"replays. Start-up lasts until /healthz answers. A board's time is the median of {QUERIES} HTTP requests. "
        "The file is in the system's cache."
    )
    return section("A long history", about, "stored runs", figures, COLUMNS, ratios)
