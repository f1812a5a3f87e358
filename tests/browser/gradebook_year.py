"""Times the gradebook of a year, from opening its address to its being drawn: `python -m browser.gradebook_year`."""

import asyncio
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench import repeat_race
from browser.pages import chromium
from browser.shortcuts import stored
from quickhit import testing
from support.lessons import Class
from support.programs import find

PUPILS, LESSONS, VISITS = 45, 200, 7
# The task after a frame runs once that frame is painted.
WATCH = """
window.drawn = new Promise((resolve) => {
  new MutationObserver(() => {
    if (!document.querySelector(".grid td")) return;
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
  }).observe(document, { childList: true, subtree: true });
});
"""


async def store_a_year(store: str) -> Class:
    async with testing.start_server(store=store) as server:
        school = await Class.of(server, *(f"Pupil {number}" for number in range(PUPILS)))
        await school.race({await school.seat(str(1 + number)): 20 + number for number in range(PUPILS)})
        await school.teacher.end_lesson()
    await repeat_race.main(store, school.code, 1 + (LESSONS - 1) * repeat_race.RACES_A_LESSON)
    return school


async def main(store: str) -> None:
    school, times = await store_a_year(store), []
    async with testing.start_server(store=store) as server, chromium(find("chromium") or "chromium") as visitors:
        script = f"{stored(token=school.teacher.token)};{WATCH}"
        for _ in range(VISITS):
            teacher = await visitors.open(f"{server.url}?teach={school.code}#gradebook", script=script)
            times.append(await teacher.page.evaluate("drawn"))
            assert await teacher.page.locator("tr[data-pupil] td").count() == PUPILS * LESSONS
            await visitors.close()
    print(f"{PUPILS} pupils, {LESSONS} lessons, empty cache: median {median(times):.0f} ms, most {max(times):.0f} ms")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(main(str(Path(folder) / "store.db")))
