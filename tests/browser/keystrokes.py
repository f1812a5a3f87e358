"""Measures what a keystroke costs in a full race: `cd tests && python -m browser.keystrokes`.

A page types into a text of 10,000 characters while 99 others move. A key's cost is the processor time of the page's
thread, from Chromium's trace, between its `keydown` and the layout after its `input`.
"""

import asyncio
import json
from itertools import count
from random import Random
from statistics import median, quantiles

from playwright.async_api import expect

from browser.games.race import RacePlayer
from browser.pages import Visitors, chromium
from browser.scenes import fill_room
from quickhit import testing
from support.programs import find

KEYS = 300
KEY_SECONDS = 0.08
MARK_KEYS = """() => {
  for (const type of ["keydown", "beforeinput"]) addEventListener(type, () => console.timeStamp("key"), true);
  addEventListener("input", () => {
    document.body.getBoundingClientRect();
    console.timeStamp("laid out");
  });
}"""


def costs_in(trace: bytes) -> list[float]:
    marks = [event for event in json.loads(trace)["traceEvents"] if event["name"] == "TimeStamp"]
    costs, began = [], None
    for mark in sorted(marks, key=lambda mark: mark["ts"]):
        began = began or mark["tts"]
        if mark["args"]["data"]["message"] == "laid out":
            costs.append((mark["tts"] - began) / 1000)
            began = None
    return costs


def texts() -> dict[str, str]:
    random = Random(1)
    english = " ".join("".join(random.choices("etaoinshrdlu", k=random.randint(2, 8))) for _ in range(2000))
    chinese = "".join("".join(random.choices("春天来了花都开山水人", k=9)) + "，" for _ in range(1000))
    return {"English": english[:10_000].strip(), "Chinese": chinese}


async def keep_moving(others: list[testing.Player], words: list[str]) -> None:
    for n in count(1):
        for other in others:
            await other.send("enter", n=n, words=[words[n - 1]])
        await asyncio.sleep(1)


async def measure(visitors: Visitors, server: testing.Server, text: str) -> list[float]:
    host = await server.player()
    room = await host.create("race", watch=True, text=text)
    ann = await visitors.open(f"{server.url}?room={room.code}", reduced_motion="no-preference")
    await ann.lobby.wait_for()
    others = await fill_room(server, room.code, 99)
    await expect(ann.roster).to_have_count(101)
    await host.send("start")
    words = (await host.expect("text")).words
    await ann.started()
    await expect(ann.lanes).to_have_count(5)
    # The run that is saved on each key is longest near the end.
    skipped = len(text) - KEYS - 1
    for start in range(0, skipped, 500):
        await ann.page.keyboard.insert_text(text[start : min(start + 500, skipped)])
    await ann.page.evaluate(MARK_KEYS)
    await visitors.browser.start_tracing(page=ann.page, categories=["devtools.timeline"])
    moving = asyncio.create_task(keep_moving(others, words))
    await ann.page.keyboard.type(text[skipped:-1], delay=KEY_SECONDS * 1000)
    moving.cancel()
    assert await ann.current.text_content() == words[-1]
    return costs_in(await visitors.browser.stop_tracing())


async def main() -> None:
    async with chromium(find("chromium") or "chromium", RacePlayer) as visitors:
        for name, text in texts().items():
            async with testing.start_server() as server:
                costs = await measure(visitors, server, text)
                await visitors.close()
            p95, p99 = (quantiles(costs, n=100)[index] for index in (94, 98))
            print(
                f"{name}: median {median(costs):.1f} ms, p95 {p95:.1f}, p99 {p99:.1f}, over {len(costs)} keys",
                flush=True,
            )


if __name__ == "__main__":
    asyncio.run(main())
