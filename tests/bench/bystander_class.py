"""What reading a year of a class does to a player in another room."""

import asyncio
import io
import os
from contextlib import AsyncExitStack
from time import perf_counter
from zipfile import ZipFile

from bench.probe import slowest_reply_ms
from bench.report import section
from bench.servers import HERE, OURS, running
from bench.wire import HOST, Spoiled, fetch
from quickhit.client import Client, Go, MatchOver

PUPILS = 45
RACES = 2000
READERS = 4
TEXT = "word"
# Slow enough for a human, so that the speeds count in the class's progress.
TYPING_SECONDS = 1
CASES = {
    "idle": "nothing",
    "opening": "its gradebook's first page",
    "gradebook": "its gradebook, all pages",
    "pupils": f"{PUPILS} pupils' own progress at once",
    "csv": "its CSV",
    "csvs": f"{READERS} CSVs at once",
    "workbook": "its workbook",
}
COLUMNS = {"slowest": "bystander's slowest reply, ms", "took": "takes, ms", "peak": "peak MiB so far"}


async def _next(client, kind):
    return await anext(message async for message in client if isinstance(message, kind))


async def _race_once(teacher, pupils):
    await teacher.create("race", text=TEXT, watch=True, class_name="7B")
    await teacher.roster(add=[f"Pupil {number}" for number in range(PUPILS)])
    for number, pupil in enumerate(pupils, 1):
        await pupil.join(teacher.room.code)
        await pupil.pick(str(number))
    await teacher.start()
    for pupil in pupils:
        await _next(pupil, Go)
    await asyncio.sleep(TYPING_SECONDS)
    for pupil in pupils:
        await pupil.enter(1, TEXT, keys=len(TEXT), slips=0)
    await _next(teacher, MatchOver)


async def _repeat_race(options, server, code):
    await server.stop()
    command = [options.python, HERE / "repeat_race.py", server.store, code, str(RACES)]
    process = await asyncio.create_subprocess_exec(*command, env=os.environ | server.env)
    if await process.wait():
        raise Spoiled("the race could not be copied")
    await server.start()


async def _read_progress(ask, pupils):
    page = await ask()
    lessons = page.lessons
    while page.earlier:
        page = await ask(before=page.earlier)
        lessons += page.lessons
    if sum(it.matches for lesson in lessons for it in lesson.pupils.values() if it.speed) != pupils * RACES:
        raise Spoiled("the progress lacks races or speeds")


async def _run(options):
    async with running(OURS, options, "--countdown", 0) as server, AsyncExitStack() as stack:
        url = f"http://{HOST}:{server.port}/"
        teacher, *pupils = [await stack.enter_async_context(Client(url)) for _ in range(1 + PUPILS)]
        await _race_once(teacher, pupils)
        await _repeat_race(options, server, teacher.room.code)
        for client in (teacher, *pupils):
            await client.connect()

        async def download(format):
            file = await fetch(server.port, f"/{(await teacher.export(format=format)).path}")
            if format == "xlsx":
                rows = ZipFile(io.BytesIO(file)).read("xl/worksheets/sheet2.xml").count(b"</row>")
            else:
                rows = file.count(b"\n")
            if rows != 1 + PUPILS * RACES:
                raise Spoiled(f"the {format} file has {rows:,} rows")

        figures = {}

        async def measure(case, *readings):
            took = []

            async def read():
                began = perf_counter()
                await asyncio.gather(*readings)
                took.append((perf_counter() - began) * 1000)

            slowest = await slowest_reply_ms(server, read)
            figures[CASES[case]] = {"slowest": slowest, "took": took[0], "peak": server.peak_kib() / 1024}

        await measure("idle")
        await measure("opening", teacher.class_history())
        await measure("gradebook", _read_progress(teacher.class_history, PUPILS))
        await measure("pupils", *(_read_progress(pupil.pupil_history, 1) for pupil in pupils))
        await measure("csv", download("csv"))
        await measure("csvs", *(download("csv") for _ in range(READERS)))
        await measure("workbook", download("xlsx"))
        server.check()
        return figures


async def bystander_class(options):
    runs = [await _run(options) for _ in range(options.repeats)]
    figures = {case: {name: [run[case][name] for run in runs] for name in COLUMNS} for case in CASES.values()}
    about = f"Beside a class of {PUPILS} pupils with {RACES:,} results each."
    return section("Beside a class's history", about, "what is read", figures, COLUMNS, [])
