"""How long a server that was killed in the middle of many matches takes to serve again."""

from time import perf_counter

from bench.crowd import Crowd
from bench.players import Racer
from bench.report import interleave, ratio, section
from bench.servers import BASELINE, OURS, running
from bench.typing_load import LONG_MATCH, LONG_RULES
from bench.wire import Spoiled
from quickhit.client import Client

# So that the run needs fewer file descriptors than rooms.
ROOMS_AT_ONCE = 2000
COLUMNS = {"ready": "until it listens, s", "resumed": "until a player is back, s", "cpu": "CPU, s", "memory": "MiB"}


async def _open_matches(server, rooms):
    """Gives one player's token."""
    async with Crowd(server) as crowd:
        await crowd.seat(Racer, rooms, 1, LONG_MATCH["quickhit"])
        players = crowd.players()
        await crowd.start()
        await crowd.until(lambda: all(player.open for player in players), "the first prompt")
        return players[0].token


async def startup(options):
    async def run(name):
        flags = (*LONG_RULES, "--countdown", 0, "--grace", 3600, "--max-rooms", options.rooms)
        async with running(name, options, *flags) as server:
            batches = (min(ROOMS_AT_ONCE, options.rooms - done) for done in range(0, options.rooms, ROOMS_AT_ONCE))
            tokens = [await _open_matches(server, rooms) for rooms in batches]
            await server.kill()
            server.patience_seconds, began = 120, perf_counter()
            await server.start()
            ready = perf_counter() - began
            async with Client(f"http://127.0.0.1:{server.port}/", token=tokens[-1]) as player:
                if (await anext(aiter(player))).phase != "playing":
                    raise Spoiled("a match did not outlast the restart")
            times = {"ready": ready, "resumed": perf_counter() - began, "cpu": server.cpu_seconds()}
            return times | {"memory": server.resident_kib() / 1024}

    names = [name for name in options.servers if name in (OURS, BASELINE)]
    figures = await interleave("startup", names, options.repeats, run)
    ratios = [ratio("time, against baseline", *(figures[it]["resumed"] for it in names))] if len(names) > 1 else []
    about = f"{options.rooms:,} rooms, each with one dropped player at the first prompt of QuickHit, after SIGKILL."
    return section("Start-up with live rooms", about, "server", figures, COLUMNS, ratios)
