"""QuickHit beside its peers, all playing the same rock-paper-scissors."""

import asyncio
import math

from bench.crowd import Crowd
from bench.players import Thrower
from bench.report import interleave, p99, ratio, section
from bench.servers import OURS, running

PACE_SECONDS = 2
# A match takes about six rounds.
HEAD_START_ROUNDS = 8
# Long enough for Node to compile its hot paths.
WARM_UP_SECONDS = 2
CPU_COLUMNS = {
    "cpu": "CPU per throw, µs",
    "rate": "throws a second",
    "busy": "server busy, %",
    "generator": "generator busy, %",
    "messages": "messages per throw",
}


def _cpu_figures(window):
    return {
        "cpu": window.microseconds_a_move,
        "rate": window.moves_a_second,
        "busy": window.busy_percent,
        "generator": window.own_cpu_seconds / window.seconds * 100,
        "messages": window.tally.messages / window.tally.moves,
    }


def _against(figures, name, measure):
    peers = [peer for peer in figures if peer != OURS] if OURS in figures else []
    return [ratio(f"{measure}, against {peer}", figures[OURS][name], figures[peer][name]) for peer in peers]


async def saturated(options):
    players, seconds = max(options.players or [200]), options.seconds or 4

    async def run(name):
        async with running(name, options) as server, Crowd(server) as crowd:
            await crowd.seat(Thrower, players // 2, 2, {"game": "rps"}, head_start=lambda: math.inf)
            await crowd.start()
            await asyncio.sleep(WARM_UP_SECONDS)
            return _cpu_figures(await crowd.measure(seconds))

    figures = await interleave("saturated", options.servers, options.repeats, run)
    about = f"{players:,} players throw as soon as a round opens, and rematch at once, for {seconds:g} s."
    ratios = _against(figures, "cpu", "CPU per throw")
    return section("CPU per throw, saturated", about, "server", figures, CPU_COLUMNS, ratios)


async def _paced_runs(options):
    """`paced` and `memory` read the same runs."""
    players, seconds = max(options.players or [4000]) // 2 * 2, options.seconds or 6

    async def run(name):
        async with running(name, options) as server, Crowd(server) as crowd:
            empty_kib = server.resident_kib()
            await crowd.seat(
                Thrower, players // 2, 2, {"game": "rps"}, lambda: crowd.random.randrange(HEAD_START_ROUNDS)
            )
            seated_kib = server.resident_kib()
            await crowd.start(PACE_SECONDS)
            await asyncio.sleep(WARM_UP_SECONDS)
            window = await crowd.measure(seconds)
            return _cpu_figures(window) | {
                "reply": p99(window.tally.replies) * 1000,
                "empty": empty_kib / 1024,
                "seated": (seated_kib - empty_kib) / players,
                "playing": (server.resident_kib() - empty_kib) / players,
            }

    if options.paced_figures is None:
        options.paced_figures = await interleave("paced", options.servers, options.repeats, run)
    return players, seconds, options.paced_figures


async def paced(options):
    players, seconds, figures = await _paced_runs(options)
    about = f"{players:,} players each throw every {PACE_SECONDS} s, for {seconds:g} s."
    ratios = _against(figures, "cpu", "CPU per throw")
    columns = CPU_COLUMNS | {"reply": "p99 throw to reply, ms"}
    return section("CPU per throw at a human pace", about, "server", figures, columns, ratios)


async def memory(options):
    players, _, figures = await _paced_runs(options)
    about = (
        f"Resident memory over that of the empty server, with {players:,} players: once all are seated, and again "
        "after they have played at a human pace. No garbage collection is forced."
    )
    ratios = _against(figures, "seated", "seated") + _against(figures, "playing", "playing")
    columns = {"seated": "seated, KiB a player", "playing": "playing, KiB a player", "empty": "empty server, MiB"}
    return section("Memory per player", about, "server", figures, columns, ratios)
