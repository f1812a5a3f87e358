"""The client's modules, called directly in a browser, against their counterparts on the server."""

import gzip
import json
import re
from pathlib import Path
from random import Random

import pytest

from browser.pages import file_of
from quickhit.games import NAMES
from quickhit.text import judge

ROOT = Path(__file__).parents[2]
FRONT_PAGE_KIB, INVITE_KIB = 100, 150


async def call(player, module, function, cases):
    """By way of JSON, since Playwright is slow to pass thousands of values."""
    script = """async ([path, name, cases]) => {
      const module = await import(path);
      return JSON.stringify(JSON.parse(cases).map((values) => module[name](...values)));
    }"""
    return json.loads(await player.page.evaluate(script, [f"./js/{module}.js", function, json.dumps(cases)]))


async def test_the_page_judges_answers_as_the_server_does(visitors, server):
    marks = [*judge.KEY_OF, *judge.KEYS_OF, *judge.DOUBLED]
    keys = [*"".join([*judge.KEY_OF.values(), *judge.KEYS_OF.values(), *judge.DOUBLED.values()])]
    others = [*"aAａ1１？，… \u3000\u00a0\t你é😀ｶﾞ￥й", "e\u0301", "constructor"]
    pieces = sorted({*marks, *keys, *others})
    random = Random(1)
    cases = [[prompt, answer] for prompt in pieces if prompt.strip() for answer in pieces]
    for _ in range(2000):
        prompt = ["a", *random.choices(pieces, k=3)]
        answer = [random.choice([piece, piece, judge.fold(piece), random.choice(pieces)]) for piece in prompt]
        cases.append(["".join(prompt), "".join(answer)])

    ann = await visitors.open(server.url)
    verdicts = await call(ann, "games/typing/judge", "judge", cases)
    assert [case for case, verdict in zip(cases, verdicts, strict=True) if verdict != judge.judge(*case)] == []
    assert set(verdicts) == {"right", "wrong", "blank", "input_method"}


async def test_with_reduced_motion_a_view_is_drawn_about_ten_times_a_second(visitors, server):
    ann = await visitors.open(server.url + "?board=short")
    await ann.stop_clock()
    await ann.page.evaluate("""async () => {
      window.drawn = 0;
      (await import("./js/ui/timer.js")).everyFrame(new AbortController().signal, () => drawn++);
    }""")
    await ann.page.clock.run_for(1000)
    assert 9 <= await ann.page.evaluate("drawn") <= 11


@pytest.mark.parametrize("locale", ["en-US", "zh-CN"])
@pytest.mark.parametrize("place", ["front page", *NAMES])
async def test_the_first_load_is_small_and_asks_no_other_host(visitors, server, locale, place):
    """A lobby has all that the first keystroke needs. The results are fetched during the match."""
    device = await visitors.device(locale=locale)
    urls = []
    device.on("request", lambda request: urls.append(request.url))
    if place == "front page":
        ann = await visitors.open(server.url, device=device)
        await ann.card.wait_for()
    else:
        host = await server.player()
        ann = await visitors.open(f"{server.url}?room={(await host.create(place)).code}", device=device)
        await ann.lobby.wait_for()
    await ann.page.wait_for_load_state("load")
    await ann.settle()

    assert all(url.startswith(server.url) for url in urls)
    paths = {file_of(url).lstrip("/") or "index.html" for url in urls if not re.search("/api/|/healthz", url)}
    size = sum(len(gzip.compress((ROOT / "static" / path).read_bytes(), 6)) for path in paths)
    print(f"{place}, {locale}: {size / 1024:.1f} KiB in {len(paths)} files")
    assert 10_000 < size <= 1024 * (FRONT_PAGE_KIB if place == "front page" else INVITE_KIB)
