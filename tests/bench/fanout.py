"""Bytes to each player of a large race, with everyone reporting progress."""

import asyncio

from bench.crowd import Crowd
from bench.report import interleave, ratio, section
from bench.servers import OURS, running
from bench.typists import KEY_SECONDS, QuickHitTypist

SIZES = (25, 50, 100)
COLUMNS = {
    "bytes": "bytes a second to each player",
    "share": "the same, per racer",
    "progress": "`progress` a second",
}


async def _run(options, racers, seconds):
    async with running(OURS, options) as server, Crowd(server) as crowd:
        await crowd.seat(QuickHitTypist, 1, racers, {"game": "quickhit", "rules": "words"})
        await crowd.start(KEY_SECONDS)
        await crowd.until(lambda: crowd.tally.progress, "the countdown")
        await asyncio.sleep(2 * KEY_SECONDS)
        window = await crowd.measure(seconds)
        each = window.tally.bytes / racers / window.seconds
        return {"bytes": each, "share": each / racers, "progress": window.tally.progress / racers / window.seconds}


async def fanout(options):
    # About the time of one prompt, so that every racer's `hit` falls in the window once.
    seconds = options.seconds or 8

    async def all_sizes(_):
        # At once, since bytes do not depend on what else the machine does.
        runs = await asyncio.gather(*(_run(options, racers, seconds) for racers in SIZES))
        return {(racers, name): run[name] for racers, run in zip(SIZES, runs, strict=True) for name in COLUMNS}

    [values] = (await interleave("fanout", [OURS], options.repeats, all_sizes)).values()
    figures = {racers: {name: values[racers, name] for name in COLUMNS} for racers in SIZES}
    least, most = SIZES[0], SIZES[-1]
    measure = f"bytes to each player, {most} racers against {least}"
    ratios = [ratio(measure, figures[most]["bytes"], figures[least]["bytes"])]
    about = f"One race of `words` at 60 WPM, each racer sending `typing` as the page does, for {seconds:g} s."
    return section("Traffic in a large race", about, "racers", figures, COLUMNS, ratios)
