"""Gives a class a year's history by copying its one race: python repeat_race.py STORE CODE RACES

It is a program of its own so that the store is written by the code that `--python` has installed.
"""

import asyncio
import sys

from msgspec import json
from msgspec.structs import replace

from quickhit import entries
from quickhit.store import open_store
from quickhit.store.base import DAY_MS
from quickhit.store.scanning import scan

RACES_A_LESSON = 10
RACE_MS = 180_000
# Each lesson has both, and so two kinds of run.
RULES = ("passage", "timed")


async def main(location, code, races):
    store = await open_store(location)
    try:
        room = await store.lookup(f"code:{code}")
        stored = [entry async for page in scan(store, entries.room_owner(room), entries.RESULTS) for entry in page]
        race = {entries.pupil_in(entry.key): json.decode(entry.data, type=entries.Result) for entry in stored}
        first = next(iter(race.values()))
        for number in range(races - 1):
            days, place = divmod(number, RACES_A_LESSON)
            began = first.ended - (1 + days) * DAY_MS
            copy = {"match": f"{first.match}-{number}", "ended": began + (1 + place) * RACE_MS}
            copy["rules"] = RULES[place % len(RULES)]
            results = [entries.room_result(room, pupil, replace(result, **copy)) for pupil, result in race.items()]
            await store.put_entries([entries.past_lesson(room, entries.PastLesson(began, len(race))), *results])
    finally:
        await store.close()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], sys.argv[2], int(sys.argv[3])))
