"""One process from a thousand players to ten thousand, half racing and half throwing."""

import asyncio
import math

from prometheus_client.parser import text_string_to_metric_families

from bench.crowd import Crowd
from bench.players import Racer, Thrower
from bench.report import interleave, p99, ratio, section
from bench.servers import HERE, OURS, running
from bench.versus import HEAD_START_ROUNDS, PACE_SECONDS
from bench.wire import Spoiled, fetch

RULES = ("--rules", HERE / "rules" / "duel.toml", "--rules", HERE / "rules" / "race.toml")
RACERS_A_ROOM = 4
# As long as the rules allow for a move, so that no clock that started in the rush of the head start ends in the window.
SETTLE_SECONDS = 4
# The server's stamps are whole milliseconds, and it may align its clock by one more.
STAMP_SECONDS = 0.002
COLUMNS = {
    "cpu": "CPU per move, µs",
    "memory": "KiB a player",
    "rate": "moves a second",
    "busy": "server busy, %",
    "generator": "generator busy, %",
    "reply": "p99 move to reply, ms",
    "deadlines": "deadlines seen",
    "late": "p99 lateness, ms",
    "own_late": "p99 lateness by /metrics, ms, at most",
    "lag": "p99 lag of the generator, ms",
    "early": "deadlines early",
    "dropped": "players dropped",
    "missed": "deadlines missed unintentionally",
}


async def lateness_buckets(server):
    families = text_string_to_metric_families((await fetch(server.port, "/metrics")).decode())
    samples = (sample for family in families for sample in family.samples)
    return {float(it.labels["le"]): it.value for it in samples if it.name.endswith("lateness_seconds_bucket")}


def p99_bound(before, after):
    counts = {bound: after[bound] - before[bound] for bound in after}
    return min(bound for bound, count in counts.items() if count >= 0.99 * counts[math.inf])


async def _run(options, players, seconds):
    races = players // 2 // RACERS_A_ROOM
    duels = (players - races * RACERS_A_ROOM) // 2
    async with running(OURS, options, *RULES) as server, Crowd(server) as crowd:
        empty_kib, draw = server.resident_kib(), crowd.random.randrange
        race, duel = {"game": "quickhit", "rules": "short-race"}, {"game": "rps", "rules": "short-duel"}
        await crowd.seat(Racer, races, RACERS_A_ROOM, race, lambda: draw(Racer.last_prompt), dawdling=0.2)
        await crowd.seat(Thrower, duels, 2, duel, lambda: draw(HEAD_START_ROUNDS), dawdling=0.02)
        await crowd.start(PACE_SECONDS)
        await asyncio.sleep(SETTLE_SECONDS)
        before = await lateness_buckets(server)
        # A scrape holds the server up, so it stays out of the window.
        await asyncio.sleep(0.5)
        window = await crowd.measure(seconds, allow_losses=True)
        tally = window.tally
        if not tally.lateness:
            raise Spoiled("no deadline expired; give more --players or --seconds")
        return {
            "cpu": window.microseconds_a_move,
            "memory": (server.resident_kib() - empty_kib) / players,
            "rate": window.moves_a_second,
            "busy": window.busy_percent,
            "generator": window.own_cpu_seconds / window.seconds * 100,
            "reply": p99(tally.replies) * 1000,
            "deadlines": len(tally.lateness),
            "late": p99(tally.lateness) * 1000,
            "own_late": p99_bound(before, await lateness_buckets(server)) * 1000,
            "lag": p99(tally.own_lag) * 1000,
            "early": sum(late < -STAMP_SECONDS for late in tally.lateness),
            "dropped": tally.dropped,
            "missed": tally.missed,
        }


async def scale(options):
    sizes, seconds = sorted(set(options.players or [1000, 4000, 7000, 10_000])), options.seconds or 12
    figures = await interleave("scale", sizes, options.repeats, lambda players: _run(options, players, seconds))
    least, most = figures[sizes[0]], figures[sizes[-1]]
    ratios = []
    if len(sizes) > 1:
        for name, measure in (("cpu", "CPU per move"), ("memory", "memory per player")):
            ratios.append(ratio(f"{measure}, {sizes[-1]:,} against {sizes[0]:,}", most[name], least[name]))
    about = (
        f"Half race in rooms of {RACERS_A_ROOM}, without `typing`, and half throw. Each moves every {PACE_SECONDS} s "
        f"unless it waits for a countdown or another player, for {seconds:g} s. Some let a deadline pass on purpose. "
        "Lateness is taken at the client, counting from when it sent the move that started the clock, so it is an "
        "upper bound that includes a round trip."
    )
    return section("Scale", about, "players", {f"{size:,}": figures[size] for size in sizes}, COLUMNS, ratios)
