"""What reading a list costs, and how long it holds up the event loop: `python tests/bench/lists.py`. Not on Windows."""

import asyncio
import http.client
import json
import re
import resource
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil

from quickhit import serve
from quickhit.text.reader.files import MAX_LIST_BYTES
from quickhit.web.routes.lists import LARGE_FROM_BYTES

sys.path.insert(0, str(Path(__file__).parent.parent))
from support.office import docx, members_of, xlsx, zipped


def table(rows):
    return "".join(f'{n},word{n},"河流, 江水"\r\n' for n in range(rows)).encode("gbk")


def cells(rows):
    return [(n, f"word{n}", f"河流{n}") for n in range(rows)]


def pupils(rows):
    return "No.,First name,Last name\n" + "".join(f"{n},Ivy,Chen{'abcdefghij'[n % 10]}{n}\n" for n in range(rows))


def filled(line):
    """Whole lines, up to the limit."""
    data = "".join(line.format(n=n) for n in range(MAX_LIST_BYTES // len(line) + 99_999)).encode()[:MAX_LIST_BYTES]
    return data[: data.rindex(line[-1].encode()) + 1]


def cases():
    entry = {"name": "river", "trans": ["河流", "江"], "usphone": "rivr"}
    yield "table, 50 rows, first use", table(50), ""
    for rows in 50, 500:
        yield f"table, {rows} rows", table(rows), ""
        yield f"class list, {rows} rows", pupils(rows).encode(), "kind=roster"
        yield f"workbook, {rows} rows", xlsx(Words=cells(rows)), ""
        yield f"Word table, {rows} rows", docx(cells(rows)), ""
    yield "open tags, largest in a thread", (b"#html:true\n" + b"<a " * LARGE_FROM_BYTES)[: LARGE_FROM_BYTES - 1], ""
    yield "prose, 4 MiB", filled("We left at six, and the road to the coast\nwas still wet. "), "kind=text"
    yield "subtitles, 4 MiB", filled("{n}\n00:00:01,000 --> 00:00:02,000\n<i>We left at six.</i>\n\n"), "kind=text"
    yield "JSON, 4 MiB", json.dumps([entry] * 63_000, ensure_ascii=False).encode(), ""
    yield "table, 4 MiB", table(137_000), ""
    yield "glossary, 4 MiB", filled("riverbank{n} n. 河岸\n"), ""
    yield (
        "Anki, 4 MiB",
        b"#html:true\n" + filled("<b>word{n}</b>\t<div>河流&nbsp;</div>\n")[:-99].rpartition(b"\n")[0],
        "",
    )
    yield "one line, 4 MiB", filled("word{n},"), ""
    yield "class list, 4 MiB", pupils(180_000).encode(), "kind=roster"
    yield "500,000 short rows", b"abc,d,e\n" * 500_000, ""
    yield "workbook, 140,000 rows", xlsx(Words=cells(140_000)), ""
    word = members_of(docx(cells(1)))
    row = re.search(rb"<w:tr>.*</w:tr>", word["word/document.xml"])[0]
    word["word/document.xml"] = word["word/document.xml"].replace(row, row * 50_000)
    yield "Word table, 50,000 rows", zipped(word), ""
    yield "past the limit: memory", xlsx(Words={0: ["tea"], 1_000_000: [None] * 50 + ["stray"]}), ""
    yield "past the limit: unpacked", zipped(word | {"word/media/a.bin": bytes(65 << 20)}), ""
    yield "past the limit: bytes", None, ""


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


def peak_memory(task):
    """Of the reading process, in MiB, as often as the server itself looks."""
    peak = 0
    while not task.done():
        with suppress(psutil.Error):
            peak = max([peak, *(child.memory_info().rss for child in psutil.Process().children())])
        time.sleep(0.02)
    return peak >> 20


async def main():
    # Made first, since the server would count the time for an outage.
    lists = list(cases())
    async with serve(port=0, store=":memory:", message_rate=0) as url:
        print(f"idle for 2 s: stall {await longest_stall(asyncio.create_task(asyncio.sleep(2))) * 1000:.0f} ms")
        for name, body, query in lists:
            start, before = time.perf_counter(), resource.getrusage(resource.RUSAGE_CHILDREN)
            task = asyncio.create_task(asyncio.to_thread(post, url, body, query))
            stall, peak = await asyncio.gather(longest_stall(task), asyncio.to_thread(peak_memory, task))
            after = resource.getrusage(resource.RUSAGE_CHILDREN)
            cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
            print(
                f"{name:32} {len(body or ''):>9,} B  {task.result()}  {time.perf_counter() - start:6.3f} s"
                f"  stall {stall * 1000:4.0f} ms" + (f"  reader: {cpu:.2f} s of CPU, {peak} MiB" if cpu > 0.01 else "")
            )


if __name__ == "__main__":
    asyncio.run(main())
