"""What reading a list costs, and how long it holds up the event loop: `python tests/bench/lists.py`. Not on Windows."""

import asyncio
import http.client
import json
import resource
import sys
import time
from urllib.parse import urlsplit

from quickhit import serve
from quickhit.text.reader.files import MAX_LIST_BYTES
from quickhit.web.routes.lists import LARGE_FROM_BYTES


def table(rows):
    return "".join(f'{n},word{n},"河流, 江水"\r\n' for n in range(rows)).encode("gbk")


def cases():
    """In order of memory, since the system reports only the peak of all readers so far."""
    entry = {"name": "river", "trans": ["河流", "江"], "usphone": "rivr"}
    yield "table, 50 rows, first use", table(50), ""
    yield "table, 50 rows", table(50), ""
    yield "table, 500 rows", table(500), ""
    yield "open tags, largest in a thread", (b"#html:true\n" + b"<a " * LARGE_FROM_BYTES)[: LARGE_FROM_BYTES - 1], ""
    yield "table, 5,000 rows", table(5000), ""
    yield "prose, 4 MiB", (b"We left at six, and the road\nwas still wet. " * 100_000)[:MAX_LIST_BYTES], "kind=text"
    yield "JSON, 4 MiB", json.dumps([entry] * 63_000, ensure_ascii=False).encode(), ""
    yield "table, 4 MiB", table(137_000), ""
    yield "500,000 short rows", b"abc,d,e\n" * 500_000, ""
    yield "past the limit", None, ""


def post(url, body, query):
    connection = http.client.HTTPConnection(urlsplit(url).netloc)
    connection.request("POST", f"/api/lists?{query}", body, {"Content-Length": len(body or "") or MAX_LIST_BYTES + 1})
    response = connection.getresponse()
    response.read()
    connection.close()
    return response.status


async def longest_stall(task):
    longest = 0
    while not task.done():
        before = time.perf_counter()
        await asyncio.sleep(0.001)
        longest = max(longest, time.perf_counter() - before - 0.001)
    return longest


async def main():
    async with serve(port=0, store=":memory:", message_rate=0) as url:
        print(f"idle for 2 s: stall {await longest_stall(asyncio.create_task(asyncio.sleep(2))) * 1000:.0f} ms")
        for name, body, query in cases():
            start, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
            task = asyncio.create_task(asyncio.to_thread(post, url, body, query))
            stall = await longest_stall(task)
            after = resource.getrusage(resource.RUSAGE_CHILDREN)
            cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
            peak = after.ru_maxrss >> (20 if sys.platform == "darwin" else 10)
            print(
                f"{name:32} {len(body or ''):>9,} B  {task.result()}  {time.perf_counter() - start:6.3f} s"
                f"  stall {stall * 1000:4.0f} ms" + (f"  reader: {cpu:.2f} s of CPU, {peak} MiB" if cpu > 0.01 else "")
            )


if __name__ == "__main__":
    asyncio.run(main())
